"""The two items that paint a scene's marks: their shapes under the pieces, and their tags above."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ufr_desktop.boards.model import Post
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.board.display_list import around, grown
from ufr_desktop.ui.board.marks import Mark, Note
from ufr_desktop.ui.board.printing.artwork import Artwork

_ICON = 16  # pixels, as are these
_PAD = 6
_POINTER = 6


class MarkLayer(QGraphicsItem):
    """An item over the whole board, for things whose size depends on the zoom of the view painting them."""

    def __init__(self, artwork: Artwork, height: float) -> None:
        super().__init__()
        self.artwork = artwork
        self._bounds = grown(artwork.extent, 50)
        self.setZValue(height)

    def boundingRect(self) -> QRectF:
        return self._bounds


class ShapeLayer(MarkLayer):
    marks: tuple[Mark, ...] = ()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        for mark in self.marks:
            painter.save()
            mark.paint(painter, self.artwork, painter.worldTransform().m11())
            painter.restore()


def _hidden(name: QRectF, tag: QRectF) -> float:
    """Up to 3, by how much of the smaller is covered: clipping a corner is better than hiding a word."""
    both = name.intersected(tag)
    return 3 * _area(both) / min(_area(name), _area(tag)) if not both.isEmpty() else 0


def _area(box: QRectF) -> float:
    return box.width() * box.height()


def place_tag(
    box: QRectF, at: QPointF, clear: float, window: QRectF, tags: list[QRectF], names: list[QRectF]
) -> QRectF:
    """Near the point and in the window; off other tags if at all possible, and off names if that is easy."""
    near = grown(around(at, clear), box.width() + 4 * box.height())
    tags, names = ([taken for taken in boxes if taken.intersects(near)] for boxes in (tags, names))
    best, least = box, math.inf
    for further in range(8):
        y = clear + box.height() * (0.5 + 1.1 * further)
        x = clear + box.width() / 2 + further * box.height()
        for dx, dy in ((0, -y), (0, y), (x, 0), (-x, 0)):
            spot = QRectF(box)
            spot.moveCenter(at + QPointF(dx, dy))
            spot.moveLeft(round(max(window.left(), min(spot.left(), window.right() - spot.width()))))
            spot.moveTop(round(max(window.top(), min(spot.top(), window.bottom() - spot.height()))))
            clashes = spot.contains(at) + sum(map(grown(spot, 1).intersects, tags))
            cost = 20 * clashes + sum(_hidden(name, spot) for name in names) + 1.2 * further
            if cost < least:
                best, least = spot, cost
        if least <= 1.2 * (further + 1):
            break
    return best


class TagLayer(MarkLayer):
    notes: tuple[Note, ...] = ()
    pieces: tuple[Post, ...] = ()  # where they stand

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if not self.notes:
            return
        board, font = painter.worldTransform(), fonts.text(15, bold=True)
        window = QRectF(widget.rect()) if widget else board.mapRect(self.artwork.extent)
        metrics, lettering = QFontMetricsF(font), self.artwork.names(board.m11())
        onto = QTransform.fromScale(1 / lettering.zoom, 1 / lettering.zoom) * board
        names = [
            onto.mapRect(grown(label.bounds, -7)) for city in lettering.of_city.values() for label in city
        ]
        names += [around(board.map(self.artwork.posts.points[post]), 12) for post in self.pieces]
        taken: list[QRectF] = []
        painter.save()
        painter.resetTransform()
        painter.setFont(font)
        for note in self.notes:
            at = board.map(note.at)
            if window.contains(at):
                size = metrics.size(0, note.text)
                width = size.width() + 2 * _PAD + bool(note.icon) * (_ICON + 4 * bool(note.text))
                clear = max(note.clear * board.m11(), 5) + _POINTER
                box = QRectF(0, 0, round(width), round(size.height()) + 4)
                taken.append(place_tag(box, at, clear, grown(window, -2), taken, names))
                _paint_tag(painter, note, taken[-1], at, clear - _POINTER)
        painter.restore()


def _paint_tag(painter: QPainter, note: Note, box: QRectF, at: QPointF, clear: float) -> None:
    tint = colours.colour(note.colour)
    inner = grown(box, -7)
    root = QPointF(
        min(max(at.x(), inner.left()), inner.right()), min(max(at.y(), inner.top()), inner.bottom())
    )
    way = (at - root) / (((at - root).x() ** 2 + (at - root).y() ** 2) ** 0.5 or 1)
    aside = QPointF(-way.y(), way.x()) * 6
    for outline in (colours.pen(colours.CREAM, 2.5), Qt.PenStyle.NoPen):
        painter.setPen(outline)
        painter.setBrush(tint)
        if note.clear:
            painter.drawPolygon(QPolygonF([root + aside, at - way * clear, root - aside]))
        painter.drawRoundedRect(box, 5, 5)
    words = box.adjusted(_PAD, 0, 0, 0)
    if note.icon:
        icons.paint(
            painter, note.icon, QRectF(words.left(), box.top(), _ICON, box.height()), colours.text_on(tint)
        )
        words.adjust(_ICON + 4, 0, 0, 0)
    painter.setPen(colours.text_on(tint))
    painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, note.text)
