"""Loads carried on the chance that a later card asks for them."""

import math
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.boards.model import Board, City, Demand
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.driving import spare_loads
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import needed_aboard
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo

_IN_HAND = 30  # how much likelier a card in the hand is to be filled than one in the deck
_WORTH_SWAPPING = 1.3


@lru_cache(maxsize=8)
def _demands(board: Board) -> dict[str, list[tuple[Card, Demand]]]:
    found: dict[str, list[tuple[Card, Demand]]] = {good: [] for good in board.goods}
    for card in sorted(board.cards):
        for demand in board.cards[card]:
            found[demand.load].append((card, demand))
    return found


class Spares:
    def __init__(self, books: Books, planner: Planner) -> None:
        self.view, self.trip = books.view, planner.trip or TripOrders()
        self.loads = sorted(spare_loads(self.view, self.trip))
        self._books, self._style, self._gone = books, books.style, set(self.view.land.discards)
        foreign = books.foreign_load(books.here)
        self._worths: dict[Load, float] = {foreign: math.inf} if foreign else {}

    def worth(self, load: Load) -> float:
        if load not in self._worths:
            self._worths[load] = self._appraise(load)
        return self._worths[load]

    def least(self) -> Load | None:
        """The spare load that would be missed least."""
        return min(self.loads, key=lambda load: self.worth(load) / self.loads.count(load) ** 2, default=None)

    def wanted_in(self, city: City) -> Load | None:
        """A load to take on here, in a free slot or in place of `least`."""
        view, room = self.view, self._room()
        offered = [Load(good, view.realm) for good in city.goods if view.land.supply[good]]
        best = max((load for load in offered if load not in self.loads), key=self.worth, default=None)
        if best is None or room <= 0 or not self.worth(best):
            return None
        least = self.least()
        if least and len(self.loads) >= room and self.worth(best) <= _WORTH_SWAPPING * self.worth(least):
            return None
        return best

    def _room(self) -> int:
        """The slots that the trip leaves free until it next draws a card."""
        used = most = needed_aboard(self.trip).total()
        for errand in self.trip.errands("pick up", "meet", "cross over", "deliver"):
            if errand.kind == "deliver":
                break
            used += errand.slots
            most = max(most, used)
        return LOCOMOTIVES[self.view.realm][self.view.train.kind].slots - most

    @cached_property
    def _detours(self) -> NDArray[np.float64]:
        """To each city, from the rest of the trip once it has drawn its next card."""
        mileage = mileage_of(self.view, self.view.realm)
        rest = dropwhile(
            lambda stop: all(errand.kind != "deliver" for errand in stop.errands), self.trip.stops
        )
        posts = [stop.post for stop in rest]
        ways = [mileage.from_post(post) for post in posts] or [mileage.from_post(self.view.train.at)]
        between = (
            here + there - here[mileage.city_near(post)]
            for (here, there), post in zip(pairwise(ways), posts[1:], strict=True)
        )
        least: NDArray[np.float64] = np.min([ways[-1], *between], axis=0)
        return least

    def _appraise(self, load: Load) -> float:
        view, mileage = self.view, mileage_of(self.view, self.view.realm)
        good = cargo.same_good(view, load.good, load.home, view.realm)
        planned, total = {errand.card for errand in self.trip.errands("deliver")}, 0.0
        for card, demand in _demands(view.board)[good] if good else ():
            if card not in self._gone and card not in planned:
                haul = self._style.haul * self._detours.item(mileage.index[demand.city])
                haul += self._style.spur * self._books.spur(view.realm, demand.city)
                gain = max(cargo.payoff(demand, load, view.realm) - haul, 0)
                total += gain * (_IN_HAND if card in view.railway.hand else 1)
        return total
