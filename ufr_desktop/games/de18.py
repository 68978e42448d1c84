"""18DE, as a host sees it."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from ufr_desktop.assist.de18.orders import De18OrderRunner, De18Orders
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import events_in
from ufr_desktop.core.game import Computer
from ufr_desktop.de18 import events, score
from ufr_desktop.de18.actions import Action, AsOnSite, EndGame
from ufr_desktop.de18.exports.writing import write_export
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import De18Setup, De18State
from ufr_desktop.games import de18_story
from ufr_desktop.session.game import Game
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.report import Chart, Past, Report
from ufr_desktop.session.seats import Seats

De18Session = Session[De18State, De18State, Action, De18Orders]


class De18(Game[De18State, De18State, Action, De18Orders]):
    name = "18de"
    actor = "actor"
    state_type = De18State
    action_type = Action
    portable_type = De18State
    event_types = events_in(events)
    no_orders = De18Orders()
    order_runner = De18OrderRunner()
    rules: De18Game = De18Game()

    def __init__(self, packs: object = None) -> None:
        """Its one board is in the program."""
        self.packs = {}

    def computer(self, level: str) -> Computer[De18State, Action]:
        from ufr_desktop.bots.de18 import computer  # only a process that thinks needs the planners

        return computer(level)

    def players(self, state: De18State) -> tuple[str, ...]:
        return tuple(player.name for player in state.players)

    def round(self, state: De18State) -> str:
        return str(state.round)

    def winners(self, state: De18State) -> tuple[int, ...]:
        names = score.winners(state)
        return tuple(seat for seat, player in enumerate(state.players) if player.name in names)

    def seed(self, state: De18State) -> int:
        return state.setup.seed

    def standings(self, view: De18State) -> dict[str, object]:
        return dict(score.summary(view))

    def export(self, state: De18State, actions: list[object], path: Path) -> None:
        """For 18xx.games."""
        try:
            played = msgspec.convert(actions, list[Action])
        except msgspec.ValidationError as error:
            raise BadInput(f"This game cannot be exported, as a saved action is damaged: {error}.") from None
        write_export(path, state, played)

    def portable(self, view: De18State) -> De18State:
        """The seed would give away the computer players' tastes."""
        return replace(view, setup=replace(view.setup, seed=0))

    def needs_consent(self, action: Action) -> str:
        """DE-88, DE-89."""
        if isinstance(action, AsOnSite):
            return self.needs_consent(action.answer) or "take a step that only 18xx.games allows"
        return "end the game, and score it as it stands" if isinstance(action, EndGame) else ""

    def rules_in_words(self, view: De18State) -> tuple[str, ...]:
        edition = f"{view.setup.edition.title()} edition"
        return (edition, "Modern trains") if view.setup.modern_trains else (edition,)

    def report(self, past: Past[De18State]) -> Report:
        names = self.players(past.view)
        figures = {
            names.index(row.name): ["bankrupt" if row.bankrupt else f"${row.cash:,}", f"${row.value:,}"]
            for row in score.standings(past.view)
        }
        ends = {str(event.round): step for step, event in past.events} or {self.round(past.view): 0}
        held = [score.cash_and_value(past.view_at(step)) for step in ends.values()]
        charts = [
            Chart(title, list(ends), [[then[name][key] for then in held] for name in names])
            for key, title in (("value", "Worth"), ("cash", "Cash"))
        ]
        return Report(["Cash", "Worth"], figures, [charts], de18_story.income(past), de18_story.tales(past))


def new_session(setup: De18Setup, seats: Seats) -> De18Session:
    """As yet only in memory."""
    game = De18()
    return Session.new(game, setup, game.rules.start(setup), seats)
