"""Watercolour: small soft pictures of the land and the sea, which are stretched under the line work."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from ufr_desktop.boards.model import Terrain
from ufr_desktop.ui.art import paper
from ufr_desktop.ui.board.display_list import grown, path_of
from ufr_desktop.ui.board.printing.geography import Geography
from ufr_desktop.ui.board.printing.style import BoardStyle

_DETAIL = 5  # pixels to a milepost spacing
_MOST_PIXELS = 400_000
TERRAIN_WASHES = {
    Terrain.DESERT: ("#f2cd78", 0.5),
    Terrain.FOREST: ("#a3c283", 0.42),
    Terrain.MOUNTAIN: ("#d3b07e", 0.36),
    Terrain.JUNGLE: ("#7cc0a0", 0.45),
    Terrain.ALPINE: ("#c3cad9", 0.6),
    Terrain.VOLCANO: ("#d9825b", 0.9),
    Terrain.ROCK: ("#9a8c88", 0.85),
}
_ROCK = "#ab9d94"


def region_tints(geography: Geography, style: BoardStyle) -> dict[str, str]:
    """No two neighbours alike, and each tint used about as often."""
    regions = sorted(
        {
            milepost.region
            for milepost in geography.board.posts
            if milepost.region and not milepost.underground
        }
    )
    graph: dict[str, set[str]] = {region: set() for region in regions}
    for _, a, b in geography.borders:
        graph.setdefault(a, set()).add(b)
        graph.setdefault(b, set()).add(a)
    tints: dict[str, str] = {}
    for region in sorted(graph, key=lambda name: -len(graph[name])):
        beside, used = [tints.get(neighbour) for neighbour in graph[region]], list(tints.values())
        tints[region] = min(style.regions, key=lambda tint: (beside.count(tint), used.count(tint)))
    return tints


class Washes:
    def __init__(self, geography: Geography, style: BoardStyle, extent: QRectF) -> None:
        self._geography, self._style, self._extent = geography, style, extent
        self._detail = min(_DETAIL, math.sqrt(_MOST_PIXELS / (extent.width() * extent.height())))
        self._rows, self._columns = (
            math.ceil(length * self._detail) for length in (extent.height(), extent.width())
        )
        canvas = self._canvas("black")
        with QPainter(canvas) as painter:
            self._place(painter)
            painter.fillPath(path_of(geography.land), QColor("white"))
        self._dry = self._pixels(canvas)[..., :1] / np.float32(255)
        clouds = [paper.noise(self._rows, self._columns, cell, cell) * cell**0.5 for cell in (3, 9, 37)]
        self._mottle = (np.sum(clouds, axis=0)[..., None] / 10.8 - 0.5).astype(np.float32)

    def _canvas(self, colour: str) -> QImage:
        canvas = QImage(self._columns, self._rows, QImage.Format.Format_RGBX8888)
        canvas.fill(QColor(colour))
        return canvas

    def _place(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(self._detail, self._detail)
        painter.translate(-self._extent.topLeft())

    def _pixels(self, canvas: QImage) -> paper.Field:
        pixels = np.frombuffer(canvas.constBits(), np.uint8).reshape(self._rows, self._columns, 4)
        return pixels[..., :3].astype(np.float32)

    def _brush(self, colours: paper.Field) -> QBrush:
        age = (15, 19, 29) if self._style.fantasy else (9, 11, 17)
        brush = QBrush(paper.image(colours + self._mottle * np.array(age, np.float32)))
        brush.setTransform(
            QTransform(1 / self._detail, 0, 0, 1 / self._detail, self._extent.x(), self._extent.y())
        )
        return brush

    def paper(self) -> QBrush:
        return self._brush(paper.channels(self._style.paper))

    def land(self, tints: dict[str, str]) -> QBrush:
        base = paper.channels(self._style.land)
        mixed: dict[tuple[str, Terrain], paper.Field] = {}
        colours = np.tile(base, (self._rows, self._columns, 1))
        reach = 0.55 * self._detail
        if inset := self._geography.inset:  # solid rock, out of which the ground cuts the corridors
            box = grown(inset, 0.5).translated(-self._extent.topLeft())
            left, top, right, bottom = (
                round(edge * self._detail) for edge in (box.left(), box.top(), box.right(), box.bottom())
            )
            colours[top:bottom, left:right] = paper.channels(_ROCK)
        for post in self._geography.board.posts:
            if post.terrain is Terrain.SEA or post.underground:
                continue
            key = post.region, post.terrain
            if key not in mixed:
                under = (
                    base
                    + (paper.channels(tints.get(post.region, self._style.land)) - base)
                    * self._style.region_wash
                )
                wash, strength = TERRAIN_WASHES.get(post.terrain, ("white", 0))
                mixed[key] = under + (paper.channels(wash) - under) * strength
            x, y = (
                (post.at[0] - self._extent.x()) * self._detail,
                (post.at[1] - self._extent.y()) * self._detail,
            )
            colours[round(y - reach) : round(y + reach), round(x - reach) : round(x + reach)] = mixed[key]
        colours = paper.blurred(colours, 2)
        if self._style.fantasy:
            inside = np.float32(1) - paper.blurred(self._dry, 2)
            shore = np.where(paper.blurred(self._dry, 1) > 0.01, inside, 0).astype(np.float32)
            colours -= shore * np.array((24, 34, 50), np.float32)
        return self._brush(colours)

    def sea(self) -> QBrush:
        near = (0.9 * paper.blurred(self._dry, 3) + 1.3 * paper.blurred(self._dry, 9)).clip(0, 1)
        deep, shallow = paper.channels(self._style.sea), paper.channels(self._style.shallows)
        return self._brush(deep + (shallow - deep) * near)
