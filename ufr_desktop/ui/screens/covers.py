"""The box art of the two games, drawn without loading either."""

import math
import random
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.art.colours import pen

_WIDTH, _HEIGHT = 520, 190
_SPACING = 20
_WEST = [
    (-40, -40),
    (190, -40),
    (150, 18),
    (215, 42),
    (176, 84),
    (222, 118),
    (170, 150),
    (200, 230),
    (-40, 230),
]
_EAST = [
    (560, -40),
    (350, -40),
    (384, 22),
    (322, 52),
    (338, 104),
    (306, 140),
    (372, 164),
    (340, 230),
    (560, 230),
]
_LINES = {  # by column and row
    "red": [(2, 8), (3, 8), (3, 7), (4, 7), (5, 7), (6, 6), (7, 6), (7, 7), (8, 7), (9, 7)],
    "green": [(2, 8), (2, 9), (3, 10), (4, 10), (5, 10), (5, 9), (6, 9), (7, 9)],
    "blue": [(17, 8), (18, 8), (18, 7), (19, 7), (20, 6), (21, 6), (21, 7), (22, 7), (23, 8)],
    "orange": [(23, 8), (22, 9), (21, 9), (21, 10), (20, 10)],
}
_TILES = {  # by column and row: colour, pairs of edges, and a city's token
    (1, 1): ("#f3d34a", [(2, 5)], None),
    (2, 2): ("#69b45a", [(2, 4), (0, 2)], "red"),
    (3, 1): ("#f3d34a", [(1, 4)], None),
    (4, 1): ("#b9834f", [(1, 5), (0, 3), (1, 4)], "blue"),
    (4, 2): ("#f3d34a", [(3, 1)], None),
    (5, 1): ("#69b45a", [(2, 5), (2, 4)], None),
    (6, 1): ("#f3d34a", [(1, 5)], "green"),
    (6, 2): ("#f3d34a", [(2, 4)], None),
    (7, 1): ("#b8b8b4", [(1, 2), (1, 4), (2, 5)], "orange"),
    (0, 1): ("#d9584a", [(5, 5)], None),
    (8, 1): ("#d9584a", [(1, 1)], None),
}


class Cover(QWidget):
    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self.setFixedHeight(_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint(painter, self._game, QRectF(self.rect()))


def _paint(painter: QPainter, game: str, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    frame = QPainterPath()
    frame.addRoundedRect(box, 4, 4)
    painter.setClipPath(frame)
    scale = max(box.width() / _WIDTH, box.height() / _HEIGHT)
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.translate(-_WIDTH / 2, -_HEIGHT / 2)
    (_hexes if game == "18de" else _two_realms)(painter)


def _two_realms(painter: QPainter) -> None:
    painter.fillRect(-5, -5, _WIDTH + 10, _HEIGHT + 10, QColor("#a9c8c9"))
    land = _coast(_WEST).united(_coast(_EAST))
    for width in (26, 15, 6):
        painter.strokePath(land, pen(colours.faded("#ffffff", 0.2), width))
    painter.fillPath(land, QColor(colours.PAPER))
    painter.strokePath(land, pen(colours.WATER_INK, 1.1))
    voyage = QPainterPath(_post(9, 7))
    voyage.cubicTo(QPointF(240, 160), QPointF(290, 100), _post(17, 8))
    painter.strokePath(voyage, pen(colours.WATER_INK, 2, (0.1, 3)))
    wobble = random.Random(1)
    for key, line in _LINES.items():
        for thickness, opacity in ((6, 0.25), (4.4, 0.45), (2.6, 0.8)):
            painter.setPen(pen(colours.faded(colours.colour(key), opacity), thickness))
            painter.drawPolyline(
                [_post(*cell) + QPointF(wobble.uniform(-1, 1), wobble.uniform(-1, 1)) for cell in line]
            )
    beasts = {"dragon": QRectF(38, 10, 88, 88), "train": QRectF(410, 12, 80, 80)}
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.CITY_RED))
    for city in ((2, 8), (23, 8)):
        painter.drawPolygon(_hexagon(_post(*city), 13))
    for town in ((7, 9), (20, 10), (20, 6), (6, 6)):
        painter.drawEllipse(_post(*town), 6, 6)
    painter.setBrush(colours.faded(colours.INK, 0.7))
    for post in (_post(column, row) for column in range(27) for row in range(12)):
        if land.contains(post) and not any(box.contains(post) for box in beasts.values()):
            painter.drawEllipse(post, 1.4, 1.4)
    for name, box in beasts.items():
        icons.paint(painter, name, box, colours.INK)
    icons.paint(painter, "ship", QRectF(228, 52, 70, 70), colours.INK)


def _hexes(painter: QPainter) -> None:
    radius = 43
    apothem = radius * math.sqrt(3) / 2
    for column, row in ((column, row) for column in range(9) for row in range(-1, 4)):
        centre = QPointF(2 + column * radius * 1.5, (2 * row + column % 2) * apothem - 16)
        fill, tracks, token = _TILES.get((column, row), ("#dfe3c3", [], None))
        painter.setPen(pen("#7d7a5c", 1))
        painter.setBrush(QColor(fill))
        painter.drawPolygon(_hexagon(centre, radius))
        rails = QPainterPath()
        for pair in tracks:
            start, end = (centre + _toward(90 + 60 * edge) * apothem for edge in pair)
            rails.moveTo(start)
            rails.quadTo(centre, centre if token else end)
            rails.lineTo(end)
        for ink, width in ((colours.CREAM, 10), (colours.INK, 6.5)):
            flat = pen(ink, width)
            flat.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.strokePath(rails, flat)
        if token:
            painter.setPen(pen(colours.INK, 2))
            painter.setBrush(QColor(colours.CREAM))
            painter.drawEllipse(centre, 16, 16)
            colours.paint_swatch(painter, token, QRectF(centre.x() - 14, centre.y() - 14, 28, 28))


def _post(column: int, row: int) -> QPointF:
    return QPointF((column + row % 2 / 2) * _SPACING, row * _SPACING * math.sqrt(3) / 2)


def _toward(degrees: float) -> QPointF:
    return QPointF(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _hexagon(centre: QPointF, radius: float) -> QPolygonF:
    return QPolygonF([centre + _toward(60 * corner) * radius for corner in range(6)])


def _coast(corners: list[tuple[int, int]]) -> QPainterPath:
    points = [QPointF(*corner) for corner in corners]
    path = QPainterPath(points[0])
    for corner, following in pairwise(points[1:]):
        path.quadTo(corner, (corner + following) / 2)
    path.lineTo(points[-1])
    path.closeSubpath()
    return path
