"""Who plays each company, or each side of one."""

from collections.abc import Mapping

from msgspec import Struct


class Seat(Struct, frozen=True):
    name: str
    level: str | None = None  # a computer player's; None for a person


Seats = Mapping[tuple[int, str], Seat]  # by player and side; the side "" stands for both
StoredSeats = list[tuple[int, str, Seat]]


def stored(seats: Seats) -> StoredSeats:
    return [(player, str(side), seat) for (player, side), seat in seats.items()]
