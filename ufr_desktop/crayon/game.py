"""The crayon game, as `core.game.Rules`."""

from collections.abc import Mapping

from ufr_desktop.boards.model import Board
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Decision, Outcome, Rules
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import referee, side_by_side, turns, validation
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.events import PurseChanged
from ufr_desktop.crayon.options import CrayonSetup
from ufr_desktop.crayon.secret import CrayonState
from ufr_desktop.crayon.setup import set_up
from ufr_desktop.crayon.state import Task
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import View, seen_by


class CrayonGame(Rules[CrayonState, View, Action]):
    def __init__(self, boards: Mapping[Realm, Board]) -> None:
        self.boards = boards

    def start(self, setup: CrayonSetup) -> Outcome[CrayonState]:
        builder = set_up(self.boards, setup)
        turns.run_to_decision(builder)
        return builder.outcome()

    def decision(self, state: CrayonState) -> Decision | None:
        return next(iter(self.decisions(state)), None)

    def decisions(self, state: CrayonState) -> tuple[Decision, ...]:
        table = state.table
        apart = table.options.side_by_side and table.options.cross_over  # UFR-51

        def decision(task: Task) -> Decision:
            side = landfall.partner_asked(table, task).value
            return Decision(task.company, side, task.kind.value, table.turn, side if apart else "")

        return () if table.finished else tuple(map(decision, side_by_side.questions(table)))

    def facing(self, view: View, side: str) -> View:
        return view.facing(Realm(side))

    def view(self, state: CrayonState, player: int | None, open_cash: bool = False) -> View:
        return seen_by(self.boards, state.table, player, open_cash)

    def may_see(self, view: View, event: Event) -> bool:
        """ID-6, ER-7: a hidden purse's entries are hidden with it."""
        if not isinstance(event, PurseChanged):
            return True
        return any(
            company.name == event.actor and event.purse in company.purses for company in view.table.companies
        )

    def apply(self, state: CrayonState, action: Action) -> Outcome[CrayonState]:
        builder = StateBuilder(self.boards, state.table, state.secret)
        referee.play(builder, action)
        return builder.outcome()

    def answer(self, state: CrayonState, side: str, action: Action) -> Outcome[CrayonState]:
        return self.apply(CrayonState(state.table.facing(Realm(side)), state.secret), action)

    def validate(self, state: CrayonState) -> None:
        """Raise `BadInput` if a state from a file cannot belong to these boards."""
        validation.validate(self.boards, state)
