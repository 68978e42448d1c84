"""The editor's tools. Each turns clicks and drags into one of the edits of `mapmaking/editing/`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QLineF

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.mapmaking.editing import brushes, ground_edits, place_edits
from ufr_desktop.mapmaking.editing.design import CannotEdit, Design, Edge, Thing, ThingKind
from ufr_desktop.mapmaking.editing.names import spare_name
from ufr_desktop.mapmaking.editing.place_edits import Made
from ufr_desktop.ui.art.colours import INK
from ufr_desktop.ui.board.tool import Pointer, Tool
from ufr_desktop.ui.editor.map.overlays import Pin, Strokes
from ufr_desktop.ui.editor.map.view import DesignView

_SLACK = 7  # pixels within which a thing is picked, however small it is drawn
_DRAGGABLE = (ThingKind.CITY, ThingKind.PORT, ThingKind.TUNNEL, ThingKind.CORNER, ThingKind.CAPTION)


class Coverage(StrEnum):
    BRUSH = "Brush"
    OUTLINE = "Outline"
    FILL = "Fill"


@dataclass
class ToolSettings:
    cover: Coverage = Coverage.BRUSH
    size: int = 2
    share: float = 1  # of the mileposts covered, for terrain
    region: str = ""
    sea: str = ""
    corner: str = "North"


class MapTool(Tool):
    freehand = False

    def __init__(self, view: DesignView, name: str) -> None:
        self.view, self.bench, self.name = view, view.bench, name
        view.freehand = self.freehand

    @property
    def at(self) -> Point:
        return self.view.at or (0, 0)

    def spot(self) -> GridSpot:
        """Under the pointer, even if that is off the board."""
        design = self.bench.design
        return design.nearest_spot(self.at, design.below(self.at))

    def end_stroke(self) -> None:
        design = self.bench.design
        self.bench.edit(self.name, lambda _: design)

    def put_away(self) -> None:
        self.view.mark("tool", ())


class PaintTool(MapTool):
    freehand = True

    def __init__(
        self,
        view: DesignView,
        name: str,
        settings: ToolSettings,
        paint: Callable[[Design, Sequence[GridSpot]], Design],
        look: Callable[[Design, GridSpot], object] = lambda design, spot: design.ground.get(spot),
    ) -> None:
        """A fill covers what has the same `look`."""
        super().__init__(view, name)
        self._settings, self._paint, self._look = settings, paint, look
        self._outline: list[Point] = []
        self._last: GridSpot | None = None

    def hover(self, pointer: Pointer) -> None:
        size = self._settings.size if self._settings.cover is Coverage.BRUSH else 1
        ring = Pin(self.bench.design.point(self.spot()), colour=INK, radius=size - 0.5)
        self.view.mark("tool", [ring] if self.view.at else [])

    def click(self, pointer: Pointer) -> None:
        design, spot = self.bench.design, self.spot()
        if self._settings.cover is Coverage.FILL and design.holds(spot):
            self._finish(sorted(brushes.joined_to(design, spot, lambda other: self._look(design, other))))
        else:
            self._finish(
                brushes.under_brush(
                    design, spot, self._settings.size if self._settings.cover is Coverage.BRUSH else 1
                )
            )

    def begin_drag(self, pointer: Pointer) -> bool:
        self._outline, self._last = [], None
        if self._settings.cover is Coverage.FILL:
            return False
        self.drag(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._settings.cover is Coverage.OUTLINE:
            self._outline.append(self.at)
            if len(self._outline) % 3 == 0:
                corners = [*self._outline[::3], self._outline[0]]
                self.view.mark("tool", [Strokes([QLineF(*a, *b) for a, b in pairwise(corners)], INK, 2)])
        elif (spot := self.spot()) != self._last:
            self._last, design = spot, self.bench.design
            self.bench.preview(self._paint(design, brushes.under_brush(design, spot, self._settings.size)))
            self.hover(pointer)

    def end_drag(self, pointer: Pointer) -> None:
        design, outline = self.bench.design, self._outline
        self._finish(brushes.inside_outline(design, outline, design.below(outline[0])) if outline else [])
        self.hover(pointer)

    def _finish(self, spots: Sequence[GridSpot]) -> None:
        design = self._paint(self.bench.design, spots)
        self.bench.edit(self.name, lambda before: ground_edits.lettered(design, before))


class WaterTool(MapTool):
    """Draws between the mileposts."""

    freehand = True

    def __init__(self, view: DesignView, name: str, draw: Callable[[Design, Sequence[Edge]], Design]) -> None:
        super().__init__(view, name)
        self._draw = draw
        self._way: brushes.Waterway | None = None
        self._edges: list[Edge] = []

    def begin_drag(self, pointer: Pointer) -> bool:
        self._way, self._edges = brushes.Waterway(self.bench.design, self.at), []
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._way:
            self._way.lead_to(self.at)
            if (edges := self._way.edges) != self._edges:
                self._edges = edges
                self.bench.preview(self._draw(self.bench.history.design, edges))

    def end_drag(self, pointer: Pointer) -> None:
        self.end_stroke()


class RiverTool(WaterTool):
    """A drag from a river's end makes it longer. Any other starts a new one."""

    def __init__(self, view: DesignView, name: str) -> None:
        super().__init__(
            view, name, lambda design, edges: ground_edits.draw_river(design, self._river, edges)
        )
        self._river = ""

    def click(self, pointer: Pointer) -> None:
        near = place_edits.things_at(self.bench.design, self.at, _SLACK / self.view.zoom)
        self.bench.select(next((thing for thing in near if thing.kind is ThingKind.RIVER), None))

    def begin_drag(self, pointer: Pointer) -> bool:
        design = self.bench.design
        self._river = ground_edits.river_ending_at(design, self.at) or spare_name("River", design.rivers)
        return super().begin_drag(pointer)

    def end_drag(self, pointer: Pointer) -> None:
        design, new = self.bench.design, self._river not in self.bench.history.design.rivers
        self.bench.make(self.name, lambda _: (design, Thing(ThingKind.RIVER, self._river)), new)


class RubberTool(MapTool):
    freehand = True

    def hover(self, pointer: Pointer) -> None:
        self.view.mark("tool", [Pin(self.at, colour=INK, radius=0.7)] if self.view.at else [])

    def click(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self.end_stroke()

    def begin_drag(self, pointer: Pointer) -> bool:
        self.drag(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.bench.preview(ground_edits.rub_out(self.bench.design, self.at))
        self.hover(pointer)

    def end_drag(self, pointer: Pointer) -> None:
        self.end_stroke()


class PickTool(MapTool):
    """Picks and drags things of these `kinds`. With `add`, a click where there is none makes one."""

    def __init__(
        self,
        view: DesignView,
        name: str,
        kinds: Sequence[ThingKind] = tuple(ThingKind),
        add: Callable[[Design, GridSpot], Made] | None = None,
    ) -> None:
        super().__init__(view, name)
        self._kinds, self._add = kinds, add
        self._held: Thing | None = None

    def _things(self) -> list[Thing]:
        slack = 0 if self._add else _SLACK / self.view.zoom
        return [
            thing
            for thing in place_edits.things_at(self.bench.design, self.at, slack)
            if thing.kind in self._kinds
        ]

    def click(self, pointer: Pointer) -> None:
        """Another click picks the next of the things that lie together."""
        things, add, spot = self._things(), self._add, self.spot()
        if add and not things:
            self.bench.make(self.name, lambda design: add(design, spot))
        else:
            after = things.index(self.bench.selected) + 1 if self.bench.selected in things else 0
            self.bench.select(things[after % len(things)] if things else None)

    def begin_drag(self, pointer: Pointer) -> bool:
        things = [thing for thing in self._things() if thing.kind in _DRAGGABLE]
        self._held = self.bench.selected if self.bench.selected in things else next(iter(things), None)
        if self._held:
            self.bench.select(self._held)
            self.view.mark("selected", ())
        return self._held is not None

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            with suppress(CannotEdit):  # it waits at the last place that would do
                moved = place_edits.move(self.bench.history.design, self._held, self.at)
                if moved != self.bench.design:
                    self.bench.preview(moved)

    def end_drag(self, pointer: Pointer) -> None:
        if held := self._held:
            self.bench.edit(
                f"Move {held.name or held.kind}", lambda design: place_edits.move(design, held, self.at)
            )


class JoinTool(MapTool):
    """From one place to another, by a drag or by two clicks."""

    def __init__(
        self, view: DesignView, name: str, join: Callable[[Design, GridSpot, GridSpot], Made]
    ) -> None:
        super().__init__(view, name)
        self._join = join
        self._start: GridSpot | None = None

    def hover(self, pointer: Pointer) -> None:
        if self._start:
            start = self.bench.design.point(self._start)
            self.view.mark(
                "tool", [Pin(start), Strokes([QLineF(*start, *(self.view.at or start))], INK, 2, (2, 2))]
            )

    def click(self, pointer: Pointer) -> None:
        if self._start is None:
            self.begin_drag(pointer)
        else:
            self.end_drag(pointer)

    def begin_drag(self, pointer: Pointer) -> bool:
        self._start = self.spot()
        self.hover(pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def end_drag(self, pointer: Pointer) -> None:
        start, end = self._start, self.spot()
        self.put_away()
        if start:
            self.bench.make(self.name, lambda design: self._join(design, start, end))

    def put_away(self) -> None:
        self._start = None
        super().put_away()


class TracingTool(MapTool):
    _grip: Point = (0, 0)

    def begin_drag(self, pointer: Pointer) -> bool:
        if tracing := self.bench.design.tracing:
            self._grip = tracing.centre[0] - self.at[0], tracing.centre[1] - self.at[1]
        return tracing is not None

    def drag(self, pointer: Pointer) -> None:
        if tracing := self.bench.design.tracing:
            centre = self.at[0] + self._grip[0], self.at[1] + self._grip[1]
            self.bench.preview(replace(self.bench.design, tracing=replace(tracing, centre=centre)))

    def end_drag(self, pointer: Pointer) -> None:
        self.end_stroke()
