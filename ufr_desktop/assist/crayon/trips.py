"""What a player would do at a stop, and what it would take to meet one demand."""

from msgspec import Struct

from ufr_desktop.assist.crayon.orders import Errand, TripOrders, TripStop, journey
from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.upkeep import carried as carried
from ufr_desktop.crayon.plans.upkeep import loads_of
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

_STEP_WORTH = 0.7  # roughly what a train earns for each step


def worth(view: View, company: int, realm: Realm, demand: Demand) -> int:
    """What the demand would pay for the best load that the train has for it."""
    loads = loads_of(view, company, realm)
    fitting = (load for load in loads if cargo.same_good(view, load.good, load.home, realm) == demand.load)
    return max((cargo.payoff(demand, load, realm) for load in fitting), default=demand.payoff)


def wanted_from_overseas(view: View, company: int, realm: Realm) -> dict[str, int]:
    """UFR-13: the most that this realm's hand pays for each of the other realm's goods, the best first."""
    railway, pays = view.table.companies[company].railways.get(realm), dict[str, int]()
    for demand in (
        each for card in (railway.hand if railway else ()) for each in view.boards[realm].cards[card]
    ):
        if good := cargo.same_good(view, demand.load, realm, realm.other):
            pays[good] = max(pays.get(good, 0), cargo.payoff(demand, Load(good, realm.other), realm))
    return dict(sorted(pays.items(), key=lambda entry: -entry[1]))


def usual_errands(
    view: View, company: int, realm: Realm, city: City, earlier: tuple[TripStop, ...] = ()
) -> tuple[Errand, ...]:
    """Deliver what pays here, then fill free slots with what the hand asks for."""
    board, railway = view.boards[realm], view.table.companies[company].railways[realm]
    goods = carried(view, company, realm, earlier)
    spent = {errand.card for stop in earlier for errand in stop.errands if errand.kind == "deliver"}
    demands = [(card, demand) for card in railway.hand for demand in board.cards[card]]
    demands.sort(key=lambda entry: -entry[1].payoff)
    errands = []
    for card, demand in demands:
        if card not in spent and demand.city == city.name and demand.load in goods:
            errands.append(Errand("deliver", demand.load, card))
            goods.remove(demand.load)
            spent.add(card)
    spare, supply = list(goods), dict(view.table.lands[realm].supply)
    for card, demand in demands:
        if card in spent or demand.load not in city.goods:
            continue
        if demand.load in spare:
            spare.remove(demand.load)
        elif len(goods) < LOCOMOTIVES[realm][railway.train.kind].slots and supply[demand.load]:
            errands.append(Errand("pick up", demand.load))
            goods.append(demand.load)
            supply[demand.load] -= 1
        spent.add(card)
    return tuple(errands)


class DemandTrip(Struct, frozen=True):
    """One way to meet a demand."""

    source: City | None  # None if the load is on the train
    sections: Sections
    cost: int
    stops: tuple[TripStop, ...]


def trips(line_planner: LinePlanner, card: Card, demand: Demand, orders: TripOrders) -> list[DemandTrip]:
    """After the orders that stand, from each source that the train could reach, the best first."""
    view, company, realm = line_planner.view, line_planner.company, line_planner.realm
    city, ranked = line_planner.board.cities[demand.city], []
    aboard = demand.load in carried(view, company, realm, orders.stops)
    deliver = TripStop(city.centre, (Errand("deliver", demand.load, card),), whole_city=True)
    for source in [None] if aboard else line_planner.board.sources[demand.load]:
        fetch = (
            [TripStop(source.centre, (Errand("pick up", demand.load),), whole_city=True)] if source else []
        )
        sections, complete = _track(line_planner, source, city, orders.line)
        trip = DemandTrip(source, sections, line_planner.quote(sections).price, (*fetch, deliver))
        whole = TripOrders(orders.stops + trip.stops, orders.line + sections)
        routes = journey(view, company, realm, whole)
        if len(routes) == len(whole.stops):
            ranked.append((0, trip.cost + routes[-1].end.fees + _STEP_WORTH * len(routes[-1].halts), trip))
        elif complete:  # the train is not on the board, or not on this network
            ranked.append((1, trip.cost, trip))
    return [trip for *_, trip in sorted(ranked, key=lambda entry: entry[:2])]


def _track(
    line_planner: LinePlanner, source: City | None, city: City, planned: Sections
) -> tuple[Sections, bool]:
    """What to build, and whether it reaches both cities. A full city is left to rivals' track."""
    sections: Sections = ()
    complete = True
    for goal in filter(None, (source, city)):
        # With no track yet, the second line must still join the first, however short that is.
        first = (
            [source.centre]
            if source and goal is city and not (line_planner.own or planned or sections)
            else []
        )
        line = line_planner.line([*first, goal.centre], planned=planned + sections)
        sections += line.sections if line else ()
        complete = complete and line is not None
    return sections, complete
