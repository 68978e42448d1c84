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

_TRIES = 3


def settled(books: Books, search: Search, jobs: Sequence[Job], tours: list[Tour]) -> tuple[Search, Tour]:
    """A search prices track in the train's direction, but a line to a lone train is built the other way.

    Where the true price would eat into the reserve, it searches again with that much less.
    """
    tour, held = _polished(search, tours), 0
    for _ in range(_TRIES if tour.track else 0):
        budget = Budget(books.view, trip_of(books, tour, search.legs))
        more = sum(work.price for work in budget.works) - tour.track - held
        if more <= 0 or budget.spare() >= search.style.reserve:
            break
        outlook, held = search.outlook, held + more
        less = dataclasses.replace(
            outlook, cash=outlook.cash - more, winning_cash=outlook.winning_cash - more
        )
        leaner = Search(search.legs, less)
        if not (tours := best_tours(leaner, jobs)):
            break
        search, tour = leaner, _polished(leaner, tours)
    return search, tour


def best_tours(search: Search, jobs: Sequence[Job]) -> list[Tour]:
    """The best first. The opening rounds are for building to a delivery."""
    tours = search.best(jobs, search.style.beam)
    placed = search.legs.train.at is not None
    return [tour for tour in tours if placed or any(stop.card for stop in tour.stops)]


def _polished(search: Search, tours: list[Tour]) -> Tour:
    if not search.style.routed:
        return tours[0]
    return Router(search).best([with_call(search, tour) for tour in close(tours, search.style.routed)])
