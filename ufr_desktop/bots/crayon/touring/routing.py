"""Better ways for a tour whose stops are chosen.

A search weighs each step and section by itself, but their worth hangs together: on the cash, on the track
of the other legs, and on what is left to join the major cities. So each leg is also found with other
leanings, and the whole tour is scored with each.
"""

import dataclasses
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.bots.crayon.graph.ways import Leg
from ufr_desktop.bots.crayon.touring.jobs import JobStop
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.tours import Search, Tour, varied

# How many times its usual weight a step has, a section of the backbone, and a fee.
_LEANINGS = [(2.5, 1.2, 2.3), (1.5, 0.3, 1.2)]
_CLOSE = 6.0  # a tour that is further behind the best seldom overtakes it


def close(tours: list[Tour], most: int) -> list[Tour]:
    """Of these, which come best first, those that could prove the best."""
    return [tour for tour in varied(tours, most) if tour.score > tours[0].score - _CLOSE]


class Router:
    def __init__(self, search: Search) -> None:
        self._search, style = search, search.style
        leanings = (
            replace(
                style,
                step=style.step * step,
                backbone_price=style.backbone_price * needed,
                hiring=style.hiring * fee,
            )
            for step, needed, fee in _LEANINGS
        )
        self._finders = [search.legs, *map(search.legs.leaning, leanings)]
        self._whole: dict[tuple[float, ...], Leg] = {}
        self._lent: dict[tuple[Legs, Leg], Leg] = {}
        self._written: dict[Leg, Leg] = {}
        self._rated: dict[tuple[object, ...], Tour | None] = {}

    def best(self, tours: Sequence[Tour]) -> Tour:
        return max(map(self.improved, tours), key=lambda tour: tour.score)

    def improved(self, tour: Tour) -> Tour:
        moving = [index for index, leg in enumerate(tour.legs) if leg.turns]
        best, chosen = tour, [self._search.legs] * len(tour.stops)

        def attempt(choice: list[Legs]) -> None:
            nonlocal best, chosen
            found = self._rate(tour, choice, moving[0])
            if found and found.score > best.score:
                best, chosen = found, choice

        for finder in self._finders[1:] if moving else ():
            attempt([finder] * len(chosen))
        for index in moving if len(moving) > 1 else ():
            for finder in self._finders:
                attempt([*chosen[:index], finder, *chosen[index + 1 :]])
        for index in moving if len(moving) > 1 else ():
            if index < len(best.legs) and (sharer := self._sharing(best, index)):
                attempt([*chosen[:index], sharer, *chosen[index + 1 :]])
        return best

    def _sharing(self, tour: Tour, index: int) -> Legs | None:
        """One to which the track of the tour's other legs costs nothing."""
        search, ways = self._search, self._search.legs.ways
        others = [leg for leg in tour.legs if leg.track and leg is not tour.legs[index]]
        if not others or not (tour.legs[index].track or tour.legs[index].fee):
            return None
        free = [hop for leg in others for hop in pairwise(ways.nodes(leg)) if ways.edge(*hop)[2]]
        return search.legs.leaning(search.style, free)

    def _rate(self, tour: Tour, choice: list[Legs], first: int) -> Tour | None:
        legs = self._legs(tour.stops, choice, first)
        if legs is None:
            return None
        key = (*tour.stops, *legs)
        if key not in self._rated:
            rated = self._search.rate(tour.stops, 0 if tour.wins else tour.uses, tour.aboard, legs)
            self._rated[key] = rated and self._search.complete(rated)
        return self._rated[key]

    def _legs(self, stops: Sequence[JobStop], choice: list[Legs], first: int) -> list[Leg] | None:
        """`first` is the first leg that moves. How the train stands decides how that begins."""
        legs, leg = list[Leg](), choice[first].start
        moved = leg
        for index, stop in enumerate(stops):
            finder = choice[max(index, first)]
            if index > first:
                if (finder, moved) not in self._lent:
                    self._lent[finder, moved] = dataclasses.replace(moved, onward={}, forks=None)
                leg = self._lent[finder, moved]
            finder.travel_graph.cover([stop.place])
            target = finder.travel_graph.column[stop.place]
            found = finder.onward(leg, target)
            if found is None:
                return None
            leg = found
            legs.append(self._written_out(finder, leg, stop))
            moved = legs[-1] if leg.turns or index <= first else moved
        return legs

    def _written_out(self, finder: Legs, leg: Leg, stop: JobStop) -> Leg:
        """As a leg of the search, with all its nodes. Equal ones are the same."""
        if leg not in self._written:
            nodes, target = finder.ways.nodes(leg), self._search.travel_graph.column[stop.place]
            whole = dataclasses.replace(leg, lead=nodes, target=target, onward={}, forks=None)
            self._written[leg] = self._whole.setdefault((round(leg.turns, 3), *nodes), whole)
        return self._written[leg]
