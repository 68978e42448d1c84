"""A host with no window, whose computer players play the game out in this process."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Generic

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import requests
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import sight_of
from ufr_desktop.session.host.stand_ins import StandIns
from ufr_desktop.session.loop import InstantLoop
from ufr_desktop.session.replies import ComputerFailed, Reply, Status, Update
from ufr_desktop.storage.errors import CannotSave


class Simulation(Generic[State, View, Action, Orders]):
    """Stand-ins take the people's seats of the `advised` players. With `ready`, they press Ready."""

    def __init__(
        self,
        session: Session[State, View, Action, Orders],
        advised: Collection[int] = (),
        ready: bool = False,
    ) -> None:
        self._loop, self._connection = InstantLoop(), LocalConnection(session, think_inline=True)
        seats = {seat: session.game.stand_in() for seat in session.people if seat.player in advised}
        self.stand_ins = StandIns(seats, session.game.rules.facing, self._loop, self._connection.send, ready)

    def run(self, max_rounds: int | None = None, on_turn: Callable[[Status], object] | None = None) -> None:
        """Until the game ends, round `max_rounds` is over, or a person must decide."""
        connection = self._connection

        def watch(reply: Reply) -> None:
            if isinstance(reply, ComputerFailed):
                raise RuntimeError(f"A computer player has stopped: {reply.error}: {reply.details}")
            self.stand_ins.receive(reply)
            if not isinstance(reply, Update):
                return
            status = reply.status
            if status.trouble:
                raise CannotSave(status.trouble)
            if max_rounds is not None and isinstance(status.round, int) and status.round > max_rounds:
                connection.send(requests.Pause(None, True))
            elif on_turn and reply.answered and reply.decision and reply.answered.turn != reply.decision.turn:
                on_turn(status)

        watch(connection.open(self._loop, watch))
        connection.send(requests.Start(None))
        self._loop.run()

    @property
    def thinking(self) -> list[float]:
        """The processor time that each turn's thinking took, in milliseconds."""
        seconds = Counter(self.stand_ins.thinking)
        seconds.update(self._connection.host.autoplay.thinking)
        return [1000 * seconds[turn] for turn in sorted(seconds)]


def play_out(
    session: Session[State, View, Action, Orders],
    max_rounds: int | None = None,
    on_turn: Callable[[Status], object] | None = None,
    advised: Collection[int] = (),
) -> list[float]:
    """Run a `Simulation`, and give its `thinking`. The session stays open."""
    simulation = Simulation(session, advised)
    simulation.run(max_rounds, on_turn)
    return simulation.thinking


def stranded_players(session: Session[State, View, Action, Orders]) -> set[int]:
    """Each is judged from its own view."""
    views = enumerate(sight_of(session, player).view for player in range(len(session.players)))
    return {player for player, view in views if session.game.stranded(view, player)}
