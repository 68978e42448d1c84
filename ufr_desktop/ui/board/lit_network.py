"""One company's track, lit, with the rest of the board dimmed."""

from collections.abc import Collection
from functools import lru_cache

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from ufr_desktop.boards.model import Post, Section, ends
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.board.printing.artwork import TABLE, Artwork


@lru_cache(maxsize=4)
def _lines(artwork: Artwork, sections: frozenset[Section]) -> list[QLineF]:
    points = artwork.posts.points
    return [QLineF(points[a], points[b]) for a, b in map(ends, sections)]


class LitNetwork(Mark, frozen=True):
    sections: Collection[Section]
    colour: str

    def crosses(self, artwork: Artwork) -> Collection[Post]:
        return [post for pair in self.sections for post in ends(pair)]

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        painter.fillRect(artwork.extent, colours.faded(TABLE, 0.36))
        width, lines = max(0.22, 3.4 / zoom), _lines(artwork, frozenset(self.sections))
        for tint, breadth in (("#fff3c4", 2.1), (colours.colour(self.colour), 1)):
            painter.setPen(colours.pen(tint, width * breadth))
            painter.drawLines(lines)
