"""A large button of the start screen: an icon, a name, and a line about it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStyle, QStyleOptionButton

from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import describe, literal

_HEIGHTS = (50, 70)  # the least and the most
_ICON = 28
_MARGIN = 10


class TitleTile(QPushButton):
    def __init__(self, name: str, about: str, icon: str, on_click: Callable[[], object]) -> None:
        super().__init__(literal(name))
        self.name, self.about, self._icon = name, about, icon
        describe(self, name, about)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(_HEIGHTS[0])
        self.setMaximumHeight(_HEIGHTS[1])
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: on_click())

    def say(self, about: str, enabled: bool = True) -> None:
        """Greyed, its line says why."""
        self.about = about
        describe(self, self.name, about)
        self.setEnabled(enabled)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, _HEIGHTS[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        face = QStyleOptionButton()
        self.initStyleOption(face)
        face.text = ""
        accent, ink = self._inks()
        left, middle = 2 * _MARGIN + _ICON, self.height() / 2
        room = self.width() - left - _MARGIN // 2
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, face, painter, self)
            icons.paint(painter, self._icon, QRectF(_MARGIN, middle - _ICON / 2, _ICON, _ICON), accent)
            _write(painter, self.name, fonts.display(17), accent, QRectF(left, middle - 21, room, 23))
            _write(painter, self.about, fonts.text(14), ink, QRectF(left, middle + 1, room, 19))

    def _inks(self) -> tuple[str, str]:
        if not self.isEnabled():
            return theme.FADED, theme.MUTED
        return (theme.CREAM, theme.CREAM) if self.property("role") else (theme.OXBLOOD, theme.INK)


def _write(painter: QPainter, text: str, font: QFont, ink: str, box: QRectF) -> None:
    line = QFontMetrics(font).elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideRight, int(box.width())
    )
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, line)
