"""Legal moves that a player is likely to regret, each with a sentence to show first."""

from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.assist.crayon import stranded
from ufr_desktop.assist.crayon.trips import usual_errands
from ufr_desktop.boards.model import City, Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.plans import driving, runner
from ufr_desktop.crayon.plans.forecast import Forecast, forecast
from ufr_desktop.crayon.plans.model import Errand, TripOrders
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.crayon.state import CrossingStage, PlayPhase, TaskKind
from ufr_desktop.crayon.stuck import mercy
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.track.network import owners_at
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.trains.movement import MovePlan
from ufr_desktop.crayon.view import Plan, View

WORKING_CAPITAL = 25  # about what the first delivery's track costs in EuroRails
_ENDS_MOVEMENT = (do.Build, do.Upgrade, do.DrawForeman, do.PickForeman, do.Exchange, do.EndPlay)  # ID-11


def caution(view: View, action: do.Action, orders: TripOrders, count_steps: bool = True) -> str:
    """ "" if there is nothing to say, as for an action that will be refused anyway.

    Without `count_steps`, the player has chosen to stop moving already.
    """
    plan = referee.check(view, action)
    if not isinstance(plan, Plan):
        return ""
    return " ".join(
        filter(None, (_regret(view, action, plan, orders, count_steps), _stranding(view, action, orders)))
    )


def _stranding(view: View, action: do.Action, orders: TripOrders) -> str:
    """UFR-46. A step of a trip that goes on to a payday may leave the train ahead of its track."""
    warning = stranded.caution(view, action)
    if warning and orders.stops and runner.next_step(view, orders).action == action:
        expected = forecast(view, view.me, view.realm, orders)
        if expected.payoffs and not expected.trouble:
            return ""
    return warning


def _regret(view: View, action: do.Action, plan: Plan, orders: TripOrders, count_steps: bool) -> str:
    match action:
        case do.Manifest():
            return " ".join(filter(None, (_too_little(view, action), _unwanted(view, action))))
        case do.DismissShip():
            return "Dismissing the ship gives up everything aboard."
        case do.Resign():
            return f"{view.company.name} leaves the game for good."
        case do.Restart():
            return _restart(view)
        case do.EndGame():
            return "This ends the game. The most major cities joined wins, and then the most money."
    if view.task.kind is not TaskKind.PLAY:
        return ""
    if isinstance(action, do.Move) and view.train.aboard:
        return _trackless_port(view, action.path[-1], orders)
    if passed := delivery_passed(view, action, orders):
        city, errand = passed
        return f"You could deliver {errand.good} in {city.name} first."
    if first := _too_soon(view, action) or _forfeit(view, action, plan):
        return first
    unpaid = shortfall(view, action, orders)
    left = _movement_left(view, action, orders) if count_steps else ""
    return " ".join(filter(None, (unpaid.trouble if unpaid else "", left)))


def delivery_passed(view: View, action: do.Action, orders: TripOrders) -> tuple[City, Errand] | None:
    """A delivery that the train stands at or runs through, unless the orders have other plans for it."""
    train, ending = view.train, isinstance(action, do.EndPlay | do.Build | do.Upgrade | do.Exchange)
    if (
        view.play.phase is not PlayPhase.OPERATE
        or view.play.lost
        or train.aboard
        or harbour.handling_cargo(view)
    ):
        return None
    if isinstance(action, do.Move):
        last = view.board.city_at.get(action.path[-1])
        posts = [post for post in (train.at, *action.path) if last is None or post not in last.posts]
    else:
        posts = [train.at] if ending else []
    promised = [errand for stop in orders.stops for errand in stop.errands if errand.kind == "deliver"]
    for city in (view.board.city_at[post] for post in posts if post in view.board.city_at):
        for errand in usual_errands(view, view.me, view.realm, city):
            taken = any(
                other != errand and (other.card == errand.card or other.good == errand.good)
                for other in promised
            )
            if errand.kind == "deliver" and not taken and city.name not in restrictions(view).struck:
                return city, errand
    return None


def holders_to_choose(view: View, action: do.Action) -> list[int]:
    """ER-45: the mover picks whom to pay for a ferry, when the pick changes who is paid."""
    if not isinstance(action, do.Move) or action.ferry_holder is not None or view.train.at is None:
        return []
    ferry = view.board.ferry_at.get(view.train.at)
    holders = ferries.holders(view, ferry) if ferry else ()
    plans = {holder: referee.check(view, replace(action, ferry_holder=holder)) for holder in holders}
    paid = {plan.rivals for plan in plans.values() if isinstance(plan, MovePlan)}
    return list(plans) if len(paid) > 1 else []


def _too_soon(view: View, action: do.Action) -> str:
    """UFR-8: exchanging ends the operate phase."""
    if (
        isinstance(action, do.Exchange)
        and action.ecu > 0
        and referee.allowed(view, do.DrawShip(cross_over=True))
    ):
        return "To cross over in this turn, hire the ship first and exchange afterwards."
    return ""


def steps_lost(view: View, action: do.Action, orders: TripOrders) -> int:
    """The useful movement that the action would throw away. A train that its trip holds up has none."""
    if not isinstance(action, _ENDS_MOVEMENT) or view.task.kind is not TaskKind.PLAY:
        return 0
    if view.train.at is None or view.play.phase is not PlayPhase.OPERATE or landfall.duty_here(view):
        return 0
    step = driving.travel(view, orders)
    if step.trip.stops and not (step.action or step.pause or step.stuck):
        return 0
    if harbour.stands_by_ship(view) or (isinstance(action, do.Exchange) and not step.action):
        return 0
    router = Router(view, view.me, view.realm)
    return router.start.steps if router.reach() else 0


def _movement_left(view: View, action: do.Action, orders: TripOrders) -> str:
    operating = isinstance(action, _ENDS_MOVEMENT) and view.train.at is not None
    step = driving.travel(view, orders, view.options.borrowing) if operating else None
    steps = steps_lost(view, action, orders)
    if step and step.stuck:
        return f"{step.stuck} The train will stay where it is."
    if step and step.action and steps:
        return "The train has yet to run its route, and cannot move after this."
    return f"The train has {counted(steps, 'step')} left, and cannot move after this." if steps else ""


def _restart(view: View) -> str:
    """ER-75, UFR-48."""
    text = "A restart gives up your cash, train, loads, hand and track here."
    if view.company.crossing:
        text += " Your cross-over ship goes too, with everything aboard."
    if repaid := mercy.ecu_repaid(view):
        text += f" It also costs {repaid}M of your cash in EuroRails."
    return text


def _trackless_port(view: View, port: Post, orders: TripOrders) -> str:
    """ID-23, ID-49."""
    board, planned = (
        view.board,
        any(port in pair for pair in orders.line) or any(port in stop.way[:-1] for stop in orders.stops),
    )
    if port not in board.ports or port in board.city_at or planned or owners_at(board, view.land, port):
        return ""
    return f"No track leads from {board.ports[port]}, and landing gives no right to build from it."


def shortfall(view: View, action: do.Action, orders: TripOrders) -> Forecast | None:
    """The trip's forecast, if the action builds for it and the player has yet to hear what it lacks."""
    if not isinstance(action, do.Build) or landfall.duty_here(view):
        return None
    planned = (*orders.line, *orders.feeder, *(hop for stop in orders.stops for hop in pairwise(stop.way)))
    if section(*action.sections[0]) not in {section(*pair) for pair in planned}:
        return None
    expected = forecast(view, view.me, view.realm, orders, action.borrow)
    return expected if expected.shortfall > orders.shortfall_seen else None


def _too_little(view: View, manifest: do.Manifest) -> str:
    if view.realm is Realm.EURORAILS or not landfall.is_first(view, view.me):
        empty = not (manifest.ecu or manifest.spells or manifest.load)
        return "The ship would sail with nothing aboard." if empty else ""
    spare = manifest.ecu - landfall.least_ecu(view, view.me)
    if spare >= WORKING_CAPITAL:
        return ""
    return f"After the Freight and the first line, at most {spare}M will be left to build toward a delivery."


def _unwanted(view: View, manifest: do.Manifest) -> str:
    load, there = manifest.load, view.realm.other
    if load is None:
        return ""
    good, railway = cargo.same_good(view, load.good, load.home, there), view.company.railways.get(there)
    if good is None:
        return f"Nobody in {there.label} ever asks for {load.good}."
    if railway and not any(
        demand.load == good for card in railway.hand for demand in view.boards[there].cards[card]
    ):
        return f"None of your {there.label} cards asks for {good}."
    return ""


def _forfeit(view: View, action: do.Action, plan: Plan) -> str:
    """UFR-36."""
    crossing = harbour.in_port(view, CrossingStage.LANDED)
    if crossing is None or not (crossing.load or crossing.spells) or crossing.since == view.table.round:
        return ""
    if view.train.at == crossing.destination or view.cash - plan.cost >= lane.WAITING_CHARGE:
        return ""
    arriving = isinstance(action, do.Move) and action.path[-1] == crossing.destination
    if arriving or not (plan.cost or isinstance(action, do.EndPlay | do.DiscardHand | do.Backtrack)):
        return ""
    remedy = " An exchange would pay it." if money.exchange_here(view) else ""
    cargo_lost = harbour.describe(0, crossing.spells, crossing.load)
    return f"You will not be able to pay the waiting charge, and will forfeit {cargo_lost}.{remedy}"
