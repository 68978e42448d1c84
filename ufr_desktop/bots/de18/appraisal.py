"""Judging a network or a home by the stops that it reaches, and by those that it could."""

from collections import deque
from functools import cache, lru_cache

from ufr_desktop.de18.components import COLOURS
from ufr_desktop.de18.map import lays, network, routes
from ufr_desktop.de18.map.board import HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.map.tiles import TILES, piece_at, rotated
from ufr_desktop.de18.state import De18Company, De18State, Laid, Stop

_FADE = 0.6  # a stop's worth, for each tile that is still to be laid on the way there
_FARTHEST = 3


@cache
def _ways(at: str, laid: Laid | None, colour: int, entry: int) -> tuple[bool, bool, list[tuple[str, int]]]:
    """For track that enters a hex: whether it needs a tile, whether it can stop, and where it can go on."""
    track = rotated(laid.tile, laid.rotation) if laid else HEXES[at].track
    needs_tile = piece_at(track, entry) is None
    layable = [
        rotated(*fit) for fit in lays.fitting(at, laid) if COLOURS.index(TILES[fit[0]].colour) <= colour
    ]
    pieces = [
        piece for option in (layable if needs_tile else [track]) for piece in option if entry in piece.edges
    ]
    onward = {edge for piece in pieces if not piece.values for edge in piece.edges} - {entry}
    stops = any(piece.values for piece in pieces)
    return needs_tile, stops, [(NEIGHBOURS[at][edge], opposite(edge)) for edge in sorted(onward)]


def trial_reach(state: De18State, company: De18Company) -> network.Reach:
    """`network.reach` for the many maps that are only tried, each of which would cost a graph."""
    taken = network.stations(state)
    stops = set(company.stations)
    seen: set[network.Node] = set(stops)
    edges = set()
    todo = [(at, network.track_on(state, at)[number]) for at, number in stops]
    while todo:
        at, piece = todo.pop()
        for edge in piece.edges:
            other, entry = NEIGHBOURS[at][edge], opposite(edge)
            edges.add((other, entry))
            track = network.track_on(state, other)
            number = piece_at(track, entry)
            if number is None or (other, number) in seen:
                continue
            seen.add((other, number))
            if track[number].values:
                stop = Stop(other, number)
                stops.add(stop)
                if not network.passable(track[number], taken.get(stop, []), company.id):
                    continue
            todo.append((other, track[number]))
    return network.Reach(stops, edges)


class Appraiser:
    """Of one map, in one phase."""

    def __init__(self, tiles: dict[str, Laid], colour: int) -> None:
        self._tiles = tiles
        self._colour = colour
        self._beyond: dict[tuple[str, int], dict[str, int]] = {}

    def prospects(self, state: De18State, company: De18Company) -> float:
        """The state may have one tile more than the surveyed map."""
        reach = trial_reach(state, company)
        reached = {stop.hex: promise(state, stop) for stop in sorted(reach.stops)}
        nearest: dict[str, int] = {}
        for at, edge in reach.edges:
            if _ways(at, state.tiles.get(at), self._colour, edge)[0]:
                for goal, tiles in self.beyond(at, edge).items():
                    nearest[goal] = min(tiles, nearest.get(goal, tiles))
        hopes = [hope_of(state, goal, tiles, goal in reached) for goal, tiles in nearest.items()]
        return sum(reached.values()) + sum(hope / 2**place for place, hope in enumerate(sorted(hopes)[::-1]))

    def beyond(self, at: str, edge: int) -> dict[str, int]:
        """The stops that track entering a hex by this edge could be led to, with the tiles that it takes."""
        if (at, edge) not in self._beyond:
            self._beyond[at, edge] = self._explore(at, edge)
        return self._beyond[at, edge]

    def _explore(self, start: str, entry: int) -> dict[str, int]:
        home = NEIGHBOURS[start].get(entry)
        goals: dict[str, int] = {}
        todo, seen = deque([(start, entry, 0)]), set()
        while todo:
            at, edge, tiles = todo.popleft()
            if (at, edge) in seen or at == home:
                continue
            seen.add((at, edge))
            needs_tile, stops, onward = _ways(at, self._tiles.get(at), self._colour, edge)
            if needs_tile:
                tiles += 1
            if stops:
                goals[at] = min(goals.get(at, tiles), tiles)
            elif tiles <= _FARTHEST:
                (todo.extend if needs_tile else todo.extendleft)((*way, tiles) for way in onward)
        return goals


@lru_cache(maxsize=4)
def _appraiser(tiles: frozenset[tuple[str, Laid]], colour: int) -> Appraiser:
    return Appraiser(dict(tiles), colour)


def appraiser(state: De18State) -> Appraiser:
    return _appraiser(frozenset(state.tiles.items()), state.era.colour)


def promise(state: De18State, stop: Stop) -> float:
    """A stop's value, with something for what it will grow into."""
    printed = HEXES[stop.hex]
    if printed.colour == "red":
        return 0.7 * routes.stop_value(state, stop)
    return max(20, routes.stop_value(state, stop)) + (10 if printed.label else 0)


def hope_of(state: De18State, goal: str, tiles: int, reached: bool) -> float:
    """What a way to a stop is worth while it lacks so many tiles. A second way is worth less."""
    return promise(state, Stop(goal)) * _FADE**tiles * (0.3 if reached else 1)


def site_worth(state: De18State, stop: Stop) -> float:
    """What a new company at this home might run for with a short train, once it has built a little."""
    city = network.track_on(state, stop.hex)[stop.city]
    if not city.edges and HEXES[stop.hex].label == "OO" and not state.era.colour:
        return 0  # DE-53: no route until green
    occupied = {taken.hex for taken in network.stations(state)}
    hopes: dict[str, float] = {}
    for edge in city.edges or NEIGHBOURS[stop.hex]:
        for goal, tiles in appraiser(state).beyond(NEIGHBOURS[stop.hex][edge], opposite(edge)).items():
            if goal in occupied and tiles > 0:  # a neighbour builds too
                tiles -= 1
            if not city.edges:
                tiles += 1
            hopes[goal] = max(hopes.get(goal, 0), promise(state, Stop(goal)) * 0.75**tiles)
    return promise(state, stop) + sum(sorted(hopes.values())[-2:])
