"""Where a computer player lays track and places stations."""

from itertools import permutations

from msgspec.structs import replace

from ufr_desktop.bots.de18.appraisal import appraiser, hope_of, promise, site_worth
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18.actions import (
    Action,
    LayTile,
    LiftStation,
    Pass,
    PlaceBorderTile,
    PlaceBridge,
    PlaceStation,
)
from ufr_desktop.de18.map import lays, network
from ufr_desktop.de18.map.board import BORDER_HEXES, CITY_HEXES, HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.map.tiles import exits, rotated
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import De18Company, De18State, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.operating.station import place_station
from ufr_desktop.de18.steps.operating.track import lay_tile
from ufr_desktop.de18.steps.step_rules import asked

_LOAN_BOTHER = 25  # a lay must be this much better if it takes a loan
_LEAST_USE = 4  # a lay that is worth less only clutters the map


def home(view: De18Outlook) -> Action:
    sites = [action for action, _ in view.offered(PlaceStation)]
    return max(sites, key=lambda site: site_worth(view.state, site.stop) * view.whim(site.stop))


def track(view: De18Outlook) -> Action:
    """Three sieves, each dearer than the last: a glance at the tile, the network's prospects, and routes."""
    if power := _power(view):
        return power
    state, company, surveyor = view.state, view.state.company, appraiser(view.state)
    reach, before = network.reach(state, company), surveyor.prospects(state, company)
    may_borrow = not company.trains or (loans.room(state, company) > 1 and view.rounds_left > 3)
    offers = [(lay, choice) for lay, choice in view.offered(LayTile) if may_borrow or not choice.loans]
    offers.sort(key=lambda offer: offer[1].cost / 4 - _glance(state, reach, offer[0]) * view.whim(offer[0]))
    eagerness = min(1.5, view.rounds_left / 4) * (3 if len(reach.stops) <= len(company.stations) else 1)
    rough = []
    for action, choice in offers[: 3 * view.style.lays_tried]:
        lay = lays.check_lay(state, action, reach)
        after = _after(state, lay)
        hope = eagerness * (surveyor.prospects(after, after.company) - before) + lay.bonus
        cost = 0.7 * lay.cost
        if company.trains:
            cost += _LOAN_BOTHER * choice.loans
        if action.mine:
            cost -= 8
        rough.append((hope - cost, after, choice, _joins(state, action)))
    rough.sort(key=lambda option: -option[0] - 10 * option[3])
    best: tuple[float, Action] = (_LEAST_USE, Pass())
    for hope, after, choice, joins in rough[: view.style.lays_tried]:
        worth = hope + (min(3, view.rounds_left + 1) * _gain(view, after) if joins else 0)
        if worth > best[0]:
            best = worth, actions_for(state, choice)[0]
    return best[1]


def _new_exits(state: De18State, lay: LayTile) -> list[tuple[str, int]]:
    """Where the tile's new track leads: each hex, with the edge that it enters by."""
    fresh = exits(rotated(lay.tile, lay.rotation)) - exits(network.track_on(state, lay.hex))
    return [(NEIGHBOURS[lay.hex][edge], opposite(edge)) for edge in sorted(fresh)]


def _joins(state: De18State, lay: LayTile) -> int:
    """How many new meetings with track the tile makes, and one more if it makes a city richer."""
    met = sum(edge in exits(network.track_on(state, at)) for at, edge in _new_exits(state, lay))
    return met + 1 if lay.hex in CITY_HEXES else met


def _glance(state: De18State, reach: network.Reach, lay: LayTile) -> float:
    """The best stop that each new exit heads for, and what the tile adds to its own city."""
    reached = {stop.hex for stop in reach.stops}
    worth = 10.0 * _joins(state, lay)
    if lay.mine:
        worth += 10
    if HEXES[lay.hex].label:
        worth += 20
    for at, edge in _new_exits(state, lay):
        goals = appraiser(state).beyond(at, edge).items()
        worth += max((hope_of(state, goal, tiles, goal in reached) for goal, tiles in goals), default=0)
    if lay.hex in CITY_HEXES and lay.hex not in reached:
        worth += 20
    return worth


def _after(state: De18State, lay: lays.Lay) -> De18State:
    builder = De18StateBuilder(state)
    builder.pay_company(state.acting, lay.cost)
    lay_tile(builder, lay)
    for city, owner in enumerate(builder.state.operation.lifted):
        place_station(builder, owner, Stop(lay.action.hex, city))
    return builder.state


def _gain(view: De18Outlook, after: De18State) -> float:
    """What a change to the map adds to the company's revenue and, at the hard level, to its sisters'."""
    company = view.state.company
    fleets = [company.trains, view.planned_fleet(company)]
    gain = (
        sum(view.revenue(after.company, fleet, after) - view.revenue(company, fleet) for fleet in fleets) / 2
    )
    for other in view.own_companies() if view.style.presses else ():
        if other.id != company.id:
            gain += view.stake(other) * (
                view.revenue(after.companies[other.id], state=after) - view.revenue(other)
            )
    return gain


def _power(view: De18Outlook) -> Action | None:
    """A bridge or a border tile that pays."""
    state, company = view.state, view.state.company
    for bridge, _ in view.offered(PlaceBridge):
        if _gain(view, replace(state, bridges=(*state.bridges, bridge.hex))) > 0:
            return bridge
    reached = {stop.hex for stop in network.reach(state, company).stops}
    places = [*state.border_tiles.values(), *(action.hex for action, _ in view.offered(PlaceBorderTile))]
    for west, east in permutations((at for at in places if at in reached), 2):
        after = replace(state, border_tiles={"W": west, "E": east})
        if BORDER_HEXES[west] + BORDER_HEXES[east] == "WE" and view.revenue(
            company, state=after
        ) > view.revenue(company):
            return PlaceBorderTile(east if "W" in state.border_tiles else west)
    return None


def _with_stations(state: De18State, company: De18Company, stations: tuple[Stop, ...]) -> De18State:
    return replace(state, companies={**state.companies, company.id: replace(company, stations=stations)})


def station(view: De18Outlook) -> Action:
    state, company = view.state, view.state.company

    def worth(stop: Stop) -> float:
        return (
            _gain(view, _with_stations(state, company, (*company.stations, stop))) + promise(state, stop) / 2
        )

    best = max((action for action, _ in view.offered(PlaceStation)), key=lambda action: worth(action.stop))
    return best if worth(best.stop) >= 25 or company.spare > 1 or view.rounds_left < 4 else Pass()


def restation(view: De18Outlook) -> Action:
    """The better city for a company of its own, and the worse for a rival's."""
    state, surveyor = view.state, appraiser(view.state)
    owner = state.companies[state.operation.lifted[0]]

    def worth(action: PlaceStation) -> float:
        prospects = surveyor.prospects(state, replace(owner, stations=(*owner.stations, action.stop)))
        return prospects if owner.president == view.seat else -prospects

    return max((action for action, _ in view.offered(PlaceStation)), key=worth)


def lift(view: De18Outlook) -> Action:
    company = view.state.companies[asked(view.state).company]

    def left(action: LiftStation) -> tuple[int, float]:
        after = _with_stations(view.state, company, without(company.stations, action.stop))
        revenue = view.revenue(after.companies[company.id], view.planned_fleet(company), after)
        return revenue, -promise(view.state, action.stop)

    return max((action for action, _ in view.offered(LiftStation)), key=left)
