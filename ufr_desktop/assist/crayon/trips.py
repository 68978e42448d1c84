"""What a player would do at a stop, and what a demand is worth to them."""

from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.plans.upkeep import carried, loads_of
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View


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
