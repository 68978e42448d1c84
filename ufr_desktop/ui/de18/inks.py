"""The colours of tiles, companies and routes, and the two things drawn everywhere: words and tokens."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPainterPathStroker, QPixmap, QTransform

from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.art.colours import INK, pen, text_on

TILE = {
    "white": "#ebe3c9",
    "yellow": "#f9df3c",
    "green": "#6dba4f",
    "brown": "#c47c48",
    "gray": "#b9bcc0",
    "red": "#d9443a",
}
TRACK = "#17130f"
WHITE = "#fffdf6"
WATER = "#4f9bcb"
BAIZE = "#22343a"  # the table under the map
ROUTES = ("#e6148c", "#12a5f0", "#ff7a00", "#8a4dff")  # one for each train up to the limit

COMPANIES = {
    "BD": "#8a4b21",
    "BY": "#3f9fe0",
    "HE": "#c9252b",
    "OL": "#6c7580",
    "MS": "#7b3fb5",
    "SX": "#17803d",
    "WT": "#f2b705",
    "BM": "#f07818",
    "BP": "#1d3f94",
    "BS": "#0d8f8b",
    "KM": "#26211e",
    "LD": "#e878b0",
    "MB": "#a6cf45",
    "NF": "#7d1238",
    "OB": "#b7a6ea",
}

_DRAWN_AT = 100  # pixels; words are outlines, so that they scale with the map
_FACES = {"text": lambda px: fonts.text(px, bold=True), "map": fonts.map_face, "display": fonts.display}


@cache
def _outline(text: str, face: str) -> QPainterPath:
    """One unit high, and centred on its capitals."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, _FACES[face](_DRAWN_AT), text)
    path.translate(-path.boundingRect().center().x(), 0.32 * _DRAWN_AT)
    return QTransform.fromScale(1 / _DRAWN_AT, 1 / _DRAWN_AT).map(path)


@cache
def _halo(text: str, face: str) -> QPainterPath:
    stroker = QPainterPathStroker(pen(INK, 0.24))
    stroker.setCurveThreshold(0.01)
    return stroker.createStroke(_outline(text, face))


def write(
    painter: QPainter,
    text: str,
    at: QPointF,
    size: float,
    ink: QColor | str = INK,
    *,
    face: str = "text",
    halo: str = "",
    widest: float = 1e6,
) -> None:
    path = _outline(text, face)
    painter.save()
    painter.translate(at)
    painter.scale(min(size, widest / max(path.boundingRect().width(), 0.01)), size)
    if halo:
        painter.fillPath(_halo(text, face), QColor(halo))
    painter.fillPath(path, QColor(ink))
    painter.restore()


def paint_token(painter: QPainter, company: str, at: QPointF, radius: float) -> None:
    fill = QColor(COMPANIES[company])
    painter.setPen(pen(WHITE, radius * 0.1))
    painter.setBrush(fill)
    painter.drawEllipse(at, radius * 0.95, radius * 0.95)
    write(painter, company, at, radius * 1.15, text_on(fill), widest=radius * 1.5)


def token_pixmap(company: str, size: int) -> QPixmap:
    picture = QPixmap(2 * size, 2 * size)
    picture.setDevicePixelRatio(2)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_token(painter, company, QPointF(size / 2, size / 2), size / 2)
    return picture


def token_icon(company: str) -> QIcon:
    return QIcon(token_pixmap(company, 32))
