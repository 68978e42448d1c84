"""What the painted parts of the finances share. Their unit is the font's height, so they grow with it."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ufr_desktop.de18.state import De18State
from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets.basic import tip
from ufr_desktop.ui.widgets.theme import INK

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ONE_LINE = int(Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip)
_RESHAPING = (QEvent.Type.Resize, QEvent.Type.FontChange)
_SHRINKING = (1, 0.9, 0.8, 0.7)
_ELIDE = Qt.TextElideMode.ElideRight


@lru_cache(maxsize=64)
def _face(points: float, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = fonts.text(bold=bold)
    font.setPointSizeF(points)
    return font, QFontMetricsF(font)


class FinanceDrawing(QWidget):
    """A picture of the position, with tooltips."""

    def __init__(self, turn: Turn, name: str) -> None:
        super().__init__()
        self.turn = turn
        self.tips: list[tuple[QRectF, str]] = []  # made while painting; later ones lie on top
        self._facts: object = None
        self._points = self.font().pointSizeF()
        self.setAccessibleName(name)
        turn.moved.connect(self.refresh)

    @property
    def state(self) -> De18State:
        return self.turn.state

    @property
    def em(self) -> int:
        return self.fontMetrics().height()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def facts(self) -> object:
        """All of the position that the picture depends on."""
        return self.state

    def refresh(self) -> None:
        if (facts := self.facts()) != self._facts:
            self._facts = facts
            self._fit()
            self.update()

    def wanted_height(self) -> float:
        """Its height, in pixels, at its present width."""
        raise NotImplementedError

    def _fit(self) -> None:
        self.setFixedHeight(round(self.wanted_height()))

    def tip_at(self, at: QPointF) -> str:
        return next((text for box, text in reversed(self.tips) if box.contains(at)), "")

    def text(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        align: Qt.AlignmentFlag = CENTRE,
        ink: QColor | str = INK,
        *,
        bold: bool = False,
        size: float = 1,
    ) -> None:
        font, text = self.fitted(text, box.width() + 1, bold, size)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        if text:
            painter.drawText(box, align.value | _ONE_LINE, text)

    def fitted(self, text: str, width: float, bold: bool, size: float) -> tuple[QFont, str]:
        """Smaller print comes before an ellipsis, which would hide a figure."""
        for shrunk in _SHRINKING:
            font, metrics = self.face(bold, size * shrunk)
            if metrics.horizontalAdvance(text) <= width:
                return font, text
        font, metrics = self.face(bold, size * _SHRINKING[1])
        return font, metrics.elidedText(text, _ELIDE, width)

    def face(self, bold: bool = False, size: float = 1) -> tuple[QFont, QFontMetricsF]:
        return _face(self._points * size, bold)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.tips, self._points = [], self.font().pointSizeF()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        if event.type() in _RESHAPING:
            self._fit()
        return super().event(event)
