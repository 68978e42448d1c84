"""Plays a person's standing orders at the host, stopping wherever the person should have a say."""

from enum import StrEnum

from msgspec.structs import replace

from ufr_desktop.assist.crayon import cautions
from ufr_desktop.assist.crayon import orders as standing
from ufr_desktop.assist.crayon.orders import OrderStep, SeatOrders, TripOrders
from ufr_desktop.core.orders import OrderRunner, SeatInPlay
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View


class Part(StrEnum):
    """What a person can ask to have played."""

    TRAVEL = "travel"  # the route and its errands
    BUILD = "build"  # this turn's part of the planned line
    PLAY = "play"  # both, and then the end of the play


class CrayonOrderRunner(OrderRunner[View, do.Action, SeatOrders]):
    def follow(self, seat: SeatInPlay[View, do.Action, SeatOrders], part: str) -> None:
        run = _Run(seat)
        if run.playing:
            parts = {Part.TRAVEL.value: run.travel, Part.BUILD.value: run.build_now}
            parts.get(part, run.whole_play)()

    def unasked(self, view: View, orders: SeatOrders) -> do.Action | None:
        """What the ship's order makes of this ship phase. A ship blown into port asks again."""
        crossing, order = view.company.crossing, orders.for_ship(view.company.crossing)
        if crossing is None or order is None:
            return None
        if view.task.kind is TaskKind.WAITING and order.wait:
            return do.KeepWaiting()
        if view.task.kind is not TaskKind.SAIL or order.goal is None or order.goal not in view.board.waters:
            return None
        action = None if crossing.at in view.board.ports else standing.sail_toward(view, order.goal)
        return action if action and referee.allowed(view, action) else None

    def after_undo(self, then: SeatOrders, now: SeatOrders) -> SeatOrders:
        return replace(now, trip=then.trip)


class _Run:
    def __init__(self, seat: SeatInPlay[View, do.Action, SeatOrders]) -> None:
        self._seat = seat

    @property
    def playing(self) -> bool:
        return self._seat.deciding and self._seat.view.task.kind is TaskKind.PLAY

    def whole_play(self) -> bool:
        ready = self._settle(standing.news(self._seat.view, self._trip)) and self.travel() and self._build()
        return ready and self.playing and self._attempt(OrderStep(self._trip, do.EndPlay()))

    def travel(self) -> bool:
        """True if the play could now go on to building unasked."""
        seat = self._seat
        had_stops, placing = bool(self._trip.stops), seat.view.train.at is None
        while self.playing:
            step = standing.travel(seat.view, self._trip, seat.orders.borrow)
            if step.action is None:
                arrived = had_stops and not step.orders.stops
                return self._settle(step) and not arrived
            if placing and isinstance(step.action, do.Move):  # the player may want more loads first
                self._settle(step)
                return False
            if not self._attempt(step) or isinstance(step.action, do.Deliver):  # a delivery brings a new card
                return False
        return False

    def build_now(self) -> bool:
        """As asked for by itself, it says why nothing can be built."""
        seat, view = self._seat, self._seat.view
        part = instalment(LinePlanner(view, view.me, view.realm), self._trip.line, seat.orders.borrow)
        built = self._build()
        if built and part.build is None and part.stopped_by:
            seat.notify(f"The line is planned. {part.stopped_by.reason}", part.stopped_by.rule)
        return built

    @property
    def _trip(self) -> TripOrders:
        view = self._seat.view
        return standing.outstanding(view, view.me, view.realm, self._seat.orders.trip)

    def _build(self) -> bool:
        """True if the play could now end unasked."""
        step = standing.construct(self._seat.view, self._trip, self._seat.orders.borrow)
        return self._settle(step) if step.action is None else self._attempt(step)

    def _attempt(self, step: OrderStep) -> bool:
        """Play the step's action and return True, unless the person is first asked about it."""
        seat, view, action = self._seat, self._seat.view, step.action
        assert action is not None
        after = replace(seat.orders, trip=step.orders)
        if cautions.caution(view, action, self._trip) or cautions.holders_to_choose(view, action):
            seat.confirm(action, after)
            return False
        seat.play(action, after)
        if self.playing:
            seat.keep(replace(seat.orders, trip=standing.noticing(seat.view, view.realm, self._trip)))
        return True

    def _settle(self, step: OrderStep) -> bool:
        self._seat.keep(replace(self._seat.orders, trip=step.orders))
        if step.pause:
            self._seat.notify(step.pause, step.rule)
        return not step.pause
