"""A window on the map. The wheel zooms, a drag pans, and a click goes to the turn."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QNativeGestureEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView, QToolTip

from ufr_desktop.de18.state import Stop
from ufr_desktop.ui.de18.map.chooser import Chooser
from ufr_desktop.ui.de18.map.faces import about_hex
from ufr_desktop.ui.de18.map.scene import BOUNDS, SIDE, MapScene, centre
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets.basic import tip

_CLOSEST = 6.0  # times the zoom that fits the whole map


class MapView(QGraphicsView):
    def __init__(self, scene: MapScene, turn: Turn) -> None:
        super().__init__(scene)
        self.zoom = 1.0
        self._map = scene
        self._turn = turn
        self._centre = BOUNDS.center()
        self._pressed: QPointF | None = None
        self._dragged = False
        self.chooser = Chooser(turn, self)
        self.setSceneRect(BOUNDS.adjusted(-20_000, -20_000, 20_000, 20_000))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumWidth(200)
        self.setAccessibleName("Map")
        self.viewport().setMouseTracking(True)
        turn.changed.connect(self._follow_trial)

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """The point `at` of the viewport stays where it is. The whole map is as far out as it goes."""
        offset = QPointF() if at is None else at - QPointF(self.viewport().rect().center())
        held = self._centre + offset / self._scale
        self.zoom = min(max(self.zoom * factor, 1.0), _CLOSEST)
        self._centre = held - offset / self._scale
        self._aim()

    def pan_by(self, pixels: QPointF) -> None:
        self._centre -= pixels / self._scale
        self._aim()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._aim()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.2 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragged = event.position(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            stop, marks = self._stop_at(event.position().toPoint()), self._map.marks
            live = stop is not None and (stop.hex in marks.hexes or stop in marks.stops)
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
            )
            return
        moved = event.position() - self._pressed
        if self._dragged or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed, self._dragged = event.position(), True
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan_by(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed = self._pressed is not None and not self._dragged, None
        if not clicked:
            self.viewport().unsetCursor()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._turn.click(self._stop_at(event.position().toPoint()))
        elif event.button() == Qt.MouseButton.RightButton:
            self._turn.step_back()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            stop = self._stop_at(event.pos())
            QToolTip.showText(
                event.globalPos(), tip(about_hex(self._turn.state, stop.hex)) if stop else "", self
            )
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    @property
    def _scale(self) -> float:
        room = self.viewport().size()
        return self.zoom * max(0.01, min(room.width() / BOUNDS.width(), room.height() / BOUNDS.height()))

    def _stop_at(self, at: QPoint) -> Stop | None:
        return self._map.stop_at(self.mapToScene(at))

    def _aim(self) -> None:
        """The map never leaves the window."""
        scale, room, middle = self._scale, self.viewport().size(), BOUNDS.center()
        across = max(0.0, BOUNDS.width() - room.width() / scale) / 2
        down = max(0.0, BOUNDS.height() - room.height() / scale) / 2
        off = self._centre - middle
        self._centre = middle + QPointF(min(max(off.x(), -across), across), min(max(off.y(), -down), down))
        self.setTransform(QTransform.fromScale(scale, scale))
        self.centerOn(self._centre)
        self._place_chooser()

    def _follow_trial(self) -> None:
        self.chooser.refresh()
        at = self._turn.laying.hex
        if at and not self.viewport().rect().contains(self.mapFromScene(centre(at))):
            self._centre = centre(at)
            self._aim()
        self._place_chooser()

    def _place_chooser(self) -> None:
        """Clear of the hex and its neighbours: below them if there is room, or else above."""
        if at := self._turn.laying.hex:
            spot, size, gap = (
                self.mapFromScene(centre(at)),
                self.chooser.size(),
                round(2.3 * SIDE * self._scale),
            )
            top = (
                spot.y() + gap
                if spot.y() + gap + size.height() <= self.height()
                else spot.y() - gap - size.height()
            )
            left = min(spot.x() - size.width() // 2, self.width() - size.width() - 4)
            self.chooser.move(max(4, left), max(4, min(top, self.height() - size.height() - 4)))
