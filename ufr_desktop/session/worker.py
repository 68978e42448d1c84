"""The process in which computer players and the coach think, and the line to it."""

from __future__ import annotations

import copyreg
import gc
import io
import pickle
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from multiprocessing.connection import Connection as Pipe

T = TypeVar("T")

_residents: list[object] = []  # the thinking process's own


class Resident(Protocol):
    """The process has its own copy of this, and keeps what it works out on it."""

    @property
    def residents(self) -> tuple[object, ...]:
        """Itself and its large parts. Work gets the process's copies, and holds no others like them."""


class Failure(Struct, frozen=True):
    error: str  # for the player, with no full stop
    details: str  # for the log


@dataclass
class WorkerJob(Generic[T]):
    work: Callable[[], T]
    done: Callable[[T | Failure], object]  # called on the worker's thread
    wanted: bool = True

    def cancel(self) -> None:
        self.wanted = False


class Worker:
    """A thread does all the waiting on the process, so no call here blocks."""

    def __init__(self, resident: Resident) -> None:
        import multiprocessing  # slow to import, and people alone may never need it

        context = multiprocessing.get_context("spawn")  # forking a process that runs Qt is unsafe
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), name="ufr-thinker", daemon=True)
        with far_end:
            self._process.start()
        self._broken = False
        self._resident = resident
        self._errands: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        threading.Thread(target=self._relay, daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._broken and self._process.is_alive()

    def put(self, job: WorkerJob[T]) -> None:
        self._errands.put(partial(self._exchange, job))

    def stop(self) -> None:
        self._errands.put(None)
        self._process.kill()

    def _relay(self) -> None:
        with self._pipe:
            with suppress(OSError):  # the first job will find the process dead
                self._pipe.send(self._resident)
            while errand := self._errands.get():
                errand()
        self._process.join()

    def _exchange(self, job: WorkerJob[T]) -> None:
        from multiprocessing.connection import wait

        if not job.wanted:
            return
        answer: T | Failure
        try:
            self._pipe.send_bytes(self._pickled(job.work))
            # On Windows a process that is killed while it starts leaves the pipe open.
            if self._pipe not in wait([self._pipe, self._process.sentinel]):
                raise EOFError("the process has ended")
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self._broken = True
            answer = Failure("its process has stopped", traceback.format_exc())
        except Exception as error:
            answer = _failure(error)
        if job.wanted:
            job.done(answer)

    def _pickled(self, work: object) -> bytes:
        residents = self._resident.residents
        numbers = {id(resident): number for number, resident in enumerate(residents)}

        def by_number(part: object) -> tuple[Callable[[int], object], tuple[int]]:
            return _resident, (numbers[id(part)],)

        out = io.BytesIO()
        pickler = pickle.Pickler(out, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys(map(type, residents), by_number)
        pickler.dump(work)
        return out.getvalue()


def _resident(number: int) -> object:
    return _residents[number]


def _failure(error: Exception) -> Failure:
    return Failure(f"it ran into an error: {type(error).__name__}: {error}", traceback.format_exc())


def _serve(pipe: Pipe[object, Resident]) -> None:
    """The process. It ends when the line closes, however the window's process has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(20_000)  # as the command does
    with suppress(EOFError, OSError):
        _residents[:] = pipe.recv().residents
        while True:
            work = pipe.recv_bytes()
            try:
                reply = pickle.dumps(pickle.loads(work)(), pickle.HIGHEST_PROTOCOL)
            except Exception as error:
                reply = pickle.dumps(_failure(error))
            pipe.send_bytes(reply)
