"""Which cells are land, and a shoreline that agrees with them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
import shapely
from shapely import LineString, Polygon

from ufr_desktop.boards.lattice import Cell, Point, around, point
from ufr_desktop.boards.model import Box, Outline
from ufr_desktop.mapmaking.drafting.courses import threaded
from ufr_desktop.mapmaking.drafting.shapes import (
    Shape,
    between,
    curve,
    filled,
    merged,
    pieces,
    points_of,
    swell,
    tidy,
    warped,
)
from ufr_desktop.mapmaking.drafting.sketch import Channel, Shore, Sketch

Pair = tuple[Cell, Cell]

FOOTING = 0.36  # land drawn round a milepost
LEAST_FOOTING = 0.26  # what a channel must leave of it
BERTH = 0.3  # water drawn round a sea point
CAUSEWAY = 0.15  # land drawn each side of a gap that is no inlet
DETOUR = 0.3  # a bay that land skirts within this distance of a gap is no inlet
ROUNDING = 0.06
BLEED = 1.5  # how far land is drawn past the frame
SPECK = 0.02  # the smallest island or pond worth drawing


@dataclass(frozen=True)
class Surface:
    """The surface cells by what the sketch puts there."""

    land: frozenset[Cell]
    sea: frozenset[Cell]  # lakes hold neither


def pairs_of(cells: Collection[Cell]) -> list[Pair]:
    """Each two neighbours, once."""
    return [(cell, other) for cell in sorted(cells) for other in around(cell)[:3] if other in cells]


def segment(pair: Pair) -> LineString:
    return LineString([point(pair[0]), point(pair[1])])


def survey(sketch: Sketch, places: Collection[Cell]) -> Surface:
    """`places` are land whatever the outlines say. Roughness has no say here."""
    land, lakes = merged(map(_outline, sketch.land)), merged(map(_outline, sketch.lake))
    dry = land.difference(lakes)
    shapely.prepare([dry, lakes])
    cells = sketch.grid.cells()
    near = {cell for cell in cells if dry.dwithin(shapely.Point(point(cell)), sketch.reach + 1e-6)}
    firm = (near - set(sketch.force.water)) | {*places, *sketch.force.land}
    sea = {cell for cell in cells if cell not in firm and not shapely.intersects_xy(lakes, *point(cell))}
    firm -= set(sketch.force.blank)
    if sketch.bare_islands:
        graph = nx.Graph(pairs_of(firm))
        graph.add_nodes_from(firm)
        graph.remove_edges_from(sketch.force.barred)
        firm = {cell for part in nx.connected_components(graph) if part & set(places) for cell in part}
    return Surface(frozenset(firm), frozenset(sea - set(sketch.force.blank)))


def draw_land(sketch: Sketch, surface_cells: Surface, sea_points: Collection[Cell], frame: Box) -> Shape:
    """Land under every milepost and dry gap; water under every sea point, strait and inlet."""
    sheet = shapely.box(*frame).buffer(BLEED, join_style="mitre")
    land, lakes = (
        merged(_roughened(shore, sketch, sheet) for shore in part) for part in (sketch.land, sketch.lake)
    )
    land = land.difference(lakes)
    land = land.union(_footings(land, surface_cells.land))
    wet = [_dot(cell, BERTH + 0.06) for cell in {*sea_points, *sketch.force.water} - surface_cells.land]
    wet += [segment(pair).buffer(0.16, quad_segs=2) for pair in pairs_of(sea_points)]
    shapely.prepare(land)
    land = land.difference(merged(pool for pool in wet if land.intersects(pool)))

    cuts = merged(_cuts(sketch, land))
    kept = [_dot(cell, LEAST_FOOTING) for cell in sorted(surface_cells.land)]
    shapely.prepare(cuts)
    land = land.difference(cuts.difference(merged(spot for spot in kept if cuts.intersects(spot))))
    land = _without_false_inlets(land, surface_cells, {frozenset(pair) for pair in sketch.force.dry}, cuts)
    land = land.buffer(ROUNDING, quad_segs=4).buffer(-2 * ROUNDING, quad_segs=4).buffer(ROUNDING, quad_segs=4)
    if sketch.detail:
        land = warped(
            land, f"{sketch.seed}/detail", [(0.45, 0.05 * sketch.detail), (0.17, 0.03 * sketch.detail)]
        )
    land = merged(
        _without_ponds(piece, SPECK) for piece in pieces(land.simplify(0.008)) if piece.area > SPECK
    )
    land = shapely.set_precision(land, 0.001)
    shapely.prepare(land)
    return land


def outlines(land: Shape) -> tuple[tuple[Outline, ...], tuple[Outline, ...]]:
    """The coasts, and the lakes to paint over them."""
    parts = pieces(land.normalize())
    lakes = [
        lake for part in parts for hole in part.interiors for lake in _solid(Polygon(hole).difference(land))
    ]
    coasts, shores = (
        tuple(tidy(points_of(piece.exterior)[:-1]) for piece in group) for group in (parts, lakes)
    )
    return coasts, shores


def _solid(shape: Shape) -> list[Polygon]:
    """The shape, cut through each island so that no piece has a hole."""
    solid = []
    for part in pieces(shape):
        if not part.interiors:
            solid.append(part)
            continue
        left, top, _, bottom = part.bounds
        half = shapely.box(left - 1, top - 1, part.interiors[0].centroid.x, bottom + 1)
        solid += _solid(part.intersection(half)) + _solid(part.difference(half))
    return solid


def _outline(shore: Shore) -> Shape:
    return filled(curve(shore.outline.points, closed=True) if shore.smooth else shore.outline.points)


def _roughened(shore: Shore, sketch: Sketch, sheet: Shape) -> Shape:
    shape = _outline(shore).intersection(sheet)
    if not shore.rough:
        return shape
    waves = [(size, height * shore.rough) for size, height in ((1.3, 0.36), (0.6, 0.26), (0.28, 0.12))]
    return warped(shape, f"{sketch.seed}/rough", waves)


def _dot(cell: Cell, radius: float) -> Shape:
    return shapely.Point(point(cell)).buffer(radius, quad_segs=4)


def _footings(land: Shape, cells: Iterable[Cell]) -> Shape:
    """Land round each milepost near the shore, and a neck to any that stands just off it."""
    shapely.prepare(land)
    added = []
    for cell in sorted(cells):
        footing, centre = _dot(cell, FOOTING), shapely.Point(point(cell))
        if not land.contains(footing):
            added.append(footing)
            if not land.intersects(centre) and land.dwithin(centre, 0.75):
                added.append(shapely.shortest_line(centre, land).buffer(FOOTING * 0.85, quad_segs=4))
    return merged(added)


def _cuts(sketch: Sketch, land: Shape) -> list[Shape]:
    """The narrow waters: channels, straits and forced inlets."""
    cuts = [_channel(channel) for channel in sketch.channel]
    cuts += [_ribbon(curve(strait.line.points), 0.42, taper=False) for strait in sketch.strait]
    for pair in sketch.force.inlets:
        (ax, ay), (bx, by) = map(point, pair)
        x, y = between((ax, ay), (bx, by))
        across = [(x + (by - ay) * side, y - (bx - ax) * side) for side in (-0.29, 0.29)]
        cuts.append(_ribbon(curve(across), 0.32, taper=False))
        outlet = min(
            (shapely.shortest_line(shapely.Point(at), land.boundary) for at in across), key=shapely.length
        )
        if 0 < outlet.length < 0.6:
            cuts.append(outlet.buffer(0.15))
    return cuts


def _channel(channel: Channel) -> Shape:
    line = curve(channel.line.points)
    return _ribbon(curve([*(bend.at for bend in threaded(line)), line[-1]]), channel.width, channel.taper)


def _ribbon(line: Sequence[Point], width: float, taper: bool) -> Shape:
    """Water along a line, of gently changing width."""
    pools = []
    for index, at in enumerate(line):
        wide = width + (0.2 - width) * index / len(line) if taper else width
        pools.append(shapely.Point(at).buffer(wide / 2 * (1 + 0.18 * swell("ribbon", at, 0.6)), quad_segs=4))
    return merged(a.union(b).convex_hull for a, b in pairwise(pools))


def _without_false_inlets(
    land: Shape, surface_cells: Surface, dry: Collection[frozenset[Cell]], cuts: Shape
) -> Shape:
    """Fills the bays that only graze a gap, so that water on a gap always means an inlet (ID-16)."""
    shapely.prepare(land)
    causeways = []
    for pair in pairs_of(surface_cells.land):
        line = segment(pair)
        causeway = line.buffer(CAUSEWAY, quad_segs=2)
        if land.contains(causeway):
            continue
        nearby = pieces(land.intersection(line.buffer(DETOUR, quad_segs=2)))
        skirted = any(part.contains(line.boundary) for part in nearby)
        if frozenset(pair) in dry or (skirted and not cuts.intersects(line)):
            causeways.append(causeway)
    fill = merged(causeways)
    water = land.envelope.buffer(1).difference(land).difference(fill)
    cut_off = [pond for pond in pieces(water) if pond.area < 0.15 and pond.dwithin(fill, 0.001)]
    return merged([land, fill, *(pond.buffer(0.01) for pond in cut_off if not cuts.intersects(pond))])


def _without_ponds(part: Polygon, least: float) -> Polygon:
    return Polygon(part.exterior, [hole for hole in part.interiors if Polygon(hole).area > least])
