"""The planner of computer players, put to a person's trip. The runner's forecast checks each answer."""

from collections.abc import Iterator
from itertools import accumulate, chain, combinations
from typing import NamedTuple

from msgspec.structs import replace

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.differences import deliveries, difference
from ufr_desktop.assist.crayon.trip.duties import Duties
from ufr_desktop.assist.crayon.trip.proposal import Alternative, TripProposal
from ufr_desktop.boards.model import Section, section
from ufr_desktop.bots.crayon.planning.searches import Leaning, search_for
from ufr_desktop.bots.crayon.touring.jobs import Job
from ufr_desktop.bots.crayon.touring.ordering import Ordering, orderings
from ufr_desktop.bots.crayon.touring.tours import Search
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.forecast import Forecast, LegKind, forecast
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.plans.ways import unbuilt
from ufr_desktop.crayon.search.line_planner import LinePlanner, Sections
from ufr_desktop.crayon.state import SPENDING, Card
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.view import View

_RICH = 10_000
_TRIES = 3  # orderings, or sections that the rules refuse, before it gives up
_CLOSE = 1.5  # turns' worth by which a runner-up may be worse
_WORTH_AVOIDING = 10  # new track for which renting or sailing is looked at


class _Plan(NamedTuple):
    trip: TripOrders
    forecast: Forecast


def replan(view: View, company: int, realm: Realm, trip: TripOrders, borrow: bool) -> TripProposal:
    trip = upkeep.tidy(view, company, realm, trip)
    if view.table.finished or realm not in view.table.companies[company].railways:
        return TripProposal(trip, forecast(view, company, realm, trip))
    return _Planner(at_play(view, company, realm), borrow).propose(replace(trip, feeder=()))


def _with_built(view: View, line: Sections) -> View:
    """As if that line stood already, and the one that a first landfall owes (UFR-39) were paid for."""
    position = StateBuilder(view.boards, view.table)
    owed = landfall.line_owed(view, view.me) if landfall.duty_here(view) else None
    for pair in (*(owed.sections if owed else ()), *line):
        if position.land.track.get(section(*pair), view.me) != view.me:
            break  # a rival has got there first
        if unbuilt(position, *pair):
            building.lay(position, *pair)
    position.credit(view.me, SPENDING[view.realm], -owed.cost if owed else 0, "build")
    return View(view.boards, position.table)


class _Planner:
    def __init__(self, view: View, borrow: bool) -> None:
        self._view, self._borrow = view, borrow
        self._shunned: tuple[Section, ...] = ()

    def propose(self, trip: TripOrders) -> TripProposal:
        if not any(stop.errands for stop in trip.stops):
            plan = self._tried(trip)
            return TripProposal(*plan, None, plan.forecast.trouble, self._shorter_line(plan))
        if found := self._affordable(trip, compare=True):
            return TripProposal(*found[0], found[1], found[0].forecast.trouble, self._shorter_line(found[0]))
        dear = [self._best(each, Leaning.BEST, rich=True) for each in (trip, *self._fed(trip))]
        plans = [entry[0] for entry in dear if entry] or [self._tried(trip)]
        plan = min(plans, key=lambda plan: (plan.forecast.stale, plan.forecast.shortfall))
        trouble = plan.forecast.trouble
        return TripProposal(*plan, None, trouble, self._nearest(trip) if trouble else None)

    def _affordable(self, trip: TripOrders, compare: bool = False) -> tuple[_Plan, Alternative | None] | None:
        found = self._best(trip, Leaning.BEST, compare=compare) or self._best(trip, Leaning.THRIFTY)
        return found or next(filter(None, (self._best(fed, Leaning.BEST) for fed in self._fed(trip))), None)

    def _fed(self, trip: TripOrders) -> Iterator[TripOrders]:
        """ID-17, ER-20: a first line must start from a major city, although no stop is in one."""
        view = self._view
        line_planner = LinePlanner(view, view.me, view.realm)
        if view.train.at is not None and line_planner.can_start_at(view.train.at):
            return
        costs = line_planner.costs(frozenset(view.board.major_at) | line_planner.starts(trip.line))
        places = (choice.place for duty in Duties(view, trip).all for choice in duty.choices)
        posts = [view.board.cities[place].centre if isinstance(place, str) else place for place in places]
        line = line_planner.line([min(posts, key=costs.__getitem__)], planned=trip.line) if posts else None
        if line and line.sections:
            yield replace(trip, feeder=line.sections)

    def _search(self, trip: TripOrders, leaning: Leaning, rich: bool = False) -> Search:
        view = _with_built(self._view, trip.line + trip.feeder)
        cash = view.cash + (money.credit_left(view) if self._borrow else 0)
        if trip.feeder:
            cash -= LinePlanner(self._view, view.me, view.realm).quote(trip.feeder).price
        return search_for(view, _RICH if rich else cash, leaning, self._shunned)

    def _tried(self, trip: TripOrders) -> _Plan:
        view = self._view
        return _Plan(trip, forecast(view, view.me, view.realm, trip, self._borrow))

    def _sound(self, plan: _Plan) -> bool:
        """Its stops can be paid for and done. A line that is asked for besides may have to wait."""
        if plan.forecast.trouble and plan.trip.line and not plan.forecast.stale:
            return all(arrival and arrival.cash >= 0 for arrival in plan.forecast.arrivals)
        return not plan.forecast.trouble

    def _best(
        self, trip: TripOrders, leaning: Leaning, rich: bool = False, compare: bool = False
    ) -> tuple[_Plan, Alternative | None] | None:
        duties = Duties(self._view, trip)
        search = self._search(trip, leaning, rich)
        found = orderings(search, duties.all, duties.aboard)
        found = [ordering for ordering in found if ordering.misplaced == found[0].misplaced]
        for index, ordering in enumerate(found[: _TRIES if leaning is Leaning.BEST else 1]):
            plan = self._tried(duties.trip(ordering, search.legs))
            barred = plan.forecast.barred
            if barred is not None and barred not in self._shunned and len(self._shunned) < _TRIES:
                self._shunned += (barred,)
                return self._best(trip, leaning, rich, compare)
            if rich or self._sound(plan):
                return self._compared(plan, duties, search, found[index:]) if compare else (plan, None)
        return None

    def _compared(
        self, plan: _Plan, duties: Duties, search: Search, found: list[Ordering]
    ) -> tuple[_Plan, Alternative | None]:
        """With the runner-up, which may prove better. Where it rents or sails, building is tried first."""
        view, least = self._view, found[0].tour.score - _CLOSE * search.outlook.turn
        means, orders = self._other_means(plan, duties, found[0]), ((search, other) for other in found[1:])
        others = chain(means, orders) if _hires(plan) else chain(orders, means)
        close = (duties.trip(other, by.legs) for by, other in others if other.tour.score >= least)
        trip = next((trip for trip in close if difference(view, plan.trip, trip)), None)
        if trip is None or not self._sound(other := self._tried(trip)):
            return plan, None
        mine, theirs = plan.forecast, other.forecast
        if (theirs.turns, -theirs.cash) < (mine.turns, -mine.cash) and theirs.cash >= mine.cash:
            plan, other = other, plan
        return plan, Alternative(*other, difference(view, plan.trip, other.trip))

    def _other_means(self, plan: _Plan, duties: Duties, best: Ordering) -> Iterator[tuple[Search, Ordering]]:
        """The same stops by building where it rents or sails, or else the other way round."""
        view = self._view
        rentable = view.board.sea_links or any(owner != view.me for owner in view.land.track.values())
        if _hires(plan):
            search = self._search(plan.trip, Leaning.OWN_TRACK)
        elif rentable and best.tour.track >= _WORTH_AVOIDING:
            search = self._search(plan.trip, Leaning.LITTLE_TRACK)
        else:
            return
        search.measure([Job(best.tour.stops, 0)])
        if tour := search.rate(best.tour.stops, 0, 0):
            yield search, best._replace(tour=tour)

    def _nearest(self, trip: TripOrders) -> Alternative | None:
        """With as few of its demands left out as may be or, failing that, one other demand of the hand."""
        view, cards = self._view, [errand.card for errand in trip.errands("deliver")]
        for count in range(1, len(cards) + 1):
            fewer = [_without(trip, gone) for gone in combinations(cards, count)]
            if plan := self._first_affordable([rest for rest in fewer if any(rest.errands("deliver"))]):
                left_out = [
                    words for words in deliveries(view, trip) if words not in deliveries(view, plan.trip)
                ]
                return Alternative(*plan, f"without {listed(left_out)}")
        bare, hand = replace(trip, stops=()), view.railway.hand
        ticks = [
            edits.tick(view, view.me, view.realm, bare, card, demand)
            for card in hand
            for demand in view.board.cards[card]
        ]
        plan = self._first_affordable(ticks)
        return Alternative(*plan, f"{listed(deliveries(view, plan.trip))} instead") if plan else None

    def _first_affordable(self, trips: list[TripOrders]) -> _Plan | None:
        """The best of them by the planner's own score that the forecast bears out."""
        asked = [Duties(self._view, trip) for trip in trips]
        places = [Job(duty.choices, 0) for duties in asked for duty in duties.all]
        for leaning in (Leaning.BEST, Leaning.THRIFTY) if trips else ():
            search = self._search(trips[0], leaning)
            search.measure(places)
            best = ((duties, orderings(search, duties.all, duties.aboard)) for duties in asked)
            scored = [(found[0], duties) for duties, found in best if found]
            scored.sort(key=lambda entry: -entry[0].tour.score)
            plans = (self._tried(duties.trip(ordering, search.legs)) for ordering, duties in scored[:_TRIES])
            if plan := next(filter(self._sound, plans), None):
                return plan
        return None

    def _shorter_line(self, plan: _Plan) -> Alternative | None:
        """As much of the line as can be paid for."""
        view, line, lacking = self._view, plan.trip.line, plan.forecast.shortfall
        if not lacking or not line:
            return None
        prices = LinePlanner(view, view.me, view.realm).prices(line)
        count = sum(total <= sum(prices) - lacking for total in accumulate(prices))
        shorter = self._tried(replace(plan.trip, line=line[:count]))
        if shorter.forecast.trouble or shorter.trip.empty:
            return None
        reach = f"with the line only as far as {view.board.place(line[count - 1][1])}"
        return Alternative(*shorter, reach if count else "without the line")


def _hires(plan: _Plan) -> bool:
    return any(leg.kind in (LegKind.RENTED, LegKind.SEA) for leg in plan.forecast.legs)


def _without(trip: TripOrders, cards: tuple[Card, ...]) -> TripOrders:
    return upkeep.dropping(trip, lambda errand: errand.card in cards)
