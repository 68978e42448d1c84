"""Where a computer player lays track and places stations."""

from msgspec.structs import replace

from ufr_desktop.bots.de18.outlook import Outlook
from ufr_desktop.bots.de18.survey import promise, site_worth, survey
from ufr_desktop.de18 import lays, loans, network
from ufr_desktop.de18.actions import (
    Action,
    LayTile,
    LiftStation,
    Pass,
    PlaceBorderTile,
    PlaceBridge,
    PlaceStation,
)
from ufr_desktop.de18.board import BORDER_HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import Company, State, Stop
from ufr_desktop.de18.steps.stage import asked
from ufr_desktop.de18.steps.station import place_station
from ufr_desktop.de18.steps.track import lay_tile
from ufr_desktop.de18.table import Table, without
from ufr_desktop.de18.tiles import piece_at

_LOAN_BOTHER = 25  # a lay must be this much better if it takes a loan
_LEAST_USE = 4  # a lay that is worth less only clutters the map


def home(view: Outlook) -> Action:
    sites = [action for action, _ in view.offered(PlaceStation)]
    return max(sites, key=lambda site: site_worth(view.state, site.stop) * view.whim(site.stop))


def track(view: Outlook) -> Action:
    if power := _power(view):
        return power
    state, company, surveyor = view.state, view.state.company, survey(view.state)
    before, runs = surveyor.prospects(state, company), min(3, view.rounds_left + 1)
    eagerness = min(1.5, view.rounds_left / 4) * (
        1 if view.revenue(company, view.planned_fleet(company)) else 3
    )
    reach, rough = network.reach(state, company), []
    for action, choice in view.offered(LayTile):
        if choice.loans and company.trains and (loans.room(state, company) < 2 or view.rounds_left < 4):
            continue
        lay = lays.check_lay(state, action, reach)
        after = _after(state, lay)
        hope = eagerness * (surveyor.prospects(after, after.company) - before) + lay.bonus
        cost = 0.7 * lay.cost + _LOAN_BOTHER * choice.loans * bool(company.trains) - 8 * bool(action.mine)
        rough.append((hope * view.whim(action) - cost, after, choice, _joins(state, after, action)))
    rough.sort(key=lambda option: -option[0] - 10 * option[3])
    best: tuple[float, Action] = (_LEAST_USE, Pass())
    for hope, after, choice, joins in rough[: view.style.lays_tried]:
        worth = hope + (runs * _gain(view, after) if joins else 0)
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
            _gain(view, _with_stations(state, company, (*company.stations, stop))) + promise(state, stop) / 2
        )

    best = max((action for action, _ in view.offered(PlaceStation)), key=lambda action: worth(action.stop))
    return best if worth(best.stop) >= 25 or company.spare > 1 or view.rounds_left < 4 else Pass()


def restation(view: Outlook) -> Action:
    """The better city for a company of its own, and the worse for a rival's."""
    state, surveyor = view.state, survey(view.state)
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
        return revenue, -promise(view.state, action.stop)

    return max((action for action, _ in view.offered(LiftStation)), key=left)
