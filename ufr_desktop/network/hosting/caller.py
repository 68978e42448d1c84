"""One connection, as its table knows it."""

from dataclasses import dataclass, field

from ufr_desktop.network import codec, limits
from ufr_desktop.network.limits import Allowance
from ufr_desktop.network.messages import Closing, Hello, cost_of
from ufr_desktop.network.sockets import Wire
from ufr_desktop.session.host.clients import Client
from ufr_desktop.session.seats import SeatId

_SCREENS_REMEMBERED = 500


@dataclass(eq=False)
class Caller:
    wire: Wire
    hello: Hello
    name: str
    allowance: Allowance
    seats: set[SeatId] = field(default_factory=set)
    client: Client | None = None  # None until it has shown an invitation
    pace: float = 0.0  # that its window asks for
    in_hand: int | None = None  # the serial that has yet to be answered

    def send(self, message: object) -> None:
        self.wire.send(codec.encode(message))

    def charge(self, message: object) -> None:
        if not self.allowance.take(cost_of(message)):
            rate = f"more than {limits.MESSAGES_A_SECOND} messages a second"
            raise Closing("too fast", f"The host closed the connection, as it was sent {rate}.")


class Serials:
    """The last that each screen has sent, so that a message which comes twice is taken once."""

    def __init__(self) -> None:
        self._last: dict[str, int] = {}  # the latest screen last

    def last(self, screen: str) -> int:
        return self._last.get(screen, 0)

    def take(self, screen: str, serial: int) -> bool:
        last = self._last.pop(screen, 0)
        self._last[screen] = max(last, serial)
        if len(self._last) > _SCREENS_REMEMBERED:
            del self._last[next(iter(self._last))]
        return serial > last


def send_away(wire: Wire, closing: Closing) -> None:
    wire.send(codec.encode(closing.goodbye))
    wire.close(closing.goodbye.cause)
