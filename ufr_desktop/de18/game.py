"""18DE as a game that can be played, saved and replayed (`core.game.Rules`)."""

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Decision, Outcome, Rules
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Action, AsOnSite, EndGame
from ufr_desktop.de18.audit import faults, setup_faults
from ufr_desktop.de18.components import DRAFT_ONLY, PRIVATES, STARTING_CASH
from ufr_desktop.de18.state import De18Setup, De18State, Player, Privates, Round, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps import rounds
from ufr_desktop.de18.steps.opening.draft import CHIP
from ufr_desktop.de18.steps.opening.private_auction import SUBSIDY
from ufr_desktop.de18.steps.sequence import STEP_RULES, run_to_question
from ufr_desktop.de18.steps.step_rules import asked


class De18Game(Rules[De18State, De18State, Action]):
    def start(self, setup: De18Setup) -> Outcome[De18State]:
        """DE-1, DE-10, DE-94, DE-98"""
        for fault in setup_faults(setup):
            raise BadInput(f"18DE cannot start: {fault}.")
        players = tuple(Player(name, STARTING_CASH[len(setup.players)]) for name in setup.players)
        if setup.edition == "draft":
            first, step, privates = Round("Draft"), Step.DRAFT, Privates(tuple(PRIVATES), chips=CHIP)
        else:
            unsold = tuple(private for private in PRIVATES if private not in DRAFT_ONLY)
            first, step, privates = Round("PA"), Step.CHOOSE_PRIVATE, Privates(unsold, fund=SUBSIDY)
        builder = De18StateBuilder(De18State(setup, players, first, step, privates=privates))
        rounds.begin(builder, first, step)
        run_to_question(builder)
        return Outcome(builder.state, tuple(builder.events))

    def decision(self, state: De18State) -> Decision | None:
        question = state.question
        return Decision(question.player, "", question.kind.value, state.handovers) if question else None

    def view(self, state: De18State, player: int | None, open_cash: bool = False) -> De18State:
        """DE-1: nothing is hidden."""
        return state

    def may_see(self, view: De18State, event: Event) -> bool:
        return True

    def apply(self, state: De18State, action: Action) -> Outcome[De18State]:
        step_rules, table = STEP_RULES[asked(state).kind], De18StateBuilder(state)
        if isinstance(action, AsOnSite):
            if state.setup.edition != "online" or state.round.kind != "OR":
                raise Refusal("DE-89", "Only an operating turn of edition `online` follows the site's steps.")
            table.site_asks, action = Step(action.step), action.answer
        if isinstance(action, EndGame):
            score.end_game(table, "stopped")
        else:
            step_rules.act(table, action)
        run_to_question(table)
        return Outcome(table.state, tuple(table.events))

    def validate(self, state: De18State) -> None:
        """Raise `BadInput` if a decoded state makes no sense."""
        for fault in faults(state):
            raise BadInput(f"the 18DE position makes no sense: {fault}")
