"""The benchmarks' stopwatch, and the form of their results."""

import gc
import os
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from ufr_desktop.core.folders import user_folder

# Windows counts processor time too coarsely.
processor_clock = time.perf_counter if sys.platform == "win32" else time.process_time
thread_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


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


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Keeps these games out of the user's recent games and backups, but on the same disk."""
    cache_folder = user_folder("cache")
    cache_folder.mkdir(parents=True, exist_ok=True)
    home = os.environ.get("UFR_HOME", "")
    with tempfile.TemporaryDirectory(dir=cache_folder) as folder:
        os.environ["UFR_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            os.environ["UFR_HOME"] = home
