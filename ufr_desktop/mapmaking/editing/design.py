"""A board while it is being drawn. It is frozen: an edit gives a new design that shares what is unchanged."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct, field

from ufr_desktop.boards import lattice
from ufr_desktop.boards.event_kinds import BoardEvent
from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Box, Caption, Course, Demand, Good, MagicLink, Outline, Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.drafting.shapes import nearest_cell

Value = TypeVar("Value")
Edge = tuple[GridSpot, GridSpot]  # two neighbours, in order; see `edge`

MARGIN = 0.8  # between a new board's outermost mileposts and its frame
_INSIDE = 0.55  # a spot nearer than this to the frame is off the board


class CannotEdit(BadInput):
    """The design stays as it was."""


def edge(a: GridSpot, b: GridSpot) -> Edge:
    return (a, b) if a < b else (b, a)


class SpotMap(Struct, Generic[Value], frozen=True):
    """A value for some spots. A change copies only its rows, so a stroke is cheap to make and to keep."""

    rows: dict[tuple[bool, int], dict[int, Value]] = {}

    def get(self, spot: GridSpot) -> Value | None:
        row = self.rows.get(spot[:2])
        return row.get(spot.column) if row else None

    def items(self) -> Iterator[tuple[GridSpot, Value]]:
        for (underground, row), columns in self.rows.items():
            for column, value in columns.items():
                yield GridSpot(underground, row, column), value

    def values(self) -> set[Value]:
        return {value for columns in self.rows.values() for value in columns.values()}

    def changed(self, changes: Mapping[GridSpot, Value | None]) -> SpotMap[Value]:
        """None removes a spot."""
        fresh: dict[tuple[bool, int], dict[int, Value]] = {}
        for spot, value in changes.items():
            if self.get(spot) != value:
                if spot[:2] not in fresh:
                    fresh[spot[:2]] = dict(self.rows.get(spot[:2], {}))
                if value is None:
                    del fresh[spot[:2]][spot.column]
                else:
                    fresh[spot[:2]][spot.column] = value
        return SpotMap({key: row for key, row in (self.rows | fresh).items() if row}) if fresh else self

    def differences(self, other: SpotMap[Value]) -> set[GridSpot]:
        found: set[GridSpot] = set()
        for key in self.rows.keys() | other.rows.keys() if self is not other else ():
            mine, theirs = self.rows.get(key, {}), other.rows.get(key, {})
            if mine is not theirs and mine != theirs:
                found.update(GridSpot(*key, column) for column, _ in mine.items() ^ theirs.items())
        return found


class DesignCity(Struct, frozen=True):
    at: GridSpot
    size: Terrain
    goods: tuple[str, ...] = ()
    exchange: bool = False
    sells_spells: bool = False
    rim: tuple[GridSpot, ...] | None = None  # None: all the land beside a major city
    inland: bool | None = None  # None: as measured
    near_jungle: bool | None = None

    @property
    def spots(self) -> list[GridSpot]:
        """Those that it would cover, if all were land."""
        if self.size is not Terrain.MAJOR_CITY:
            return [self.at]
        return [self.at, *(self.at.around() if self.rim is None else self.rim)]


class DesignFerry(Struct, frozen=True):
    ports: tuple[str, str]
    price: int
    channel: bool = False


class DesignStrait(Struct, frozen=True):
    """A sea point off the lattice."""

    beside: GridSpot
    at: Point
    spots: tuple[GridSpot, ...]  # that it is linked to
    straits: tuple[int, ...]


class Drawn(Struct, frozen=True):
    """The drawing that a pack came with, and the water that it shows. It is kept wherever it still fits."""

    land: tuple[Outline, ...] = ()
    lakes: tuple[Outline, ...] = ()
    courses: tuple[Course, ...] = ()
    rivers: dict[str, frozenset[Edge]] = {}
    inlets: frozenset[Edge] = frozenset()
    moved: dict[GridSpot, Point] = {}


class Tracing(Struct, frozen=True):
    """A picture laid over the board. It is no part of the pack."""

    file: str
    centre: Point
    width: float  # in milepost spacings
    strength: float = 0.5


class ThingKind(StrEnum):
    CITY = "city"
    PORT = "port"
    FERRY = "ferry"
    TUNNEL = "tunnel"
    CORNER = "corner"
    RIVER = "river"
    LINK = "magic link"
    CAPTION = "lettering"


class Thing(NamedTuple):
    """Something on the map that can be picked."""

    kind: ThingKind
    name: str = ""
    number: int = 0  # of a link or a caption in its list, or a tunnel's end


class Design(Struct, frozen=True):
    name: str
    realm: Realm
    frame: Box
    north: float = 0
    inset: Box | None = None
    shift: Point = (0, 0)  # from the Underground's grid to its inset
    ground: SpotMap[Terrain] = field(default_factory=SpotMap)  # under any city, port or tunnel
    regions: SpotMap[str] = field(default_factory=SpotMap)
    shores: SpotMap[tuple[str, ...]] = field(default_factory=SpotMap)
    compass_coasts: bool = False  # a coast with no name is named for its side of the land
    reshaped: SpotMap[bool] = field(default_factory=SpotMap)  # where land or water has been painted
    rivers: dict[str, frozenset[Edge]] = {}
    inlets: frozenset[Edge] = frozenset()
    no_track: frozenset[Edge] = frozenset()
    sailing: frozenset[Edge] = frozenset()
    no_sailing: frozenset[Edge] = frozenset()
    straits: tuple[DesignStrait, ...] = ()
    cities: dict[str, DesignCity] = {}
    ports: dict[str, GridSpot] = {}
    ferries: dict[str, DesignFerry] = {}
    tunnels: dict[str, tuple[GridSpot, GridSpot]] = {}  # the surface end first
    corners: dict[str, GridSpot] = {}
    links: tuple[MagicLink, ...] = ()
    captions: tuple[Caption, ...] = ()
    following: frozenset[str] = frozenset()  # regions whose name keeps to their middle
    goods: dict[str, Good] = {}
    cards: dict[int, tuple[Demand, ...]] = {}  # they may name cities and goods that are gone
    events: tuple[BoardEvent, ...] | None = None  # None: the printed cards
    events_follow: bool = False  # they are dealt afresh for the board as it stands
    drawn: Drawn = field(default_factory=Drawn)
    tracing: Tracing | None = None

    def is_land(self, spot: GridSpot) -> bool:
        return self.ground.get(spot) not in (None, Terrain.SEA)

    def point(self, spot: GridSpot) -> Point:
        x, y = lattice.point(spot.cell)
        return (x + self.shift[0], y + self.shift[1]) if spot.underground else (x, y)

    def middle(self, pair: Edge) -> Point:
        (x1, y1), (x2, y2) = map(self.point, pair)
        return (x1 + x2) / 2, (y1 + y2) / 2

    def below(self, at: Point) -> bool:
        """Whether a point is in the Underground's inset."""
        return self.inset is not None and _within(self.inset, at, 0)

    def nearest_spot(self, at: Point, underground: bool) -> GridSpot:
        across, down = self.shift if underground else (0, 0)
        column, row = nearest_cell((at[0] - across, at[1] - down))
        return GridSpot(underground, row, column)

    def spot_at(self, at: Point) -> GridSpot | None:
        spot = self.nearest_spot(at, self.below(at))
        return spot if self.holds(spot) else None

    def holds(self, spot: GridSpot) -> bool:
        """Whether the spot is on the board, be it land or water."""
        box = self.inset if spot.underground else self.frame
        return self.ground.get(spot) is not None or (
            box is not None and _within(box, self.point(spot), _INSIDE)
        )

    def spots_in(self, box: Box, underground: bool) -> Iterator[GridSpot]:
        across, down = self.shift if underground else (0, 0)
        left, top, right, bottom = box[0] - across, box[1] - down, box[2] - across, box[3] - down
        for row in range(math.ceil(top / lattice.ROW_HEIGHT), math.floor(bottom / lattice.ROW_HEIGHT) + 1):
            for column in range(math.ceil(left - row % 2 / 2), math.floor(right - row % 2 / 2) + 1):
                yield GridSpot(underground, row, column)

    def standing(self) -> dict[GridSpot, str]:
        """The name of the city, tunnel, port or corner that stands on each spot."""
        found = {spot: f"The {name} corner" for name, spot in self.corners.items()}
        found |= {spot: name for name, spot in self.ports.items()}
        found |= {spot: f"The {name} tunnel" for name, ends in self.tunnels.items() for spot in ends}
        return found | {
            spot: name for name, city in self.cities.items() for spot in city.spots if self.is_land(spot)
        }


def _within(box: Box, at: Point, margin: float) -> bool:
    return box[0] + margin <= at[0] <= box[2] - margin and box[1] + margin <= at[1] <= box[3] - margin
