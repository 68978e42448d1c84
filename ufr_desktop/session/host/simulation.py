"""A host with no window, whose computer players play the game out in this process."""

from collections.abc import Callable

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import requests
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.loop import InstantLoop
from ufr_desktop.session.replies import ComputerFailed, Reply, Status, Update
from ufr_desktop.storage.errors import CannotSave


def play_out(
    session: Session[State, View, Action, Orders],
    max_rounds: int | None = None,
    on_turn: Callable[[Status], object] | None = None,
) -> list[float]:
    """Play until the game ends, round `max_rounds` is over, or a person must decide.

    Returns the processor time that each turn's thinking took, in milliseconds. The session stays open.
    """
    loop, connection = InstantLoop(), LocalConnection(session, think_inline=True)

    def watch(reply: Reply) -> None:
        if isinstance(reply, ComputerFailed):
            raise RuntimeError(f"A computer player has stopped: {reply.error}: {reply.details}")
        if not isinstance(reply, Update):
            return
        status = reply.status
        if status.trouble:
            raise CannotSave(status.trouble)
        if max_rounds is not None and isinstance(status.round, int) and status.round > max_rounds:
            connection.send(requests.Pause(None, True))
        elif on_turn and reply.answered and reply.decision and reply.answered.turn != reply.decision.turn:
            on_turn(status)

    watch(connection.open(loop, watch))
    connection.send(requests.Start(None))
    loop.run()
    return [1000 * seconds for seconds in connection.host.autoplay.thinking.values()]
