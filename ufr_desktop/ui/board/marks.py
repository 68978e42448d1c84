"""What may be laid over a board for a while. A colour is a company's key or any colour name."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import ClassVar

import numpy as np
import shapely
from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPainterPathStroker, QPolygonF
from shapely.geometry.base import BaseGeometry

from ufr_desktop.boards.model import Post, section
from ufr_desktop.ui.art import colours, paper, stamps
from ufr_desktop.ui.art.colours import CREAM, GILT, INK, faded, pen
from ufr_desktop.ui.art.symbols import disc
from ufr_desktop.ui.board.display_list import DisplayList, around, path_of
from ufr_desktop.ui.board.printing.artwork import Artwork
from ufr_desktop.ui.board.printing.links import arc
from ufr_desktop.ui.board.printing.patches import patch
from ufr_desktop.ui.board.track import draw_section

_JUMP = 2.5  # a longer step is by ferry, tunnel or magic
_SEA = "#14507c"
_RAINBOW = ("#e0443e", "#f29a2e", "#f5dc4b", "#55b559", "#3f8fdc", "#8a55c4")


class Note(Struct, frozen=True):
    """A tag's words, and where it points."""

    at: QPointF
    text: str
    colour: str
    icon: str = ""
    clear: float = 0.3  # how far from the point it stands, in milepost spacings


class Mark(Struct, frozen=True):
    depth: ClassVar[int] = 0  # the deepest is painted first

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        """In scene units, of which one is `zoom` pixels."""

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        return iter(())

    def crosses(self, artwork: Artwork) -> Collection[Post]:
        """The mileposts around which it would hide a name."""
        return getattr(self, "posts", ())


class Stain(Mark, frozen=True):
    """A mark that lasts, and so goes into the tiles, under the track and the lettering."""

    def display_list(self, artwork: Artwork) -> DisplayList:
        raise NotImplementedError

    def crosses(self, artwork: Artwork) -> Collection[Post]:
        return ()


def _steps(artwork: Artwork, posts: Sequence[Post]) -> tuple[QPainterPath, QPainterPath]:
    """The steps along the ground, and the jumps."""
    steps, jumps = QPainterPath(), QPainterPath()
    for a, b in pairwise(artwork.posts.points[post] for post in posts):
        path = jumps if QLineF(a, b).length() > _JUMP else steps
        if path.elementCount() == 0 or path.currentPosition() != a:
            path.moveTo(a)
        path.lineTo(b)
    return steps, jumps


class LineMark(Mark, frozen=True):
    """Track that might be built: a ghost in crayon, and dashes after the first `now` sections."""

    posts: Sequence[Post]
    colour: str
    now: int | None = None
    depth = -2

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        now = len(self.posts) if self.now is None else self.now
        tint, width = colours.colour(self.colour), max(0.13, 2.2 / zoom)
        steps, jumps = _steps(artwork, self.posts)
        painter.strokePath(steps, pen(faded("white", 0.88), width * 3))
        painter.strokePath(jumps, pen(tint, width * 0.7, (0.1, 2.5)))
        painter.strokePath(_steps(artwork, self.posts[now:])[0], pen(tint, width * 1.25, (1.2, 1.7)))
        painter.setOpacity(0.8)
        for a, b in pairwise(self.posts[: now + 1]):
            if section(a, b) in artwork.board.gaps:
                draw_section(painter, artwork.posts, section(a, b), self.colour, zoom)


class RouteMark(Mark, frozen=True):
    """A journey: arrows along a bright band, and dashes after the first `now` steps."""

    posts: Sequence[Post]
    colour: str
    now: int | None = None
    depth = -2

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        now = len(self.posts) if self.now is None else self.now
        tint, width = colours.colour(self.colour), max(0.3, 5 / zoom)
        first, later = _steps(artwork, self.posts[: now + 1])[0], _steps(artwork, self.posts[now:])[0]
        painter.strokePath(_steps(artwork, self.posts)[1], pen(tint, width * 0.4, (0.1, 2.5)))
        painter.strokePath(later, pen(faded("white", 0.85), width * 1.15))
        painter.strokePath(later, pen(tint, width * 0.5, (1.2, 2)))
        painter.strokePath(first, pen(faded("white", 0.9), width * 1.55))
        painter.strokePath(first, pen(tint, width))
        painter.setPen(pen(colours.text_on(tint), width * 0.22))
        points = [artwork.posts.points[post] for post in self.posts[: now + 1]]
        for a, b in list(pairwise(points))[:: math.ceil(16 / zoom)]:
            if 0 < (length := QLineF(a, b).length()) <= _JUMP:
                ahead = (b - a) * (width * 0.27 / length)
                aside, middle = QPointF(-ahead.y(), ahead.x()), (a + b) / 2
                painter.drawPolyline(
                    QPolygonF([middle + aside - ahead / 2, middle + ahead, middle - aside - ahead / 2])
                )


class RentedMark(Mark, frozen=True):
    """A rival's track that a trip runs on: its colour shows through a hollow band, tied with gold."""

    posts: Sequence[Post]
    colour: str
    depth = -2

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        width, (steps, jumps) = max(0.3, 5 / zoom), _steps(artwork, self.posts)
        band = QPainterPathStroker(pen(INK, width * 1.7)).createStroke(steps).simplified()
        painter.strokePath(band, pen(faded("white", 0.9), width * 0.6))
        painter.strokePath(band, pen(colours.colour(self.colour), width * 0.32))
        painter.strokePath(jumps, pen(GILT, width * 0.5, (0.1, 2.5)))
        for post in self.posts[1 :: math.ceil(14 / zoom)]:
            painter.setPen(pen(INK, width * 0.12))
            painter.setBrush(QColor(GILT))
            painter.drawEllipse(artwork.posts.points[post], width * 0.5, width * 0.5)


class SeaMark(Mark, frozen=True):
    """A voyage, as a wave."""

    posts: Sequence[Post]
    depth = -2

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        width, wave = max(0.13, 2.4 / zoom), QPainterPath(artwork.posts.points[self.posts[0]])
        for index, (a, b) in enumerate(pairwise(artwork.posts.points[post] for post in self.posts)):
            aside = QPointF(a.y() - b.y(), b.x() - a.x()) * (0.55 if index % 2 else -0.55)
            wave.quadTo((a + b) / 2 + aside, b)
        painter.strokePath(wave, pen(faded("white", 0.9), width * 2.2))
        painter.strokePath(wave, pen(_SEA, width))


def _dot(colour: str, hollow: bool, radius: float, painter: QPainter) -> None:
    tint = colours.colour(colour).name()
    disc(painter, radius * 0.78, "white" if hollow else tint, tint if hollow else "white", radius * 0.36)


class Dots(Mark, frozen=True):
    """Mileposts within reach; `hollow` tells a second kind apart, such as those that cost a fee."""

    posts: Collection[Post]
    colour: str
    hollow: bool = False
    depth = -1

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        radius = max(0.21, 2.7 / zoom) * (0.8 if self.hollow else 1)  # rivals' track must still show
        dot = stamps.stamp(painter, around(QPointF(), radius), _dot, self.colour, self.hollow, radius)
        for post in self.posts:
            painter.drawImage(around(artwork.posts.points[post], radius), dot)


class Tag(Mark, frozen=True):
    """A few words at a milepost: a price, a turn."""

    post: Post
    text: str
    colour: str = INK
    icon: str = ""

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        yield Note(artwork.posts.points[self.post], self.text, self.colour, self.icon)


class Glow(Mark, frozen=True):
    """A lit city, port or corner, perhaps with a tag. A major city's centre lights all of it."""

    post: Post
    text: str = ""
    colour: str = GILT
    icon: str = ""
    depth = -3

    def _radius(self, artwork: Artwork) -> float:
        city = artwork.board.major_at.get(self.post)
        return 1.4 if city and city.centre == self.post else 0.75

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        tint, radius = colours.colour(self.colour), max(self._radius(artwork), 9 / zoom)
        width = max(0.11, 2.6 / zoom)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ring, out in (
            (pen(faded(tint, 0.35), width * 3.6), 1),
            (pen("white", width * 1.9), 0),
            (pen(tint, width), 0),
        ):
            painter.setPen(ring)
            painter.drawEllipse(artwork.posts.points[self.post], radius + out * width, radius + out * width)

    def crosses(self, artwork: Artwork) -> Collection[Post]:
        around = artwork.board.neighbours
        return [far for near in around[self.post] for far in around[near]]

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        if self.text or self.icon:
            yield Note(
                artwork.posts.points[self.post], self.text, self.colour, self.icon, self._radius(artwork)
            )


@lru_cache(maxsize=32)
def _shaded(artwork: Artwork, posts: frozenset[Post]) -> tuple[BaseGeometry, QPointF]:
    """The ground around some mileposts, and a point well inside its largest part."""
    shape = patch(artwork.board.posts[post] for post in posts)
    lone = [part.buffer(0.4) for part in shapely.get_parts(shape) if part.area < 1]  # or a city would hide it
    shape = shapely.union_all([shape, *lone]) if lone else shape
    inside = max(shapely.get_parts(shape), key=lambda part: part.area).representative_point()
    return shape, QPointF(inside.x, inside.y)


def _hatch(path: QPainterPath, tint: QColor, painter: QPainter, zoom: float) -> None:
    """Stripes of a size that divides a tile's, so that they run on from one tile to the next."""
    side = 16 if zoom * painter.device().devicePixelRatioF() > 18 else 8
    rows, columns = np.mgrid[:side, :side]
    opacity = np.where((rows + columns) % side < side / 4, 0.42, 0.17).astype(np.float32)
    brush = QBrush(paper.image(paper.channels(tint), opacity))
    brush.setTransform(painter.deviceTransform().inverted()[0])
    painter.fillPath(path, brush)


class AreaMark(Stain, frozen=True):
    """Where an event holds."""

    posts: Collection[Post]
    caption: str = ""
    colour: str = "#4b5d8f"
    icon: str = ""
    depth = 2

    def display_list(self, artwork: Artwork) -> DisplayList:
        display_list, tint = DisplayList(), colours.colour(self.colour)
        if self.posts:
            shape = _shaded(artwork, frozenset(self.posts))[0]
            for path in map(path_of, shapely.get_parts(shape)):
                display_list.add(path.boundingRect(), partial(_hatch, path, tint))
            display_list.stroke(shape, tint, 0.06, 1.4)
        return display_list

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        if self.posts and self.caption:
            yield Note(_shaded(artwork, frozenset(self.posts))[1], self.caption, self.colour, self.icon, 0)


class Flood(Stain, frozen=True):
    """Rivers, by name, over their banks."""

    rivers: Collection[str]
    caption: str = ""
    depth = 1

    def _courses(self, artwork: Artwork) -> list[shapely.LineString]:
        flooded = [
            river for river in artwork.board.art.rivers if river.name in self.rivers and len(river.points) > 1
        ]
        return [shapely.LineString(river.points) for river in flooded]

    def display_list(self, artwork: Artwork) -> DisplayList:
        display_list, courses = DisplayList(), shapely.MultiLineString(self._courses(artwork))
        for width, tint in ((0.48, faded("#2f93dc", 0.38)), (0.2, faded("#1266b8", 0.75))):
            display_list.fill(courses.buffer(width), tint)
        display_list.stroke(courses, CREAM, 0.04, 0.8, (4, 5))
        return display_list

    def notes(self, artwork: Artwork) -> Iterator[Note]:
        if self.caption and (courses := self._courses(artwork)):
            middle = max(courses, key=lambda course: course.length).interpolate(0.5, normalized=True)
            yield Note(QPointF(middle.x, middle.y), self.caption, "#1466a8", "flood")


class Rainbow(Stain, frozen=True):
    """The Rainbow Bridge, between the cities that the board names for it."""

    def display_list(self, artwork: Artwork) -> DisplayList:
        display_list = DisplayList()
        for link in artwork.board.magic_links:
            if link.rainbow:
                a, b = (artwork.posts.points[artwork.board.cities[name].centre] for name in link.cities)
                for band, tint in enumerate(_RAINBOW):
                    bow = arc(a, b, 0.25, (2.5 - band) * 0.12)
                    points = (bow.pointAtPercent(step / 40) for step in range(41))
                    line = shapely.LineString([(point.x(), point.y()) for point in points])
                    ends = shapely.MultiPoint([(a.x(), a.y()), (b.x(), b.y())]).buffer(1)
                    display_list.stroke(line.difference(ends), faded(tint, 0.8), 0.125)
        return display_list


class Cursor(Mark, frozen=True):
    """Four corners around a milepost."""

    post: Post
    depth = -4

    def paint(self, painter: QPainter, artwork: Artwork, zoom: float) -> None:
        half, corners = max(0.45, 8 / zoom), QPainterPath()
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            box = QRectF(QPointF(x, y) * half * 0.45, QPointF(x, y) * half)
            corners.addPolygon(QPolygonF([box.topRight(), box.bottomRight(), box.bottomLeft()]))
        corners.translate(artwork.posts.points[self.post])
        painter.strokePath(corners, pen(CREAM, half * 0.45))
        painter.strokePath(corners, pen(INK, half * 0.2))
