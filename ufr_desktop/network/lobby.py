"""What a table tells its people beside the game: who is there, what they say, and what is proposed."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from ufr_desktop.network import limits
from ufr_desktop.session.seats import SeatId, partner_name

# "host": at the host's own screen. "open": its invitation is unused. "away": its guest is not connected.
Holder = Literal["host", "guest", "away", "open", "computer"]

Cause = Literal[
    "no answer",
    "wrong host",
    "no table",
    "invitation ended",
    "seat taken",
    "not admitted",
    "other version",
    "closed",
    "full",
    "not saving",
    "too slow",
    "too fast",
    "malformed",
]


class Tiding(Struct, frozen=True, tag=True):
    """What the listeners of a `Gathering` hear."""


class LobbySeat(Struct, frozen=True):
    seat: SeatId
    company: str  # or the 18DE player
    colour: str  # "" in 18DE
    name: str  # of the person
    holder: Holder
    level: str | None = None  # a computer player's


class Motion(Struct, frozen=True):
    """What needs every person's consent. One refusal ends it."""

    id: int
    text: str  # a whole sentence, which names who asks
    waiting: tuple[SeatId, ...]  # yet to agree


class Lobby(Tiding, frozen=True):
    title: Annotated[str, Meta(max_length=300)]
    game: str  # "crayon" or "18de"
    rules: Annotated[
        tuple[str, ...], Meta(max_length=60)
    ]  # the goal or edition, then the house rules, in words
    seats: Annotated[tuple[LobbySeat, ...], Meta(max_length=limits.SEATS)]
    spectators: Annotated[tuple[str, ...], Meta(max_length=limits.SPECTATORS + limits.SEATS)]
    motion: Motion | None = None


class ChatLine(Tiding, frozen=True):
    """Plain text. With no name, it is the table's own word, such as how a motion ended."""

    id: int  # rises with each line
    time: Annotated[int, Meta(ge=0, lt=2**34)]  # seconds since 1970
    name: str
    seat: SeatId | None  # None from a spectator
    text: str
    partner: bool = False  # only that seat's company hears it


class Pointed(Tiding, frozen=True):
    """A partner points at a milepost."""

    seat: SeatId
    realm: str
    place: int | str


class Knock(Struct, frozen=True):
    """Someone nearby asks for those seats, or with none to watch."""

    id: int
    name: str
    seats: tuple[SeatId, ...]
    phrase: str  # admit them only if their screen shows the same


class Knocks(Tiding, frozen=True):
    """For the host alone: all who now wait to be admitted."""

    knocks: tuple[Knock, ...]


class LinkState(Tiding, frozen=True):
    """How a guest stands with the host.

    "choosing": it has the lobby and no invitation. "knocking": it waits to be admitted.
    "joined": it has the game. "reconnecting" ends by itself; "ended" is for good.
    """

    stage: Literal["connecting", "choosing", "knocking", "joined", "reconnecting", "ended"]
    cause: Cause | None = None
    text: str = ""  # the cause as a sentence, with what to do


class Glance(Struct, frozen=True):
    """How a game stands, for a list of tables."""

    round: int | str
    step: int
    finished: bool
    your_turn: bool
    waiting_for: tuple[str, ...]


class Gathering(Protocol):
    """A networked table as a window sees it, be it the host's or a guest's. No call waits."""

    @property
    def lobby(self) -> Lobby | None: ...

    @property
    def held(self) -> tuple[SeatId, ...]:
        """The seats at this screen."""

    @property
    def chat(self) -> list[ChatLine]:
        """The lines so far that this screen may read."""

    def listen(self, hear: Callable[[Tiding], object]) -> None:
        """`hear` is called from the loop, after the attributes have changed."""

    def say(self, seat: SeatId | None, text: str, partner: bool = False) -> None: ...

    def point(self, seat: SeatId, realm: str, place: int | str) -> None: ...

    def vote(self, motion: int, agree: bool) -> None:
        """For every seat at this screen. Whoever asked may withdraw by disagreeing."""


def is_unnamed(name: str, company: str) -> bool:
    """Whether a seat has only the name that set-up gives when none is typed."""
    return name in ("", company, partner_name(company))


def plain(text: str, most: int) -> str:
    """One line, with nothing that steers a terminal or turns the writing round."""
    spaced = " ".join(text[: 4 * most].split())
    return "".join(filter(_is_plain, spaced))[:most].strip()


def _is_plain(letter: str) -> bool:
    joiners = "\u200c\u200d"  # Persian and emoji need them
    return letter in joiners or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
