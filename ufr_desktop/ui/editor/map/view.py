"""The game's own view of a board, for a board that keeps changing.

An edit shows at once as wet paint. Once the board is built again, its print is drawn out of sight, a slice
at a time, and then takes the place of the old one.
"""

import math
from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from ufr_desktop.boards.lattice import Point
from ufr_desktop.mapmaking.editing.design import Design
from ufr_desktop.ui.board.camera import Shot
from ufr_desktop.ui.board.display_list import grown
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.board.printing.geography import BORDER
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.tiles import Level, TileCache
from ufr_desktop.ui.board.tool import Pointer
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.editor.map import overlays
from ufr_desktop.ui.editor.map.tracing import TracingSheet
from ufr_desktop.ui.editor.map.wet_paint import WetPaint
from ufr_desktop.ui.editor.workbench import Workbench

_SLICE = 0.006  # seconds
_SETTLE_MS = 90  # after a pan or a zoom, before the wet paint is drawn sharp
_USUAL_POINTS = 6000  # a larger board waits longer for a pause, since some steps of its printing are slow
_PATIENCE_MS = 150
_MERGE_MOVES = Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents


def _looks(design: Design) -> Design:
    return replace(design, cards={}, events=None, events_follow=False, tracing=None, no_track=frozenset())


class DesignView(BoardView):
    reprinted = Signal()
    _whole_map: Shot | None = None  # a view that is left so follows the window's size

    def __init__(self, bench: Workbench) -> None:
        super().__init__(BoardScene(bench.board))
        self.board_scene.setParent(self)
        self.bench = bench
        self.at: Point | None = None  # the place that the tool is being told of; water may have no milepost
        self.wet = WetPaint(bench.built_from)
        self.tracing = TracingSheet(bench.folder.path)
        self._tracing_shown = True
        self.freehand = False  # whether the tool follows the pointer's whole path
        self._marks: dict[str, tuple[Mark, ...]] = {}
        self._barriers: object = None
        self._next: tuple[Design, BoardScene | None, TileCache | None] | None = None
        self._printer = QTimer(self, singleShot=True)
        self._printer.timeout.connect(self.print_slice)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._settled)
        self.moved.connect(self._settle.start)
        bench.painted.connect(self._painted)
        bench.built.connect(self._built)
        for signal in (bench.edited, bench.reviewed, bench.picked):
            signal.connect(self._mark_things)
        self._painted()

    # The pointer

    def _point_at(self, position: QPointF) -> None:
        at = self.scene_point(position)
        self.at = at.x(), at.y()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """If the window falls behind, Qt drops all moves but the last, which would cut a stroke's corners."""
        QApplication.setAttribute(
            _MERGE_MOVES, event.button() is not Qt.MouseButton.LeftButton or not self.freehand
        )
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._press[1] if self._press and not self._doing else event.position())
        super().mouseMoveEvent(event)
        self._put_off_printing()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        QApplication.setAttribute(_MERGE_MOVES, True)
        self._point_at(event.position())
        super().mouseReleaseEvent(event)

    def _tell_hover(self, pointer: Pointer) -> None:
        if self.cursor_post is not None:
            self.at = self.board_scene.board.posts[self.cursor_post].at
        elif not self.viewport().underMouse():
            self.at = None
        self.tool.hover(pointer)

    def _draw(self, stroke: QLineF, modifiers: Qt.KeyboardModifier) -> None:
        samples = max(1, math.ceil(stroke.length() / self.zoom * 3))
        for sample in range(1, samples + 1):
            self._point_at(stroke.pointAt(sample / samples))
            self.tool.drag(Pointer(None, modifiers))

    def resizeEvent(self, event: QResizeEvent) -> None:
        whole = self.shot == self._whole_map
        super().resizeEvent(event)
        if whole:
            self.show_map()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            QTimer.singleShot(0, self, self.show_map)

    def show_map(self) -> None:
        """As large as fits, without the title and the legend in the margin."""
        area = grown(reduce(QRectF.united, self.board_scene.artwork.geography.frames), BORDER)
        zoom = min(self.viewport().width() / area.width(), self.viewport().height() / area.height())
        self.look_at(self.shot._replace(zoom=zoom, centre=area.center()), 0)
        self._whole_map = self.shot

    def show_tracing(self, shown: bool) -> None:
        self._tracing_shown = shown
        self.viewport().update()

    def show_place(self, at: Point) -> None:
        self.look_at(self.shot._replace(zoom=max(self.zoom, 18), centre=QPointF(*at)))

    # Marks

    def mark(self, layer: str, marks: Iterable[Mark]) -> None:
        """As the scene's `set_layer`, but they outlast a new print."""
        self._marks[layer] = tuple(marks)
        self.board_scene.set_layer(layer, self._marks[layer])

    def _painted(self) -> None:
        design = self.bench.design
        in_stroke = design is not self.bench.history.design
        self.wet.show(design, in_stroke)
        if in_stroke:
            self.mark("problems", ())  # they are in the way, and slow to place in every frame
        self.mark("unprinted", overlays.unprinted_marks(design, self.wet.printed))
        if design.no_track is not self._barriers:
            self._barriers = design.no_track
            self.mark("barriers", overlays.barrier_marks(design))
        self.viewport().update()

    def _mark_things(self) -> None:
        self.mark("selected", overlays.selection_marks(self.bench.design, self.bench.selected))
        if self._marks.get("problems") or not self.bench.checking:  # after a stroke they wait for the check
            self.mark("problems", overlays.problem_marks(self.bench.design, self.bench.review))

    def _settled(self) -> None:
        self.wet.look(self.viewportTransform(), self.viewport().size(), self.devicePixelRatioF())
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawBackground(painter, rect)
        onto = self.viewportTransform()
        self.wet.paint(painter, onto)
        if self._tracing_shown and (tracing := self.bench.design.tracing):
            self.tracing.paint(painter, tracing, onto, self.viewport().size(), self._settle.isActive())

    # Printing

    @property
    def printing(self) -> bool:
        return self._next is not None

    def _built(self) -> None:
        self._drop_next()
        if _looks(self.bench.built_from) != _looks(self.wet.printed):
            self._next = self.bench.built_from, None, None
            self._printer.start(0)
            self._put_off_printing()

    def _drop_next(self) -> None:
        _, scene, tiles = self._next or (None, None, None)
        if scene is not None and tiles is not None:
            tiles.stop()
            scene.deleteLater()
        self._next = None

    def _put_off_printing(self) -> None:
        if self._next and (times := len(self.bench.board.posts) // _USUAL_POINTS) > 1:
            self._printer.start(min(times, 6) * _PATIENCE_MS)

    def print_slice(self) -> None:
        if self._next is None:
            return
        design, scene, tiles = self._next
        if self._press is not None:  # a stroke has the window to itself
            self._printer.start(_PATIENCE_MS)
            return
        if scene is None or tiles is None:
            scene = BoardScene(self.bench.board, self)
            tiles = TileCache(scene.paint_board, scene.artwork.extent)
            scene.set_layer("heat", self._marks.get("heat", ()))
            self._next = design, scene, tiles
        else:
            tiles.want(Level(self.shot.zoom, self.devicePixelRatioF()), grown(self._seen(self.shot), 0.1))
            tiles.work(_SLICE, only_seen=True)
            if tiles.sharp:
                self._next = None
                self._take_print(design, scene, tiles)
                return
        self._printer.start(0)

    def _take_print(self, design: Design, scene: BoardScene, tiles: TileCache) -> None:
        old, cursor = self.board_scene, self.cursor_post
        refit = (design.frame, design.inset) != (
            self.wet.printed.frame,
            self.wet.printed.inset,
        )
        self.tiles.stop()
        self.board_scene, self.tiles, self.cursor_post = scene, tiles, None
        self.__dict__.pop("_stand_in", None)
        self.setScene(scene)
        scene.redrawn.connect(self._spoil)
        for layer, marks in self._marks.items():
            scene.set_layer(layer, marks)
        if cursor is not None:
            self.set_cursor(scene.nearest_post(old.point(cursor)))
        old.deleteLater()
        self.wet.dry(design)
        if refit:
            self.show_map()
        else:
            self._look(self._now)
        self._painted()
        self.reprinted.emit()

    def close_down(self) -> None:
        self._drop_next()
        self.tiles.stop()
