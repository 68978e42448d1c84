"""One benchmark's result."""

from msgspec import Struct


class Figure(Struct, frozen=True):
    """Our measurement beside its baseline from the same run, in the same unit."""

    ours: float
    baseline: float
    unit: str
    about: str  # what was measured against what
