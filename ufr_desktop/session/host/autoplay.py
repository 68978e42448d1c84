"""The moves that nobody clicks: those of computer players, and the answers that standing orders give."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial
from typing import Generic

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.bot_client import BotClient, Bots
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import seat_view
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure


class FollowReady:
    """The move of a ready seat: its orders are followed as far as they go."""


class Autoplay(Generic[State, View, Action, Orders]):
    """Finds such a move for each deciding seat. The host plays it when the table's pace allows."""

    def __init__(
        self,
        session: Session[State, View, Action, Orders],
        bots: Bots[State, View, Action, Orders],
        bot_client: BotClient,
        found: Callable[[], object],
    ) -> None:
        self.moves: dict[SeatId, Action | FollowReady | Failure] = {}
        self.thinking: dict[int, float] = defaultdict(float)  # seconds of processor time, by turn
        self._session, self._bots, self._bot_client, self._found = session, bots, bot_client, found
        self._questions: dict[SeatId, object] = {}
        self._seen: dict[SeatId, State] = {}  # by a computer player, as it was asked
        self.memories: dict[SeatId, str] = {}  # to be saved with each computer player's move
        self._thought_ahead: State | None = None

    @property
    def obeying(self) -> tuple[SeatId, ...]:
        """The seats whose move is one that a person's orders give."""
        session = self._session
        people = (seat for seat in session.decisions if seat in session.people)
        return tuple(seat for seat in people if seat in self.moves or seat in session.notes.ready)

    def forget(self, seat: SeatId) -> None:
        """Its decision has passed, or it has changed hands."""
        for kept in (self.moves, self._questions, self._seen, self.memories):
            kept.pop(seat, None)

    def keep_only(self, seats: Collection[SeatId]) -> None:
        for seat in {*self.moves, *self._questions}.difference(seats):
            self.forget(seat)

    def overtaken(self, seat: SeatId) -> bool:
        """Whether a partner has moved while that computer player thought."""
        return self._seen.get(seat, self._session.state) is not self._session.state

    def consult_orders(self, seat: SeatId) -> None:
        session = self._session
        if seat in session.people and seat in session.decisions:
            self.forget(seat)
            action = session.game.order_runner.unasked(seat_view(session, seat), session.notes.orders(seat))
            if action is not None:
                self.moves[seat] = action
            elif seat in session.notes.ready:
                self.moves[seat] = FollowReady()

    def consult_computers(self) -> None:
        """Asking again while one thinks does nothing.

        Two computer partners take turns, so that their game does not depend on which answers first.
        """
        for seat, decision in self._session.decisions.items():
            if (level := self._session.seating[seat].level) and not self._questions:
                self._ask(seat, level, decision.turn)
        if not self._questions:
            self._think_ahead()

    def _think_ahead(self) -> None:
        """While only people decide. A newer position takes the place of one that is still waiting."""
        session = self._session
        if self._thought_ahead is session.state or not session.decisions:
            return
        self._thought_ahead = session.state
        for seat, sitter in session.seating.items():
            if sitter.level:
                memory = session.notes.memory(seat)
                work = partial(self._bots.think_ahead, seat, sitter.level, seat_view(session, seat), memory)
                self._bot_client.meanwhile(work, f"ahead {seat}")

    def _ask(self, seat: SeatId, level: str, turn: int) -> None:
        def answered(answer: tuple[Action, float, str] | Failure) -> None:
            if self._questions.get(seat) is not question:
                return
            if isinstance(answer, Failure):
                self.moves[seat] = answer
            else:
                self.moves[seat], seconds, self.memories[seat] = answer
                self.thinking[turn] += seconds
            self._found()

        memory = self._session.notes.memory(seat)
        view, self._seen[seat] = seat_view(self._session, seat), self._session.state
        question = self._questions[seat] = partial(self._bots.choose_with, seat.player, level, view, memory)
        self._bot_client.ask(question, answered, seat.side)

    def warm_up(self) -> None:
        if self._session.decision and any(seat.level for seat in self._session.seating.values()):
            self._bot_client.warm_up()

    def close(self) -> None:
        self.keep_only(())
        self._bot_client.close()
