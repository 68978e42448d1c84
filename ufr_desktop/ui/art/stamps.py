"""Small drawings that recur in every frame, kept as images."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter


@lru_cache(maxsize=256)
def _image(
    sketch: Callable[..., None], what: tuple[Hashable, ...], box: tuple[float, ...], scale: float
) -> QImage:
    left, top, width, height = box
    image = QImage(
        math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / width, image.height() / height)
        painter.translate(-left, -top)
        sketch(*what, painter)
    return image


def stamp(painter: QPainter, box: QRectF, sketch: Callable[..., None], *what: Hashable) -> QImage:
    """An image of `sketch(*what, painter)` within `box`, fine enough for the painter's present scale."""
    scale = 1.4 * math.sqrt(abs(painter.deviceTransform().determinant()))
    scale = 2 ** (math.ceil(2 * math.log2(scale)) / 2)
    return _image(sketch, what, (box.x(), box.y(), box.width(), box.height()), scale)


def draw(painter: QPainter, box: QRectF, sketch: Callable[..., None], *what: Hashable) -> None:
    painter.drawImage(box, stamp(painter, box, sketch, *what))
