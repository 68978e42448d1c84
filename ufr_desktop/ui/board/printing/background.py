"""Everything printed under the crayon: paper, land, water, borders, frame and panels."""

import math
import random
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPolygonF

from ufr_desktop.boards.model import Terrain
from ufr_desktop.ui.art import icons, symbols
from ufr_desktop.ui.art.colours import INK, faded, pen
from ufr_desktop.ui.board.display_list import (
    DisplayList,
    Steps,
    area_of,
    around,
    grown,
    path_of,
    polygon,
    shared,
)
from ufr_desktop.ui.board.printing import decorations, links
from ufr_desktop.ui.board.printing.geography import Geography
from ufr_desktop.ui.board.printing.panel_layout import HEADING_SIZE, PanelLayout, lay_out
from ufr_desktop.ui.board.printing.patches import patch, patch_by_parts
from ufr_desktop.ui.board.printing.style import BoardStyle
from ufr_desktop.ui.board.printing.washes import TERRAIN_WASHES, Washes, region_tints

_WATER_LINES = (0.13, 0.3, 0.53, 0.85)
_RIBBON = 0.2  # the breadth of the colour along each side of a border
_BEAST_SIZE = QSizeF(3.6, 3.6)
_BEASTS = {True: ("sea-dragon", "ship", "kraken"), False: ("ferry", "ship")}


class Background:
    def __init__(self, geography: Geography, style: BoardStyle) -> None:
        self._geography, self._style, self._board = geography, style, geography.board
        self._legend = decorations.legend_rows(self._board, style)
        self.layout: PanelLayout = lay_out(
            geography,
            {"title": decorations.TITLE_SIZE, "legend": decorations.legend_size(self._legend)},
            {"rose": decorations.ROSE_SIZE, **dict.fromkeys(_BEASTS[style.fantasy], _BEAST_SIZE)},
        )
        self._display_list = DisplayList()
        self._engraving = self._engrave()

    def paint(self, painter: QPainter, area: QRectF, zoom: float) -> Steps:
        """The first tile fills the display list, so that a window need not wait for that."""
        yield from self.prepare()
        yield from self._display_list.paint(painter, area, zoom)

    def prepare(self) -> Steps:
        return shared(self._engraving)

    def _engrave(self) -> Steps:
        geography = self._geography
        washes = Washes(geography, self._style, self.layout.extent)
        yield
        tints = region_tints(geography, self._style)
        yield
        land = washes.land(tints)
        for box in geography.frames:
            self._display_list.add(box, partial(_flood, box, land))
        yield
        yield from self._add_terrain()
        self._add_borders(tints)
        yield
        self._add_caverns()
        yield
        self._add_rivers()
        yield
        yield from self._add_sea(washes.sea())
        self._add_margin(washes.paper())
        self._add_panels()
        links.add_links(self._display_list, self._board, geography.frame.center())
        for city in self._board.majors:
            hull = shapely.MultiPoint([self._board.posts[post].at for post in city.posts]).convex_hull
            outline = polygon(shapely.get_coordinates(hull))
            self._display_list.add(grown(outline.boundingRect(), 0.1), partial(_major_city, outline))

    def _add_terrain(self) -> Steps:
        """A second coat on each kind of country, darker at its edge as dried watercolour is."""
        for terrain in (Terrain.MOUNTAIN, Terrain.DESERT, Terrain.FOREST, Terrain.JUNGLE, Terrain.ALPINE):
            kinds = (terrain, Terrain.ALPINE, Terrain.VOLCANO) if terrain is Terrain.MOUNTAIN else (terrain,)
            tint = QColor("#e9eef6" if terrain is Terrain.ALPINE else TERRAIN_WASHES[terrain][0])
            for clumps in patch_by_parts(post for post in self._board.posts if post.terrain in kinds):
                large = shapely.MultiPolygon([part for part in shapely.get_parts(clumps) if part.area > 1])
                shape = shapely.transform(large.segmentize(0.3), _wavering)
                self._display_list.fill(shape, faded(tint, 0.45 if terrain is Terrain.ALPINE else 0.2))
                self._display_list.stroke(shape, faded(tint.darker(125), 0.3), 0.01, 0.9)
                yield

    def _add_borders(self, tints: dict[str, str]) -> None:
        borders = self._geography.borders
        for region, tint in tints.items():
            sides = [
                (line, 1 if left == region else -1)
                for line, left, right in borders
                if region in (left, right)
            ]
            ribbons = [line.buffer(side * _RIBBON, single_sided=True, quad_segs=3) for line, side in sides]
            self._display_list.fill(shapely.union_all(ribbons), faded(tint, 0.33))
        for line, _, _ in borders:
            self._display_list.stroke(line, "#7c6249", 0.028, 0.8, (4, 3, 0.1, 3))

    def _add_caverns(self) -> None:
        """The Underground's corridors, as passages cut through the rock."""
        hollow = patch(
            milepost
            for milepost in self._board.posts
            if milepost.underground and milepost.terrain is not Terrain.ROCK
        )
        hollow = shapely.transform(hollow.segmentize(0.2), _wavering)
        self._display_list.stroke(hollow, faded("#3a2c33", 0.17), 0.22)
        self._display_list.fill(hollow, QColor("#eddcb6"))
        self._display_list.stroke(hollow, "#54444a", 0.035)

    def _add_rivers(self) -> None:
        courses = [course for course in self._board.art.rivers if len(set(course.points)) > 1]
        rivers = [self._geography.river(course) for course in courses]
        for river in rivers:
            self._display_list.stroke(river, self._style.river, 0.04, 0.9)
        for river in rivers:
            self._display_list.fill(river, QColor(self._style.stream))

    def _add_sea(self, wash: QBrush) -> Steps:
        geography, style = self._geography, self._style
        self._display_list.fill(geography.sea, wash)
        if style.fantasy:
            self._add_rhumb_lines()
            self._add_waves()
        for number, line in enumerate(geography.water_lines(_WATER_LINES)):
            self._display_list.stroke(line, faded(style.water_line, 0.55 - 0.11 * number), 0.01, 0.9)
            yield
        self._display_list.stroke(geography.coast, style.coast, 0.042, 0.95)
        posts = self._board.posts
        moorings = [pair for pair in self._board.sea_links if any(post in self._board.ports for post in pair)]
        for a, b in moorings:
            line = shapely.LineString([posts[a].at, posts[b].at])
            self._display_list.stroke(line, faded(style.water_line, 0.8), 0.035, 0.6, (1.5, 2.5))

    def _add_rhumb_lines(self) -> None:
        centre, frame = self.layout.panels["rose"].center(), self._geography.frame
        far = frame.width() + frame.height()
        angles = [math.radians(self._board.art.north) + math.tau * n / 16 for n in range(16)]
        start = self.layout.panels["rose"].width() / 2
        rays = [
            [(centre.x() + r * math.cos(angle), centre.y() + r * math.sin(angle)) for r in (start, far)]
            for angle in angles
        ]
        lines = shapely.MultiLineString(rays).intersection(self._geography.sea)
        self._display_list.stroke(lines, faded(INK, 0.13), 0.01, 0.8)

    def _add_waves(self) -> None:
        """Between the sea points, well out from the shore."""
        dice, inner = random.Random(1), grown(self._geography.frame, -1.5)
        for post in self._board.posts:
            at = QPointF(post.at[0], post.at[1] + 0.43)
            chosen = post.terrain is Terrain.SEA and dice.random() < 0.1 and inner.contains(at)
            if chosen and self._geography.sea.contains(area_of(around(at, 1.5))):
                self._display_list.add(
                    around(at, 0.7), partial(_wave, at, faded(self._style.water_line, 0.55))
                )

    def _add_margin(self, paper: QBrush) -> None:
        boxes = self._geography.frames
        margin = path_of(
            area_of(self.layout.extent).difference(shapely.union_all([area_of(box) for box in boxes]))
        )
        self._display_list.add(self.layout.extent, lambda painter, _: painter.fillPath(margin, paper))
        for box in boxes:
            decorations.add_frame(self._display_list, box, self._style)

    def _add_panels(self) -> None:
        panels, style = self.layout.panels, self._style
        sketches = {
            "title": (partial(decorations.title, self._board, style), decorations.TITLE_SIZE),
            "rose": (partial(decorations.rose, self._board.art.north, style), decorations.ROSE_SIZE),
            **{name: (partial(_beast, name, style), _BEAST_SIZE) for name in _BEASTS[style.fantasy]},
        }
        for name, (sketch, size) in sketches.items():
            if name in panels:
                self._display_list.add(panels[name], decorations.fitted(sketch, size, panels[name]))
        if "heading" in panels:
            heading = decorations.inset_heading
            self._display_list.add(
                panels["heading"], decorations.fitted(heading, HEADING_SIZE, panels["heading"])
            )
        decorations.add_legend(self._display_list, self._legend, style, panels["legend"])


def _wavering(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """As a brush follows a line."""
    x, y = points.T
    off = [
        np.sin(2.3 * y + 1.1 * x) + 0.5 * np.sin(5.1 * y - x),
        np.sin(2.1 * x - 0.9 * y) + 0.5 * np.sin(4.7 * x + y),
    ]
    return np.asarray(points + 0.065 * np.stack(off, 1))


def _flood(box: QRectF, brush: QBrush, painter: QPainter, zoom: float) -> None:
    painter.fillRect(box, brush)


def _major_city(outline: QPolygonF, painter: QPainter, zoom: float) -> None:
    symbols.major_city(painter, outline)


def _wave(at: QPointF, colour: QColor, painter: QPainter, zoom: float) -> None:
    crest = QPainterPath(at + QPointF(-0.54, -0.05))
    for _ in range(3):
        start = crest.currentPosition()
        crest.quadTo(start + QPointF(0.18, 0.2), start + QPointF(0.36, 0))
    painter.strokePath(crest, pen(colour, max(0.03, 0.7 / zoom)))


def _beast(name: str, style: BoardStyle, painter: QPainter) -> None:
    icons.paint(painter, name, around(QPointF(), 1.5), faded(style.water_line, 0.5))
