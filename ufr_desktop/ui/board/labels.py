"""Placing labels so that none touches another or a city. Everything here is in pixels at one zoom."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from ufr_desktop.ui.art.colours import INK, pen
from ufr_desktop.ui.board.plate import area_of, grown

Spots = NDArray[np.float64]  # a row for each: x, y, degrees clockwise, and how much it is disliked

_GAP = 1  # pixels kept clear around a label
_OVER_THE_FRAME = 4  # a dislike, as in `Spots`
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


@dataclass(frozen=True)
class Face:
    """What a label shows, drawn around the origin."""

    text: str
    width: float
    height: float
    paint: Callable[[QPainter], None]


@dataclass(frozen=True, eq=False)
class Label:
    face: Face
    centre: QPointF
    angle: float
    shape: shapely.Polygon
    leader: QLineF | None = None  # to its place, when it had to stand off

    @cached_property
    def bounds(self) -> QRectF:
        left, top, right, bottom = self.shape.bounds
        box = QRectF(left, top, right - left, bottom - top)
        return grown(
            box.united(QRectF(self.leader.p1(), self.leader.p2()).normalized()) if self.leader else box, 6
        )

    def paint(self, painter: QPainter) -> None:
        painter.save()
        if self.leader:
            painter.setPen(pen(INK, 0.9))
            painter.drawLine(self.leader)
        painter.translate(self.centre)
        painter.rotate(self.angle)
        self.face.paint(painter)
        painter.restore()


def ring(face: Face, at: QPointF, radius: float, square: bool, further: Sequence[float]) -> Spots:
    """Spots all round a round or square place, each of the distances `further` off it."""
    x, y, dislike = _SIDES.T
    reach = 1 if square else np.where(abs(x * y) == 1, 0.74, 1)
    rings = []
    for off in further:
        clear = (radius + off) * reach + _GAP + 0.5
        across, down = x * (face.width / 2 + clear), y * (face.height / 2 + clear)
        rings.append(np.stack([at.x() + across, at.y() + down, 0 * x, dislike + off / face.height * 3], 1))
    return np.vstack(rings)


def nearby(at: QPointF, angle: float, step: float, steps: int = 3) -> Spots:
    """Spots at a point and in a grid around it."""
    x, y = (it.ravel() for it in np.mgrid[-steps : steps + 1, -steps : steps + 1])
    return np.stack([at.x() + x * step * 1.5, at.y() + y * step, 0 * x + angle, np.hypot(x, y)], 1)


class Placer:
    def __init__(self, sheet: QRectF, frames: list[QRectF], obstacles: list[shapely.Polygon]) -> None:
        self.labels: list[Label] = []
        self._sheet, self._frames = area_of(sheet), shapely.union_all([area_of(it) for it in frames])
        self._obstacles, self._taken = obstacles, list(obstacles)
        shapely.prepare([self._sheet, self._frames])

    def start_again(self, labels: list[Label]) -> None:
        self.labels, self._taken = labels, self._obstacles + [label.shape for label in labels]

    def place(
        self,
        face: Face,
        spots: Spots,
        hides: Callable[[NDArray[np.object_]], NDArray[np.float64]] | None = None,
        owner: tuple[QPointF, float] | None = None,
    ) -> Label | None:
        """At the best free spot. `hides` prices what each would cover; `owner` is a place and its radius."""
        turn = np.radians(spots[:, 2:3])
        x, y = (_CORNERS * (face.width + 2 * _GAP, face.height + 2 * _GAP)).T
        xs = spots[:, :1] + x * np.cos(turn) - y * np.sin(turn)
        ys = spots[:, 1:2] + x * np.sin(turn) + y * np.cos(turn)
        shapes = np.asarray(shapely.polygons(np.stack([xs, ys], 2)))
        free = shapely.contains(self._sheet, shapes)
        free[shapely.STRtree(self._taken).query(shapes, "intersects")[0]] = False
        spots, shapes = spots[free], shapes[free]
        if not len(spots):
            return None
        cost = spots[:, 3] + _OVER_THE_FRAME * ~shapely.contains(self._frames, shapes)
        best = int((cost + hides(shapes) if hides else cost).argmin())
        line = _leader(shapes[best], *owner) if owner else None
        self.labels.append(Label(face, QPointF(*spots[best, :2]), float(spots[best, 2]), shapes[best], line))
        self._taken.append(shapes[best])
        return self.labels[-1]


def _leader(shape: shapely.Polygon, at: QPointF, radius: float) -> QLineF | None:
    left, top, right, bottom = shape.bounds
    line = QLineF(at, QPointF(min(max(at.x(), left + 2), right - 2), min(max(at.y(), top + 2), bottom - 2)))
    return (
        QLineF(line.pointAt(radius / line.length()), line.p2())
        if line.length() > radius * math.sqrt(2) + 0.55 * (bottom - top)
        else None
    )
