"""Roughly how many steps lie between any two cities, whatever has been built."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.boards.model import Board, Post
from ufr_desktop.bots.crayon.graph.board_arrays import arrays_of
from ufr_desktop.bots.crayon.graph.distances import FAR, Distances, Jump
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.search.compiled import CompiledGraph
from ufr_desktop.crayon.view import View

_STEP = 8  # the weight of one. Each 1 of price over the least adds 1, for the detours that lines make.
_FERRY_STEPS = 11  # that a train could have run in the time
_SEA_STEPS = 14  # the same for boarding and landing
_SEA_STEP = 11
_UNJOINED = 1000  # steps, where there is no way


class Mileage:
    """One search shares the board out among the cities. The ways then lead from neighbour to neighbour."""

    def __init__(self, board: Board, rainbow: bool) -> None:
        self._arrays = arrays = arrays_of(board)
        self.index = {name: number for number, name in enumerate(arrays.cities)}
        centres = [arrays.node[board.cities[name].centre] for name in arrays.cities]
        weights = np.where(arrays.gap, _STEP - 1 + np.maximum(arrays.prices(None), 1), FAR)
        jumps = self._jumps(rainbow)
        self._away, onward = Distances(arrays.to, weights, jumps).to(centres)
        roots = np.where(onward < 0, np.arange(arrays.size), onward)
        while not np.array_equal(roots, roots[roots]):
            roots = roots[roots]
        owner = np.zeros(arrays.size, np.intp)
        owner[centres] = np.arange(len(centres))
        self._city = owner[roots]
        direct = np.full((len(centres), len(centres)), FAR, np.int64)
        np.minimum.at(
            direct, (self._city, self._city[arrays.to]), self._away + weights + self._away[arrays.to]
        )
        for node, found in jumps.items():
            for jump in found:
                pair = self._city[node], self._city[jump.to]
                direct[pair] = min(direct[pair], self._away[node] + jump.weight + self._away[jump.to])
        joined = direct < FAR
        neighbours = CompiledGraph(joined.sum(axis=1), joined.nonzero()[1], direct[joined])
        rows = [neighbours.search([city], _UNJOINED * _STEP)[0] for city in range(len(centres))]
        self.steps: NDArray[np.float64] = np.array(rows) / _STEP
        reached = self.steps < _UNJOINED
        means = (self.steps * reached).sum(axis=1) / reached.sum(axis=1)
        self.remoteness: NDArray[np.float64] = means - means.mean()  # steps further from the rest than usual

    def between(self, city: str, other: str) -> float:
        return float(self.steps[self.index[city], self.index[other]])

    def city_near(self, post: Post) -> int:
        return int(self._city[self._arrays.nearest(post)])

    def from_post(self, post: Post | None) -> NDArray[np.float64]:
        """To each city. A train that is not yet placed may start in any."""
        if post is None:
            return np.zeros(len(self.steps))
        node = self._arrays.nearest(post)
        steps: NDArray[np.float64] = self.steps[self._city[node]]
        return np.maximum(steps, min(self._away[node] / _STEP, _UNJOINED))

    def _jumps(self, rainbow: bool) -> dict[int, list[Jump]]:
        arrays, board = self._arrays, self._arrays.board
        jumps = {
            node: [
                Jump(jump.to, _STEP * (_FERRY_STEPS if arrays.posts[node] in board.ferry_at else 1))
                for jump in found
            ]
            for node, found in arrays.links(rainbow).items()
        }
        for port in sorted(board.ports):
            jumps.setdefault(arrays.node[port], []).extend(
                Jump(arrays.node[far], _STEP * _SEA_STEPS + _SEA_STEP * steps)
                for far, steps in arrays.voyages(port)
            )
        return jumps


def mileage_of(view: View, realm: Realm) -> Mileage:
    return _mileage(view.boards[realm], view.table.lands[realm].rainbow)


@lru_cache(maxsize=12)
def _mileage(board: Board, rainbow: bool) -> Mileage:
    return Mileage(board, rainbow)
