"""A lobby's seats, grouped and named as players think of them."""

from collections.abc import Iterable
from itertools import groupby

from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.network.lobby import Lobby, LobbySeat
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.widgets.basic import Label

Place = tuple[LobbySeat, ...]  # one or both seats of a company


def companies(seats: Iterable[LobbySeat]) -> list[Place]:
    return [tuple(group) for _, group in groupby(seats, lambda seat: seat.seat.player)]


def places(lobby: Lobby) -> list[Place]:
    """Someone who plays both realms has one place, and each of two partners has their own."""
    return [
        tuple(group)
        for _, group in groupby(
            lobby.seats, lambda seat: (seat.seat.player, seat.name, seat.holder, seat.level)
        )
    ]


def realm_name(seat: SeatId) -> str:
    return next((realm.label for realm in Realm if realm == seat.side), "")


def place_name(lobby: Lobby, place: Place) -> str:
    """`Red`, or for half a company `Red in EuroRails`."""
    first = place[0]
    whole = place in companies(lobby.seats)
    return first.company if whole else f"{first.company} in {realm_name(first.seat)}"


def seats_name(lobby: Lobby, seats: Iterable[SeatId]) -> str:
    return listed(place_name(lobby, place) for place in companies(_among(lobby, seats)))


def people_at(lobby: Lobby, seats: Iterable[SeatId]) -> str:
    return listed(dict.fromkeys(seat.name or seat.company for seat in _among(lobby, seats)))


def colour_of(seat: SeatId, lobby: Lobby) -> str:
    """The crayon, or in 18DE the colour that goes with the place in the order."""
    named = (other.colour for other in _among(lobby, [seat]) if other.colour in colours.COMPANY_COLOURS)
    return next(named, colours.COMPANY_COLOURS[seat.player % len(colours.COMPANY_COLOURS)])


def swatch(seat: SeatId, lobby: Lobby) -> Label:
    made = Label()
    made.setPixmap(colours.swatch_pixmap(colour_of(seat, lobby), 20))
    return made


def _among(lobby: Lobby, seats: Iterable[SeatId]) -> list[LobbySeat]:
    wanted = set(seats)
    return [seat for seat in lobby.seats if seat.seat in wanted]
