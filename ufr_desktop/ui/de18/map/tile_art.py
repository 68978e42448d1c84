"""Painting a hex in two layers, so that routes can run over its track and under its cities."""

import math
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPolygonF

from ufr_desktop.de18.components import COLOURS
from ufr_desktop.de18.map import geometry
from ufr_desktop.de18.map.board import HEXES, TERRAIN_COST
from ufr_desktop.de18.map.routes import BORDER_TILE_BONUS, BORDER_TILE_VALUE, BRIDGE_BONUS, MINE_BONUS
from ufr_desktop.de18.map.tiles import exits
from ufr_desktop.ui.art.colours import INK, WATER_INK, faded, pen
from ufr_desktop.ui.de18.inks import TILE, TRACK, WATER, WHITE, paint_token, write
from ufr_desktop.ui.de18.map import shapes
from ufr_desktop.ui.de18.map.faces import HexFace
from ufr_desktop.ui.de18.map.shapes import OUTLINE, SPACE, point

# The Elbe, the Rhine, the Main and the Danube, by the hexes that they cross.
_RIVERS = ("F6 G5 H6 H8 H10 I11 J12 J14 J16", "B14 C15 D16 D18 D20", "D16 E17", "G21 H20 I21 J20 J22")
_ROCK = "#8d6a48"


def paint_tile(painter: QPainter, face: HexFace, at: QPointF, side: float) -> None:
    """A whole tile, away from the map."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(at)
    painter.scale(side, side)
    paint_ground(painter, face)
    paint_stops(painter, face)
    painter.restore()


def paint_ground(painter: QPainter, face: HexFace) -> None:
    colour = QColor(TILE[face.colour])
    light = QLinearGradient(-0.5, -0.9, 0.5, 0.9)
    light.setColorAt(0, colour.lighter(104))
    light.setColorAt(1, colour.darker(104))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawPolygon(OUTLINE)
    if face.colour == "white":
        _paint_terrain(painter, face)
    painter.setPen(pen("#9a8e70" if face.colour == "white" else "#4a3f2e", 0.028))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(OUTLINE)
    for number, piece in enumerate(face.track):
        if piece.kind == "off":
            _paint_spikes(painter, piece.edges)
        else:
            path = shapes.path_of(face.track, number, piece.edges)
            stroke(painter, path, WHITE, 0.235)
            stroke(painter, path, TRACK, 0.17)
    if face.tile and face.at and not face.track[0].values:
        write(painter, face.tile, point(shapes.clear_spots(face.track, 1)[0]), 0.22, faded(INK, 0.6))


def stroke(painter: QPainter, path: QPainterPath, ink: str, width: float) -> None:
    """Track ends square at the hex's edge."""
    line = pen(ink, width)
    line.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.strokePath(path, line)


def paint_stops(painter: QPainter, face: HexFace) -> None:
    if face.colour == "red":
        _paint_off_board(painter, face)
        return
    for number, piece in enumerate(face.track):
        if piece.kind == "city":
            _paint_city(painter, face, number)
    names = _names(face)
    letters = tuple(at + along for _, at in names for along in (-0.5, -0.25, 0, 0.25, 0.5))
    spots = list(shapes.clear_spots(face.track, 3, letters))
    for name, at in names:
        write(painter, name, point(at), 0.33, face="map", halo=WHITE, widest=1.45)
    if face.track and any(face.track[0].values):
        _disc(painter, spots.pop(0), str(face.track[0].values[0]), WHITE, INK)
    if face.bridge:
        _disc(painter, spots.pop(0), f"+{BRIDGE_BONUS}", WATER_INK, WHITE)
    if face.label and not (face.at and len(face.track) == 2):  # two cities speak for themselves
        write(painter, face.label, point(spots.pop(0)), 0.36, widest=0.38)
    if face.mine:
        _paint_mine(painter, shapes.branch(face.track, 0, face.track[0].edges[0])[3])


def _names(face: HexFace) -> list[tuple[str, complex]]:
    """Each name with its place: above the city, unless track is in the way there and not below."""
    if not face.at or not HEXES[face.at].name or (face.tile and not face.track[0].values):
        return []
    names, used = HEXES[face.at].name.split(" and "), exits(face.track)
    heights = [at.imag for number in range(len(face.track)) for at in shapes.spaces(face.track, number)]
    if not heights:
        return [(names[0].split()[0], -0.6j)]
    above, below = min(-0.69, min(heights) - SPACE - 0.2), max(0.69, max(heights) + SPACE + 0.2)
    if face.colour == "white":
        return [(names[0], -0.56j)]
    if len(names) == 2:
        return [(names[0], complex(-0.1, above)), (names[1], complex(0.22, below))]
    return [(names[0], 1j * (below if 3 in used and 0 not in used and below < 0.8 else above))]


def _disc(painter: QPainter, at: complex, text: str, fill: str, ink: str) -> None:
    painter.setPen(pen(INK, 0.02))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(point(at), 0.2, 0.2)
    write(painter, text, point(at), 0.31, ink, widest=0.32)


def _paint_city(painter: QPainter, face: HexFace, number: int) -> None:
    spaces = [point(at) for at in shapes.spaces(face.track, number)]
    if len(spaces) > 1:
        for ink, width in ((TRACK, 2 * SPACE + 0.05), (WHITE, 2 * SPACE - 0.03)):
            painter.setPen(pen(ink, width))
            painter.drawPolyline(QPolygonF([*spaces, spaces[0]]))
    painter.setPen(pen(TRACK, 0.04))
    painter.setBrush(QColor(WHITE))
    for at in spaces:
        painter.drawEllipse(at, SPACE, SPACE)
    for at, owner in zip(spaces, face.tokens[number] if face.tokens else (), strict=False):
        paint_token(painter, owner, at, SPACE - 0.01)


def _paint_spikes(painter: QPainter, edges: tuple[int, ...]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(TRACK))
    for side in edges:
        out = shapes.edge(side)
        painter.drawPolygon([point(out * (1 + 0.115j)), point(out * 0.6), point(out * (1 - 0.115j))])


def _paint_off_board(painter: QPainter, face: HexFace) -> None:
    """The four values in their phases' colours, with the one that counts standing out."""
    values = BORDER_TILE_BONUS if face.border else face.track[0].values

    write(
        painter,
        HEXES[face.at].name,
        QPointF(0, -0.17),
        0.34,
        WHITE,
        face="map",
        halo="#7c1d17",
        widest=1.5,
    )
    for era in sorted(range(len(COLOURS)), key=lambda era: era == face.era):
        grow = 0.02 if era == face.era else 0
        box = QRectF(-0.6 + 0.3 * era, 0.04, 0.3, 0.27).adjusted(-grow, -grow, grow, grow)
        painter.setPen(pen(WHITE, 0.04) if grow else pen(INK, 0.015))
        painter.setBrush(QColor(TILE[COLOURS[era]]))
        painter.drawRect(box)
        write(painter, str(values[era]), box.center(), 0.31 if grow else 0.25, widest=box.width() - 0.08)
    if face.border:
        at = QPointF(0, 0.6)
        write(painter, f"{face.border}  ${BORDER_TILE_VALUE}", at, 0.34, WHITE, halo=TRACK)


def _paint_mine(painter: QPainter, at: complex) -> None:
    painter.setPen(pen(WHITE, 0.035))
    painter.setBrush(QColor(TRACK))
    tub = (-0.32 - 0.19j, 0.32 - 0.19j, 0.24 + 0.17j, -0.24 + 0.17j)
    painter.drawPolygon([point(at + corner) for corner in tub])
    for wheel in (-0.14 + 0.21j, 0.14 + 0.21j):
        painter.drawEllipse(point(at + wheel), 0.07, 0.07)
    write(painter, f"+{MINE_BONUS}", point(at - 0.02j), 0.29, WHITE)


def _paint_terrain(painter: QPainter, face: HexFace) -> None:
    terrain = HEXES[face.at].terrain
    if terrain == "river":
        painter.save()
        inside = QPainterPath()
        inside.addPolygon(OUTLINE)
        painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
        painter.translate(-QPointF(*geometry.centre(face.at)))
        painter.strokePath(_rivers(), pen(faded(WATER, 0.25), 0.24))
        painter.strokePath(_rivers(), pen(WATER, 0.1))
        painter.restore()
    elif terrain == "mountain":
        peaks = (
            [(-0.58, 0.16, 0.22), (0.58, 0.16, 0.22)]
            if face.track
            else [(0.25, 0.2, 0.3), (-0.14, 0.24, 0.42)]
        )
        for x, foot, size in peaks:
            _paint_peak(painter, complex(x, foot), size)
    if cost := TERRAIN_COST[terrain]:
        ink = WATER_INK if terrain == "river" else "#5f4126"
        write(painter, f"${cost}", QPointF(0, 0.58), 0.33, ink, halo=TILE["white"])
    elif not face.track:
        write(painter, face.at, QPointF(0, 0.64), 0.24, faded(INK, 0.28))


def _paint_peak(painter: QPainter, foot: complex, size: float) -> None:
    top, ridge = foot - 1.35j * size, foot + 0.15 * size
    painter.setPen(pen("#5f4126", 0.02))
    for ink, corner in ((QColor(_ROCK).lighter(140), foot - size), (QColor(_ROCK), foot + size)):
        painter.setBrush(ink)
        painter.drawPolygon([point(top), point(corner), point(ridge)])


@cache
def _rivers() -> QPainterPath:
    """Each river rounds its corners, and meanders a little."""
    path = QPainterPath()
    for river in _RIVERS:
        line = [complex(*geometry.centre(at)) for at in river.split()]
        for _ in range(4):
            cuts = [a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)]
            line = [line[0], *cuts, line[-1]]
        bends = [at + 0.07 * complex(math.sin(5 * at.imag), math.sin(5 * at.real)) for at in line]
        path.addPolygon(QPolygonF([point(at) for at in bends]))
    return path
