"""The benchmarks' baseline: a board drawn the plain way, with one flat-pen item for each element."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from ufr_desktop.boards.model import Board, Outline, Section, Terrain, ends
from ufr_desktop.ui.art import colours, fonts
from ufr_desktop.ui.board.display_list import around, polygon

_SPACING = 30
_DOTTED = (Terrain.PLAIN, Terrain.DESERT, Terrain.SEA)


def _path(points: Outline) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon((x * _SPACING, y * _SPACING) for x, y in points))
    return path


def flat_scene(board: Board, track: Mapping[Section, str]) -> QGraphicsScene:
    """Coasts, rivers, sections, mileposts, cities, goods and names; no wash, texture, halo or ornament."""
    scene, ink, line = QGraphicsScene(), QColor(colours.INK), colours.pen(colours.INK, 1)
    points = [QPointF(*post.at) * _SPACING for post in board.posts]
    for outline in (*board.art.land, *board.art.lakes):
        scene.addPath(_path(outline), line, QColor(colours.PAPER))
    for river in board.art.rivers:
        scene.addPath(_path(river.points), colours.pen(colours.WATER_INK, 3))
    for pair, colour in track.items():
        a, b = ends(pair)
        scene.addLine(QLineF(points[a], points[b]), colours.pen(colours.colour(colour), 5))
    for post, at in zip(board.posts, points, strict=True):
        if post.terrain in _DOTTED:
            scene.addEllipse(around(at, 2.5), line, ink)
        else:
            scene.addPolygon(polygon([(-6, 5), (0, -6), (6, 5)]).translated(at), line, ink)
    for city in board.cities.values():
        at = points[city.centre]
        scene.addEllipse(around(at, 11), line, QColor(colours.CITY_RED))
        scene.addSimpleText(city.name, fonts.map_face(18)).setPos(at)
        for slot in range(len(city.goods)):
            scene.addEllipse(around(at + QPointF(22 * slot, -24), 10), line, QColor(colours.CREAM))
    for caption in board.art.captions:
        scene.addSimpleText(caption.text, fonts.display(22)).setPos(QPointF(*caption.at) * _SPACING)
    return scene
