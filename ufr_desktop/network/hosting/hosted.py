"""A window's game, opened to others. The window keeps its own connection, with fewer seats."""

from collections.abc import Callable
from typing import Any, Literal

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits
from ufr_desktop.network.addresses import USUAL_PORT, who_can_reach, window_address
from ufr_desktop.network.discovery import Announcement
from ufr_desktop.network.hosting.admission import Admission
from ufr_desktop.network.hosting.door import Door
from ufr_desktop.network.hosting.table import SharedTable
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.lobby import ChatLine, Knock, Lobby, Pointed, Tiding, plain
from ufr_desktop.session import replies, requests
from ufr_desktop.session.connection import Connection
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import Seat, SeatId


class HostedTable:
    """`lobby.Gathering`. It listens from the moment that it is made, which may raise `BadInput`."""

    def __init__(self, connection: Connection[Any, Any], loop: Loop, name: str = "") -> None:
        if not isinstance(connection, LocalConnection):
            raise BadInput("Only the computer that holds the save can host this game.")
        self._connection, self._name = connection, plain(name, limits.NAME_LETTERS)
        self._listeners: list[Callable[[Tiding], object]] = []
        self._table = table = SharedTable(connection.host)
        if table.session.path is None:
            raise BadInput("This game has no file yet. Save it, and then open it to others.")
        listen = window_address()
        self._door = Door(loop, listen, [table.keys.stored.port or USUAL_PORT, 0])
        try:
            if table.keys.new:
                table.seating.invite(self._for_others())
            self._door.open(table)
        except BadInput:
            self._door.close()
            raise
        self.address = self._door.address_of(table)
        self.reach = who_can_reach(self.address.hosts, self.address.port)
        self._admission = table.admission = Admission(loop, table.seating, self._door.fingerprint, self._hear)
        self._announcement: Announcement | None = Announcement(self.address, listen)
        table.hear_locally, table.changed = self._hear, self._lend
        connection.intercept = self._intercept
        table.start()

    @property
    def lobby(self) -> Lobby:
        return self._table.lobby

    @property
    def held(self) -> tuple[SeatId, ...]:
        return self._table.seating.own

    @property
    def chat(self) -> list[ChatLine]:
        return self._table.chat.lines_for(self.held)

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return self._admission.knocks

    def listen(self, hear: Callable[[Tiding], object]) -> None:
        self._listeners.append(hear)

    def invitation(self, seat: SeatId | None) -> Invitation:
        """With None, for watching."""
        return self._door.invitation(self._table, seat)

    def say(self, seat: SeatId | None, text: str, partner: bool = False) -> None:
        if plain(text, limits.CHAT_LETTERS) and (seat in self.held or not (seat or partner)):
            self._table.say(self._table.seating.name(seat) if seat else self._voter, seat, text, partner)

    def point(self, seat: SeatId, realm: str, place: int | str) -> None:
        if seat in self.held:
            self._table.point(Pointed(seat, realm, place))

    def vote(self, motion: int, agree: bool) -> None:
        self._table.consent.vote(self._voter, self.held, motion, agree)
        self._table.refresh()

    def admit(self, knock_id: int) -> None:
        """One company's seats take the visitor's name, unless one has it: then a pair shares the laptop."""
        knock = self._admission.admit(knock_id)
        names = {self._table.session.seating[seat].name.casefold() for seat in knock.seats}
        if knock.name.casefold() not in {"", *names} and len({seat.player for seat in knock.seats}) == 1:
            self._table.carry_out(requests.ChangeSeats(None, dict.fromkeys(knock.seats, Seat(knock.name))))
        self._table.refresh()

    def refuse(self, knock_id: int) -> None:
        self._admission.refuse(knock_id)

    def hand_on(
        self,
        seat: SeatId,
        to: Literal["host", "guest", "computer"],
        name: str = "",
        level: str = "",
        even_if_present: bool = False,
    ) -> None:
        """The seat's old invitation ends. Raises `BadInput`."""
        seating = self._table.seating
        if seating.holder(seat) == "guest" and not even_if_present:
            raise BadInput(f"{seating.name(seat)} is at the table, in that seat.")
        self._table.hand_on(seat, to, name, level)

    def close(self) -> None:
        """Every person's seat comes back to the window."""
        if self._announcement is None:
            return
        self._listeners.clear()
        self._announcement.close()
        self._announcement = None
        self._door.close()
        connection = self._connection
        connection.intercept, connection.client.lent = lambda request: False, ()
        connection.host.look_again(connection.client)

    @property
    def _voter(self) -> str:
        return self._table.seating.name(self.held[0]) if self.held else self._name or "The host"

    def _for_others(self) -> list[SeatId]:
        """All but the seats of the host's name or, if there are none, of the first person."""
        session = self._table.session
        people = {seat: session.seating[seat].name for seat in session.people}
        named = [seat for seat, name in people.items() if name and name.casefold() == self._name.casefold()]
        first = next(iter(named or people), None)
        return [
            seat
            for seat, name in people.items()
            if first is None or name != people[first] or (not name and seat.player != first.player)
        ]

    def _hear(self, tiding: Tiding) -> None:
        for hear in list(self._listeners):
            hear(tiding)

    def _lend(self) -> None:
        client, lent = self._connection.client, frozenset(self._table.keys.seats)
        if lent != frozenset(client.lent):
            client.lent = lent
            self._connection.host.look_again(client)

    def _intercept(self, request: requests.Request) -> bool:
        consent = self._table.consent
        if not consent.is_needed_for(request):
            return False
        try:
            consent.propose(self._voter, self.held, request)
        except BadInput as error:
            self._connection.client.receive(replies.Refused(request, str(error)))
        self._table.refresh()
        return True
