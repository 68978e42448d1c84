"""What the painted parts of the finances share. Their unit is the font's height, so they grow with it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ufr_desktop.de18.state import State
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.shell.theme import INK
from ufr_desktop.ui.shell.widgets import tip

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Drawing(QWidget):
    """A picture of the position, with tooltips."""

    def __init__(self, turn: Turn, name: str) -> None:
        super().__init__()
        self.turn = turn
        self.tips: list[tuple[QRectF, str]] = []  # made while painting; later ones lie on top
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(name)
        turn.moved.connect(self.refresh)

    @property
    def state(self) -> State:
        return self.turn.state

    @property
    def em(self) -> int:
        return self.fontMetrics().height()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.heightForWidth(self.width()) != self.height():
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(20 * self.em, self.heightForWidth(self.width()))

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
        painter.setFont(self.face(bold, size))
        painter.setPen(QColor(ink))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()) + 1)
        painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, fitted)

    def face(self, bold: bool = False, size: float = 1) -> QFont:
        font = QFont(self.font())
        font.setBold(bold)
        font.setPointSizeF(font.pointSizeF() * size)
        return font

    def paintEvent(self, event: QPaintEvent) -> None:
        self.tips = []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)
