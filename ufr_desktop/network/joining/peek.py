"""Asking a table how things stand, without taking a seat."""

from collections.abc import Callable, Sequence

from ufr_desktop.network import codec
from ufr_desktop.network.invitation import TableAddress
from ufr_desktop.network.joining.call import Call
from ufr_desktop.network.joining.known import KnownTable
from ufr_desktop.network.lobby import Glance, LinkState
from ufr_desktop.network.messages import Closing, Goodbye, Hello, Peeked
from ufr_desktop.session.loop import Loop


def peek(loop: Loop, table: KnownTable, then: Callable[[Glance | LinkState], object]) -> None:
    invitations = table.invitations
    ask_after(
        loop,
        invitations[0].address,
        [invitation.token for invitation in invitations],
        lambda answer: then(answer.glance if isinstance(answer, Peeked) else answer),
    )


def ask_after(
    loop: Loop, address: TableAddress, tokens: Sequence[str], then: Callable[[Peeked | LinkState], object]
) -> None:
    def hear(data: bytes) -> None:
        answer = codec.decode(data, Peeked | Goodbye, "host")
        if isinstance(answer, Goodbye):
            raise Closing(answer.cause, answer.text)
        call.hang_up()
        then(answer)

    hello = Hello(table=address.table, tokens=tuple(tokens), peek=True)
    call = Call(loop, address, hello, hear, lambda why: then(LinkState("ended", why.cause, why.text)))
