"""A tour as a trip: the stops, ways and errands that a person could have given."""

import copy
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.bots.crayon.graph.travel_graph import Target
from ufr_desktop.bots.crayon.planning import spells
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.tours import Tour
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of, keeping
from ufr_desktop.crayon.plans.ways import Way, landlords
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View


def trip_of(books: Books, tour: Tour, legs: Legs) -> TripOrders:
    view, stops = books.view, list[TripStop]()
    for job, way, calls in zip(tour.stops, ways_for(tour, legs), _errands(books, tour), strict=True):
        stop = stop_for(view, job.place, calls, way)
        if stops and len(way) == 1:  # it is where the stop before is
            before = stops.pop()
            here = stop if before.whole_city else before
            stop = replace(here, errands=before.errands + calls, way=before.way, rivals=before.rivals)
        stops.append(stop)
    trip = TripOrders(tuple(stops))
    if not any(trip.errands("buy spells")):
        return trip
    count = max(spells_to_buy(books, trip, 1), 1)
    more = [
        [replace(errand, amount=count) if errand.kind == "buy spells" else errand for errand in stop.errands]
        for stop in stops
    ]
    return keeping(trip, more)


def spells_to_buy(books: Books, trip: TripOrders, planned: int = 0) -> int:
    """Those that the trip pays for already, and as many more as are wanted and its cash can spare."""
    style = books.style
    spare = Budget(books.view, trip).spare(afterwards=style.working_cash)
    spare -= style.reserve if style.trades else style.home_cash
    return min(spells.wanted(books), planned + spare // SPELL_PRICE)


def ways_for(tour: Tour, legs: Legs) -> list[Way]:
    """The way to each of the tour's stops, with the sea points of its voyages."""
    travel_graph, train, board = legs.travel_graph, legs.train, legs.travel_graph.board
    ways: list[Way] = []
    for leg in tour.legs:
        nodes = legs.ways.nodes(leg)
        way = [travel_graph.post(nodes[0])]
        if train.aboard and train.at is not None and not ways:
            way = [train.at, *(seafaring.course(board, train.at, way[0]) or ())]
        for node, other in pairwise(nodes):
            post = travel_graph.post(other)
            way += seafaring.course(board, way[-1], post) or () if legs.ways.by_sea(node, other) else [post]
        ways.append(tuple(way))
    leaving = next((index for index, way in enumerate(ways) if len(way) > 1), None)
    if train.at is None and leaving is not None and board.inside_city(*ways[leaving][:2]):
        ways[: leaving + 1] = [*[ways[leaving][1:2]] * leaving, ways[leaving][1:]]  # it starts at the edge
    return ways


def stop_for(view: View, place: Target, errands: tuple[Errand, ...], way: Way) -> TripStop:
    """The fees on its way are agreed to."""
    rivals = landlords(Rails(view, view.me, view.realm), way)
    if isinstance(place, str):
        return TripStop(view.board.cities[place].centre, errands, True, rivals=rivals, way=way)
    return TripStop(place, errands, rivals=rivals, way=way)


def _errands(books: Books, tour: Tour) -> Iterator[tuple[Errand, ...]]:
    """For each of its stops. What goes aboard a ship is reckoned from the money that there will be then."""
    view, fetched_for = books.view, set[JobStop]()
    track, gained = 0, 0.0
    for index, (job, leg) in enumerate(zip(tour.stops, tour.legs, strict=True)):
        good = good_of(view, job.load, view.realm) if job.load else ""
        track, gained = track | leg.track, gained - leg.fee
        then = copy.copy(books)
        then.money += round(gained) - track.bit_count()
        if job.deed not in (Deed.EXCHANGE, Deed.LAUNCH):
            gained += job.cash
        match job.deed:
            case Deed.PICK_UP:
                later = (other for other in tour.stops[index:] if other not in fetched_for)
                user = next((other for other in later if other.load == job.load and other.slots < 0), job)
                fetched_for.add(user)
                yield (Errand("pick up", good, user.card),)
            case Deed.DELIVER:
                yield (Errand("deliver", good, job.card),)
            case Deed.BUY_SPELLS:
                yield (Errand("buy spells", amount=1),)
            case Deed.EXCHANGE:
                yield (Errand("exchange", amount=(0 if job.cash > 0 else then.ecu_to_send()) - books.ecu),)
            case Deed.LAUNCH:
                ecu = then.ecu_to_send()
                city = view.board.city_at.get(job.place) if isinstance(job.place, int) else None
                hire = Errand("cross over", good, amount=ecu)
                if view.realm is Realm.IRON_DRAGON and city and city.exchange and ecu > books.ecu:
                    yield hire, Errand("exchange", amount=ecu - books.ecu)
                else:
                    yield (hire,)
            case Deed.VISIT:  # the driver takes what is worth having
                yield ()
            case _:
                yield (Errand("meet", good),)
