"""The shapes of track and the places of cities on a tile. A hex's side is 1, and its centre the origin."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from ufr_desktop.de18.map import geometry
from ufr_desktop.de18.map.tiles import Track

Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier

SPACE = 0.3  # the radius of a station space
OUTLINE = QPolygonF([QPointF(*corner) for corner in geometry.CORNERS])
CORNERS = tuple(complex(*corner) for corner in geometry.CORNERS)
_HANDLES = {1: 0.385, 2: 0.536, 3: 0.577}  # these make a sharp curve, a gentle curve and a straight
_SPACES = {
    1: (0j,),
    2: (complex(-SPACE), complex(SPACE)),
    3: tuple(
        1.155 * SPACE * complex(math.sin(n * math.tau / 3), math.cos(n * math.tau / 3)) for n in range(3)
    ),
}


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def edge(number: int) -> complex:
    return complex(*geometry.edge_middle(number))


def _inward(number: int, depth: float) -> complex:
    return edge(number) * (1 - depth / geometry.APOTHEM)


def _arc(first: int, second: int) -> Curve:
    handle = _HANDLES[min((first - second) % 6, (second - first) % 6)]
    return edge(first), _inward(first, handle), _inward(second, handle), edge(second)


def _start_of(curve: Curve, share: float) -> Curve:
    a, b, c, d = curve
    ab, bc, cd = a + (b - a) * share, b + (c - b) * share, c + (d - c) * share
    abc, bcd = ab + (bc - ab) * share, bc + (cd - bc) * share
    return a, ab, abc, abc + (bcd - abc) * share


def _samples(curve: Curve) -> list[complex]:
    return [_start_of(curve, step / 10)[3] for step in range(11)]


@cache
def _shares(track: Track) -> tuple[float, ...]:
    """How far along its curve each city of a brown OO tile lies, to be clear of the other and its track."""
    arcs = [_arc(*piece.edges) for piece in track]
    lines = [_samples(arc) for arc in arcs]

    def room(shares: tuple[float, ...]) -> float:
        cities = [_start_of(arc, share)[3] for arc, share in zip(arcs, shares, strict=True)]
        to_track = min(abs(cities[n] - at) for n in (0, 1) for at in lines[1 - n]) - SPACE - 0.05
        to_rim = geometry.APOTHEM - SPACE + 0.05 - max(map(abs, cities))
        return round(min(to_track, to_rim, abs(cities[0] - cities[1]) - 2 * SPACE), 4)

    return max(product((0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.75, 0.2, 0.8), repeat=2), key=room)


@cache
def middle(track: Track, number: int) -> complex:
    """Where a piece's branches meet."""
    edges = track[number].edges
    if len(track) == 1 or not edges:
        return 0.9 * complex(*geometry.city_centre(track, number))
    if len(edges) == 1:  # a little to the side, away from the other city, so that its track shows
        aside = edge(edges[0]) - edge(track[1 - number].edges[0])
        return 0.16 * edge(edges[0]) + 0.18 * aside
    if len(edges) == 2:
        return _start_of(_arc(*edges), _shares(track)[number])[3]
    first = next(side for side in edges if (side + 1) % 6 in edges)
    return 0.3 * (edge(first) + edge((first + 1) % 6))


def spaces(track: Track, number: int) -> list[complex]:
    return [middle(track, number) + offset for offset in _SPACES.get(track[number].spaces, ())]


def branch(track: Track, number: int, side: int) -> Curve:
    """A piece's track from one edge to its middle."""
    piece = track[number]
    if piece.kind == "off":
        return edge(side), edge(side), _inward(side, 0.22), _inward(side, 0.22)
    if piece.kind == "line" or len(track) == len(piece.edges) == 2:
        share = 0.5 if piece.kind == "line" else _shares(track)[number]
        first, second = piece.edges
        return (
            _start_of(_arc(first, second), share)
            if side == first
            else _start_of(_arc(second, first), 1 - share)
        )
    end = middle(track, number)
    return edge(side), _inward(side, abs(end - edge(side)) * 0.45), end, end


def path_of(track: Track, number: int, sides: Sequence[int]) -> QPainterPath:
    """The branches to these edges. The first two make one unbroken line."""
    path = QPainterPath()
    for place, side in enumerate(sides):
        start, *rest = branch(track, number, side)[:: -1 if place == 1 else 1]
        if place != 1:
            path.moveTo(point(start))
        path.cubicTo(*map(point, rest))
    return path


@cache
def clear_spots(track: Track, count: int, taken: tuple[complex, ...] = ()) -> tuple[complex, ...]:
    """Places for values and letters, each as clear as can be of track, cities and the others."""
    things = [(at, 0.18) for at in taken]
    for number, piece in enumerate(track):
        things += [(at, SPACE + 0.04) for at in spaces(track, number)]
        things += [(at, 0.06) for side in piece.edges for at in _samples(branch(track, number, side))]
    spots = [reach * CORNERS[corner] for reach in (0.72, 0.5) for corner in (0, 3, 5, 1, 4, 2)]
    spots += [0.72 * edge(side) for side in range(6)]
    found = []
    for _ in range(count):
        found.append(
            max(spots, key=lambda spot: round(min([0.25, *(abs(spot - at) - r for at, r in things)]), 2))
        )
        things.append((found[-1], 0.22))
    return tuple(found)


def city_near(track: Track, at: complex) -> int:
    return min(range(len(track)), key=lambda number: abs(middle(track, number) - at), default=0)


def compass(track: Track, number: int) -> str:
    """Which of the two cities of an OO hex this is, in a word."""
    way = middle(track, number) - middle(track, 1 - number)
    if abs(way.real) > abs(way.imag):
        return "east" if way.real > 0 else "west"
    return "south" if way.imag > 0 else "north"
