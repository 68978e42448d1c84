"""A server's many games share a few thinking processes. A game has one only while it is using it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ufr_desktop.session.bot_client import Bots, ProcessBotClient
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.worker import Failure

T = TypeVar("T")

_LOOK_EVERY = 1.0  # seconds
_IDLE = 60.0  # after which a process ends though no other game waits
_SLICE = 20.0  # after which a busy game gives way to one that waits


class ThinkerPool:
    def __init__(self, size: int) -> None:
        self.free = size
        self.waiting: deque[PooledThinker] = deque()

    def thinker(self, loop: Loop, bots: Bots[Any, Any, Any, Any]) -> "PooledThinker":
        return PooledThinker(self, loop, ProcessBotClient(loop, bots))

    def hand_out(self) -> None:
        while self.free and self.waiting:
            self.free -= 1
            self.waiting.popleft().begin()


class PooledThinker:
    """`session.bot_client.BotClient`."""

    def __init__(self, pool: ThinkerPool, loop: Loop, process: ProcessBotClient) -> None:
        self._pool, self._loop, self._process = pool, loop, process
        self._unanswered: dict[str, Callable[[], None]] = {}  # by topic, each as the call that asks it
        self._since: float | None = None  # when it was given a process
        self._last_answer = 0.0

    def warm_up(self) -> None:
        pass

    def ask(self, work: Callable[[], T], then: Callable[[T | Failure], object], topic: str = "") -> None:
        def answered(answer: T | Failure) -> None:
            del self._unanswered[topic]
            self._last_answer = now = self._loop.time()
            if self._pool.waiting and self._since is not None and now - self._since > _SLICE:
                self._give_way()
            then(answer)

        self._unanswered[topic] = partial(self._process.ask, work, answered, topic)
        if self._since is not None:
            self._unanswered[topic]()
        elif self not in self._pool.waiting:
            self._pool.waiting.append(self)
            self._pool.hand_out()

    def meanwhile(self, work: Callable[[], object], topic: str) -> None:
        if self._since is not None and not self._pool.waiting:
            self._process.meanwhile(work, topic)

    def begin(self) -> None:
        self._since = self._last_answer = self._loop.time()
        self._loop.call_later(_LOOK_EVERY, partial(self._look, self._since))
        for ask in list(self._unanswered.values()):
            ask()

    def close(self) -> None:
        self._unanswered.clear()
        if self in self._pool.waiting:
            self._pool.waiting.remove(self)
        if self._since is not None:
            self._give_way()

    def _look(self, since: float) -> None:
        if since != self._since:
            return
        idle = 0 if self._unanswered else self._loop.time() - self._last_answer
        if idle > (_LOOK_EVERY if self._pool.waiting else _IDLE):
            self._give_way()
        else:
            self._loop.call_later(_LOOK_EVERY, partial(self._look, since))

    def _give_way(self) -> None:
        self._process.close()
        self._since = None
        self._pool.free += 1
        if self._unanswered:
            self._pool.waiting.append(self)
        self._pool.hand_out()
