"""Instant changes to a trip. Each gives a rough trip, which `replan` puts in order and finds the ways for."""

import math

from msgspec.structs import replace

from ufr_desktop.boards.model import Board, City, Demand, Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import carried, dropping, keeping, needed_aboard
from ufr_desktop.crayon.state import Card
from ufr_desktop.crayon.view import View


def is_ticked(view: View, company: int, realm: Realm, trip: TripOrders, card: Card, demand: Demand) -> bool:
    board = view.boards[realm]
    return any(
        stop.post in board.cities[demand.city].posts and Errand("deliver", demand.load, card) in stop.errands
        for stop in trip.stops
    )


def tick(view: View, company: int, realm: Realm, trip: TripOrders, card: Card, demand: Demand) -> TripOrders:
    """Add the demand, in place of any other of its card. A load that is aboard or fetched anyway is used."""
    board, trip = view.boards[realm], untick(view, company, realm, trip, card)
    city, stops = board.cities[demand.city], list(trip.stops)
    sources = board.sources[demand.load]
    if sources and demand.load not in carried(view, company, realm, trip.stops):
        spot = board.posts[city.centre].at
        nearest = min(sources, key=lambda source: math.dist(board.posts[source.centre].at, spot))
        stops.append(city_stop(nearest, Errand("pick up", demand.load, card)))
    stops.append(city_stop(city, Errand("deliver", demand.load, card)))
    return _changed(trip, stops)


def untick(view: View, company: int, realm: Realm, trip: TripOrders, card: Card) -> TripOrders:
    """Without the card's delivery and the pick-up for it."""
    return dropping(trip, lambda errand: errand.card == card)


def move_stop(view: View, company: int, realm: Realm, trip: TripOrders, index: int, to: int) -> TripOrders:
    """Put the stop at that place and pin it. A pick-up that would follow its delivery moves as well."""
    stops = list(trip.stops)
    moved = replace(stops.pop(index), pinned=True)
    before, after = stops[:to], stops[to:]
    fetches = [stop for stop in after if _cards(stop, "pick up") & _cards(moved, "deliver")]
    brings = [stop for stop in before if _cards(stop, "deliver") & _cards(moved, "pick up")]
    before = [stop for stop in before if stop not in brings] + fetches
    after = brings + [stop for stop in after if stop not in fetches]
    return _changed(trip, [*before, moved, *after])


def pin(
    view: View, company: int, realm: Realm, trip: TripOrders, index: int, pinned: bool = True
) -> TripOrders:
    stops = list(trip.stops)
    stops[index] = replace(stops[index], pinned=pinned)
    return replace(trip, stops=tuple(stops))


def remove_stop(view: View, company: int, realm: Realm, trip: TripOrders, index: int) -> TripOrders:
    """Without the stop, the pick-ups for its deliveries, and the deliveries that needed its loads."""
    gone = trip.stops[index]
    cards = _cards(gone, "pick up") | _cards(gone, "deliver")
    rest = _changed(trip, [*trip.stops[:index], *trip.stops[index + 1 :]])
    rest = dropping(rest, lambda errand: errand.card in cards)
    aboard = carried(view, company, realm)
    for good in (errand.good for errand in gone.errands if errand.kind in ("pick up", "meet")):
        fetched = {errand.card for errand in rest.errands("pick up")}
        users = [job for job in rest.errands("deliver") if job.good == good and job.card not in fetched]
        if users and needed_aboard(rest)[good] > aboard.count(good):
            rest = untick(view, company, realm, rest, users[-1].card)
    return rest


def sources(view: View, company: int, realm: Realm, trip: TripOrders, card: Card) -> list[City]:
    """The cities that supply the load of the card's ticked demand. A pick-up errand names its card."""
    goods = [errand.good for errand in trip.errands("deliver") if errand.card == card]
    return list(view.boards[realm].sources[goods[0]]) if goods else []


def choose_source(
    view: View, company: int, realm: Realm, trip: TripOrders, card: Card, city: City | None
) -> TripOrders:
    """Fetch the card's load from that city or, with None, leave the choice to planning again."""
    if city is None:
        errands = [
            [replace(errand, chosen=False) if errand.card == card else errand for errand in stop.errands]
            for stop in trip.stops
        ]
        return keeping(trip, errands)
    rest = dropping(trip, lambda errand: errand.kind == "pick up" and errand.card == card)
    stops = list(rest.stops)
    for index, stop in enumerate(rest.stops):
        for errand in stop.errands:
            if errand.kind == "deliver" and errand.card == card:
                stops.insert(index, city_stop(city, Errand("pick up", errand.good, card, chosen=True)))
    return _changed(rest, stops)


def add_purchase(view: View, company: int, realm: Realm, trip: TripOrders, purchase: Purchase) -> TripOrders:
    """Upgrades follow one another. A foreman takes the place of any other that was to be hired."""
    kept = [old for old in trip.purchases if old != purchase and not old.kind == purchase.kind == "foreman"]
    return replace(trip, purchases=(*kept, purchase))


def remove_purchase(
    view: View, company: int, realm: Realm, trip: TripOrders, purchase: Purchase
) -> TripOrders:
    """The upgrades that would have followed an upgrade go with it."""
    if purchase not in trip.purchases:
        return trip
    index = trip.purchases.index(purchase)
    later = [other for other in trip.purchases[index + 1 :] if other.kind != purchase.kind]
    return replace(trip, purchases=(*trip.purchases[:index], *later))


def places_for(view: View, company: int, realm: Realm, errand: Errand) -> list[Post]:
    """Where spells can be bought, money exchanged, a cross-over ship hired, or the company's ship met."""
    board, crossing = view.boards[realm], view.table.companies[company].crossing
    cities = [board.cities[name] for name in sorted(board.cities)]
    if not view.options.cross_over:
        return []
    match errand.kind:
        case "buy spells":
            return [city.centre for city in cities if city.sells_spells]
        case "exchange":
            return [city.centre for city in cities if city.exchange]
        case "cross over":
            return sorted(board.ports)
        case "meet" if crossing and crossing.bound_for is realm and crossing.destination is not None:
            return [crossing.destination]
    return []


def add_errand(
    view: View, company: int, realm: Realm, trip: TripOrders, errand: Errand, post: Post | None = None
) -> TripOrders:
    """Add spells, an exchange, a crossing or a meeting, in place of any other of its kind.

    With no `post`, planning chooses among `places_for`. If there are none, nothing is added.
    """
    places, board = places_for(view, company, realm, errand), view.boards[realm]
    if post is None and not places:
        return trip
    rest = remove_errand(view, company, realm, trip, errand)
    stop = _stop_for(board, replace(errand, chosen=post is not None), places[0] if post is None else post)
    return _changed(rest, [*rest.stops, stop])


def remove_errand(view: View, company: int, realm: Realm, trip: TripOrders, errand: Errand) -> TripOrders:
    """Without the spells, the exchange, the crossing or the meeting: whichever kind this errand is."""
    return dropping(trip, lambda other: other.kind == errand.kind)


def city_stop(city: City, *errands: Errand) -> TripStop:
    return TripStop(city.centre, errands, whole_city=True)


def _stop_for(board: Board, errand: Errand, post: Post) -> TripStop:
    at_port = errand.kind in ("cross over", "meet") or post not in board.city_at
    return TripStop(post, (errand,)) if at_port else city_stop(board.city_at[post], errand)


def _cards(stop: TripStop, kind: str) -> set[Card]:
    return {errand.card for errand in stop.errands if errand.kind == kind and errand.card}


def _changed(trip: TripOrders, stops: list[TripStop]) -> TripOrders:
    return replace(trip, stops=tuple(stops), shortfall_seen=0)
