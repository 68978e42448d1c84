"""Qt's event loop, lent to a host or a thinker as a `session.loop.Loop`."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal


class QtLoop(QObject):
    """Whatever is still due when it is deleted never runs."""

    _woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted: deque[Callable[[], object]] = deque()
        self._woken.connect(self._run_posted, Qt.ConnectionType.QueuedConnection)

    def time(self) -> float:
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[[], object]) -> None:
        timer = QTimer(self, singleShot=True)
        timer.timeout.connect(timer.deleteLater)
        timer.timeout.connect(lambda: callback())
        timer.start(math.ceil(delay * 1000))

    def call_soon_threadsafe(self, callback: Callable[[], object]) -> None:
        self._posted.append(callback)
        with suppress(RuntimeError):  # deleted meanwhile
            self._woken.emit()

    def _run_posted(self) -> None:
        while self._posted:
            self._posted.popleft()()
