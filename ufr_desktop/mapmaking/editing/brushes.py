"""The spots that a brush, an outline or a fill covers, and the gaps that a line runs through."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.mapmaking.drafting.shapes import filled, scatter, swell
from ufr_desktop.mapmaking.editing.design import Design, Edge, edge

Triangle = frozenset[GridSpot]  # three mileposts that touch


def under_brush(design: Design, centre: GridSpot, size: int) -> list[GridSpot]:
    """A round brush, `size` mileposts from its middle to its rim."""
    (x, y), reach = design.point(centre), size - 0.9
    near = design.spots_in((x - reach, y - reach, x + reach, y + reach), centre.underground)
    return [spot for spot in near if math.dist(design.point(spot), (x, y)) <= reach and design.holds(spot)]


def inside_outline(design: Design, points: Sequence[Point], underground: bool) -> list[GridSpot]:
    area = filled(points)
    if area.is_empty:
        return []
    sheet = shapely.box(*(design.inset if underground and design.inset else design.frame))
    if (area := area.intersection(sheet)).is_empty:
        return []
    spots = [spot for spot in design.spots_in(area.bounds, underground) if design.holds(spot)]
    x, y = np.array([design.point(spot) for spot in spots]).reshape(-1, 2).T
    shapely.prepare(area)
    return [spots[place] for place in np.flatnonzero(shapely.intersects_xy(area, x, y))]


def joined_to(design: Design, start: GridSpot, look: Callable[[GridSpot], object]) -> set[GridSpot]:
    """All that look like `start` and are joined to it."""
    like, found, rim = look(start), {start}, {start}
    while rim:
        beside = {other for spot in rim for other in spot.around()} - found
        rim = {spot for spot in beside if look(spot) == like and design.holds(spot)}
        found |= rim
    return found


def sprinkled(spots: Sequence[GridSpot], share: float, seed: str) -> list[GridSpot]:
    """About that share of them, in small clumps. The choice is fixed, so going over adds none."""
    if share >= 1:
        return list(spots)

    def luck(spot: GridSpot) -> float:
        return 0.5 + 0.42 * scatter(seed, *spot.cell) + 0.3 * swell(seed, spot.cell, 2.5)

    return [spot for spot in spots if luck(spot) < share]


class Waterway:
    """A line between the mileposts that follows the pointer. Going back over it rubs it out."""

    def __init__(self, design: Design, start: Point) -> None:
        self._design, self._underground = design, design.below(start)
        self._path = [self._triangle(start)]

    def _triangle(self, at: Point) -> Triangle:
        first = self._design.nearest_spot(at, self._underground)
        second = min(first.around(), key=lambda spot: math.dist(self._design.point(spot), at))
        both = set(first.around()) & set(second.around())
        return frozenset((first, second, min(both, key=lambda spot: math.dist(self._design.point(spot), at))))

    def _centre(self, triangle: Triangle) -> Point:
        xs, ys = zip(*map(self._design.point, sorted(triangle)), strict=True)
        return sum(xs) / 3, sum(ys) / 3

    def lead_to(self, at: Point) -> None:
        goal = self._triangle(at)
        there = self._centre(goal)
        while (here := self._path[-1]) != goal:
            onward = []
            for left in sorted(here):
                a, b = here - {left}
                onward.append(frozenset({a, b} | (set(a.around()) & set(b.around()) - {left})))
            step = min(onward, key=lambda triangle: math.dist(self._centre(triangle), there))
            if step in self._path:
                del self._path[self._path.index(step) + 1 :]
            else:
                self._path.append(step)

    @property
    def edges(self) -> list[Edge]:
        """From its start, and only those with land on both sides."""
        crossed = (edge(*(a & b)) for a, b in zip(self._path, self._path[1:], strict=False))
        return [pair for pair in crossed if all(map(self._design.is_land, pair))]
