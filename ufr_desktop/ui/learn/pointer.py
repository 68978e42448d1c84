"""Rings what a lesson points at. It lies over the whole window and takes no clicks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF, QRegion
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.art.colours import pen
from ufr_desktop.ui.learn.table import Place
from ufr_desktop.ui.widgets import theme

RING = "#19a34a"
_FOLLOW_MS = 80  # boards glide and panels move, and none of them tells
_ARROW = ((0, 0), (-13, -14), (-5, -14), (-5, -28), (5, -28), (5, -14), (13, -14))  # pointing down at (0, 0)
_REACH = 40  # pixels around a box in which its ring and arrow lie


class LessonPointer(QWidget):
    def __init__(self, window: QWidget, places: Callable[[], Sequence[Place]]) -> None:
        super().__init__(window)
        self.boxes: list[QRect] = []  # in the window; the first has the arrow
        self._places = places
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        following = QTimer(self, interval=_FOLLOW_MS)
        following.timeout.connect(self.follow)
        following.start()
        self.show()

    def follow(self) -> None:
        window = self.window()
        self.setGeometry(window.rect())
        seen = ((widget, box & widget.visibleRegion().boundingRect()) for widget, box in self._places())
        boxes = [
            QRect(widget.mapTo(window, box.topLeft()), box.size()) for widget, box in seen if box.isValid()
        ]
        if boxes != self.boxes:
            stale = QRegion()
            for box in (*self.boxes, *boxes):
                stale += box.adjusted(-_REACH, -_REACH, _REACH, _REACH)
            self.boxes = boxes
            self.raise_()
            self.update(stale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in self.boxes:
                ring = QRectF(box).adjusted(-2, -2, 2, 2) & QRectF(self.rect()).adjusted(2, 2, -2, -2)
                radius = ring.width() / 2 if box.width() == box.height() else 8
                for ink, width in ((theme.CARD, 6.0), (RING, 3.5)):
                    painter.setPen(pen(ink, width))
                    painter.drawRoundedRect(ring, radius, radius)
            for box in self.boxes[:1]:
                _paint_arrow(painter, box)


def _paint_arrow(painter: QPainter, box: QRect) -> None:
    """From above, or where there is no room there, from below."""
    down = 1 if box.top() > _REACH else -1
    tip = QPointF(box.center().x(), box.top() - 5 if down == 1 else box.bottom() + 6)
    painter.setPen(pen(theme.CARD, 2))
    painter.setBrush(QColor(RING))
    painter.drawPolygon(QPolygonF([tip + QPointF(x, y * down) for x, y in _ARROW]))
