"""A message that floats over a window and blocks nothing."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.widgets.basic import Label, button, clear, column, describe, row, set_role
from ufr_desktop.ui.widgets.theme import MUTED

_WIDEST = 640
_LONGEST = 900  # letters; a stranger's file can make a message of any length
_LONG_WORD = re.compile(r"[^\s/\\]{40}(?=\S)|\\")  # a file's name, or a Windows path, needs places to break


class Notice(QFrame):
    """Shows the latest message. One without buttons goes away once there has been time to read it."""

    def __init__(self, over: QWidget, show_rule: Callable[[str], object]) -> None:
        super().__init__(over)
        self.message: Message | None = None
        self.buttons: dict[str, QPushButton] = {}
        self.label = Label(wrap=True)
        self._over = over
        self._show_rule = show_rule
        self._choices = row()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._expire)
        shut = button("", self.dismiss, "quiet")
        shut.setIcon(icons.icon("close", MUTED))
        shut.setFixedWidth(28)
        describe(shut, "Dismiss", "Dismiss (Esc)")
        layout = row(margin=10)
        layout.addLayout(column(self.label, self._choices), 1)
        layout.addWidget(shut, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.setAccessibleName("Notice")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        over.installEventFilter(self)
        self.hide()

    def post(self, message: Message) -> None:
        self.message = message
        text = message.text if len(message.text) <= _LONGEST else message.text[:_LONGEST] + "…"
        self.label.setText(_LONG_WORD.sub("\\g<0>\u200b", text))
        set_role(self, "refusal" if message.grave else "notice")
        clear(self._choices)
        self.buttons = {}
        for name, choice in message.buttons.items():
            first = not self.buttons
            self.buttons[name] = button(
                name, partial(self._choose, choice), "primary" if first else "", "Enter" if first else ""
            )
        if message.rule:
            read = partial(self._show_rule, message.rule)
            self.buttons[message.rule] = button(f"Read rule {message.rule}", read, "quiet", "F1")
        for made in self.buttons.values():
            self._choices.addWidget(made)
            made.show()
        self._choices.addStretch(1)
        self._timer.stop()
        if not message.buttons:
            self._timer.start(5000 + 60 * len(text))
        self.show()
        self.raise_()
        self._place()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def dismiss(self) -> None:
        self.message = None
        self._timer.stop()
        self.hide()

    def key(self, key: int) -> bool:
        """Enter takes the first choice and Esc none. A bare refusal leaves the keys to the game."""
        if self.message is None:
            return False
        choices = list(self.message.buttons.values())
        if key == Qt.Key.Key_Escape:
            self.dismiss()
            return bool(choices)
        if choices and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(choices[0])
            return True
        return False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False

    def _choose(self, choice: Callable[[], object]) -> None:
        self.dismiss()
        choice()

    def _expire(self) -> None:
        if self.underMouse():
            self._timer.start(2000)
        else:
            self.dismiss()

    def _place(self) -> None:
        text = self.label.fontMetrics().horizontalAdvance(self.label.text())
        wanted = max(min(text + 72, _WIDEST), self.minimumSizeHint().width())
        width = min(wanted, self._over.width() - 24)
        self.setGeometry((self._over.width() - width) // 2, 64, width, self.heightForWidth(width))
