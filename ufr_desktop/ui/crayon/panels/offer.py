"""Something that the player may take: a button, and one sentence of why."""

import textwrap
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ufr_desktop.ui.widgets.basic import Label, button, column, set_role

_LINE = 30  # letters on a button in the narrowest sidebar


class OfferCard(QFrame):
    pointed = Signal(bool)

    def __init__(self, text: str, why: str, take: Callable[[], object] | None) -> None:
        """With nothing to `take`, the text is a heading."""
        super().__init__()
        set_role(self, "card")
        self.text, self.why = text, Label(why, wrap=True)
        self.button = button(textwrap.fill(text, _LINE), take) if take else Label(text, "good", wrap=True)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if take:
            self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.button.setStyleSheet("QPushButton { text-align: left; font-weight: 600; padding: 3px 6px; }")
        self.setLayout(column(self.button, self.why, spacing=2, margin=4))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(False)
