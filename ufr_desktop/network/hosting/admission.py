"""Visitors in the room, who have no invitation. The host admits each by a phrase."""

import secrets
from collections.abc import Callable
from functools import partial

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import codec, limits
from ufr_desktop.network.hosting.caller import Caller, send_away
from ufr_desktop.network.hosting.seating import SeatHolders
from ufr_desktop.network.lobby import Knock, Knocks
from ufr_desktop.network.messages import Admitted, AskSeats, Closing, Ticket
from ufr_desktop.network.phrase import phrase_of
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId

_TAKEN = "Someone else has taken that seat. Choose another."


class Admission:
    def __init__(
        self, loop: Loop, seating: SeatHolders, fingerprint: str, changed: Callable[[Knocks], object]
    ) -> None:
        self._loop, self._seating, self._fingerprint, self._changed = loop, seating, fingerprint, changed
        self.visitors: dict[Caller, Knock | None] = {}
        self._count = 0

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(filter(None, self.visitors.values()))

    def arrive(self, caller: Caller) -> None:
        if len(self.visitors) >= limits.VISITORS:
            raise Closing("full", "Too many people are waiting at this table. Try again in a moment.")
        self.visitors[caller] = None
        late = Closing("not admitted", "The host has not answered. Ask again.")
        self._loop.call_later(limits.VISIT_SECONDS, partial(self.turn_away, caller, late))

    def hear(self, caller: Caller, data: bytes) -> None:
        asked: AskSeats = codec.decode(data, AskSeats, "guest")
        caller.charge(asked)
        seats = tuple(dict.fromkeys(asked.seats))
        if not self._are_free(seats):
            raise Closing("seat taken", _TAKEN)
        in_use = {knock.phrase for knock in self.knocks}
        free = [number for number in range(100, 1000) if phrase_of(self._fingerprint, number) not in in_use]
        ticket, self._count = secrets.choice(free), self._count + 1
        phrase = phrase_of(self._fingerprint, ticket)
        self.visitors[caller] = Knock(self._count, caller.name, seats, phrase)
        caller.send(Ticket(ticket))
        self._changed(Knocks(self.knocks))

    def admit(self, knock_id: int) -> Knock:
        """The visitor gets invitations that nobody else has, and comes back with them."""
        caller, knock = self._find(knock_id)
        if not self._are_free(knock.seats):
            self.turn_away(caller, Closing("seat taken", _TAKEN))
            raise BadInput("That seat has been taken meanwhile.")
        self._seating.invite(knock.seats)
        self._seating.mark_used(knock.seats)
        caller.send(Admitted(tuple(self._seating.token(seat) for seat in knock.seats or [None])))
        caller.wire.close()
        self.leave(caller)
        for other, asked in list(self.visitors.items()):
            if asked and set(asked.seats) & set(knock.seats):
                self.turn_away(other, Closing("seat taken", _TAKEN))
        return knock

    def refuse(self, knock_id: int) -> None:
        for caller, knock in list(self.visitors.items()):
            if knock and knock.id == knock_id:
                self.turn_away(caller, Closing("not admitted", "The host has not admitted you."))

    def turn_away(self, caller: Caller, closing: Closing) -> None:
        if caller in self.visitors:
            send_away(caller.wire, closing)
            self.leave(caller)

    def leave(self, caller: Caller) -> None:
        if self.visitors.pop(caller, None):
            self._changed(Knocks(self.knocks))

    def _are_free(self, seats: tuple[SeatId, ...]) -> bool:
        return all(self._seating.holder(seat) in ("open", "away") for seat in seats)

    def _find(self, knock_id: int) -> tuple[Caller, Knock]:
        for caller, knock in self.visitors.items():
            if knock and knock.id == knock_id:
                return caller, knock
        raise BadInput("They are no longer waiting.")
