"""The one controller that every window and panel is a view of. It sends requests, and never waits."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Decision
from ufr_desktop.core.orders import Readiness
from ufr_desktop.session import replies, requests
from ufr_desktop.session.replies import AbandonedLine, Cause, ClockReading, Reply, Status
from ufr_desktop.session.report import Report
from ufr_desktop.session.seats import Seat, SeatId, Seats
from ufr_desktop.ui.art.colours import COMPANY_COLOURS
from ufr_desktop.ui.chairs import Chairs
from ufr_desktop.ui.errors import log_error
from ufr_desktop.ui.message import Buttons, Message
from ufr_desktop.ui.preferences import Preferences


class Change(Struct, frozen=True):
    cause: Cause
    events: tuple[Event, ...] = ()
    animate: bool = False
    decision: Decision | None = None  # the one just answered


class Controller(QObject):
    """What the windows need of any game. `GameController` adds what a game's own screen needs."""

    changed = Signal(object)  # a Change: of the position shown, or of who sees it
    orders_changed = Signal()
    status_changed = Signal()  # with every update, the last of these signals
    log_rewritten = Signal()  # events before the latest step have come or gone
    clock_ticked = Signal()
    notified = Signal(object)  # a Message
    rule_wanted = Signal(str)
    started = Signal()

    status: Status
    decisions: tuple[Decision, ...]  # in the position shown: two while partners play side by side
    path: Path | None  # of the save
    network_role: Literal["host", "guest"] | None = None  # while the table has other screens

    def __init__(self, send: Callable[[requests.Request], None], preferences: Preferences | None) -> None:
        super().__init__()
        self.preferences = preferences or Preferences()
        self.chairs = Chairs(self, self)
        self.clock = ClockReading("", 0, {})
        self._send = send
        self._held: tuple[SeatId, ...] = ()
        self._obeying: tuple[SeatId, ...] = ()
        self._last_asked: int | None = None
        self._replay: int | None = None
        self._log: list[tuple[int, Event]] = []
        self._reports: deque[Callable[[Report], object]] = deque()
        self._lines: deque[Callable[[tuple[AbandonedLine, ...]], object]] = deque()
        self._file_work: list[tuple[requests.Request, Callable[[], object]]] = []

    # What is shown

    @property
    def names(self) -> tuple[str, ...]:
        return self.status.names

    @property
    def colours(self) -> tuple[str, ...]:
        return self.status.colours or COMPANY_COLOURS[: len(self.names)]

    @property
    def replaying(self) -> bool:
        return self._replay is not None

    @property
    def step(self) -> int:
        return self.status.last_step if self._replay is None else self._replay

    @property
    def decision(self) -> Decision | None:
        """The first that is this screen's, or else the first."""
        own = [decision for decision in self.decisions if self.holds(SeatId.deciding(decision))]
        return next(iter(own or self.decisions), None)

    @property
    def may_act(self) -> bool:
        return not self.replaying and self.decision is not None and self.holds(SeatId.deciding(self.decision))

    @property
    def obeying(self) -> bool:
        """Standing orders are about to answer the decision."""
        return self.decision is not None and SeatId.deciding(self.decision) in self._obeying

    def asks(self, seat: SeatId) -> bool:
        """Whether the table waits for that seat's person, at this screen."""
        return (
            not self.replaying
            and self.holds(seat)
            and seat in self.status.asked
            and seat not in self._obeying
        )

    def undisturbed(self, side: str | None) -> bool:
        """Whether the latest step was a partner's, and has left that side's decision standing."""
        asked = self.status.asked.items()
        return any(seat.side == side and since < self.status.number for seat, since in asked)

    @property
    def viewer(self) -> int | None:
        """ID-6, ER-7: whose private cash this screen shows. On a shared one, they have sat down at it."""
        players = {seat.player for seat in self._held}
        shared = self.chairs.places and len(players) > 1
        known = self.chairs.players if shared else [*self.chairs.players, self._last_asked]
        return next((player for player in known if player in players), None)

    @property
    def held(self) -> tuple[SeatId, ...]:
        return self._held

    @property
    def is_guest(self) -> bool:
        """The save is at another computer."""
        return self.network_role == "guest"

    @property
    def only_watches(self) -> bool:
        return self.is_guest and not self._held

    def holds(self, seat: SeatId) -> bool:
        return seat in self._held

    def seat(self, player: int, side: str = "") -> Seat:
        return self.status.seats[SeatId(player, side or self.status.sides[0])]

    def person(self, player: int, side: str = "") -> str:
        return self.seat(player, side).name or self.names[player]

    def events(self, first_step: int = 0) -> list[tuple[int, Event]]:
        """The public ones up to the position shown, each with its step."""
        return self._log[self._log_index(first_step) : self._log_index(self.step + 1)]

    def all_events(self) -> list[tuple[int, Event]]:
        """Those after a replay's position too."""
        return list(self._log)

    # History

    @property
    def can_undo(self) -> bool:
        return not self.replaying and self._author in self.status.can_undo

    @property
    def can_redo(self) -> bool:
        return not self.replaying and self._author in self.status.can_redo

    def undo(self, whole_turn: bool = False, seat: SeatId | None = None) -> None:
        if not self.replaying and (seat := seat or self._author) in self.status.can_undo:
            self._send(requests.Undo(seat, self.status.number, whole_turn))

    def redo(self, seat: SeatId | None = None) -> None:
        if not self.replaying and (seat := seat or self._author) in self.status.can_redo:
            self._send(requests.Redo(seat, self.status.number))

    def rewind(self, step: int) -> None:
        """Go back past what undo stops at. The caller has the table confirm it."""
        self._send(requests.Rewind(self._author, self.status.number, step))

    def recover(self, line: AbandonedLine) -> None:
        self._send(requests.Recover(self._author, self.status.number, line.id))

    def replay(self, step: int | None) -> None:
        """Show an earlier step, or with None the game as it stands."""
        self._send(requests.Replay(self._author, step))

    def ask_lines(self, then: Callable[[tuple[AbandonedLine, ...]], object]) -> None:
        self._lines.append(then)
        self._send(requests.AskLines(self._author))

    def ask_report(self, then: Callable[[Report], object]) -> None:
        """It hides what this screen hides."""
        self._reports.append(then)
        self._send(requests.AskReport(self._seat_of(self.viewer)))

    # The table

    def start(self) -> None:
        """Let the computer players, standing orders and clock run."""
        self.preferences.changed.connect(self._send_pace)
        self._send_pace()
        self._send(requests.Start(self._author))
        self.started.emit()

    def pause(self, paused: bool = True) -> None:
        self._send(requests.Pause(self._author, paused))

    def set_seats(self, seats: Seats) -> None:
        self._send(requests.ChangeSeats(self._author, seats))

    def open_cash(self, opened: bool) -> None:
        """The caller has the table confirm it."""
        self._send(requests.OpenCash(self._author, opened))

    def set_ready(self, seat: SeatId, readiness: Readiness | None) -> None:
        self._send(requests.SetReady(seat, readiness))

    def show_desk(self, seat: SeatId) -> None:
        self._send(requests.ShowDesk(seat))

    def file_work(
        self, make: Callable[[SeatId | None], requests.FileRequest], then: Callable[[], object] = lambda: None
    ) -> None:
        """`then` is called once it is done. A failure is shown instead."""
        request = make(self._author)
        self._file_work.append((request, then))
        self._send(request)

    def close(self) -> None:
        raise NotImplementedError

    # Telling the table

    def notify(
        self, text: str, side: str | None = None, rule: str = "", buttons: Buttons | None = None
    ) -> None:
        """With buttons, the notice is about this position, and goes when the position changes."""
        self.notified.emit(Message(text, side, rule, buttons or {}, passing=bool(buttons)))

    def refuse(self, refusal: Refusal, side: str | None = None) -> None:
        self.notified.emit(Message(refusal.reason, side, refusal.rule, grave=True, passing=True))

    def show_rule(self, rule: str) -> None:
        self.rule_wanted.emit(rule)

    # Replies

    def _receive(self, reply: Reply) -> None:
        match reply:
            case replies.Refused():
                self._refused(reply)
            case replies.OrdersPaused():
                self._orders_paused(reply)
            case replies.ComputerFailed():
                self._computer_failed(reply)
            case ClockReading():
                self.clock = reply
                self.clock_ticked.emit()
            case replies.Reported():
                self._reports.popleft()(reply.report)
            case replies.Lines():
                self._lines.popleft()(reply.lines)
            case replies.FileDone():
                self._finish_file_work(reply.request)()

    def _orders_paused(self, paused: replies.OrdersPaused) -> None:
        """The reason may tell of private cash, so others learn only that there is one."""
        seat, person = paused.seat, self.person(*paused.seat)
        shared = len({self.person(*other) for other in self._held}) > 1
        reason = f"{person}: {paused.reason}" if shared else paused.reason
        if not self.chairs.present(seat) and not self.asks(seat):
            self.notify(f"{person}'s plan needs another look.", seat.side)
        self.chairs.tell(seat, partial(self.notify, reason, seat.side, paused.rule))

    def _refused(self, refused: replies.Refused) -> None:
        match refused.request:
            case requests.AskReport():
                self._reports.popleft()
            case requests.AskLines():
                self._lines.popleft()
            case requests.FileRequest():
                self._finish_file_work(refused.request)
        if refused.rule:
            seat = refused.request.seat
            self.refuse(Refusal(refused.rule, refused.reason), (seat.side or None) if seat else None)
        elif not refused.stale:  # a repeated click has done its work already
            self.notified.emit(Message(refused.reason, buttons={"Close": lambda: None}, grave=True))

    def _finish_file_work(self, request: requests.Request) -> Callable[[], object]:
        return self._file_work.pop([asked for asked, _ in self._file_work].index(request))[1]

    def _computer_failed(self, failed: replies.ComputerFailed) -> None:
        name = self.names[failed.seat.player]

        def take_over() -> None:
            self.set_seats({failed.seat: Seat(name)})
            self.pause(False)

        text = f"The computer playing {name} has stopped: {failed.error}."
        buttons: Buttons = {"Try again": partial(self.pause, False), "Take over the seat": take_over}
        logged = log_error(failed.error, failed.details)
        self.notified.emit(Message(f"{text} {logged}", buttons=buttons, grave=True))

    @property
    def _author(self) -> SeatId | None:
        """The seat at which whoever has the mouse is taken to sit."""
        if self.decision is None:
            return self._seat_of(self.viewer)
        deciding = SeatId.deciding(self.decision)
        return (
            deciding if self.holds(deciding) else self._seat_of(deciding.player) or self._seat_of(self.viewer)
        )

    def _seat_of(self, player: int | None) -> SeatId | None:
        return next((seat for seat in self._held if seat.player == player), None)

    def _log_index(self, step: int) -> int:
        return bisect_left(self._log, step, key=itemgetter(0))

    def _send_pace(self) -> None:
        self._send(requests.SetPace(self._author, self.preferences.pace / 1000, self.preferences.clock))
