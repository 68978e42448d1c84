"""The benchmarks' baseline: a board drawn the plain way, with one flat-pen item for each element."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsScene

from ufr_desktop.boards.model import Board, Section, Terrain, ends
from ufr_desktop.ui.art import colours, fonts
from ufr_desktop.ui.board.plate import around, polygon

_SPACING = 30
_DOTTED = (Terrain.PLAIN, Terrain.DESERT, Terrain.SEA)


def flat_scene(board: Board, track: Mapping[Section, str]) -> QGraphicsScene:
    scene, ink, bare = QGraphicsScene(), QColor(colours.INK), QPen(Qt.PenStyle.NoPen)
    points = [QPointF(*post.at) * _SPACING for post in board.posts]
    for outline in (*board.art.land, *board.art.lakes):
        shore = polygon((x * _SPACING, y * _SPACING) for x, y in outline)
        scene.addPolygon(shore, colours.pen(ink, 1), QColor(colours.PAPER))
    for river in board.art.rivers:
        course = QPainterPath()
        course.addPolygon(polygon((x * _SPACING, y * _SPACING) for x, y in river.points))
        scene.addPath(course, colours.pen(colours.WATER_INK, 3))
    for pair, colour in track.items():
        a, b = ends(pair)
        scene.addLine(QLineF(points[a], points[b]), colours.pen(colours.colour(colour), 5))
    for post, at in zip(board.posts, points, strict=True):
        if post.terrain in _DOTTED:
            scene.addEllipse(around(at, 2.5), bare, ink)
        else:
            scene.addPolygon(polygon([(-6, 5), (0, -6), (6, 5)]).translated(at), bare, ink)
    for city in board.cities.values():
        scene.addEllipse(around(points[city.centre], 11), colours.pen(ink, 1), QColor(colours.CITY_RED))
        scene.addSimpleText(city.name, fonts.map_face(18)).setPos(points[city.centre])
    return scene
