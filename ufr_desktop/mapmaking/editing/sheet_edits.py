"""Edits to the board as a whole: a blank one, its size, its Underground and its realm."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from ufr_desktop.boards.event_kinds import kinds_of
from ufr_desktop.boards.lattice import ROW_HEIGHT
from ufr_desktop.boards.model import Box, Terrain
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.mapmaking.drafting.shapes import tidy
from ufr_desktop.mapmaking.editing.brushes import joined_to
from ufr_desktop.mapmaking.editing.design import MARGIN, CannotEdit, Design
from ufr_desktop.mapmaking.editing.names import good_name

SIDES = range(8, 301)  # columns or rows
USUAL_SIZE = (60, 56)
_TRACED_POINTS = 5000  # as on a printed board, sea included
_GAP = 1.7  # between the frame and the inset


def blank_design(name: str, realm: Realm, columns: int = USUAL_SIZE[0], rows: int = USUAL_SIZE[1]) -> Design:
    """All water, with Iron Dragon's three corners where the printed board has them."""
    design = Design(
        good_name(name), realm, _box(columns, rows), compass_coasts=True, events=(), events_follow=True
    )
    return _with_corners(_flooded(design, _spots(design, False)))


def size_like(width: float, height: float) -> tuple[int, int]:
    """The columns and rows of a board of that shape, such as a picture's, with room for a usual realm."""
    shape = min(max(width / height, 1 / 3), 3) * ROW_HEIGHT
    rows = math.sqrt(_TRACED_POINTS / shape)
    return round(rows * shape), round(rows)


def _box(columns: int, rows: int, left: float = -MARGIN, top: float = -MARGIN) -> Box:
    corners = tidy(
        [(left, top), (left + columns - 0.5 + 2 * MARGIN, top + (rows - 1) * ROW_HEIGHT + 2 * MARGIN)]
    )
    return *corners[0], *corners[1]


def size_of(box: Box) -> tuple[int, int]:
    """Columns and rows."""
    return round(box[2] - box[0] + 0.5 - 2 * MARGIN), round((box[3] - box[1] - 2 * MARGIN) / ROW_HEIGHT) + 1


def _spots(design: Design, underground: bool) -> list[GridSpot]:
    box = design.inset if underground else design.frame
    return [spot for spot in design.spots_in(box, underground) if design.holds(spot)] if box else []


def _flooded(design: Design, spots: Iterable[GridSpot]) -> Design:
    if design.realm is Realm.EURORAILS:
        return design
    return replace(design, ground=design.ground.changed(dict.fromkeys(spots, Terrain.SEA)))


def _with_corners(design: Design) -> Design:
    sea = [spot for spot, kind in design.ground.items() if kind is Terrain.SEA]
    left, top, right, bottom = design.frame
    corners = dict(design.corners)
    for name, (x, y) in {"North": (left, top), "East": (right, top), "West": (left, bottom)}.items():
        if name not in corners and (free := set(sea) - set(corners.values())):
            corners[name] = min(
                free, key=lambda spot: (abs(design.point(spot)[0] - x) + abs(design.point(spot)[1] - y), spot)
            )
    return replace(design, corners=corners)


def resize(design: Design, columns: int, rows: int, from_top_left: bool = False) -> Design:
    """Adds or takes away at the right and the bottom, or else at the left and the top."""
    (old_columns, old_rows), (left, top, right, bottom) = size_of(design.frame), design.frame
    across, down = columns - old_columns, (rows - old_rows) * ROW_HEIGHT
    box = (
        (left - across, top - down, right, bottom)
        if from_top_left
        else (left, top, right + across, bottom + down)
    )
    first, last = tidy([box[:2], box[2:]])
    resized = _refitted(design, replace(design, frame=(*first, *last), corners={}), underground=False)
    usual = _with_corners(
        replace(design, corners={})
    ).corners  # those that were never moved keep to the frame
    kept = {
        name: spot for name, spot in design.corners.items() if resized.holds(spot) and spot != usual.get(name)
    }
    placed = _with_corners(replace(resized, corners=kept)).corners
    resized = replace(resized, corners={name: placed[name] for name in design.corners if name in placed})
    return _beside_the_frame(resized, design.inset) if design.inset else resized


def set_underground(design: Design, columns: int, rows: int) -> Design:
    """Solid rock of that size, keeping what is dug already. With no columns or rows there is none."""
    if not (columns and rows):
        return _refitted(design, replace(design, inset=None), underground=True)
    if design.inset:
        sized = replace(design, inset=_box(columns, rows, *design.inset[:2]))
    else:
        sized = replace(design, inset=_box(columns, rows), shift=(0, 0))
    return _beside_the_frame(_refitted(design, sized, underground=True), design.inset)


def _beside_the_frame(design: Design, old_inset: Box | None) -> Design:
    """The inset moves to the right of the frame's foot, and takes its drawing along."""
    assert design.inset is not None
    left, top, right, bottom = design.inset
    across, down = design.frame[2] + _GAP - left, max(design.frame[3] - bottom, design.frame[1] - top)
    first, last, shift = tidy((x + across, y + down) for x, y in ((left, top), (right, bottom), design.shift))
    before = replace(design, inset=old_inset)
    captions = (
        replace(caption, at=tidy([(caption.at[0] + across, caption.at[1] + down)])[0])
        if before.below(caption.at)
        else caption
        for caption in design.captions
    )
    courses = (
        replace(river, points=tidy((x + across, y + down) for x, y in river.points))
        if river.underground
        else river
        for river in design.drawn.courses
    )
    moved = {spot: at for spot, at in design.drawn.moved.items() if not spot.underground}
    drawn = replace(design.drawn, courses=tuple(courses), moved=moved)
    return replace(design, inset=(*first, *last), shift=shift, captions=tuple(captions), drawn=drawn)


def _refitted(old: Design, new: Design, underground: bool) -> Design:
    """The new frame or inset is filled, and what lies outside it goes, unless a place stands there."""
    inside = set(_spots(replace(new, ground=type(new.ground)()), underground))
    outside = {spot for spot, _ in old.ground.items() if spot.underground is underground} - inside
    if lost := sorted({name for spot, name in new.standing().items() if spot in outside}):
        raise CannotEdit(f"{listed(lost[:8])} would be cut off. Move or delete what is there first.")
    added = [spot for spot in inside if not old.holds(spot)]
    if sum(map(len, old.ground.rows.values())) + len(added) - len(outside) > limits.POINTS - limits.ENTRIES:
        raise CannotEdit(f"The board would be over the limit of {limits.POINTS:,} mileposts and sea points.")
    if any(max(abs(spot.row), abs(spot.column)) > limits.COORDINATE for spot in added):
        raise CannotEdit(f"The board would reach past column or row {limits.COORDINATE}.")
    gone = dict.fromkeys(outside)
    new = replace(new, ground=new.ground.changed(gone), regions=new.regions.changed(gone))
    if underground:
        return replace(new, ground=new.ground.changed(dict.fromkeys(added, Terrain.ROCK)))
    if outside:
        new = replace(new, straits=new.straits if all(new.holds(way.beside) for way in new.straits) else ())
    return _flooded(replace(new, reshaped=new.reshaped.changed(dict.fromkeys(added, True))), added)


def change_realm(design: Design, realm: Realm) -> Design:
    """What the other rules have no use for goes: ferries, or else sea points, corners, tunnels and magic."""
    if realm is design.realm:
        return design
    events = tuple(event for event in design.events or () if event.kind in kinds_of(realm))
    follow = design.events_follow or design.events is None
    design = replace(design, realm=realm, events=events, events_follow=follow, ferries={})
    if realm is Realm.IRON_DRAGON:
        water = {spot for spot in _spots(design, False) if design.ground.get(spot) is None}
        sea: set[GridSpot] = set()
        for spot in sorted(water):
            if spot not in sea and not all(map(design.holds, spot.around())):  # it reaches the frame
                sea |= joined_to(design, spot, design.ground.get)
        return _with_corners(_flooded(design, sea))
    sea_points = dict.fromkeys(spot for spot, kind in design.ground.items() if kind is Terrain.SEA)
    cities = {name: replace(city, exchange=False, sells_spells=False) for name, city in design.cities.items()}
    dry = replace(design, ground=design.ground.changed(sea_points), cities=cities, straits=())
    return replace(dry, ports={}, corners={}, tunnels={}, links=())
