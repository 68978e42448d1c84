"""The story of a game of 18DE: the players' dividends, the best runs, and interest."""

from collections import Counter

from ufr_desktop.de18.components import money
from ufr_desktop.de18.events import DividendDeclared, InterestPaid
from ufr_desktop.de18.state import De18State
from ufr_desktop.de18.steps.operating.dividend import PAYOUTS
from ufr_desktop.session.report import Chart, Past, Tale

_BEST = 6  # runs


def income(past: Past[De18State]) -> list[Chart]:
    rounds: dict[str, Counter[int]] = {}
    for _, event in past.events:
        if isinstance(event, DividendDeclared):
            paid = rounds.setdefault(str(event.round).removeprefix("OR "), Counter())
            paid.update(dict(enumerate(event.to_players)))
    lines = [[paid[seat] for paid in rounds.values()] for seat in range(len(past.view.players))]
    return [Chart("Dividends by operating round", list(rounds), lines)] if rounds else []


def tales(past: Past[De18State]) -> list[Tale]:
    return [_best_runs(past), _takings(past)]


def _best_runs(past: Past[De18State]) -> Tale:
    """Each under the president of the time."""
    runs = [
        (step, event) for step, event in past.events if isinstance(event, DividendDeclared) and event.revenue
    ]
    rows = [
        (
            past.view_at(max(step - 1, 0)).companies[run.actor].president,
            [f"{run.actor}: {PAYOUTS[run.kind].lower()}", str(run.round), money(run.revenue)],
        )
        for step, run in sorted(runs, key=lambda found: -found[1].revenue)[:_BEST]
    ]
    return Tale("Best runs", ["Company", "Round", "Revenue"], rows, "No train has earned anything.")


def _takings(past: Past[De18State]) -> Tale:
    dividends, interest = Counter[int](), Counter[str]()
    for _, event in past.events:
        if isinstance(event, DividendDeclared):
            dividends.update(dict(enumerate(event.to_players)))
        elif isinstance(event, InterestPaid) and event.company:
            interest[event.actor] += event.amount
    rows = [
        (seat, [money(dividends[seat]), money(interest[player.name])])
        for seat, player in enumerate(past.view.players)
    ]
    return Tale("Own pockets", ["Dividends", "Interest paid"], rows)
