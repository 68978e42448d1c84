"""The sketch file, as docs/sketches.md describes it."""

import math
from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ufr_desktop.boards.lattice import ROW_HEIGHT, Cell, Point
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import quoted
from ufr_desktop.boards.packs.toml_text import without_comments
from ufr_desktop.core.realm import Realm

FORMAT = 1
FARTHEST = 1000  # no position is further than this from the first milepost

Name = Annotated[str, Meta(min_length=1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
Side = Annotated[int, Meta(ge=2, le=200)]
Width = Annotated[float, Meta(ge=0, le=200)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Kind = Literal["plain", "desert", "forest", "mountain", "jungle", "alpine", "volcano", "rock"]


class SketchLine:
    """Positions written "across,down across,down ...", with `down` counted in rows."""

    fewest = 2

    def __init__(self, text: object) -> None:
        if not isinstance(text, str):
            raise ValueError('write positions in quotes, like "3,4 5.5,6"')
        points = [self._position(word) for word in without_comments(text).split()]
        self.points = [at for index, at in enumerate(points) if index == 0 or at != points[index - 1]]
        if len(set(self.points)) < self.fewest:
            raise ValueError(f"give at least {self.fewest} different positions")

    @property
    def length(self) -> float:
        return sum(math.dist(a, b) for a, b in pairwise(self.points))

    @staticmethod
    def _position(word: str) -> Point:
        try:
            across, down = map(float, word.split(","))
        except ValueError:
            across = down = math.nan
        if not (abs(across) <= FARTHEST and abs(down) <= FARTHEST):
            raise ValueError(
                f"{quoted(word)} is not a position like 12.5,30, within the limit of {FARTHEST:,}"
            )
        return across, down * ROW_HEIGHT


class Ring(SketchLine):
    fewest = 3

    @property
    def length(self) -> float:
        return super().length + math.dist(self.points[-1], self.points[0])


class SketchSpot(SketchLine):
    fewest = 1

    def __init__(self, text: object) -> None:
        super().__init__(text)
        if len(self.points) > 1:
            raise ValueError("give one position")


class SketchEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the sketch. A misspelt key is an error."""


class Shore(SketchEntry, frozen=True):
    """A piece of land, or a lake."""

    outline: Ring
    name: str = ""
    smooth: bool = True
    rough: Share = 0


class Channel(SketchEntry, frozen=True):
    line: SketchLine
    name: str = ""
    width: Annotated[float, Meta(ge=0.2, le=0.6)] = 0.34
    taper: bool = False


class Strait(SketchEntry, frozen=True):
    line: SketchLine
    name: str = ""


class River(SketchEntry, frozen=True):
    name: Name
    line: SketchLine
    joins: str = ""
    underground: bool = False


class Patch(SketchEntry, frozen=True):
    """Terrain laid over an outline, along a line, over a region or on single mileposts."""

    name: str = ""
    outline: Ring | None = None
    line: SketchLine | None = None
    width: Width = 0
    region: str = ""
    cells: tuple[Cell, ...] = ()
    mix: dict[Kind, Share] = {}
    kind: Kind | None = None
    clump: Share = 0.5
    seed: int = 0
    underground: bool = False


class SketchArea(SketchEntry, frozen=True):
    """A region, or a named sea."""

    name: Name
    outline: Ring


class Lettering(SketchEntry, frozen=True):
    text: Name
    at: SketchSpot
    kind: Literal["region", "sea", "range", "country"] = "region"
    angle: Angle = 0
    underground: bool = False


class Town(SketchEntry, frozen=True):
    name: Name
    size: Literal["small", "medium", "major"]
    cell: Cell
    goods: tuple[str, ...] = ()
    inland: bool = False
    near_jungle: bool = False
    exchange: bool = False
    sells_spells: bool = False
    underground: bool = False


class Ware(SketchEntry, frozen=True):
    name: Name
    chips: Count
    symbol: str = ""


class Harbour(SketchEntry, frozen=True):
    name: Name
    cell: Cell


class SketchFerry(SketchEntry, frozen=True):
    name: Name
    ports: tuple[str, str]
    price: Count
    channel: bool = False


class Shaft(SketchEntry, frozen=True):
    name: Name
    surface: Cell
    underground: Cell


class Link(SketchEntry, frozen=True):
    cities: tuple[str, str]
    rainbow: bool = False


class Force(SketchEntry, frozen=True):
    land: tuple[Cell, ...] = ()
    water: tuple[Cell, ...] = ()
    blank: tuple[Cell, ...] = ()
    inlets: tuple[tuple[Cell, Cell], ...] = ()
    dry: tuple[tuple[Cell, Cell], ...] = ()
    barred: tuple[tuple[Cell, Cell], ...] = ()


class Grid(SketchEntry, frozen=True):
    columns: Side
    rows: Side
    short_odd_rows: bool = False

    def cells(self) -> list[Cell]:
        """Row by row."""
        odd = self.columns - 1 if self.short_odd_rows else self.columns
        return [(x, row) for row in range(self.rows) for x in range(odd if row % 2 else self.columns)]


class Cavern(Grid, frozen=True, kw_only=True):
    at: SketchSpot
    name: Name = "Underground"


class SketchShapes(SketchEntry, frozen=True):
    """What an included file may hold."""

    land: tuple[Shore, ...] = ()
    lake: tuple[Shore, ...] = ()
    channel: tuple[Channel, ...] = ()
    river: tuple[River, ...] = ()
    terrain: tuple[Patch, ...] = ()
    region: tuple[SketchArea, ...] = ()
    sea: tuple[SketchArea, ...] = ()


class Sketch(SketchShapes, frozen=True, kw_only=True):
    name: Name
    realm: Realm
    grid: Grid
    format: int = FORMAT
    include: tuple[str, ...] = ()
    seed: int = 0
    north: Angle = 0
    reach: Annotated[float, Meta(ge=0, le=0.5)] = 0
    detail: Share = 0
    bare_islands: bool = False
    underground: Cavern | None = None
    corners: dict[Literal["North", "East", "West"], Cell] = {}
    force: Force = Force()
    strait: tuple[Strait, ...] = ()
    caption: tuple[Lettering, ...] = ()
    city: tuple[Town, ...] = ()
    good: tuple[Ware, ...] = ()
    port: tuple[Harbour, ...] = ()
    ferry: tuple[SketchFerry, ...] = ()
    tunnel: tuple[Shaft, ...] = ()
    link: tuple[Link, ...] = ()
    deck: Any = None  # read by the dealer
