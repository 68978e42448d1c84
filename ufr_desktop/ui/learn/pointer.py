"""Rings what a lesson points at. It lies over the whole window and takes no clicks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygon, QRegion
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from ufr_desktop.ui.art.colours import pen
from ufr_desktop.ui.learn.table import Place
from ufr_desktop.ui.widgets import theme

RING = "#19a34a"
_FOLLOW_MS = 80  # boards glide and panels move, and none of them tells
_ARROW = ((0, 0), (-13, 14), (-5, 14), (-5, 28), (5, 28), (5, 14), (13, 14))  # across, and back from its tip
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))  # from which it may come, the best first
_REACH = 40  # pixels around a box in which its ring and arrow lie


class LessonPointer(QWidget):
    def __init__(self, window: QWidget, places: Callable[[], Sequence[Place]]) -> None:
        super().__init__(window)
        self.boxes: list[QRect] = []  # in the window; the first has the arrow
        self.arrow = QPolygon()
        self._places = places
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        following = QTimer(self, interval=_FOLLOW_MS)
        following.timeout.connect(self.follow)
        following.start()
        self.show()

    def follow(self) -> None:
        window = self.window()
        self.setGeometry(window.rect())
        boxes = [box for place in self._places() if (box := _on_show(*place)).isValid()]
        if boxes != self.boxes:
            stale = QRegion()
            for box in (*self.boxes, *boxes):
                stale += box.adjusted(-_REACH, -_REACH, _REACH, _REACH)
            self.boxes = boxes
            arrows = [_arrow(box, *side) for box in boxes[:1] for side in _SIDES]
            self.arrow = min(arrows, key=self._hides, default=QPolygon())
            self.raise_()
            self.update(stale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in self.boxes:
                ring = QRectF(box).adjusted(-3, -3, 3, 3) & QRectF(self.rect()).adjusted(2, 2, -2, -2)
                radius = ring.width() / 2 if box.width() == box.height() else 8
                for ink, width in ((theme.CARD, 5.5), (RING, 3.5)):
                    painter.setPen(pen(ink, width))
                    painter.drawRoundedRect(ring, radius, radius)
            painter.setPen(pen(theme.CARD, 2))
            painter.setBrush(QColor(RING))
            painter.drawPolygon(self.arrow)

    def _hides(self, arrow: QPolygon) -> tuple[bool, int]:
        """Whether it leaves the window, and how many of its corners lie on words."""
        under = (self.window().childAt(point) for point in arrow.toList())
        return not self.rect().contains(arrow.boundingRect()), sum(
            isinstance(widget, QLabel | QAbstractButton) for widget in under
        )


def _on_show(widget: QWidget, box: QRect) -> QRect:
    """What no panel cuts off, in the window's coordinates."""
    box &= widget.rect()
    while not widget.isWindow() and (outer := widget.parentWidget()):
        widget, box = outer, box.translated(widget.pos()) & outer.rect()
    return box


def _arrow(box: QRect, x: int, y: int) -> QPolygon:
    """From the side of the box that lies in that direction."""
    tip = box.center() + QPoint(x * (box.width() // 2 + 7), y * (box.height() // 2 + 7))
    return QPolygon([tip + QPoint(x * back + y * across, y * back + x * across) for across, back in _ARROW])
