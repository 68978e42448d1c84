"""What the host sends to a connection."""

from pathlib import Path
from typing import Generic, Literal

from msgspec import Struct

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, View
from ufr_desktop.core.orders import Orders, Readiness
from ufr_desktop.session.report import Report
from ufr_desktop.session.requests import FileRequest, Request
from ufr_desktop.session.seats import Seat, SeatId

# The first four move the position. "look" changes who sits where or sees what; the last two, less.
Cause = Literal["act", "undo", "redo", "jump", "look", "orders", "status"]


class Reply(Struct, frozen=True, tag=True):
    pass


class Status(Struct, frozen=True):
    """What everyone may know of the table, in any game."""

    game: str
    names: tuple[str, ...]
    colours: tuple[str, ...]
    sides: tuple[str, ...]
    seats: dict[SeatId, Seat]
    number: int  # of the position. It rises with every change, undo included.
    asked: dict[SeatId, int]  # the deciding seats, each with the number at which its decision arose
    ready: dict[SeatId, Readiness]
    last_step: int
    round: int | str
    finished: bool
    winners: tuple[int, ...]
    can_undo: tuple[SeatId, ...]
    can_redo: tuple[SeatId, ...]
    paused: bool
    has_secrets: bool  # private cash and cards to come
    open_cash: bool
    trouble: str  # why the game is not being saved


class Sight(Struct, Generic[View, Orders], frozen=True):
    """All that one player, or the public, may see of a position and of how it came about."""

    view: View
    events: tuple[Event, ...]
    orders: dict[str, Orders]  # by side


class Update(Reply, Generic[View, Orders], frozen=True):
    cause: Cause
    status: Status
    replay: int | None  # the step shown, if the connection asked for one
    decisions: tuple[Decision, ...]  # pending in the position shown
    answered: Decision | None
    obeying: tuple[SeatId, ...]  # the held seats whose orders are about to answer their decisions
    held: tuple[SeatId, ...]
    sights: dict[int | None, Sight[View, Orders]]  # the public's, and those of the held seats' players
    log_from: int  # `log` takes the place of all public events from this step on
    log: tuple[tuple[int, Event], ...]
    path: Path | None  # of the save, told only to the table that keeps it

    @property
    def decision(self) -> Decision | None:
        return self.decisions[0] if self.decisions else None


class Refused(Reply, frozen=True):
    """Nothing has changed."""

    request: Request
    reason: str
    rule: str = ""
    stale: bool = False  # it answered a decision that has passed, as a repeated request does


class OrdersPaused(Reply, frozen=True):
    seat: SeatId
    reason: str
    rule: str


class Confirm(Reply, Generic[Action, Orders], frozen=True):
    """The seat's orders call for an action that the person should see first."""

    seat: SeatId
    decision: int
    action: Action
    orders: Orders  # as they would stand afterwards


class ComputerFailed(Reply, frozen=True):
    """The game is paused."""

    seat: SeatId
    error: str
    details: str


class ClockReading(Reply, frozen=True):
    person: str  # whose time is running, if anyone's
    this_turn: float
    used: dict[str, float]  # seconds, by person


class Reported(Reply, frozen=True):
    report: Report


class AbandonedLine(Struct, frozen=True):
    """A line of play that a rewind left."""

    id: int
    fork: int  # the last step that it shares with the present line
    steps: int  # its last step
    round: int | str  # where it had got to


class Lines(Reply, frozen=True):
    lines: tuple[AbandonedLine, ...]


class FileDone(Reply, frozen=True):
    request: FileRequest
