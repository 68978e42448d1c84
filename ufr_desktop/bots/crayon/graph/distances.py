"""The least cost from every node of a graph to a target, and the way there."""

import copy
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufr_desktop.crayon.search.compiled import CompiledGraph, Numbers

Grid = NDArray[np.int32]  # a row for each direction and a column for each node
Nodes = NDArray[np.intp]

FAR = 1 << 24  # no way
_PRIME = 1_048_573


class Jump(NamedTuple):
    """An edge off the lattice: a tunnel, a magic link, a ferry or a voyage."""

    to: int
    weight: int
    turns: float = 0.0
    fee: float = 0.0
    by_sea: bool = False


class DistanceField(NamedTuple):
    away: Numbers  # from each node
    onward: Numbers  # the next node on the way; negative at the target, and where there is no way


class Distances:
    """Each edge is heavier by a fraction of its own, so that no two ways tie.

    The way that is found then does not depend on the library's version, and ways to two places share track.
    """

    def __init__(self, to: Nodes, weights: Grid, jumps: Mapping[int, Sequence[Jump]]) -> None:
        rows, starts = self._lattice = np.nonzero(weights < FAR)
        extra = np.array(
            [(node, jump.to, jump.weight) for node, found in jumps.items() for jump in found], np.int64
        ).reshape(-1, 3)
        ends = np.concatenate((to[rows, starts], extra[:, 1]))
        starts = np.concatenate((starts, extra[:, 0]))
        self._fractions = ((starts * ends + starts + ends) % _PRIME) ** 2 % _PRIME / 2**30
        self._order = ends.astype(np.min_scalar_type(to.shape[1])).argsort(kind="stable")  # by radix
        self._edges = np.bincount(ends, minlength=to.shape[1]), starts[self._order]
        self._weigh(weights, extra[:, 2])

    def reweighed(self, weights: Grid, jumps: NDArray[np.number]) -> "Distances":
        """The same edges. The jumps' weights come in the order in which they were given."""
        other = copy.copy(self)
        other._weigh(weights, jumps)
        return other

    def _weigh(self, weights: Grid, jumps: NDArray[np.number]) -> None:
        whole = np.concatenate((weights[self._lattice], jumps))
        self._backwards = CompiledGraph(*self._edges, (whole + self._fractions)[self._order])

    def to(self, target: Sequence[int], most: float = FAR) -> DistanceField:
        """To the nearest of these nodes, from those that are no further than `most`."""
        return DistanceField(*self._backwards.search(target, FAR, most))
