"""Curves and noise. Plain arithmetic and hashes, so that every machine draws the same."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry as Shape

from ufr_desktop.boards.lattice import ROW_HEIGHT, Cell, Point, point

__all__ = ["Shape"]

STEP = 0.1  # between the points of a drawn curve


def length(a: Point, b: Point) -> float:
    across, down = b[0] - a[0], b[1] - a[1]
    return math.sqrt(across * across + down * down)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def nearest_cell(at: Point) -> Cell:
    top = math.floor(at[1] / ROW_HEIGHT)
    cells = [(math.floor(at[0] - 0.5 * (row % 2) + 0.5), row) for row in (top, top + 1)]
    return min(cells, key=lambda cell: round(length(point(cell), at), 6))


@lru_cache(maxsize=1 << 16)
def scatter(seed: str, x: int, y: int) -> float:
    """A number from -1 to 1, unrelated to its neighbours'."""
    digest = hashlib.blake2b(f"{seed}/{x}/{y}".encode(), digest_size=4).digest()
    return int.from_bytes(digest, "big") / (1 << 31) - 1


def swell(seed: str, at: Point, wavelength: float) -> float:
    """A number from -1 to 1 that changes gently from place to place."""
    x, y = (0.8 * at[0] + 0.6 * at[1]) / wavelength, (0.8 * at[1] - 0.6 * at[0]) / wavelength
    left, top = math.floor(x), math.floor(y)
    across, down = (part * part * (3 - 2 * part) for part in (x - left, y - top))
    upper, lower = (
        scatter(seed, left, row) * (1 - across) + scatter(seed, left + 1, row) * across
        for row in (top, top + 1)
    )
    return upper * (1 - down) + lower * down


def curve(points: Sequence[Point], closed: bool = False) -> list[Point]:
    """A smooth line through the points."""
    if closed and points[0] == points[-1]:
        points = points[:-1]
    padded = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    drawn = []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        span = length(start, end)
        leaving, arriving = _handle(before, start, end, span / 3), _handle(after, end, start, span / 3)
        steps = math.ceil(span / STEP - 1e-6)
        for step in range(steps):
            controls = [start, leaving, arriving, end]
            while len(controls) > 1:
                controls = [between(a, b, step / steps) for a, b in pairwise(controls)]
            drawn.append(controls[0])
    return drawn if closed else [*drawn, points[-1]]


def _handle(before: Point, at: Point, after: Point, reach: float) -> Point:
    """A Bézier control point, halfway between the headings into and out of `at`."""
    back, ahead = length(before, at) or 1, length(at, after) or 1
    x, y = ((at[axis] - before[axis]) / back + (after[axis] - at[axis]) / ahead for axis in (0, 1))
    size = length((0, 0), (x, y)) or 1
    return at[0] + x / size * reach, at[1] + y / size * reach


def filled(points: Sequence[Point]) -> Shape:
    """The area inside an outline, even one that crosses itself."""
    if len(points) < 3:
        return Polygon()
    return shapely.make_valid(Polygon(points), method="structure", keep_collapsed=False)


def pieces(shape: Shape) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty]


def points_of(shape: Shape) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def merged(shapes: Iterable[Shape]) -> Shape:
    return shapely.union_all([Polygon(), *shapes])


def warped(shape: Shape, seed: str, waves: Sequence[tuple[float, float]]) -> Shape:
    """The shape with its edge pushed about by waves, each a wavelength and a height."""

    def push(at: Point) -> Point:
        x, y = (
            at[axis] + sum(height * swell(f"{seed}/{axis}/{size}", at, size) for size, height in waves)
            for axis in (0, 1)
        )
        return x, y

    def ring(edge: Shape) -> Shape:
        return filled([push(at) for at in points_of(edge.segmentize(STEP * 0.7))])

    return merged(ring(part.exterior).difference(merged(map(ring, part.interiors))) for part in pieces(shape))


def tidy(points: Iterable[Point]) -> tuple[Point, ...]:
    """Rounded as a pack stores them."""
    return tuple((round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in points)
