"""Puts a board together from its sketch: the surface, the Underground, the sea, then the places."""

from collections.abc import Mapping

import shapely

from ufr_desktop.boards.lattice import Cell, Point, around, point
from ufr_desktop.boards.model import (
    Art,
    Board,
    Box,
    Caption,
    City,
    Course,
    Ferry,
    Gap,
    Good,
    MagicLink,
    Milepost,
    Post,
    Section,
    Terrain,
    Tunnel,
    section,
)
from ufr_desktop.mapmaking.drafting.coast import draw_land, outlines, pairs_of, segment, survey
from ufr_desktop.mapmaking.drafting.faults import SketchFaults
from ufr_desktop.mapmaking.drafting.places import (
    Site,
    can_be_drawn,
    check_names,
    place_terrain,
    sites_of,
    size_of,
)
from ufr_desktop.mapmaking.drafting.reading import read_sketch
from ufr_desktop.mapmaking.drafting.rivers import crossings, draw_rivers
from ufr_desktop.mapmaking.drafting.seas import sea_chart, shores
from ufr_desktop.mapmaking.drafting.shapes import Shape, nearest_cell, tidy
from ufr_desktop.mapmaking.drafting.sketch import Grid, Sketch
from ufr_desktop.mapmaking.drafting.terrain import paint, regions_of

MARGIN = 0.8  # between the outermost mileposts and the frame


def draft_board(files: Mapping[str, str]) -> Board:
    """The board that a pack's sketch describes, without demand cards. Raises with every problem."""
    faults = SketchFaults(files)
    sketch = read_sketch(files, faults)
    check_names(sketch, faults)
    places = place_terrain(sketch, faults)
    if not can_be_drawn(sketch, faults):
        raise faults.error()
    return _Draft(sketch, places, faults).board()


def _frame(grid: Grid, origin: Point = (0, 0)) -> Box:
    xs, ys = zip(*map(point, grid.cells()), strict=True)
    x, y = origin
    first, last = tidy([(x - MARGIN, y - MARGIN), (x + max(xs) + MARGIN, y + max(ys) + MARGIN)])
    return *first, *last


class _Draft:
    def __init__(self, sketch: Sketch, places: dict[Site, Terrain], faults: SketchFaults) -> None:
        self.sketch, self.places, self.faults = sketch, places, faults
        self.surface_cells = survey(sketch, [cell for below, cell in self.places if not below])
        if not self.surface_cells.land:
            faults.at(("land",), "land: no milepost lies on it")
            raise faults.error()
        self.chart = sea_chart(sketch, self.surface_cells, faults)
        self.sea_cells = {cell for cell in self.surface_cells.sea if point(cell) in self.chart}
        self.frame = _frame(sketch.grid)
        self.inset: Box | None = None
        self.land = draw_land(sketch, self.surface_cells, self.sea_cells, self.frame)
        self.posts: list[Milepost] = []
        self.post: dict[Site, Post] = {}
        self.gaps: dict[Section, Gap] = {}
        self.rivers: list[Course] = []

    def board(self) -> Board:
        sketch = self.sketch
        self._add_layer(
            regions_of(sketch.region, self.surface_cells.land, self.faults),
            self.land,
            self.frame,
            below=False,
        )
        self._add_underground()
        self._check_berths()
        self.faults.raise_any()
        sea_point = self._add_sea_points()
        port = {harbour.name: self.post[False, harbour.cell] for harbour in sketch.port}
        ferries = tuple(
            Ferry(ferry.name, (port[ferry.ports[0]], port[ferry.ports[1]]), ferry.price, ferry.channel)
            for ferry in sketch.ferry
        )
        for ferry in ferries:
            self.gaps.pop(section(*ferry.ports), None)
        return Board(
            name=sketch.name,
            realm=sketch.realm,
            posts=tuple(self.posts),
            gaps=dict(sorted(self.gaps.items())),
            cities=self._cities(),
            goods={
                good.name: Good(good.name, good.chips, good.symbol or good.name.lower())
                for good in sketch.good
            },
            cards={},
            ports={post: name for name, post in port.items()},
            ferries=ferries,
            sea_links=self._sea_links(sea_point),
            corners={name: sea_point[point(cell)] for name, cell in sketch.corners.items()},
            tunnels=tuple(
                Tunnel(shaft.name, self.post[False, shaft.surface], self.post[True, shaft.underground])
                for shaft in sketch.tunnel
            ),
            magic_links=tuple(MagicLink(link.cities, link.rainbow) for link in sketch.link),
            art=self._art(),
        )

    def _drawn_at(self, at: Point, below: bool) -> Point:
        x, y = self.sketch.underground.at.points[0] if below and self.sketch.underground else (0, 0)
        return at[0] + x, at[1] + y

    def _add_layer(self, regions: Mapping[Cell, str], land: Shape, frame: Box, below: bool) -> None:
        sketch, pairs = self.sketch, pairs_of(regions)
        inlets = {pair for pair in pairs if not land.contains(segment(pair))}
        seas = {} if below else shores(sketch, self.surface_cells, inlets, land)
        terrain = paint(sketch, regions, below, self.faults)
        for cell in sorted(regions, key=lambda cell: cell[::-1]):
            kind = self.places.get((below, cell), terrain[cell])
            self.post[below, cell] = len(self.posts)
            at = self._drawn_at(point(cell), below)
            self.posts.append(Milepost(cell, at, kind, regions[cell], below, seas.get(cell, ())))
        courses = draw_rivers(
            [river for river in sketch.river if river.underground == below], land, frame, self.faults
        )
        crossed = crossings(courses, pairs)
        barred = set() if below else set(map(frozenset, sketch.force.barred))
        for a, b in (pair for pair in pairs if frozenset(pair) not in barred):
            gap = Gap(crossed.get((a, b), ()), (a, b) in inlets)
            self.gaps[section(self.post[below, a], self.post[below, b])] = gap
        for course in courses:
            self.rivers.append(
                Course(course.name, tidy(self._drawn_at(at, below) for at in course.points), below)
            )

    def _add_underground(self) -> None:
        cavern = self.sketch.underground
        if not cavern:
            return
        self.inset = _frame(cavern, cavern.at.points[0])
        if shapely.box(*self.inset).intersects(shapely.box(*self.frame)):
            self.faults.at(("underground", "at"), "underground: `at` puts it over the surface map")
        frame = _frame(cavern)
        self._add_layer(dict.fromkeys(cavern.cells(), cavern.name), shapely.box(*frame), frame, below=True)

    def _check_berths(self) -> None:
        sketch = self.sketch
        ferry_ports = {name for ferry in sketch.ferry for name in ferry.ports}
        if ("ferry", "") in self.faults.unread or not self.sea_cells.issuperset(sketch.corners.values()):
            return
        for port in sketch.port:
            placed = (False, port.cell) in self.places
            if placed and port.name not in ferry_ports and self.sea_cells.isdisjoint(around(port.cell)):
                self.faults.add(port, "it has no ferry, and no sea beside it leads to a corner")

    def _add_sea_points(self) -> dict[Point, Post]:
        """Those on the lattice row by row, then the strait points."""
        on_lattice = {point(cell) for cell in self.sea_cells}
        sea_point = {}
        for at in sorted(self.chart, key=lambda at: (at not in on_lattice, at[1], at[0])):
            sea_point[at] = len(self.posts)
            self.posts.append(Milepost(nearest_cell(at), at, Terrain.SEA))
        return sea_point

    def _sea_links(self, sea_point: Mapping[Point, Post]) -> tuple[tuple[Post, Post], ...]:
        links = [(sea_point[a], sea_point[b]) for a, b in self.chart.edges]
        ferry_ports = {name for ferry in self.sketch.ferry for name in ferry.ports}
        for port in self.sketch.port:
            if port.name in ferry_ports:
                continue
            berths = [sea_point[point(cell)] for cell in around(port.cell) if cell in self.sea_cells]
            links += [(self.post[False, port.cell], berth) for berth in berths]
        return tuple(sorted((min(link), max(link)) for link in links))

    def _cities(self) -> dict[str, City]:
        return {
            town.name: City(
                town.name,
                size_of(town),
                tuple(self.post[site] for site in sites_of(town)),
                town.goods,
                town.inland,
                town.near_jungle,
                town.exchange,
                town.sells_spells,
            )
            for town in self.sketch.city
        }

    def _art(self) -> Art:
        coasts, lakes = outlines(self.land)
        captions = tuple(
            Caption(
                label.text,
                tidy([self._drawn_at(label.at.points[0], label.underground)])[0],
                label.kind,
                label.angle,
            )
            for label in self.sketch.caption
        )
        return Art(self.frame, self.inset, coasts, lakes, tuple(self.rivers), captions, self.sketch.north)
