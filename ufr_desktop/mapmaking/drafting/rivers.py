"""Rivers: drawn between the mileposts, down to the sea, a lake, another river or the edge."""

from collections.abc import Sequence

import shapely
from shapely import LineString

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Box, Course
from ufr_desktop.mapmaking.drafting.coast import Pair, segment
from ufr_desktop.mapmaking.drafting.courses import clear_of_mileposts, threaded, triangle_at
from ufr_desktop.mapmaking.drafting.faults import EntryFault, SketchFaults
from ufr_desktop.mapmaking.drafting.shapes import Shape, curve, length, merged, pieces, points_of, swell, tidy
from ufr_desktop.mapmaking.drafting.sketch import River

SHORTFALL = 3  # a river that stops this near to its mouth is led there
MEANDER = 0.2


def draw_rivers(rivers: Sequence[River], land: Shape, frame: Box, faults: SketchFaults) -> list[Course]:
    """Main rivers first, then their tributaries."""
    sheet = shapely.box(*frame)
    world = sheet.buffer(2 * SHORTFALL)
    water = world.difference(land.intersection(sheet))
    outlets = water.buffer(-0.06)
    sea = max(pieces(outlets), key=lambda part: part.envelope.area)
    shapely.prepare([outlets, sea])
    courses: list[Course] = []
    waiting = list(rivers)
    failed = {
        name for kind, name in faults.unread if kind == "river" and name
    }  # their tributaries go unjudged
    while waiting := [river for river in waiting if river.joins not in failed]:
        drawn = {course.name for course in courses}
        river = next((river for river in waiting if not river.joins or river.joins in drawn), waiting[0])
        waiting.remove(river)
        try:
            if not river.joins:
                points = _to_water(river, outlets, sea)
            elif river.joins in drawn:
                points = _tributary(river, [course for course in courses if course.name == river.joins])
            else:
                raise EntryFault(f"it joins {river.joins}, but no such river reaches a mouth")
            if len(set(tidy(points))) < 2:
                raise EntryFault("it does not run over land")
            courses.append(Course(river.name, tidy(points), river.underground))
        except EntryFault as cause:
            faults.add(river, cause)
            failed.add(river.name)
    return courses


def crossings(courses: Sequence[Course], pairs: Sequence[Pair]) -> dict[Pair, tuple[str, ...]]:
    """The rivers drawn across each gap."""
    gaps = shapely.STRtree([segment(pair) for pair in pairs])
    found: dict[Pair, set[str]] = {}
    for course in courses:
        for index in gaps.query(LineString(course.points), predicate="intersects"):
            found.setdefault(pairs[index], set()).add(course.name)
    return {pair: tuple(sorted(names)) for pair, names in found.items()}


def _led_to(river: River, mouth: Shape, what: str) -> list[Point]:
    """The sketched line, meandering a little, and carried on to the nearest point of `mouth`."""
    line = [
        (x + MEANDER * swell("across", (x, y), 0.9), y + MEANDER * swell("down", (x, y), 0.9))
        for x, y in curve(river.line.points)
    ]
    rest = shapely.shortest_line(shapely.Point(line[-1]), mouth)
    if rest.length > SHORTFALL:
        raise EntryFault(f"its line ends {rest.length:.1f} mileposts from {what}")
    return [clear_of_mileposts(line[0]), *line[1:], points_of(rest)[-1]]


def _to_water(river: River, outlets: Shape, sea: Shape) -> list[Point]:
    line = _led_to(river, outlets, "the sea, a lake or the edge; a tributary needs `joins`")
    points = curve([*(stride.at for stride in threaded(line)), line[-1]])
    ashore = [index for index, at in enumerate(points) if not shapely.intersects_xy(outlets, *at)]
    if not ashore:
        return []
    # It may run through lakes, but the sea ends it.
    at_sea = (index for index in range(ashore[0], len(points)) if shapely.intersects_xy(sea, *points[index]))
    return points[max(ashore[0] - 1, 0) : next(at_sea, ashore[-1] + 1) + 1]


def _tributary(river: River, mains: Sequence[Course]) -> list[Point]:
    banks: dict[tuple[int, ...], list[Point]] = {}
    for at in (at for main in mains for at in main.points):
        banks.setdefault(triangle_at(at), []).append(at)
    line = _led_to(river, merged(shapely.MultiPoint(main.points) for main in mains), f"the {river.joins}")
    points = []
    for stride in threaded(line):
        points.append(stride.at)
        if stride.triangle in banks:
            bank = banks[stride.triangle]
            meeting = min(bank, key=lambda at: length(at, clear_of_mileposts(bank[len(bank) // 2])))
            return curve([*points, meeting])
    return curve([*points, line[-1]])
