"""Painting land, water, terrain, regions and coasts, and drawing what runs between the mileposts."""

import math
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Caption, Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing.building import on_shore
from ufr_desktop.mapmaking.editing.design import Design, Edge
from ufr_desktop.mapmaking.editing.event_edits import with_place_renamed
from ufr_desktop.mapmaking.editing.names import good_name, swapped

_RUBBER = 0.7  # milepost spacings


def paint_land(design: Design, spots: Iterable[GridSpot]) -> Design:
    """Water becomes plain, in the region beside it. Corners stay at sea."""
    corners = set(design.corners.values())
    new = [spot for spot in spots if not design.is_land(spot) and spot not in corners]
    regions = {spot: next(filter(None, map(design.regions.get, spot.around())), None) for spot in new}
    return _reshaped(replace(design, regions=design.regions.changed(regions)), new, Terrain.PLAIN)


def paint_water(design: Design, spots: Iterable[GridSpot], sailed: bool) -> Design:
    """Only Iron Dragon has sea points. The ground under cities, ports and tunnels stays."""
    standing = design.standing()
    wet = [spot for spot in spots if spot not in standing and not spot.underground]
    kind = Terrain.SEA if sailed and design.realm is Realm.IRON_DRAGON else None
    return _reshaped(replace(design, regions=design.regions.changed(dict.fromkeys(wet))), wet, kind)


def _reshaped(design: Design, spots: Collection[GridSpot], kind: Terrain | None) -> Design:
    ground = design.ground.changed(dict.fromkeys(spots, kind))
    # Land that is drawn with no mileposts on it can be painted away too.
    marked = [
        spot for spot in spots if design.ground.get(spot) != kind or (kind is None and design.drawn.land)
    ]
    return replace(design, ground=ground, reshaped=design.reshaped.changed(dict.fromkeys(marked, True)))


def paint_terrain(design: Design, spots: Iterable[GridSpot], kind: Terrain) -> Design:
    """On land only, so that a broad brush can run along a coast."""
    return replace(design, ground=design.ground.changed(dict.fromkeys(filter(design.is_land, spots), kind)))


def paint_region(design: Design, spots: Iterable[GridSpot], name: str) -> Design:
    """With no name, the mileposts belong to none."""
    changes = dict.fromkeys(filter(design.is_land, spots), name or None)
    return replace(design, regions=design.regions.changed(changes))


def paint_coast(design: Design, spots: Iterable[GridSpot], sea: str) -> Design:
    """ER-57: the mileposts beside water become that sea's shore."""
    shore = [spot for spot in spots if on_shore(design, spot) or design.shores.get(spot)]
    return replace(design, shores=design.shores.changed(dict.fromkeys(shore, (sea,) if sea else None)))


def lettered(design: Design, before: Design) -> Design:
    """After regions were painted: a new one gets its name on the map, and one that is gone loses it."""
    changed = design.regions.differences(before.regions)
    if not changed:
        return design
    touched = {
        name for spot in changed for name in (design.regions.get(spot), before.regions.get(spot)) if name
    }
    now, known = design.regions.values(), {caption.text for caption in design.captions}
    following = (design.following | (now - before.regions.values() - known)) & now
    redone = (touched & following) | (touched - now)
    kept = [caption for caption in design.captions if caption.text not in redone or caption.kind == "sea"]
    middles = ((name, _roomiest(design, name)) for name in sorted(touched & following))
    fresh = [Caption(name, at, "region") for name, at in middles if at]
    return replace(design, captions=(*kept, *fresh), following=following)


def _roomiest(design: Design, region: str) -> Point | None:
    spots = {spot for spot, name in design.regions.items() if name == region and not spot.underground}
    spots = spots - design.standing().keys()
    while inner := {spot for spot in spots if spots.issuperset(spot.around())}:
        spots = inner
    if not spots:
        return None
    x, y = design.point(sorted(spots)[len(spots) // 2])
    return round(x, 2), round(y, 2)


def rename_region(design: Design, old: str, typed: str) -> Design:
    new = good_name(typed, design.regions.values(), old)
    regions = design.regions.changed({spot: new for spot, name in design.regions.items() if name == old})
    following = frozenset(swapped(design.following, old, new))
    design = _relettered(replace(design, regions=regions, following=following), old, new)
    return with_place_renamed(design, "regions", old, new)


def sea_names(design: Design) -> set[str]:
    return {sea for seas in design.shores.values() for sea in seas}


def rename_sea(design: Design, old: str, typed: str) -> Design:
    new = good_name(typed, sea_names(design), old)
    shores = design.shores.changed({spot: swapped(seas, old, new) for spot, seas in design.shores.items()})
    return with_place_renamed(_relettered(replace(design, shores=shores), old, new), "seas", old, new)


def _relettered(design: Design, old: str, new: str) -> Design:
    captions = (replace(caption, text=new) if caption.text == old else caption for caption in design.captions)
    return replace(design, captions=tuple(captions))


def draw_river(design: Design, name: str, edges: Iterable[Edge]) -> Design:
    """A new river, or more of one. It does not run in another's bed."""
    new = frozenset(edges).difference(*design.rivers.values())
    if not new:
        return design
    return replace(design, rivers=design.rivers | {name: design.rivers.get(name, frozenset()) | new})


def river_ending_at(design: Design, at: Point) -> str:
    """The river whose source or mouth is there, if any."""
    for name, edges in design.rivers.items():
        middles = [design.middle(pair) for pair in edges]
        for end in (middle for middle in middles if math.dist(middle, at) < _RUBBER):
            if sum(math.dist(end, other) < 0.6 for other in middles) <= 2:  # itself and one more
                return name
    return ""


def draw_inlet(design: Design, edges: Iterable[Edge]) -> Design:
    return replace(design, inlets=design.inlets.union(edges))


def draw_barrier(design: Design, edges: Iterable[Edge]) -> Design:
    return replace(design, no_track=design.no_track.union(edges))


def rub_out(design: Design, at: Point) -> Design:
    """The rivers, inlets and barriers under the pointer."""
    centre = design.nearest_spot(at, design.below(at))
    near = {
        pair
        for spot in (centre, *centre.around())
        for other in spot.around()
        if math.dist(design.middle(pair := (min(spot, other), max(spot, other))), at) < _RUBBER
    }
    rivers = {
        name: edges if near.isdisjoint(edges) else edges - near for name, edges in design.rivers.items()
    }
    return replace(
        design,
        rivers={name: edges for name, edges in rivers.items() if edges},
        inlets=design.inlets - near,
        no_track=design.no_track - near,
    )
