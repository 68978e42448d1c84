"""A drawing worked out from the mileposts alone, for a pack that brings none."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import networkx as nx
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from ufr_desktop.boards import lattice
from ufr_desktop.boards.lattice import Cell, Point
from ufr_desktop.boards.model import Board, Caption, Course, Milepost, Outline, Terrain, ends

Corner = tuple[Cell, ...]  # where three cells meet: those cells, sorted
Side = tuple[Corner, Corner]  # the border between two cells

_INLET = 0.16  # half an inlet's width
_RUN_OFF = 3  # cells of land drawn past the edge, where the land runs off the board


def coast(board: Board) -> tuple[tuple[Outline, ...], tuple[Outline, ...]]:
    """The outlines of the land and of its lakes."""
    inlets = [
        (board.posts[a].cell, board.posts[b].cell)
        for a, b in (ends(pair) for pair, gap in board.gaps.items() if gap.inlet)
        if not board.posts[a].underground
    ]
    for a, b in (tuple(board.posts[port].cell for port in ferry.ports) for ferry in board.ferries):
        if lattice.distance(a, b) == 1:
            inlets.append((a, b))
    return land_outlines(land_shape(_land_cells(board), inlets))


def land_shape(cells: set[Cell], inlets: Iterable[tuple[Cell, Cell]]) -> BaseGeometry:
    channels = [
        shapely.LineString(_smooth(_into_water(path, cells), 2)).buffer(_INLET)
        for path in _paths([_side(a, b) for a, b in inlets], cells, set())
    ]
    return _area(cells).difference(shapely.union_all(channels)).buffer(-0.2).buffer(0.2)


def land_outlines(land: BaseGeometry) -> tuple[tuple[Outline, ...], tuple[Outline, ...]]:
    shapes = [shape for shape in shapely.get_parts(land) if shape.area > 0.1]
    shapes.sort(key=lambda shape: -shape.area)
    lakes = [shapely.Polygon(hole) for shape in shapes for hole in shape.interiors]
    tree = shapely.STRtree(shapes)
    pieces = [piece for lake in lakes for piece in _round_islands(lake, tree)]
    return tuple(_thinned(shape.exterior) for shape in shapes), tuple(
        _thinned(piece.exterior) for piece in pieces
    )


def courses(board: Board) -> tuple[Course, ...]:
    """Each river, through the middle of the gaps that name it."""
    sides: dict[tuple[str, bool], list[Side]] = defaultdict(list)
    for pair, gap in board.gaps.items():
        for name in gap.rivers:
            a, b = (board.posts[end] for end in ends(pair))
            sides[name, a.underground].append(_side(a.cell, b.cell))
    land = [post for post in board.posts if post.terrain is not Terrain.SEA]
    layers = {below: {post.cell for post in land if post.underground is below} for below in (False, True)}
    sea = {post.cell for post in board.posts if post.terrain is Terrain.SEA} - layers[False]
    rivers_at = Counter(end for its in sides.values() for end in {end for side in its for end in side})
    found = []
    for (name, underground), its_sides in sorted(sides.items()):
        cells = layers[underground]
        across, down = _shift(land[-1]) if underground else (0, 0)
        for path in _paths(its_sides, cells, set() if underground else sea):
            if rivers_at[path[0]] > rivers_at[path[-1]] and cells.issuperset(path[-1]):
                path.reverse()  # a tributary ends at the river that it joins
            line = _smooth(_into_water(path, cells, 0.35), 3)
            points = _thinned(shapely.LineString([(x + across, y + down) for x, y in line]))
            found.append(Course(name, points, underground))
    return tuple(found)


def captions(board: Board) -> tuple[Caption, ...]:
    """Each region's name, in its roomiest part away from the cities."""
    regions: dict[str, set[Cell]] = defaultdict(set)
    for post, milepost in enumerate(board.posts):
        if (
            milepost.region
            and not milepost.underground
            and milepost.terrain is not Terrain.SEA
            and post not in board.city_at
        ):
            regions[milepost.region].add(milepost.cell)
    found = []
    for name, cells in sorted(regions.items()):
        largest = max(shapely.get_parts(_area(cells)), key=lambda shape: shape.area)
        middle = polylabel(largest, tolerance=0.2)
        found.append(Caption(name, (round(middle.x, 2), round(middle.y, 2)), "region"))
    return tuple(found)


def _round_islands(lake: shapely.Polygon, land: shapely.STRtree) -> list[shapely.Polygon]:
    """An outline has no holes, so a lake with islands is cut into strips through them."""
    islands = land.geometries[land.query(lake, "contains")]
    if not len(islands):
        return [lake]
    water = lake.difference(shapely.union_all(islands))
    left, top, right, bottom = lake.bounds
    cuts = sorted({left, right, *(round(island.representative_point().x, 2) for island in islands)})
    strips = (water.intersection(shapely.box(a, top, b, bottom)) for a, b in pairwise(cuts))
    return [part for strip in strips for part in shapely.get_parts(strip) if part.area > 0]


def _land_cells(board: Board) -> set[Cell]:
    """The surface's land, carried on past the edge of a board that has sea points to mark its water."""
    surface = [post for post in board.posts if not post.underground]
    land = {post.cell for post in surface if post.terrain is not Terrain.SEA}
    if len(land) == len(surface):
        return land
    left, right = min(post.at[0] for post in surface), max(post.at[0] for post in surface)
    top, bottom = min(post.cell[1] for post in surface), max(post.cell[1] for post in surface)

    def on_board(cell: Cell) -> Cell:
        row = min(max(cell[1], top), bottom)
        first, last = math.ceil(left - row % 2 / 2), math.floor(right - row % 2 / 2)
        return min(max(cell[0], first), last), row

    edge, beyond = land, set[Cell]()
    for _ in range(_RUN_OFF):
        edge = {beside for cell in edge for beside in lattice.around(cell)} - land - beyond
        beyond |= edge
    return land | {cell for cell in beyond if on_board(cell) in land}


def _shift(post: Milepost) -> Point:
    x, y = lattice.point(post.cell)
    return post.at[0] - x, post.at[1] - y


def _side(a: Cell, b: Cell) -> Side:
    """The border's two corners, going clockwise round `a`."""
    ring = lattice.around(a)
    turn = ring.index(b)
    return tuple(sorted((a, b, ring[turn - 1]))), tuple(sorted((a, b, ring[(turn + 1) % 6])))


def _middle(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _at(corner: Corner) -> Point:
    return _middle(map(lattice.point, corner))


def _area(cells: set[Cell]) -> BaseGeometry:
    """The ground that these cells cover, with the hexagons' teeth smoothed away."""
    onward = dict(_side(a, b) for a in sorted(cells) for b in lattice.around(a) if b not in cells)
    rings = []
    while onward:
        start, corner = onward.popitem()
        ring = [_at(start)]
        while corner != start:
            ring.append(_at(corner))
            corner = onward.pop(corner)
        if len(ring) > 6:  # a lone cell would shrink to nothing
            ring = [_middle(pair) for pair in pairwise([*ring, ring[0]])]
            ring = [_middle(ring[(i + j) % len(ring)] for j in (-1, 0, 0, 1)) for i in range(len(ring))]
        for _ in range(2):
            ring = _cut_corners([*ring, ring[0]])
        rings.append(shapely.LinearRing(ring))
    return shapely.build_area(shapely.MultiLineString(rings))


def _paths(sides: Sequence[Side], land: set[Cell], sea: set[Cell]) -> Iterator[list[Corner]]:
    """The sides as lines, longest first. Each ends in water where it can, or at an earlier line."""
    graph: nx.Graph[Corner] = nx.Graph(sorted(sides))
    for part in list(nx.connected_components(graph)):
        mouth = min(
            part, key=lambda node: (sea.isdisjoint(node), land.issuperset(node), graph.degree[node], node)
        )
        towards_mouth = dict(nx.bfs_predecessors(graph, mouth))
        drawn = {mouth}
        for corner in reversed(towards_mouth):
            path = [corner]
            while path[-1] not in drawn:
                drawn.add(path[-1])
                path.append(towards_mouth[path[-1]])
            if len(path) > 1:
                yield path
        for a, b in graph.edges(sorted(part)):  # the side that closes a loop
            if towards_mouth.get(a) != b and towards_mouth.get(b) != a:
                yield [a, b]


def _into_water(path: list[Corner], land: set[Cell], reach: float = 0.7) -> list[Point]:
    """The line through the middle of each side, carried on at an end that meets water."""

    def beyond(corner: Corner) -> list[Point]:
        (x, y), water = _at(corner), [lattice.point(cell) for cell in corner if cell not in land]
        if not water:
            return []
        far = _middle(water)
        part = reach / math.dist((x, y), far)
        return [(x + (far[0] - x) * part, y + (far[1] - y) * part)]

    corners = [_at(corner) for corner in path]
    middles = [_middle(pair) for pair in pairwise(corners)]
    return [*beyond(path[0]), corners[0], *middles, corners[-1], *beyond(path[-1])]


def _cut_corners(points: Sequence[Point]) -> list[Point]:
    return [_middle(cut) for a, b in pairwise(points) for cut in ((a, a, a, b), (a, b, b, b))]


def _smooth(points: list[Point], times: int) -> list[Point]:
    for _ in range(times):
        points = [points[0], *_cut_corners(points), points[-1]]
    return points


def _thinned(line: shapely.LineString) -> Outline:
    return tuple((round(x, 3), round(y, 3)) for x, y in line.simplify(0.008).coords)
