"""What `hard` makes of one position, whatever the seat's orders are."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from ufr_desktop.boards.model import section
from ufr_desktop.bots.crayon.levels import COACH
from ufr_desktop.bots.crayon.planning import errands, exports
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.touring.jobs import Deed, Job, JobStop
from ufr_desktop.bots.crayon.touring.routing import Router
from ufr_desktop.bots.crayon.touring.tours import Search, Tour
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.stuck import stranding
from ufr_desktop.crayon.track import blocking
from ufr_desktop.crayon.view import View

_BEAM = 20  # for the alternatives
_DETOURS = 3  # tries at a trip whose track cuts nobody off

_DEEDS = {
    "pick up": Deed.PICK_UP,
    "deliver": Deed.DELIVER,
    "buy spells": Deed.BUY_SPELLS,
    "exchange": Deed.EXCHANGE,
    "cross over": Deed.LAUNCH,
    "meet": Deed.MEET,
}


class Judgement:
    def __init__(self, view: View) -> None:
        self.view, self.planner = view, Planner(view.realm, COACH)
        self.books = self.planner.books(view, stranding.plight(view, view.me, view.realm.other) is not None)

    @cached_property
    def best(self) -> Tour | None:
        """The planner's choice. None if no tour can be paid for."""
        for _ in range(_DETOURS):
            self.planner.update(self.books)
            trip = self.planner.trip
            if trip is None or (wall := self.wall(trip)) is None:
                break
            self.planner.shun(self.view, wall)
        assert self.planner.last_search is not None
        self._search = self.planner.last_search
        self._router = Router(self._search)
        return self._rated(list(self.planner.tour.stops)) if self.planner.tour else None

    @property
    def search(self) -> Search:
        assert self.best is not None
        return self._search

    @property
    def poor(self) -> bool:
        """A fresh hand would be better."""
        return self.planner.poor if self.best else exports.promised_card(self.books) is None

    def tours(self) -> Iterator[Tour]:
        """Those that can be paid for, the best first."""
        if self.best:
            yield self.best
            yield from self.search.best(self._jobs, _BEAM)

    @cached_property
    def _jobs(self) -> list[Job]:
        return errands.jobs_of(self.books)

    def _rated(self, stops: list[JobStop]) -> Tour | None:
        aboard = max(-min(accumulate(stop.slots for stop in stops)), 0)
        tour = self._search.rate(tuple(stops), 0, aboard)
        return self._router.improved(self._search.complete(tour)) if tour else None

    def wall(self, trip: TripOrders) -> int | None:
        """ID-83, ER-27: a section of the trip that would cut a rival off."""
        view = self.view
        sections = [(work.start, work.end) for work in Budget(view, trip).works]
        refused = blocking.first_refused(view, view.me, view.realm, sections) if sections else None
        return section(*refused) if refused else None

    def rate(self, trip: TripOrders) -> Tour | None:
        """A person's trip on the scale of `tours`. None if it has no errand, or cannot be done."""
        if self.best is None:
            return None
        known = sorted((stop for job in self._jobs for stop in job.stops), key=lambda stop: -stop.cash)
        stops: list[JobStop] = []
        for place in trip.stops:
            for errand in place.errands:
                match = next((stop for stop in known if self._same(stop, place, errand)), None)
                if match:
                    stops.append(match)
                elif errand.card or errand.kind in ("cross over", "meet"):
                    return None
        return self._rated(stops) if stops else None

    def _same(self, stop: JobStop, place: TripStop, errand: Errand) -> bool:
        view = self.view
        city = view.board.city_at.get(place.post)
        good = good_of(view, stop.load, view.realm) if stop.load else ""
        return (
            stop.deed is _DEEDS.get(errand.kind)
            and stop.place in (place.post, city and city.name)
            and good == errand.good
            and stop.card in (0, errand.card)
        )


_last: list[Judgement] = []


def judgement_of(view: View) -> Judgement:
    """Advice is asked for again after each change of orders, in a position that has not changed."""
    if not _last or _last[0].view.table != view.table or _last[0].view.boards != view.boards:
        _last[:] = [Judgement(view)]
    return _last[0]
