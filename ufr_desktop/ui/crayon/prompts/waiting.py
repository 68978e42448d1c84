"""The prompt of a desk whose person is not being asked: planning ahead, and Ready."""

from functools import partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.orders import Readiness
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.chairs import TAKE_KEY
from ufr_desktop.ui.crayon import acting
from ufr_desktop.ui.crayon.order_words import trip_words
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.prompts import advice, landing
from ufr_desktop.ui.crayon.side import RealmSide

_ONE_TURN = "When your play comes it is run at once. It stops for you only if something touches the plan."
_LASTING = "Your plays are run as they come, until the trip is over or something touches it."
_CARDS = "When off, the train carries on to its next stop, and you plan for the new card while others play."


def waiting(side: RealmSide, planning_tools: list[Choice]) -> Prompt:
    controller, decision = side.controller, side.controller.decision
    if decision is None:
        winner = side.view.table.winner
        return Prompt("The game is over" if winner is None else f"{side.view.name(winner)} has won")
    if controller.replaying:
        return Prompt(f"Replay: {controller.person(decision.player, decision.side)} to play")
    if controller.chairs.awaited(side.place):
        return Prompt(f"Over to {side.person}")
    prompt = _desk(side, planning_tools) if side.seated else Prompt("")
    prompt.title = _who_plays(side)
    for seat in filter(controller.asks, side.desks.seats(side.place)):
        text = f"Back to {controller.person(*seat)}'s decision"
        prompt.choices.append(Choice(text, partial(side.desks.choose, seat), icon="previous"))
    return prompt


def has_plan(side: RealmSide) -> bool:
    return _is_plan(side, side.realm, replace(side.seat_orders, trip=side.orders))


def _is_plan(side: RealmSide, realm: Realm, orders: SeatOrders | None) -> bool:
    railway = side.view.table.companies[side.company].railways.get(realm)
    return bool(orders and railway and (not orders.trip.empty or orders.discards(railway.hand)))


def ready_tool(side: RealmSide) -> Choice:
    """For a play that has already come."""
    return Choice("Ready", partial(_set_ready, side, lasting=True), "!", "check", _LASTING)


def _who_plays(side: RealmSide) -> str:
    controller, first = side.controller, side.controller.decisions[0]
    people = dict.fromkeys(controller.person(asked.player, asked.side) for asked in controller.decisions)
    if first.kind == TaskKind.SAIL:
        return f"{listed(people)} is sailing the cross-over ship"
    if len(controller.decisions) > 1:
        return f"{listed(people)} {'are' if len(people) > 1 else 'is'} playing"
    return f"{listed(people)} is playing in {Realm(first.side).label}"


def _desk(side: RealmSide, planning_tools: list[Choice]) -> Prompt:
    me, chairs = side.person, side.controller.chairs
    if side.covered:
        text = f"This is {me}'s desk. {side.view.name(side.company)}'s cash and orders are covered."
        key = TAKE_KEY if chairs.keys_place(side.place) == side.place else ""
        tip = "Uncover your cash and orders on this screen. The log says so."
        return Prompt("", text, [Choice(f"I am {me}: plan my turn", side.uncover, key, "eye", tip)])
    if side.may_plan_landing:
        prompt = landing.plan_prompt(side)
        if any(order.goal is not None for order in acting.ship_orders(side).values()):
            tip = "Cancel its course. You are asked in its next phase."
            prompt.tools.append(
                Choice("Steer the ship", partial(acting.cancel_ship_orders, side), "S", "ship", tip)
            )
    elif side.may_plan:
        discard = _discard(side)
        plan = "your hand is discarded at your next play." if discard.down else trip_words(side)
        text = plan or "tick demands or click the board to plan your next turn."
        prompt = Prompt("", f"{me}: {text}", _ready_choices(side), tools=[*planning_tools, discard])
    else:
        return Prompt("")
    if side.shared:
        prompt.tools.append(Choice("Cover my desk", side.cover, "C", "eye-off", "Hide your cash and orders."))
    return advice.with_advice(side, prompt)


def _discard(side: RealmSide) -> Choice:
    """ID-13, ER-13."""
    hand, orders = side.railway.hand if side.railway else (), side.seat_orders
    ordered = orders.discards(hand)
    verdict = referee.check(at_play(*side.asker), do.DiscardHand())
    refusal = verdict if isinstance(verdict, Refusal) and not ordered else None

    def switch() -> None:
        if refusal:
            side.controller.refuse(refusal, side.realm)
        elif orders.trip.stops:
            side.controller.notify("Clear the trip first: its cards would go with the hand.", side.realm)
        else:
            side.controller.give_orders(side.seat, replace(orders, discard=() if ordered else hand))

    tip = "Spend your next play on drawing a new hand."
    return Choice("Discard", switch, "D", "discard", tip, ordered, barred=bool(refusal or orders.trip.stops))


def _ready_choices(side: RealmSide) -> list[Choice]:
    now = side.controller.status.ready.get(side.seat)
    if side.view.table.round == 0 and side.realm is Realm.IRON_DRAGON:  # the draft would end it
        return []
    once, lasting = bool(now and not now.lasting), bool(now and now.lasting)
    return [
        Choice(
            "Ready for this turn", partial(_set_ready, side, False, not once), "!", "check", _ONE_TURN, once
        ),
        Choice(
            "Ready until something happens",
            partial(_set_ready, side, True, not lasting),
            "O",
            "fast",
            _LASTING,
            lasting,
        ),
        Choice(
            "Stop for a new card", partial(_switch_cards, side), "I", "card", _CARDS, not _through_cards(side)
        ),
    ]


def _own_seats(side: RealmSide) -> list[SeatId]:
    """Someone who plays both realms is ready in each that has a plan."""
    controller, other = side.controller, SeatId(side.company, side.realm.other)
    planned = _is_plan(side, side.realm.other, controller.orders(other))
    return [side.seat, other] if planned and controller.person(*other) == side.person else [side.seat]


def _set_ready(side: RealmSide, lasting: bool, ready: bool = True) -> None:
    if ready and side.editor.rough is not None:
        side.controller.notify("The trip is still being planned. Press Ready once it shows.", side.realm)
        return
    if ready and not has_plan(side):
        side.controller.notify("Plan something first: Ready plays your plan for you.", side.realm)
        return
    seats, readiness = _own_seats(side), Readiness(lasting, _through_cards(side)) if ready else None
    for seat in seats:
        side.controller.set_ready(seat, readiness)
    if ready and side.shared and side.seat == seats[0] and not side.deciding:
        side.cover()


def _through_cards(side: RealmSide) -> bool:
    now = side.controller.status.ready.get(side.seat)
    return now.through_cards if now else side.person in side.through_cards


def _switch_cards(side: RealmSide) -> None:
    through = not _through_cards(side)
    (side.through_cards.add if through else side.through_cards.discard)(side.person)
    for seat in _own_seats(side):
        if now := side.controller.status.ready.get(seat):
            side.controller.set_ready(seat, replace(now, through_cards=through))
