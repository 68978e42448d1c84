"""The baseline for the route search on a dense map, where trying every set would take hours.

It is exact too, and widens its slack as `de18.map.search` does. But for each slack it lists the routes
afresh, by recursion, each with its hexes.
"""

from typing import NamedTuple

from ufr_desktop.de18.map import network, routes
from ufr_desktop.de18.map.board import NEIGHBOURS, opposite
from ufr_desktop.de18.map.tiles import piece_at
from ufr_desktop.de18.state import De18Company, De18State, Stop
from ufr_desktop.de18.trains import type_of

_FIRST_SLACK = 20


class _Leg(NamedTuple):
    to: int  # a stop's number
    edges: int
    mines: int  # in dollars
    hexes: tuple[str, ...]  # after the stop that it leaves


class _Found(NamedTuple):
    revenue: int
    edges: int
    hexes: tuple[str, ...]


_NO_ROUTE = _Found(0, 0, ())


def relisted_revenue(state: De18State, company: De18Company) -> int:
    legs = _Legs(state, company)
    trains = sorted(company.trains, reverse=True)
    kinds = {type_of(train): train for train in trains}
    alone = {kind: legs.routes(train, 1, best_only=True)[:1] for kind, train in kinds.items()}
    tops = {kind: found[0].revenue if found else 0 for kind, found in alone.items()}
    ideal = sum(tops[type_of(train)] for train in trains)
    lists, slack = alone, 0
    while True:
        total, _ = _best_set([lists[type_of(train)] for train in trains], legs.edge_count)
        if ideal - total - 1 <= slack or slack >= max(tops.values()):
            return total
        slack = min(max(_FIRST_SLACK, 2 * slack), ideal - total - 1)
        lists = {kind: legs.routes(train, max(1, tops[kind] - slack)) for kind, train in kinds.items()}


class _Legs:
    """The stops that a company reaches, its stations first, and the legs that leave each."""

    def __init__(self, state: De18State, company: De18Company) -> None:
        self.state = state
        self.stations = len(company.stations)
        self.stops = list(company.stations)
        self.legs: list[list[_Leg]] = []
        self._bits: dict[tuple[str, str], int] = {}
        taken = network.stations(state)
        for stop in self.stops:  # grows as legs find new ones
            piece = network.track_on(state, stop.hex)[stop.city]
            self.legs.append([])
            if network.passable(piece, taken.get(stop, []), company.id):
                for edge in piece.edges:
                    self._walk((stop.hex,), edge, 0)
        self.edge_count = len(self._bits)
        self.mines = routes.mine_bonus(state, {at for border in self._bits for at in border})

    def _walk(self, hexes: tuple[str, ...], edge: int, edges: int) -> None:
        here, there = hexes[-1], NEIGHBOURS[hexes[-1]][edge]
        track = network.track_on(self.state, there)
        number = piece_at(track, opposite(edge))
        if number is None or there in hexes:
            return
        edges |= self._bits.setdefault((min(here, there), max(here, there)), 1 << len(self._bits))
        hexes = (*hexes, there)
        if track[number].values:
            stop = Stop(there, number)
            if stop not in self.stops:
                self.stops.append(stop)
            mines = routes.mine_bonus(self.state, hexes)
            self.legs[-1].append(_Leg(self.stops.index(stop), edges, mines, hexes[1:]))
        else:
            for onward in track[number].edges:
                self._walk(hexes, onward, edges)

    def routes(self, train: str, floor: int, best_only: bool = False) -> list[_Found]:
        """The train's routes that earn `floor` or more, best first.

        Each is met once: as two arms from the first station on it, the arm with the earlier leg first.
        """
        state, stops, legs = self.state, self.stops, self.legs
        bonus = routes.station_bonus(state, train)
        values = [routes.stop_value(state, stop) for stop in stops]
        for station in range(self.stations):
            values[station] += bonus
        names = [stop.hex for stop in stops]
        hex_bit = [1 << names.index(at) for at in names]
        richest = sorted(set(zip(values, hex_bit, strict=True)), reverse=True)
        ends = [at for at in state.border_tiles.values() if at in names]
        crossing = routes.border_bonus(state, *ends) if len(ends) == 2 else 0
        hopes: dict[int, int] = {}
        found: list[_Found] = []

        def upper_bound(visited: int, left: int) -> int:
            """No less than `left` more stops can add."""
            total = self.mines + crossing
            for value, bit in richest:
                if left and not visited & bit:
                    total, visited, left = total + value, visited | bit, left - 1
            return total

        def grow(
            ways: list[_Leg], line: tuple[str, ...], revenue: int, used: int, visited: int, left: int,
            other_arm: list[_Leg] | None,
        ) -> None:  # fmt: skip
            """Add a leg to the end of the line. `other_arm` is None until the first leg is chosen."""
            nonlocal floor
            if visited not in hopes:
                hopes[visited] = upper_bound(visited, left)
            if revenue + hopes[visited] < floor:
                return
            for place, (to, edges, mines, hexes) in enumerate(ways):
                if edges & used or hex_bit[to] & visited or to < station:
                    continue
                longer, earned = line + hexes, revenue + values[to] + mines
                now_used, now_visited = used | edges, visited | hex_bit[to]
                total = earned + (crossing if longer[0] in ends and longer[-1] in ends else 0)
                if total >= floor:
                    found.append(_Found(total, now_used, longer))
                    if best_only:
                        floor = total + 1
                if left > 1:
                    back = ways[place + 1 :] if other_arm is None else other_arm
                    grow(legs[to], longer, earned, now_used, now_visited, left - 1, back)
                    if back:
                        grow(back, longer[::-1], earned, now_used, now_visited, left - 1, [])

        for station in range(self.stations):
            left = routes.most_stops(train) - 1
            grow(legs[station], (names[station],), values[station], 0, hex_bit[station], left, None)
        return sorted(found, key=lambda route: (-route.revenue, len(route.hexes)))


def _best_set(lists: list[list[_Found]], edge_count: int) -> tuple[int, list[tuple[int, _Found]]]:
    """At most one route from each list, sharing no edge. Sets of routes are bit masks too.

    A route is tried edge by edge, the busiest first. Once the edges so far leave the other trains too
    little, every poorer route that has those same edges is dropped with it.
    """
    users: list[list[int]] = []
    for train, found in enumerate(lists):
        users.append(users[-1] if train and found is lists[train - 1] else _users(found, edge_count))
    busiest = sorted(range(edge_count), key=lambda edge: -sum(table[edge].bit_count() for table in users))
    best: tuple[int, list[tuple[int, _Found]]] = (0, [])

    def first(train: int, free: int) -> _Found:
        return lists[train][(free & -free).bit_length() - 1] if free else _NO_ROUTE

    def pick(train: int, free: list[int], total: int, picks: list[tuple[int, _Found]]) -> None:
        nonlocal best
        if total > best[0]:
            best = total, picks
        if train == len(lists):
            return
        later = range(train + 1, len(lists))

        def rest(left: list[int]) -> int:
            return sum(first(other, left[other]).revenue for other in later)

        mine = free[train]
        while mine:
            route = first(train, mine)
            mine &= mine - 1
            # Equal trains take their routes in the list's order.
            left = [some & mine if lists[other] is lists[train] else some for other, some in enumerate(free)]
            if total + route.revenue + rest(left) <= best[0]:
                break
            alike = mine
            for edge in (edge for edge in busiest if route.edges >> edge & 1):
                alike &= users[train][edge]
                for other in later:
                    left[other] &= ~users[other][edge]
                if total + route.revenue + rest(left) <= best[0]:
                    mine ^= alike
                    break
            else:
                pick(train + 1, left, total + route.revenue, [*picks, (train, route)])
        if total + rest(free) > best[0]:
            pick(train + 1, free, total, picks)

    pick(0, [(1 << len(found)) - 1 for found in lists], 0, [])
    return best


def _users(found: list[_Found], edge_count: int) -> list[int]:
    """For each edge, the set of routes that cross it: the table of bits, turned on its side."""
    rows = "".join(f"{route.edges:0{edge_count}b}" for route in reversed(found))
    return [int(rows[edge_count - 1 - edge :: edge_count] or "0", 2) for edge in range(edge_count)]
