"""Where long thinking is done: in another process, so that nothing waits for it, or else right here."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Generic, Protocol, TypeVar

from ufr_desktop.core.game import Action, Computer, PlanningComputer, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.game import Game
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure, Worker, WorkerJob

T = TypeVar("T")


class BotClient(Protocol):
    def warm_up(self) -> None:
        """Get ready now, as a question is likely."""

    def ask(self, work: Callable[[], T], then: Callable[[T | Failure], object], topic: str = "") -> None:
        """`then` is called from the loop, unless a newer question has that topic. `work` must pickle."""

    def meanwhile(self, work: Callable[[], object], topic: str) -> None:
        """Work that nobody waits for. It is done only where there is a process to spare."""

    def close(self) -> None: ...


class Bots(Generic[State, View, Action, Orders]):
    """A game's computer players, who keep their plans from one move to the next."""

    def __init__(self, game: Game[State, View, Action, Orders]) -> None:
        self._game = game
        self._players: dict[tuple[int, str], Computer[View, Action]] = {}

    @property
    def residents(self) -> tuple[object, ...]:
        return self, *self._game.boards

    def choose(self, player: int, level: str, view: View) -> tuple[Action, float]:
        """The move, and the seconds of processor time that it took. It remembers for itself."""
        with self._computer(player, level) as computer:
            began = time.process_time()
            return computer.choose(view), time.process_time() - began

    def choose_with(self, player: int, level: str, view: View, memory: str) -> tuple[Action, float, str]:
        """The same from a saved memory, with the new one."""
        with self._computer(player, level) as computer:
            began = time.process_time()
            if isinstance(computer, PlanningComputer):
                action, memory = computer.choose_with(view, memory)
            else:
                action = computer.choose(view)
            return action, time.process_time() - began, memory

    def think_ahead(self, seat: SeatId, level: str, view: View, memory: str) -> None:
        with self._computer(seat.player, level) as computer:
            if isinstance(computer, PlanningComputer):
                computer.think_ahead(view, seat.player, seat.side, memory)

    @contextmanager
    def _computer(self, player: int, level: str) -> Iterator[Computer[View, Action]]:
        """One that fails is forgotten, as it may have stopped halfway through a plan."""
        computer = self._players.pop((player, level), None) or self._game.computer(level)
        yield computer
        self._players[player, level] = computer


class InlineBotClient:
    """Thinks on the loop itself. An error is raised, not reported."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._wanted: dict[str, object] = {}  # by topic

    def warm_up(self) -> None:
        pass

    def ask(self, work: Callable[[], T], then: Callable[[T | Failure], object], topic: str = "") -> None:
        def think() -> None:
            if self._wanted.get(topic) is work:
                then(work())

        self._wanted[topic] = work
        self._loop.call_later(0, think)

    def meanwhile(self, work: Callable[[], object], topic: str) -> None:
        pass

    def close(self) -> None:
        self._wanted.clear()


class ProcessBotClient:
    """The process starts at the first question, and again after it has died."""

    def __init__(self, loop: Loop, bots: Bots[State, View, Action, Orders]) -> None:
        self._loop = loop
        self._new_worker = partial(Worker, bots)
        self._worker: Worker | None = None
        self._cancel: dict[str, Callable[[], None]] = {}  # by topic

    def warm_up(self) -> None:
        self._running_worker()

    def ask(self, work: Callable[[], T], then: Callable[[T | Failure], object], topic: str = "") -> None:
        def deliver(answer: T | Failure) -> None:
            if job.wanted:
                then(answer)

        job: WorkerJob[T] = WorkerJob(
            work, lambda answer: self._loop.call_soon_threadsafe(partial(deliver, answer))
        )
        if topic in self._cancel:
            self._cancel[topic]()
        self._cancel[topic] = job.cancel
        worker = self._running_worker()
        if isinstance(worker, Failure):
            job.done(worker)
        else:
            worker.put(job)

    def meanwhile(self, work: Callable[[], object], topic: str) -> None:
        self.ask(work, lambda _: None, topic)

    def close(self) -> None:
        """End the process, even in mid-thought."""
        for cancel in self._cancel.values():
            cancel()
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _running_worker(self) -> Worker | Failure:
        if self._worker and not self._worker.running:
            self._worker.stop()
            self._worker = None
        try:
            self._worker = self._worker or self._new_worker()
        except OSError as error:
            return Failure(f"its process cannot be started: {error.strerror or error}", repr(error))
        return self._worker
