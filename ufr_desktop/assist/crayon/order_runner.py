"""Plays a person's standing orders at the host, stopping wherever the person should have a say."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from ufr_desktop.assist.crayon import cautions, ready
from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.events import Event
from ufr_desktop.core.orders import OrderRunner, Readiness, SeatInPlay
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.events import EventCardDrawn, Exchanged, SpellsBought, TrackBuilt
from ufr_desktop.crayon.plans import driving, runner, spending, upkeep
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.plans.model import TripOrders, TripStep
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.state import ActiveEvent, PlayPhase, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import View


class Part(StrEnum):
    """What a person can ask to have played."""

    TRAVEL = "travel"  # the route and its errands
    NEXT_STOP = "next stop"  # the same, as far as the first stop
    BUILD = "build"  # this turn's track and purchases
    PLAY = "play"  # both, and then the end of the play


class CrayonOrderRunner(OrderRunner[View, do.Action, SeatOrders]):
    def follow(self, seat: SeatInPlay[View, do.Action, SeatOrders], part: str) -> None:
        run = _Run(seat)
        match part:
            case Part.TRAVEL | Part.NEXT_STOP:
                run.travel(first_stop_only=part == Part.NEXT_STOP)
            case Part.BUILD:
                run.build()
            case _:
                run.whole_play()

    def on_ready(self, view: View, player: int, side: str, orders: SeatOrders) -> SeatOrders:
        trip = standing.noticing(view, Realm(side), orders.trip)
        return replace(orders, trip=standing.agreeing(view, player, Realm(side), trip))

    def follow_ready(self, seat: SeatInPlay[View, do.Action, SeatOrders], readiness: Readiness) -> bool:
        travels = bool(seat.orders.trip.stops)  # if not, the person has chosen to leave the train standing
        return ready.follow(seat, readiness, lambda pressed: _Run(pressed).whole_play(travels))

    def touched(self, view: View, player: int, side: str, orders: SeatOrders, events: Sequence[Event]) -> str:
        """An event card or a rival's track is told at once, so that the person plans while others play."""
        realm = Realm(side)
        for event in events:
            by_rival = event.realm == side and event.actor != view.name(player)
            if by_rival and isinstance(event, TrackBuilt) and standing.uses(orders.trip, event.sections):
                return f"{event.actor} has built on your planned way. Look at your plan again."
        drawn = any(isinstance(event, EventCardDrawn) and event.realm == side for event in events)
        if not drawn or view.table.finished or realm not in view.table.companies[player].railways:
            return ""
        position = at_play(view, player, realm)
        if position.task.kind is not TaskKind.PLAY:
            return ""
        return news(position, orders.trip).pause or void(position, orders.trip).pause

    def unasked(self, view: View, orders: SeatOrders) -> do.Action | None:
        """What the orders make of this ship phase. A ship blown into port asks again."""
        crossing, order = view.company.crossing, orders.for_ship(view.company.crossing)
        if view.task.kind is TaskKind.WAITING and (
            (order and order.wait) or any(orders.trip.errands("meet"))
        ):
            return do.KeepWaiting()
        if crossing is None or order is None:
            return None
        if view.task.kind is not TaskKind.SAIL or order.goal is None or order.goal not in view.board.waters:
            return None
        action = None if crossing.at in view.board.ports else standing.sail_toward(view, order.goal)
        return action if action and referee.allowed(view, action) else None

    def after_step(
        self, view: View, player: int, side: str, orders: SeatOrders, events: Sequence[Event]
    ) -> SeatOrders:
        trip = orders.trip
        for event in events:
            if trip.stops and (event.actor, event.realm) == (view.name(player), side):
                trip = _done_by_hand(trip, event)
        return replace(orders, trip=upkeep.tidy(view, player, Realm(side), trip))

    def after_undo(self, then: SeatOrders, now: SeatOrders) -> SeatOrders:
        return replace(now, trip=then.trip)


def _done_by_hand(trip: TripOrders, event: Event) -> TripOrders:
    """The position does not show whether spells or an exchange are still wanted, but the events do."""
    match event:
        case SpellsBought():
            return upkeep.dropping(trip, lambda errand: errand.kind == "buy spells")
        case Exchanged(ecu):
            return upkeep.dropping(trip, lambda errand: errand.kind == "exchange" and errand.amount * ecu > 0)
    return trip


def news(view: View, trip: TripOrders) -> TripStep:
    """A trip waits once for an event that began after it was planned, if that changes how it will go."""
    fresh = [event for event in view.land.events if event.number not in trip.events_seen]
    seen = standing.noticing(view, view.realm, trip)
    if not fresh or trip.empty:
        return TripStep(seen)

    def outcome(*happened: ActiveEvent) -> object:
        position = StateBuilder(view.boards, view.table)
        position.set_land(events=(*(event for event in view.land.events if event not in fresh), *happened))
        if not (view.play.begun or view.play.lost):  # so that its steps are counted afresh
            position.set_table(play=None, agenda=(replace(view.task, kind=TaskKind.BEGIN_PLAY),))
        expected = forecast(position, view.me, view.realm, trip)
        return expected.arrivals, expected.turns, expected.purchase_turns

    fair = outcome()
    titles = [event_cards(view.board)[event.number].title for event in fresh if outcome(event) != fair]
    return TripStep(
        seen, pause=f"{listed(titles)} will hold your trip up. Change it, or go on." if titles else ""
    )


def void(view: View, trip: TripOrders) -> TripStep:
    """A delivery whose load has been lost leaves the trip before the train runs there for nothing."""
    errand = upkeep.unfilled(view, view.me, view.realm, trip)
    if errand is None:
        return TripStep(trip)
    rest = upkeep.dropping(trip, lambda other: other == errand)
    return TripStep(rest, pause=f"The train has no {errand.good} to {errand.kind}, so that leaves your trip.")


class _Run:
    def __init__(self, seat: SeatInPlay[View, do.Action, SeatOrders]) -> None:
        self._seat = seat

    def whole_play(self, count_steps: bool = True) -> None:
        """A train that comes to its last stop waits there, for the player to say what comes next."""
        seat, begun = self._seat, False
        if (
            self._playing
            and seat.orders.discards(seat.view.railway.hand)
            and referee.allowed(seat.view, do.DiscardHand())
        ):
            seat.play(do.DiscardHand(), replace(seat.orders, discard=()))
            return
        if self._playing and not all(self._settle(check(seat.view, self._trip)) for check in (news, void)):
            return
        while seat.deciding:
            if begun and not self._trip.stops and seat.view.play.phase is PlayPhase.OPERATE:
                return
            step = runner.next_step(seat.view, self._trip, seat.orders.borrow)
            if step.action is None:
                self._settle(step)
                return
            if not self._attempt(step, count_steps) or isinstance(
                step.action, do.Deliver | do.EndPlay | do.Backtrack
            ):
                return
            begun = True

    def travel(self, first_stop_only: bool) -> None:
        seat, stops = self._seat, len(self._trip.stops)
        while seat.deciding:
            if self._playing:
                left = upkeep.onward(seat.view, seat.view.me, seat.view.realm, self._trip)
                arrived = first_stop_only and len(left.stops) < stops
                step = TripStep(left) if arrived else driving.travel(seat.view, left, seat.orders.borrow)
            else:
                step = runner.answer(seat.view, self._trip)
            if step.action is None:
                self._settle(replace(step, pause=step.pause or step.stuck))
                return
            if not self._attempt(step) or isinstance(step.action, do.Deliver | do.Backtrack):
                return

    def build(self) -> None:
        """As asked for by itself, it says why nothing can be built."""
        seat, built = self._seat, False
        while seat.deciding:
            if self._playing:
                step = spending.construct(seat.view, self._trip, seat.orders.borrow)
            else:
                step = runner.answer(seat.view, self._trip)
            if step.action is None:
                if self._settle(step) and self._playing and step.trip.line and not built:
                    self._say_why_not()
                return
            if not self._attempt(step, count_steps=False):
                return
            built = True

    @property
    def _playing(self) -> bool:
        return self._seat.deciding and self._seat.view.task.kind is TaskKind.PLAY

    @property
    def _trip(self) -> TripOrders:
        view = self._seat.view
        return upkeep.tidy(view, view.me, view.realm, self._seat.orders.trip)

    def _say_why_not(self) -> None:
        seat, view = self._seat, self._seat.view
        part = instalment(LinePlanner(view, view.me, view.realm), self._trip.line, seat.orders.borrow)
        if part.build is None and part.stopped_by:
            seat.notify(f"The line is planned. {part.stopped_by.reason}", part.stopped_by.rule)
        else:
            seat.notify("The line is planned. For now your cash is kept back for the trip.", "")

    def _attempt(self, step: TripStep, count_steps: bool = True) -> bool:
        """Play the step's action and return True, unless the person is first asked about it."""
        seat, view, action, trip = self._seat, self._seat.view, step.action, self._trip
        assert action is not None
        if cautions.caution(view, action, trip, count_steps) or cautions.holders_to_choose(view, action):
            unpaid = cautions.shortfall(view, action, trip)
            after = replace(step.trip, shortfall_seen=unpaid.shortfall) if unpaid else step.trip
            seat.confirm(action, replace(seat.orders, trip=after))
            return False
        seat.play(action, replace(seat.orders, trip=step.trip))
        if self._playing:
            seat.keep(replace(seat.orders, trip=standing.noticing(seat.view, view.realm, self._trip)))
        return True

    def _settle(self, step: TripStep) -> bool:
        self._seat.keep(replace(self._seat.orders, trip=step.trip))
        if step.pause:
            self._seat.notify(step.pause, step.rule)
        return not step.pause
