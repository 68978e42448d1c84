"""When the table goes on by itself, and whose time is running while it waits."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.host.clock import TurnClock
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.loop import Loop

_CLOCK = "clock"  # the note that holds the times
_TICK = 1.0  # seconds


class Pacing(Generic[State, View, Action, Orders]):
    def __init__(
        self, session: Session[State, View, Action, Orders], loop: Loop, wake_host: Callable[[], object]
    ) -> None:
        self.started = self.paused = self.timing = False
        self.seconds = 0.0  # for which the table looks at one move before an unasked one follows
        used = session.notes.get(_CLOCK, dict[str, float]) or {}
        self.clock = TurnClock(used, partial(session.notes.set, _CLOCK))
        self._session, self._loop, self._wake_host = session, loop, wake_host
        self._last_seen = loop.time()
        self._ticking = False

    def give_a_look(self) -> None:
        """The table has something new to look at."""
        self._last_seen = self._loop.time()

    @property
    def wait(self) -> float:
        return self._last_seen + self.seconds - self._loop.time()

    def run_clock(self, held: bool) -> None:
        session = self._session
        waited_for = [
            seat for seat in session.decisions if seat in session.people and seat not in session.notes.ready
        ]
        if not waited_for or not self.timing or held:
            self.clock.tick(self._loop.time())
            return
        people = tuple(dict.fromkeys(session.seating[seat].name for seat in waited_for))
        self.clock.tick(self._loop.time(), people, session.decisions[waited_for[0]].turn)
        if not self._ticking:
            self._ticking = True
            self._loop.call_later(_TICK, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        self._wake_host()
