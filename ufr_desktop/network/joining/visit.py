"""A call with no invitation: it sees the lobby, asks for seats, and waits to be admitted."""

from collections.abc import Callable, Iterable

from ufr_desktop.network import codec
from ufr_desktop.network.invitation import Invitation, TableAddress
from ufr_desktop.network.joining.call import Call
from ufr_desktop.network.lobby import Lobby
from ufr_desktop.network.messages import Admitted, AskSeats, Closing, Goodbye, Hello, Ticket
from ufr_desktop.network.phrase import phrase_of
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId

# The lobby, the phrase to show, the invitations that it was given, or why it is over
Progress = Lobby | str | list[Invitation] | Goodbye


class Visit:
    def __init__(
        self, loop: Loop, address: TableAddress, name: str, tell: Callable[[Progress], object]
    ) -> None:
        self._address, self._tell = address, tell
        self._asking: AskSeats | None = None
        self._inside = False
        self._call = Call(loop, address, Hello(table=address.table, name=name), self._hear, tell)

    def knock(self, seats: Iterable[SeatId]) -> None:
        self._asking = AskSeats(tuple(seats))
        if self._inside:
            self._call.send(self._asking)

    def close(self) -> None:
        self._call.hang_up()

    def _hear(self, data: bytes) -> None:
        match message := codec.decode(data, Lobby | Ticket | Admitted | Goodbye, "host"):
            case Lobby():
                if self._asking and not self._inside:
                    self._call.send(self._asking)
                self._inside = True
                self._tell(message)
            case Ticket():  # the fingerprint is that of the certificate which this call was shown
                self._tell(phrase_of(self._address.fingerprint, message.number))
            case Admitted():
                self.close()
                self._tell([Invitation(self._address, token) for token in message.tokens])
            case Goodbye():
                raise Closing(message.cause, message.text)
