"""Whether a fresh hand would be worth the turn that it costs (ID-13, ER-13)."""

import random
from statistics import fmean

from ufr_desktop.bots.crayon.planning.jobs import demand_jobs
from ufr_desktop.bots.crayon.planning.tours import Search, Tour
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.draws.hands import HAND
from ufr_desktop.crayon.state import Card
from ufr_desktop.crayon.view import View

_TRIAL_BEAM = 2
_FIRST_TRIALS = 3  # if the hand beats each of these, no more are tried


class HandProspects:
    """The scores of hands made up from the cards not yet seen. They are kept while the train stands still."""

    def __init__(self) -> None:
        self._scores: list[float | None] = []  # None for a hand with no tour that can be paid for
        self._made_for: object = None

    def better(self, view: View, search: Search, best: Tour) -> bool:
        style, unseen = search.style, unseen_cards(view)
        if best.wins or view.train.aboard or best.score > style.good_hand or len(unseen) < HAND:
            return False
        if view.opening and view.realm is Realm.EURORAILS:  # ER-9
            return False
        position = (view.train, search.outlook.cash, search.travel_graph, view.land.events)
        if position != self._made_for:
            self._scores, self._made_for = [], position
        chance = random.Random(f"{view.table.round} {view.railway.hand}")
        waiting = min(sum(leg.delay for leg in best.legs), 1)  # a turn that is lost anyway costs less to use
        bar = best.score + search.outlook.turn * (1 - waiting / 2) + style.discard_margin
        while len(self._scores) < style.trial_hands:
            search.travel_graph.cover(search.travel_graph.arrays.cities)
            if len(self._scores) >= _FIRST_TRIALS and all(
                score is None or score < bar for score in self._scores
            ):
                return False
            tours = search.best(list(demand_jobs(view, chance.sample(unseen, HAND))), _TRIAL_BEAM)
            self._scores.append(tours[0].score if tours else None)
        # A fresh hand that is worse than this one can be discarded in its turn.
        floor = best.score + style.discard_margin
        return (
            bool(self._scores)
            and fmean(floor if score is None else max(score, floor) for score in self._scores) > bar
        )


def unseen_cards(view: View) -> list[Card]:
    """The demands that could be drawn next, as anyone who counts the cards knows."""
    railways = (company.railways.get(view.realm) for company in view.table.companies)
    free = set(view.board.cards).difference(*(railway.hand for railway in railways if railway))
    unseen = free.difference(view.land.discards)
    return sorted(unseen if len(unseen) >= 3 * HAND else free)
