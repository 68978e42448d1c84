"""Putting a trip in its best order, by names that can be handed to a thinking process."""

from ufr_desktop.assist.crayon.trip.proposal import Alternative, TripProposal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.view import View

__all__ = ["Alternative", "TripProposal", "replan"]


def replan(view: View, company: int, realm: Realm, trip: TripOrders, borrow: bool = False) -> TripProposal:
    """The best order and ways for exactly what the trip holds, keeping its pins and chosen sources."""
    from ufr_desktop.assist.crayon.trip import replanning  # only a process that thinks needs the planners

    return replanning.replan(view, company, realm, trip, borrow)
