"""The mileposts, over the crayon. Thousands may be in view, so each symbol is drawn once and stamped."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from ufr_desktop.boards.model import Board, Terrain
from ufr_desktop.ui.art import symbols
from ufr_desktop.ui.board.display_list import Steps, grown
from ufr_desktop.ui.board.posts import Posts

_PHASES = 3  # stamps for each pixel each way; whole pixels would make a small lattice look uneven
_PHASES_UNDER = 40  # device pixels to a milepost spacing
_REACH = 0.47
_LANDMARKS = (Terrain.PORT, Terrain.ENTRANCE, Terrain.VOLCANO, *symbols.CITY_RADIUS)


def enlargement(terrain: Terrain, zoom: float) -> float:
    """From afar, symbols are drawn larger than life, and landmarks most of all."""
    if terrain in _LANDMARKS:
        return min(max(1, (22 / zoom) ** 0.42), 1.8)
    return min(max(1, (26 / zoom) ** 0.25), 1.3)


@lru_cache(maxsize=200)
def _stamp(terrain: Terrain, port: bool, zoom: float, ratio: float, x: float, y: float) -> tuple[QImage, int]:
    """With its centre `x` and `y` past the middle pixel, which is the number returned."""
    scale = zoom * ratio * enlargement(terrain, zoom)
    half = math.ceil(_REACH * scale) + 1
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half + x, half + y)
        painter.scale(scale, scale)
        if terrain not in (*_LANDMARKS, Terrain.MAJOR_CITY):
            painter.setOpacity(min(1, 0.25 + zoom / 24))  # from afar the track and the names matter more
        symbols.SYMBOLS[terrain](painter)
        if port and terrain is not Terrain.PORT:
            symbols.harbour(painter)
    return image, half


def paint_mileposts(painter: QPainter, board: Board, posts: Posts, area: QRectF, zoom: float) -> Steps:
    ratio = painter.device().devicePixelRatioF()
    scale, world = zoom * ratio, painter.worldTransform()
    phases = _PHASES if scale < _PHASES_UNDER else 1
    seen = sorted(posts.within(grown(area, 1)), key=lambda post: board.posts[post].terrain in _LANDMARKS)
    spots = (posts.xy[seen] * scale * phases).round().astype(int)
    left, top = round(world.dx() * ratio), round(world.dy() * ratio)
    painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    for number, (post, (x, y)) in enumerate(zip(seen, spots.tolist(), strict=True)):
        terrain = board.posts[post].terrain
        image, half = _stamp(
            terrain, post in board.ports, zoom, ratio, x % phases / phases, y % phases / phases
        )
        painter.drawImage(left + x // phases - half, top + y // phases - half, image)
        if number % 8 == 0:
            yield
    painter.setWorldTransform(world)
