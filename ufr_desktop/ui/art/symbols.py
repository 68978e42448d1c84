"""A symbol for each kind of milepost, drawn around the origin in milepost spacings."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from ufr_desktop.boards.model import Terrain
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.art.colours import CITY_RED, CREAM, INK, WATER_INK, faded, pen

CITY_RADIUS = {Terrain.SMALL_CITY: 0.38, Terrain.MEDIUM_CITY: 0.42}
ROUNDEL_RADIUS = 0.33
_DARK_RED = "#6f1712"


def _shape(painter: QPainter, fill: str | QColor | None, line: str | None, *xy: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))
    painter.setPen(Qt.PenStyle.NoPen if line is None else pen(line, 0.022))
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in zip(xy[::2], xy[1::2], strict=True)]))


def disc(painter: QPainter, radius: float, fill: str | QColor, line: str = "", width: float = 0.03) -> None:
    painter.setBrush(QColor(fill))
    painter.setPen(pen(line, width) if line else Qt.PenStyle.NoPen)
    painter.drawEllipse(QPointF(), radius, radius)


def _plain(painter: QPainter) -> None:
    disc(painter, 0.068, "#4a3a2b")


def _sea(painter: QPainter) -> None:
    disc(painter, 0.062, faded(WATER_INK, 0.62))


def _desert(painter: QPainter) -> None:
    disc(painter, 0.085, "#fbe9a8", "#9a5f14", 0.04)
    dune = QPainterPath(QPointF(-0.22, 0.2))
    dune.cubicTo(-0.08, 0.11, 0.02, 0.25, 0.22, 0.16)
    painter.strokePath(dune, pen("#b98230", 0.026))


def _mountain(painter: QPainter) -> None:
    outline = (-0.24, 0.15, -0.11, -0.04, 0, -0.22, 0.1, -0.05, 0.24, 0.15)
    _shape(painter, "#d9b886", None, *outline)
    _shape(painter, "#7d5632", None, 0, -0.22, 0.1, -0.05, 0.24, 0.15, 0.03, 0.15, -0.03, 0.03, 0.02, -0.06)
    _shape(painter, None, "#553a22", *outline)


def _alpine(painter: QPainter) -> None:
    outline = (-0.29, 0.19, -0.16, -0.08, -0.11, -0.02, 0.01, -0.33, 0.29, 0.19)
    _shape(painter, "#8794ad", None, *outline)
    _shape(painter, "#434c68", None, 0.01, -0.33, 0.29, 0.19, 0.05, 0.19, -0.01, 0.03)
    _shape(
        painter,
        "#ffffff",
        None,
        0.01,
        -0.33,
        0.17,
        -0.03,
        0.08,
        -0.07,
        0.02,
        0.03,
        -0.04,
        -0.06,
        -0.11,
        -0.02,
    )
    _shape(painter, None, "#2c3147", *outline)


def _volcano(painter: QPainter) -> None:
    for x, y, radius in ((0.02, -0.25, 0.07), (0.1, -0.33, 0.085), (0.22, -0.36, 0.065)):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#857a74"))
        painter.drawEllipse(QPointF(x, y), radius, radius)
    _shape(painter, "#46302a", INK, -0.32, 0.21, -0.09, -0.18, 0.09, -0.18, 0.32, 0.21)
    _shape(
        painter,
        "#f0561d",
        None,
        -0.09,
        -0.18,
        0.09,
        -0.18,
        0.17,
        0.02,
        0.06,
        -0.05,
        0,
        0.13,
        -0.06,
        -0.05,
        -0.15,
        -0.02,
    )


def _forest(painter: QPainter) -> None:
    _shape(painter, "#4d3520", None, -0.025, 0.1, 0.025, 0.1, 0.025, 0.22, -0.025, 0.22)
    side = (0, -0.25, 0.1, -0.09, 0.05, -0.09, 0.14, 0.03, 0.08, 0.03, 0.17, 0.14, 0, 0.14)
    _shape(painter, "#27552f", "#1f4226", *side)
    _shape(painter, "#5a9150", "#1f4226", *(-value if n % 2 == 0 else value for n, value in enumerate(side)))


def _jungle(painter: QPainter) -> None:
    trunk = QPainterPath(QPointF(-0.03, 0.22))
    trunk.quadTo(-0.04, 0.05, 0.01, -0.07)
    painter.strokePath(trunk, pen("#5c3d1e", 0.05))
    for x, y in ((-0.25, 0.06), (-0.21, -0.17), (0.03, -0.27), (0.24, -0.14), (0.24, 0.09)):
        frond = QPainterPath(QPointF(0.01, -0.07))
        bow = math.copysign(0.07, x) if y < -0.2 else 0
        frond.quadTo(x * 0.65 - bow, (y - 0.07) / 2 - 0.13, x, y)
        frond.quadTo(x * 0.5 + bow, (y - 0.07) / 2 + 0.01, 0.01, -0.07)
        painter.setBrush(QColor("#17806a"))
        painter.setPen(pen("#0d4a3d", 0.018))
        painter.drawPath(frond)


def _rock(painter: QPainter) -> None:
    outline = (-0.17, 0.12, -0.18, -0.03, -0.06, -0.15, 0.1, -0.12, 0.19, 0.02, 0.13, 0.13)
    _shape(painter, "#9b8f8b", None, *outline)
    _shape(painter, "#62565a", None, 0.1, -0.12, 0.19, 0.02, 0.13, 0.13, -0.17, 0.12, 0.03, 0.02)
    _shape(painter, None, "#3e353b", *outline)


def _entrance(painter: QPainter) -> None:
    for half, fill in ((0.32, "#e3cfa4"), (0.19, "#1f1719")):
        arch = QPainterPath(QPointF(-half, 0.27))
        arch.arcTo(QRectF(-half, -half, 2 * half, 2 * half), 180, -180)
        arch.lineTo(half, 0.27)
        arch.closeSubpath()
        painter.setBrush(QColor(fill))
        painter.setPen(pen(INK, 0.035))
        painter.drawPath(arch)
    for step in range(6):
        out = QPointF(math.cos(step * math.pi / 5), -math.sin(step * math.pi / 5))
        painter.drawLine(out * 0.2, out * 0.31)


def port(painter: QPainter) -> None:
    disc(painter, ROUNDEL_RADIUS - 0.02, WATER_INK, CREAM, 0.04)
    icons.paint(painter, "anchor", QRectF(-0.22, -0.23, 0.44, 0.44), CREAM)


def _small_city(painter: QPainter) -> None:
    disc(painter, 0.35, CITY_RED, _DARK_RED, 0.05)
    disc(painter, 0.25, CITY_RED, "#f0b9a0", 0.022)
    disc(painter, 0.085, CREAM)


def _medium_city(painter: QPainter) -> None:
    painter.setBrush(QColor(CITY_RED))
    for half, line in ((0.38, pen(_DARK_RED, 0.05)), (0.28, pen("#f0b9a0", 0.022))):
        painter.setPen(line)
        painter.drawRect(QRectF(-half, -half, 2 * half, 2 * half))
    disc(painter, 0.085, CREAM)


def harbour(painter: QPainter) -> None:
    """A city milepost that is a port too."""
    painter.scale(0.72, 0.72)
    port(painter)


def _city_milepost(painter: QPainter) -> None:
    disc(painter, 0.1, CREAM, _DARK_RED, 0.04)


def major_city(painter: QPainter, outline: QPolygonF) -> None:
    """The red area, whose corners are the city's outer mileposts."""
    painter.setBrush(QColor(CITY_RED))
    painter.setPen(pen(_DARK_RED, 0.07))
    painter.drawPolygon(outline)
    centre = outline.boundingRect().center()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen("#a2271f", 0.05))
    for corner in outline.toList():
        painter.drawLine(centre, corner)
    painter.setPen(pen("#f0b9a0", 0.03))
    painter.drawPolygon(QPolygonF([centre + (corner - centre) * 0.82 for corner in outline.toList()]))


SYMBOLS: dict[Terrain, Callable[[QPainter], None]] = {
    Terrain.PLAIN: _plain,
    Terrain.DESERT: _desert,
    Terrain.FOREST: _forest,
    Terrain.MOUNTAIN: _mountain,
    Terrain.JUNGLE: _jungle,
    Terrain.ALPINE: _alpine,
    Terrain.VOLCANO: _volcano,
    Terrain.ROCK: _rock,
    Terrain.ENTRANCE: _entrance,
    Terrain.PORT: port,
    Terrain.SMALL_CITY: _small_city,
    Terrain.MEDIUM_CITY: _medium_city,
    Terrain.MAJOR_CITY: _city_milepost,
    Terrain.SEA: _sea,
}
