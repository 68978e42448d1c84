"""A second of coins, rings or confetti over the place where something happened. Clicks go through it."""

import math
import random
from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.art import colours
from ufr_desktop.ui.moments.moment import Moment

_REACH = 90  # pixels


class Flourish(QWidget):
    def __init__(self, moment: Moment, over: QWidget, point: Callable[[], QPoint] | None = None) -> None:
        """It follows a `point` of the widget that it is `over`, or else covers all of that."""
        super().__init__(over)
        self._moment, self._point, self._part = moment, point, 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(over.rect())
        run = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1300 if point else 3600)
        run.valueChanged.connect(self._advance)
        run.finished.connect(self.deleteLater)
        self._advance(0)
        self.show()
        run.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(3 * (1 - self._part), 1))
            if self._moment.flourish == "confetti":
                self._paint_confetti(painter)
                return
            painter.translate(_REACH, _REACH)
            self._paint_rings(painter, 3 if self._moment.flourish == "rings" else 1)
            if self._moment.flourish == "coins":
                self._paint_coins(painter, 18 if self._moment.gilt else 8)

    def _paint_rings(self, painter: QPainter, count: int) -> None:
        for ring in range(count):
            if 0 < (out := self._part * 1.5 - ring * 0.25) < 1:
                radius = 8 + (_REACH - 30) * (1 - (1 - out) ** 2)
                for tint, width in ((QColor("white"), 6), (colours.colour(self._moment.colour), 3.5)):
                    painter.setPen(colours.pen(colours.faded(tint, 1 - out), width))
                    painter.drawEllipse(QPointF(), radius, radius)

    def _paint_coins(self, painter: QPainter, count: int) -> None:
        """A fountain of them, each spinning."""
        dice = random.Random(count)
        painter.setPen(colours.pen("#7a5510", 1.2))
        painter.setBrush(QColor("#ffd24a"))
        for coin in range(count):
            aside, lift = dice.uniform(-60, 60), dice.uniform(170, 270)
            if 0 < (flown := self._part * 1.4 - 0.4 * coin / count) < 1:
                at = QPointF(aside * flown, lift * flown * (flown - 0.95))
                painter.drawEllipse(at, 1.5 + 5 * abs(math.cos(9 * flown + coin)), 6.5)

    def _paint_confetti(self, painter: QPainter) -> None:
        dice = random.Random(0)
        tints = (colours.colour(self._moment.colour), QColor(colours.GILT), QColor(colours.CREAM))
        for scrap in range(140):
            x, above, speed = dice.random() * self.width(), dice.random(), dice.uniform(1.5, 2.3)
            painter.resetTransform()
            painter.translate(
                x + 18 * math.sin(9 * self._part + scrap), (speed * self._part - above) * self.height()
            )
            painter.rotate(500 * self._part + 37 * scrap)
            painter.fillRect(QRectF(-6, -3, 12, 6 * math.cos(16 * self._part + scrap)), tints[scrap % 3])

    def _advance(self, part: float) -> None:
        self._part = part
        if self._point:
            self.setGeometry(QRect(self._point(), self._point()).adjusted(-_REACH, -_REACH, _REACH, _REACH))
        self.update()
