"""The event loop that a host runs on. The window lends its own, and asyncio's fits too."""

import sched
from collections.abc import Callable
from typing import Protocol


class Loop(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> object: ...

    def call_soon_threadsafe(self, callback: Callable[[], object], /) -> object: ...


class InstantLoop:
    """Never waits: its time jumps to whatever is due next. For games with no people, and for tests."""

    def __init__(self) -> None:
        self._now = 0.0
        self._due = sched.scheduler(self.time, self._skip)

    def time(self) -> float:
        return self._now

    def call_later(self, delay: float, callback: Callable[[], object]) -> None:
        self._due.enter(delay, 0, callback)

    def call_soon_threadsafe(self, callback: Callable[[], object]) -> None:
        self.call_later(0, callback)

    def run(self, seconds: float = float("inf")) -> None:
        """Until nothing is due within that time, which then has passed."""
        end = self._now + seconds
        while (wait := self._due.run(blocking=False)) is not None and self._now + wait <= end:
            self._skip(wait)
        if end < float("inf"):
            self._now = end

    def _skip(self, seconds: float) -> None:
        self._now += seconds
