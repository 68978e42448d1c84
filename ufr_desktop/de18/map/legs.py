"""A company's track as legs between stops, and a train's routes over them, listed best first."""

from collections import defaultdict
from typing import NamedTuple

from ufr_desktop.de18.map import network, routes
from ufr_desktop.de18.map.board import NEIGHBOURS, opposite
from ufr_desktop.de18.map.tiles import piece_at
from ufr_desktop.de18.state import De18Company, De18State, Stop

# For each bit of a byte, what turns a byte into the digit that it has there.
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class _Leg(NamedTuple):
    start: int  # a stop's number
    to: int
    edges: tuple[int, ...]
    hexes: tuple[str, ...]  # after the stop that it leaves


class RouteLegs:
    """The stops that a company reaches, its stations first, and the legs between them.

    Sets of legs are bit masks. So is a route: the hex edges that it crosses, and above those its legs.
    """

    def __init__(self, state: De18State, company: De18Company) -> None:
        self.state = state
        self.stations = len(company.stations)
        self.stops = list(company.stations)
        self.all: list[_Leg] = []
        self._edges: dict[tuple[str, str], int] = {}
        taken = network.stations(state)
        for start, stop in enumerate(self.stops):  # grows as legs find new ones
            piece = network.track_on(state, stop.hex)[stop.city]
            if network.passable(piece, taken.get(stop, []), company.id):
                for edge in piece.edges:
                    self._walk(start, (stop.hex,), edge, ())
        self.edge_count = len(self._edges)
        self.mines = routes.mine_bonus(state, {at for border in self._edges for at in border})
        self.leaving = [0] * len(self.stops)
        self.arriving = [0] * len(self.stops)
        self.entering: dict[str, int] = defaultdict(int)  # by hex
        crossing = [0] * self.edge_count
        for number, leg in enumerate(self.all):
            self.leaving[leg.start] |= 1 << number
            self.arriving[leg.to] |= 1 << number
            self.entering[leg.hexes[-1]] |= 1 << number
            for edge in leg.edges:
                crossing[edge] |= 1 << number
        self.masks: list[int] = []  # each leg as a route
        self.allowed: list[int] = []  # the legs that a route may still take after it (DE-54)
        for number, leg in enumerate(self.all):
            mask, barred = 1 << (self.edge_count + number), self.entering[leg.hexes[-1]]
            for edge in leg.edges:
                mask, barred = mask | 1 << edge, barred | crossing[edge]
            self.masks.append(mask)
            self.allowed.append(~barred)

    def line(self, route: int) -> tuple[str, ...]:
        """The hexes of a route, whose legs lead away from one station in one arm or two."""
        legs = [leg for number, leg in enumerate(self.all) if route >> (self.edge_count + number) & 1]
        station, onward = min(leg.start for leg in legs), {leg.start: leg for leg in legs}
        line: tuple[str, ...] = (self.stops[station].hex,)
        for leg in (leg for leg in legs if leg.start == station):
            line = line[::-1] + leg.hexes
            while leg.to in onward:
                leg = onward[leg.to]
                line += leg.hexes
        return line

    def _walk(self, start: int, hexes: tuple[str, ...], edge: int, edges: tuple[int, ...]) -> None:
        here, there = hexes[-1], NEIGHBOURS[hexes[-1]][edge]
        track = network.track_on(self.state, there)
        number = piece_at(track, opposite(edge))
        if number is None or there in hexes:
            return
        edges = (*edges, self._edges.setdefault((min(here, there), max(here, there)), len(self._edges)))
        hexes = (*hexes, there)
        if track[number].values:
            stop = Stop(there, number)
            if stop not in self.stops:
                self.stops.append(stop)
            self.all.append(_Leg(start, self.stops.index(stop), edges, hexes[1:]))
        else:
            for onward in track[number].edges:
                self._walk(start, hexes, onward, edges)


# A route that may grow: the legs that it can take next, those that would start its second arm, all that it
# may still take, its revenue, its mask, the hexes that it stops in, and how many more stops it may make.
_Growing = tuple[int, int, int, int, int, int, int]


class RouteList:
    """One type of train's routes, best first, worked out only as far down as they are asked for.

    Each is met once: as two arms from the first station on it, the arm with the earlier leg first.
    """

    def __init__(self, legs: RouteLegs, train: str) -> None:
        self.routes: list[int] = []
        self.revenues: list[int] = []
        self.users = [0] * legs.edge_count  # for each edge, the set of places in the list that cross it
        self._legs = legs
        self._met: dict[int, list[int]] = defaultdict(list)  # routes not yet listed, by revenue
        self._growing: dict[int, list[_Growing]] = defaultdict(list)  # by the most that they could earn
        self._hopes: dict[int, int] = {}
        state, names = legs.state, [stop.hex for stop in legs.stops]
        values = [routes.stop_value(state, stop) for stop in legs.stops]
        for station in range(legs.stations):
            values[station] += routes.station_bonus(state, train)
        hex_bit = [1 << names.index(at) for at in names]
        self._richest = sorted(set(zip(values, hex_bit, strict=True)), reverse=True)
        ends = [at for at in state.border_tiles.values() if at in names]
        self._crossing = routes.border_bonus(state, *ends) if len(ends) == 2 else 0
        self._ends = sum(1 << names.index(at) for at in ends)
        self._steps = [
            (
                values[leg.to] + routes.mine_bonus(state, leg.hexes),
                mask,
                hex_bit[leg.to],
                allowed,
                legs.leaving[leg.to],
            )
            for leg, mask, allowed in zip(legs.all, legs.masks, legs.allowed, strict=True)
        ]
        free, left = (1 << len(legs.all)) - 1, routes.most_stops(train) - 1
        for station in range(legs.stations):
            value, visited, later = values[station], hex_bit[station], legs.leaving[station]
            waiting = self._growing[value + self._hope(visited, left)]
            while later:
                first, later = later & -later, later & (later - 1)
                here = free & ~legs.entering[names[station]]
                waiting.append((first & here, later, here, value, 0, visited, left))
            free &= ~legs.arriving[station]

    def best(self) -> tuple[int, int]:
        """The highest revenue and a route that earns it, or (0, 0). Ask before anything is listed."""
        while self._growing and (bound := max(self._growing)) > max(self._met, default=0):
            self._grow(bound, until_met=True)
        top = max(self._met, default=0)
        return top, min(self._met[top], key=int.bit_count) if top else 0

    def list_down_to(self, floor: int) -> None:
        while self._growing and (bound := max(self._growing)) >= floor:
            self._grow(bound, until_met=False)
        first = len(self.routes)
        for revenue in sorted((revenue for revenue in self._met if revenue >= floor), reverse=True):
            equal = sorted(self._met.pop(revenue), key=int.bit_count)
            self.routes += equal
            self.revenues += [revenue] * len(equal)
        if added := self.routes[first:]:  # their table of bits is turned on its side
            width = (self._legs.edge_count + len(self._steps) + 7) // 8
            table = b"".join([route.to_bytes(width, "little") for route in reversed(added)])
            for byte in range(0, len(self.users), 8):
                column = table[byte // 8 :: width]
                for edge, digits in zip(range(byte, len(self.users)), _DIGITS, strict=False):
                    self.users[edge] |= int(column.translate(digits), 2) << first

    def _hope(self, visited: int, left: int) -> int:
        """No less than `left` more stops can add."""
        total, seen = self._legs.mines + self._crossing, visited
        for value, bit in self._richest:
            if left and not seen & bit:
                total, seen, left = total + value, seen | bit, left - 1
        self._hopes[visited] = total
        return total

    def _grow(self, bound: int, until_met: bool) -> None:
        """Add each possible leg to the routes that could earn `bound`. This loop is where the time goes."""
        steps, met, growing, hopes = self._steps, self._met, self._growing, self._hopes
        crossing, ends, waiting = self._crossing, self._ends, growing[bound]
        while waiting:
            ways, back, free, revenue, route, visited, left = waiting.pop()
            left -= 1
            while ways:
                place = ways.bit_length() - 1
                way = 1 << place
                ways ^= way
                gain, mask, hex_bit, allowed, onward = steps[place]
                earned, longer, seen = revenue + gain, route | mask, visited | hex_bit
                met[earned + crossing if crossing and seen & ends == ends else earned].append(longer)
                if left:
                    still, arm = free & allowed, 0 if way & back else back
                    if further := (onward | arm) & still:
                        most = earned + (hopes.get(seen) or self._hope(seen, left))
                        (waiting if most >= bound else growing[most]).append(
                            (further, arm, still, earned, longer, seen, left)
                        )
            if until_met and bound in met:
                return
        del growing[bound]
