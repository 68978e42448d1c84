"""Playing a person's actions and standing orders, with a word of warning where one is due."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import ferries, referee
from ufr_desktop.crayon.movement import MovePlan
from ufr_desktop.crayon.state import Kind
from ufr_desktop.play import cautions
from ufr_desktop.play import orders as standing
from ufr_desktop.play.orders import Next, ShipOrder, Stop
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide


def choice(
    side: RealmSide, text: str, action: do.Action, key: str = "", icon: str = "", tip: str = ""
) -> Choice:
    """A button for one action. If the rules would refuse it, it is dimmed and says why."""
    verdict = referee.check(side.view, action)
    refusal = verdict if isinstance(verdict, Refusal) else None
    return Choice(text, partial(attempt, side, action), key, icon, str(refusal or tip), barred=bool(refusal))


def attempt(side: RealmSide, action: do.Action, play: Callable[[do.Action], object] | None = None) -> bool:
    """Play the action now and return True, unless the player is first asked something about it."""
    play = play or side.act
    if warning := cautions.caution(side.view, action, side.orders):
        side.page = partial(_confirm, warning=warning, action=action, play=play)
    elif isinstance(action, do.Move) and (holders := _holders_to_choose(side, action)):
        side.page = partial(_which_holder, move=action, holders=holders, play=play)
    else:
        play(action)
        return True
    side.updated.emit()
    return False


def travel(side: RealmSide) -> bool:
    """Follow the route and its errands. True if the play could now go on to building unasked."""
    had_stops, placing = bool(side.orders.stops), side.playing and side.view.train.at is None
    while side.playing:
        step = standing.travel(side.view, side.orders, side.borrow)
        if step.action is None:
            arrived = had_stops and not step.orders.stops
            return _settle(side, step) and not arrived
        if placing and isinstance(step.action, do.Move):  # the player may want more loads first
            _settle(side, step)
            return False
        before = side.controller.step
        if not attempt(side, step.action, partial(_follow, side, step)) or side.controller.step == before:
            return False
        if isinstance(step.action, do.Deliver):  # a new card
            return False
    return False


def construct(side: RealmSide) -> bool:
    """Build this turn's part of the planned line. True if the play could now end unasked."""
    step = standing.construct(side.view, side.orders, side.borrow)
    if step.action is None:
        return _settle(side, step)
    return attempt(side, step.action, partial(_follow, side, step))


def carry_on(side: RealmSide) -> None:
    """The whole play by standing orders: move, build, end."""
    if _settle(side, standing.news(side.view, side.orders)) and travel(side) and construct(side):
        attempt(side, do.EndPlay())


def order_ship(side: RealmSide, goal: int | None = None, wait: bool = False) -> None:
    crossing = side.view.table.companies[side.company].crossing
    if crossing is not None:
        side.controller.set_note(f"ship/{side.company}", ShipOrder(crossing.cast_off, goal, wait))


def ship_order(side: RealmSide) -> ShipOrder | None:
    crossing = side.view.table.companies[side.company].crossing
    order = side.controller.note(f"ship/{side.company}", ShipOrder)
    return order if order and crossing and order.cast_off == crossing.cast_off else None


def sail(side: RealmSide, goal: int) -> None:
    """Sail toward a corner or port, now and in later phases."""
    action = standing.sail_toward(side.view, goal)
    if action is not None:
        order_ship(side, goal if goal in side.board.ports or goal in side.board.corners.values() else None)
        side.act(action)


def ordered_ship_action(side: RealmSide) -> do.Action | None:
    """What the ship's standing order makes of this ship phase. A ship blown into port asks again."""
    if not side.deciding or (order := ship_order(side)) is None:
        return None
    view, crossing = side.view, side.view.company.crossing
    if view.task.kind is Kind.WAITING and order.wait:
        return do.KeepWaiting()
    if view.task.kind is not Kind.SAIL or crossing is None or order.goal not in side.board.waters:
        return None
    assert order.goal is not None
    action = None if crossing.at in side.board.ports else standing.sail_toward(view, order.goal)
    return action if action and referee.allowed(view, action) else None


def _follow(side: RealmSide, step: Next, action: do.Action) -> None:
    side.keep(step.orders)
    if side.act(action) and side.playing:
        side.keep(standing.noticing(side.view, side.realm, side.orders))


def _settle(side: RealmSide, step: Next) -> bool:
    side.keep(step.orders)
    if step.pause:
        side.controller.tell(step.pause, side.realm, step.rule)
    side.updated.emit()
    return not step.pause


def _confirm(side: RealmSide, warning: str, action: do.Action, play: Callable[[do.Action], object]) -> Prompt:
    choices = [Choice("Go ahead", partial(play, action), "Y"), Choice("Back", partial(_back, side), "N")]
    main = None
    playing = side.view.task.kind is Kind.PLAY
    if playing and (passed := cautions.delivery_passed(side.view, action, side.orders)):
        stop = Stop(passed[0].centre, (passed[1],), whole_city=True, rivals=tuple(side.view.active))

        def deliver() -> None:
            side.page = None
            side.give(replace(side.orders, stops=(stop, *side.orders.stops)))
            travel(side)

        main = Choice(f"Deliver {passed[1].good}", deliver, icon="deliver")
    return Prompt("are you sure?", warning, choices, main, warning=True)


def _back(side: RealmSide) -> None:
    side.set(page=None)


def _holders_to_choose(side: RealmSide, move: do.Move) -> list[int]:
    """ER-45: the mover picks whom to pay, when the pick changes who is paid."""
    view = side.view
    ferry = view.board.ferry_at.get(view.train.at) if view.train.at is not None else None
    if ferry is None or move.ferry_holder is not None:
        return []
    plans = {it: referee.check(view, replace(move, ferry_holder=it)) for it in ferries.holders(view, ferry)}
    paid = {plan.rivals for plan in plans.values() if isinstance(plan, MovePlan)}
    return list(plans) if len(paid) > 1 else []


def _which_holder(
    side: RealmSide, move: do.Move, holders: list[int], play: Callable[[do.Action], object]
) -> Prompt:
    choices = [Choice(side.view.name(it), partial(play, replace(move, ferry_holder=it))) for it in holders]
    return Prompt("whose ferry?", "Two companies hold this ferry. Choose the one to pay.", numbered(choices))
