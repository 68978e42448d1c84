"""Where key presses go. The keyboard can be given to one monitor while the mouse works the other."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenuBar, QWidget

if TYPE_CHECKING:
    from ufr_desktop.ui.shell.desk import Desk
    from ufr_desktop.ui.shell.window import Window

_TAKES_KEYS = (QLineEdit, QAbstractSpinBox, QComboBox, QMenuBar)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Keyboard(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.side = ""  # with none, the keys go to the active window
        self._desk = desk

    def give(self, side: str) -> None:
        self.side = side
        self.changed.emit()

    def pass_on(self) -> None:
        """To the left monitor, then the right, then back to whichever window is active."""
        order = ["", *(window.side for window in self._desk.windows)]
        self.give(order[(order.index(self.side) + 1) % len(order)])

    def route(self, pressed_in: Window, event: QKeyEvent) -> bool:
        """Whether the key has been dealt with. If not, Qt gives it to `pressed_in` as usual."""
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return False
        window = self._desk.window_for(self.side) if self.side else pressed_in
        focus = window.focusWidget()
        if focus is None or not focus.isVisible() or not focus.isEnabled():
            focus = window.content or window
        try:
            if event.type() == QEvent.Type.KeyPress and self._game_takes(window, focus, event):
                return True
        except Exception as error:  # raised from here, it would send the key on to the wrong window
            sys.excepthook(type(error), error, error.__traceback__)
            return True
        if window is pressed_in:
            return False
        QApplication.sendEvent(focus, event.clone())
        return True

    def _game_takes(self, window: Window, focus: QWidget, event: QKeyEvent) -> bool:
        if not event.isAutoRepeat() and window.notice.key(event.key()):
            return True
        sitting = self._desk.sitting
        if sitting is None or isinstance(focus, _TAKES_KEYS) or event.key() in _MODIFIERS:
            return False
        return sitting.replay.key(event.key()) or sitting.table.key(window.side, event)
