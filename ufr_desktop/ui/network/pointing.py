"""Takes the clicks that point at a milepost, before the board would play them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from ufr_desktop.ui.screens.game_screen import GameScreen, Spot

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class PointingClicks(QObject):
    """A click with Alt held, or the next click once it is `armed`."""

    pointed = Signal(object)  # a Spot
    disarmed = Signal()

    def __init__(self, screen: GameScreen, content: QWidget, possible: Callable[[], bool]) -> None:
        super().__init__(content)
        self.armed = False
        self._screen = screen
        self._possible = possible
        self._views = content.findChildren(QGraphicsView)
        for view in self._views:
            view.viewport().installEventFilter(self)

    def arm(self, armed: bool) -> None:
        self.armed = armed
        for view in self._views:
            if armed:
                view.viewport().setCursor(Qt.CursorShape.CrossCursor)
            else:
                view.viewport().unsetCursor()
        if not armed:
            self.disarmed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _PRESSES or not isinstance(event, QMouseEvent):
            return False
        meant = self.armed or event.modifiers() & Qt.KeyboardModifier.AltModifier
        view = watched.parent()
        if not (meant and self._possible() and isinstance(view, QGraphicsView)):
            return False
        spot: Spot | None = self._screen.spot_under(view, event.position().toPoint())
        if spot is not None and event.button() is Qt.MouseButton.LeftButton:
            self.pointed.emit(spot)
        self.arm(False)
        return True
