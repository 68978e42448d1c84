"""A window on a board: where it looks, and keeping that drawn."""

import math
import time
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRect, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QHideEvent, QImage, QPainter, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from ufr_desktop.boards.model import Post
from ufr_desktop.ui.board import stand_in
from ufr_desktop.ui.board.display_list import grown
from ufr_desktop.ui.board.printing.artwork import TABLE
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.tiles import Level, TileCache, rectangles

CLOSEST = 160  # pixels to a milepost spacing
ZOOM_STEP = 2 ** (1 / 3)
SLICE = 0.001  # seconds of tile drawing, after which input and painting get their turn
_STILL_SLICE = 0.012  # while the board lies still, so that gliding pieces do not starve the tiles
_SETTLING = 0.15  # seconds after a pan or zoom until it counts as still
_MARGIN = 48  # pixels between what must be visible and the edge
_ROOM = 10_000  # scene units to scroll in; `_allowed` sets the real limits


class Shot(NamedTuple):
    zoom: float
    centre: QPointF


class Camera(QGraphicsView):
    moved = Signal()  # zoomed, panned or resized

    def __init__(self, scene: BoardScene, parent: QWidget | None = None) -> None:
        super().__init__(scene, parent)
        self.board_scene = scene
        self.tiles = TileCache(scene.paint_board, scene.artwork.extent, scene.artwork.background.prepare())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setSceneRect(grown(scene.sceneRect(), _ROOM))
        self.setInteractive(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._flight = QVariantAnimation(self)
        self._flight.setStartValue(0.0)
        self._flight.setEndValue(1.0)
        self._flight.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._flight.valueChanged.connect(self._fly)
        self._refill = QTimer(self)
        self._refill.timeout.connect(self.draw_slice)
        self.fitted = True  # showing the whole board, and keeping to that when resized
        self._now = self._from = self._goal = self._whole()
        self._look(self._goal)
        scene.redrawn.connect(self._spoil)

    @property
    def zoom(self) -> float:
        """Logical pixels to a milepost spacing."""
        return self._now.zoom

    @property
    def shot(self) -> Shot:
        """Where the view looks, or is on its way to; `look_at` returns to it."""
        return self._goal

    def scene_point(self, at: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(at)

    def post_point(self, post: Post) -> QPoint:
        """A milepost in the coordinates of this widget and its viewport; it may be out of sight."""
        return self.viewportTransform().map(self.board_scene.point(post)).toPoint()

    def shows(self, post: Post) -> bool:
        return self.viewport().rect().contains(self.post_point(post))

    def fit(self) -> None:
        self.look_at(self._whole())

    def zoom_by(self, factor: float, about: QPointF | None = None, glide: bool = True) -> None:
        """The board stays still under `about`, a point of the widget."""
        middle = QRectF(self.viewport().rect()).center()
        about = middle if about is None else about
        zoom = self._allowed(Shot(self._goal.zoom * factor, self._goal.centre)).zoom
        self.look_at(Shot(zoom, self.scene_point(about) - (about - middle) / zoom), 130 if glide else 0)

    def zoom_in(self) -> None:
        self.zoom_by(ZOOM_STEP**2)

    def zoom_out(self) -> None:
        self.zoom_by(ZOOM_STEP**-2)

    def pan_by(self, pixels: QPointF) -> None:
        self.look_at(Shot(self._now.zoom, self._now.centre - pixels / self._now.zoom), 0)

    def centre_on(self, post: Post, zoom: float | None = None) -> None:
        self.look_at(Shot(zoom or self._goal.zoom, self.board_scene.point(post)))

    def ensure_visible(self, posts: Iterable[Post]) -> None:
        """Move, and zoom out, no more than it takes to show them all."""
        points = [self.board_scene.point(post) for post in posts]
        if not points or self.fitted:
            return
        zoom, size = self._goal.zoom, self.viewport().size()
        spans = [[point.x() for point in points], [point.y() for point in points]]
        rooms = [max(side - 2 * _MARGIN, side / 2, 1) for side in (size.width(), size.height())]
        zoom = min(
            zoom, *(room / (max(span) - min(span) or 1e-9) for span, room in zip(spans, rooms, strict=True))
        )
        x, y = (
            min(max(now, max(span) - room / zoom / 2), min(span) + room / zoom / 2)
            for now, span, room in zip(
                (self._goal.centre.x(), self._goal.centre.y()), spans, rooms, strict=True
            )
        )
        self.look_at(Shot(zoom, QPointF(x, y)))

    def look_at(self, shot: Shot, milliseconds: int = 320) -> None:
        self._flight.stop()
        self._from, self._goal = self._now, self._allowed(shot)
        self.fitted = self._goal.zoom <= self._whole().zoom * 1.001
        if milliseconds and self.board_scene.animated and self.isVisible() and self._goal != self._now:
            self._flight.setDuration(milliseconds)
            self._flight.start()
        else:
            self._look(self._goal)

    def finish(self) -> None:
        """Arrive, and draw all that is in view now: for a screenshot."""
        self._flight.stop()
        self._look(self._goal)
        self._want()
        self.tiles.work(math.inf, only_seen=True)
        self.viewport().update()

    def _whole(self) -> Shot:
        sheet, size = self.board_scene.sceneRect(), self.viewport().size()
        zoom = min(size.width() / sheet.width(), size.height() / sheet.height())
        return Shot(round(min(max(zoom, 0.5), CLOSEST), 3), sheet.center())

    def _allowed(self, shot: Shot) -> Shot:
        """No further out than the whole board, which may be pulled only a little way past its edges."""
        whole, sheet = self._whole(), self.board_scene.sceneRect()
        zoom = round(min(shot.zoom, CLOSEST), 3)
        if zoom <= whole.zoom * 1.001:
            return whole
        seen = self._seen(Shot(zoom, shot.centre))
        give = 0.3 * (1 - whole.zoom / zoom)
        x = abs(sheet.width() - seen.width()) / 2 + give * seen.width()
        y = abs(sheet.height() - seen.height()) / 2 + give * seen.height()
        off = shot.centre - whole.centre
        return Shot(zoom, whole.centre + QPointF(min(max(off.x(), -x), x), min(max(off.y(), -y), y)))

    def _seen(self, shot: Shot) -> QRectF:
        area = QRectF(0, 0, self.viewport().width() / shot.zoom, self.viewport().height() / shot.zoom)
        area.moveCenter(shot.centre)
        return area

    def _fly(self, part: float) -> None:
        """Blending the width in view, not the zoom, keeps the point under the pointer still."""
        start, goal = self._from, self._goal
        zoom = 1 / ((1 - part) / start.zoom + part / goal.zoom)
        if self._flight.state() is QVariantAnimation.State.Running:
            self._look(goal if part >= 1 else Shot(zoom, start.centre * (1 - part) + goal.centre * part))

    def _look(self, shot: Shot) -> None:
        self._now, self._moving_until = shot, time.perf_counter() + _SETTLING
        self.setTransform(QTransform.fromScale(shot.zoom, shot.zoom))
        corner = self._seen(shot).topLeft() * shot.zoom
        self.horizontalScrollBar().setValue(round(corner.x()))
        self.verticalScrollBar().setValue(round(corner.y()))
        self.viewport().update()
        self.moved.emit()

    def _want(self) -> None:
        self.tiles.want(Level(self._goal.zoom, self.devicePixelRatioF()), grown(self._seen(self._goal), 0.1))

    def _spoil(self, areas: list[QRectF]) -> None:
        self.tiles.spoil(areas)
        if self.isVisible():
            self._refill.start(0)

    def draw_slice(self) -> None:
        """What the view does whenever it is idle and tiles are missing."""
        seconds = SLICE if time.perf_counter() < self._moving_until else _STILL_SLICE
        # What is in view on the other board comes before what is out of sight on this one.
        behind = any(other._refill.isActive() and not other.tiles.sharp for other in self._others)
        for area in self.tiles.work(seconds, only_seen=behind):
            self.viewport().update(grown(self.viewportTransform().mapRect(area), 2).toAlignedRect())
        if not self.tiles.busy:
            self._refill.stop()

    @property
    def _others(self) -> list["Camera"]:
        return [view for view in self.window().findChildren(Camera) if view is not self]

    @cached_property
    def _stand_in(self) -> QImage:
        return stand_in.picture(self.board_scene.artwork, self.board_scene.track)

    def keep_picture(self) -> None:
        """So that the next view of this position shows it finished at once."""
        if (picture := self.tiles.whole()) is not None:
            stand_in.keep(self.board_scene.board, self.board_scene.track, picture)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._want()
        if not self.isVisible():  # rendered into a picture, with no later frame to come
            self.tiles.work(math.inf, only_seen=True)
        ratio = self.devicePixelRatioF()
        origin = self.viewportTransform().map(QPointF()) * ratio
        exposed = self.viewportTransform().mapRect(QRectF(rect)) & QRectF(self.viewport().rect())
        window = QRectF(exposed.topLeft() * ratio, exposed.size() * ratio).toAlignedRect()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        bare = self.tiles.show(painter, Level(self._now.zoom, ratio), origin.toPoint(), window)
        extent, scale = self.board_scene.artwork.extent, self._now.zoom * ratio
        sheet = QRectF(extent.topLeft() * scale + origin, extent.size() * scale).toRect()
        for part in rectangles(bare - QRegion(sheet)):
            painter.fillRect(part, QColor(TABLE))
        for part in rectangles(bare & sheet):
            painter.setClipRect(part)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(sheet, self._stand_in)
        painter.restore()
        if self.isVisible() and self.tiles.busy and not self._refill.isActive():
            self._refill.start(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.look_at(self._whole() if self.fitted else self._goal, 0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._refill.stop()
        self.tiles.stop()
        super().hideEvent(event)
