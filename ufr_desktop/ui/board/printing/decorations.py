"""What a map has besides the land: its frame, title, legend and compass rose."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ufr_desktop.boards.model import Board, Terrain
from ufr_desktop.crayon.prices import INLET_SURCHARGE, RIVER_SURCHARGE, TERRAIN_PRICES
from ufr_desktop.ui.art import icons, symbols
from ufr_desktop.ui.art.colours import CITY_RED, CREAM, GILT, INK, faded, pen
from ufr_desktop.ui.art.lettering import Words
from ufr_desktop.ui.board.display_list import DisplayList, Draw, around, grown, polygon
from ufr_desktop.ui.board.printing import links
from ufr_desktop.ui.board.printing.geography import BORDER
from ufr_desktop.ui.board.printing.panel_layout import HEADING_SIZE
from ufr_desktop.ui.board.printing.style import BoardStyle

TITLE_SIZE = QSizeF(18, 10.4)
ROSE_SIZE = QSizeF(9, 9)
_LEGEND_WIDTH = 18
_LEGEND_HEAD = 3.1
_LEGEND_ROW = 1.5
_NAMES = {Terrain.ENTRANCE: "Tunnel"}
_EUROPEAN_NAMES = _NAMES | {Terrain.PLAIN: "Clear"}

Sketch = Callable[[QPainter], None]
Row = tuple[Sketch, str, str]  # a sign, its meaning and its price


def add_frame(display_list: DisplayList, box: QRectF, style: BoardStyle) -> None:
    """A band around `box`: chequered like a scale of degrees, or set with gilt lozenges."""
    middle = grown(box, BORDER / 2)
    corners = [middle.topLeft(), middle.topRight(), middle.bottomRight(), middle.bottomLeft()]
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        side = QLineF(a, b)
        count = max(1, round(side.length() / 4))
        for number in range(count):
            part = QLineF(side.pointAt(number / count), side.pointAt((number + 1) / count))
            display_list.add(
                grown(QRectF(part.p1(), part.p2()).normalized(), BORDER), partial(_band, part, style)
            )
    for corner in corners:
        display_list.add(around(corner, BORDER), partial(_corner_stone, corner, style))


def _band(part: QLineF, style: BoardStyle, painter: QPainter, zoom: float) -> None:
    length, half = part.length(), BORDER / 2
    painter.save()
    painter.translate(part.p1())
    painter.rotate(-part.angle())
    painter.fillRect(
        QRectF(-0.08, -half, length + 0.08, BORDER), QColor(style.trim if style.fantasy else CREAM)
    )
    if style.fantasy:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#e3bd62"))
        for step in range(4):
            x = (step + 0.5) * length / 4
            painter.drawPolygon(polygon([(x - 0.3, 0), (x, -0.17), (x + 0.3, 0), (x, 0.17)]))
            painter.drawEllipse(QPointF(x - length / 8, 0), 0.06, 0.06)
    else:
        painter.fillRect(QRectF(0, 0.08, length / 2, half - 0.08), QColor(style.trim))
        painter.fillRect(QRectF(-0.08, 0.06, length + 0.08, 0.04), QColor(style.trim))
    for y, width in ((-half, 0.12), (half - 0.03, 0.06)):
        painter.fillRect(
            QRectF(-0.08, y - 0.03, length + 0.08, width), QColor(INK if style.fantasy else style.trim)
        )
    painter.restore()


def _corner_stone(at: QPointF, style: BoardStyle, painter: QPainter, zoom: float) -> None:
    painter.setPen(pen(INK if style.fantasy else style.trim, 0.08))
    painter.setBrush(QColor("#e3bd62" if style.fantasy else CREAM))
    painter.drawRect(around(at, BORDER * 0.62))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(style.trim))
    painter.drawEllipse(at, 0.2, 0.2)


def fitted(sketch: Sketch, size: QSizeF, box: QRectF) -> Draw:
    """Something designed at `size` around the origin, drawn in `box`."""

    def draw(painter: QPainter, zoom: float) -> None:
        painter.save()
        painter.translate(box.center())
        painter.scale(box.width() / size.width(), box.width() / size.width())
        sketch(painter)
        painter.restore()

    return draw


def _tablet(box: QRectF, bite: float) -> QPainterPath:
    """A rectangle with a quarter circle out of each corner."""
    path = QPainterPath()
    path.arcMoveTo(around(box.topLeft(), bite), -90)
    for turn, corner in enumerate((box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())):
        path.arcTo(around(corner, bite), -90 - 90 * turn, 90)
    path.closeSubpath()
    return path


def _panel(size: QSizeF, style: BoardStyle, painter: QPainter) -> None:
    box = grown(QRectF(QPointF(-size.width() / 2, -size.height() / 2), size), -0.2)
    painter.fillPath(_tablet(box.translated(0.14, 0.16), 0.7), faded(INK, 0.25))
    painter.setBrush(QColor("#f9f0d6"))
    painter.setPen(pen(style.trim, 0.14))
    painter.drawPath(_tablet(box, 0.7))
    painter.strokePath(
        _tablet(grown(box, -0.28), 0.66), pen("#b98d33" if style.fantasy else style.trim, 0.045)
    )


def _within(width: float, text: str, face: str, size: float, colour: str = INK, spacing: float = 0) -> Words:
    natural = Words(text, face, size, colour, spacing=spacing)
    return (
        natural
        if natural.width <= width
        else Words(text, face, size * width / natural.width, colour, None, spacing)
    )


def title(board: Board, style: BoardStyle, painter: QPainter) -> None:
    _panel(TITLE_SIZE, style, painter)
    icons.paint(painter, "dragon" if style.fantasy else "train", around(QPointF(0, -2.45), 1.85), style.trim)
    for side in (-1, 1):
        curl = QPainterPath(QPointF(2.4 * side, -2.1))
        curl.cubicTo(3.6 * side, -3.1, 4.6 * side, -1.3, 6.6 * side, -2)
        curl.cubicTo(7.5 * side, -2.4, 6.9 * side, -3.2, 6.4 * side, -2.6)
        painter.strokePath(curl, pen("#b98d33", 0.09))
    _within(15, style.over_title, "capitals", 0.8, spacing=0.08).paint(painter, QPointF(0, 0.2))
    _within(15.4, board.name, "display", 2.4, style.trim).paint(painter, QPointF(0, 2))
    _within(15, style.under_title, "italic", 0.85).paint(painter, QPointF(0, 3.7))


def inset_heading(painter: QPainter) -> None:
    box = QRectF(QPointF(), HEADING_SIZE)
    box.moveCenter(QPointF())
    painter.setBrush(QColor("#3d3037"))
    painter.setPen(pen("#e3bd62", 0.09))
    painter.drawPath(_tablet(grown(box, -0.1), 0.35))
    _within(10.4, "The Underground", "display", 1.05, "#f3dfae", 0.04).paint(painter, QPointF(0, 0.05))


def _water_sign(colour: str, width: float, painter: QPainter) -> None:
    wave = QPainterPath(QPointF(-0.3, 0.12))
    wave.cubicTo(-0.1, -0.35, 0.1, 0.35, 0.3, -0.12)
    painter.strokePath(wave, pen(colour, width))


def _major_sign(painter: QPainter) -> None:
    painter.scale(0.38, 0.38)
    symbols.major_city(
        painter, polygon((math.cos(n * math.tau / 6), math.sin(n * math.tau / 6)) for n in range(6))
    )


def _shrunk(sketch: Sketch, painter: QPainter) -> None:
    painter.scale(0.72, 0.72)
    sketch(painter)


def legend_rows(board: Board, style: BoardStyle) -> list[Row]:
    """Only what this board has."""
    present = {post.terrain for post in board.posts}
    rows: list[Row] = []
    for terrain, price in TERRAIN_PRICES.items():
        if terrain in present:
            sign = _major_sign if terrain is Terrain.MAJOR_CITY else symbols.SYMBOLS[terrain]
            large = terrain in (*symbols.CITY_RADIUS, Terrain.PORT, Terrain.ENTRANCE, Terrain.VOLCANO)
            name = (_NAMES if style.fantasy else _EUROPEAN_NAMES).get(terrain, terrain.capitalize())
            if terrain is Terrain.PORT and board.ferries:
                prices = sorted({ferry.price for ferry in board.ferries})
                span = f"{prices[0]}–{prices[-1]}" if prices[1:] else str(prices[0])
                rows.append((partial(_shrunk, sign), "Ferry port", span))
            else:
                rows.append((partial(_shrunk, sign) if large else sign, name, str(price)))
    gaps, cities = board.gaps.values(), board.cities.values()
    extras: list[tuple[bool, Row]] = [
        (
            any(gap.rivers for gap in gaps),
            (partial(_water_sign, style.river, 0.08), "River", f"+{RIVER_SURCHARGE}"),
        ),
        (
            any(gap.inlet for gap in gaps),
            (partial(_water_sign, "#8dbccb", 0.24), "Inlet or lake", f"+{INLET_SURCHARGE}"),
        ),
        (Terrain.SEA in present, (symbols.SYMBOLS[Terrain.SEA], "Sea point", "")),
        (bool(board.magic_links), (partial(links.chip, "portal", 0.27), "Magic link", "")),
        (any(city.exchange for city in cities), (partial(links.chip, "coins", 0.27), "Exchange", "")),
        (any(city.sells_spells for city in cities), (partial(links.chip, "spell", 0.27), "Spells sold", "")),
    ]
    return rows + [row for has, row in extras if has]


def legend_size(rows: list[Row]) -> QSizeF:
    return QSizeF(_LEGEND_WIDTH, _LEGEND_HEAD + math.ceil(len(rows) / 2) * _LEGEND_ROW + 0.5)


def add_legend(display_list: DisplayList, rows: list[Row], style: BoardStyle, box: QRectF) -> None:
    size, down = legend_size(rows), math.ceil(len(rows) / 2)
    heading = Words(f"Cost to build, in {style.money}", "capitals", 0.95, style.trim, spacing=0.04)
    scale, top = box.width() / size.width(), -size.height() / 2
    display_list.add(box, fitted(partial(_panel, size, style), size, box))
    display_list.add(box, fitted(partial(heading.paint, centre=QPointF(0, top + 1.6)), size, box))
    for number, row in enumerate(rows):
        spot = QRectF(0, 0, 8 * scale, _LEGEND_ROW * scale)
        at = QPointF(-4.1 if number < down else 4.1, top + _LEGEND_HEAD + number % down * _LEGEND_ROW)
        spot.moveCenter(box.center() + at * scale)
        display_list.add(grown(spot, 0.2), fitted(partial(_legend_row, row), QSizeF(8, _LEGEND_ROW), spot))


def _legend_row(row: Row, painter: QPainter) -> None:
    sign, meaning, price = row
    words, figure = Words(meaning, "bold", 0.86), Words(price, "bold", 0.9, CITY_RED)
    words.paint(painter, QPointF(-2.3 + words.width / 2, 0))
    figure.paint(painter, QPointF(3.4 - figure.width / 2, 0))
    painter.translate(-3.2, 0)
    painter.scale(1.7, 1.7)
    sign(painter)


def rose(north: float, style: BoardStyle, painter: QPainter) -> None:
    """Turned as the board says; the letters stay upright."""
    painter.rotate(north)
    ink = INK if style.fantasy else style.trim
    symbols.disc(painter, 2.6, faded(CREAM, 0.55), ink, 0.06)
    symbols.disc(painter, 2.3, faded(CREAM, 0), ink, 0.03)
    for _ in range(64):
        painter.drawLine(QLineF(0, 2.3, 0, 2.6))
        painter.rotate(360 / 64)
    for count, turn, length, breadth, dark in (
        (8, 22.5, 1.9, 0.24, style.water_line),
        (4, 45, 2.5, 0.36, GILT),
        (4, 0, 3.5, 0.48, style.trim),
    ):
        for number in range(count):
            painter.save()
            painter.rotate(turn + number * 360 / count)
            for side, fill in ((-1, CREAM), (1, dark)):
                painter.setBrush(QColor(fill))
                painter.drawPolygon(polygon([(0, 0), (side * breadth, -breadth * 1.2), (0, -length)]))
            painter.restore()
    symbols.disc(painter, 0.2, GILT, ink)
    painter.rotate(-north)
    for number, letter in enumerate("NESW"):
        angle = math.radians(north + 90 * number)
        words = Words(letter, "display", 0.85 if number else 1.1, ink if number else CITY_RED)
        words.paint(painter, QPointF(math.sin(angle), -math.cos(angle)) * 4.02)
