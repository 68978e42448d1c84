"""The crayon on a board."""

import zlib
from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ufr_desktop.boards.model import Post, Section, ends
from ufr_desktop.ui.art import crayon
from ufr_desktop.ui.board.display_list import Steps, grown
from ufr_desktop.ui.board.posts import Posts

_OVERHANG = 0.6  # how far a stroke may reach from its line, in milepost spacings


def draw_section(painter: QPainter, posts: Posts, pair: Section, colour: str, zoom: float) -> None:
    """A section always wobbles the same way. About one in three bears its company's mark."""
    a, b = ends(pair)
    seed = zlib.crc32(str(pair).encode())
    crayon.draw(painter, posts.points[a], posts.points[b], colour, seed, zoom, marked=seed % 5 < 2)


class DrawnTrack:
    def __init__(self, posts: Posts) -> None:
        self._posts = posts
        self.colours: dict[Section, str] = {}
        self._from: dict[Post, list[Section]] = {}
        self._longest = 1.0

    def _box(self, pair: Section) -> QRectF:
        a, b = ends(pair)
        return grown(QRectF(self._posts.points[a], self._posts.points[b]).normalized(), _OVERHANG)

    def replace(self, colours: Mapping[Section, str]) -> list[QRectF]:
        """Returns the areas that look different now."""
        changed = {pair for pair, _ in self.colours.items() ^ colours.items()}
        boxes = [self._box(pair) for pair in changed]
        self._longest = max([self._longest, *(max(box.width(), box.height()) for box in boxes)])
        if changed:
            self.colours = dict(colours)
            self._from = {}
            for pair in sorted(colours):
                self._from.setdefault(ends(pair)[0], []).append(pair)
        return boxes

    def paint(self, painter: QPainter, area: QRectF, zoom: float) -> Steps:
        colours, starting = self.colours, self._from
        for post in self._posts.within(grown(area, self._longest)):
            for pair in starting.get(post, ()):
                draw_section(painter, self._posts, pair, colours[pair], zoom)
                yield
