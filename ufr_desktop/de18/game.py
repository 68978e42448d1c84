"""18DE as a game that can be played, saved and replayed (`core.game.Rules`)."""

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.game import Decision, Event, Outcome
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Action, AsOnSite, EndGame
from ufr_desktop.de18.audit import faults, setup_faults
from ufr_desktop.de18.components import DRAFT_ONLY, PRIVATES, STARTING_CASH
from ufr_desktop.de18.state import Player, Privates, Round, Setup, State, Step
from ufr_desktop.de18.steps import rounds
from ufr_desktop.de18.steps.draft import CHIP
from ufr_desktop.de18.steps.private_auction import SUBSIDY
from ufr_desktop.de18.steps.sequence import STAGES, run_on
from ufr_desktop.de18.steps.stage import asked
from ufr_desktop.de18.table import Table


class De18Game:
    def start(self, setup: Setup) -> Outcome[State]:
        """DE-1, DE-10, DE-94, DE-98"""
        for fault in setup_faults(setup):
            raise BadInput(f"18DE cannot start: {fault}.")
        players = tuple(Player(name, STARTING_CASH[len(setup.players)]) for name in setup.players)
        if setup.edition == "draft":
            first, step, privates = Round("Draft"), Step.DRAFT, Privates(tuple(PRIVATES), chips=CHIP)
        else:
            unsold = tuple(private for private in PRIVATES if private not in DRAFT_ONLY)
            first, step, privates = Round("PA"), Step.CHOOSE_PRIVATE, Privates(unsold, fund=SUBSIDY)
        table = Table(State(setup, players, first, step, privates=privates))
        rounds.begin(table, first, step)
        run_on(table)
        return Outcome(table.state, tuple(table.events))

    def decision(self, state: State) -> Decision | None:
        question = state.question
        return Decision(question.player, "", question.kind.value, state.handovers) if question else None

    def view(self, state: State, player: int | None, open_cash: bool = False) -> State:
        """DE-1: nothing is hidden."""
        return state

    def may_see(self, view: State, event: Event) -> bool:
        return True

    def apply(self, state: State, action: Action) -> Outcome[State]:
        stage, table = STAGES[asked(state).kind], Table(state)
        if isinstance(action, AsOnSite):
            if state.setup.edition != "online" or state.round.kind != "OR":
                raise Refusal("DE-89", "Only an operating turn of edition `online` follows the site's steps.")
            table.site_asks, action = Step(action.step), action.answer
        if isinstance(action, EndGame):
            score.end_game(table, "stopped")
        else:
            stage.act(table, action)
        run_on(table)
        return Outcome(table.state, tuple(table.events))

    def validate(self, state: State) -> None:
        """Raise `BadInput` if a decoded state makes no sense."""
        for fault in faults(state):
            raise BadInput(f"the 18DE position makes no sense: {fault}")
