"""A view's cache of the drawn board. Missing tiles are drawn in short slices, while scaled ones stand in."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from ufr_desktop.ui.board.display_list import Steps, grown

SIDE = 256  # device pixels
_FEWEST_KEPT = 128  # tiles, of 256 KB each
_SCREENS_KEPT = 2.5
_OVERVIEW_WIDTH = 1000
_MOST_AREAS = 100
_FINEST_STAND_IN = 2  # times the scale in view; finer tiles would be too many to paint


class Level(NamedTuple):
    zoom: float
    ratio: float  # device pixels to a logical one

    @property
    def scale(self) -> float:
        return self.zoom * self.ratio


class CachedTile(NamedTuple):
    level: Level
    column: int
    row: int

    @property
    def area(self) -> QRectF:
        side = SIDE / self.level.scale
        return QRectF(self.column * side, self.row * side, side, side)


def covering(level: Level, area: QRectF) -> list[CachedTile]:
    if area.isEmpty():
        return []
    side = SIDE / level.scale
    columns = range(math.floor(area.left() / side), math.floor(area.right() / side) + 1)
    rows = range(math.floor(area.top() / side), math.floor(area.bottom() / side) + 1)
    return [CachedTile(level, column, row) for row in rows for column in columns]


def rectangles(region: QRegion) -> list[QRect]:
    """Qt paints several times faster through a rectangle than through a region."""
    return [region[number] for number in range(region.rectCount())]  # type: ignore[index]


class TileCache:
    def __init__(
        self,
        paint: Callable[[QPainter, QRectF, float], Steps],
        extent: QRectF,
        groundwork: Steps | None = None,
    ) -> None:
        """`groundwork` for a closer look is done once no tile is missing."""
        self._groundwork = groundwork
        self._paint, self._extent = paint, extent
        self._images: OrderedDict[CachedTile, QImage] = OrderedDict()  # the least recently wanted first
        self._stale: set[CachedTile] = set()
        self._overview = Level(_OVERVIEW_WIDTH / max(extent.width(), extent.height()), 1)
        self._settled: list[Level] = []  # the last two at which all in view was drawn, the latest first
        self._seen: list[CachedTile] = []
        self._wanted: list[CachedTile] = []
        self._job: tuple[CachedTile, Generator[None, None, None]] | None = None

    def __len__(self) -> int:
        return len(self._images)

    @property
    def capacity(self) -> int:
        return max(_FEWEST_KEPT, len(self._wanted), round(len(self._seen) * _SCREENS_KEPT))

    @property
    def sharp(self) -> bool:
        """Whether all that is in view is drawn and up to date."""
        return not any(self._missing(self._seen))

    def want(self, level: Level, area: QRectF) -> None:
        """Draw `area` first, from its middle outward; then the overview, and a rim to pan into."""
        side, seen = SIDE / level.scale, covering(level, area & self._extent)
        if set(seen) == set(self._seen):
            return

        x, y = area.center().x() / side - 0.5, area.center().y() / side - 0.5
        self._seen = sorted(seen, key=lambda tile: math.hypot(tile.column - x, tile.row - y))
        rim = covering(level, grown(area, side) & self._extent)
        self._wanted = list(dict.fromkeys([*self._seen, *covering(self._overview, self._extent), *rim]))
        for tile in reversed(self._wanted):
            if tile in self._images:
                self._images.move_to_end(tile)

    def spoil(self, areas: list[QRectF]) -> None:
        """The tiles that touch these areas stay on show until they have been drawn again."""
        if len(areas) > _MOST_AREAS:
            areas = [reduce(QRectF.united, areas)]
        for tile in self._images.keys() - self._stale:
            if any(map(tile.area.intersects, areas)):
                self._stale.add(tile)
        if self._job and any(map(self._job[0].area.intersects, areas)):
            self.stop()

    def stop(self) -> None:
        """Give up the tile in hand."""
        if self._job:
            self._job[1].close()
            self._job = None

    def _missing(self, tiles: list[CachedTile]) -> Iterator[CachedTile]:
        return (tile for tile in tiles if tile not in self._images or tile in self._stale)

    @property
    def busy(self) -> bool:
        return self._groundwork is not None or any(self._missing(self._wanted))

    def work(self, seconds: float, only_seen: bool = False) -> list[QRectF]:
        """Draw for about this long. Returns the areas of the tiles that it finished."""
        deadline, shown = time.perf_counter() + seconds, []
        if self._job and self._job[0] not in (self._wanted if self.sharp else self._seen):
            self.stop()
        while time.perf_counter() < deadline:
            if self._job is None:
                tile = next(self._missing(self._seen if only_seen else self._wanted), None)
                if tile is None:
                    if (
                        not only_seen
                        and self._groundwork
                        and all(time.perf_counter() < deadline for _ in self._groundwork)
                    ):
                        self._groundwork = None
                    break
                self._job = tile, self._draw(tile)
            tile, steps = self._job
            if all(time.perf_counter() < deadline for _ in steps):
                self._job = None
                shown.append(tile.area)
        if shown and self._seen and self.sharp:
            self._settled = list(dict.fromkeys([self._seen[0].level, *self._settled]))[:2]
        return shown

    def _draw(self, tile: CachedTile) -> Generator[None, None, None]:
        image = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(tile.level.ratio)
        with QPainter(image) as painter:
            painter.scale(tile.level.zoom, tile.level.zoom)
            painter.translate(-tile.area.topLeft())
            yield from self._paint(painter, tile.area, tile.level.zoom)
        image.setDevicePixelRatio(1)
        self._images[tile] = image
        self._images.move_to_end(tile)
        self._stale.discard(tile)
        while len(self._images) > self.capacity:
            wanted = set(self._wanted)
            spare = next(kept for kept in self._images if kept not in wanted)
            del self._images[spare]
            self._stale.discard(spare)

    def whole(self) -> QImage | None:
        """The whole board, as lately seen or else as the overview, if either is drawn and up to date."""
        for level in (*self._settled, self._overview):
            if not any(self._missing(covering(level, self._extent))):
                sheet = QRectF(
                    self._extent.topLeft() * level.scale, self._extent.size() * level.scale
                ).toRect()
                image = QImage(sheet.size(), QImage.Format.Format_RGB32)
                with QPainter(image) as painter:
                    self.show(painter, level, -sheet.topLeft(), image.rect())
                return image
        return None

    def show(self, painter: QPainter, level: Level, origin: QPoint, window: QRect) -> QRegion:
        """Paint `window`, in device pixels with the board's origin at `origin`. Returns what is left bare."""
        bare = QRegion(window)
        near = [settled for settled in self._settled if settled.scale < level.scale * _FINEST_STAND_IN]
        for source in dict.fromkeys([level, *(seen.level for seen in self._seen[:1]), *near, self._overview]):
            side = SIDE * level.scale / source.scale
            for part in rectangles(bare):
                painter.setClipRect(part)
                box = grown(QRectF(part.translated(-origin)), 0.5)
                area = QRectF(box.topLeft() / level.scale, box.size() / level.scale)
                for tile in covering(source, area & self._extent):
                    if (image := self._images.get(tile)) is not None:
                        left, top = round(tile.column * side), round(tile.row * side)
                        right, bottom = round((tile.column + 1) * side), round((tile.row + 1) * side)
                        target = QRect(left + origin.x(), top + origin.y(), right - left, bottom - top)
                        painter.drawImage(target, image)
                        bare -= QRegion(target & part)
        painter.setClipping(False)
        return bare
