"""The moves that nobody clicks: those of computer players, and the answers that standing orders give."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Generic

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.bot_client import BotClient, Bots
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import sight_of
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure


class Autoplay(Generic[State, View, Action, Orders]):
    """Finds the next such move. The host plays it when the table's pace allows."""

    def __init__(
        self,
        session: Session[State, View, Action, Orders],
        bots: Bots[State, View, Action, Orders],
        bot_client: BotClient,
        found: Callable[[], object],
    ) -> None:
        self.move: Action | Failure | None = None
        self.thinking: dict[int, float] = defaultdict(float)  # seconds of processor time, by turn
        self._session, self._bots, self._bot_client, self._found = session, bots, bot_client, found
        self._question: object = None

    @property
    def obeying(self) -> bool:
        """Whether the move is one that a person's orders give."""
        return self.move is not None and self._question is None

    def forget(self) -> None:
        """The decision has passed, or its seat has changed hands."""
        self.move = self._question = None

    def consult_orders(self) -> None:
        session, decision = self._session, self._session.decision
        if decision is not None and (seat := SeatId.deciding(decision)) in session.people:
            view = sight_of(session, seat.player).view
            self.move = session.game.order_runner.unasked(view, session.notes.orders(seat))

    def consult_computer(self) -> None:
        """Asking again while it thinks does nothing."""
        session, decision = self._session, self._session.decision
        level = decision and session.seat(decision.player, decision.side).level
        if decision is None or not level or self._question is not None:
            return

        def answered(answer: tuple[Action, float] | Failure) -> None:
            if self._question is not question:
                return
            if isinstance(answer, Failure):
                self.move = answer
            else:
                self.move, seconds = answer
                self.thinking[decision.turn] += seconds
            self._found()

        view = sight_of(session, decision.player).view
        question = self._question = partial(self._bots.choose, decision.player, level, view)
        self._bot_client.ask(question, answered)

    def warm_up(self) -> None:
        if self._session.decision and any(seat.level for seat in self._session.seating.values()):
            self._bot_client.warm_up()

    def close(self) -> None:
        self.forget()
        self._bot_client.close()
