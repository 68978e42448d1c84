"""The benchmarks' stopwatch, and the form of their results."""

import gc
import sys
import time
import timeit
from collections.abc import Callable

from msgspec import Struct

# Windows counts processor time too coarsely.
processor_clock = time.perf_counter if sys.platform == "win32" else time.process_time


class Figure(Struct, frozen=True):
    """Our measurement beside its baseline from the same run, in the same unit."""

    ours: float
    baseline: float
    unit: str
    about: str  # what was measured against what


def milliseconds(
    work: Callable[[], object], calls: int = 1, best_of: int = 1, clock: Callable[[], float] = processor_clock
) -> float:
    """The mean time of `calls` calls, in the best of some tries. The collector stays on, as it is in play."""
    return min(timeit.repeat(work, gc.enable, clock, best_of, calls)) * 1000 / calls
