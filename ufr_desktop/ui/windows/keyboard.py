"""Where key presses go: to the decision, unless one partner has taken the keyboard and left the mouse."""

from __future__ import annotations

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenuBar, QWidget

from ufr_desktop.ui.chairs import Chairs, is_chord
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

_TAKES_KEYS = (QLineEdit, QAbstractSpinBox, QComboBox, QMenuBar)
_ANSWERS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Keyboard(QObject):
    changed = Signal()

    def __init__(
        self, window_set: WindowSet, game_key: Callable[[str, QKeyEvent], bool], parent: QObject
    ) -> None:
        """`game_key` offers the game a key that was pressed for a side, and says whether it was taken."""
        super().__init__(parent)
        self._window_set = window_set
        self._game_key = game_key
        self._chairs: Chairs | None = None

    @property
    def side(self) -> str:
        """The one that has taken the keyboard. With none, the keys follow the decision."""
        return self._chairs.pinned if self._chairs else ""

    @property
    def can_pass(self) -> bool:
        return len(self._sides) > 1

    def follow(self, chairs: Chairs | None) -> None:
        """Those of the open game."""
        self._chairs = chairs
        if chairs:
            chairs.changed.connect(self.changed)

    def give(self, side: str) -> None:
        if self._chairs:
            self._chairs.pin(side)

    def pass_on(self) -> None:
        """To the left, then the right, and then the keys follow the decision again."""
        order = ["", *self._sides]
        self.give(order[(order.index(self.side) + 1) % len(order)] if self.side in order else "")

    def route(self, pressed_in: Window, event: QKeyEvent) -> bool:
        """Whether the key has been dealt with. If not, Qt gives it to `pressed_in` as usual."""
        if event.type() == QEvent.Type.ShortcutOverride and self._chairs and is_chord(event):
            self._chairs.note_shortcut()
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return False
        window = self._window_for(pressed_in, event)
        focus = _focus_of(window)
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

    @property
    def _sides(self) -> list[str]:
        """The monitors', or those of two partners at one screen."""
        monitors = [window.side for window in self._window_set.windows if window.side]
        return monitors or [place for place in (self._chairs.places if self._chairs else ()) if place]

    def _window_for(self, pressed_in: Window, event: QKeyEvent) -> Window:
        """A text field, a menu or a notice's question keeps the keys in its own window."""
        message = pressed_in.notice.message
        answering = message and message.buttons and event.key() in _ANSWERS
        if not self.side and (answering or isinstance(_focus_of(pressed_in), _TAKES_KEYS)):
            return pressed_in
        side = self.side or (self._chairs.keys_place(pressed_in.side) if self._chairs else "")
        return next((window for window in self._window_set.windows if window.side == side), pressed_in)

    def _game_takes(self, window: Window, focus: QWidget, event: QKeyEvent) -> bool:
        if focus.property("keeps_keys"):  # the Enter that ends a line of chat must not answer a notice
            return False
        if not event.isAutoRepeat() and window.notice.key(event.key()):
            return True
        if isinstance(focus, _TAKES_KEYS) or event.key() in _MODIFIERS:
            return False
        return self._game_key(window.side, event)


def _focus_of(window: Window) -> QWidget:
    focus = window.focusWidget()
    return focus if focus and focus.isVisible() and focus.isEnabled() else window.content or window
