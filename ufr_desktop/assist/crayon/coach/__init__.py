"""The coach, by names that can be handed to a thinking process without loading the planners here."""

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.view import View

__all__ = ["Advice", "Topic", "advise", "cheapest_track_to_goal", "first_advice"]


def advise(view: View, company: int, realm: Realm, seat_orders: SeatOrders) -> tuple[Advice, ...]:
    """The best first, in turn or ahead of it. There is none for a seat with no railway and no question."""
    from ufr_desktop.assist.crayon.coach.ranking import ranked

    return tuple(ranked(view, company, realm, seat_orders))


def first_advice(view: View, company: int, realm: Realm, seat_orders: SeatOrders) -> Advice | None:
    """The first of `advise`, without the work of finding the rest."""
    from ufr_desktop.assist.crayon.coach.ranking import ranked

    return next(ranked(view, company, realm, seat_orders), None)


def cheapest_track_to_goal(view: View, company: int, realm: Realm, seat_orders: SeatOrders) -> Advice:
    """What is left of the track between the major cities. It has no orders if there is nothing to build."""
    from ufr_desktop.assist.crayon.coach.major_cities import track_to_goal

    return track_to_goal(view, company, realm, seat_orders)
