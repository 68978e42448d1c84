"""Choosing the jobs to do next, and their order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from ufr_desktop.bots.crayon.atlas import UNIT
from ufr_desktop.bots.crayon.fields import FAR
from ufr_desktop.bots.crayon.jobs import ERRAND, Deed, Job, Stop
from ufr_desktop.bots.crayon.legs import Leg, Legs
from ufr_desktop.bots.crayon.outlook import Outlook
from ufr_desktop.crayon.hands import HAND
from ufr_desktop.crayon.money import BUILD_LIMIT

_PLACINGS = 2  # of a job among a tour's stops, the shortest few are scored
_SHORTFALL = 2.0  # the worth of each 1 by which a tour eats into the reserve


@dataclass(slots=True, eq=False)
class Tour:
    stops: tuple[Stop, ...]
    legs: tuple[Leg, ...]  # the one that leads to each stop
    uses: int
    aboard: int  # slots that its jobs fill at the start
    score: float  # what it gains over an ordinary use of the same turns
    turns: float
    track: int  # the price of its new track


class Search:
    """A beam search: every job alone, then the best tours with one more job put in, and so on."""

    def __init__(self, legs: Legs, outlook: Outlook) -> None:
        self.legs, self.outlook, self.atlas, self.style = legs, outlook, legs.atlas, legs.atlas.style
        cities = len(self.atlas.chart.cities)
        reached = [[far for far in row[:cities] if far < FAR] or [0] for row in self.atlas.between]
        means = [fmean(row) for row in reached]
        self._remote = [self.style.remoteness * (mean - min(means)) / UNIT for mean in means]
        self._errand = 0.0  # the most that one is worth. A tour that wins the game needs none.
        at = legs.train.at
        here = self.atlas.chart.node.get(at) if at is not None else None
        self._from_train = [0] * len(reached) if here is None else self.atlas.field[here].tolist()

    def best(self, jobs: Sequence[Job], beam: int) -> list[Tour]:
        """The tours that the company can pay for, the best first."""
        found: list[Tour] = []
        kept = [Tour((), (), 0, 0, 0.0, 0.0, 0)]
        errands = any(job.uses & ERRAND for job in jobs)
        self._errand = max((stop.worth for job in jobs for stop in job.stops), default=0.0)
        seen: set[tuple[Stop, ...]] = set()
        for _ in range(self.style.cards + errands):
            grown = [it for tour in kept for job in jobs for it in self._with(tour, job, seen)]
            grown.sort(key=lambda it: -it.score)
            found += grown[: beam * 2]
            kept = self._varied(grown, beam)
        self._credit_links(found)
        return sorted(found, key=lambda it: -it.score)

    def _varied(self, tours: list[Tour], beam: int) -> list[Tour]:
        """The best order for each set of stops."""
        kept: dict[frozenset[Stop], Tour] = {}
        for tour in tours:
            kept.setdefault(frozenset(tour.stops), tour)
            if len(kept) == beam:
                break
        return list(kept.values())

    def _with(self, tour: Tour, job: Job, seen: set[tuple[Stop, ...]]) -> Iterator[Tour]:
        if tour.uses & job.uses:
            return
        uses, aboard = tour.uses | job.uses, tour.aboard + job.aboard
        if sum(stop.deed is Deed.DELIVER for stop in tour.stops + job.stops) > self.style.cards:
            return
        scored = 0
        for tried, stops in enumerate(self._placings(tour, job)):
            if stops in seen:
                scored += 1
            elif self._fits(stops, aboard) and (rated := self.rate(stops, uses, aboard)):
                seen.add(stops)
                scored += 1
                yield rated
            if not uses & ERRAND and (scored >= _PLACINGS or tried > 3 * _PLACINGS):
                return

    def _placings(self, tour: Tour, job: Job) -> Iterator[tuple[Stop, ...]]:
        """Each way to put the job's stops among the tour's, the least detour first."""
        stops, column, between = tour.stops, self.atlas.column, self.atlas.between
        places = [column[stop.place] for stop in stops]
        rows = [self._from_train, *(between[place] for place in places)]
        first, last = column[job.stops[0].place], column[job.stops[-1].place]

        def detours(enter: int, leave: int) -> list[int]:
            inside = (
                row[enter] + between[leave][it] - row[it] for row, it in zip(rows, places, strict=False)
            )
            return [*inside, rows[-1][enter]]

        haul = between[first][last] if first != last else 0
        ways = [(detour + haul, at, at) for at, detour in enumerate(detours(first, last))]
        if len(job.stops) > 1:
            fetch, bring = detours(first, first), detours(last, last)
            ways += [(fetch[a] + bring[b], a, b) for b in range(len(rows)) for a in range(b)]
        for _, a, b in sorted(ways):
            yield stops[:a] + job.stops[:-1] + stops[a:b] + job.stops[-1:] + stops[b:]

    def _fits(self, stops: tuple[Stop, ...], aboard: int) -> bool:
        for stop in stops:
            aboard += stop.slots
            if aboard > self.outlook.slots:
                return False
        return True

    def rate(self, stops: tuple[Stop, ...], uses: int, aboard: int) -> Tour | None:
        """Play the tour through roughly. None if there is no way, or the cash runs out."""
        outlook, style, column = self.outlook, self.style, self.atlas.column
        leg, legs = self.legs.start, []
        cash = lowest = float(outlook.cash)
        track = built = 0
        turns = score = 0.0
        trust = 1.0
        for stop in stops:
            target = column[stop.place]
            onward = leg.onward[target] if target in leg.onward else self.legs.after(leg, target)
            if onward is None:
                return None
            leg, began, new = onward, turns, 0
            legs.append(leg)
            if leg.track:
                track |= leg.track
                new = track.bit_count() - built
            if new:  # track is used the turn after it is built, and 20 are built in a turn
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
            if cash < lowest:
                if cash < 0:
                    return None
                lowest = cash
            score -= trust * (outlook.turn * (turns - began) + outlook.track * new + leg.fee)
            if stop.worth:
                score += stop.worth - stop.urgency * turns
            if stop.cash > 0:
                cash += stop.cash
                if cash >= outlook.winning_cash:
                    score = outlook.winning_cash - outlook.cash + HAND * style.fresh_card + style.finish
                    score += self._errand - outlook.turn * turns
                    return Tour(stops[: len(legs)], tuple(legs), -1, aboard, score, turns, built)
            if stop.card:
                score += trust * (stop.cash + style.fresh_card - style.delay * turns)
                score -= trust * (1 - style.trust) * self._remote[target]
                trust *= style.trust
        score -= trust * self._remote[target] + style.poverty * max(style.working_cash - cash, 0)
        score -= _SHORTFALL * max(min(style.reserve, outlook.cash) - lowest, 0)
        return Tour(stops, tuple(legs), uses, aboard, score, turns, built)

    def _credit_links(self, tours: list[Tour]) -> None:
        """Track that brings the major cities nearer would have had to be built anyway."""
        backbone = self.atlas.backbone
        if not backbone.cost or not self.style.linking:
            return
        before = backbone.left_after([]) if self.atlas.ground.own else backbone.cost
        for tour in tours:
            if tour.track:
                left = backbone.left_after([self._nearness(leg) for leg in tour.legs if leg.track])
                tour.score += self.style.linking * min(max(before - left, 0), tour.track)

    def _nearness(self, leg: Leg) -> list[int]:
        if leg.nearness is None:
            nodes = [
                self.atlas.base[it]
                for pair in pairwise(self.legs.nodes(leg))
                if self.legs.new(*pair)
                for it in pair
            ]
            leg.nearness = self.atlas.backbone.nearness(nodes)
        return leg.nearness
