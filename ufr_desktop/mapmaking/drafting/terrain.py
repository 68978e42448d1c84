"""Regions and terrain, from areas and ridge lines."""

from collections.abc import Collection, Mapping, Sequence

import shapely
from shapely import LineString

from ufr_desktop.boards.lattice import Cell, point
from ufr_desktop.boards.model import Terrain
from ufr_desktop.mapmaking.drafting.faults import EntryFault, SketchFaults
from ufr_desktop.mapmaking.drafting.shapes import curve, filled, nearest_cell, scatter, swell
from ufr_desktop.mapmaking.drafting.sketch import Kind, Patch, Sketch, SketchArea

CLUMP_SIZE = 2.2


def regions_of(areas: Sequence[SketchArea], cells: Collection[Cell], faults: SketchFaults) -> dict[Cell, str]:
    """The last region drawn over each cell, or else the nearest."""
    if not areas:
        return dict.fromkeys(cells, "")
    latest_first = areas[::-1]
    shapes = [filled(area.outline.points) for area in latest_first]
    for area, shape in zip(latest_first, shapes, strict=True):
        if shape.is_empty:
            faults.add(area, "its outline encloses nothing", "outline")
            faults.unread.add(("region", area.name))
    if any(shape.is_empty for shape in shapes):
        return regions_of([area for area in areas if not filled(area.outline.points).is_empty], cells, faults)
    return {
        cell: latest_first[int(shapely.distance(shapes, shapely.Point(point(cell))).round(6).argmin())].name
        for cell in cells
    }


def paint(
    sketch: Sketch, regions: Mapping[Cell, str], underground: bool, faults: SketchFaults
) -> dict[Cell, Terrain]:
    """The terrain of one layer's cells: plain or rock, then each patch over those before it."""
    terrain = dict.fromkeys(regions, Terrain.ROCK if underground else Terrain.PLAIN)
    lost = {name for kind, name in faults.unread if kind == "region" and name}
    for patch in sketch.terrain:
        if patch.underground != underground or patch.region in lost:
            continue
        try:
            mix, heart = _mix(patch), _covered(patch, regions)
        except EntryFault as cause:
            faults.add(patch, cause)
            continue
        free = sorted(heart)
        for kind, share in mix.items():
            seed = f"{sketch.seed}/{patch.seed}/{patch.name}/{kind}"
            free.sort(key=lambda cell: -round(heart[cell] + _luck(seed, cell, patch.clump), 6))
            count = int(share * len(heart) + 0.5)
            terrain |= dict.fromkeys(free[:count], Terrain(kind))
            del free[:count]
    return terrain


def _mix(patch: Patch) -> Mapping[Kind, float]:
    if bool(patch.kind) == bool(patch.mix):
        raise EntryFault("give either `kind` or `mix`")
    if sum(patch.mix.values()) > 1.000001:
        raise EntryFault("the shares of its mix add up to more than 1")
    return {patch.kind: 1.0} if patch.kind else patch.mix


def _luck(seed: str, cell: Cell, clump: float) -> float:
    return clump * swell(f"{seed}/clumps", point(cell), CLUMP_SIZE) + (1 - clump) * 0.7 * scatter(seed, *cell)


def _covered(patch: Patch, regions: Mapping[Cell, str]) -> dict[Cell, float]:
    """The cells under a patch, each with a liking that grows toward the line of a ridge."""
    shapes = sum(map(bool, (patch.outline, patch.line, patch.cells)))
    if shapes > 1 or not (shapes or patch.region):
        raise EntryFault("give one of `outline`, `line` and `cells`, or a `region`")
    if patch.region and patch.region not in regions.values():
        raise EntryFault(f"no milepost is in the region {patch.region}")
    cells = [cell for cell, region in regions.items() if patch.region in ("", region)]
    if patch.outline:
        area = filled(patch.outline.points).buffer(1e-6, quad_segs=1)
        shapely.prepare(area)
        cells = [cell for cell in cells if shapely.intersects_xy(area, *point(cell))]
    elif patch.line and patch.width:
        ridge = LineString(curve(patch.line.points))
        spots = [shapely.Point(point(cell)) for cell in cells]
        away = zip(cells, shapely.distance(ridge, spots).round(6).tolist(), strict=True)
        return {cell: 1 - 2 * far / patch.width for cell, far in away if far <= patch.width / 2}
    elif patch.line:
        trail = {nearest_cell(at) for at in curve(patch.line.points)}
        cells = [cell for cell in cells if cell in trail]
    elif patch.cells:
        for cell in patch.cells:
            if cell not in regions:
                raise EntryFault(f"there is no milepost at {list(cell)}")
        cells = list(patch.cells)
    return dict.fromkeys(cells, 0)
