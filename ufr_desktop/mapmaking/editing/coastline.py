"""A design's coasts and rivers as drawn. A pack's own drawing is changed only where it no longer fits."""

from collections.abc import Iterable

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ufr_desktop.boards import lattice, outlines
from ufr_desktop.boards.lattice import Cell, Point
from ufr_desktop.boards.model import Board, Course, Outline, Terrain, ends
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.mapmaking.drafting.shapes import filled, merged, pieces, tidy
from ufr_desktop.mapmaking.editing.design import Design, edge

_RUN_OFF = 3  # milepost spacings of land drawn past the frame, where it runs off the board
_PATCH = 1.3  # how far round a changed milepost the coast is drawn anew
_SEAM = 0.1  # the rounding of the corners where old and new coast meet
_WAVES = (
    (2.3, 0.13),
    (0.95, 0.11),
    (0.42, 0.06),
    (0.19, 0.025),
)  # length and height; too low to wet a milepost


def _roughened(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each point moves by an amount that depends on its place alone, so that all pieces fit together."""
    moved = points.copy()
    for seed, (length, height) in enumerate(_WAVES):
        scaled = points @ np.array([[0.8, -0.6], [0.6, 0.8]]) / length
        corner = np.floor(scaled).astype(np.int64)
        part = scaled - corner
        ease = part * part * (3 - 2 * part)
        for step in ((0, 0), (0, 1), (1, 0), (1, 1)):
            x, y = (corner + step).T
            mixed = (x * 73856093 ^ y * 19349663 ^ seed * 83492791) & 0xFFFFFFF
            mixed = ((mixed ^ mixed >> 13) * 1274126177 >> 7) & 0xFFFFFF
            push = np.stack([mixed & 0xFFF, mixed >> 12], 1) / 0x800 - 1
            moved += height * push * np.where(step, ease, 1 - ease).prod(1)[:, None]
    return moved


def _beyond(design: Design) -> dict[Cell, Cell]:
    """The cells just outside the frame, each with the nearest one inside."""
    left, top, right, bottom = design.frame
    found = {}
    for spot in design.spots_in(
        (left - _RUN_OFF, top - _RUN_OFF, right + _RUN_OFF, bottom + _RUN_OFF), False
    ):
        x, y = design.point(spot)
        inside = min(max(x, left + 1.05), right - 1.05), min(max(y, top + 1), bottom - 1)
        if inside != (x, y) and not design.holds(spot):
            found[spot.cell] = design.nearest_spot(inside, False).cell
    return found


def _derived(design: Design, land: set[Cell], beyond: dict[Cell, Cell]) -> BaseGeometry:
    ferries = (tuple(design.ports[port] for port in ferry.ports) for ferry in design.ferries.values())
    inlets = [
        (a.cell, b.cell)
        for a, b in sorted({*design.inlets, *(edge(a, b) for a, b in ferries if b in a.around())})
        if not a.underground and a.cell in land and b.cell in land
    ]
    if not land:
        return shapely.Polygon()
    smooth = outlines.land_shape(land | {cell for cell, inside in beyond.items() if inside in land}, inlets)
    rough = shapely.transform(smooth.segmentize(0.09), _roughened)
    return merged(pieces(shapely.make_valid(rough, method="structure", keep_collapsed=False)))


def drawn_land(design: Design) -> tuple[tuple[Outline, ...], tuple[Outline, ...]]:
    """The outlines of the land and of its lakes."""
    drawn, beyond = design.drawn, _beyond(design)
    land = {
        spot.cell for spot, kind in design.ground.items() if kind is not Terrain.SEA and not spot.underground
    }
    if not drawn.land:
        return outlines.land_outlines(_derived(design, land, beyond))
    old = merged(map(filled, drawn.land)).difference(merged(map(filled, drawn.lakes)))
    misfits = _misfits(design, old)
    changed = [lattice.point(cell) for cell in misfits]
    changed += [lattice.point(cell) for cell, inside in beyond.items() if inside in misfits]
    changed += [design.middle(pair) for pair in design.inlets ^ drawn.inlets if not pair[0].underground]
    if not changed:
        return drawn.land, drawn.lakes
    patch = shapely.union_all(shapely.buffer(shapely.points(sorted(changed)), _PATCH, quad_segs=3))
    joined = old.difference(patch).union(_derived(design, land, beyond).intersection(patch))
    seam = patch.boundary.buffer(3 * _SEAM, quad_segs=2)
    near = joined.intersection(seam.buffer(4 * _SEAM, quad_segs=2))
    rounded = near.buffer(_SEAM).buffer(-2 * _SEAM).buffer(_SEAM).intersection(seam.buffer(0.01))
    return outlines.land_outlines(merged(pieces(joined.difference(seam).union(rounded))))


def _misfits(design: Design, land: BaseGeometry) -> set[Cell]:
    """Land on which water is drawn, and the reverse. Bare land stays until it is painted over."""
    spots = [spot for spot, _ in (*design.ground.items(), *design.reshaped.items()) if not spot.underground]
    if not spots:
        return set()
    shapely.prepare(land)
    points = shapely.points([design.drawn.moved.get(spot) or design.point(spot) for spot in spots])
    ashore, near = shapely.intersects(land, points), shapely.dwithin(land, points, 0.1)
    return {
        spot.cell
        for spot, dry, nearly in zip(spots, ashore.tolist(), near.tolist(), strict=True)
        if (not nearly if design.is_land(spot) else dry)
    }


def drawn_rivers(design: Design, board: Board) -> tuple[Course, ...]:
    """A river keeps its drawn course for as long as it runs through the same gaps."""
    now: dict[str, set[tuple[GridSpot, GridSpot]]] = {}
    for pair, gap in board.gaps.items():
        for name in gap.rivers:
            a, b = (board.posts[end] for end in ends(pair))
            spots = (GridSpot(post.underground, post.cell[1], post.cell[0]) for post in (a, b))
            now.setdefault(name, set()).add(edge(*spots))
    drawn = design.drawn
    kept = [
        river for river in drawn.courses if drawn.rivers.get(river.name, set()) == now.get(river.name, set())
    ]
    fresh = now.keys() - {river.name for river in kept}
    derived = (river for river in (outlines.courses(board) if fresh else ()) if river.name in fresh)
    return (*kept, *(replace(river, points=_winding(river.points)) for river in derived))


def _winding(points: Iterable[Point]) -> Outline:
    line = shapely.transform(shapely.LineString(list(points)).segmentize(0.12), _roughened)
    return tidy(map(tuple, shapely.get_coordinates(line.simplify(0.008)).tolist()))
