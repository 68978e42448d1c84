"""Sea points, straits and the shores of named seas."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import networkx as nx
import shapely

from ufr_desktop.boards.lattice import ROW_HEIGHT, Cell, Point, around, point
from ufr_desktop.mapmaking.drafting.coast import Pair, Surface, pairs_of, segment
from ufr_desktop.mapmaking.drafting.faults import SketchFaults
from ufr_desktop.mapmaking.drafting.shapes import Shape, between, filled, length, merged, nearest_cell, pieces
from ufr_desktop.mapmaking.drafting.sketch import Sketch

SAME_POINT = 0.25


def sea_chart(sketch: Sketch, surface_cells: Surface, faults: SketchFaults) -> "nx.Graph[Point]":
    """The sea points that a ship can reach from a corner (ID-48). A board without corners has none."""
    chart: nx.Graph[Point] = nx.Graph()
    chart.add_nodes_from(point(cell) for cell in sorted(surface_cells.sea))
    chart.add_edges_from((point(a), point(b)) for a, b in pairs_of(surface_cells.sea))
    for strait in sketch.strait:
        stops = []
        for at in strait.line.points:
            cell = nearest_cell(at)
            if cell in surface_cells.land and length(point(cell), at) < 0.4:
                where = f"{at[0]:g},{at[1] / ROW_HEIGHT:g}"
                faults.add(strait, f"{where} is on the milepost {list(cell)}", "line")
            stops.append(next((known for known in chart if length(known, at) < SAME_POINT), at))
        chart.add_edges_from((a, b) for a, b in pairwise(stops) if a != b)
    reached: set[Point] = set()
    for name, cell in sketch.corners.items():
        if cell in surface_cells.sea:
            reached |= nx.node_connected_component(chart, point(cell))
        else:
            faults.at(("corners", name), f"corner {name}: {list(cell)} is not in the sea")
    chart.remove_nodes_from([at for at in chart if at not in reached])
    return chart


def shores(
    sketch: Sketch, surface_cells: Surface, inlets: Iterable[Pair], land: Shape
) -> dict[Cell, tuple[str, ...]]:
    """ER-57: the named seas that each milepost is beside, or has an inlet of."""
    if not sketch.sea:
        return {}
    lakes = merged(shapely.Polygon(hole) for part in pieces(land) for hole in part.interiors)
    waters: list[tuple[Point, Collection[Cell]]] = [(point(cell), around(cell)) for cell in surface_cells.sea]
    waters += [
        (between(point(a), point(b)), (a, b)) for a, b in inlets if not lakes.intersects(segment((a, b)))
    ]
    found: dict[Cell, set[str]] = {}
    for sea in sketch.sea:
        area = filled(sea.outline.points).buffer(1e-6, quad_segs=1)
        shapely.prepare(area)
        for at, cells in waters:
            if shapely.intersects_xy(area, *at):
                for cell in cells:
                    found.setdefault(cell, set()).add(sea.name)
    return {cell: tuple(sorted(names)) for cell, names in found.items()}
