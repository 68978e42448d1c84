"""The printer's inks, and the six crayons. Each crayon has a mark, for players who cannot tell its hue."""

from functools import cache
from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

PAPER = "#f3e9cd"
CREAM = "#fdf8e8"
INK = "#33261c"
CITY_RED = "#c2362c"
GILT = "#e0a92b"
WATER_INK = "#285f80"
MAGIC = "#7a3fb0"

# The crayon on paper, then a lighter one for lettering on a dark desktop.
_CRAYONS = {
    "red": ("#d62828", "#ff7b72"),
    "blue": ("#1c5fd0", "#7db1ff"),
    "green": ("#178f3c", "#5fd383"),
    "orange": ("#f28a0c", "#ffb14e"),
    "purple": ("#8632b4", "#d09bf5"),
    "black": ("#2b2623", "#cfc9c2"),
}
COMPANY_COLOURS = tuple(_CRAYONS)

# Strokes in a square from -1 to 1, through which the track runs from left to right.
_MARKS: dict[str, list[list[tuple[float, float]]]] = {
    "red": [[(r * cos(n * tau / 12), r * sin(n * tau / 12)) for n in range(13)] for r in (0.15, 0.45)],  # dot
    "blue": [[(-0.5, -1), (-0.5, 1)], [(0.5, -1), (0.5, 1)]],  # two ties
    "green": [[(-0.6, -1), (0.6, 0), (-0.6, 1)]],  # chevron
    "orange": [[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]],  # diamond
    "purple": [[(-0.85, -0.85), (0.85, 0.85)], [(-0.85, 0.85), (0.85, -0.85)]],  # cross
    "black": [[(0, -1), (0, 1)]],  # one tie
}


def colour(key: str, on_dark: bool = False) -> QColor:
    """A company's colour. Any other colour name passes through."""
    return QColor(_CRAYONS[key][on_dark] if key in _CRAYONS else key)


def faded(tint: QColor | str, opacity: float) -> QColor:
    result = QColor(tint)
    result.setAlphaF(opacity)
    return result


def text_on(background: QColor) -> QColor:
    """Ink or cream, whichever reads better."""
    light = 0.3 * background.redF() + 0.59 * background.greenF() + 0.11 * background.blueF()
    return QColor(INK if light > 0.56 else CREAM)


def pen(tint: QColor | str, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    """A round pen. Dashes are in pen widths."""
    result = QPen(QColor(tint), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


@cache
def mark(key: str) -> QPainterPath:
    """The company's mark, to be stroked; it fills the square from -1 to 1."""
    path = QPainterPath()
    for stroke in _MARKS.get(key, ()):
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in stroke]))
    return path


def paint_swatch(painter: QPainter, key: str, box: QRectF) -> None:
    """A counter in the company's colour with its mark, rimmed so that it shows on any background."""
    radius = min(box.width(), box.height()) / 2
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.scale(radius, radius)
    painter.setPen(pen(CREAM, 0.12))
    painter.setBrush(colour(key))
    painter.drawEllipse(QPointF(), 0.93, 0.93)
    painter.scale(0.46, 0.46)
    painter.strokePath(mark(key), pen(text_on(colour(key)), 0.46))
    painter.restore()


def swatch_pixmap(key: str, size: int, ratio: float = 2) -> QPixmap:
    picture = QPixmap(round(size * ratio), round(size * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_swatch(painter, key, QRectF(0, 0, size, size))
    return picture


def swatch(key: str) -> QIcon:
    result = QIcon()
    for size in (16, 24, 32, 48, 96):
        result.addPixmap(swatch_pixmap(key, size, ratio=1))
    return result
