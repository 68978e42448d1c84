"""A board as printed, which can paint any part of itself at any zoom."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform

from ufr_desktop.boards.model import Board, Post
from ufr_desktop.ui.art import paper
from ufr_desktop.ui.board.geography import Geography
from ufr_desktop.ui.board.ground import Ground
from ufr_desktop.ui.board.labels import Label
from ufr_desktop.ui.board.mileposts import paint_mileposts
from ufr_desktop.ui.board.names import Names
from ufr_desktop.ui.board.plate import Steps, grown
from ufr_desktop.ui.board.posts import Posts
from ufr_desktop.ui.board.style import STYLES

TABLE = "#3b2f28"  # what the board lies on
_ZOOMS_KEPT = 12


class Chart:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.posts = Posts(board)
        self.geography = Geography(board)
        self._ground = Ground(self.geography, STYLES[board.realm])
        self.layout = self._ground.layout
        self.extent = self.layout.extent
        self._names: dict[float, Names] = {}  # the least recently used first

    def names(self, zoom: float) -> Names:
        self._names[zoom] = self._names.pop(zoom, None) or Names(self.geography, self.layout, zoom)
        if len(self._names) > _ZOOMS_KEPT:
            del self._names[next(iter(self._names))]
        return self._names[zoom]

    def city_labels(self, zoom: float) -> dict[Post, list[Label]]:
        """By each city's centre; none at a zoom that a view only passes through."""
        return self._names[zoom].of_city if zoom in self._names else {}

    def paint(self, painter: QPainter, area: QRectF, zoom: float, play: Steps) -> Steps:
        """The painter works in milepost spacings, each `zoom` logical pixels long.

        `play` paints what lies between the ground and the mileposts.
        """
        names = self.names(zoom)
        yield from names.prepare()
        painter.fillRect(grown(area, 1), QColor(TABLE))
        painter.setClipRect(self.extent)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield from self._ground.plate.paint(painter, area, zoom)
        self._paint_grain(painter)
        yield from play
        yield from paint_mileposts(painter, self.board, self.posts, area, zoom)
        painter.scale(1 / zoom, 1 / zoom)
        window = QRectF(area.topLeft() * zoom, area.size() * zoom)
        for label in names.labels:
            if label.bounds.intersects(window):
                label.paint(painter)
                yield
        painter.setClipping(False)

    def _paint_grain(self, painter: QPainter) -> None:
        device = painter.device()
        painter.save()
        painter.setWorldTransform(
            QTransform.fromScale(1 / device.devicePixelRatioF(), 1 / device.devicePixelRatioF())
        )
        painter.fillRect(0, 0, device.width(), device.height(), QBrush(paper.grain()))
        painter.restore()


@lru_cache(maxsize=4)
def chart_of(board: Board) -> Chart:
    return Chart(board)
