"""A load from the other realm, for which a slot is kept until a card asks for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ufr_desktop.bots.crayon.planning.shipping import ACROSS, Books
from ufr_desktop.bots.crayon.touring import jobs
from ufr_desktop.bots.crayon.touring.jobs import Job
from ufr_desktop.bots.crayon.touring.outlook import CrayonOutlook
from ufr_desktop.crayon.state import Card, Load

_LAST_CHANCE = 6  # turns before the end, from which the slot is of more use
_FREED_SLOT = 10.0


def kept(books: Books) -> Load | None:
    """The one that the goal asks for (UFR-50) or, for the sea trader, the first that it has."""
    return books.foreign_load(books.here) or _for_sale(books)


def with_slot_kept(books: Books, outlook: CrayonOutlook) -> CrayonOutlook:
    return replace(outlook, slots=outlook.slots - 1) if kept(books) else outlook


def demand_jobs(books: Books, hand: Sequence[Card]) -> Iterator[Job]:
    """Delivering the sea trader's kept load takes none of the other slots."""
    load = _for_sale(books)
    bit = jobs.load_bit(jobs.carried(books.view).index(load)) if load else 0
    for job in jobs.demand_jobs(books.view, hand):
        yield _from_kept_slot(job, _FREED_SLOT, job.stops[-1].urgency) if job.uses & bit else job


def hand_jobs(books: Books) -> Iterator[Job]:
    """The same for the hand that it holds, with the delivery that the goal asks for made urgent."""
    owed = books.foreign_load(books.here)
    for job in demand_jobs(books, books.view.railway.hand):
        yield _from_kept_slot(job, 2 * ACROSS, books.haste) if owed and job.stops[-1].load == owed else job


def _from_kept_slot(job: Job, worth: float, urgency: float) -> Job:
    return Job((replace(job.stops[-1], slots=0, worth=worth, urgency=urgency),), job.uses)


def _for_sale(books: Books) -> Load | None:
    if not books.ventures or books.turns_left() < _LAST_CHANCE:
        return None
    return next(iter(books.imports(books.here)), None)
