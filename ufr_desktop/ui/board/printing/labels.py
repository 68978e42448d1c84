"""Placing labels so that none touches another or a city. Everything here is in pixels at one zoom."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from ufr_desktop.ui.art.colours import INK, pen
from ufr_desktop.ui.board.display_list import area_of, grown

Spots = NDArray[np.float64]  # a row for each: x, y, degrees clockwise, and how much it is disliked
Hides = Callable[[NDArray[np.float64]], NDArray[np.float64]]  # from each spot's corners to its price
Box = tuple[float, float, float, float]  # left, top, right, bottom
Owner = tuple[QPointF, float]  # the place that a label names, and its radius

# What came of trying to place a label: its text, width, and the x, y and angle that it got, if any.
Outcome = tuple[str, float, tuple[float, float, float] | None]

_GAP = 1  # pixels kept clear around a label
_OVER_THE_FRAME = 4  # a dislike, as in `Spots`
_SAME_WIDTH = 0.25  # pixels; another system's font engine may differ by this much
_UNKNOWN: Outcome = ("", math.inf, None)
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
# Where a label may stand around its place, as a direction and a dislike.
_SIDES = np.array(
    [
        *[(0, -1, 0), (0, 1, 0.5), (1, 0, 0.7), (-1, 0, 0.9)],
        *[(0.5, -1, 0.6), (-0.5, -1, 0.7), (0.5, 1, 0.9), (-0.5, 1, 1)],
        *[(1, -1, 1.2), (-1, -1, 1.3), (1, 1, 1.4), (-1, 1, 1.5)],
        *[(1, -0.5, 1), (1, 0.5, 1.1), (-1, -0.5, 1.2), (-1, 0.5, 1.3)],
    ]
)


class LabelFace(Struct, frozen=True):
    """What a label shows, drawn around the origin."""

    text: str
    width: float
    height: float
    paint: Callable[[QPainter], None]


@dataclass(frozen=True, eq=False)
class MapLabel:
    face: LabelFace
    centre: QPointF
    angle: float
    corners: NDArray[np.float64]
    leader: QLineF | None = None  # to its place, when it had to stand off

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.corners)

    @cached_property
    def box(self) -> Box:
        xs, ys = self.corners.T.tolist()
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def bounds(self) -> QRectF:
        left, top, right, bottom = self.box
        box = QRectF(left, top, right - left, bottom - top)
        return grown(
            box.united(QRectF(self.leader.p1(), self.leader.p2()).normalized()) if self.leader else box, 6
        )

    def paint_leader(self, painter: QPainter) -> None:
        """Dotted, so that nobody takes it for track."""
        if self.leader:
            painter.setPen(pen(INK, 1, (0.6, 2)))
            painter.drawLine(self.leader)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.centre)
        painter.rotate(self.angle)
        self.face.paint(painter)
        painter.restore()


def ring(face: LabelFace, at: QPointF, radius: float, square: bool, further: Sequence[float]) -> Spots:
    """Spots all round a round or square place, each of the distances `further` off it."""
    x, y, dislike = _SIDES.T
    reach = 1 if square else np.where(abs(x * y) == 1, 0.74, 1)
    off = np.array(further)[:, None]
    clear = (radius + off) * reach + _GAP + 0.5
    spots = np.zeros((len(off), len(x), 4))
    spots[..., 0] = at.x() + x * (face.width / 2 + clear)
    spots[..., 1] = at.y() + y * (face.height / 2 + clear)
    spots[..., 3] = dislike + off / face.height * 3
    return spots.reshape(-1, 4)


def nearby(at: QPointF, angle: float, step: float, steps: int = 3) -> Spots:
    """Spots at a point and in a grid around it."""
    x, y = (axis.ravel() for axis in np.mgrid[-steps : steps + 1, -steps : steps + 1])
    return np.stack([at.x() + x * step * 1.5, at.y() + y * step, 0 * x + angle, np.hypot(x, y)], 1)


class Choices(NamedTuple):
    """Where a label could stand if there were no others, the best first."""

    spots: Spots
    corners: NDArray[np.float64]  # four points for each spot
    low: NDArray[np.float64]  # the corners of the box around each
    high: NDArray[np.float64]


class Placer:
    def __init__(
        self, sheet: QRectF, frames: list[QRectF], obstacles: list[shapely.Polygon], known: Sequence[Outcome]
    ) -> None:
        """`known` are the `outcomes` of an earlier run, which stand while the labels are the same."""
        self.outcomes: list[Outcome] = []
        self._known = known
        self._sheet, self._frames = area_of(sheet), shapely.union_all([area_of(frame) for frame in frames])
        self._obstacles = shapely.STRtree(obstacles)
        shapely.prepare([self._sheet, self._frames])
        self.start_again([])

    def start_again(self, labels: list[MapLabel]) -> None:
        self.labels = labels
        self._boxes = np.array([label.box for label in labels]).reshape(-1, 4)

    def choices(
        self, face: LabelFace, spots: Spots, hides: Hides | None = None, framed: bool = False
    ) -> Choices:
        """`hides` prices what each spot would cover. A `framed` label never strays into the margin."""
        corners = _corners(face, spots)
        shapes = np.asarray(shapely.polygons(corners))
        free = shapely.contains(self._frames if framed else self._sheet, shapes)
        free[self._obstacles.query(shapes, "intersects")[0]] = False
        spots, shapes, corners = spots[free], shapes[free], corners[free]
        cost = spots[:, 3] + _OVER_THE_FRAME * ~shapely.contains(self._frames, shapes)
        order = (cost + hides(corners) if hides and len(shapes) else cost).argsort(kind="stable")
        return Choices(spots[order], corners[order], corners.min(1)[order], corners.max(1)[order])

    def place(
        self, face: LabelFace, choices: Callable[[], Choices], owner: Owner | None = None
    ) -> MapLabel | None:
        """At the best of its choices that no other label has taken."""
        text, width, spot = self._known[len(self.outcomes)] if self._known[len(self.outcomes) :] else _UNKNOWN
        if text != face.text or abs(width - face.width) > _SAME_WIDTH:
            self._known, spot = (), self._search(choices())
        self.outcomes.append((face.text, face.width, spot))
        if spot is None:
            return None
        x, y, angle = spot
        corners = _corners(face, np.array([spot]))[0]
        box = [*corners.min(0).tolist(), *corners.max(0).tolist()]
        self.labels.append(
            MapLabel(face, QPointF(x, y), angle, corners, _leader(box, *owner) if owner else None)
        )
        self._boxes = np.vstack([self._boxes, box])
        return self.labels[-1]

    def _search(self, choices: Choices) -> tuple[float, float, float] | None:
        low, high = choices.low, choices.high
        left, top, right, bottom = self._boxes.T
        near = (low[:, :1] <= right) & (high[:, :1] >= left) & (low[:, 1:] <= bottom) & (high[:, 1:] >= top)
        level = np.array([not label.angle for label in self.labels], dtype=bool)
        taken = (near & level).any(1) & (choices.spots[:, 2] == 0)  # level labels fill their boxes
        for number in np.flatnonzero(~taken).tolist():
            rivals = (self.labels[rival].shape for rival in near[number].nonzero()[0])
            if not any(shapely.Polygon(choices.corners[number]).intersects(rival) for rival in rivals):
                x, y, angle, _ = choices.spots[number].tolist()
                return x, y, angle
        return None


def _corners(face: LabelFace, spots: Spots) -> NDArray[np.float64]:
    turn = np.radians(spots[:, 2:3])
    x, y = (_CORNERS * (face.width + 2 * _GAP, face.height + 2 * _GAP)).T
    xs = spots[:, :1] + x * np.cos(turn) - y * np.sin(turn)
    ys = spots[:, 1:2] + x * np.sin(turn) + y * np.cos(turn)
    return np.stack([xs, ys], 2)


def _leader(box: list[float], at: QPointF, radius: float) -> QLineF | None:
    left, top, right, bottom = box
    line = QLineF(at, QPointF(min(max(at.x(), left + 2), right - 2), min(max(at.y(), top + 2), bottom - 2)))
    return (
        QLineF(line.pointAt(radius / line.length()), line.p2())
        if line.length() > radius * math.sqrt(2) + 0.55 * (bottom - top)
        else None
    )
