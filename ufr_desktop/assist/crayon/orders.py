"""All that the host keeps for a seat: its trip, the order to its ship, and its wish."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.ways import landlords
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.routes import ProposedRoute, Router
from ufr_desktop.crayon.state import Card, Crossing
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View


class ShipOrder(Struct, frozen=True):
    """For the cross-over ship that cast off in that round."""

    cast_off: int
    goal: Post | None = None  # sail on toward this corner or port
    wait: bool = False  # keep it waiting without being asked


class Wish(Struct, frozen=True):
    """What one partner asks of the other."""

    goods: tuple[str, ...] = ()  # as the sending realm names them
    ecu: int = 0
    spell: bool = False
    landing: str = ""  # the ferry planned for a first landfall


class SeatOrders(Struct, frozen=True, omit_defaults=True):
    """All that the host keeps for one seat. Saves hold it field by field."""

    trip: TripOrders = TripOrders()
    ship: ShipOrder | None = None
    wish: Wish = Wish()
    borrow: bool = False  # ER-73: the trip may borrow what it lacks
    discard: tuple[Card, ...] = ()  # ID-13, ER-13: this hand goes at the next play, unless a trip has stops

    def discards(self, hand: tuple[Card, ...]) -> bool:
        return bool(hand) and self.discard == hand and not self.trip.stops

    def for_ship(self, crossing: Crossing | None) -> ShipOrder | None:
        """An order lapses with the ship that it was given to."""
        return self.ship if self.ship and crossing and self.ship.cast_off == crossing.cast_off else None


def noticing(view: View, realm: Realm, orders: TripOrders) -> TripOrders:
    """The player has seen the events now in force."""
    return replace(orders, events_seen=tuple(event.number for event in view.table.lands[realm].events))


def agreeing(view: View, company: int, realm: Realm, orders: TripOrders) -> TripOrders:
    """The player has seen the fees that the planned ways now cost (ID-29, ER-32)."""
    if realm not in view.table.companies[company].railways or not orders.fit(view.boards[realm]):
        return orders
    rails, stops = Rails(view, company, realm), []
    for stop in orders.stops:
        rivals = {*stop.rivals, *landlords(rails, stop.way)}
        stops.append(replace(stop, rivals=tuple(sorted(rivals))))
    return replace(orders, stops=tuple(stops))


def uses(orders: TripOrders, sections: Iterable[tuple[Post, Post]]) -> bool:
    """Whether the trip would run on any of these, or build it."""
    hops = (*orders.line, *orders.feeder, *(hop for stop in orders.stops for hop in pairwise(stop.way)))
    return not {section(*hop) for hop in hops}.isdisjoint(section(*pair) for pair in sections)


def journey(view: View, company: int, realm: Realm, orders: TripOrders) -> list[ProposedRoute]:
    """The way to each stop in turn, as far as there is one. Each route begins at the train."""
    routes: list[ProposedRoute] = []
    if view.table.companies[company].railways[realm].train.at is not None:
        for stop in orders.stops:
            router = Router(view, company, realm, stop.fast, orders.line, routes[-1].end if routes else None)
            route = router.route(stop.goals(view.boards[realm]))
            if route is None:
                break
            routes.append(route)
    return routes


def sail_toward(view: View, goal: Post) -> do.Sail | do.GoAshore | None:
    """One ship phase on the way to a sea point or port. An outbound ship leaves from its corner."""
    crossing, board = view.company.crossing, view.board
    assert crossing is not None and crossing.at is not None
    course = seafaring.course(board, crossing.at, goal)
    if course is None:
        return None
    if not course and goal in board.ports:
        return do.GoAshore()
    speed = SHIPS[crossing.ship].speed
    if seafaring.storm(view) and goal in board.ports:
        course = course[:-1]
    leave = crossing.outbound and goal == board.corners.get(crossing.corner or "") and len(course) < speed
    return do.Sail(course[:speed], leave)
