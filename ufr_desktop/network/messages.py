"""What crosses the socket: one JSON object to a message. Both ends must be of the same release."""

import secrets
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

from ufr_desktop import __version__
from ufr_desktop.core.game import Decision
from ufr_desktop.core.orders import Orders
from ufr_desktop.network import limits
from ufr_desktop.network.lobby import Cause, ChatLine, Glance, Lobby
from ufr_desktop.session import replies, requests
from ufr_desktop.session.seats import SeatId

PROTOCOL = 1

RequestT = TypeVar("RequestT")
StatusT = TypeVar("StatusT")
ViewT = TypeVar("ViewT")
ChangeT = TypeVar("ChangeT")
EventT = TypeVar("EventT")

Word = Annotated[str, Meta(max_length=64)]
Count = Annotated[int, Meta(ge=0, lt=2**53)]


def new_screen() -> str:
    return secrets.token_hex(16)


class WireMessage(Struct, frozen=True, tag=True):
    pass


# From a guest


class Greeting(Struct, frozen=True):
    """The part of `Hello` that every release can read."""

    protocol: Count
    release: Word


class LogMark(Struct, frozen=True):
    """The log that a guest has already: that of the steps before `steps`."""

    steps: Count
    digest: Word


class Hello(WireMessage, frozen=True, kw_only=True):
    """The first message, sent once the host's certificate has been checked."""

    protocol: Count = PROTOCOL
    release: Word = __version__
    table: Word
    tokens: Annotated[tuple[Word, ...], Meta(max_length=limits.SEATS)] = ()  # a visitor has none
    name: Annotated[str, Meta(max_length=limits.NAME_LETTERS)] = ""
    screen: Word = field(default_factory=new_screen)  # the same each time that a guest reconnects
    rejoining: bool = False  # by itself, and not because a person asked
    log: LogMark | None = None  # if it has the game already, boards and all
    chat: Count = 0  # the last line that it has
    peek: bool = False  # only asks how things stand


class Numbered(WireMessage, frozen=True):
    """The host answers `Done`, and takes each serial of one screen once."""

    serial: Count


class Send(Numbered, Generic[RequestT], frozen=True):
    request: RequestT


class Say(Numbered, frozen=True):
    seat: SeatId | None
    text: Annotated[str, Meta(max_length=limits.CHAT_LETTERS)]
    partner: bool


class PointAt(Numbered, frozen=True):
    seat: SeatId
    realm: Word
    place: Count | Word


class Vote(Numbered, frozen=True):
    motion: Count
    agree: bool


class AskCopy(Numbered, frozen=True):
    pass


class AskSeats(WireMessage, frozen=True):
    """All that a visitor may send."""

    seats: Annotated[tuple[SeatId, ...], Meta(max_length=limits.SEATS)]


MOTIONS = (requests.Rewind, requests.Recover, requests.OpenCash)


def cost_of(message: object) -> int:
    """Against the limit on a guest's rate."""
    costly = (Say, AskCopy, AskSeats, requests.AskReport, requests.AskLines, requests.Pause, *MOTIONS)
    sent = message.request if isinstance(message, Send) else message
    return limits.COSTLY if isinstance(sent, costly) else 1


# From the host


class Welcome(WireMessage, frozen=True):
    """An update follows at once."""

    run: Word  # differs each time that the table is opened
    heard: Count  # the last serial that this run has taken from that screen
    accepted: tuple[tuple[Count, SeatId | None], ...]  # each good token's place in `Hello`, and its seat
    packs: bytes | None  # as a save holds them
    lobby: Lobby
    chat: tuple[ChatLine, ...]


class SentSight(Struct, Generic[ChangeT, Orders, EventT], frozen=True):
    player: int | None
    view: ChangeT  # the fields in which it differs from the public's
    events: tuple[EventT, ...]
    orders: dict[str, Orders]


class SentUpdate(WireMessage, Generic[StatusT, ViewT, ChangeT, Orders, EventT], frozen=True, tag="Update"):
    """`replies.Update`, without the save's path."""

    step: Count
    cause: replies.Cause
    status: StatusT
    replay: Count | None
    decisions: tuple[Decision, ...]
    answered: Decision | None
    obeying: tuple[SeatId, ...]
    held: tuple[SeatId, ...]
    view: ViewT  # the public's
    sights: Annotated[tuple[SentSight[ChangeT, Orders, EventT], ...], Meta(max_length=limits.SEATS)]
    log_from: Count
    log: tuple[tuple[Count, EventT], ...]


AnyUpdate = SentUpdate[Any, Any, Any, Any, Any]


class Done(WireMessage, frozen=True):
    """That message has been dealt with, and whatever it changed is saved."""

    serial: Count


class Declined(WireMessage, frozen=True):
    """`replies.Refused`, in place of `Done`."""

    serial: Count
    reason: str
    rule: str = ""
    stale: bool = False


class SavedCopy(WireMessage, frozen=True):
    serial: Count
    data: bytes


class Unseated(WireMessage, frozen=True):
    """One of this screen's seats has gone to someone else."""

    seat: SeatId


class Ticket(WireMessage, frozen=True):
    """A visitor's number, which ends its phrase. It tells two visitors of one name apart."""

    number: Annotated[int, Meta(ge=0, lt=1000)]


class Admitted(WireMessage, frozen=True):
    tokens: Annotated[
        tuple[Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")], ...],
        Meta(min_length=1, max_length=limits.SEATS),
    ]


class Peeked(WireMessage, frozen=True):
    lobby: Lobby
    glance: Glance


class Goodbye(WireMessage, frozen=True):
    """Why the host closes the connection. Every release can read it."""

    cause: Cause
    text: Annotated[str, Meta(max_length=1000)]


class Closing(Exception):
    """Raised where a connection has to end."""

    def __init__(self, cause: Cause, text: str) -> None:
        super().__init__(cause, text)
        self.goodbye = Goodbye(cause, text[:1000])


def malformed(sender: Literal["host", "guest"], fault: object) -> Closing:
    who = "The host sent" if sender == "host" else "The host closed the connection, as it was sent"
    return Closing("malformed", f"{who} something that cannot be used: {str(fault).rstrip('.')}.")
