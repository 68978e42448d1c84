"""Ending and scoring a game in which every company is stranded for good (UFR-47)."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import victory
from ufr_desktop.crayon.actions import EndGame
from ufr_desktop.crayon.events import StandstillReached
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck.stranding import plight
from ufr_desktop.crayon.view import FREE, Plan, View


def reached(view: View) -> bool:
    """The view must show everybody's cash. A seat reads the answer in `Play.standstill`."""
    if view.opening or view.table.qualified:
        return False
    return all(_finished(view, company) for company in view.active)


def score(view: View, company: int) -> tuple[int, int]:
    """The major cities joined toward the goal, then the money."""
    reports = [victory.progress(view, company, realm) for realm in view.options.realms]
    cities = sum(min(report.cities, report.target.cities) for report in reports)
    return cities, victory.wealth(view.table.companies[company])


def check_end(view: View, action: EndGame) -> Plan:
    if not view.play.standstill:
        raise Refusal("UFR-47", "A game is ended early only when every company is stranded for good.")
    return FREE


def end(builder: StateBuilder, action: EndGame, plan: Plan) -> None:
    scores = {company: score(builder, company) for company in builder.active}
    best = [company for company in scores if scores[company] == max(scores.values())]
    text = f"Every company is stranded, and {builder.company.name} ends the game."
    if len(best) > 1:
        text += f" {listed(map(builder.name, best))} are level, so nobody wins."
    builder.emit(StandstillReached(), text)
    if len(best) == 1:
        victory.finish(builder, best[0])
    builder.set_table(finished=True, agenda=(), play=None, beside=None)


def _finished(view: View, company: int) -> bool:
    owner = view.table.companies[company]
    if owner.crossing and owner.crossing.stage is not CrossingStage.LANDED:
        return False
    plights = (plight(view, company, realm) for realm in owner.railways)
    return all(found is not None and not found.ways for found in plights) and not victory.qualifies(
        view, company
    )
