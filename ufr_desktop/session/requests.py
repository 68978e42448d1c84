"""What a connection sends to the host. Each request names the seat that it comes from."""

from pathlib import Path
from typing import Generic

from msgspec import Struct

from ufr_desktop.core.game import Action
from ufr_desktop.core.orders import Orders, Readiness
from ufr_desktop.session.seats import SeatId, Seats


class Request(Struct, frozen=True, tag=True):
    seat: SeatId | None  # None from a screen at which no person is seated


# A seat's own


class GiveOrders(Request, Generic[Orders], frozen=True):
    """At any time, in turn or ahead of it."""

    orders: Orders


class SetReady(Request, frozen=True):
    """At any time. None takes it back."""

    readiness: Readiness | None


class ShowDesk(Request, frozen=True):
    """A waiting person uncovers their cash and orders on a shared screen. The log says so."""


class Answer(Request, frozen=True):
    """Only the deciding seat may send it, and only while that decision stands."""

    decision: int  # `Status.number`


class Submit(Answer, Generic[Action, Orders], frozen=True):
    actions: tuple[Action, ...]  # all are played, or none
    orders: Orders | None = None  # the seat's orders from then on


class FollowOrders(Answer, Generic[Orders], frozen=True):
    orders: Orders
    part: str  # in the game's own words


class Overrule(Answer, frozen=True):
    """The person answers this one decision, and not their orders."""


class Undo(Request, frozen=True):
    """From a seat of the deciding player. Side by side, it takes back that seat's own steps."""

    decision: int
    whole_turn: bool = False


class Redo(Request, frozen=True):
    decision: int


# Anyone's. They change nothing.


class AskReport(Request, frozen=True):
    pass


class AskLines(Request, frozen=True):
    pass


class Replay(Request, frozen=True):
    """Be shown an earlier step, or with None the game as it stands."""

    step: int | None


# The whole table's


class TableRequest(Request, frozen=True):
    """Only a connection that holds every person's seat may send it."""


class Start(TableRequest, frozen=True):
    """Until then the host plays nothing by itself."""


class SetPace(TableRequest, frozen=True):
    seconds: float  # between moves that nobody clicks
    clock: bool  # whether people's time is counted


class Pause(TableRequest, frozen=True):
    paused: bool


class Rewind(TableRequest, frozen=True):
    decision: int
    step: int


class Recover(TableRequest, frozen=True):
    decision: int
    line: int


class ChangeSeats(TableRequest, frozen=True):
    seats: Seats


class OpenCash(TableRequest, frozen=True):
    open: bool


class FileRequest(TableRequest, frozen=True):
    """Paths are those of the host's machine."""


class SaveAgain(FileRequest, frozen=True):
    pass


class SaveAs(FileRequest, frozen=True):
    path: Path


class Branch(FileRequest, frozen=True):
    step: int
    path: Path


class CopyBackup(FileRequest, frozen=True):
    backup: Path
    path: Path


class ExportLedger(FileRequest, frozen=True):
    path: Path


class ExportGame(FileRequest, frozen=True):
    """For another program to go on with."""

    path: Path


class KeepPicture(FileRequest, frozen=True):
    png: bytes
