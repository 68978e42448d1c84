"""What has been changed since the board was last printed, in flat colours, drawn as fast as it is painted."""

import math
import zlib
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.mapmaking.editing.design import Design, Edge, edge
from ufr_desktop.ui.art import stamps, symbols
from ufr_desktop.ui.art.colours import CITY_RED, faded, pen
from ufr_desktop.ui.board.display_list import around, polygon
from ufr_desktop.ui.board.printing.style import STYLES, BoardStyle
from ufr_desktop.ui.board.printing.washes import TERRAIN_WASHES

_HEXAGON = [(0.62 * math.sin(n * math.pi / 3), 0.62 * math.cos(n * math.pi / 3)) for n in range(6)]
_HALF_SIDE = 0.5 / 3**0.5


def border(design: Design, pair: Edge) -> QLineF:
    """The line between two neighbours."""
    a, b = (QPointF(*design.point(spot)) for spot in pair)
    aside = QPointF(a.y() - b.y(), b.x() - a.x()) * _HALF_SIDE
    return QLineF((a + b) / 2 - aside, (a + b) / 2 + aside)


def tint_of(name: str, style: BoardStyle) -> str:
    return style.regions[zlib.crc32(name.encode()) % len(style.regions)]


def paint_cell(style: BoardStyle, kind: Terrain | None, tint: str, port: bool, painter: QPainter) -> None:
    """One milepost on its ground, round the origin. None is water with no sea point."""
    coats = [QColor(style.sea if kind in (None, Terrain.SEA) else style.land)]
    if kind in TERRAIN_WASHES:
        coats.append(faded(*TERRAIN_WASHES[kind]))
    if tint:
        coats.append(faded(tint, 0.4))
    if kind is Terrain.MAJOR_CITY:
        coats.append(QColor(CITY_RED))
    painter.setPen(pen(QColor(0, 0, 0, 0), 0))
    for coat in coats:
        painter.setBrush(coat)
        painter.drawPolygon(polygon(_HEXAGON))
    if kind is not None:
        symbols.SYMBOLS[kind](painter)
    if port and kind is not Terrain.PORT:
        symbols.harbour(painter)


def _stands(design: Design) -> dict[GridSpot, tuple[Terrain, bool]]:
    """What each place shows, and whether it is a port."""
    found = dict.fromkeys(design.ports.values(), Terrain.PORT)
    found |= {spot: Terrain.ENTRANCE for ends in design.tunnels.values() for spot in ends}
    found |= {
        spot: city.size for city in design.cities.values() for spot in city.spots if design.is_land(spot)
    }
    ports = set(design.ports.values())
    return {spot: (kind, spot in ports) for spot, kind in found.items()}


def _places(design: Design) -> tuple[object, ...]:
    return design.cities, design.ports, design.tunnels, design.realm


def _lines(design: Design) -> tuple[object, ...]:
    return design.rivers, design.inlets


def _repainted(a: Design, b: Design) -> set[GridSpot]:
    return a.ground.differences(b.ground) | a.regions.differences(b.regions)


class WetPaint:
    """An image the size of the view. A brush adds to it, so a stroke costs no more as it grows."""

    def __init__(self, printed: Design) -> None:
        self.printed = self._design = printed
        self._stands = self._printed_stands = _stands(printed)
        self._image: QImage | None = None
        self._onto = QTransform()
        self._size, self._ratio = QSize(), 1.0

    def dry(self, printed: Design) -> None:
        """The board has been printed afresh from that design."""
        self.printed, self._printed_stands = printed, _stands(printed)
        self._redraw()

    def look(self, onto: QTransform, size: QSize, ratio: float) -> None:
        if (onto, size, ratio) != (self._onto, self._size, self._ratio):
            self._onto, self._size, self._ratio = onto, size, ratio
            self._redraw()

    def show(self, design: Design, in_stroke: bool) -> None:
        before, self._design = self._design, design
        same_places = _places(before) == _places(design)
        if not same_places:
            self._stands = _stands(design)
        spots = _repainted(before, design)
        if same_places and _lines(before) == _lines(design) and (in_stroke or not spots):
            self._draw(spots)
        else:
            self._redraw()

    def paint(self, painter: QPainter, onto: QTransform) -> None:
        """`onto` is the view's transform, which in the middle of a pan or a zoom is not the image's."""
        if self._image is not None:
            painter.save()
            painter.setWorldTransform(self._onto.inverted()[0] * onto)
            painter.drawImage(0, 0, self._image)
            painter.restore()

    def _redraw(self) -> None:
        design, printed = self._design, self.printed
        spots = _repainted(design, printed) | {
            spot for spot, _ in self._stands.items() ^ self._printed_stands.items()
        }
        if _lines(design) != _lines(printed):
            now, then = (frozenset[Edge]().union(*either.rivers.values()) for either in (design, printed))
            spots.update(*(then - now), *(printed.inlets - design.inlets))
            new = (now - then) | (design.inlets - printed.inlets)
        else:
            new = frozenset()
        self._image = None
        self._draw(spots, new)

    def _draw(self, spots: set[GridSpot], new_edges: Iterable[Edge] = ()) -> None:
        if self._size.isEmpty() or not (spots or new_edges):
            return
        if self._image is None:
            self._image = QImage(self._size * self._ratio, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(self._ratio)
            self._image.fill(0)
        design, style = self._design, STYLES[self._design.realm]
        box, made = around(QPointF(), 0.64), {}
        with QPainter(self._image) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setWorldTransform(self._onto)
            for spot in spots:
                region = design.regions.get(spot)
                tint = tint_of(region, style) if region and region != self.printed.regions.get(spot) else ""
                kind, port = self._stands.get(spot) or (design.ground.get(spot), False)
                if (look := (kind, tint, port)) not in made:
                    made[look] = stamps.stamp(painter, box, paint_cell, style, *look)
                painter.drawImage(box.translated(*design.point(spot)), made[look])
            self._draw_water(painter, spots, set(new_edges))

    def _draw_water(self, painter: QPainter, spots: set[GridSpot], new_edges: set[Edge]) -> None:
        design, style = self._design, STYLES[self._design.realm]
        few = len(spots) < 200
        near = new_edges | (
            {edge(spot, other) for spot in spots for other in spot.around()} if few else set()
        )
        waters = [(edges, style.river, 0.16) for edges in design.rivers.values()] + [
            (design.inlets, style.sea, 0.34)
        ]
        for edges, colour, width in waters:
            shown = (
                near & edges
                if few
                else (pair for pair in edges if pair in near or not spots.isdisjoint(pair))
            )
            if lines := [border(design, pair) for pair in shown if all(map(design.is_land, pair))]:
                painter.setPen(pen(colour, width))
                painter.drawLines(lines)
