"""Checking routes, and what they earn (DE-54 to DE-56, DE-59, DE-108)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.components import PHASES
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import EDGE_TOWARDS, HEXES, NEIGHBOURS, opposite, place_name
from ufr_desktop.de18.map.tiles import piece_at
from ufr_desktop.de18.state import De18Company, De18State, Route, Stop
from ufr_desktop.de18.trains import type_of

BRIDGE_BONUS = 10
MINE_BONUS = 10
BORDER_TILE_VALUE = 10
BORDER_TILE_BONUS = (40, 50, 70, 100)  # by the phase's newest colour
MODERN_BONUS = {"7": 10, "8": 20}


@dataclass(frozen=True)
class Earning:
    route: Route
    stops: tuple[Stop, ...]
    revenue: int

    def __str__(self) -> str:
        names = " – ".join(HEXES[stop.hex].name for stop in self.stops)
        return f"{type_of(self.route.train)}-train, {names}, ${self.revenue}"


def stop_value(state: De18State, stop: Stop) -> int:
    """DE-56, DE-108"""
    if stop.hex in state.border_tiles.values():
        return BORDER_TILE_VALUE
    value = network.track_on(state, stop.hex)[stop.city].values[state.era.colour]
    return value + BRIDGE_BONUS if stop.hex in state.bridges else value


def mine_bonus(state: De18State, hexes: Iterable[str]) -> int:
    """DE-8"""
    return MINE_BONUS * sum(at in state.tiles and state.tiles[at].mine for at in hexes)


def station_bonus(state: De18State, train: str) -> int:
    """DE-59: what this train earns for each stop with one of its company's stations."""
    return MODERN_BONUS.get(type_of(train), 0) if state.setup.modern_trains else 0


def border_bonus(state: De18State, first: str, last: str) -> int:
    """DE-108: the bonuses of both tiles, for a route from one to the other."""
    joined = len(state.border_tiles) == 2 and {first, last} == set(state.border_tiles.values())
    return 2 * BORDER_TILE_BONUS[state.era.colour] if joined else 0


def most_stops(train: str) -> int:
    return PHASES[type_of(train)].stops


def borders(hexes: Sequence[str]) -> list[frozenset[str]]:
    """The hex edges that a line of hexes crosses."""
    return [frozenset(pair) for pair in pairwise(hexes)]


def check_routes(state: De18State, company: De18Company, routes: Sequence[Route]) -> list[Earning]:
    """What each route earns, or a `Refusal` that says what is wrong with them."""
    earnings = []
    crossed: set[frozenset[str]] = set()
    for number, route in enumerate(routes):
        if route.train not in company.trains:
            raise Refusal("DE-43", f"{company.id} does not own train {route.train}.")
        if any(route.train == earlier.train for earlier in routes[:number]):
            raise Refusal("DE-43", "A train runs one route only.")
        earnings.append(_earning(state, company, route))
        for border in borders(route.hexes):
            if border in crossed:
                raise Refusal("DE-55", f"Two routes use the track between {' and '.join(sorted(border))}.")
            crossed.add(border)
    return earnings


def onward(state: De18State, company: De18Company, hexes: Sequence[str]) -> list[tuple[str, ...]]:
    """Every way to carry a line that ends at a stop on to one more stop, for picking a route by hand."""
    found: list[tuple[str, ...]] = []
    todo = [tuple(hexes)]
    while todo:
        line = todo.pop()
        for other in NEIGHBOURS[line[-1]].values():
            try:
                stops = _follow(state, company, (*line, other))
            except Refusal:
                continue
            (found if stops and stops[-1].hex == other else todo).append((*line, other))
    return sorted(found, key=lambda line: (len(line), line))


def _earning(state: De18State, company: De18Company, route: Route) -> Earning:
    hexes = route.hexes
    stops = _follow(state, company, hexes)
    if len(stops) < 2 or (stops[0].hex, stops[-1].hex) != (hexes[0], hexes[-1]):
        raise Refusal("DE-54", "A route runs from one city or off-board area to another.")
    if len(stops) > most_stops(route.train):
        train = type_of(route.train)
        raise Refusal("DE-54", f"This route has {len(stops)} stops, too many for the {train}-train.")
    own = sum(stop in company.stations for stop in stops)
    if not own:
        raise Refusal("DE-54", f"A route needs a stop with a station of {company.id}.")
    revenue = sum(stop_value(state, stop) for stop in stops) + mine_bonus(state, hexes)
    revenue += own * station_bonus(state, route.train) + border_bonus(state, hexes[0], hexes[-1])
    return Earning(route, tuple(stops), revenue)


def _follow(state: De18State, company: De18Company, hexes: Sequence[str]) -> list[Stop]:
    """The stops on a line of hexes, provided that a train of this company can travel it (DE-54)."""
    edges: list[list[int]] = [[] for _ in hexes]
    for place, pair in enumerate(pairwise(hexes)):
        if pair not in EDGE_TOWARDS:
            raise Refusal("DE-54", f"No track leads from {pair[0]} to {pair[1]}.")
        edges[place].append(EDGE_TOWARDS[pair])
        edges[place + 1].append(opposite(EDGE_TOWARDS[pair]))
    if len(hexes) < 2:
        return []
    if len(set(borders(hexes))) < len(hexes) - 1:
        raise Refusal("DE-54", "A route may not use the same track twice.")
    taken = network.stations(state)
    stops: list[Stop] = []
    since_stop: set[str] = set()
    for at, used in zip(hexes, edges, strict=True):
        track = network.track_on(state, at)
        number = piece_at(track, used[0])
        if number is None or used[-1] not in track[number].edges:
            raise Refusal("DE-54", f"The track on {place_name(at)} does not go that way.")
        if at in since_stop:
            raise Refusal("DE-55", f"A route needs a stop between two crossings of the junction on {at}.")
        since_stop.add(at)
        if track[number].values:
            stop = Stop(at, number)
            if any(earlier.hex == at for earlier in stops):
                raise Refusal("DE-54", f"A route may stop in {place_name(at)} only once.")
            if len(used) == 2 and not network.passable(track[number], taken.get(stop, []), company.id):
                raise Refusal("DE-54", f"{company.id} may end a route at {place_name(at)}, but not pass it.")
            stops.append(stop)
            since_stop.clear()
    return stops
