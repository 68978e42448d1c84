"""Whether a fresh hand would be worth the turn that it costs (ID-13, ER-13).

Every unseen card gets a rough worth, which is quick. Hands are then dealt and searched, to learn by how
much the rough worths err in this position, until there is little doubt.
"""

import math
import random
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning import wares
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.deck import SHARED, Amounts, hauls_of
from ufr_desktop.bots.crayon.touring.jobs import ERRAND, Job, carried
from ufr_desktop.bots.crayon.touring.tours import SPUR, Search, Tour
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.draws.hands import HAND
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.state import Card
from ufr_desktop.crayon.view import View

_USELESS = -4  # turns: the worth of a hand that cannot be paid for
_IGNORED = -1.2  # turns: the worth of a card that the tour would leave out
_LEAST_TRIALS = 3  # before a discard
_SPARES = 2.0  # about what a tour's score gives to the spare loads, for each fresh card
_NEARLY_THERE = 2.5  # turns
_ON_THE_WAY = 0.15  # of the way to an errand, the part that a fresh hand's hauls would share
_GAMBLE = 4.0  # in favour of a fresh hand, when a rival is about to win
_FIRST_LINE = 1.2  # its price for each step, for a company with no track
_TRIAL_JOBS, _TRIAL_BEAM = 9, 2


def better(books: Books, search: Search, tours: Sequence[Tour]) -> bool:
    """Than the best of these, which are not yet routed, as the tours of a trial hand never are."""
    view, style, outlook = books.view, search.style, search.outlook
    if not tours or books.awaits_card:
        return True
    best = tours[0]
    if view.train.aboard or not style.discards or len(unseen_cards(view)) < HAND:
        return False
    if best.wins and best.turns < _NEARLY_THERE:
        return False
    if view.opening and view.realm is Realm.EURORAILS:  # ER-9: it waits, and builds for nothing
        lost = 2.0
    elif view.opening:  # only some building is lost
        lost = (view.table.round - style.free_discards) / (view.options.opening_rounds(view.realm) + 1)
    else:  # a turn that is lost anyway costs less to use
        lost = 1 - min(sum(leg.delay for leg in best.legs), 1) / 2
    bar = best.score
    if best.uses & ERRAND and not best.wins:  # it is to be run with any hand, and so counts only by its delay
        urgency, first = max(stop.urgency for stop in best.stops), best.stops[0]
        alone = not (first.load or first.card or view.train.at is None)
        if alone and _ON_THE_WAY * outlook.turn * best.legs[0].turns <= urgency + 1:
            return False  # the hand can go afterwards
        plain = search.best(list(wares.demand_jobs(books, view.railway.hand)), style.beam // 2)
        useless = _USELESS * outlook.turn - outlook.want(outlook.cash, style)
        bar = (plain[0].score if plain else useless) + urgency
    elif books.first and not view.opening:  # the first ship waits too
        bar += style.urgency / 2
    bar += outlook.turn * lost + style.discard_margin
    return FreshHands(books, search).beat(bar - (_GAMBLE if outlook.deadline < books.turns_left() else 0))


def to_run_first(books: Books, tours: Sequence[Tour]) -> Tour | None:
    """Of a poor hand's tours, one that pays without its fresh cards. The hand can still go afterwards."""
    if not tours or books.view.opening or books.awaits_card or tours[0].uses & ERRAND:
        return None

    def gain(tour: Tour) -> float:
        return tour.score - (books.style.fresh_card + _SPARES) * sum(stop.card > 0 for stop in tour.stops)

    best = max((tour for tour in tours if not tour.uses & ERRAND), key=gain)
    return best if gain(best) > 0 else None


class FreshHands:
    def __init__(self, books: Books, search: Search) -> None:
        view = books.view
        self._books, self._view, self._search, self._unseen = books, view, search, unseen_cards(view)
        self._mileage, self._turn = mileage_of(view, view.realm), search.outlook.turn
        self._from_train = self._mileage.from_post(view.train.at)
        self._spurs = SPUR * search.travel_graph.spurs()

    def beat(self, bar: float) -> bool:
        """Whether the best tour on a fresh hand can be expected to score more."""
        view, style, worths = self._view, self._search.style, self.card_worths()
        rough, doubt = HAND * float(worths[self._unseen].mean()), style.doubt * self._turn
        chance, errors = random.Random(f"{view.table.round} {view.railway.hand}"), list[float]()
        while len(errors) < style.trial_hands:
            hand = chance.sample(self._unseen, HAND)
            jobs = sorted(wares.demand_jobs(self._books, hand), key=self._job_worth, reverse=True)
            tours = self._search.best(jobs[:_TRIAL_JOBS], _TRIAL_BEAM)
            errors.append((tours[0].score if tours else _USELESS * self._turn) - worths[hand].sum())
            gap = rough + fmean(errors) - bar
            if abs(gap) * math.sqrt(len(errors)) > doubt and (gap < 0 or len(errors) >= _LEAST_TRIALS):
                break
        return rough + fmean(errors) > bar

    def _worths(
        self, payoffs: NDArray[np.intp], sources: NDArray[np.intp] | None, cities: NDArray[np.intp]
    ) -> Amounts:
        """Of hauls from these sources or, with None, of loads aboard."""
        outlook, graph = self._search.outlook, self._search.travel_graph
        if sources is None:
            steps, track = self._from_train[cities], self._spurs[cities]
        else:
            haul = self._mileage.steps[sources, cities]
            steps, track = self._from_train[sources] + haul, self._spurs[sources] + self._spurs[cities]
            track = track if graph.build_costs.own else _FIRST_LINE * haul
        worths = payoffs - SHARED * self._turn / graph.speed * steps - outlook.track * track
        return np.where(track <= outlook.cash, worths, worths + _USELESS * self._turn)

    def _job_worth(self, job: Job) -> float:
        *source, city = (np.array(self._mileage.index[str(stop.place)]) for stop in job.stops)
        return float(self._worths(np.array(job.stops[-1].cash), source[0] if source else None, city))

    def card_worths(self) -> Amounts:
        """By number: what each card's best demand would add to a tour."""
        view, deck = self._view, hauls_of(self._view.board, self._mileage)
        rows = self._worths(deck.payoffs, deck.sources, deck.cities)
        for load in carried(view):
            aboard = self._worths(deck.payoffs * (1 if load.home is view.realm else 2), None, deck.cities)
            fits = np.array(list(view.board.goods))[deck.goods] == good_of(view, load, view.realm)
            rows = np.where(fits, np.maximum(rows, aboard), rows)
        worths = np.full(max(view.board.cards) + 1, _IGNORED * self._turn)
        np.maximum.at(worths, deck.cards, rows)
        return worths


def unseen_cards(view: View) -> list[Card]:
    """The demands that could be drawn next, as anyone who counts the cards knows."""
    railways = (company.railways.get(view.realm) for company in view.table.companies)
    free = set(view.board.cards).difference(*(railway.hand for railway in railways if railway))
    unseen = free.difference(view.land.discards)
    return sorted(unseen if len(unseen) >= 3 * HAND else free)
