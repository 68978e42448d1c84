"""The one controller that every window and panel is a view of, in either game."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.game import Decision, Event
from ufr_desktop.ui.art.colours import COMPANY_COLOURS
from ufr_desktop.ui.shell.computers import Advisor, Computers
from ufr_desktop.ui.shell.message import Buttons, Message
from ufr_desktop.ui.shell.preferences import Preferences

if TYPE_CHECKING:
    from ufr_desktop.play.history import Line
    from ufr_desktop.play.seats import Seat
    from ufr_desktop.play.session import Session

T = TypeVar("T")
Cause = Literal["act", "undo", "redo", "jump", "look"]


class Change(Struct, frozen=True):
    cause: Cause
    before: Any  # the view that was shown until now
    events: tuple[Event, ...] = ()
    animate: bool = False
    decision: Decision | None = None  # the one just answered


class Controller(QObject):
    changed = Signal(object)  # a Change
    told = Signal(object)  # a Message
    noted = Signal(str)
    rule_wanted = Signal(str)
    saved = Signal()  # a write was tried, so `session.trouble` may have changed

    def __init__(self, session: Session, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.session = session
        self.game: str = session.game
        self.rules: Any = session.rules
        self.names: tuple[str, ...] = tuple(session.players)
        self.preferences = preferences or Preferences()
        self.computers = Computers(self)
        self._advisor = Advisor(self)
        self._replay: tuple[int, Any] | None = None  # the step shown and its state
        self._last_person: int | None = None
        self._events: list[tuple[int, Event]] = []
        self._events_from: int | None = None
        self._changes: deque[Change] = deque()
        self._announcing = False
        self._soon: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_soon)
        self.computers.changed.connect(self._time_soon)
        self.preferences.changed.connect(self._option_changed)
        self._look()

    # What is shown

    @property
    def replaying(self) -> bool:
        return self._replay is not None

    @property
    def step(self) -> int:
        return self._replay[0] if self._replay else self.session.step

    @property
    def decision(self) -> Decision | None:
        decision: Decision | None = self.rules.decision(self._state)
        return decision

    @property
    def may_act(self) -> bool:
        seat = self.session.deciding_seat
        return not self.replaying and seat is not None and seat.level is None

    @property
    def colours(self) -> tuple[str, ...]:
        if self.game == "crayon":
            return tuple(company.colour for company in self.session.state.table.companies)
        return COMPANY_COLOURS[: len(self.names)]

    def view_of(self, player: int | None) -> Any:
        """The position shown, as one player sees it."""
        return self.rules.view(self._state, None if self._open_table else player)

    def seat(self, player: int, side: str = "") -> Seat:
        return self.session.seat(player, side)

    def person(self, player: int, side: str = "") -> str:
        return self.seat(player, side).name or self.names[player]

    def events(self, first_step: int = 0) -> list[tuple[int, Event]]:
        if self._events_from is None or first_step < self._events_from:
            self._events, self._events_from = list(self.session.events(first_step)), first_step
        start, end = (
            bisect_left(self._events, it, key=lambda row: row[0]) for it in (first_step, self.step + 1)
        )
        return self._events[start:end]

    # Playing

    def act(self, action: Any) -> bool:
        """Play a person's action. A refusal is shown and changes nothing."""
        if not self.may_act:
            self.tell(self._why_not())
            return False
        try:
            self.apply(action)
        except Refusal as refusal:
            self.refuse(refusal)
            return False
        return True

    def apply(self, action: Any) -> None:
        """Play an action for whoever decides, or raise `Refusal`."""
        decision = self.session.decision
        events = self.session.act(action).events
        self._events += [(self.session.step, event) for event in events]
        self._announce("act", events, decision)

    def soon(self, callback: Callable[[], object]) -> None:
        """Call once at the table's pace, unless the position changes first. It waits out a pause."""
        self._soon = callback
        self._time_soon()

    def advise(self, job: str, *args: Any, then: Callable[[Any], object], player: int | None = None) -> None:
        """Run a function of `bots` on a player's view in another process."""
        decision = self.session.decision
        if decision is not None and self.preferences.advisor and not self.replaying:
            self._advisor.ask(job, decision.player if player is None else player, args, then)

    def set_seat(self, player: int, side: str, seat: Seat) -> None:
        self.set_seats({(player, side): seat})

    def set_seats(self, seats: Mapping[tuple[int, str], Seat]) -> None:
        for (player, side), seat in sorted(seats.items()):  # both sides, then one
            self.session.set_seat(player, side, seat)
        self._announce("look")

    def note(self, key: str, kind: type[T]) -> T | None:
        value: T | None = self.session.note(key, kind)
        return value

    def set_note(self, key: str, value: Any) -> None:
        self.session.set_note(key, value)
        self.saved.emit()
        self.noted.emit(key)

    # History

    @property
    def can_undo(self) -> bool:
        return not self.replaying and self.session.can_undo

    @property
    def can_redo(self) -> bool:
        return not self.replaying and self.session.can_redo

    def undo(self) -> None:
        self._travel(self.session.undo, "undo")

    def redo(self) -> None:
        self._travel(self.session.redo, "redo")

    def undo_turn(self) -> None:
        self._travel(self.session.undo_turn, "undo")

    def rewind(self, step: int) -> None:
        """Go back past what undo stops at. The caller has the table confirm it."""
        self.session.rewind(step)
        self._jumped()

    def recover(self, line: Line) -> None:
        self.session.recover(line)
        self._jumped()

    def replay(self, step: int | None) -> None:
        """Show an earlier step, or with None the game as it stands."""
        was = self._replay[0] if self._replay else None
        step = None if step is None else min(max(step, 0), self.session.step)
        if step != was:
            self._replay = None if step is None else (step, self.session.state_at(step))
            onward = step is not None and was is not None and step == was + 1
            self._announce("jump", tuple(event for _, event in self.events(self.step)) if onward else ())

    # Telling the table

    def tell(
        self,
        text: str,
        side: str | None = None,
        rule: str = "",
        buttons: Buttons | None = None,
    ) -> None:
        """Show a notice about this position. It goes when the position changes."""
        self.told.emit(Message(text, side, rule, buttons or {}, passing=bool(buttons)))

    def refuse(self, refusal: Refusal, side: str | None = None) -> None:
        self.told.emit(Message(refusal.reason, side, refusal.rule, grave=True, passing=True))

    def show_rule(self, rule: str) -> None:
        self.rule_wanted.emit(rule)

    def close(self) -> None:
        self._soon = None
        self.computers.close()
        self._advisor.close()
        self.session.close()

    @property
    def _state(self) -> Any:
        return self._replay[1] if self._replay else self.session.state

    @property
    def _open_table(self) -> bool:
        return self.preferences.open_cash or self.session.decision is None or not self._people()

    def _people(self) -> list[int]:
        """The players with a person in a seat."""
        sides = [str(realm) for realm in self.session.packs] or [""]
        players = range(len(self.names))
        return [it for it in players if any(self.seat(it, side).level is None for side in sides)]

    def _look(self) -> None:
        """ID-6, ER-7: the screen shows the cash of the last company with a person to have decided."""
        people, decision = self._people(), self.session.decision
        if decision is not None and decision.player in people:
            self._last_person = decision.player
        elif self._last_person not in people:
            self._last_person = people[0] if people else None
        self.viewer: int | None = None if self._open_table else self._last_person
        self.view: Any = self.rules.view(self._state, self.viewer)

    def _announce(
        self, cause: Cause, events: tuple[Event, ...] = (), decision: Decision | None = None
    ) -> None:
        """A slot may act in its turn; every other slot still hears of the changes in order."""
        hurried = decision is not None and self.seat(decision.player, decision.side).level is not None
        animate = bool(events) and self.preferences.animation and not (hurried and self.preferences.pace == 0)
        self._changes.append(Change(cause, self.view, events, animate, decision))
        self._look()
        if cause != "look":
            self._soon = None
        if not self._announcing:
            self._announcing = True
            try:
                while self._changes:
                    self.changed.emit(self._changes.popleft())
            finally:
                self._announcing = False
            self.saved.emit()
            self.computers.carry_on()

    def _travel(self, move: Callable[[], bool], cause: Cause) -> None:
        if not self.replaying and move():
            self._events_from = None
            self._announce(cause)

    def _jumped(self) -> None:
        self._replay = self._events_from = None
        if self.session.deciding_seat is not None and not self.may_act:
            self.computers.paused = True
        self._announce("jump")

    def _why_not(self) -> str:
        decision = self.session.decision
        if self.replaying:
            return "This is a replay. Go back to the game to play on."
        if decision is None:
            return "The game is over."
        return f"The computer is playing for {self.names[decision.player]}."

    def _time_soon(self) -> None:
        if self._soon is not None and not self._timer.isActive():
            self._timer.start(self.preferences.pace)

    def _run_soon(self) -> None:
        if self._soon is not None and not self.computers.paused and not self.replaying:
            callback, self._soon = self._soon, None
            callback()

    def _option_changed(self, name: str) -> None:
        if name == "open_cash" and not self.computers.closed:
            self._announce("look")
