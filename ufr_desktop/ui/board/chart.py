"""A board as printed, which can paint any part of itself at any zoom."""

import math
from functools import cached_property, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from ufr_desktop.boards.model import Board
from ufr_desktop.ui.art import paper
from ufr_desktop.ui.art.colours import CITY_RED, pen
from ufr_desktop.ui.board.geography import Geography
from ufr_desktop.ui.board.ground import Ground
from ufr_desktop.ui.board.mileposts import paint_mileposts
from ufr_desktop.ui.board.names import Names
from ufr_desktop.ui.board.plate import Steps, grown, path_of
from ufr_desktop.ui.board.posts import Posts
from ufr_desktop.ui.board.style import STYLES

TABLE = "#3b2f28"  # what the board lies on
_LETTERING_ZOOM = 7  # lettering is laid out at this zoom and at each sixth of a doubling from it
_DRAFT_WIDTH = 900


class Chart:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.posts = Posts(board)
        self.geography = Geography(board)
        self._ground = Ground(self.geography, STYLES[board.realm])
        self.layout = self._ground.layout
        self.extent = self.layout.extent
        self._names: dict[int, Names] = {}

    def names(self, zoom: float) -> Names:
        """The lettering laid out for this zoom or a little less. Enlarged as a whole, it stays apart."""
        step = math.floor(6 * math.log2(zoom / _LETTERING_ZOOM) + 1e-3)
        step -= step % 2 if step > 6 else 0  # close up there is room to spare, so fewer layouts will do
        if step not in self._names:
            self._names[step] = Names(self.geography, self.layout, _LETTERING_ZOOM * 2 ** (step / 6))
        return self._names[step]

    @cached_property
    def draft(self) -> QImage:
        """Flat land and sea over the whole extent, to show in the moment before there are tiles."""
        style, scale = STYLES[self.board.realm], _DRAFT_WIDTH / max(self.extent.width(), self.extent.height())
        image = QImage((self.extent.size() * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(QColor(style.paper))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.translate(-self.extent.topLeft())
            painter.fillPath(path_of(self.geography.sea), QColor(style.sea))
            painter.setPen(pen(style.trim, 0.3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRects(self.geography.frames)
            for city in self.board.cities.values():
                painter.setPen(pen(CITY_RED, 1.8 if city.major else 0.8))
                painter.drawPoint(self.posts.points[city.centre])
        return image

    def paint(self, painter: QPainter, area: QRectF, zoom: float, play: Steps) -> Steps:
        """The painter works in milepost spacings, each `zoom` logical pixels long.

        `play` paints what lies between the ground and the mileposts.
        """
        painter.fillRect(grown(area, 1), QColor(TABLE))
        painter.setClipRect(self.extent)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield from self._ground.paint(painter, area, zoom)
        self._paint_grain(painter)
        yield from play
        yield from paint_mileposts(painter, self.board, self.posts, area, zoom)
        names = self.names(zoom)
        yield from names.prepare()
        painter.scale(1 / names.zoom, 1 / names.zoom)
        window = QRectF(area.topLeft() * names.zoom, area.size() * names.zoom)
        for label in names.labels:
            if label.bounds.intersects(window):
                label.paint(painter)
                yield
        painter.setClipping(False)

    def _paint_grain(self, painter: QPainter) -> None:
        device = painter.device()
        shrink = 1 / device.devicePixelRatioF()
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(shrink, shrink))
        painter.fillRect(0, 0, device.width(), device.height(), QBrush(paper.grain()))
        painter.restore()


@lru_cache(maxsize=4)
def chart_of(board: Board) -> Chart:
    return Chart(board)
