"""Loads carried on the chance that a later card asks for them."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from ufr_desktop.boards.model import City
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning import wares
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.deck import Amounts, SpareWorths
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.driving import spare_loads
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import good_of, needed_aboard
from ufr_desktop.crayon.state import Load

_IN_HAND = 30  # how much likelier a card in the hand is to be filled than one in the deck
_WORTH_SWAPPING = 1.3


class Spares:
    def __init__(self, books: Books, planner: Planner) -> None:
        self.view, self.trip = books.view, planner.trip or TripOrders()
        self.loads = sorted(spare_loads(self.view, self.trip))
        self._kept, self._deck = wares.kept(books), SpareWorths(self.view, books.style)
        self._worths: dict[int, dict[str, float]] = {}  # by how many times a load pays

    def worth(self, load: Load) -> float:
        view = self.view
        if load == self._kept:
            return math.inf
        times = 1 if load.home is view.realm else 2  # UFR-13
        if times not in self._worths:
            self._worths[times] = self._deck.of_goods(*self._outlook, self._chances(), times)
        return self._worths[times].get(good_of(view, load, view.realm), 0.0)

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

    def swaps(self, offered: Iterable[Load]) -> Iterator[tuple[Load, Load | None]]:
        """The best of these that there is room for, each with the spare load that makes way for it."""
        held, room = sorted(self.loads, key=self.worth), self._room()
        fresh = sorted((load for load in offered if load not in held), key=self.worth, reverse=True)
        for taken, load in enumerate(fresh[: max(room, 0)]):
            old = held.pop(0) if len(held) + taken >= room else None
            if self.worth(load) <= (_WORTH_SWAPPING * self.worth(old) if old else 0):
                return
            yield load, old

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
    def _outlook(self) -> tuple[int, Amounts]:
        """The city in which the next card is drawn, and the detour to each from the rest of the trip."""
        mileage = mileage_of(self.view, self.view.realm)
        first, at = self.trip.first_delivery, self.view.train.at
        rest = () if first is None else self.trip.stops[first:]
        posts = [stop.post for stop in rest] or [self.view.board.majors[0].centre if at is None else at]
        ways = [mileage.from_post(post) for post in posts]
        between = (
            here + there - here[mileage.city_near(post)]
            for (here, there), post in zip(pairwise(ways), posts[1:], strict=True)
        )
        return mileage.city_near(posts[0]), np.min([ways[-1], *between], axis=0)

    def _chances(self) -> Amounts:
        view, chances = self.view, self._deck.chances()
        chances[list(view.railway.hand)] *= _IN_HAND
        chances[[card for card in view.land.discards if card in view.board.cards]] = 0
        chances[[errand.card for errand in self.trip.errands("deliver")]] = 0
        return chances
