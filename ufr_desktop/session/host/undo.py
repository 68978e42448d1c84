"""Who may undo and redo. Side by side, each takes back their own steps, and a partner's stay."""

from collections.abc import Hashable
from itertools import takewhile
from typing import Generic

import msgspec

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.seats import SeatId


class Undoing(Generic[State, View, Action, Orders]):
    def __init__(self, session: Session[State, View, Action, Orders]) -> None:
        self._session, self._history = session, session.history

    @property
    def undoers(self) -> tuple[SeatId, ...]:
        decision, history = self._session.decision, self._history
        if decision is None or not decision.strand:
            return self._partners(decision) if history.can_undo else ()
        latest = (self._steps(side, decision.turn)[:1] for side in self._session.sides)
        return tuple(self._maker(steps[0]) for steps in latest if steps and history.undoable(steps[0]))

    @property
    def redoers(self) -> tuple[SeatId, ...]:
        decision, history = self._session.decision, self._history
        if decision is None or not history.can_redo:
            return ()
        return (self._maker(history.step + 1),) if decision.strand else self._partners(decision)

    def mark(self, decision: Decision) -> Hashable:
        """Names how far the decision's strand has come, whatever the other has done."""
        if not decision.strand:
            return self._history.step
        return decision.turn, len(self._steps(decision.strand, decision.turn))

    def undo(self, seat: SeatId, whole_turn: bool) -> int:
        """For one of the `undoers`. Returns the first step that has changed."""
        session, decision = self._session, self._session.decision
        if decision is None or not decision.strand:
            (session.undo_turn if whole_turn else session.undo)()
            return session.step
        step = self._steps(seat.side, decision.turn)[0]
        self._make_last(step)
        session.undo()
        if whole_turn and seat in self.undoers:
            try:
                return self.undo(seat, whole_turn)
            except BadInput:
                pass  # that is as far as it goes
        return step - 1

    def _partners(self, decision: Decision | None) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self._session.people if decision and seat.player == decision.player)

    def _maker(self, step: int) -> SeatId:
        place = self._history.place(step)
        return SeatId(place.player, place.strand)

    def _steps(self, strand: str, turn: int) -> list[int]:
        """That strand's in that turn, the latest first."""
        place = self._history.place
        in_turn = takewhile(
            lambda step: place(step).strand and place(step).turn == turn, range(self._history.step, 0, -1)
        )
        return [step for step in in_turn if place(step).strand == strand]

    def _make_last(self, step: int) -> None:
        """Play the later steps again, and then that one. They must come to the very same position."""
        history, game = self._history, self._session.game
        if step == history.step:
            return
        entangled = BadInput("Your partner has played on from that step, so it cannot be taken back.")
        state, again = history.state_at(step - 1), []
        for moved in (*range(step + 1, history.step + 1), step):
            place = history.place(moved)
            if place.strand not in [decision.strand for decision in game.rules.decisions(state)]:
                raise entangled
            try:
                action: Action = msgspec.convert(history.action(moved), game.action_type)
                outcome = game.rules.answer(state, place.strand, action)
            except (Refusal, msgspec.ValidationError) as error:
                raise entangled from error
            again.append((action, outcome, place, history.undoable(moved)))
            state = outcome.state
        if state != history.state:
            raise entangled
        history.move_to(step - 1)
        for action, outcome, place, undoable in again:
            history.add(action, outcome, place, undoable=undoable)
