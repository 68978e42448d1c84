"""The one runner of trips. The big button, computer players and forecasts all ask it for the next step."""

from msgspec.structs import replace

from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans import driving, spending
from ufr_desktop.crayon.plans.model import Purchase, TripOrders, TripStep
from ufr_desktop.crayon.state import PlayPhase, TaskKind
from ufr_desktop.crayon.state_builder import without
from ufr_desktop.crayon.view import View


def next_step(view: View, trip: TripOrders, borrow: bool = False) -> TripStep:
    """For the pending decision. With nothing left to do it ends the play, and says what holds it up."""
    if view.task.kind is not TaskKind.PLAY:
        return answer(view, trip)
    moving = driving.travel(view, trip, borrow)
    if moving.action or moving.pause or (view.train.at is None and view.play.phase is PlayPhase.OPERATE):
        return moving
    step = spending.construct(view, moving.trip, borrow)
    lacks = max(moving.lacks, step.lacks)
    if not (step.action or step.pause):
        step = spending.exchange(view, step.trip)
    action = step.action or (None if step.pause else do.EndPlay())
    return replace(step, action=action, lacks=lacks, stuck=moving.stuck, rule=step.rule or moving.rule)


def answer(view: View, trip: TripOrders) -> TripStep:
    """To a question that the trip has brought about, and settles."""
    if view.task.kind is TaskKind.SHIP_OFFER:
        return TripStep(trip, driving.suitable_ship(view, trip))
    if (
        view.task.kind is TaskKind.FOREMAN
        and (hire := Purchase("foreman", view.task.cards[0])) in trip.purchases
    ):
        return TripStep(replace(trip, purchases=without(trip.purchases, hire)), do.KeepForeman(hire.name))
    return TripStep(trip)
