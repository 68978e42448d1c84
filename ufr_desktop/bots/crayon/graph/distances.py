"""The least cost from every node of a graph to many targets at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.int16]
Nodes = NDArray[np.intp]

FAR = 16_000  # no way. Twice this still fits in 16 bits.
_FEW = 4  # whole sweeps end once they change less than one node in this many
_NARROW = 128  # with few targets a sweep is cheap, and the same goes for this many divided by their number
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
    jump_weights = np.repeat(jump_weights, len(targets), axis=2)
    trial = np.empty_like(found)
    while True:
        before = found.copy()
        if len(starts):
            _lower(found, starts, jump_to, jump_weights)
        for _ in range(_SWEEPS):
            for onward, weight in zip(to, wide, strict=True):
                found.take(onward, axis=0, out=trial, mode="clip")
                trial += weight
                np.minimum(found, trial, out=found)
        changed = _rows_with(found != before)
        if len(changed) * max(_FEW, _NARROW // len(targets)) < len(found):
            break
    # The far corners settle last. From here on, only the nodes that lead to a changed one are looked at.
    while len(changed):
        moved = np.zeros(len(found), bool)
        moved[changed] = True
        rows = np.flatnonzero(moved.take(to).any(axis=0))
        changed = _lower(found, rows, to.take(rows, axis=1), wide.take(rows, axis=1))
        jumping = np.flatnonzero(moved.take(jump_to).any(axis=0))
        if len(jumping):
            more = _lower(
                found, starts[jumping], jump_to.take(jumping, axis=1), jump_weights.take(jumping, axis=1)
            )
            changed = np.concatenate((changed, more))
    return found


def _lower(found: Grid, rows: Nodes, to: Nodes, weights: Grid) -> Nodes:
    """Try these edges from these nodes, and say which nodes came nearer to a target."""
    old, new = found.take(rows, axis=0), (found.take(to, axis=0) + weights).min(axis=0)
    nearer = _rows_with(new < old)
    rows = rows.take(nearer)
    found[rows] = np.minimum(old, new).take(nearer, axis=0)
    return rows


def _rows_with(flags: NDArray[np.bool_]) -> Nodes:
    """As `take` beats indexing, this beats `any` along the rows, which are short."""
    rows = np.zeros(len(flags), bool)
    rows[np.flatnonzero(flags) // flags.shape[1]] = True
    return np.flatnonzero(rows)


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
