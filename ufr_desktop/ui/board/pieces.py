"""Trains and ships: counters that glide from milepost to milepost."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from ufr_desktop.boards.model import Post
from ufr_desktop.ui.art import colours, icons, stamps
from ufr_desktop.ui.art.colours import CREAM, GILT, INK, faded, pen
from ufr_desktop.ui.art.symbols import disc
from ufr_desktop.ui.board.display_list import around, grown, polygon
from ufr_desktop.ui.board.elbow_room import Boxes, boxes_of, place_piece
from ufr_desktop.ui.board.layers import MarkLayer
from ufr_desktop.ui.board.printing.artwork import Artwork

_SPEED = 12  # mileposts a second
_LONGEST_GLIDE = 1.1  # seconds
_LOADS_FROM = 15  # pixels of radius
_REACH = 5.5  # radii from a counter to the end of its longest pin
_COUNTER = around(QPointF(), 1.6)  # in radii, with its shadow and badge


class Piece(Struct, frozen=True):
    kind: str  # "train", "ship", or any other icon's name
    colour: str
    post: Post
    came_from: Post | None = None  # it heads away from there
    active: bool = False  # ringed in gold, and on top
    loads: tuple[str, ...] = ()  # icons, shown when close up


@dataclass
class _Glide:
    points: list[QPointF] = field(default_factory=list)
    done: float = 0  # steps
    speed: float = _SPEED

    @property
    def step(self) -> QLineF:
        return QLineF(self.points[int(self.done)], self.points[int(self.done) + 1])

    @property
    def at(self) -> QPointF:
        return self.step.pointAt(self.done % 1)


def radius_at(zoom: float) -> float:
    """A counter's, in pixels."""
    return round(min(max(3.6 * math.sqrt(zoom), 10), 34) * 0.9)


def _counter(kind: str, key: str, active: bool, westward: bool, painter: QPainter) -> None:
    """Of radius 1."""
    tint = colours.colour(key)
    painter.translate(0.08, 0.14)
    for spread in (1.3, 1.2, 1.1):
        disc(painter, spread + 0.1 * active, faded("black", 0.13))
    painter.translate(-0.08, -0.14)
    disc(painter, 1.25 if active else 1.08, "#ffd24a" if active else CREAM, INK, 0.06)
    disc(painter, 0.94, tint, CREAM, 0.1)
    painter.save()
    painter.scale(-1 if westward else 1, 1)
    icons.paint(painter, kind, QRectF(-0.66, -0.72, 1.32, 1.32), colours.text_on(tint))
    painter.restore()
    colours.paint_swatch(painter, key, around(QPointF(0.8, 0.8), 0.5))


class Pieces(MarkLayer):
    def __init__(self, artwork: Artwork, height: float) -> None:
        super().__init__(artwork, height)
        self.pieces: dict[Hashable, Piece] = {}
        self.glides: dict[Hashable, _Glide] = {}
        self._placed: dict[Hashable, QPointF] = {}
        self._by_lettering: dict[float, dict[Hashable, QPointF]] = {}  # by its zoom, once it is laid out

    def replace(self, pieces: Mapping[Hashable, Piece], paths: Mapping[Hashable, Sequence[Post]]) -> None:
        points = self.artwork.posts.points
        glides = {}
        for key, piece in pieces.items():
            old, glide = self.pieces.get(key), self.glides.get(key)
            if paths.get(key):
                start = [glide.at, *glide.points[int(glide.done) + 1 :]] if glide else []
                way = [*([old.post] if old else []), *paths[key], piece.post]
                stops = [*start, *(points[post] for post in way)]
                stops = [stop for n, stop in enumerate(stops) if n == 0 or stop != stops[n - 1]]
                if len(stops) > 1:
                    glides[key] = _Glide(stops, 0, max(_SPEED, (len(stops) - 1) / _LONGEST_GLIDE))
            elif glide and old and old.post == piece.post:
                glides[key] = glide
        if pieces != self.pieces:
            self._placed, self._by_lettering = {}, {}
        self.pieces, self.glides = dict(pieces), glides
        self.update()

    def move_on(self, seconds: float) -> None:
        for key, glide in list(self.glides.items()):
            glide.done += glide.speed * seconds
            if glide.done >= len(glide.points) - 1:
                del self.glides[key]
        self.update()

    def centre(self, key: Hashable, zoom: float) -> QPointF:
        """Where a counter is drawn: on its milepost or, if it would hide something there, beside it."""
        if key in self.glides:
            return self.glides[key].at
        off = self._offsets(zoom).get(key, QPointF())
        return self.artwork.posts.points[self.pieces[key].post] + off * radius_at(zoom) / zoom

    def ground(self, zoom: float) -> list[QRectF]:
        return [around(self.centre(key, zoom), 1.15 * radius_at(zoom) / zoom) for key in self.pieces]

    def _offsets(self, zoom: float) -> dict[Hashable, QPointF]:
        """In radii. While a new zoom's names are being laid out, pieces keep their places."""
        names = self.artwork.names(zoom)
        if names.zoom in self._by_lettering or (names.boxes is None and self._placed):
            self._placed = self._by_lettering.get(names.zoom, self._placed)
            return self._placed
        self._placed = {}
        if names.boxes is not None:
            self._by_lettering[names.zoom] = self._placed
        radius, standing = radius_at(names.zoom), list[QPointF]()
        lettering = boxes_of([]) if names.boxes is None else names.boxes * names.zoom + (2, 2, -2, -2)
        for key, piece in sorted(self.pieces.items(), key=lambda pair: not pair[1].active):
            at = self.artwork.posts.points[piece.post] * names.zoom
            self._placed[key] = place_piece(at, radius, self._parts(piece, radius), standing, lettering)
            standing.append(at + self._placed[key] * radius)
        return self._placed

    def _parts(self, piece: Piece, radius: float) -> Boxes:
        """The counter, its badge, its arrow and its loads."""
        parts = [around(QPointF(), 1.2 if piece.active else 1.05), around(QPointF(0.8, 0.8), 0.5)]
        heading = self._heading_at_rest(piece)
        if heading is not None:
            parts.append(around(QLineF.fromPolar(1.3, -heading).p2(), 0.3))
        if piece.loads and radius >= _LOADS_FROM:
            half = 0.46 * len(piece.loads)
            parts.append(QRectF(-half, _loads_height(heading) - 0.44, 2 * half, 0.88))
        return boxes_of(parts)

    def heading(self, key: Hashable) -> float | None:
        """Degrees clockwise from the right."""
        return (
            -self.glides[key].step.angle() if key in self.glides else self._heading_at_rest(self.pieces[key])
        )

    def _heading_at_rest(self, piece: Piece) -> float | None:
        points = self.artwork.posts.points
        if piece.came_from is None or piece.came_from == piece.post:
            return None
        return -QLineF(points[piece.came_from], points[piece.post]).angle()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        board = painter.worldTransform()
        zoom = board.m11()
        radius = radius_at(zoom)
        centres = {key: self.centre(key, zoom) for key in self.pieces}
        window = (
            board.inverted()[0].mapRect(grown(QRectF(widget.rect()), _REACH * radius)) if widget else None
        )
        seen = [pair for pair in self.pieces.items() if window is None or window.contains(centres[pair[0]])]
        for key, piece in seen:
            pin = QLineF(centres[key], self.artwork.posts.points[piece.post])
            if key not in self.glides and pin.length() * zoom > radius:
                _paint_pin(painter, pin, piece.colour, radius / zoom)
        for key, piece in sorted(seen, key=lambda pair: pair[1].active):
            heading, centre = self.heading(key), centres[key]
            painter.save()
            painter.translate(centre)
            painter.scale(radius / zoom, radius / zoom)
            westward = heading is not None and math.cos(math.radians(heading)) < -0.01
            stamps.draw(painter, _COUNTER, _counter, piece.kind, piece.colour, piece.active, westward)
            if heading is not None:
                stamps.draw(painter, around(QPointF(), 2), _arrow, piece.colour, piece.active, round(heading))
            if radius >= _LOADS_FROM:
                _paint_loads(painter, piece.loads, _loads_height(heading))
            painter.restore()


def _paint_pin(painter: QPainter, pin: QLineF, key: str, radius: float) -> None:
    """From a counter that stands off to its milepost."""
    for tint, width in ((QColor(INK), 0.46), (QColor(CREAM), 0.36), (colours.colour(key), 0.17)):
        painter.setPen(pen(tint, width * radius))
        painter.drawLine(pin)
        painter.setPen(pen(tint, (width + 0.4) * radius))
        painter.drawPoint(pin.p2())


def _arrow(key: str, active: bool, degrees: int, painter: QPainter) -> None:
    painter.rotate(degrees)
    painter.setBrush(colours.colour(key))
    for outline in (pen(INK, 0.24), pen(GILT if active else CREAM, 0.13)):
        painter.setPen(outline)
        painter.drawPolygon(polygon([(0.98, -0.5), (1.8, 0), (0.98, 0.5), (1.1, 0)]))


def _load(name: str, painter: QPainter) -> None:
    painter.setPen(pen(INK, 0.06))
    painter.setBrush(Qt.GlobalColor.white)
    painter.drawRoundedRect(around(QPointF(), 0.44), 0.15, 0.15)
    icons.paint(painter, name, around(QPointF(), 0.37), icons.good_colour(name))


def _loads_height(heading: float | None) -> float:
    """Above the counter, unless its arrow is there."""
    return -1.55 if heading is None or math.sin(math.radians(heading)) > -0.1 else 1.7


def _paint_loads(painter: QPainter, loads: tuple[str, ...], height: float) -> None:
    painter.translate(-(len(loads) - 1) * 0.46, height)
    for load in loads:
        stamps.draw(painter, around(QPointF(), 0.5), _load, load)
        painter.translate(0.92, 0)
