"""Lighting a demand on both boards, and turning it into orders."""

from msgspec.structs import replace

from ufr_desktop.assist.crayon.trips import DemandTrip, trips, worth
from ufr_desktop.boards.model import City, Demand, Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.boards.aiming import line_marks
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.theme import GREEN, OXBLOOD

_BY_THE_CITY = 2  # sections from a city to its port
_SEA = "#1f5f8b"


def _trips(side: RealmSide, card: Card, demand: Demand) -> list[DemandTrip]:
    if side.railway is None:
        return []
    return trips(side.line_planner, card, demand, side.orders)


def lights(side: RealmSide, card: Card, demand: Demand) -> dict[Realm, list[Mark]]:
    """Its sources with what the track would cost, its city, and the other realm's sources at double."""
    board, money, view = side.board, side.realm.money, side.view
    symbol, found = board.goods[demand.load].symbol, _trips(side, card, demand)
    costs = {trip.source.name: trip.cost for trip in found if trip.source}
    here: list[Mark] = line_marks(side, found[0].sections, 0) if found else []
    for city in board.sources[demand.load]:
        words = f"{city.name}\ntrack {money(costs[city.name])}" if city.name in costs else city.name
        here.append(marks.Glow(city.centre, words, GREEN, symbol))
    pays = worth(view, side.company, side.realm, demand) if found else demand.payoff
    words = f"{demand.city} pays {money(pays)}"
    words += f"\ntrack {money(found[0].cost)}" if found and found[0].source is None else ""
    here.append(marks.Glow(board.cities[demand.city].centre, words, OXBLOOD, "coins"))
    here += _by_sea(side, found[0].source if found else None, board.cities[demand.city])
    other = side.realm.other
    good = cargo.same_good(view, demand.load, side.realm, other) if view.options.cross_over else None
    if good is None:
        return {side.realm: here}
    doubled = f"{good} from here pays {money(cargo.payoff(demand, Load(good, other), side.realm))}"
    there = [
        marks.Glow(source.centre, f"{source.name}\n{doubled}", GREEN, symbol)
        for source in view.boards[other].sources[good]
    ]
    return {side.realm: here, other: list(there)}


def _by_sea(side: RealmSide, source: City | None, city: City) -> list[Mark]:
    """Where both cities have a port close by, a ship may save the track."""
    board = side.board

    def harbour(town: City) -> Post | None:
        near = board.within(town.posts, _BY_THE_CITY)
        return min((post for post in near if post in board.ports), key=near.__getitem__, default=None)

    start, end = (harbour(source), harbour(city)) if source and board.sea_links else (None, None)
    course = None if start is None or end is None else seafaring.course(board, start, end)
    if not course or start is None:
        return []
    words = f"or by ship: {counted(len(course), 'step')}"
    return [
        marks.RouteMark((start, *course), _SEA, 0),
        marks.Tag(course[len(course) // 2], words, _SEA, "ship"),
    ]


def take_on(side: RealmSide, card: Card, demand: Demand) -> None:
    """Add the cheapest way of meeting the demand to the orders. Nothing is played yet."""
    orders = side.orders
    if not side.may_plan or side.railway is None or card not in side.railway.hand:
        return
    if any(errand.card == card for stop in orders.stops for errand in stop.errands):
        side.controller.notify("Your orders already use that card. Clear them to choose afresh.", side.realm)
    elif found := _trips(side, card, demand):
        side.give(replace(orders, stops=orders.stops + found[0].stops, line=orders.line + found[0].sections))
    else:
        side.controller.notify(f"No track of yours can take {demand.load} to {demand.city}.", side.realm)
