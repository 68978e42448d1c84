"""Where a computer player lays track and places stations."""

from collections import deque

from msgspec.structs import replace

from ufr_desktop.bots.de18.outlook import Outlook
from ufr_desktop.de18 import lays, loans, network, routes
from ufr_desktop.de18.actions import (
    Action,
    LayTile,
    LiftStation,
    Pass,
    PlaceBorderTile,
    PlaceBridge,
    PlaceStation,
)
from ufr_desktop.de18.board import BORDER_HEXES, HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.components import COLOURS
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import Company, State, Stop
from ufr_desktop.de18.steps.stage import asked
from ufr_desktop.de18.steps.station import place_station
from ufr_desktop.de18.steps.track import lay_tile
from ufr_desktop.de18.table import Table, without
from ufr_desktop.de18.tiles import TILES, piece_at, rotated

_FADE = 0.6  # a stop's worth, for each tile that is still to be laid on the way there
_FARTHEST = 4
_LOAN_BOTHER = 25  # a lay must be this much better if it takes a loan


class Surveyor:
    """Judges networks by the stops that they reach, and by those that their loose ends could."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._beyond: dict[tuple[str, int], dict[str, int]] = {}

    def prospects(self, state: State, company: Company) -> float:
        reach = network.reach(state, company)
        reached = {stop.hex: _promise(state, stop) for stop in sorted(reach.stops)}
        nearest: dict[str, int] = {}
        for at, edge in reach.edges:
            if piece_at(network.track_on(state, at), edge) is None:
                for goal, tiles in self.beyond(at, edge).items():
                    nearest[goal] = min(tiles, nearest.get(goal, tiles))
        hopes = [
            _promise(state, Stop(goal)) * _FADE**tiles * (0.3 if goal in reached else 1)
            for goal, tiles in nearest.items()
        ]
        return sum(reached.values()) + sum(hope / 2**place for place, hope in enumerate(sorted(hopes)[::-1]))

    def beyond(self, at: str, edge: int) -> dict[str, int]:
        """The stops that track entering a hex by this edge could be led to, with the tiles that it takes."""
        if (at, edge) not in self._beyond:
            self._beyond[at, edge] = self._explore(at, edge)
        return self._beyond[at, edge]

    def _explore(self, start: str, entry: int) -> dict[str, int]:
        state, home = self._state, NEIGHBOURS[start].get(entry)
        goals: dict[str, int] = {}
        todo, seen = deque([(start, entry, 0)]), set()
        while todo:
            at, edge, tiles = todo.popleft()
            if (at, edge) in seen or tiles > _FARTHEST or at == home:
                continue
            seen.add((at, edge))
            track = network.track_on(state, at)
            ready = piece_at(track, edge) is not None
            tracks = [track] if ready else [rotated(*fit) for fit in self._layable(at)]
            for piece in (piece for option in tracks for piece in option if edge in piece.edges):
                if piece.values:
                    goals[at] = min(goals.get(at, _FARTHEST + 1), tiles + (not ready))
                    continue
                for out in piece.edges:
                    if out != edge:
                        step = NEIGHBOURS[at][out], opposite(out), tiles + (not ready)
                        (todo.appendleft if ready else todo.append)(step)
        return goals

    def _layable(self, at: str) -> list[tuple[str, int]]:
        fits = lays.fitting(at, self._state.tiles.get(at))
        return [fit for fit in fits if COLOURS.index(TILES[fit[0]].colour) <= self._state.era.colour]


def _promise(state: State, stop: Stop) -> float:
    """A stop's value, with something for what it will grow into."""
    printed = HEXES[stop.hex]
    if printed.colour == "red":
        return 0.7 * routes.stop_value(state, stop)
    return max(20, routes.stop_value(state, stop)) + (10 if printed.label else 0)


def site_worth(view: Outlook, stop: Stop) -> float:
    """What a new company at this home might run for with a short train, once it has built a little."""
    state, surveyor = view.state, Surveyor(view.state)
    city = network.track_on(state, stop.hex)[stop.city]
    if not city.edges and HEXES[stop.hex].label == "OO" and not state.era.colour:
        return 0  # DE-53: no route until green
    hopes: dict[str, float] = {}
    for edge in city.edges or NEIGHBOURS[stop.hex]:
        for goal, tiles in surveyor.beyond(NEIGHBOURS[stop.hex][edge], opposite(edge)).items():
            occupied = any(own.hex == goal for other in state.companies.values() for own in other.stations)
            tiles += (not city.edges) - (occupied and tiles > 0)  # a neighbour builds too
            hopes[goal] = max(hopes.get(goal, 0), _promise(state, Stop(goal)) * 0.75**tiles)
    return _promise(state, stop) + sum(sorted(hopes.values())[-2:])


def home(view: Outlook) -> Action:
    sites = [action for action, _ in view.offered(PlaceStation)]
    return max(sites, key=lambda site: site_worth(view, site.stop) * view.whim(site.stop))


def track(view: Outlook) -> Action:
    if power := _power(view):
        return power
    state, company, surveyor = view.state, view.state.company, Surveyor(view.state)
    before, runs = surveyor.prospects(state, company), min(3, view.rounds_left + 1)
    eagerness = min(1.5, view.rounds_left / 2) * (
        1 if view.revenue(company, view.planned_fleet(company)) else 3
    )
    rough = []
    for action, choice in view.offered(LayTile):
        if choice.loans and loans.room(state, company) < 2 and company.trains:
            continue
        lay = lays.check_lay(state, action)
        after = _after(state, lay)
        promise = eagerness * (surveyor.prospects(after, after.company) - before) + lay.bonus
        cost = 0.7 * lay.cost + _LOAN_BOTHER * choice.loans * bool(company.trains) - 8 * bool(action.mine)
        rough.append((promise * view.whim(action) - cost, after, choice, _joins(state, after, action)))
    rough.sort(key=lambda option: -option[0] - 10 * option[3])
    best: tuple[float, Action] = (0, Pass())
    for promise, after, choice, _ in rough[: view.style.lays_tried]:
        worth = promise + runs * _gain(view, after)
        if worth > best[0]:
            best = worth, actions_for(state, choice)[0]
    return best[1]


def _joins(state: State, after: State, lay: LayTile) -> int:
    """How many new meetings with track the tile makes, and whether it makes a city richer."""
    old, new = network.track_on(state, lay.hex), network.track_on(after, lay.hex)
    fresh = [edge for piece in new for edge in piece.edges if piece_at(old, edge) is None]
    met = [piece_at(network.track_on(state, NEIGHBOURS[lay.hex][edge]), opposite(edge)) for edge in fresh]
    return sum(piece is not None for piece in met) + bool(new[0].values)


def _after(state: State, lay: lays.Lay) -> State:
    table = Table(state)
    table.pay_company(state.acting, lay.cost)
    lay_tile(table, lay)
    for city, owner in enumerate(table.state.operation.lifted):
        place_station(table, owner, Stop(lay.action.hex, city))
    return table.state


def _gain(view: Outlook, after: State) -> float:
    """What a change to the map adds to this player's part of a round's revenue, in the company's terms."""
    company = view.state.company
    gain = 0.0
    for fleet in {company.trains, view.planned_fleet(company)}:
        gain += view.revenue(after.company, fleet, after) - view.revenue(company, fleet)
    gain /= len({company.trains, view.planned_fleet(company)})
    if view.style.presses:
        for other in view.state.in_price_order():
            if other.id != company.id:
                change = view.revenue(after.companies[other.id], state=after) - view.revenue(other)
                rivals = (sum(other.held) - other.held[view.seat]) / other.size / len(view.state.players)
                gain += change * (view.stake(other) - rivals)
    return gain


def _power(view: Outlook) -> Action | None:
    """A bridge or a border tile that pays."""
    state, company = view.state, view.state.company
    for bridge, _ in view.offered(PlaceBridge):
        if _gain(view, replace(state, bridges=(*state.bridges, bridge.hex))) > 0:
            return bridge
    places = [action for action, _ in view.offered(PlaceBorderTile)]
    for first in places:
        for second in places:
            laid = {BORDER_HEXES[action.hex]: action.hex for action in (first, second)}
            after = replace(state, border_tiles={**state.border_tiles, **laid})
            if len(after.border_tiles) == 2 and view.revenue(company, state=after) > view.revenue(company):
                return PlaceBorderTile(laid[BORDER_HEXES[first.hex]])
    return None


def _with_stations(state: State, company: Company, stations: tuple[Stop, ...]) -> State:
    return replace(state, companies={**state.companies, company.id: replace(company, stations=stations)})


def station(view: Outlook) -> Action:
    state, company = view.state, view.state.company

    def worth(stop: Stop) -> float:
        return (
            _gain(view, _with_stations(state, company, (*company.stations, stop))) + _promise(state, stop) / 2
        )

    best = max((action for action, _ in view.offered(PlaceStation)), key=lambda action: worth(action.stop))
    return best if worth(best.stop) >= 25 or company.spare > 1 or view.rounds_left < 4 else Pass()


def restation(view: Outlook) -> Action:
    """The better city for a company of its own, and the worse for a rival's."""
    state, surveyor = view.state, Surveyor(view.state)
    owner = state.companies[state.operation.lifted[0]]

    def worth(action: PlaceStation) -> float:
        prospects = surveyor.prospects(state, replace(owner, stations=(*owner.stations, action.stop)))
        return prospects if owner.president == view.seat else -prospects

    return max((action for action, _ in view.offered(PlaceStation)), key=worth)


def lift(view: Outlook) -> Action:
    company = view.state.companies[asked(view.state).company]

    def left(action: LiftStation) -> tuple[int, float]:
        after = _with_stations(view.state, company, without(company.stations, action.stop))
        revenue = view.revenue(after.companies[company.id], view.planned_fleet(company), after)
        return revenue, -_promise(view.state, action.stop)

    return max((action for action, _ in view.offered(LiftStation)), key=left)
