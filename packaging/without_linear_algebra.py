"""A start-up hook. scipy's graph searches import one name from its linear algebra, for a Laplacian that the
program never asks for. Standing in for that module keeps 12 MB of libraries out of the archive."""

import sys
from types import ModuleType

stand_in = sys.modules["scipy.sparse.linalg"] = ModuleType("scipy.sparse.linalg")
vars(stand_in)["LinearOperator"] = None
