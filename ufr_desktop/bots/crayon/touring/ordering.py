"""The best orders for a given set of things to do, where `tours` also chooses which things."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ufr_desktop.bots.crayon.touring.jobs import Job, JobStop
from ufr_desktop.bots.crayon.touring.tours import Search, Tour

_KEPT = 6  # beginnings that have done the same things and end in the same place
_BEAM = 72  # beginnings of each length


@dataclass(frozen=True, slots=True, eq=False)
class TripDuty:
    """One thing that must be done, at any one of several places."""

    choices: tuple[JobStop, ...]
    good: str = ""  # what it puts on the train or takes off it
    after: int = 0  # a bit for each duty that must come before it
    pin: int | None = None  # the number of the stop at which it belongs

    @property
    def slots(self) -> int:
        return self.choices[0].slots


class Ordering(NamedTuple):
    tour: Tour
    duties: tuple[int, ...]  # the index of each of its stops' duties
    done: int  # the same, as bits
    halts: int  # stops at one place count once
    misplaced: int  # by how many stops, in all, the pinned duties are out of place


def orderings(search: Search, duties: Sequence[TripDuty], aboard: Counter[str]) -> list[Ordering]:
    """Those that the cash allows, the best first, grown a stop at a time. `aboard` has no spare loads."""
    search.measure([Job(duty.choices, 0) for duty in duties])
    pins = [(1 << index, duty.pin) for index, duty in enumerate(duties) if duty.pin is not None]

    def rank(found: Ordering) -> tuple[int, float]:
        overdue = sum(max(found.halts - 1 - pin, 0) for bit, pin in pins if not found.done & bit)
        return found.misplaced + overdue, -found.tour.score

    kept = [Ordering(Tour((), (), 0, 0, 0.0, 0.0, 0), (), 0, 0, 0)]
    for _ in duties:
        grown = sorted(
            (longer for begun in kept for longer in _grown(search, duties, aboard, begun)), key=rank
        )
        alike, ranked = Counter[object](), list[tuple[int, Ordering]]()
        rivals = Counter[int]()
        for found in grown:
            key = found.done, found.tour.stops[-1].place, found.halts if pins else 0
            alike[key] += 1
            if alike[key] <= _KEPT:
                rivals[found.done] += 1
                ranked.append((rivals[found.done], found))
        # Scores compare only between beginnings that have done the same, so each such set gets its share.
        kept = [found for _, found in sorted(ranked, key=lambda entry: entry[0])[:_BEAM]]
    return sorted(kept, key=rank)


def _grown(
    search: Search, duties: Sequence[TripDuty], aboard: Counter[str], begun: Ordering
) -> Iterator[Ordering]:
    loads, stops = dict(aboard), begun.tour.stops
    for index in begun.duties:
        loads[duties[index].good] = loads.get(duties[index].good, 0) + duties[index].slots
    room = search.outlook.slots - sum(loads.values())
    for index, duty in enumerate(duties):
        if begun.done >> index & 1 or duty.after & ~begun.done:
            continue
        if duty.slots > room or loads.get(duty.good, 0) + duty.slots < 0:
            continue
        for choice in duty.choices:
            if tour := search.rate((*stops, choice), 0, 0):
                halts = begun.halts + (not stops or stops[-1].place != choice.place)
                misplaced = begun.misplaced + (0 if duty.pin is None else abs(halts - 1 - duty.pin))
                yield Ordering(tour, (*begun.duties, index), begun.done | 1 << index, halts, misplaced)
