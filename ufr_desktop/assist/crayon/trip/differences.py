"""A phrase for how one trip differs from another."""

from ufr_desktop.core.text import listed
from ufr_desktop.crayon.plans.forecast import LegKind, RouteLeg, legs_of
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.view import View


def difference(view: View, trip: TripOrders, other: TripOrders) -> str:
    """What `other` does instead, or "" if a player would see no choice between the two."""
    phrases = [
        _means(view, list(legs_of(view, trip)), list(legs_of(view, other))),
        _sources(view, trip, other) or _order(view, trip, other),
    ]
    return ", ".join(filter(None, phrases))


def deliveries(view: View, trip: TripOrders) -> list[str]:
    return [
        f"{errand.good} to {view.board.place(stop.post)}"
        for stop in trip.stops
        for errand in stop.errands
        if errand.kind == "deliver"
    ]


def _means(view: View, expected: list[RouteLeg], instead: list[RouteLeg]) -> str:
    def voyages(legs: list[RouteLeg]) -> int:
        return sum(leg.kind is LegKind.SEA for leg in legs)

    def landlords(legs: list[RouteLeg]) -> set[int]:
        return {leg.owner for leg in legs if leg.owner is not None}

    if voyages(instead) > voyages(expected):
        return "by ship"
    if new := landlords(instead) - landlords(expected):
        owners = listed(f"{view.name(rival)}'s" for rival in sorted(new))
        return f"on {owners} track"
    if voyages(instead) < voyages(expected):
        return "by land"
    if landlords(instead) != landlords(expected):
        return "on track of your own"
    return ""


def _sources(view: View, trip: TripOrders, other: TripOrders) -> str:
    def calls(orders: TripOrders) -> list[str]:
        return [
            f"{errand.good} from {place}" if errand.kind == "pick up" else f"{errand.kind} at {place}"
            for stop in orders.stops
            for errand in stop.errands
            for place in [view.board.place(stop.post)]
        ]

    return listed(dict.fromkeys(call for call in calls(other) if call not in calls(trip)))


def _order(view: View, trip: TripOrders, other: TripOrders) -> str:
    for stop, instead in zip(trip.stops, other.stops, strict=False):
        if stop.post != instead.post:
            return f"{view.board.place(instead.post)} before {view.board.place(stop.post)}"
    return ""
