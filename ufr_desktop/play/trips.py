"""What a player would do at a stop, and what it would take to meet one demand."""

from dataclasses import dataclass

from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import cargo
from ufr_desktop.crayon.pieces import LOCOMOTIVES
from ufr_desktop.crayon.state import Card, Load, Stage
from ufr_desktop.crayon.survey import Sections, Survey
from ufr_desktop.crayon.view import View
from ufr_desktop.play.orders import Errand, Orders, Stop, journey

_STEP_WORTH = 0.7  # roughly what a train earns for each step


def loads_of(view: View, company: int, realm: Realm) -> list[Load]:
    """What the train will have once its ship is loaded or unloaded."""
    it = view.table.companies[company]
    loads, crossing = list(it.railways[realm].train.loads), it.crossing
    if crossing and crossing.load and crossing.lies_in is realm:
        if crossing.stage is Stage.UNLOADING:
            loads.append(crossing.load)
        elif crossing.stage is Stage.LOADING and crossing.load in loads:
            loads.remove(crossing.load)
    return loads


def worth(view: View, company: int, realm: Realm, demand: Demand) -> int:
    """What the demand would pay for the best load that the train has for it."""
    loads = loads_of(view, company, realm)
    fitting = (it for it in loads if cargo.same_good(view, it.good, it.home, realm) == demand.load)
    return max((cargo.payoff(demand, load, realm) for load in fitting), default=demand.payoff)


def carried(view: View, company: int, realm: Realm, stops: tuple[Stop, ...] = ()) -> list[str]:
    """The train's loads after those stops, by this realm's names."""
    goods = [cargo.same_good(view, it.good, it.home, realm) or "" for it in loads_of(view, company, realm)]
    for errand in (errand for stop in stops for errand in stop.errands):
        if errand.kind == "pick up":
            goods.append(errand.good)
        elif errand.good in goods:
            goods.remove(errand.good)
    return goods


def usual_errands(
    view: View, company: int, realm: Realm, city: City, earlier: tuple[Stop, ...] = ()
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


@dataclass(frozen=True)
class Trip:
    """One way to meet a demand."""

    source: City | None  # None if the load is on the train
    sections: Sections
    cost: int
    stops: tuple[Stop, ...]


def trips(survey: Survey, card: Card, demand: Demand, orders: Orders) -> list[Trip]:
    """After the orders that stand, from each source that track can reach, the best first."""
    board, planned, found = survey.board, orders.line, []
    aboard = demand.load in carried(survey.view, survey.company, survey.realm, orders.stops)
    city = board.cities[demand.city]
    deliver = Stop(city.centre, (Errand("deliver", demand.load, card),), whole_city=True)
    for source in [None] if aboard else board.sources[demand.load]:
        sections: Sections = ()
        for goal in filter(None, (source, city)):
            # With no track yet, the second line must still join the first, however short that is.
            fresh = source and goal is city and not (survey.own or planned or sections)
            stops = [source.centre, goal.centre] if source and fresh else [goal.centre]
            line = survey.line(stops, planned=planned + sections)
            if line is None:
                break
            sections += line.sections
        else:
            fetch = (
                [Stop(source.centre, (Errand("pick up", demand.load),), whole_city=True)] if source else []
            )
            found.append(Trip(source, sections, sum(survey.prices(sections)), (*fetch, deliver)))
    return sorted(found, key=lambda trip: _burden(survey, orders, trip)) if len(found) > 1 else found


def _burden(survey: Survey, orders: Orders, trip: Trip) -> float:
    """Track, fees and running time together."""
    whole = Orders(orders.stops + trip.stops, orders.line + trip.sections)
    routes = journey(survey.view, survey.company, survey.realm, whole)
    if len(routes) < len(whole.stops):
        return trip.cost + _STEP_WORTH * len(survey.board.posts) * bool(routes)
    return trip.cost + routes[-1].end.fees + _STEP_WORTH * len(routes[-1].halts)
