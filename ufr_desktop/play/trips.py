"""What a player would do at a stop, and what it would take to meet one demand."""

from dataclasses import dataclass

from ufr_desktop.boards.model import City, Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import cargo
from ufr_desktop.crayon.pieces import LOCOMOTIVES
from ufr_desktop.crayon.state import Card
from ufr_desktop.crayon.survey import Proposal, Sections, Survey
from ufr_desktop.crayon.view import View
from ufr_desktop.play.orders import Errand, Stop


def carried(view: View, company: int, realm: Realm, stops: tuple[Stop, ...] = ()) -> list[str]:
    """The train's loads after those stops, by this realm's names."""
    train = view.table.companies[company].railways[realm].train
    goods = [cargo.same_good(view, load.good, load.home, realm) or "" for load in train.loads]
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
    lines: tuple[Proposal, ...]
    sections: Sections
    cost: int
    stops: tuple[Stop, ...]


def trips(survey: Survey, card: Card, demand: Demand, planned: Sections, aboard: bool) -> list[Trip]:
    """From each source that track can reach, the cheapest first."""
    board, found = survey.board, []
    city = board.cities[demand.city]
    deliver = Stop(city.centre, (Errand("deliver", demand.load, card),), whole_city=True)
    for source in [None] if aboard else board.sources[demand.load]:
        lines: list[Proposal] = []
        sections: Sections = ()
        for goal in filter(None, (source, city)):
            # With no track yet, the second line must still join the first, however short that is.
            fresh = source and goal is city and not (survey.own or planned or sections)
            stops = [source.centre, goal.centre] if source and fresh else [goal.centre]
            line = survey.line(stops, planned=planned + sections)
            if line is None:
                break
            lines.append(line)
            sections += line.sections
        else:
            fetch = (
                [Stop(source.centre, (Errand("pick up", demand.load),), whole_city=True)] if source else []
            )
            found.append(
                Trip(source, tuple(lines), sections, sum(survey.prices(sections)), (*fetch, deliver))
            )
    return sorted(found, key=lambda trip: trip.cost)
