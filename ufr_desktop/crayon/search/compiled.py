"""Dijkstra's search, by scipy's compiled code. Nodes are numbered from 0."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]


class CompiledGraph:
    def __init__(self, counts: NDArray[np.integer], ends: NDArray[np.integer], weights: NDArray[np.number]):
        """The edges are listed node by node, and `counts` says how many leave each. A weight may be 0."""
        from scipy.sparse import csr_array  # slow to import, and a game opens without it

        firsts = np.concatenate(([0], counts.cumsum())).astype(np.int32)
        self._matrix = csr_array(
            (weights.astype(np.float64), ends.astype(np.int32), firsts), shape=(len(counts), len(counts))
        )

    def search(
        self, starts: Sequence[int], unreached: int, most: float = math.inf
    ) -> tuple[Numbers, Numbers]:
        """For each node, the cost from the nearest start, rounded down, and the node before it.

        A start has a negative node before it. So has a node that costs over `most`, which is `unreached`.
        """
        from scipy.sparse.csgraph import dijkstra

        indices = np.array(starts, np.int32)
        costs, before, _ = dijkstra(
            self._matrix, indices=indices, min_only=True, return_predecessors=True, limit=most
        )
        return np.minimum(costs, unreached).astype(np.int32), before
