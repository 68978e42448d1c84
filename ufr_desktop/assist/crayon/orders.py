"""Standing orders: stops with their errands and a planned line, which carry on over later turns."""

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Post
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.event_cards import EVENT_CARDS, Effect
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.plans.model import Errand as Errand
from ufr_desktop.crayon.plans.model import TripOrders as TripOrders
from ufr_desktop.crayon.plans.model import TripStop as TripStop
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.routes import ProposedRoute, Router
from ufr_desktop.crayon.state import Crossing, PlayPhase
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.trains.movement import MovePlan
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

    def for_ship(self, crossing: Crossing | None) -> ShipOrder | None:
        """An order lapses with the ship that it was given to."""
        return self.ship if self.ship and crossing and self.ship.cast_off == crossing.cast_off else None


class OrderStep(Struct, frozen=True):
    """What orders call for: an action, or a pause with its reason, or neither for now."""

    orders: TripOrders  # as they stand afterwards
    action: do.Action | None = None
    pause: str = ""
    rule: str = ""


def outstanding(view: View, company: int, realm: Realm, orders: TripOrders) -> TripOrders:
    """The orders without what is done by now, or none if they are not for this board."""
    return tidy(view, company, realm, orders)


def noticing(view: View, realm: Realm, orders: TripOrders) -> TripOrders:
    """The player has seen the events now in force."""
    return replace(orders, events_seen=tuple(event.number for event in view.table.lands[realm].events))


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


def news(view: View, orders: TripOrders) -> OrderStep:
    """Orders wait once for an event that began after they were given."""
    fresh = [it.number for it in view.land.events if it.number not in orders.events_seen]
    if not fresh or not (orders.stops or orders.line):
        return OrderStep(orders)
    titles = listed(EVENT_CARDS[view.realm][number].title for number in fresh)
    return OrderStep(
        noticing(view, view.realm, orders), pause=f"{titles} is new. Check your orders, then go on."
    )


def travel(view: View, orders: TripOrders, borrow: bool = False) -> OrderStep:
    """The next thing to do in the operate phase."""
    train, board = view.train, view.board
    while orders.stops and view.play.phase is PlayPhase.OPERATE and not view.play.lost:
        stop, rest = orders.stops[0], orders.stops[1:]
        if train.at is None:
            return OrderStep(orders, do.PlaceTrain(stop.post) if stop.post in board.city_at else None)
        if train.at not in stop.goals(board):
            return _move(view, orders, borrow)
        if stop.errands:
            return _run_errand(view, orders)
        orders = replace(orders, stops=rest)
    return OrderStep(orders)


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


def _move(view: View, orders: TripOrders, borrow: bool) -> OrderStep:
    stop, rest = orders.stops[0], orders.stops[1:]
    routes = journey(view, view.me, view.realm, replace(orders, stops=(stop,)))
    if not routes:
        pause = f"No track leads to {view.board.place(stop.post)}, so the route is given up."
        return OrderStep(replace(orders, stops=()), pause=pause)
    path = routes[0].now
    if view.train.aboard and path and path[-1] in view.board.ports and seafaring.storm(view):
        path = path[:-1]
    if not path or view.play.halted:
        return OrderStep(orders)
    move = do.Move(path, borrow=borrow)
    plan = referee.check(view, move)
    if isinstance(plan, Refusal):
        passing = plan.rule in ("ID-71", "UFR-39", "UFR-41")  # a storm or a duty: just wait
        return (
            OrderStep(orders)
            if passing
            else OrderStep(replace(orders, stops=()), None, plan.reason, plan.rule)
        )
    assert isinstance(plan, MovePlan)
    if new := [rival for rival in plan.rivals if rival not in stop.rivals]:
        agreed = replace(orders, stops=(replace(stop, rivals=(*stop.rivals, *new)), *rest))
        return OrderStep(
            agreed, pause=f"The way now costs a fee to {listed(map(view.name, new))}. Go on to pay it."
        )
    return OrderStep(orders, move)


def _run_errand(view: View, orders: TripOrders) -> OrderStep:
    stop, errand = orders.stops[0], orders.stops[0].errands[0]
    struck = view.board.place(stop.post) in restrictions(view).struck
    if Effect.SEA_STORM in restrictions(view).in_force if errand.kind == "board" else struck:
        return OrderStep(orders)  # wait for the storm or strike to end
    left = replace(stop, errands=stop.errands[1:])
    after = replace(orders, stops=(left, *orders.stops[1:]) if left.errands else orders.stops[1:])
    loads = [
        it for it in view.train.loads if cargo.same_good(view, it.good, it.home, view.realm) == errand.good
    ]
    loads.sort(key=lambda load: load.home is view.realm)  # one that pays double first
    action: do.Action
    if errand.kind == "board":
        action = do.DrawShip()
    elif errand.kind == "pick up":
        action = do.PickUp(errand.good)
    elif not loads:
        return OrderStep(after, pause=f"The train has no {errand.good} to {errand.kind}.")
    else:
        action = do.Deliver(errand.card, loads[0]) if errand.kind == "deliver" else do.Drop(loads[-1])
    verdict = referee.check(view, action)
    if isinstance(verdict, Refusal):
        if verdict.rule in ("UFR-23", "UFR-33"):
            return OrderStep(orders)
        return OrderStep(after, None, f"Cannot {errand.kind} {errand.good}. {verdict.reason}", verdict.rule)
    return OrderStep(after, action)
