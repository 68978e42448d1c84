"""Where a plaque hides the least."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect, QRectF, QSize

Worth = NDArray[
    np.float64
]  # a row for each thing in sight: left, top, right, bottom, and the price of hiding it
_CELL = 4  # pixels
_PER_PIXEL = 0.0006  # the price of lying further from where it is wanted
_WORTH_MOVING = 0.8


def worth(boxes: Iterable[QRect | QRectF], price: float) -> Worth:
    return np.array([(box.left(), box.top(), box.right(), box.bottom(), price) for box in boxes]).reshape(
        -1, 5
    )


def clearest(size: QSize, area: QRect, things: Worth, near: QPoint, now: QPoint | None = None) -> QPoint:
    """The top left corner for something of that size. It stays where it is `now` unless that hides more."""
    shape = (
        np.maximum([(area.width() - size.width()) // _CELL, (area.height() - size.height()) // _CELL], 0) + 1
    )
    origin, extent = np.array([area.x(), area.y()]), np.array([size.width(), size.height()])
    # Each thing is hidden from a rectangle of corners, and a running sum adds up those rectangles.
    first = (np.floor((things[:, :2] - origin - extent) / _CELL) + 1).clip(0, shape).astype(int)
    after = (np.floor((things[:, 2:4] - origin) / _CELL) + 1).clip(0, shape).astype(int)
    edges = np.zeros(shape + 1)
    for xs, ys, sign in ((first, first, 1), (after, first, -1), (first, after, -1), (after, after, 1)):
        np.add.at(edges, (xs[:, 0], ys[:, 1]), sign * things[:, 4])
    hidden = edges.cumsum(0).cumsum(1)[:-1, :-1]
    x, y = np.indices(hidden.shape) * _CELL + origin[:, None, None]
    price = hidden + _PER_PIXEL * np.hypot(x + size.width() / 2 - near.x(), y - near.y())
    best = np.unravel_index(price.argmin(), price.shape)
    if now is not None and area.contains(QRect(now, size)):
        here = (now.x() - area.x()) // _CELL, (now.y() - area.y()) // _CELL
        if price[here] < price[best] + _WORTH_MOVING:
            return now
    return QPoint(int(x[best]), int(y[best]))
