"""Where a computer player lays track and places stations."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from ufr_desktop.bots.de18.appraisal import appraiser, hope_of, promise, site_worth, trial_reach
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18.actions import (
    LayTile,
    LiftStation,
    Pass,
    PlaceBorderTile,
    PlaceBridge,
    PlaceStation,
)
from ufr_desktop.de18.components import money
from ufr_desktop.de18.map import lays, network
from ufr_desktop.de18.map.board import BORDER_HEXES, CITY_HEXES, HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.map.search import best_routes
from ufr_desktop.de18.map.tiles import TILES, exits, rotated
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import De18Company, De18State, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.operating.station import place_station
from ufr_desktop.de18.steps.operating.track import lay_tile
from ufr_desktop.de18.steps.step_rules import LegalChoice, asked

_LOAN_BOTHER = 25  # a lay must be this much better if it takes a loan
_TILES_A_HEX = 3
_LEAST_USE = 4  # a lay that is worth less only clutters the map


def homes(view: De18Outlook) -> Iterator[RatedMove]:
    for site, _ in view.offered(PlaceStation):
        worth = site_worth(view.state, site.stop)
        reason = (
            f"With the stops nearby, a short train could soon run for about {money(round(worth / 10) * 10)}."
        )
        yield RatedMove(worth * view.whim(site.stop), (site,), reason)


def tracks(view: De18Outlook) -> Iterator[RatedMove]:
    """Three sieves, each dearer than the last: a glance at the tile, the network's prospects, and routes."""
    yield RatedMove(_LEAST_USE, (Pass(),), "The company keeps its cash.")
    if powers := list(_powers(view)):
        yield from powers
        return
    state, company, surveyor = view.state, view.state.company, appraiser(view.state)
    reach, before = trial_reach(state, company), surveyor.prospects(state, company)
    may_borrow = not company.trains or (loans.room(state, company) > 1 and view.rounds_left > 3)
    offers = [(lay, choice) for lay, choice in view.offered(LayTile) if may_borrow or not choice.loans]
    glance = _Glance(view, reach)
    offers.sort(key=lambda offer: offer[1].cost / 4 - glance.at(offer[0]) * view.whim(offer[0].hex))
    eagerness = min(1.5, view.rounds_left / 4) * (3 if len(reach.stops) <= len(company.stations) else 1)
    rough = []
    for action, choice in _varied(offers)[: 2 * view.style.lays_tried + 2]:
        lay = lays.check_lay(state, action, reach)
        after = _after(state, lay)
        hope = eagerness * (surveyor.prospects(after, after.company) - before) + lay.bonus
        cost = 0.7 * lay.cost
        if company.trains:
            cost += _LOAN_BOTHER * choice.loans
        if action.mine:
            cost -= 8
        joins = _joins(state, action) + glance.sure_gain(action) / 3
        rough.append((hope, cost, after, choice, joins, action))
    rough.sort(key=lambda option: option[1] - option[0] - 10 * option[4])
    for hope, cost, after, choice, joins, action in rough[: view.style.lays_tried]:
        gain = _gain(view, after) if joins else 0
        worth = hope - cost + min(3, view.rounds_left + 1) * gain
        reason = _earns(gain) if gain > 0 else glance.aim(action) if hope > 0 else "It adds little."
        yield RatedMove(worth, tuple(actions_for(state, choice)), reason)


def _varied(offers: list[tuple[LayTile, LegalChoice]]) -> list[tuple[LayTile, LegalChoice]]:
    """The first few for each hex, so that one hex's many tiles do not crowd out the others."""
    seen: Counter[str] = Counter()
    kept = []
    for lay, choice in offers:
        seen[lay.hex] += 1
        if seen[lay.hex] <= _TILES_A_HEX:
            kept.append((lay, choice))
    return kept


def _earns(gain: float) -> str:
    return f"It adds about {money(round(gain))} a round, with the trains that are planned."


def _new_exits(state: De18State, lay: LayTile) -> list[tuple[str, int]]:
    """Where the tile's new track leads: each hex, with the edge that it enters by."""
    fresh = exits(rotated(lay.tile, lay.rotation)) - exits(network.track_on(state, lay.hex))
    return [(NEIGHBOURS[lay.hex][edge], opposite(edge)) for edge in sorted(fresh)]


def _joins(state: De18State, lay: LayTile) -> int:
    """How many new meetings with track the tile makes, and one more if it makes a city richer."""
    met = sum(edge in exits(network.track_on(state, at)) for at, edge in _new_exits(state, lay))
    return met + 1 if lay.hex in CITY_HEXES else met


class _Glance:
    """A first look at the lays of one decision, which share most of their exits."""

    def __init__(self, view: De18Outlook, reach: network.Reach) -> None:
        self._state = state = view.state
        fleet = (
            view.planned_fleet(state.company) if view.style.invests and not state.operation.upgraded else ()
        )
        self._visits = Counter(at for route in best_routes(state, state.company, fleet) for at in route.hexes)
        self._appraiser = appraiser(state)
        self._reached = {stop.hex for stop in reach.stops}
        self._hopes: dict[tuple[str, int], float] = {}

    def at(self, lay: LayTile) -> float:
        """The best stop that each new exit heads for, and what the tile adds to its own city."""
        worth = 10.0 * _joins(self._state, lay) + sum(map(self._hope, _new_exits(self._state, lay)))
        worth += 4 * self.sure_gain(lay)
        if lay.mine:
            worth += 10
        if HEXES[lay.hex].label:
            worth += 20
        if lay.hex in CITY_HEXES and lay.hex not in self._reached:
            worth += 20
        return worth

    def sure_gain(self, lay: LayTile) -> int:
        """What a better city adds to the routes that stop there already."""
        if lay.hex not in CITY_HEXES or not self._visits[lay.hex]:
            return 0
        old, new = network.track_on(self._state, lay.hex)[0], TILES[lay.tile].track[0]
        return self._visits[lay.hex] * (new.values[0] - old.values[0])

    def aim(self, lay: LayTile) -> str:
        """In words, the best new stop that the track heads for."""
        hopes = [
            (hope_of(self._state, goal, tiles, False), goal)
            for way in _new_exits(self._state, lay)
            for goal, tiles in self._appraiser.beyond(*way).items()
            if goal not in self._reached
        ]
        return f"It leads towards {HEXES[max(hopes)[1]].name}." if hopes else "It opens another way."

    def _hope(self, way: tuple[str, int]) -> float:
        if way not in self._hopes:
            goals = self._appraiser.beyond(*way).items()
            hopes = (hope_of(self._state, goal, tiles, goal in self._reached) for goal, tiles in goals)
            self._hopes[way] = max(hopes, default=0)
        return self._hopes[way]


def _after(state: De18State, lay: lays.Lay) -> De18State:
    builder = De18StateBuilder(state)
    builder.pay_company(state.acting, lay.cost)
    lay_tile(builder, lay)
    for city, owner in enumerate(builder.state.operation.lifted):
        place_station(builder, owner, Stop(lay.action.hex, city))
    return builder.state


def _gain(view: De18Outlook, after: De18State) -> float:
    """What a change to the map adds to the company's revenue."""
    company = view.state.company
    fleet = view.planned_fleet(company)
    return view.revenue(after.company, fleet, after) - view.revenue(company, fleet)


def _powers(view: De18Outlook) -> Iterator[RatedMove]:
    """The bridges and the border tile that pay. They are free, so they come before any lay."""
    state, company = view.state, view.state.company
    reached = {stop.hex for stop in trial_reach(state, company).stops}
    for bridge, _ in view.offered(PlaceBridge):
        if bridge.hex in reached and (
            gain := _gain(view, replace(state, bridges=(*state.bridges, bridge.hex)))
        ):
            yield RatedMove(_LEAST_USE + gain, (bridge,), _earns(gain))
    free = [action.hex for action, _ in view.offered(PlaceBorderTile)]
    places = [at for at in (*state.border_tiles.values(), *free) if at in reached]
    for west, east in permutations(places, 2) if free and not state.operation.laid else ():
        if BORDER_HEXES[west] + BORDER_HEXES[east] == "WE":
            after = replace(state, border_tiles={"W": west, "E": east})
            if (gain := view.revenue(company, state=after) - view.revenue(company)) > 0:
                tiles = tuple(PlaceBorderTile(at) for at in (west, east) if at in free)
                yield RatedMove(_LEAST_USE + gain, tiles, f"A run from W to E adds {money(gain)}.")


def _with_stations(state: De18State, company: De18Company, stations: tuple[Stop, ...]) -> De18State:
    return replace(state, companies={**state.companies, company.id: replace(company, stations=stations)})


def _shut_out(view: De18Outlook, after: De18State, stop: Stop) -> dict[str, int]:
    """What each other company loses if this station takes a city's last space (DE-49)."""
    if stop in network.free_cities(after):
        return {}
    losses = {
        other.id: view.revenue(other) - view.revenue(other, state=after)
        for other in view.state.in_price_order()
        if other.id != after.acting and stop not in other.stations
    }
    return {name: loss for name, loss in losses.items() if loss > 0}


def _interest_in(view: De18Outlook, company: De18Company) -> float:
    """This player's part of the company, less the average rival's."""
    own = company.held[view.seat]
    rivals = (sum(company.held) - own) / (len(view.state.clockwise(0)) - 1)
    return (own - rivals) / max(1, company.size - company.treasury / 2)


def stations(view: De18Outlook) -> Iterator[RatedMove]:
    state, company = view.state, view.state.company
    last_one = company.spare == 1 and view.rounds_left >= 4
    yield RatedMove(25 if last_one else 0, (Pass(),), "The station is kept for a better city.")
    for action, _ in view.offered(PlaceStation):
        after = _with_stations(state, company, (*company.stations, action.stop))
        gain = _gain(view, after)
        reason = _earns(gain) if gain > 0 else "It adds nothing yet, but no rival can shut the company out."
        losses = _shut_out(view, after, action.stop) if view.style.looks_ahead else {}
        for name, loss in losses.items():
            gain -= loss * _interest_in(view, state.companies[name]) / max(0.2, _interest_in(view, company))
            reason += f" It costs {name} {money(loss)} a round."
        yield RatedMove(gain + promise(state, action.stop) / 2, (action,), reason)


def restations(view: De18Outlook) -> Iterator[RatedMove]:
    """The better city for a company of its own, and the worse for a rival's."""
    state, surveyor = view.state, appraiser(view.state)
    owner = state.companies[state.operation.lifted[0]]
    prospects = {
        action: surveyor.prospects(state, replace(owner, stations=(*owner.stations, action.stop)))
        for action, _ in view.offered(PlaceStation)
    }
    for action, worth in prospects.items():
        reason = (
            f"{owner.id} gets the {'better' if worth == max(prospects.values()) else 'poorer'} connections."
        )
        yield RatedMove(worth if owner.president == view.seat else -worth, (action,), reason)


def lifts(view: De18Outlook) -> Iterator[RatedMove]:
    company = view.state.companies[asked(view.state).company]
    for action, _ in view.offered(LiftStation):
        after = _with_stations(view.state, company, without(company.stations, action.stop))
        revenue = view.revenue(after.companies[company.id], view.planned_fleet(company), after)
        reason = f"Without it, the trains that are planned run for {money(revenue)}."
        yield RatedMove(revenue - promise(view.state, action.stop) / 100, (action,), reason)
