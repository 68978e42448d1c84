"""Sending a person's actions and standing orders to the host, with a word of warning where one is due."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon import cautions
from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.orders import SeatOrders, ShipOrder
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.model import TripStop
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide


def choice(
    side: RealmSide, text: str, action: do.Action, key: str = "", icon: str = "", tip: str = ""
) -> Choice:
    """A button for one action. If the rules would refuse it, it is dimmed and says why."""
    verdict = referee.check(side.view, action)
    refusal = verdict if isinstance(verdict, Refusal) else None
    return Choice(text, partial(attempt, side, action), key, icon, str(refusal or tip), barred=bool(refusal))


def attempt(side: RealmSide, action: do.Action, orders: SeatOrders | None = None) -> None:
    """Play the action unless the player is first asked about it. With `orders`, it is their next step."""

    def play(action: do.Action) -> None:
        resuming = orders is not None and isinstance(action, do.Build | do.Upgrade | do.PickForeman)
        side.act(action, orders or _after_handling(side, action), resuming)

    # Buying by hand with nowhere to run is a choice to stay, and its page has said so.
    count_steps = orders is not None or bool(side.orders.stops) or isinstance(action, do.EndPlay)
    count_steps &= not (side.playing and side.left_standing)
    if warning := cautions.caution(side.view, action, side.orders, count_steps):
        side.set(page=partial(_confirm, warning=warning, action=action, play=play))
    elif isinstance(action, do.Move) and (holders := cautions.holders_to_choose(side.view, action)):
        side.set(page=partial(_which_holder, move=action, holders=holders, play=play))
    else:
        play(action)


def _after_handling(side: RealmSide, action: do.Action) -> SeatOrders | None:
    """The orders without the errand of this stop that the action does by hand, if it does one."""
    view, trip = side.view, side.orders
    if not isinstance(action, do.PickUp | do.Drop) or not trip.stops:
        return None
    if isinstance(action, do.PickUp):
        done = ("pick up", action.good)
    else:
        done = ("drop", upkeep.good_of(view, action.load, side.realm))
    stop = trip.stops[0]
    errand = next((errand for errand in stop.errands if (errand.kind, errand.good) == done), None)
    if errand is None or view.train.at not in stop.goals(side.board):
        return None
    return replace(side.seat_orders, trip=upkeep.marked_off(trip, errand))


def order_ship(side: RealmSide, action: do.Action, goal: int | None = None, wait: bool = False) -> None:
    """Answer this ship phase, and leave an order for the later ones."""
    crossing = side.view.company.crossing
    assert crossing is not None
    side.act(action, orders=replace(side.seat_orders, ship=ShipOrder(crossing.cast_off, goal, wait)))


def ship_orders(side: RealmSide) -> dict[SeatId, ShipOrder]:
    """Those that the company's partners have given to the ship in play."""
    crossing, found = side.view.table.companies[side.company].crossing, {}
    for realm in side.view.options.realms:
        orders = side.controller.orders(SeatId(side.company, realm))
        if orders and (order := orders.for_ship(crossing)):
            found[SeatId(side.company, realm)] = order
    return found


def cancel_ship_orders(side: RealmSide) -> None:
    for seat in ship_orders(side):
        side.controller.give_orders(seat, replace(side.controller.orders(seat) or SeatOrders(), ship=None))
    side.open(None)


def sail(side: RealmSide, goal: int) -> None:
    """Sail toward a corner or port, now and in later phases."""
    action = standing.sail_toward(side.view, goal)
    if action is not None:
        lasting = goal in side.view.board.ports or goal in side.view.board.corners.values()
        order_ship(side, action, goal if lasting else None)


def _confirm(side: RealmSide, warning: str, action: do.Action, play: Callable[[do.Action], object]) -> Prompt:
    choices = [Choice("Go ahead", partial(play, action), "Y"), Choice("Back", partial(_back, side), "N")]
    main = None
    playing = side.view.task.kind is TaskKind.PLAY
    if playing and (passed := cautions.delivery_passed(side.view, action, side.orders)):
        stop = TripStop(passed[0].centre, (passed[1],), whole_city=True, rivals=tuple(side.view.active))

        def deliver() -> None:
            side.page = None
            side.run(Part.NEXT_STOP, replace(side.orders, stops=(stop, *side.orders.stops)))

        main = Choice(f"Deliver {passed[1].good}", deliver, icon="deliver")
    return Prompt("are you sure?", warning, choices, main, warning=True)


def _back(side: RealmSide) -> None:
    side.set(page=None)


def _which_holder(
    side: RealmSide, move: do.Move, holders: list[int], play: Callable[[do.Action], object]
) -> Prompt:
    choices = [
        Choice(side.view.name(holder), partial(play, replace(move, ferry_holder=holder)))
        for holder in holders
    ]
    return Prompt("whose ferry?", "Two companies hold this ferry. Choose the one to pay.", numbered(choices))
