"""Where the title, legend and compass rose go: in free water or spare paper, or else in a new margin."""

import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF

from ufr_desktop.boards.model import Terrain
from ufr_desktop.ui.board.geography import BORDER, Geography
from ufr_desktop.ui.board.plate import area_of, around, grown

HEADING_SIZE = QSizeF(12, 1.9)
_MARGIN = 0.6
_STEP = 0.5


@dataclass
class Layout:
    extent: QRectF  # the whole sheet
    panels: dict[str, QRectF] = field(default_factory=dict)


def _heading(inset: QRectF) -> QRectF:
    """The Underground's name plate, on its upper edge."""
    plate = QRectF(QPointF(), HEADING_SIZE * min(1, inset.width() / HEADING_SIZE.width()))
    plate.moveCenter(QPointF(inset.center().x(), inset.top() - plate.height() / 2 + 0.15))
    return plate


class _Room:
    """A grid over the sheet, which knows what covering each spot would hide."""

    def __init__(self, geography: Geography, body: QRectF) -> None:
        self._geography, self.body = geography, body
        self._x, self._y = np.meshgrid(
            np.arange(body.left(), body.right(), _STEP) + _STEP / 2,
            np.arange(body.top(), body.bottom(), _STEP) + _STEP / 2,
        )
        board, frame = geography.board, geography.frame
        self.framed = self.inside(frame)
        self.land = shapely.contains_xy(geography.land, self._x, self._y)
        self.sailed = np.zeros_like(self.land)
        self.taken = self.inside(grown(frame, BORDER + 0.3)) & ~self.inside(grown(frame, -0.6))
        for post in board.posts:
            self._cover(
                self.sailed if post.terrain is Terrain.SEA else self.taken,
                post.at,
                0.6 + (post.terrain is not Terrain.SEA),
            )
        for ferry in board.ferries:
            for at in np.linspace(board.posts[ferry.ports[0]].at, board.posts[ferry.ports[1]].at, 16):
                self._cover(self.taken, at, 1.2)
        for corner in board.corners.values():
            self.taken |= self.inside(around(QPointF(*board.posts[corner].at), 3)) & self.framed
        for caption in board.art.captions:
            self._cover(self.taken, caption.at, 1)
        if geography.inset:
            self.taken |= self.inside(grown(geography.inset, BORDER + 0.3) | _heading(geography.inset))

    def inside(self, box: QRectF) -> NDArray[np.bool_]:
        return shapely.contains_xy(area_of(box), self._x, self._y)

    def _cover(self, grid: NDArray[np.bool_], at: tuple[float, float], reach: float) -> None:
        x, y, cells = (at[0] - self.body.left()) / _STEP, (at[1] - self.body.top()) / _STEP, reach / _STEP
        grid[
            max(0, round(y - cells)) : max(0, round(y + cells)),
            max(0, round(x - cells)) : max(0, round(x + cells)),
        ] = True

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
        x, y = (it[: hits.shape[0], : hits.shape[1]] - _STEP / 2 for it in (self._x, self._y))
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


def lay_out(geography: Geography, needed: dict[str, QSizeF], afloat: dict[str, QSizeF]) -> Layout:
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
    return Layout(grown(body, _MARGIN), panels)


def _arrange(
    room: _Room, needed: dict[str, QSizeF], afloat: dict[str, QSizeF], scale: float, inset: QRectF | None
) -> dict[str, QRectF] | None:
    panels = {"heading": _heading(inset)} if inset else {}
    home = QPointF(inset.center().x(), room.body.top()) if inset else room.body.topLeft()
    for name, size in (needed | afloat).items():
        ways = [True, False] if name == "rose" else [name in afloat]
        for on_water, shrunk in ((way, part) for way in ways for part in (1, 0.9, 0.8, 0.7)):
            if spot := room.find(size * scale * shrunk, room.open_water() if on_water else home, on_water):
                panels[name] = spot
                break
        else:
            if name in needed or name == "rose":
                return None
    return panels
