"""A moment as a small card that lies beside the play."""

import math
import re

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.moments.moment import Moment
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import describe

_WIDTH, _PAD, _MEDAL, _FIGURE = 218, 9, 36, 30  # pixels
_WRAPPED = Qt.TextFlag.TextWordWrap
_ARRIVAL_MS = 1100
_TURNING = 0.28  # the part of its arrival in which it turns face up
_NUMBER = re.compile(r"\d+")


class Plaque(QWidget):
    """One that waits is put away by a click. One that passes lets clicks through to the board."""

    clicked = Signal()

    def __init__(self, moment: Moment, parent: QWidget, animated: bool) -> None:
        super().__init__(parent)
        self.moment = moment
        self._part = 0.0 if animated else 1.0
        left = 2 * _PAD + _MEDAL - 2
        self._title = QRectF(left, _PAD, _WIDTH - left - _PAD - 12, 0)
        lines = QFontMetricsF(fonts.display(14)).boundingRect(self._title, _WRAPPED, moment.title).height()
        large = _FIGURE if moment.figure or moment.dice else 0
        self._title.setHeight(max(lines, _MEDAL - large))
        self._figure = QRectF(left, self._title.bottom(), _WIDTH - left - _PAD, large)
        self._text = QRectF(_PAD, self._figure.bottom() + 2, _WIDTH - 2 * _PAD - 3, 0)
        if moment.text:
            wrapped = QFontMetricsF(fonts.text(14)).boundingRect(self._text, _WRAPPED, moment.text)
            self._text.setHeight(wrapped.height())
        self.resize(_WIDTH, math.ceil(self._text.bottom()) + _PAD + 1)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not moment.waits)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = ". ".join(filter(None, (moment.title, moment.figure, moment.text)))
        describe(self, words, "Click to put it away (Esc).")
        if animated:
            arrival = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_ARRIVAL_MS)
            arrival.valueChanged.connect(self._arrive)
            arrival.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        moment, box = self.moment, QRectF(self.rect()).adjusted(1, 1, -4, -4)
        turned = QEasingCurve(QEasingCurve.Type.OutCubic).valueForProgress(min(self._part / _TURNING, 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, box.center().y() * (1 - turned))
            painter.scale(1, max(turned, 0.02))
            self._paint_card(painter, box)
            self._paint_medal(painter)
            painter.setPen(QColor(theme.INK))
            painter.setFont(fonts.display(14))
            painter.drawText(self._title, _WRAPPED | Qt.AlignmentFlag.AlignVCenter, moment.title)
            painter.setFont(fonts.text(14))
            painter.drawText(self._text, _WRAPPED, moment.text)
            self._paint_figure(painter)
            if moment.waits:
                icons.paint(painter, "close", QRectF(box.right() - 18, box.top() + 5, 13, 13), theme.MUTED)

    def _paint_card(self, painter: QPainter, box: QRectF) -> None:
        """A gleam crosses it once."""
        gilt = self.moment.gilt
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.faded("black", 0.32))
        painter.drawRoundedRect(box.translated(3, 3), 8, 8)
        gleam = box.width() * (2 * self._part - 0.5)
        paper = QLinearGradient(gleam - 60, 0, gleam + 60, 30)
        ground = theme.GLOW if gilt else theme.CARD
        for at, tint in ((0, ground), (0.5, "white"), (1, ground)):
            paper.setColorAt(at, QColor(tint))
        painter.setBrush(paper)
        painter.setPen(colours.pen(colours.GILT if gilt else colours.colour(self.moment.colour), 2))
        painter.drawRoundedRect(box, 8, 8)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(colours.pen(theme.BRASS if gilt else theme.LINE, 0.8))
        painter.drawRoundedRect(box.adjusted(3, 3, -3, -3), 5, 5)

    def _paint_medal(self, painter: QPainter) -> None:
        tint, medal = colours.colour(self.moment.colour), QRectF(_PAD, _PAD, _MEDAL, _MEDAL)
        painter.setPen(colours.pen(colours.GILT, 1.5))
        painter.setBrush(tint)
        painter.drawEllipse(medal)
        icons.paint(painter, self.moment.icon, medal.adjusted(6, 6, -6, -6), colours.text_on(tint))

    def _paint_figure(self, painter: QPainter) -> None:
        """Dice tumble, and the figure follows once they lie still."""
        room, left = QRectF(self._figure), (1 - self._part) ** 2
        for index, die in enumerate(self.moment.dice):
            painter.save()
            painter.translate(
                room.left() + 13, room.center().y() - 9 * left * abs(math.sin(14 * left + index))
            )
            painter.rotate(640 * left * (-1) ** index)
            face = (die - 1 + round(left * (11 + 2 * index))) % 6 + 1
            icons.paint(painter, f"die-{face}", QRectF(QPointF(-13, -13), QPointF(13, 13)), theme.OXBLOOD)
            painter.restore()
            room.setLeft(room.left() + 29)
        if not self.moment.dice or self._part == 1:
            counted = _NUMBER.sub(
                lambda number: str(round(int(number[0]) * (1 - left))), self.moment.figure, 1
            )
            painter.setFont(fonts.serif(24, bold=True))
            painter.setPen(QColor(theme.OXBLOOD))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, counted)

    def _arrive(self, part: float) -> None:
        self._part = part
        self.update()
