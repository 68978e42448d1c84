"""The plain way to find the best run: every route for every train, in every combination.

It is the yardstick for `de18.search`, and shares nothing with it: routes come from the route checker alone.
"""

from itertools import product

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.map import routes
from ufr_desktop.de18.map.board import CITY_HEXES, HEXES
from ufr_desktop.de18.state import De18Company, De18State, Route

_Option = tuple[int, frozenset[frozenset[str]]]  # revenue, and the edges crossed


def exhaustive_revenue(state: De18State, company: De18Company) -> int:
    best = 0
    for choice in product(*(_options(state, company, train) for train in company.trains)):
        crossed = [edges for _, edges in choice]
        if len(frozenset().union(*crossed)) == sum(map(len, crossed)):
            best = max(best, sum(revenue for revenue, _ in choice))
    return best


def _options(state: De18State, company: De18Company, train: str) -> list[_Option]:
    options: list[_Option] = [(0, frozenset())]
    lines: list[tuple[str, ...]] = [(at,) for at, printed in HEXES.items() if printed.colour == "red"]
    lines += [(at,) for at in CITY_HEXES]
    for _ in range(routes.most_stops(train) - 1):
        lines = [longer for line in lines for longer in routes.onward(state, company, line)]
        for line in (line for line in lines if line[0] < line[-1]):  # each is met from both its ends
            try:
                (earning,) = routes.check_routes(state, company, [Route(train, line)])
            except Refusal:
                continue
            options.append((earning.revenue, frozenset(routes.borders(line))))
    return options
