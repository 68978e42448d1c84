"""A line graph with a line for each player."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from ufr_desktop.session.report import Chart
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import tip

Scale = Callable[[int, int], QPointF]  # where a figure lies, at a round's place in the list

_Align = Qt.AlignmentFlag
# Lines differ by dash as well as by colour.
_DASHES: list[tuple[float, ...]] = [(), (4, 2), (0.2, 2), (5, 2, 0.2, 2), (8, 2), (2, 2)]


def line_pen(player: int, colour: str) -> QPen:
    return colours.pen(colours.colour(colour), 2.4, _DASHES[player % len(_DASHES)])


def tick(span: float, most: int) -> int:
    """The smallest step of 1, 2 or 5 times a power of ten that covers a span in `most` steps."""
    power = 10 ** max(0, math.floor(math.log10(max(span / most, 1))))
    return int(next(power * times for times in (1, 2, 5, 10) if power * times * most >= span))


class Graph(QWidget):
    end_room = 0.0  # before the first round and after the last, in rounds

    def __init__(self, chart: Chart, names: tuple[str, ...], inks: tuple[str, ...]) -> None:
        super().__init__()
        self.chart = chart
        self._names = names
        self.inks = inks
        self.setMinimumSize(230, 150)
        self.setMouseTracking(True)
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(self._reading(len(chart.rounds) - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.LINE))
        painter.setBrush(QColor(theme.CARD))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        plot, rounds = self._plot(), self.chart.rounds
        figures = [0, 1, *self.extent()]
        step = tick(max(figures) - min(figures), 4)
        low, high = min(figures) // step * step, math.ceil(max(figures) / step) * step

        def at(index: int, figure: int) -> QPointF:
            x = plot.left() + plot.width() * (index + self.end_room) / self._span
            return QPointF(x, plot.bottom() - plot.height() * (figure - low) / (high - low))

        for figure in range(low, high + 1, step):
            y = at(0, figure).y()
            painter.setPen(QPen(QColor(theme.LINE), 0.6))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme.MUTED))
            box = QRectF(0, y - 10, plot.left() - 6, 20)
            painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, str(figure))
        for index in range(0, len(rounds), tick(len(rounds), max(2, int(plot.width() // 64)))):
            box = QRectF(at(index, 0).x() - 32, plot.bottom() + 2, 64, 20)
            painter.drawText(box, _Align.AlignCenter, rounds[index])
        self.draw_figures(painter, at)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(theme.INK))
        painter.drawText(QRectF(12, 4, self.width() - 24, 24), _Align.AlignVCenter, self.chart.title)

    def extent(self) -> list[int]:
        """The figures that the scale must cover."""
        return [figure for line in self.chart.lines for figure in line]

    def draw_figures(self, painter: QPainter, at: Scale) -> None:
        for player, line in enumerate(self.chart.lines):
            painter.setPen(line_pen(player, self.inks[player]))
            painter.drawPolyline(QPolygonF([at(index, figure) for index, figure in enumerate(line)]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot, last = self._plot(), len(self.chart.rounds) - 1
        along = (event.position().x() - plot.left()) / plot.width() * self._span - self.end_room
        index = min(max(round(along), 0), last)
        QToolTip.showText(event.globalPosition().toPoint(), tip(self._reading(index)), self)

    @property
    def _span(self) -> float:
        return max(len(self.chart.rounds) - 1 + 2 * self.end_room, 1)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(50, 38, -18, -26)

    def _reading(self, index: int) -> str:
        figures = (f"{name}: {line[index]}" for name, line in zip(self._names, self.chart.lines, strict=True))
        return "\n".join([f"Round {self.chart.rounds[index]}", *figures])


class Key(QWidget):
    """A sample of a player's line, for the legend."""

    def __init__(self, player: int, colour: str) -> None:
        super().__init__()
        self._pen = line_pen(player, colour)
        self.setFixedSize(40, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self._pen)
        painter.drawLine(2, 7, 38, 7)
