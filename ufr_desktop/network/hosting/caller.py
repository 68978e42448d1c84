"""One connection, as its table knows it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ufr_desktop.network import codec, limits
from ufr_desktop.network.limits import Allowance
from ufr_desktop.network.messages import Closing, Hello, cost_of
from ufr_desktop.network.sockets import Wire
from ufr_desktop.session.host.clients import Client
from ufr_desktop.session.seats import SeatId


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

    @staticmethod
    def allowance_by(clock: Callable[[], float]) -> Allowance:
        return Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, clock)

    def send(self, message: object) -> None:
        self.wire.send(codec.encode(message))

    def charge(self, message: object) -> None:
        if not self.allowance.take(cost_of(message)):
            rate = f"more than {limits.MESSAGES_A_SECOND} messages a second"
            raise Closing("too fast", f"The host closed the connection, as it was sent {rate}.")


def send_away(wire: Wire, closing: Closing) -> None:
    wire.send(codec.encode(closing.goodbye))
    wire.close(closing.goodbye.cause)
