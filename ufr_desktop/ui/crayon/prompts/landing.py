"""The EuroRails partner's prompt before landfall."""

from functools import partial

from ufr_desktop.assist.crayon import landing
from ufr_desktop.boards.model import Ferry
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon import landing_plan
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide


def plan_prompt(side: RealmSide) -> Prompt:
    ferry, line = landing_plan.planned(side)
    duty = side.view.table.companies[side.company].duty
    offers = sorted(landfall.lines(side.view, side.company).items(), key=lambda offer: offer[1].cost)
    choices = [
        _offer(side, offered, owed, chosen=offered == ferry and bool(line))
        for offered, owed in offers
        if duty is None or duty.ferry == offered.name
    ]
    if ferry is None or not line:
        text = "plan your landing. Each price is the line from a major city to that ferry."
        return Prompt("", f"{side.person}: {text}", numbered(choices))
    port = landing.landing_port(ferry, line)
    text = (
        f"you land at {side.board.ports[port]}, and need {landing.ecu_needed(side.view, side.company, line)}M"
        " for the Freight and your first line. Click the board to carry the line on."
    )
    shown = [*line_marks(side, line, 0), marks.Glow(port, colour=side.colour, icon="ferry")]
    clear = Choice("Clear plan", partial(landing_plan.plan, side, None), "K", "erase")
    return Prompt("", f"{side.person}: {text}", numbered(choices), tools=[clear], marks=shown)


def _offer(side: RealmSide, ferry: Ferry, owed: landfall.OwedLine, chosen: bool) -> Choice:
    """The same ferry again takes the plan back."""
    far = "Too far for a first landfall." if owed.cost > money.BUILD_LIMIT else ""

    def choose() -> None:
        if far:
            side.controller.notify(far, side.realm, "UFR-40")
        elif chosen:
            landing_plan.plan(side, None)
        else:
            landing_plan.plan(side, ferry, owed.sections)

    shown = partial(line_marks, side, owed.sections, 0)
    return Choice(f"{ferry.name} {owed.cost}M", choose, "", "ferry", far, chosen, bool(far), shown)
