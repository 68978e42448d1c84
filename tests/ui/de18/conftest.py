from tests.ui.de18.helpers import sit  # noqa: F401
from tests.ui.helpers import manager, plug  # noqa: F401
