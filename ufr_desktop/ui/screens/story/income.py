"""A bar for each round, in which the players' shares stand on one another."""

from itertools import accumulate

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ufr_desktop.ui.art import colours
from ufr_desktop.ui.widgets.graphs import Graph, Scale

_WIDEST_BAR = 40  # pixels


class IncomeGraph(Graph):
    end_room = 0.5

    def extent(self) -> list[int]:
        return [sum(figures) for figures in zip(*self.chart.lines, strict=True)]

    def draw_figures(self, painter: QPainter, at: Scale) -> None:
        width = min((at(1, 0).x() - at(0, 0).x()) * 0.8, _WIDEST_BAR)
        for index, figures in enumerate(zip(*self.chart.lines, strict=True)):
            for ink, figure, top in zip(self.inks, figures, accumulate(figures), strict=True):
                bar = QRectF(at(index, top), at(index, top - figure)).adjusted(-width / 2, 0.5, width / 2, 0)
                if figure:
                    painter.fillRect(bar, colours.colour(ink))
