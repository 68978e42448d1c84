"""Threads a sketched line between the mileposts, through the triangles that they form."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ufr_desktop.boards.lattice import ROW_HEIGHT, Point
from ufr_desktop.mapmaking.drafting.shapes import between, length

Triangle = tuple[int, ...]  # which strip it lies in, for each of the lattice's three directions

CLEARANCE = 0.36  # a line crosses a gap no nearer than this to either milepost


class Stride(NamedTuple):
    """A point of a threaded line, and the triangle that the line enters there."""

    at: Point
    triangle: Triangle


def _strips(at: Point) -> tuple[float, float, float]:
    """Nudged, so that a line sketched through a milepost passes on one side of it."""
    rows = at[1] / ROW_HEIGHT + 0.000137
    slant = at[0] + 0.000291 - rows / 2
    return rows, slant, rows + slant


def triangle_at(at: Point) -> Triangle:
    return tuple(math.floor(strip) for strip in _strips(at))


def corners(triangle: Triangle) -> set[Point]:
    row, slant, both = triangle
    steps = ((0, 0), (0, 1), (1, 0)) if both == row + slant else ((1, 1), (0, 1), (1, 0))
    return {(slant + right + (row + down) / 2, (row + down) * ROW_HEIGHT) for down, right in steps}


def threaded(line: Sequence[Point]) -> list[Stride]:
    """The line's start, then a point near the middle of each gap it crosses. Loops are left out."""
    strides = [Stride(line[0], triangle_at(line[0]))]
    for start, end in pairwise(line):
        for share, direction, step in _crossings(start, end):
            left = strides[-1].triangle
            entered = tuple(strip + step if index == direction else strip for index, strip in enumerate(left))
            visited = [stride.triangle for stride in strides]
            if entered in visited:
                del strides[visited.index(entered) + 1 :]
                continue
            a, b = sorted(corners(left) & corners(entered))
            along = min(max(length(a, between(start, end, share)), CLEARANCE), 1 - CLEARANCE)
            strides.append(Stride(between(a, b, along), entered))
    return strides


def _crossings(start: Point, end: Point) -> list[tuple[float, int, int]]:
    """How far along it the segment crosses each lattice line, of which direction, and which way."""
    found = []
    for direction, (first, last) in enumerate(zip(_strips(start), _strips(end), strict=True)):
        low, high = sorted((math.floor(first), math.floor(last)))
        for border in range(low + 1, high + 1):
            found.append(((border - first) / (last - first), direction, 1 if last > first else -1))
    return sorted(found)


def clear_of_mileposts(at: Point) -> Point:
    """The point, drawn toward the middle of its triangle."""
    a, b, c = sorted(corners(triangle_at(at)))
    return between(at, between(between(a, b), c, 1 / 3), 0.6)
