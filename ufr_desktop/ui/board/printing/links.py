"""Ways that are not track: ferries, magic links, and the water corners that lead off the board."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from ufr_desktop.boards.model import Board, Ferry
from ufr_desktop.ui.art import icons, symbols
from ufr_desktop.ui.art.colours import CREAM, INK, MAGIC, WATER_INK, faded, pen
from ufr_desktop.ui.board.display_list import DisplayList, around, grown, polygon

CORNER_RADIUS = 0.6
_STAR = [
    QPointF(math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)) * (0.32 if n % 2 else 1) for n in range(8)
]
_CHIPS = {"coins": ("#f0c040", INK), "spell": (MAGIC, CREAM), "portal": ("#1f7f86", CREAM)}


def chip(name: str, radius: float, painter: QPainter) -> None:
    """A good on a pale counter, or a city's service on a coloured one."""
    fill, ink = _CHIPS.get(name, (CREAM, icons.good_colour(name)))
    symbols.disc(painter, radius * 0.96, fill, "#7a6547", radius * 0.08)
    icons.paint(painter, name, around(QPointF(), radius * 0.76), ink)


def arc(a: QPointF, b: QPointF, bow: float, shift: float = 0) -> QPainterPath:
    """A curve that bulges upward by `bow` of its length, moved `shift` the same way."""
    a, b = sorted((a, b), key=QPointF.x)
    length = QLineF(a, b).length() or 1
    up = QPointF((b - a).y(), -(b - a).x()) / length
    path = QPainterPath(a + up * shift)
    path.quadTo((a + b) / 2 + up * (shift * 1.2 + bow * length), b + up * shift)
    return path


def ferry_line(board: Board, ferry: Ferry) -> QPainterPath:
    a, b = (QPointF(*board.posts[port].at) for port in ferry.ports)
    return arc(a, b, 0.1)


def _dashed(
    path: QPainterPath, colour: str, dashes: tuple[float, ...], painter: QPainter, zoom: float
) -> None:
    width = max(0.08, 1.3 / zoom)
    painter.strokePath(path, pen(faded(CREAM, 0.5), width * 2.4))
    painter.strokePath(path, pen(colour, width, dashes))


def _starry(path: QPainterPath, painter: QPainter, zoom: float) -> None:
    painter.strokePath(path, pen(faded(MAGIC, 0.16), 0.55))
    painter.strokePath(path, pen(faded(CREAM, 0.6), 0.22))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(MAGIC))
    count = max(2, round(path.length() / 0.62))
    for number in range(count):
        at, size = path.pointAtPercent(number / count), 0.14 if number % 2 else 0.25
        painter.drawPolygon(QPolygonF([at + tip * size for tip in _STAR]))


def _corner(at: QPointF, outward: float, painter: QPainter, zoom: float) -> None:
    painter.save()
    painter.translate(at)
    painter.save()
    painter.rotate(-outward)
    symbols.disc(painter, CORNER_RADIUS * 0.8, MAGIC, CREAM, 0.07)
    painter.drawPolygon(polygon([(0.55, -0.3), (1, 0), (0.55, 0.3)]))
    painter.restore()
    icons.paint(painter, "ship", around(QPointF(), 0.32), CREAM)
    painter.restore()


def add_links(display_list: DisplayList, board: Board, middle: QPointF) -> None:
    for ferry in board.ferries:
        line = ferry_line(board, ferry)
        display_list.add(grown(line.boundingRect(), 0.5), partial(_dashed, line, WATER_INK, (2, 2.2)))
    for link in board.magic_links:
        if not link.rainbow:
            a, b = (QPointF(*board.posts[board.cities[name].centre].at) for name in link.cities)
            line = arc(a, b, 0.18)
            display_list.add(grown(line.boundingRect(), 0.5), partial(_starry, line))
    for corner in board.corners.values():
        at = QPointF(*board.posts[corner].at)
        display_list.add(around(at, 1.2), partial(_corner, at, QLineF(middle, at).angle()))
