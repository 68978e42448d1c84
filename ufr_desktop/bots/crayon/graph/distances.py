"""The least cost from every node of a graph to many targets at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.int16]
Nodes = NDArray[np.intp]

FAR = 16_000  # no way. Twice this still fits in 16 bits.
_FEW = 4  # whole sweeps end once they change less than one node in this many
_SWEEPS = 4  # between two looks at the jumps


class Jump(NamedTuple):
    """An edge off the lattice: a tunnel, a magic link, a ferry or a voyage."""

    to: int
    weight: int
    turns: float = 0.0
    fee: float = 0.0
    by_sea: bool = False


def distances(
    to: Nodes, weights: Grid, jumps: Mapping[int, Sequence[Jump]], targets: Sequence[Sequence[int]]
) -> Grid:
    """A row for each node and a column for each target. `to` and `weights` have a row for each direction.

    Bellman-Ford, a direction at a time, which numpy does several times faster than a queue for each target.
    """
    found = np.full((to.shape[1], len(targets)), FAR, np.int16)
    for column, nodes in enumerate(targets):
        found[list(nodes), column] = 0
    wide = np.repeat(weights[:, :, None], len(targets), axis=2)
    starts, jump_to, jump_weights = _padded(jumps)
    trial = np.empty_like(found)
    while True:
        before = found.copy()
        if len(starts):
            found[starts] = np.minimum(found[starts], (found[jump_to] + jump_weights).min(axis=0))
        for _ in range(_SWEEPS):
            for onward, weight in zip(to, wide, strict=True):
                found.take(onward, axis=0, out=trial, mode="clip")
                trial += weight
                np.minimum(found, trial, out=found)
        changed = np.flatnonzero((found != before).any(axis=1))
        if len(changed) * _FEW < len(found):
            break
    # The far corners settle last. From here on, only the nodes that lead to a changed one are looked at.
    while len(changed):
        moved = np.zeros(len(found), bool)
        moved[changed] = True
        rows = np.flatnonzero(moved[to].any(axis=0))
        changed = _lower(found, rows, to[:, rows], weights[:, rows, None])
        jumping = np.flatnonzero(moved[jump_to].any(axis=0))
        if len(jumping):
            more = _lower(found, starts[jumping], jump_to[:, jumping], jump_weights[:, jumping])
            changed = np.concatenate((changed, more))
    return found


def _lower(found: Grid, rows: Nodes, to: Nodes, weights: Grid) -> Nodes:
    """Try these edges from these nodes, and say which nodes came nearer to a target."""
    old, new = found[rows], (found[to] + weights).min(axis=0)
    found[rows] = np.minimum(old, new)
    nearer: Nodes = rows[(new < old).any(axis=1)]
    return nearer


def _padded(jumps: Mapping[int, Sequence[Jump]]) -> tuple[Nodes, Nodes, Grid]:
    starts = [node for node, found in jumps.items() if found]
    width = max(map(len, jumps.values()), default=0)
    to = np.zeros((width, len(starts)), np.intp)
    weights = np.full((width, len(starts), 1), FAR, np.int16)
    for column, node in enumerate(starts):
        found = jumps[node]
        to[: len(found), column] = [jump.to for jump in found]
        weights[: len(found), column, 0] = [min(jump.weight, FAR) for jump in found]
    return np.array(starts, np.intp), to, weights
