"""The two items that paint a scene's marks: their shapes under the pieces, and their tags above."""

from collections.abc import Callable
from itertools import compress

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ufr_desktop.ui.art import colours, fonts, icons, stamps
from ufr_desktop.ui.board.display_list import around, grown
from ufr_desktop.ui.board.elbow_room import boxes_of, place_tag
from ufr_desktop.ui.board.marks import Mark, Note
from ufr_desktop.ui.board.printing.artwork import Artwork
from ufr_desktop.ui.board.printing.labels import MapLabel
from ufr_desktop.ui.board.printing.names import PlaceNames

_ICON = 16  # pixels, as are these
_PAD = 5
_POINTER = 5
_LARGE_PRINT_FROM = 14  # a zoom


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
    """The names of cities lie over its lines and dots, as they do over track."""

    marks: tuple[Mark, ...] = ()
    _crossed: tuple[object, list[MapLabel]] = (None, [])  # and the marks and lettering that they are for

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        zoom = painter.worldTransform().m11()
        for mark in self.marks:
            painter.save()
            mark.paint(painter, self.artwork, zoom)
            painter.restore()
        names = self.artwork.names(zoom)
        painter.save()
        painter.scale(1 / names.zoom, 1 / names.zoom)
        for label in self._crossed_names(names):
            stamps.draw(painter, label.bounds, MapLabel.paint, label)
        painter.restore()

    def _crossed_names(self, names: PlaceNames) -> list[MapLabel]:
        if names.boxes is None:
            return []
        if self._crossed[0] != (self.marks, names):
            xy = self.artwork.posts.xy[[post for mark in self.marks for post in mark.crosses(self.artwork)]]
            boxes = names.boxes[:, None] + np.array([-0.5, -0.5, 0.5, 0.5])
            crossed = ((boxes[..., :2] < xy) & (boxes[..., 2:] > xy)).all(2).any(1)
            self._crossed = (self.marks, names), list(compress(names.city_labels, crossed))
        return self._crossed[1]


class TagLayer(MarkLayer):
    notes: tuple[Note, ...] = ()

    def __init__(self, artwork: Artwork, height: float, pieces: Callable[[float], list[QRectF]]) -> None:
        """`pieces` gives the ground that they cover at a zoom."""
        super().__init__(artwork, height)
        self._pieces = pieces

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if not self.notes:
            return
        board = painter.worldTransform()
        zoom = board.m11()
        font = fonts.text(13 if zoom < _LARGE_PRINT_FROM else 15, bold=True)
        window = QRectF(widget.rect()) if widget else board.mapRect(self.artwork.extent)
        metrics, lettered = QFontMetricsF(font), self.artwork.names(zoom).boxes
        points = [self.artwork.posts.points[city.centre] for city in self.artwork.board.cities.values()]
        names = boxes_of(around(point, 0.4) for point in points)
        names = (names if lettered is None else np.vstack([names, lettered])) * zoom + (
            board.dx(),
            board.dy(),
        ) * 2
        taken = [board.mapRect(piece) for piece in self._pieces(zoom)]
        painter.save()
        painter.resetTransform()
        painter.setFont(font)
        for note in self.notes:
            at = board.map(note.at)
            if window.contains(at):
                size = metrics.size(0, note.text)
                width = size.width() + 2 * _PAD + bool(note.icon) * (_ICON + 4 * bool(note.text))
                clear = max(note.clear * zoom, 5) + _POINTER
                box = QRectF(0, 0, round(width), round(size.height()) + 2)
                taken.append(place_tag(box, at, clear, grown(window, -2), boxes_of(taken), names))
                _paint_tag(painter, note, taken[-1], at, clear - _POINTER)
        painter.restore()


def _paint_tag(painter: QPainter, note: Note, box: QRectF, at: QPointF, clear: float) -> None:
    tint = colours.colour(note.colour)
    inner = grown(box, -7)
    root = QPointF(
        min(max(at.x(), inner.left()), inner.right()), min(max(at.y(), inner.top()), inner.bottom())
    )
    length = QLineF(root, at).length() or 1
    way = (at - root) / length
    aside = QPointF(-way.y(), way.x()) * (5 if length < clear + 20 else 1.6)  # a long one may cross a name
    for outline in (colours.pen(colours.CREAM, 1.6), Qt.PenStyle.NoPen):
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
