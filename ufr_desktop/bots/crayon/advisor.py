"""The best next trips for a person's company, from the planning that `hard` does."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.bots.crayon.planning.jobs import Deed, carried, demand_jobs
from ufr_desktop.bots.crayon.planning.tours import Search, Tour
from ufr_desktop.bots.crayon.planning.trip import ways_for
from ufr_desktop.bots.crayon.player import CrayonBot
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.actions import Build
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans import ways
from ufr_desktop.crayon.plans.works import works_for
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track.building import BuildPlan, build
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

SUGGESTIONS = 3
_BEAM = 30


class Call(Struct, frozen=True):
    """One thing to do in a city."""

    deed: Literal["pick up", "deliver", "drop"]
    city: str
    load: Load
    at: int  # an index into the route
    card: Card | None = None
    payoff: int = 0


class Suggestion(Struct, frozen=True):
    stops: tuple[Call, ...]
    sections: tuple[tuple[Post, Post], ...]  # each from, to, in the order to build them
    route: tuple[Post, ...]  # from where the train is or is to be placed, with the sea points of a voyage
    cost: int  # the track, and an estimate of fees, bribes and fares
    turns: int
    profit: int
    why: str
    backtrack: bool = False  # the train must first spend a turn turning round (ER-76)


def suggest(view: View) -> tuple[Suggestion, ...]:
    """For the deciding company, in the realm of its decision. Fewer than three if it can pay for no more."""
    if view.table.finished or view.realm not in view.company.railways:
        return ()
    line = landfall.line_owed(view, view.me) if landfall.duty_here(view) else None
    if line:  # UFR-39: this comes before anything else
        if line.cost > view.cash:
            return ()
        view = StateBuilder(view.boards, view.table)
        build(view, Build(line.sections), BuildPlan(line.cost))
    player = CrayonBot(LEVELS["hard"])
    planner = player.planner(view)
    search = planner.search(player.books(view))
    tours = _different(search.best(list(demand_jobs(view, view.railway.hand)), _BEAM))
    poor = bool(tours) and planner.prospects.better(view, search, tours[0])
    return tuple(_suggestion(view, search, it, line, poor and it is tours[0]) for it in tours)


def _different(tours: list[Tour]) -> list[Tour]:
    """Real alternatives: another first delivery if there is one, or at least other deliveries."""
    by_first: dict[object, Tour] = {}
    by_all: dict[object, Tour] = {}
    for tour in tours:
        deliveries = [(stop.card, stop.place) for stop in tour.stops if stop.card]
        if by_all.setdefault(frozenset(deliveries), tour) is tour:
            by_first.setdefault(deliveries[0], tour)
    chosen = list(dict.fromkeys([*by_first.values(), *by_all.values()]))[:SUGGESTIONS]
    return sorted(chosen, key=lambda it: -it.score)


def _suggestion(
    view: View, search: Search, tour: Tour, line: landfall.OwedLine | None, poor: bool
) -> Suggestion:
    legs = ways_for(tour, search.legs)
    hops = ways.hops_of(legs)
    works, route = works_for(view, hops), [legs[0][0], *(end for _, end in hops)]
    calls = tuple(_calls(view, tour, list(accumulate(len(way) - 1 for way in legs))))
    track = sum(work.price for work in works) + (line.cost if line else 0)
    cost = track + round(sum(leg.fee for leg in tour.legs))
    profit = sum(call.payoff for call in calls) - cost
    turns = 1 + max(math.ceil(tour.turns - search.outlook.this_turn - 1e-6), 0)
    sections = (*(line.sections if line else ()), *((work.start, work.end) for work in works))
    why = _why(view, hops, calls, track, profit / turns, search.linked(tour))
    if poor:
        why += " Even so, a fresh hand would probably do better."
    return Suggestion(calls, sections, tuple(route), cost, turns, profit, why, tour.legs[0].backtrack)


def _calls(view: View, tour: Tour, reached: list[int]) -> Iterator[Call]:
    """The trip's stops, with a drop wherever a spare load is in the way."""
    needed = Counter(stop.load for stop in tour.stops if stop.load and stop.slots < 0)
    needed -= Counter(stop.load for stop in tour.stops if stop.load and stop.slots > 0)
    spares = sorted((Counter(carried(view)) - needed).elements(), key=lambda it: (it.home is view.realm, it))
    free = LOCOMOTIVES[view.realm][view.train.kind].slots - len(carried(view))
    for at, stop in enumerate(tour.stops):
        assert stop.load is not None and isinstance(stop.place, str)
        if stop.deed is Deed.DELIVER:
            yield Call("deliver", stop.place, stop.load, reached[at], stop.card, stop.cash)
        else:
            if free <= 0 and spares:
                free += 1
                yield Call("drop", stop.place, spares.pop(), reached[at])
            yield Call("pick up", stop.place, stop.load, reached[at])
        free -= stop.slots


def _why(
    view: View, hops: list[ways.Hop], calls: tuple[Call, ...], track: int, rate: float, linked: float
) -> str:
    deliveries = [call for call in calls if call.card]
    what = listed(f"{call.load.good} to {call.city}" for call in deliveries)
    reasons = []
    if any(call.load.home is not view.realm for call in deliveries):
        reasons.append("a load from the other realm pays double")
    if calls[0].card:
        reasons.append(f"the {calls[0].load.good} is aboard already")
    elif len(deliveries) > 1:
        reasons.append(f"one run fills {counted(len(deliveries), 'card')}")
    if not track:
        reasons.append("it needs no new track")
    elif linked >= 3:
        reasons.append(f"about {view.money(round(linked))} of its track helps to join the major cities")
    if any(ways.by_sea(view.board, *hop) for hop in hops):
        reasons.append("a ship saves building")
    rivals = dict.fromkeys(ways.landlord(Rails(view, view.me, view.realm), *hop) for hop in hops)
    if names := [f"{view.name(it)}'s" for it in rivals if it is not None and it >= 0]:
        reasons.append(f"{listed(names)} track is cheaper than your own would be")
    gain = f"earns about {view.money(round(rate))} a turn" if rate >= 1 else "pays mainly in track for later"
    return f"Taking {what} {gain}{': ' if reasons else ''}{listed(reasons[:3])}."
