"""A board under the mouse and keyboard: it zooms and pans, and hands the rest to a tool."""

import html
import math

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from ufr_desktop.boards.model import Post, Terrain
from ufr_desktop.ui.board.camera import ZOOM_STEP, Camera
from ufr_desktop.ui.board.marks import Cursor
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.tool import Pointer, Tool

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CURSOR_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_REACH = 0.8  # milepost spacings from the pointer to the milepost it means
_CITY_REACH = 6  # pixels; from afar a city is easier to hit than its neighbours
_DRAG_REACH = 0.44  # a crayon must come this near, so that it does not catch the mileposts beside its line
_PAN_KEY = 80  # pixels


class BoardView(Camera):
    def __init__(self, scene: BoardScene, parent: QWidget | None = None) -> None:
        super().__init__(scene, parent)
        self.tool = Tool()
        self.cursor_post: Post | None = None  # the keyboard's
        self._hover: tuple[Post | None, Qt.KeyboardModifier] | None = None
        self._press: tuple[Qt.MouseButton, QPointF] | None = None
        self._doing = ""  # "", "pan" or "draw"
        self._last = QPointF()
        self._drawn: Post | None = None
        self.setMouseTracking(True)
        self.viewport().setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(f"{scene.board.name} board")

    def set_tool(self, tool: Tool | None) -> None:
        self.tool = tool or Tool()
        self._hover = None
        if self._doing == "draw":
            self._press, self._doing = None, ""

    def post_at(self, at: QPointF | QPoint) -> Post | None:
        """The milepost that a point of the widget means."""
        scene, point = self.board_scene, self.scene_point(QPointF(at))
        nearest = scene.nearest_post(point, _REACH)
        if nearest is not None and QLineF(point, scene.point(nearest)).length() * self.zoom < 2:
            return nearest
        for city in scene.board.cities.values():
            if not city.major and QLineF(point, scene.point(city.centre)).length() * self.zoom < _CITY_REACH:
                return city.centre
        return nearest

    def _tell_hover(self, pointer: Pointer) -> None:
        if self._hover != (pointer.post, pointer.modifiers):
            self._hover = pointer.post, pointer.modifiers
            self.tool.hover(pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press is None or not event.buttons() & self._press[0] or event.button() == self._press[0]:
            self._press, self._last, self._doing = (event.button(), event.position()), event.position(), ""
            self.set_cursor(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, modifiers = event.position(), event.modifiers()
        if self._press is None:
            self._last = at
            self._tell_hover(Pointer(self.post_at(at), modifiers))
            return
        button, start = self._press
        if not self._doing:
            if (at - start).manhattanLength() < QApplication.startDragDistance() * 0.6:
                return
            self._drawn = self.post_at(start)
            pointer = Pointer(self._drawn, modifiers)
            claimed = button is Qt.MouseButton.LeftButton and self.tool.begin_drag(pointer)
            self._doing = "draw" if claimed else "pan"
            if not claimed:
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._doing == "pan":
            self.pan_by(at - self._last)
        else:
            self._draw(QLineF(self._last, at), modifiers)
        self._last = at

    def _draw(self, stroke: QLineF, modifiers: Qt.KeyboardModifier) -> None:
        samples = max(1, math.ceil(stroke.length() / self.zoom * 5))
        for sample in range(1, samples + 1):
            at = stroke.pointAt(sample / samples)
            post = self.board_scene.nearest_post(self.scene_point(at), _DRAG_REACH)
            if post is not None and post != self._drawn:
                for passed in (*self._skipped(post, stroke), post):
                    self._drawn = passed
                    self.tool.drag(Pointer(passed, modifiers))

    def _skipped(self, post: Post, stroke: QLineF) -> list[Post]:
        """A stroke between two mileposts touches neither, so the nearer one closes the gap."""
        around = self.board_scene.board.neighbours
        if self._drawn is None or post in around[self._drawn]:
            return []
        between = sorted(set(around[post]) & set(around[self._drawn]))

        def off_the_stroke(post: Post) -> float:
            away = QPointF(self.post_point(post)) - stroke.p1()
            return abs(away.x() * stroke.dy() - away.y() * stroke.dx())

        return sorted(between, key=off_the_stroke)[:1]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.button() != self._press[0]:
            return
        doing, self._press, self._doing = self._doing, None, ""
        pointer = Pointer(self.post_at(event.position()), event.modifiers())
        self._hover = None
        if doing == "pan":
            self.viewport().unsetCursor()
        elif doing == "draw":
            self.tool.end_drag(pointer)
        elif event.button() is Qt.MouseButton.LeftButton:
            self.tool.click(pointer)
        elif event.button() is Qt.MouseButton.RightButton:
            self.tool.context(pointer)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() is QContextMenuEvent.Reason.Keyboard and self.cursor_post is not None:
            self.tool.context(Pointer(self.cursor_post, event.modifiers()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, and zoom with Ctrl."""
        touchpad = event.deviceType() is QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        if touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan_by(QPointF(event.pixelDelta()))
        elif notches := event.angleDelta().y() / 120:
            self.zoom_by(ZOOM_STEP**notches, event.position(), glide=abs(notches) >= 1)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position(), glide=False)
            return True
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            post = self.post_at(event.pos())
            tip = "" if post is None else self.tool.tip(post)
            text = f"<p style='white-space:pre'>{html.escape(tip)}</p>" if tip else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        if event.type() is QEvent.Type.Leave and self.cursor_post is None:
            self._tell_hover(Pointer(None))
        return super().viewportEvent(event)

    def set_cursor(self, post: Post | None) -> None:
        """Put the keyboard's cursor on a milepost, or put it away."""
        if post == self.cursor_post:
            return
        self.cursor_post = post
        self.board_scene.set_layer("keyboard cursor", [] if post is None else [Cursor(post)])
        if post is not None:
            board = self.board_scene.board
            terrain = board.posts[post].terrain
            self.setAccessibleDescription(
                board.place(post) + ("" if terrain is Terrain.SEA else f", {terrain}")
            )
            self.ensure_visible([post])
            self._tell_hover(Pointer(post, Qt.KeyboardModifier.NoModifier))

    def event(self, event: QEvent) -> bool:
        """While the cursor is out, its keys are not the window's shortcuts."""
        asked = event.type() is QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and self.cursor_post is not None:
            event.setAccepted(event.key() in _CURSOR_KEYS or event.key() in _ARROWS)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, post = event.key(), self.cursor_post
        if key in _ARROWS:
            dx, dy = _ARROWS[Qt.Key(key)]
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.pan_by(QPointF(-dx, -dy) * _PAN_KEY)
            elif post is None:
                self.set_cursor(self._first_cursor())
            else:
                self.set_cursor(self.board_scene.artwork.posts.next_to(post, dx, dy))
        elif key in _CURSOR_KEYS and post is not None:
            self.tool.click(Pointer(post, event.modifiers()))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal):
            self.zoom_in()
        elif key == Qt.Key.Key_Minus:
            self.zoom_out()
        elif key == Qt.Key.Key_Home:
            self.fit()
        else:
            if key == Qt.Key.Key_Escape:
                self.set_cursor(None)
            event.ignore()

    def _first_cursor(self) -> Post | None:
        """At the piece in play if that is in sight, and otherwise in the middle."""
        pieces = self.board_scene.pieces.values()
        active = [piece.post for piece in pieces if piece.active and self.shows(piece.post)]
        return active[0] if active else self.board_scene.nearest_post(self.shot.centre)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.set_cursor(None)
        super().focusOutEvent(event)
