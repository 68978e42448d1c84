"""Who holds each seat: the host's own screen, a guest, nobody yet, or the computer."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.games.registry import AnySession
from ufr_desktop.network.hosting.caller import Caller
from ufr_desktop.network.hosting.keys import SeatKey, TableKeys
from ufr_desktop.network.lobby import Holder, LobbySeat, is_unnamed
from ufr_desktop.network.messages import Closing
from ufr_desktop.session.seats import SeatId

ENDED = "This invitation has ended: the seat was handed on. Ask the host for a new one."
TAKEN = "This seat has been taken up on another screen, with the same invitation."


class SeatHolders:
    """A person's seat with no key is the host's own."""

    def __init__(self, session: AnySession, keys: TableKeys) -> None:
        self._session, self._keys = session, keys
        self.callers: list[Caller] = []  # those who have shown an invitation

    @property
    def own(self) -> tuple[SeatId, ...]:
        invited = self._keys.seats
        return tuple(seat for seat in self._session.people if seat not in invited)

    @property
    def spectators(self) -> list[Caller]:
        return [caller for caller in self.callers if not caller.seats]

    def caller_at(self, seat: SeatId) -> Caller | None:
        return next((caller for caller in self.callers if seat in caller.seats), None)

    def holder(self, seat: SeatId) -> Holder:
        key = self._keys.seats.get(seat)
        if seat not in self._session.people:
            return "computer"
        if key is None:
            return "host"
        if self.caller_at(seat):
            return "guest"
        return "away" if key.used else "open"

    def name(self, seat: SeatId) -> str:
        caller, session = self.caller_at(seat), self._session
        name, company = session.seating[seat].name, session.players[seat.player]
        return (caller and is_unnamed(name, company) and caller.name) or name or company

    def take_name_of(self, caller: Caller) -> bool:
        """Whether its seats are one unnamed person's, and nobody else at the table has its name."""
        session = self._session
        people = {(session.seating[seat].name, session.players[seat.player]) for seat in caller.seats}
        taken = {"", *session.players, *(seat.name for seat in session.seating.values())}
        return len(people) == 1 and is_unnamed(*people.pop()) and caller.name not in taken

    def rows(self) -> tuple[LobbySeat, ...]:
        session = self._session
        players = session.players
        colours = session.game.colours(session.state) or ("",) * len(players)
        return tuple(
            LobbySeat(
                seat,
                players[seat.player],
                colours[seat.player],
                self.name(seat),
                self.holder(seat),
                who.level,
            )
            for seat, who in session.seating.items()
        )

    def token(self, seat: SeatId | None) -> str:
        if seat is None:
            return self._keys.stored.watch
        if seat not in self._keys.seats:
            raise BadInput("That seat is not open to a guest, so it has no invitation.")
        return self._keys.seats[seat].token

    def invite(self, seats: Iterable[SeatId]) -> None:
        """Any earlier invitation to them ends."""
        self._keys.put(*map(SeatKey, seats))

    def accepted(self, caller: Caller) -> dict[int, SeatId | None]:
        """Its good tokens. A new sitting takes a seat over, but an old one that wakes up does not."""
        good, hello = self._keys.seats_of(caller.hello.tokens), caller.hello
        if not good:
            raise Closing("invitation ended", ENDED)
        for place, seat in list(good.items()):
            other = self.caller_at(seat) if seat else None
            if other and hello.rejoining and other.hello.screen != hello.screen:
                del good[place]
        if not good:
            raise Closing("seat taken", TAKEN)
        return good

    def mark_used(self, seats: Iterable[SeatId]) -> None:
        with suppress(BadInput):
            self._keys.put(*(replace(self._keys.seats[seat], used=True) for seat in seats))
