"""One of `hard`'s tours as the orders that a person could have given."""

import copy
from collections.abc import Iterator

from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.jobs import Deed, JobStop
from ufr_desktop.bots.crayon.planning.legs import Legs
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.tours import Tour
from ufr_desktop.bots.crayon.planning.trip import PlannedTrip, stop_for, ways_for, works_for
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE


def stops_of(books: Books, tour: Tour, legs: Legs) -> tuple[TripStop, ...]:
    """Jobs at one milepost share a stop."""
    stops: list[TripStop] = []
    calls = _errands(books, PlannedTrip.of(tour, legs))
    for job, way, errands_here in zip(tour.stops, ways_for(tour, legs), calls, strict=True):
        place = job.place
        if stops and len(way) == 1:
            earlier = stops.pop()
            place = place if earlier.whole_city else earlier.post
            way, errands_here = earlier.way, earlier.errands + errands_here
        stops.append(stop_for(books.view, place, errands_here, way))
    return tuple(stops)


def _errands(books: Books, planned: PlannedTrip) -> Iterator[tuple[Errand, ...]]:
    """For each job, with the amounts that the cash will allow by then."""
    view, style = books.view, books.style
    works, paid, fetched_for = works_for(view, planned.hops), 0, set[JobStop]()
    for index, (at, job) in enumerate(planned.stops):
        good = good_of(view, job.load, view.realm) if job.load else ""
        spent = sum(work.price for work in works if work.hop < at) + sum(hop.fee for hop in planned.hops[:at])
        then = copy.copy(books)
        then.money += paid - round(spent)
        match job.deed:
            case Deed.PICK_UP:
                later = (other for _, other in planned.stops[index:] if other not in fetched_for)
                user = next(other for other in later if other.load == job.load and other.slots < 0)
                fetched_for.add(user)
                yield (Errand("pick up", good, user.card),)
            case Deed.DELIVER:
                paid += job.cash
                yield (Errand("deliver", good, job.card),)
            case Deed.BUY_SPELLS:
                spare = planned.spare_cash(view, works, style.working_cash) - style.home_cash
                count = max(min(errands.spells_wanted(books), 1 + int(spare) // SPELL_PRICE), 1)
                paid -= count * SPELL_PRICE
                yield (Errand("buy spells", amount=count),)
            case Deed.EXCHANGE:
                amount = -books.ecu if job.cash > 0 else then.ecu_to_send() - books.ecu
                yield (Errand("exchange", amount=amount),)
            case Deed.LAUNCH:
                ecu = then.ecu_to_send()
                city = view.board.city_at.get(job.place) if isinstance(job.place, int) else None
                crossing = Errand("cross over", good, amount=ecu)
                if view.realm is Realm.IRON_DRAGON and city and city.exchange and ecu > books.ecu:
                    yield crossing, Errand("exchange", amount=ecu - books.ecu)
                else:
                    yield (crossing,)
            case Deed.MEET:
                paid += job.cash
                yield (Errand("meet", good),)
