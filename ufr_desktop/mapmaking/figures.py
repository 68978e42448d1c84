"""A board's own figures, as `ufr boards check` prints them."""

import statistics
from collections import Counter
from itertools import combinations

from msgspec import Struct

from ufr_desktop.boards.model import Board, Terrain
from ufr_desktop.crayon.sea.seafaring import steps_to
from ufr_desktop.mapmaking.costs import Costs


class Pair(Struct, frozen=True):
    """Between two major cities. The two are minimised separately; None where no line joins them."""

    cost: int | None
    mileposts: int | None


class BoardFigures(Struct, frozen=True):
    mileposts: int  # on land, the Underground included
    cities: int
    demands: int
    payoff_total: int
    payoff_median: float | None
    payoff_r: float | None  # against the cheapest line from any source; None if either never varies
    corner_steps: dict[str, dict[str, int | None]]  # by port, then corner
    major_pairs: dict[str, Pair]  # by "Berlin-Holland"
    regions: dict[str, int]  # land mileposts in each
    ferry_reach: dict[str, int | None]  # ER-37: from any major city to either port, the price included
    terrain: dict[str, int]
    river_gaps: int  # a gap with both kinds of water counts as an inlet (ER-18)
    inlet_gaps: int


def board_figures(board: Board) -> BoardFigures:
    costs = Costs(board)
    land = [post for post in board.posts if post.terrain is not Terrain.SEA]
    payoffs = [demand.payoff for card in board.cards.values() for demand in card]
    return BoardFigures(
        mileposts=len(land),
        cities=len(board.cities),
        demands=len(payoffs),
        payoff_total=sum(payoffs),
        payoff_median=statistics.median(payoffs) if payoffs else None,
        payoff_r=_payoff_r(costs),
        corner_steps=corner_steps(board),
        major_pairs=major_pairs(costs),
        regions=dict(sorted(Counter(post.region for post in land if post.region).items())),
        ferry_reach=ferry_reach(board),
        terrain=dict(Counter(post.terrain.value for post in land).most_common()),
        river_gaps=sum(bool(gap.rivers) and not gap.inlet for gap in board.gaps.values()),
        inlet_gaps=sum(gap.inlet for gap in board.gaps.values()),
    )


def major_pairs(costs: Costs) -> dict[str, Pair]:
    """The cost is that of the cheaper direction."""
    majors = sorted(costs.board.majors, key=lambda city: city.name)
    prices = {city.name: costs.prices_from([city]) for city in majors}
    steps = {city.name: costs.steps_from(city) for city in majors}
    pairs = {}
    for a, b in combinations(majors, 2):
        ways = (prices[a.name].get(b.centre), prices[b.name].get(a.centre))
        cost = min((price for price in ways if price is not None), default=None)
        pairs[f"{a.name}-{b.name}"] = Pair(cost, steps[a.name].get(b.centre))
    return pairs


def corner_steps(board: Board) -> dict[str, dict[str, int | None]]:
    """The fewest ship steps from each port to each corner, never through another port."""
    if not board.corners:
        return {}
    steps = {corner: steps_to(board, post) for corner, post in board.corners.items()}
    return {
        name: {corner: away.get(port) for corner, away in steps.items()} for port, name in board.ports.items()
    }


def ferry_reach(board: Board) -> dict[str, int | None]:
    """ER-37, UFR-40: what a first landfall must build, using no other ferry."""
    if not board.ferries:
        return {}
    prices = Costs(board, ferries=False).prices_from(board.majors)
    return {
        ferry.name: min((prices[port] for port in ferry.ports if port in prices), default=None)
        for ferry in board.ferries
    }


def _payoff_r(costs: Costs) -> float | None:
    hauls = costs.hauls() if costs.board.cards else {}
    demands = [
        demand
        for card in costs.board.cards.values()
        for demand in card
        if (demand.load, demand.city) in hauls
    ]
    try:
        r = statistics.correlation(
            [hauls[demand.load, demand.city] for demand in demands], [demand.payoff for demand in demands]
        )
    except statistics.StatisticsError:
        return None
    return round(r, 4)
