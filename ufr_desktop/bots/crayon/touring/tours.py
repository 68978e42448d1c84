"""Choosing the jobs to do next, and their order."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from ufr_desktop.bots.crayon.graph.distances import FAR
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.graph.travel_graph import UNIT, Target
from ufr_desktop.bots.crayon.graph.ways import Leg
from ufr_desktop.bots.crayon.touring.jobs import ERRAND, Job, JobStop
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.outlook import CrayonOutlook
from ufr_desktop.bots.crayon.touring.side_gains import SideGains
from ufr_desktop.crayon.draws.hands import HAND
from ufr_desktop.crayon.money import BUILD_LIMIT

_PLACINGS = 4  # of a job among a tour's stops, only the shortest few are looked at
_SCORED = 3  # tours, for each one kept
_TRIES = 8  # the same, counting those that prove too dear
SPUR = 0.6  # the share of a new line's weight that is its price
_EVERYTHING = -1  # what a tour that wins the game uses: no job is added to it
_RACE = 60.0  # the worth of winning before a rival that is about to
_UNLUCKY = 0.3  # the share by which fees may come out higher, as the turns fall
_SHORTFALL = 1.2  # times the square of what a tour takes of the reserve, as any mishap then strands it


@dataclass(slots=True, eq=False)
class Tour:
    stops: tuple[JobStop, ...]
    legs: tuple[Leg, ...]  # the one that leads to each stop
    uses: int
    aboard: int  # slots that its jobs fill at the start
    score: float  # what it gains over an ordinary use of the same turns
    turns: float
    track: int  # the price of its new track
    cash: float = 0.0  # at its end

    @property
    def wins(self) -> bool:
        return self.uses == _EVERYTHING


class Search:
    """A beam search: every job alone, then the best tours with one more job put in, and so on."""

    def __init__(self, legs: Legs, outlook: CrayonOutlook) -> None:
        self.legs, self.outlook, self.travel_graph = legs, outlook, legs.travel_graph
        self.style, self.side_gains = legs.travel_graph.style, SideGains(legs)
        self._errand = 0.0  # the most that one is worth. A tour that wins the game needs none.
        self._remote: list[float] = []
        self._fees: list[float] = []
        self._liked: list[float] = []
        self._between: list[list[float]] = []
        self._from_train: list[float] = []

    def measure(self, jobs: Sequence[Job]) -> None:
        self.measure_to(stop.place for job in jobs for stop in job.stops)

    def measure_to(self, places: Iterable[Target]) -> None:
        """The distances between these and the places known already, in money."""
        graph, at, style = self.travel_graph, self.legs.train.at, self.style
        graph.cover(places)
        if len(graph.fields) == len(self._between):
            return
        mileage = mileage_of(self.legs.view, self.legs.view.realm)
        cities = [mileage.city_near(graph.post(centre)) for centre in graph.centres]
        self._remote = (style.remoteness * style.step * mileage.remoteness[cities]).tolist()
        fees = self.outlook.fees
        self._fees = [fees.get(target, 0.0) if isinstance(target, str) else 0.0 for target in graph.column]
        self._liked = (style.tunnels * graph.arrays.underground[graph.centres]).tolist()
        # The spur that leads to a city is built already when the train leaves it.
        between = graph.field[graph.centres] / UNIT
        spurs = graph.field[sorted(graph.build_costs.own)].min(axis=0, initial=FAR) / UNIT
        self._between = np.maximum(between - SPUR * spurs[:, None], between * (1 - SPUR)).tolist()
        start = np.zeros(len(between)) if at is None else graph.field[graph.arrays.nearest(at)] / UNIT
        self._from_train = start.tolist()

    def best(self, jobs: Sequence[Job], beam: int) -> list[Tour]:
        """The tours that the company can pay for, the best first."""
        self.measure(jobs)
        found: list[Tour] = []
        kept = [Tour((), (), 0, 0, 0.0, 0.0, 0)]
        self._errand = max((stop.worth for job in jobs for stop in job.stops), default=0.0)
        for _ in range(self.style.cards + any(job.uses & ERRAND for job in jobs)):
            grown = self._grow(kept, jobs, beam)
            found += grown
            kept = varied(grown, beam)
        found.sort(key=lambda tour: -tour.score)
        for tour in found[: beam * _SCORED]:
            self.complete(tour)
        return sorted(found, key=lambda tour: -tour.score)

    def complete(self, tour: Tour) -> Tour:
        """Add to its score what `rate` leaves out for speed."""
        style, outlook = self.style, self.outlook
        if tour.wins:
            return tour
        linked = self.side_gains.linked(tour.legs) if style.linking else 0.0
        if tour.stops[-1].cash > 0 and tour.cash + linked >= outlook.winning_cash:
            tour.score, tour.uses = self._winning(tour.turns), _EVERYTHING
            return tour
        tour.score += outlook.linking * linked
        if style.spares:
            gains = self.side_gains.spares(tour.stops, tour.legs, tour.aboard, outlook.slots)
            tour.score += style.spares * sum(gain * style.trust**index for index, gain in enumerate(gains))
        return tour

    def _grow(self, tours: list[Tour], jobs: Sequence[Job], beam: int) -> list[Tour]:
        """Scoring is slow, so only the insertions that look best by distance alone are scored."""
        guesses = [guess for tour in tours for guess in self._guesses(tour, jobs)]
        guesses.sort(key=itemgetter(0))
        grown: list[Tour] = []
        seen: set[tuple[JobStop, ...]] = set()
        # With nothing found yet, every job is tried: the company must not miss the one that it can pay for.
        tries = beam * _TRIES if tours and tours[0].stops else len(guesses)
        for _, tour, job, a, b in guesses:
            stops = tour.stops[:a] + job.stops[:-1] + tour.stops[a:b] + job.stops[-1:] + tour.stops[b:]
            aboard = tour.aboard + job.aboard
            if stops not in seen and self._fits(stops, aboard):
                seen.add(stops)
                if rated := self.rate(stops, tour.uses | job.uses, aboard):
                    grown.append(rated)
                if len(grown) >= beam * _SCORED or len(seen) >= tries:
                    break
        return sorted(grown, key=lambda tour: -tour.score)

    def _guesses(self, tour: Tour, jobs: Sequence[Job]) -> Iterator[tuple[float, Tour, Job, int, int]]:
        """Each place for each job's two stops, with a guess at the score, negated."""
        column, between, style = self.travel_graph.column, self._between, self.style
        places = [column[stop.place] for stop in tour.stops]
        rows = [self._from_train, *(between[place] for place in places)]
        gaps = list(zip(rows, places, strict=False))
        cards = sum(stop.card > 0 for stop in tour.stops)
        for job in jobs:
            last_stop = job.stops[-1]
            if tour.uses & job.uses or cards + (last_stop.card > 0) > style.cards:
                continue
            first, last = column[job.stops[0].place], column[last_stop.place]
            fetched, left = between[first], between[last]
            gain = tour.score + sum(stop.worth for stop in job.stops)
            gain += last_stop.cash + style.fresh_card if last_stop.card else 0
            haul = fetched[last] - gain
            ways = [
                (row[first] + haul + left[place] - row[place], at, at) for at, (row, place) in enumerate(gaps)
            ]
            ways.append((rows[-1][first] + haul, len(gaps), len(gaps)))
            if len(job.stops) > 1 and gaps:
                fetch = [row[first] + fetched[place] - row[place] - gain for row, place in gaps]
                bring = [*(row[last] + left[place] - row[place] for row, place in gaps), rows[-1][last]]
                ways += [(fetch[a] + bring[b], a, b) for b in range(1, len(rows)) for a in range(b)]
            ways.sort()
            # An errand's shortest detour may come before the cash for it.
            for guess, a, b in ways if job.uses & ERRAND else ways[:_PLACINGS]:
                yield guess, tour, job, a, b

    def _fits(self, stops: tuple[JobStop, ...], aboard: int) -> bool:
        for stop in stops:
            aboard += stop.slots
            if aboard > self.outlook.slots:
                return False
        return True

    def rate(
        self, stops: tuple[JobStop, ...], uses: int, aboard: int, route: Sequence[Leg] = ()
    ) -> Tour | None:
        """Play the tour through, by `route` if given. None if there is no way or the cash runs out."""
        outlook, style, column = self.outlook, self.style, self.travel_graph.column
        leg, legs = self.legs.start, list[Leg]()
        cash = lowest = float(outlook.cash)
        track = built = 0
        turns = score = fees = 0.0
        trust = 1.0
        for stop in stops:
            target = column[stop.place]
            onward = route[len(legs)] if route else self.legs.onward(leg, target)
            if onward is None:
                return None
            leg, began, new = onward, turns, 0
            legs.append(leg)
            if leg.track:
                track |= leg.track
                new = track.bit_count() - built
            if new:  # track is used the turn after it is built, and 20 are built in a turn
                score += min(self._fees[target], new / 2)
                turns = max(turns, outlook.this_turn - leg.clear)
                built += new
                turns = max(turns + leg.turns, outlook.this_turn + (built - outlook.head_start) / BUILD_LIMIT)
            else:
                turns += leg.turns
            if stop.opens:
                turns = max(turns, stop.opens - 1 + outlook.this_turn)
            turns += stop.stay
            cash -= new + leg.fee
            if stop.cash < 0:
                cash += stop.cash
            if cash < 0:
                return None
            fees += leg.fee
            if cash - _UNLUCKY * fees < lowest:
                lowest = cash - _UNLUCKY * fees
            score -= trust * (outlook.turn * (turns - began) + outlook.track * new + style.fee * leg.fee)
            if turns > began:
                score += self._liked[target]
            if stop.worth:
                score += stop.worth - stop.urgency * turns
            if stop.cash > 0:
                cash += stop.cash
                if cash + built >= outlook.winning_cash and self._wins(cash, track):
                    done, score = stops[: len(legs)], self._winning(turns)
                    return Tour(done, tuple(legs), _EVERYTHING, aboard, score, turns, built, cash)
            if stop.card:
                score += trust * (stop.cash + style.fresh_card - style.delay * turns)
                score -= trust * (1 - style.trust) * self._remote[target]
                trust *= style.trust
        score -= trust * self._remote[target] + outlook.want(cash, style)
        score -= _SHORTFALL * max(min(style.reserve, outlook.cash) - lowest, 0) ** 2
        return Tour(stops, tuple(legs), uses, aboard, score, turns, built, cash)

    def _winning(self, turns: float) -> float:
        outlook, style = self.outlook, self.style
        score = outlook.winning_cash - outlook.cash + HAND * style.fresh_card + style.finish + self._errand
        score -= style.last_pace * outlook.turn * turns
        return score + (_RACE if turns <= outlook.deadline + 1 < math.inf else 0)

    def _wins(self, cash: float, track: int) -> bool:
        """What it builds of the backbone need not be paid for again."""
        return cash + (track & self.legs.ways.backbone_bits).bit_count() >= self.outlook.winning_cash


def varied(tours: list[Tour], beam: int) -> list[Tour]:
    """The best order for each set of stops."""
    kept: dict[frozenset[JobStop], Tour] = {}
    for tour in tours:
        kept.setdefault(frozenset(tour.stops), tour)
        if len(kept) == beam:
            break
    return list(kept.values())
