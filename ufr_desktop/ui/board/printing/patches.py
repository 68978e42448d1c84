"""Smooth outlines around groups of mileposts."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Milepost

# The hexagon around a milepost, on a grid on which all its corners are whole numbers.
_HEXAGON = np.array([(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)])
_GRID = np.array([0.5, lattice.ROW_HEIGHT / 3])
_BATCH = 600  # mileposts


def rounded(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """A line with the lattice's zigzag taken out and its corners cut twice. An open line keeps its ends."""
    closed = bool((points[0] == points[-1]).all())
    for shares in ((0.5,), (0.25, 0.75), (0.25, 0.75)):
        cuts = np.stack([points[:-1] * (1 - share) + points[1:] * share for share in shares], 1).reshape(
            -1, 2
        )
        points = np.vstack([cuts, cuts[:1]] if closed else [points[:1], cuts, points[-1:]])
    return points


def patch_by_parts(posts: Iterable[Milepost]) -> Iterator[BaseGeometry]:
    """`patch`, a few whole clumps at a time, so that a large board can be drawn in slices."""
    left = {(post.underground, post.cell): post for post in posts}
    batch: list[Milepost] = []
    while left:
        clump = [left.popitem()[1]]
        for post in clump:  # which grows
            beside = ((post.underground, cell) for cell in lattice.around(post.cell))
            clump += [left.pop(key) for key in beside if key in left]
        batch += clump
        if len(batch) >= _BATCH or not left:
            yield patch(batch)
            batch = []


def patch(posts: Iterable[Milepost]) -> BaseGeometry:
    """The ground that is nearer to these mileposts than to their neighbours."""
    posts, parts = list(posts), []
    for below in (False, True):
        if group := [post for post in posts if post.underground is below]:
            moved = np.array([milepost.at for milepost in group]) - np.array(
                [lattice.point(milepost.cell) for milepost in group]
            )
            shift = np.sort(moved, 0)[len(moved) // 2]  # the median, without numpy's slow first call
            centres = np.array([(2 * x + y % 2, 3 * y) for x, y in sorted({post.cell for post in group})])
            cells = shapely.coverage_union_all(shapely.polygons(centres[:, None] + _HEXAGON))
            for part in shapely.get_parts(cells):
                shell, *holes = (
                    rounded(shapely.get_coordinates(ring)) * _GRID + shift for ring in shapely.get_rings(part)
                )
                parts.append(shapely.Polygon(shell, holes))
    return shapely.MultiPolygon(parts).simplify(0.006)
