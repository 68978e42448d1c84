"""From a search's best tours to the one that is run."""

import dataclasses
from collections.abc import Sequence

from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import trip_of
from ufr_desktop.bots.crayon.touring.calls import with_call
from ufr_desktop.bots.crayon.touring.jobs import Job
from ufr_desktop.bots.crayon.touring.routing import Router, close
from ufr_desktop.bots.crayon.touring.tours import Search, Tour
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.plans.model import TripOrders

_TRIES = 3


def settled(
    books: Books, search: Search, jobs: Sequence[Job], tours: list[Tour]
) -> tuple[Search, Tour | None]:
    """The best tour whose true price can be paid, if there is one.

    A search averages fees over the turns, and prices track in the train's direction although a line to
    a lone train is built the other way. Where that matters, it searches again with so much less.
    """
    tour, held = _polished(search, tours), 0
    for tries_left in range(_TRIES, -1, -1):
        budget = Budget(books.view, trip_of(books, tour, search.legs))
        dearer = sum(work.price for work in budget.works) - tour.track - held
        lacks = lacking(budget) if search.outlook.cash <= books.view.cash else 0  # or it can borrow
        more = max(lacks, dearer if budget.spare() < search.style.reserve else 0)
        if more <= 0 or not tries_left:
            break
        outlook, held = search.outlook, held + more
        less = dataclasses.replace(
            outlook, cash=outlook.cash - more, winning_cash=outlook.winning_cash - more
        )
        leaner = Search(search.legs, less)
        if not (tours := best_tours(leaner, jobs)):
            break
        search, tour = leaner, _polished(leaner, tours)
    return search, None if lacks else tour


def lacking(budget: Budget) -> int:
    """To reach the first delivery. The trip is played through only if the worst case is too dear."""
    view, last = budget.view, budget.trip.first_delivery
    if last is None or budget.spare(until=budget.payday) >= 0:
        return 0
    return forecast(view, view.me, view.realm, TripOrders(budget.trip.stops[: last + 1])).shortfall


def best_tours(search: Search, jobs: Sequence[Job]) -> list[Tour]:
    """The best first. The opening rounds are for building to a delivery."""
    tours = search.best(jobs, search.style.beam)
    placed = search.legs.train.at is not None
    return [tour for tour in tours if placed or any(stop.card for stop in tour.stops)]


def _polished(search: Search, tours: list[Tour]) -> Tour:
    if not search.style.routed:
        return tours[0]
    return Router(search).best([with_call(search, tour) for tour in close(tours, search.style.routed)])
