"""Where things lie on a drawing of the map. A hex's side is 1 long, and y grows southwards."""

import math

from ufr_desktop.de18.map.board import HEXES, column_and_row
from ufr_desktop.de18.map.tiles import Track

Point = tuple[float, float]

APOTHEM = math.sqrt(3) / 2
CORNERS = tuple((math.cos(math.pi * corner / 3), math.sin(math.pi * corner / 3)) for corner in range(6))


def centre(at: str) -> Point:
    column, row = column_and_row(at)
    return 1.5 * column, APOTHEM * row


def hex_at(point: Point) -> str | None:
    nearest = min(HEXES, key=lambda at: math.dist(centre(at), point))
    x, y = (ours - its for ours, its in zip(point, centre(nearest), strict=True))
    inside = all(x * out[0] + y * out[1] <= APOTHEM**2 for out in map(edge_middle, range(6)))
    return nearest if inside else None


def edge_middle(edge: int) -> Point:
    """From the hex's centre (DE-90)."""
    angle = math.pi * edge / 3
    return -APOTHEM * math.sin(angle), APOTHEM * math.cos(angle)


def city_centre(track: Track, city: int) -> Point:
    """From the hex's centre. Each city of an OO hex lies towards one of its own exits, clear of the other."""
    if len(track) == 1:
        return 0.0, 0.0
    if not track[city].edges:
        return (0.42 if city else -0.42), 0.0
    pairs = [(first, second) for first in track[0].edges for second in track[1].edges]
    farthest = max(pairs, key=lambda pair: min((pair[0] - pair[1]) % 6, (pair[1] - pair[0]) % 6))
    x, y = edge_middle(farthest[city])
    return 0.55 * x, 0.55 * y
