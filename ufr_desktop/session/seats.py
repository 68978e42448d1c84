"""The places at a table, and who plays in each."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from ufr_desktop.core.game import Decision


class SeatId(NamedTuple):
    """A place at the table: a company's partner in one realm, or a whole player where there are no sides."""

    player: int
    side: str = ""

    @classmethod
    def deciding(cls, decision: Decision) -> "SeatId":
        return cls(decision.player, decision.side)


class Seat(Struct, frozen=True):
    """Who sits there."""

    name: str
    level: str | None = None  # a computer player's; None for a person


Seats = Mapping[tuple[int, str], Seat]  # by player and side; the side "" stands for both
StoredSeats = list[tuple[int, str, Seat]]


def stored(seats: Seats) -> StoredSeats:
    return [(player, str(side), seat) for (player, side), seat in seats.items()]


def partner_name(company: str) -> str:
    """What a EuroRails partner is called until they give a name."""
    return f"{company}'s partner"
