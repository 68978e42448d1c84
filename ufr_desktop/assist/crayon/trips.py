"""What a player would do at a stop, and what it would take to meet one demand."""

from msgspec import Struct

from ufr_desktop.assist.crayon.orders import Errand, TripOrders, TripStop, journey
from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.state import Card, CrossingStage, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

_STEP_WORTH = 0.7  # roughly what a train earns for each step


def loads_of(view: View, company: int, realm: Realm) -> list[Load]:
    """What the train will have once its ship is loaded or unloaded."""
    it = view.table.companies[company]
    loads, crossing = list(it.railways[realm].train.loads), it.crossing
    if crossing and crossing.load and crossing.lies_in is realm:
        if crossing.stage is CrossingStage.UNLOADING:
            loads.append(crossing.load)
        elif crossing.stage is CrossingStage.LOADING and crossing.load in loads:
            loads.remove(crossing.load)
    return loads


def worth(view: View, company: int, realm: Realm, demand: Demand) -> int:
    """What the demand would pay for the best load that the train has for it."""
    loads = loads_of(view, company, realm)
    fitting = (it for it in loads if cargo.same_good(view, it.good, it.home, realm) == demand.load)
    return max((cargo.payoff(demand, load, realm) for load in fitting), default=demand.payoff)


def wanted_from_overseas(view: View, company: int, realm: Realm) -> dict[str, int]:
    """UFR-13: the most that this realm's hand pays for each of the other realm's goods, the best first."""
    railway, pays = view.table.companies[company].railways.get(realm), dict[str, int]()
    for demand in (it for card in (railway.hand if railway else ()) for it in view.boards[realm].cards[card]):
        if good := cargo.same_good(view, demand.load, realm, realm.other):
            pays[good] = max(pays.get(good, 0), cargo.payoff(demand, Load(good, realm.other), realm))
    return dict(sorted(pays.items(), key=lambda it: -it[1]))


def carried(view: View, company: int, realm: Realm, stops: tuple[TripStop, ...] = ()) -> list[str]:
    """The train's loads after those stops, by this realm's names."""
    goods = [cargo.same_good(view, it.good, it.home, realm) or "" for it in loads_of(view, company, realm)]
    for errand in (errand for stop in stops for errand in stop.errands):
        if errand.kind == "pick up":
            goods.append(errand.good)
        elif errand.good in goods:
            goods.remove(errand.good)
    return goods


def usual_errands(
    view: View, company: int, realm: Realm, city: City, earlier: tuple[TripStop, ...] = ()
) -> tuple[Errand, ...]:
    """Deliver what pays here, then fill free slots with what the hand asks for."""
    board, railway = view.boards[realm], view.table.companies[company].railways[realm]
    goods = carried(view, company, realm, earlier)
    spent = {errand.card for stop in earlier for errand in stop.errands}
    demands = [(card, demand) for card in railway.hand for demand in board.cards[card]]
    demands.sort(key=lambda it: -it[1].payoff)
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
    return [trip for *_, trip in sorted(ranked, key=lambda it: it[:2])]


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
