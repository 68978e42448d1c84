"""The exact search for a company's best set of routes.

No train can earn more than it does alone, so the search lists only the routes within some slack of that, and
finds the best set of them that shares no edge. If this set is so near the sum of the lone bests that a better
one would lie within the slack, it is the answer. Otherwise the slack grows, and the lists go on from where
they had got to.
"""

from collections.abc import Sequence

from ufr_desktop.de18.map.legs import RouteLegs, RouteList
from ufr_desktop.de18.state import De18Company, De18State, Route
from ufr_desktop.de18.trains import type_of

_LEAST_STEP = 20  # by which the slack grows

_Set = tuple[int, list[tuple[int, int]]]  # its revenue, and each route with its train's place


def best_routes(
    state: De18State, company: De18Company, trains: Sequence[str] | None = None
) -> tuple[Route, ...]:
    """The routes that earn the most, with the company's own trains unless others are named."""
    return _solve(state, company, company.trains if trains is None else trains)[1]


def best_revenue(state: De18State, company: De18Company, trains: Sequence[str] | None = None) -> int:
    return _solve(state, company, company.trains if trains is None else trains)[0]


def _solve(state: De18State, company: De18Company, trains: Sequence[str]) -> tuple[int, tuple[Route, ...]]:
    if not trains:
        return 0, ()
    legs = RouteLegs(state, company)
    trains = sorted(trains, reverse=True)
    kinds = {
        kind: RouteList(legs, train) for kind, train in {type_of(train): train for train in trains}.items()
    }
    lists = [kinds[type_of(train)] for train in trains]
    alone = {found: found.best() for found in kinds.values()}
    ideal = sum(alone[found][0] for found in lists)
    best: _Set = (0, [])
    used = 0
    for place, (top, route) in enumerate(alone[found] for found in lists):
        if top and not route & used:
            best, used = (best[0] + top, [*best[1], (place, route)]), used | route
    slack, listed = 0, 0
    while slack < min(ideal - best[0] - 1, max(top for top, _ in alone.values())):
        slack = min(slack + max(_LEAST_STEP, slack // 3), ideal - best[0] - 1)
        for found, (top, _) in alone.items():
            found.list_down_to(max(1, top - slack))
        if (count := sum(len(found.routes) for found in alone)) > listed:
            best, listed = _best_set(lists, legs.edge_count, best), count
    return best[0], tuple(Route(trains[place], legs.line(route)) for place, route in best[1])


def _best_set(lists: list[RouteList], edge_count: int, best: _Set) -> _Set:
    """At most one route from each list, sharing no edge, if that beats `best`. Sets of routes are bit masks.

    A route is tried edge by edge, the busiest first. Once the edges so far leave the other trains too
    little, every poorer route that has those same edges is dropped with it.
    """
    users = [found.users for found in lists]
    busiest = sorted(range(edge_count), key=lambda edge: -sum(table[edge].bit_count() for table in users))

    def pick(train: int, free: list[int], total: int, picks: list[tuple[int, int]]) -> None:
        nonlocal best
        if total > best[0]:
            best = total, picks
        if train == len(lists):
            return
        later = range(train + 1, len(lists))

        def rest(left: list[int]) -> int:
            return sum(lists[other].revenues[_first(left[other])] for other in later if left[other])

        mine = free[train]
        while mine:
            place = _first(mine)
            route, earned = lists[train].routes[place], total + lists[train].revenues[place]
            mine ^= 1 << place
            # Equal trains take their routes in the list's order.
            left = [some & mine if lists[other] is lists[train] else some for other, some in enumerate(free)]
            if earned + rest(left) <= best[0]:
                break
            alike = mine
            for edge in (edge for edge in busiest if route >> edge & 1):
                alike &= users[train][edge]
                for other in later:
                    left[other] ^= left[other] & users[other][edge]
                if earned + rest(left) <= best[0]:
                    mine ^= alike
                    break
            else:
                pick(train + 1, left, earned, [*picks, (train, route)])
        if total + rest(free) > best[0]:
            pick(train + 1, free, total, picks)

    pick(0, [(1 << len(found.routes)) - 1 for found in lists], 0, [])
    return best


def _first(places: int) -> int:
    return (places ^ (places - 1)).bit_length() - 1
