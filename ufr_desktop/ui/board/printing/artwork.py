"""A board as printed, which can paint any part of itself at any zoom."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform

from ufr_desktop.boards.model import Board
from ufr_desktop.ui.art import paper
from ufr_desktop.ui.board.display_list import Steps, grown
from ufr_desktop.ui.board.posts import Posts
from ufr_desktop.ui.board.printing.background import Background
from ufr_desktop.ui.board.printing.geography import Geography
from ufr_desktop.ui.board.printing.ground_print import GroundPrint, known_lettering
from ufr_desktop.ui.board.printing.labels import Outcome
from ufr_desktop.ui.board.printing.mileposts import paint_mileposts
from ufr_desktop.ui.board.printing.names import PlaceNames
from ufr_desktop.ui.board.printing.style import STYLES

TABLE = "#3b2f28"  # what the board lies on
_LETTERING_ZOOM = 7  # lettering is laid out at this zoom and at each sixth of a doubling from it


class Artwork:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.posts = Posts(board)
        self.geography = Geography(board)
        self.background = Background(self.geography, STYLES[board.realm])
        self.layout = self.background.layout
        self.extent = self.layout.extent
        self._print = GroundPrint(board, self.extent)
        self._names: dict[int, PlaceNames] = {}

    def names(self, zoom: float) -> PlaceNames:
        """The lettering laid out for this zoom or a little less. Enlarged as a whole, it stays apart."""
        step = math.floor(6 * math.log2(zoom / _LETTERING_ZOOM) + 1e-3)
        step -= step % 2 if step > 6 else 0  # close up there is room to spare, so fewer layouts will do
        if step not in self._names:
            self._names[step] = self.lay_out_names(step, known_lettering(self.board, step))
        return self._names[step]

    def lay_out_names(self, step: int, known: Sequence[Outcome] = ()) -> PlaceNames:
        return PlaceNames(self.geography, self.layout, _LETTERING_ZOOM * 2 ** (step / 6), known)

    def paint(self, painter: QPainter, area: QRectF, zoom: float, play: Steps) -> Steps:
        """The painter works in milepost spacings, each `zoom` logical pixels long.

        `play` paints what lies between the ground and the mileposts.
        """
        painter.fillRect(grown(area, 1), QColor(TABLE))
        painter.setClipRect(self.extent)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if not self._print.paint(painter, zoom):
            yield from self.background.paint(painter, area, zoom)
        self._paint_grain(painter)
        yield from play
        yield from paint_mileposts(painter, self.board, self.posts, area, zoom)
        names = self.names(zoom)
        yield from names.prepare()
        painter.scale(1 / names.zoom, 1 / names.zoom)
        window = QRectF(area.topLeft() * names.zoom, area.size() * names.zoom)
        seen = [label for label in names.labels if label.bounds.intersects(window)]
        for label in seen:
            label.paint_leader(painter)
        for label in seen:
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
def artwork_of(board: Board) -> Artwork:
    return Artwork(board)
