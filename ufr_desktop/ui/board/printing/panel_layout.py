"""Where the title, legend and compass rose go: in free water or spare paper, or else in a new margin."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from ufr_desktop.boards.model import Terrain
from ufr_desktop.ui.board.display_list import around, grown
from ufr_desktop.ui.board.printing.geography import BORDER, Geography

HEADING_SIZE = QSizeF(12, 1.9)
_MARGIN = 0.6
_STEP = 0.5


@dataclass
class PanelLayout:
    extent: QRectF  # the whole sheet
    panels: dict[str, QRectF] = field(default_factory=dict)


def _heading(inset: QRectF) -> QRectF:
    """The Underground's name plate, on its upper edge."""
    display_list = QRectF(QPointF(), HEADING_SIZE * min(1, inset.width() / HEADING_SIZE.width()))
    display_list.moveCenter(QPointF(inset.center().x(), inset.top() - display_list.height() / 2 + 0.15))
    return display_list


class _Room:
    """A grid over the sheet, which knows what covering each spot would hide."""

    def __init__(self, geography: Geography, body: QRectF) -> None:
        self.body = body
        self._x, self._y = np.meshgrid(
            np.arange(body.left(), body.right(), _STEP) + _STEP / 2,
            np.arange(body.top(), body.bottom(), _STEP) + _STEP / 2,
        )
        board, frame = geography.board, geography.frame
        self.framed = self.inside(frame)
        self.land = self._dry(geography)
        self.sailed = self._near(
            [milepost.at for milepost in board.posts if milepost.terrain is Terrain.SEA], 0.6
        )
        self.taken = self.inside(grown(frame, BORDER + 0.3)) & ~self.inside(grown(frame, -0.6))
        self.taken |= self._near(
            [milepost.at for milepost in board.posts if milepost.terrain is not Terrain.SEA], 1.6
        )
        crossings = [[board.posts[port].at for port in ferry.ports] for ferry in board.ferries]
        self.taken |= self._near([np.linspace(start, end, 16) for start, end in crossings], 1.2)
        for corner in board.corners.values():
            self.taken |= self.inside(around(QPointF(*board.posts[corner].at), 3)) & self.framed
        self.taken |= self._near([caption.at for caption in board.art.captions], 1)
        if geography.inset:
            self.taken |= self.inside(grown(geography.inset, BORDER + 0.3) | _heading(geography.inset))

    def _dry(self, geography: Geography) -> NDArray[np.bool_]:
        rows, columns = self._x.shape
        image = QImage(columns, rows, QImage.Format.Format_RGB32)
        image.fill(QColor("black"))
        with QPainter(image) as painter:
            painter.scale(1 / _STEP, 1 / _STEP)
            painter.translate(-self.body.topLeft())
            geography.paint_land(painter, QColor("white"), QColor("black"))
        return np.frombuffer(image.constBits(), np.uint32).reshape(rows, columns) & 0xFF > 0

    def inside(self, box: QRectF) -> NDArray[np.bool_]:
        x, y = self._x, self._y
        return (box.left() < x) & (x < box.right()) & (box.top() < y) & (y < box.bottom())

    def _near(self, points: ArrayLike, reach: float) -> NDArray[np.bool_]:
        """The spots in a square around any of the points."""
        at = (np.reshape(points, (-1, 2)) - (self.body.left(), self.body.top())) / _STEP
        boxes = np.hstack([at - reach / _STEP, at + reach / _STEP]).round().clip(0).astype(int)
        rows, columns = self._x.shape
        left, top, right, bottom = np.minimum(boxes, (columns, rows, columns, rows)).T
        corners = np.zeros((rows + 1, columns + 1), int)  # summed, they count the squares over each spot
        for y, x, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
            np.add.at(corners, (y, x), sign)
        return corners.cumsum(0).cumsum(1)[:-1, :-1] > 0

    def find(self, size: QSizeF, near: QPointF, afloat: bool) -> QRectF | None:
        """The free spot nearest `near`. What is `afloat` lies on open water, under any sea points."""
        rows, columns = math.ceil(size.height() / _STEP), math.ceil(size.width() / _STEP)
        blocked = self.taken | (self.land | ~self.framed if afloat else self.sailed)
        if rows > blocked.shape[0] or columns > blocked.shape[1]:
            return None

        def covered(grid: NDArray[np.bool_]) -> NDArray[np.int_]:
            sums = np.pad(grid.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
            return np.asarray(
                sums[rows:, columns:]
                - sums[:-rows, columns:]
                - sums[rows:, :-columns]
                + sums[:-rows, :-columns]
            )

        hits = covered(blocked)
        x, y = (axis[: hits.shape[0], : hits.shape[1]] - _STEP / 2 for axis in (self._x, self._y))
        away = np.hypot(x + size.width() / 2 - near.x(), y + size.height() / 2 - near.y())
        cost = np.where(hits == 0, away + covered(self.land) * 0.3, np.inf)
        best = np.unravel_index(cost.argmin(), cost.shape)
        if hits[best]:
            return None
        spot = QRectF(QPointF(x[best], y[best]), size)
        self.taken |= self.inside(grown(spot, 0.6))
        return spot

    def open_water(self) -> QPointF:
        """The point of the sea that is furthest from the land, the frame and the panels."""
        free = ~(self.taken | self.land) & self.framed
        while (
            inner := free
            & np.roll(free, 1, 0)
            & np.roll(free, -1, 0)
            & np.roll(free, 1, 1)
            & np.roll(free, -1, 1)
        ).any():
            free = inner
        best = np.unravel_index(free.argmax(), free.shape)
        return QPointF(self._x[best], self._y[best])


def lay_out(geography: Geography, needed: dict[str, QSizeF], afloat: dict[str, QSizeF]) -> PanelLayout:
    """`needed` panels and the rose always get a place; other things `afloat` only if the sea has room."""
    frame, inset = geography.frame, geography.inset
    body = grown(frame, BORDER) | (grown(inset, BORDER) | _heading(inset) if inset else QRectF())
    scale = min(max(math.sqrt(frame.width() * frame.height()) / 58, 0.4), 1.5)
    while (panels := _arrange(_Room(geography, body), needed, afloat, scale, inset)) is None:
        widest = max(size.width() for size in needed.values())
        stacked = sum(size.height() * scale + 1.5 for size in (*needed.values(), afloat["rose"]))
        body = QRectF(
            body.topLeft(), QSizeF(body.width() + widest * scale + 1.5, max(body.height(), stacked))
        )
    return PanelLayout(grown(body, _MARGIN), panels)


def _arrange(
    room: _Room, needed: dict[str, QSizeF], afloat: dict[str, QSizeF], scale: float, inset: QRectF | None
) -> dict[str, QRectF] | None:
    panels = {"heading": _heading(inset)} if inset else {}
    home = QPointF(inset.center().x(), room.body.top()) if inset else room.body.topLeft()
    for name, size in (needed | afloat).items():
        ways = [True, False] if name == "rose" else [name in afloat]
        near = {way: room.open_water() if way else home for way in ways}
        for on_water, shrunk in ((way, part) for way in ways for part in (1, 0.9, 0.8, 0.7)):
            if spot := room.find(size * scale * shrunk, near[on_water], on_water):
                panels[name] = spot
                break
        else:
            if name in needed or name == "rose":
                return None
    return panels
