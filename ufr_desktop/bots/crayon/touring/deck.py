"""Rough worths of the cards that are yet to be drawn, and of a load that is aboard when one is."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.boards.model import Board
from ufr_desktop.bots.crayon.graph.board_arrays import arrays_of
from ufr_desktop.bots.crayon.graph.mileage import Mileage, mileage_of
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.bots.crayon.touring.jobs import sources_for
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.track.network import posts_touched
from ufr_desktop.crayon.view import View

SHARED = 0.6  # of a haul's way, the part that the hand's other hauls would not have covered
_SPUR_PRICE = 1.3  # of a new line, for each step as the crow flies

Amounts = NDArray[np.float64]


class Hauls(NamedTuple):
    """Rows of the deck's demands. Cities are numbers of a `Mileage`, and goods those of the board."""

    cards: NDArray[np.intp]
    sources: NDArray[np.intp]
    cities: NDArray[np.intp]
    payoffs: NDArray[np.intp]
    goods: NDArray[np.intp]


@lru_cache(maxsize=24)
def hauls_of(board: Board, mileage: Mileage, sources: int | None = None) -> Hauls:
    """A row for each demand of each card from each likely source, or from only so many."""
    goods = {good: number for number, good in enumerate(board.goods)}
    rows = [
        (card, mileage.index[source], mileage.index[demand.city], demand.payoff, goods[demand.load])
        for card, demands in board.cards.items()
        for demand in demands
        for source in sources_for(board, mileage, demand, None)[:sources]
    ]
    return Hauls(*(np.array(column) for column in zip(*rows, strict=True)))


def spur_prices(view: View, realm: Realm) -> Amounts:
    """Roughly, the price of a line to each city from the company's track."""
    board, arrays = view.boards[realm], arrays_of(view.boards[realm])
    own = posts_touched(view.table.lands[realm], view.me) or board.major_at
    track = arrays.spots[[arrays.node[post] for post in own]]
    cities = arrays.spots[[arrays.node[board.cities[name].centre] for name in arrays.cities]]
    prices: Amounts = _SPUR_PRICE * np.linalg.norm(cities[:, None] - track, axis=2).min(axis=1)
    return prices


class SpareWorths:
    def __init__(self, view: View, style: CrayonStyle) -> None:
        self._view, self._style, self._mileage = view, style, mileage_of(view, view.realm)
        self._size = max(view.board.cards) + 1

    @cached_property
    def spurs(self) -> Amounts:
        return spur_prices(self._view, self._view.realm)

    def chances(self) -> Amounts:
        """By number: each card's chance of being the next."""
        chances = np.zeros(self._size)
        chances[list(self._view.board.cards)] = 1 / len(self._view.board.cards)
        return chances

    def of_goods(self, city: int, detours: Amounts, chances: Amounts, times: int = 1) -> dict[str, float]:
        """What a load that pays so many `times` gains by a card that is drawn in that city, on average.

        `detours` are the steps that it would be carried to each city. Its card could have been filled
        without it, so a part of what that would bring is taken off.
        """
        board, style, steps, spurs = self._view.board, self._style, self._mileage.steps, self.spurs
        hauls, demands = hauls_of(board, self._mileage), hauls_of(board, self._mileage, 1)
        way = steps[city, hauls.sources] + steps[hauls.sources, hauls.cities]
        cost = SHARED * (style.pace * way + spurs[hauls.sources] + spurs[hauls.cities])
        anyway = np.zeros(self._size)
        np.maximum.at(anyway, hauls.cards, hauls.payoffs - cost)
        trouble = style.haul * detours + style.spur * spurs
        gains = times * demands.payoffs - trouble[demands.cities] - style.anyway * anyway[demands.cards]
        worths = np.bincount(demands.goods, np.maximum(gains, 0) * chances[demands.cards], len(board.goods))
        return dict(zip(board.goods, worths.tolist(), strict=True))
