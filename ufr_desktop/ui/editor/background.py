"""Work that must not hold up the window: in another process, or on a thread that waits for the disk."""

import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from ufr_desktop.core.errors import BadInput
from ufr_desktop.session.worker import Failure, Worker, WorkerJob

T = TypeVar("T")


class _Nothing:
    residents = ()


class BackgroundJobs(QObject):
    """Each answer is handed over on the window's thread."""

    failed = Signal(object)  # a `Failure`
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending = 0
        self._closed = False
        self._answered.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    def _answer(self, then: Callable[[T], object], answer: T | Failure) -> None:
        if not self._closed:
            call = partial(self.failed.emit, answer) if isinstance(answer, Failure) else partial(then, answer)
            self._answered.emit(call)

    def _hand_over(self, call: Callable[[], object]) -> None:
        self.pending -= 1
        if not self._closed:
            call()


class ProcessJobs(BackgroundJobs):
    _worker: Worker | None = None

    def ask(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` must pickle."""
        if self._worker is not None and not self._worker.running:
            self._worker.stop()
            self._worker = None
        self._worker = self._worker or Worker(_Nothing())
        self.pending += 1
        self._worker.put(WorkerJob(work, partial(self._answer, then)))

    def close(self) -> None:
        self._closed = True
        if self._worker is not None:
            self._worker.stop()


class DiskJobs(BackgroundJobs):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "ufr-editor-disk")

    def ask(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """They are done in order."""

        def attempt() -> None:
            answer: T | Failure
            try:
                answer = work()
            except BadInput as error:
                answer = Failure(str(error), "")
            except Exception as error:
                answer = Failure(f"{type(error).__name__}: {error}", traceback.format_exc())
            self._answer(then, answer)

        self.pending += 1
        self._thread.submit(attempt)

    def wait(self) -> None:
        self._thread.submit(int).result()

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown()
