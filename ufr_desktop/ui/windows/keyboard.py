"""Where key presses go. The keyboard can be given to one monitor while the mouse works the other."""

from __future__ import annotations

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenuBar, QWidget

from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

_TAKES_KEYS = (QLineEdit, QAbstractSpinBox, QComboBox, QMenuBar)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Keyboard(QObject):
    changed = Signal()

    def __init__(
        self, window_set: WindowSet, game_key: Callable[[str, QKeyEvent], bool], parent: QObject
    ) -> None:
        """`game_key` offers the game a key that was pressed for a side, and says whether it was taken."""
        super().__init__(parent)
        self.side = ""  # with none, the keys go to the active window
        self._window_set = window_set
        self._game_key = game_key

    def give(self, side: str) -> None:
        self.side = side
        self.changed.emit()

    def pass_on(self) -> None:
        """To the left monitor, then the right, then back to whichever window is active."""
        order = ["", *(window.side for window in self._window_set.windows)]
        self.give(order[(order.index(self.side) + 1) % len(order)])

    def route(self, pressed_in: Window, event: QKeyEvent) -> bool:
        """Whether the key has been dealt with. If not, Qt gives it to `pressed_in` as usual."""
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return False
        window = self._window_set.window_for(self.side) if self.side else pressed_in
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
        if focus.property("keeps_keys"):  # the Enter that ends a line of chat must not answer a notice
            return False
        if not event.isAutoRepeat() and window.notice.key(event.key()):
            return True
        if isinstance(focus, _TAKES_KEYS) or event.key() in _MODIFIERS:
            return False
        return self._game_key(window.side, event)
