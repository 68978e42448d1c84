"""The editor's marks on the game's scene. They know places, not mileposts, whose numbers change."""

from collections.abc import Iterator, Mapping, Sequence

import shapely
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Board
from ufr_desktop.mapmaking.editing import place_edits
from ufr_desktop.mapmaking.editing.design import Design, Thing, ThingKind
from ufr_desktop.mapmaking.editing.review import Review
from ufr_desktop.ui.art.colours import GILT, INK, MAGIC, WATER_INK, faded, pen
from ufr_desktop.ui.board.display_list import DisplayList
from ufr_desktop.ui.board.marks import AreaMark, Mark, Note, Stain
from ufr_desktop.ui.board.printing.artwork import Artwork
from ufr_desktop.ui.editor.map.wet_paint import border
from ufr_desktop.ui.widgets.theme import OXBLOOD

AMBER = "#b26a00"
_SEPIA = "#755433"
_MOST_TAGS = 12
_COASTS = ("#1c62a8", "#a3202c", "#2a7230", "#74359c", "#d9690a", "#1f7f86")


class Pin(Mark, frozen=True):
    """A ring round a place, perhaps with a tag."""

    at: Point
    text: str = ""
    colour: str = GILT
    icon: str = ""
    radius: float = 0.75

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        radius = max(self.radius, 9 / zoom)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in (("white", 5), (self.colour, 2.6)) if self.radius else ():
            painter.setPen(pen(colour, width / zoom))
            painter.drawEllipse(QPointF(*self.at), radius, radius)

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        if self.text:
            yield Note(QPointF(*self.at), self.text, self.colour, self.icon, self.radius)


class Strokes(Mark, frozen=True):
    lines: Sequence[QLineF]
    colour: str
    width: float = 3  # pixels
    dashes: tuple[float, ...] = ()

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        painter.setPen(pen(self.colour, self.width / zoom, self.dashes))
        painter.drawLines(self.lines)


class Heat(Stain, frozen=True):
    """Track, from thin yellow where it was seldom built to thick red where it always was."""

    shares: Mapping[tuple[Point, Point], float]

    def display_list(self, artwork: Artwork) -> DisplayList:
        display_list = DisplayList()
        for share in sorted(set(self.shares.values())):
            lines = shapely.MultiLineString([pair for pair, its in self.shares.items() if its == share])
            tint = QColor.fromHsvF(0.12 * (1 - share), 1, 0.95 - 0.2 * share)
            display_list.stroke(shapely.line_merge(lines), tint, 0.1 + 0.32 * share, 1.2 + 2 * share)
        return display_list


def _line(a: Point, b: Point) -> QLineF:
    return QLineF(*a, *b)


def _radius(design: Design, thing: Thing) -> float:
    return 1.45 if thing.kind is ThingKind.CITY and len(design.cities[thing.name].spots) > 1 else 0.75


def selection_marks(design: Design, thing: Thing | None) -> list[Mark]:
    if thing is None:
        return []
    if thing.kind is ThingKind.RIVER:
        lines = [border(design, pair) for pair in design.rivers.get(thing.name, ())]
        return [Strokes(lines, faded(GILT, 0.7).name(QColor.NameFormat.HexArgb), 5)]
    both_ends = [thing._replace(number=1 - thing.number)] if thing.kind is ThingKind.TUNNEL else []
    return [
        Pin(at, radius=_radius(design, part))
        for part in (thing, *both_ends)
        for at in place_edits.points_of(design, part)
    ]


def problem_marks(design: Design, review: Review | None) -> list[Mark]:
    """A ring for each, and a tag for the first few."""
    marks: list[Mark] = []
    findings = [finding for finding in (review.findings if review else ()) if finding.thing]
    wanted = {finding.thing for finding in findings}
    where = (
        {thing: at for thing, at, _ in place_edits.handles(design, ()) if thing in wanted} if wanted else {}
    )
    for finding in findings:
        if finding.thing and (at := where.pop(finding.thing, None)):
            text = finding.tag if len(marks) < _MOST_TAGS else ""
            marks.append(
                Pin(
                    at, text, AMBER if finding.warning else OXBLOOD, "warning", _radius(design, finding.thing)
                )
            )
    return marks


def unprinted_marks(design: Design, printed: Design) -> list[Mark]:
    """Names and links that the print does not have yet, and the Rainbow Bridge, which it never shows."""
    marks: list[Mark] = []
    for name, city in design.cities.items() if design.cities is not printed.cities else ():
        if name not in printed.cities or printed.cities[name].at != city.at:
            marks.append(Pin(design.point(city.at), name, INK, radius=0))
    for name, spot in design.corners.items() - printed.corners.items():
        marks.append(Pin(design.point(spot), f"{name} corner", MAGIC, "ship"))
    if design.captions is not printed.captions:
        fresh = set(design.captions) - set(printed.captions)
        marks += [Pin(caption.at, caption.text, _SEPIA, radius=0) for caption in fresh]
    for name, ferry in design.ferries.items():
        ends = [design.ports[port] for port in ferry.ports]
        if name not in printed.ferries or ends != [
            printed.ports[port] for port in printed.ferries[name].ports
        ]:
            marks.append(Strokes([_line(*map(design.point, ends))], WATER_INK, 2, (2, 2)))
    for link in design.links:
        if link.rainbow or link not in printed.links:
            marks.append(
                Strokes(
                    [_line(*(design.point(design.cities[city].at) for city in link.cities))], MAGIC, 2, (1, 3)
                )
            )
    return marks


def caption_marks(design: Design) -> list[Mark]:
    """The names of ranges, which the print leaves out from afar."""
    return [Pin(name.at, name.text, _SEPIA, radius=0) for name in design.captions if name.kind == "range"]


def barrier_marks(design: Design) -> list[Mark]:
    lines = [border(design, pair) for pair in design.no_track if all(map(design.is_land, pair))]
    return [Strokes(lines, OXBLOOD)] if lines else []


def coast_marks(board: Board) -> list[Mark]:
    shores: dict[str, set[int]] = {}
    for post, milepost in enumerate(board.posts):
        for sea in milepost.seas:
            shores.setdefault(sea, set()).add(post)
    return [
        AreaMark(frozenset(posts), sea, _COASTS[number % len(_COASTS)])
        for number, (sea, posts) in enumerate(sorted(shores.items()))
    ]
