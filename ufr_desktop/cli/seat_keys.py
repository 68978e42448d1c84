"""`ufr serve --hand-on` and `--notify`: what a server's owner can change about a seat."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ufr_desktop.cli.show import plain
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import folded, listed
from ufr_desktop.games.registry import AnySession
from ufr_desktop.network.hosting.notices import check_address
from ufr_desktop.network.hosting.server import ServedGame
from ufr_desktop.session.loop import InstantLoop
from ufr_desktop.session.seats import SeatId
from ufr_desktop.storage.errors import InUse


def change_seats(path: Path, hand_on: Sequence[str], notify: Sequence[str]) -> None:
    """All are checked before any is made."""
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Name the game whose seat is to change.")
    try:
        game = ServedGame(InstantLoop(), path)
    except InUse:
        raise BadInput(f"{path} is open. Stop the server first: its guests rejoin by themselves.") from None
    with closing(game):
        table, session = game.table, game.table.session
        levels, addresses = _by_seat(session, hand_on), _by_seat(session, notify)
        for level in filter(None, levels.values()):
            session.game.computer(level)
        for seat, address in addresses.items():
            if levels.get(seat, session.seating[seat].level):
                raise BadInput(f"The computer plays {_label(session, seat)}, and needs no notices.")
            if address:
                check_address(address)
        for seat, level in levels.items():
            table.hand_on(seat, "computer" if level else "guest", level=level)
            now = f"is played by the computer ({level})" if level else "has a new invitation"
            print(plain(f"{_label(session, seat)} {now}. Any earlier invitation has ended."))
        for seat, address in addresses.items():
            table.keys.put(replace(table.keys.seats[seat], notices=address, noticed=""))
            print(plain(f"{_label(session, seat)} is {'' if address else 'not '}told of its turns."))
        if session.trouble:
            raise BadInput(session.trouble)


def _by_seat(session: AnySession, settings: Sequence[str]) -> dict[SeatId, str]:
    values: dict[SeatId, str] = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        values |= dict.fromkeys(_seats_called(session, name), value.strip())
    return values


def _seats_called(session: AnySession, name: str) -> list[SeatId]:
    """As it is written or, failing that, without regard to capitals and accents."""
    for read in (str.strip, folded):
        seats = [
            seat
            for seat in session.seating
            if read(name) in (read(_label(session, seat)), read(session.players[seat.player]))
        ]
        if len({seat.player for seat in seats}) == 1:
            return seats
    labels = listed(_label(session, seat) for seat in session.seating)
    raise BadInput(plain(f"There is no seat {name[:60]!r}. The seats are {labels}."))


def _label(session: AnySession, seat: SeatId) -> str:
    return "/".join(filter(None, (session.players[seat.player], seat.side)))
