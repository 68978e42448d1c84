"""A board's lettering at one zoom, the most needed first. What finds no room waits for a closer look."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ufr_desktop.boards.model import Caption, City, Course, Post, Terrain
from ufr_desktop.ui.art import symbols
from ufr_desktop.ui.art.colours import CREAM, INK, MAGIC, WATER_INK, faded, pen
from ufr_desktop.ui.art.lettering import Words
from ufr_desktop.ui.board.display_list import Steps, area_of, around, shared
from ufr_desktop.ui.board.elbow_room import Boxes
from ufr_desktop.ui.board.printing import links
from ufr_desktop.ui.board.printing.geography import Geography
from ufr_desktop.ui.board.printing.labels import (
    Choices,
    Hides,
    LabelFace,
    MapLabel,
    Outcome,
    Placer,
    Spots,
    nearby,
    ring,
)
from ufr_desktop.ui.board.printing.mileposts import enlargement
from ufr_desktop.ui.board.printing.panel_layout import PanelLayout

SMALLEST = 10  # pixels to the em
_ATTEMPTS = 6
_CITY_RINGS = ((0, 4), (8, 13, 19, 26))  # pixels off the city; the second only if the first is full
_GOODS_TRIES = ((1, (0, 0.2, 0.45, 1)), (0.8, (0, 0.3, 0.6, 1, 1.5, 2, 2.6, 3.3, 4)))  # size, and chips off
_GOODS_FROM = 6  # zooms
_NEAR = 11
_WATERS_FROM = 13
_RANGES_FROM = 16
_CAPTIONS = {  # face, size, ink, and the strength of the halo
    "region": ("display", 1.22, "#755433", 0.66),
    "range": ("italic", 1.0, "#63431f", 0.7),
    "sea": ("italic", 1.3, "#2c6485", 0.0),
}
_HALO = faded("#f8f0d8", 0.88)
_CITY_SIZES = {Terrain.MAJOR_CITY: 1.22, Terrain.MEDIUM_CITY: 1.05, Terrain.SMALL_CITY: 0.97}


def _face(words: Words, elbow_room: float = 0) -> LabelFace:
    return LabelFace(words.text, words.width + elbow_room, words.height, words.paint)


def _chips(names: list[str], across: int, side: float, painter: QPainter) -> None:
    first = QPointF(1 - across, 1 - math.ceil(len(names) / across)) * side / 2
    for number, name in enumerate(names):
        at = first + QPointF(number % across, number // across) * side
        painter.translate(at)
        links.chip(name, side / 2, painter)
        painter.translate(-at)


def _ticket(words: Words, fill: str, painter: QPainter) -> None:
    box = QRectF(0, 0, words.width + words.size * 0.6, words.size * 1.05)
    box.moveCenter(QPointF())
    painter.setPen(pen(CREAM, 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, words.size * 0.3, words.size * 0.3)
    words.paint(painter)


def _trouble(city: City, name: MapLabel | None) -> float:
    """How far a name has strayed. Players find their way by the major cities."""
    strayed = 1000 if name is None else name.leader.length() if name.leader else 0
    return strayed * (5 if city.major else 1)


class PlaceNames:
    def __init__(
        self, geography: Geography, layout: PanelLayout, zoom: float, known: Sequence[Outcome] = ()
    ) -> None:
        self._board, self.zoom, self._known = geography.board, zoom, known
        self._size = max(SMALLEST, 4.3 * zoom**0.39)
        board = self._board
        self._tunnels = {
            post: tunnel.name for tunnel in board.tunnels for post in (tunnel.surface, tunnel.underground)
        }
        self._centres = np.array([board.posts[city.centre].at for city in board.cities.values()]).reshape(
            -1, 2
        )
        self._geography, self._layout = geography, layout
        self.of_city: dict[Post, list[MapLabel]] = {}  # by its centre, as far as they have been placed
        self.boxes: Boxes | None = None  # of those, in milepost spacings, once they all have been
        self._work = self._place_all()

    @cached_property
    def obstacles(self) -> list[shapely.Polygon]:
        """The places and panels that no label may touch."""
        board = self._board
        places = {city.centre for city in board.cities.values()}
        places |= {*board.ports, *board.corners.values(), *self._tunnels}
        panels = [area_of(self._scaled(panel)) for panel in self._layout.panels.values()]
        circular = [post for post in places if not self._square(post)]
        centres = shapely.points(
            np.array([board.posts[post].at for post in circular]).reshape(-1, 2) * self.zoom
        )
        discs = shapely.buffer(centres, [self._radius(post) for post in circular], quad_segs=3)
        squares = [
            area_of(around(self._at(post), self._radius(post))) for post in places if self._square(post)
        ]
        return [*discs, *squares, *panels]

    @cached_property
    def _placer(self) -> Placer:
        frames = [self._scaled(frame) for frame in self._geography.frames]
        return Placer(self._scaled(self._layout.extent), frames, self.obstacles, self._known)

    @property
    def labels(self) -> list[MapLabel]:
        for _ in self._work:
            pass
        return self._placer.labels

    @property
    def outcomes(self) -> list[Outcome]:
        """For another run to go by."""
        return self._placer.outcomes if self.labels else []

    @property
    def city_labels(self) -> list[MapLabel]:
        return [label for labels in self.of_city.values() for label in labels]

    def prepare(self) -> Steps:
        return shared(self._work)

    def _scaled(self, box: QRectF) -> QRectF:
        return QRectF(box.topLeft() * self.zoom, box.size() * self.zoom)

    def _at(self, post: Post) -> QPointF:
        return QPointF(*self._board.posts[post].at) * self.zoom

    def _radius(self, post: Post) -> float:
        """Of a place's symbol; for a square, half its side."""
        city, terrain = self._board.major_at.get(post), self._board.posts[post].terrain
        if city and city.centre == post:
            return 1.06 * self.zoom
        if city:
            return 0.24 * self.zoom
        if terrain is Terrain.SEA:
            return links.CORNER_RADIUS * self.zoom
        return (
            symbols.CITY_RADIUS.get(terrain, symbols.ROUNDEL_RADIUS)
            * enlargement(terrain, self.zoom)
            * self.zoom
        )

    def _square(self, post: Post) -> bool:
        return self._board.posts[post].terrain in (Terrain.MEDIUM_CITY, Terrain.ENTRANCE)

    def _hidden(self, each: float, corners: NDArray[np.float64]) -> NDArray[np.float64]:
        """The price of the mileposts that each spot would cover."""
        xy, half = self._geography.footprints
        corners = corners / self.zoom
        low, high = corners.min((0, 1)) - 0.2, corners.max((0, 1)) + 0.2
        near = ((xy > low) & (xy < high)).all(1)
        off, covered = xy[near] - corners.mean(1)[:, None], True
        for edge in (corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]):
            length = np.hypot(*edge.T)[:, None]
            covered = covered & (abs((off @ edge[..., None])[..., 0]) / length < length / 2 + half[near])
        return np.asarray(each * np.sum(covered, axis=1))

    def _place(
        self, face: LabelFace, spots: Spots, hides: Hides | None = None, framed: bool = False
    ) -> MapLabel | None:
        return self._placer.place(face, partial(self._placer.choices, face, spots, hides, framed))

    def _beside(self, face: LabelFace, post: Post, further: tuple[float, ...] = (0,)) -> MapLabel | None:
        return self._trial(face, post, further)()

    def _trial(
        self, face: LabelFace, post: Post, further: tuple[float, ...]
    ) -> Callable[[], MapLabel | None]:
        """Places a label beside a milepost. It can be tried again without finding its choices again."""
        choices = cache(partial(self._around, face, post, further))
        return partial(self._placer.place, face, choices, (self._at(post), self._radius(post)))

    def _around(self, face: LabelFace, post: Post, further: tuple[float, ...]) -> Choices:
        """Near a place, hiding few mileposts, and not seeming to belong to another city."""
        at, radius = self._at(post), self._radius(post)
        away = np.hypot(*(self._centres * self.zoom - (at.x(), at.y())).T)
        rivals = self._centres[(away > 0) & (away < face.width + 4 * radius + 30)] * self.zoom
        places = np.vstack([(at.x(), at.y()), rivals])

        def hides(corners: NDArray[np.float64]) -> NDArray[np.float64]:
            gaps = np.maximum(corners[:, :1] - places, places - corners[:, 2:3]).clip(0)
            distances = np.hypot(gaps[..., 0], gaps[..., 1])
            confusing = (distances[:, 1:] < distances[:, :1] + 2).any(1)
            return np.asarray(self._hidden(min(self.zoom / 26, 2) ** 2 * 0.7, corners) + 1.5 * confusing)

        return self._placer.choices(face, ring(face, at, radius, self._square(post), further), hides)

    def _place_all(self) -> Steps:
        for _ in self._each_label():
            yield

    def _each_label(self) -> Iterator[object]:
        board, size, zoom = self._board, self._size, self.zoom
        cities = sorted(board.cities.values(), key=lambda city: (not city.major, -self._crowding(city)))
        yield self.obstacles
        yield self._placer
        yield from self._name_cities(cities)
        for name, corner in board.corners.items():
            yield self._beside(
                self._ticket(f"{name} corner" if zoom >= _WATERS_FROM else name, MAGIC), corner, (0, 5)
            )
        for ferry in board.ferries:
            middle = links.ferry_line(board, ferry).pointAtPercent(0.5) * zoom
            yield self._place(self._ticket(str(ferry.price), WATER_INK), nearby(middle, 0, size * 0.4, 4))
        unstocked = cities
        for shrunk, further in _GOODS_TRIES:
            waiting, unstocked = unstocked, []
            for city in waiting:
                if not self._stock_city(city, shrunk, further):
                    unstocked.append(city)
                yield None
        self.boxes = np.array([label.box for label in self.city_labels]).reshape(-1, 4) / zoom
        for post, name in self._tunnels.items():
            text = f"{name} tunnel" if zoom >= _WATERS_FROM else name
            yield self._beside(_face(Words(text, "italic", max(SMALLEST, size * 0.88), INK, _HALO)), post)
        yield from map(
            self._caption,
            sorted(board.art.captions, key=lambda caption: caption.kind not in ("region", "country")),
        )
        if zoom >= _WATERS_FROM:
            for port, name in board.ports.items():
                if port not in board.city_at and not any(name.startswith(city) for city in board.cities):
                    yield self._beside(_face(Words(name, "italic", size * 0.88, WATER_INK, _HALO)), port)
            yield from (self._name_river(course) for course in board.art.rivers if course.name.strip())

    def _name_cities(self, cities: list[City]) -> Iterator[object]:
        """Those that are crowded out choose first in the next attempt. The best attempt stands."""
        attempts, trial = [], cache(self._city_trial)
        for _ in range(_ATTEMPTS if self.zoom >= _GOODS_FROM else 2):  # further off, some must go unnamed
            self._placer.start_again([])
            labels = {}
            for city in cities:
                rings = (trial(city, further)() for further in _CITY_RINGS)
                labels[city.centre] = next(filter(None, rings), None)
                yield None
            trouble = {city.centre: _trouble(city, labels[city.centre]) for city in cities}
            attempts.append(
                (sum(trouble.values()), {post: [label] for post, label in labels.items() if label})
            )
            if not attempts[-1][0]:
                break
            cities = [city for city in cities if trouble[city.centre]] + [
                city for city in cities if not trouble[city.centre]
            ]
        self.of_city = min(attempts, key=lambda attempt: attempt[0])[1]
        self._placer.start_again([name for (name,) in self.of_city.values()])

    def _crowding(self, city: City) -> int:
        away = self._centres - self._board.posts[city.centre].at
        return int((np.hypot(*away.T) < 7).sum())

    def _ticket(self, text: str, fill: str) -> LabelFace:
        words = Words(text, "sans", max(SMALLEST + 1, self._size * 0.9), CREAM)
        return LabelFace(
            text, words.width + words.size * 0.6, words.size * 1.05, partial(_ticket, words, fill)
        )

    def _city_trial(self, city: City, further: tuple[float, ...]) -> Callable[[], MapLabel | None]:
        size = max(SMALLEST, self._size * _CITY_SIZES[city.size])
        words = Words(
            city.name, "capitals" if city.major else "bold", size, "#7c150f" if city.major else INK, _HALO
        )
        return self._trial(_face(words), city.centre, further)

    def _stock_city(self, city: City, shrunk: float, further: tuple[float, ...]) -> bool:
        """Its goods when close enough, and what else it offers. False if they found no room."""
        board = self._board
        linked = any(city.name in link.cities and not link.rainbow for link in board.magic_links)
        offers = {"coins": city.exchange, "spell": city.sells_spells, "portal": linked}
        goods = [board.goods[good].symbol for good in city.goods] if self.zoom >= _GOODS_FROM else []
        names = goods + [name for name, has in offers.items() if has]
        side = shrunk * self._size * (1.25 if self.zoom < _NEAR else 1.4)
        for across in range(len(names), 0, -1)[:2]:  # in one row, or else in two
            face = LabelFace(
                "", side * across, side * math.ceil(len(names) / across), partial(_chips, names, across, side)
            )
            if label := self._beside(face, city.centre, tuple(side * off for off in further)):
                self.of_city.setdefault(city.centre, []).append(label)
                return True
        return not names

    def _caption(self, caption: Caption) -> MapLabel | None:
        """Spaced out if there is room. From afar, ranges go unnamed and the rest are small."""
        near = self.zoom >= _NEAR
        if caption.kind == "range" and self.zoom < _RANGES_FROM:
            return None
        face, size, ink, halo = _CAPTIONS.get(caption.kind, _CAPTIONS["region"])
        spots = nearby(QPointF(*caption.at) * self.zoom, caption.angle, max(0.433 * self.zoom, 4), 4)
        for shrunk, spacing in ((1, min(0.17, self.zoom / 150)), (0.85, 0.03)):
            em = max(SMALLEST, self._size * shrunk * (size if near else 0.9))
            words = Words(caption.text, face, em, ink, faded(_HALO, halo) if halo else None, spacing)
            if label := self._place(_face(words, em), spots, partial(self._hidden, 0.12), framed=True):
                return label
        return None

    def _name_river(self, course: Course) -> MapLabel | None:
        """Along its straightest free reach."""
        face = _face(Words(course.name, "italic", self._size * 0.9, "#1d5f8a", faded(_HALO, 0.75), 0.04))
        if (
            len(course.points) < 2
            or (river := shapely.LineString(np.array(course.points) * self.zoom)).length < face.width
        ):
            return None
        starts = np.linspace(0, river.length - face.width, 14)
        along = starts[:, None] + np.linspace(0, face.width, 5)
        points = shapely.get_coordinates(shapely.line_interpolate_point(river, along)).reshape(-1, 5, 2)
        chord, middle = points[:, -1] - points[:, 0], (points[:, -1] + points[:, 0]) / 2
        angle = (np.arctan2(chord[:, 1], chord[:, 0]) + np.pi / 2) % np.pi - np.pi / 2
        spots = []
        for side in (1, -1):
            normal = np.stack([np.sin(angle), -np.cos(angle)], 1) * side
            bulge = ((points - middle[:, None]) * normal[:, None]).sum(2)
            at = middle + normal * (bulge.max(1) + face.height / 2 + 0.1 * self.zoom)[:, None]
            dislike = (
                np.ptp(bulge, axis=1) / face.height * 3 + abs(starts / river.length - 0.45) + abs(angle) / 2
            )
            spots.append(np.column_stack([at, np.degrees(angle), dislike]))
        return self._place(face, np.vstack(spots), partial(self._hidden, 0.25))
