"""A crayon game's standings and graphs. Cash that the view hides is left out, and decides no place."""

from collections import Counter
from collections.abc import Iterable

from ufr_desktop.core.events import Event
from ufr_desktop.crayon import goal, victory
from ufr_desktop.crayon.events import LoadDelivered, PurseChanged, Restarted, TrackBuilt, TrackLost
from ufr_desktop.crayon.state import SPENDING, Purse
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.view import View
from ufr_desktop.games import crayon_story
from ufr_desktop.session.report import Chart, Past, Report
from ufr_desktop.storage.errors import Damaged

_MEASURES = {"money": "Money", "track": "Sections of track", "deliveries": "Deliveries"}

Totals = Counter[tuple[str, str, str]]  # by measure, realm and company


def report(past: Past[View]) -> Report:
    view = past.view
    headings = [text for realm in view.options.realms for text in (f"{realm.label}: cities", "cash")]
    if view.options.cross_over:
        headings.append("All purses")
    figures = {company: _figures(view, company) for company in _ranked(view)}
    return Report(headings, figures, _charts(past), crayon_story.income(past), crayon_story.tales(past))


def round_totals(events: Iterable[tuple[int, Event]]) -> dict[int, Totals]:
    """At the end of each round. Money is all the purses held in a realm; track is in sections."""
    totals = Totals()
    ends: dict[int, Totals] = {}
    current = 0
    for step, event in events:
        if not isinstance(event.round, int):
            raise Damaged(None, f"an event of step {step} is malformed")
        if event.round != current:
            ends[current], current = totals.copy(), event.round
        if gain := _gain(event):
            totals[gain[0], event.realm, event.actor] += gain[1]
    return ends | {current: totals}


def _ranked(view: View) -> list[int]:
    companies = range(len(view.table.companies))
    all_seen = all(view.sees(company, purse) for company in companies for purse in Purse)

    def rank(index: int) -> tuple[int, ...]:
        company = view.table.companies[index]
        joined = sum(
            min(len(cities_joined(view, index, realm)), goal.target(view, realm).cities)
            for realm in view.options.realms
        )
        return (
            index == view.table.winner,
            not company.resigned,
            joined,
            victory.wealth(company) if all_seen else 0,
        )

    return sorted(companies, key=rank, reverse=True)


def _figures(view: View, index: int) -> list[str]:
    company, cells = view.table.companies[index], []
    if company.resigned:
        return ["resigned"]
    for realm in view.options.realms:
        joined, wanted = len(cities_joined(view, index, realm)), goal.target(view, realm).cities
        cells.append(f"{joined} of {wanted}" if wanted else str(joined))
        seen = view.sees(index, SPENDING[realm])
        cells.append(realm.money(victory.net_cash(company, realm)) if seen else "hidden")
    if view.options.cross_over:
        seen = all(view.sees(index, purse) for purse in Purse)
        cells.append(str(victory.wealth(company)) if seen else "hidden")
    return cells


def _charts(past: Past[View]) -> list[list[Chart]]:
    """A row for each realm."""
    view, ends, rows = past.view, round_totals(past.events), []
    names = [company.name for company in view.table.companies]
    for realm in view.options.realms:
        cash_seen = all(view.sees(company, SPENDING[realm]) for company in range(len(names)))
        rows.append(
            [
                Chart(
                    f"{title} in {realm.label}",
                    [str(round) for round in ends],
                    [[totals[measure, realm, name] for totals in ends.values()] for name in names],
                )
                for measure, title in _MEASURES.items()
                if cash_seen or measure != "money"
            ]
        )
    return rows


def _gain(event: Event) -> tuple[str, int] | None:
    match event:
        case PurseChanged():
            return "money", event.amount
        case TrackBuilt():
            return "track", len(event.sections)
        case TrackLost():
            return "track", -len(event.sections)
        case Restarted():
            return "track", -event.erased
        case LoadDelivered():
            return "deliveries", 1
    return None
