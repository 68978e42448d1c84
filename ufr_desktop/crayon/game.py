"""The crayon game, as `core.game.Rules`."""

from collections.abc import Mapping

from ufr_desktop.boards.model import Board
from ufr_desktop.core.game import Decision, Event, Outcome
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import referee, turns, validation
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.options import Setup
from ufr_desktop.crayon.setup import set_up
from ufr_desktop.crayon.state import State
from ufr_desktop.crayon.step import Step
from ufr_desktop.crayon.view import View, seen_by


class CrayonGame:
    def __init__(self, boards: Mapping[Realm, Board]) -> None:
        self.boards = boards

    def start(self, setup: Setup) -> Outcome[State]:
        step = set_up(self.boards, setup)
        turns.settle(step)
        return step.outcome()

    def decision(self, state: State) -> Decision | None:
        if state.table.finished:
            return None
        task = state.table.agenda[0]
        return Decision(task.company, task.realm.value, task.kind.value, state.table.turn)

    def view(self, state: State, player: int | None, open_cash: bool = False) -> View:
        return seen_by(self.boards, state.table, player, open_cash)

    def may_see(self, view: View, event: Event) -> bool:
        """ID-6, ER-7: a hidden purse's entries are hidden with it."""
        if event.type != "money":
            return True
        return any(
            company.name == event.actor and event.facts.get("purse") in company.purses
            for company in view.table.companies
        )

    def apply(self, state: State, action: Action) -> Outcome[State]:
        step = Step(self.boards, state.table, state.secret)
        referee.play(step, action)
        return step.outcome()

    def validate(self, state: State) -> None:
        """Raise `BadInput` if a state from a file cannot belong to these boards."""
        validation.validate(self.boards, state)
