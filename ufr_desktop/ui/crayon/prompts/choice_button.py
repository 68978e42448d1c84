"""A button for one choice, with its key in the corner."""

from typing import Literal

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.crayon.prompt import Choice
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import describe, literal, set_role

_FLAT = "QPushButton:!hover:!checked { background: transparent; border-color: transparent; }"
_BLUE = (
    "QPushButton { background: #27465f; border-color: #182e40; } QPushButton:hover { background: #355b7a; }"
)


class ChoiceButton(QPushButton):
    """Kept from prompt to prompt. It never takes the focus, so that the keys stay with the game."""

    chosen = Signal(object)  # its Choice
    pointed = Signal(object)  # its Choice, or None

    def __init__(self, kind: Literal["main", "choice", "tool"]) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self.blue = False  # the main button is red in Iron Dragon and blue in EuroRails
        self.keyed = True  # the space bar is on this side
        self._kind = kind
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_role(self, "primary" if kind == "main" else "")
        self.clicked.connect(self._clicked)

    def offer(self, choice: Choice | None, with_icon: bool = True) -> None:
        self.choice = choice
        self.setVisible(choice is not None)
        if choice is None:
            return
        main = self._kind == "main"
        ink = theme.CREAM if main else theme.FADED if choice.barred else theme.INK
        padding = f"{2 if self._kind == 'tool' else 3}px {6 + 7 * len(choice.key)}px 3px 5px"
        sheet = f"QPushButton {{ text-align: left; padding: {padding}; color: {ink}; }}"
        sheet = (_BLUE if self.blue else "") if main else sheet + (_FLAT if self._kind == "tool" else "")
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
        self.setText(literal(choice.text))
        self.setIcon(icons.icon(choice.icon, ink) if choice.icon and with_icon else QIcon())
        self.setIconSize(QSize(26, 26) if main or "\n" in choice.text else QSize(17, 17))
        self.setCheckable(choice.down is not None)
        self.setChecked(bool(choice.down))
        self.update()
        describe(self, " ".join(choice.text.split()), choice.tip)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.choice is None:
            return
        flags, main = Qt.AlignmentFlag, self._kind == "main"
        where = flags.AlignBottom | flags.AlignHCenter if main else flags.AlignTop | flags.AlignRight
        with QPainter(self) as painter:
            painter.setFont(fonts.text(11, bold=True))
            painter.setPen(QColor(theme.BRASS if main else theme.OXBLOOD))
            painter.drawText(
                QRectF(self.rect()).adjusted(4, 1, -4, -3),
                where,
                self.choice.key or ("Space" if main and self.keyed else ""),
            )

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self.choice)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def _clicked(self) -> None:
        if self.choice:
            self.chosen.emit(self.choice)
