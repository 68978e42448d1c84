"""A board's drawing as shapes: land, sea, rivers and borders."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from shapely.geometry.base import BaseGeometry

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Board, Box, Course, Outline, Terrain, ends
from ufr_desktop.ui.board.display_list import area_of, array_of, grown, lines_of, path_of, polygon
from ufr_desktop.ui.board.printing.patches import rounded

BORDER = 0.7  # the breadth of the band around each frame
_HALF_EDGE = 0.5 / 3**0.5  # of the hexagon around a milepost


def _rect(box: Box) -> QRectF:
    return QRectF(QPointF(*box[:2]), QPointF(*box[2:]))


def _filled(outlines: tuple[Outline, ...]) -> BaseGeometry:
    shapes = [shapely.Polygon(array_of(outline)) for outline in outlines if len(outline) > 2]
    return shapely.union_all([shape if shape.is_valid else shape.buffer(0) for shape in shapes])


class Geography:
    def __init__(self, board: Board) -> None:
        self.board, art = board, board.art
        surface = [post.at for post in board.posts if not post.underground]
        below = [post.at for post in board.posts if post.underground]
        self.frame = _rect(art.frame).united(grown(polygon(surface).boundingRect(), 0.5))
        self.inset = grown(polygon(below).boundingRect(), 0.5) if below else None
        if self.inset and art.inset:
            self.inset = self.inset.united(_rect(art.inset))
        if self.inset and 0 < self.inset.left() - self.frame.right() < 2 * BORDER + 0.2:
            self.inset.setLeft(self.frame.right() + BORDER)  # too near for two borders, so they share one
        if art.land and not self.inset:  # room for the names of cities at the edge, where land is drawn there
            self.frame |= grown(polygon(chain(*art.land)).boundingRect(), -0.3) & grown(self.frame, 0.9)
        self.frames = [self.frame, self.inset] if self.inset else [self.frame]

    def paint_land(self, painter: QPainter, land: QColor, lakes: QColor) -> None:
        """Flat, and straight from the outlines, for what cannot wait for the shapes below."""
        art = self.board.art
        painter.save()
        painter.setClipRect(self.frame)
        painter.setPen(Qt.PenStyle.NoPen)
        if not art.land:
            painter.fillPath(path_of(self.land), land)
        for outlines, colour in ((art.land, land), (art.lakes, lakes)):
            painter.setBrush(colour)
            for outline in outlines:
                painter.drawPolygon(polygon(outline))
        painter.restore()

    @cached_property
    def land(self) -> BaseGeometry:
        art = self.board.art
        land = _filled(art.land).difference(_filled(art.lakes)) if art.land else self._land_from_posts()
        return land.difference(self._hidden_inlets(land)).simplify(0.004).intersection(area_of(self.frame))

    @cached_property
    def sea(self) -> BaseGeometry:
        sea = area_of(self.frame).difference(self.land)
        shapely.prepare(sea)
        return sea

    @cached_property
    def coast(self) -> BaseGeometry:
        return shapely.line_merge(self.land.boundary.intersection(area_of(grown(self.frame, -0.01))))

    def _land_from_posts(self) -> BaseGeometry:
        dry = [
            milepost.at
            for milepost in self.board.posts
            if milepost.terrain is not Terrain.SEA and not milepost.underground
        ]
        return shapely.union_all([shapely.Point(at).buffer(0.9, quad_segs=3) for at in dry]).buffer(-0.3)

    def _across(self, a: Point, b: Point, half: float) -> list[Point]:
        """The line that parts two neighbouring mileposts."""
        x, y, dx, dy = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (b[1] - a[1]) * half, (a[0] - b[0]) * half
        return [(x - dx, y - dy), (x + dx, y + dy)]

    def _hidden_inlets(self, land: BaseGeometry) -> BaseGeometry:
        """Water for each inlet that the coast does not show, since building across it costs more."""
        posts = self.board.posts
        pairs = [
            [posts[post].at for post in ends(pair)] for pair, gap in self.board.gaps.items() if gap.inlet
        ]
        shapely.prepare(land)
        dry = [(a, b) for a, b in pairs if land.contains(shapely.LineString([a, b]))]
        return shapely.union_all([shapely.LineString(self._across(a, b, 0.33)).buffer(0.13) for a, b in dry])

    @cached_property
    def footprints(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Where each land milepost is, and about how far its symbol reaches."""
        dry = [post for post in self.board.posts if post.terrain is not Terrain.SEA]
        half = np.array([0.07 if post.terrain is Terrain.PLAIN else 0.16 for post in dry])
        return array_of(post.at for post in dry), half

    def water_lines(self, distances: tuple[float, ...]) -> Iterator[BaseGeometry]:
        """Lines in the sea that follow the coast at these distances, each found from the one before."""
        shape, reached = self.land, 0.0
        for distance in distances:
            shape, reached = shape.simplify(0.012).buffer(distance - reached, quad_segs=5), distance
            yield shapely.clip_by_rect(shape.boundary, *area_of(self.frame).bounds)

    def river(self, course: Course) -> BaseGeometry:
        """Its banks, widening from source to mouth."""
        points = np.array(shapely.LineString(course.points).segmentize(0.5).coords)
        ahead = np.gradient(points, axis=0)
        lengths = np.maximum(np.hypot(*ahead.T), 1e-9)
        run = np.cumsum(lengths)
        half = 0.012 + min(0.1, 0.055 + run[-1] / 450) * (run / run[-1]) ** 0.5
        aside = ahead[:, ::-1] * (1, -1) * (half / lengths)[:, None]
        return shapely.Polygon(np.vstack([points + aside, (points - aside)[::-1]]))

    def _to_the_shore(self, points: NDArray[np.float64]) -> shapely.LineString:
        """A border ends between the last two mileposts, so carry it on if the sea is just ahead."""
        for _ in range(2):
            way = (points[-1] - points[-2]) / np.hypot(*(points[-1] - points[-2]))
            ahead = points[-1] + np.linspace(0.05, 0.8, 16)[:, None] * way
            points = np.vstack([points, ahead[shapely.contains_xy(self.sea, *ahead.T)][:1]])[::-1]
        return shapely.LineString(points)

    @cached_property
    def borders(self) -> list[tuple[shapely.LineString, str, str]]:
        """Each stretch of border, with the regions on its `offset_curve` side and on the other."""
        posts = self.board.posts
        edges: dict[tuple[str, str], list[list[Point]]] = defaultdict(list)
        for pair in self.board.gaps:
            a, b = posts[ends(pair)[0]], posts[ends(pair)[1]]
            a, b = (a, b) if a.region <= b.region else (b, a)
            if a.region and a.region != b.region and not a.underground:
                edges[a.region, b.region].append(self._across(a.at, b.at, _HALF_EDGE))
        return [
            (self._to_the_shore(rounded(points)), second, first)
            for (first, second), lines in edges.items()
            for points in lines_of(
                shapely.line_merge(shapely.MultiLineString(np.round(lines, 2).tolist()), directed=True)
            )
        ]
