"""The tiles, and the track on them (DE-91, DE-93)."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from ufr_desktop.de18.components import COLOURS


@dataclass(frozen=True)
class TrackPiece:
    """Track on which any edge joins any other. Each edge of a tile belongs to one piece at most."""

    kind: Literal["line", "hub", "city", "off"]
    edges: tuple[int, ...]
    values: tuple[int, ...] = ()  # of a stop, by the phase's newest colour
    spaces: int = 0


Track = tuple[TrackPiece, ...]  # a stop's number is its place in here


def line(*edges: int) -> TrackPiece:
    return TrackPiece("line", edges)


def hub(*edges: int) -> TrackPiece:
    return TrackPiece("hub", edges)


def city(value: int, spaces: int, *edges: int) -> TrackPiece:
    return TrackPiece("city", edges, (value,) * len(COLOURS), spaces)


@dataclass(frozen=True)
class Tile:
    colour: str
    track: Track
    next: tuple[str, ...] = ()
    count: int | None = None  # None is unlimited
    label: str = ""


def _tile(colour: str, *track: TrackPiece, to: str = "", count: int | None = None, label: str = "") -> Tile:
    return Tile(colour, track, tuple(to.split()), count, label)


def _brown_oo(first: tuple[int, int], second: tuple[int, int]) -> Tile:
    return _tile("brown", city(50, 1, *first), city(50, 1, *second), to="OO167", count=1, label="OO")


TILES = {
    "7": _tile("yellow", line(0, 1), to="80 82 83"),
    "8": _tile("yellow", line(0, 2), to="80 81 82 83"),
    "9": _tile("yellow", line(0, 3), to="82 83"),
    "5": _tile("yellow", city(20, 1, 0, 1), to="14 15 619"),
    "6": _tile("yellow", city(20, 1, 0, 2), to="14 15 619"),
    "57": _tile("yellow", city(20, 1, 0, 3), to="14 15 619"),
    "80": _tile("green", hub(0, 1, 2), to="545 546"),
    "81": _tile("green", hub(0, 2, 4), to="546"),
    "82": _tile("green", hub(0, 1, 3), to="544 545 546"),
    "83": _tile("green", hub(0, 3, 5), to="544 545 546"),
    "14": _tile("green", city(30, 2, 0, 1, 3, 4), to="63 611"),
    "15": _tile("green", city(30, 2, 0, 1, 2, 3), to="63 448 611"),
    "619": _tile("green", city(30, 2, 0, 2, 3, 4), to="63 611"),
    "592": _tile("green", city(50, 2, 0, 2, 4), to="593", label="B"),
    "59": _tile("green", city(40, 1, 0), city(40, 1, 2), to="64 65 66 67 68", count=3, label="OO"),
    "544": _tile("brown", hub(0, 1, 3, 4)),
    "545": _tile("brown", hub(0, 1, 2, 3)),
    "546": _tile("brown", hub(0, 2, 3, 4)),
    "63": _tile("brown", city(40, 2, 0, 1, 2, 3, 4, 5)),
    "611": _tile("brown", city(40, 2, 0, 1, 2, 3, 4)),
    "448": _tile("brown", city(40, 2, 0, 1, 2, 3)),
    "593": _tile("brown", city(60, 3, 0, 2, 3, 4), to="597", label="B"),
    "64": _brown_oo((0, 2), (3, 4)),
    "65": _brown_oo((0, 4), (2, 3)),
    "66": _brown_oo((0, 3), (1, 2)),
    "67": _brown_oo((0, 3), (2, 4)),
    "68": _brown_oo((0, 3), (1, 4)),
    "597": _tile("gray", city(80, 3, 0, 1, 2, 3, 4), label="B"),
    "OO167": _tile("gray", city(70, 1, 0, 1, 4), city(70, 1, 2, 3, 5), count=3, label="OO"),
}


@cache
def rotated(tile: str, rotation: int) -> Track:
    return tuple(
        replace(piece, edges=tuple(sorted((edge + rotation) % 6 for edge in piece.edges)))
        for piece in TILES[tile].track
    )


def exits(track: Track) -> set[int]:
    return {edge for piece in track for edge in piece.edges}


def piece_at(track: Track, edge: int) -> int | None:
    """The number of the piece that touches this edge."""
    for number, piece in enumerate(track):
        if edge in piece.edges:
            return number
    return None
