"""Where tags and pieces stand, so that they hide no name. Everything here is in pixels."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

Boxes = NDArray[np.float64]  # a row for each: left, top, right, bottom

_TURNS = np.radians([270, 90, 0, 180, 315, 225, 45, 135, 292, 248, 68, 112, 338, 202, 22, 158])  # best first
_WAYS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], 1)
_TAG_RINGS = np.array([0, 0.4, 0.9, 1.5, 2.2, 3.3, 4.4, 5.5, 7])  # in heights of the tag
_PIECE_RINGS = np.array([0.35, 0.7, 1.5, 2, 2.5, 3, 3.6, 5])  # in radii
_PIECE_OFFSETS = np.vstack([[0, 0], (_PIECE_RINGS[:, None, None] * _WAYS).reshape(-1, 2)])
_PIECES_APART = 2.45
# The pin from each of those offsets to the milepost, as a row of boxes.
_PINS = np.tile(_PIECE_OFFSETS[:, None] * np.linspace(0.15, 0.75, 5)[:, None], 2) + 0.23 * np.array(
    [-1, -1, 1, 1]
)


def boxes_of(rectangles: Iterable[QRectF]) -> Boxes:
    return np.array([(box.left(), box.top(), box.right(), box.bottom()) for box in rectangles]).reshape(-1, 4)


def _hidden(spots: Boxes, boxes: Boxes) -> NDArray[np.float64]:
    """For each spot, how much of the boxes it covers: clipping a corner is better than hiding a word."""
    low, high = spots[:, :2].min(0), spots[:, 2:].max(0)
    boxes = boxes[((boxes[:, 2:] > low) & (boxes[:, :2] < high)).all(1)]
    both = np.minimum(spots[:, None, 2:], boxes[:, 2:]) - np.maximum(spots[:, None, :2], boxes[:, :2])
    letter = (boxes[:, 3] - boxes[:, 1]).clip(0.01) ** 2  # about two letters of a name
    return np.asarray(np.sqrt(both.clip(0).prod(2) / letter).sum(1))


def place_tag(box: QRectF, at: QPointF, clear: float, window: QRectF, tags: Boxes, names: Boxes) -> QRectF:
    """Near the point and in the window; off other tags if at all possible, and then off names."""
    half, point = np.array([box.width(), box.height()]) / 2, np.array([at.x(), at.y()])
    off = (clear + _TAG_RINGS * box.height())[:, None, None] * _WAYS
    centres = (point + off + half * (_WAYS * 1.5).clip(-1, 1)).reshape(-1, 2)
    (room,) = boxes_of([window])
    corners = np.maximum(np.minimum(centres - half, room[2:] - 2 * half), room[:2]).round()
    spots = np.hstack([corners, corners + 2 * half])
    on_point = ((spots[:, :2] < point) & (spots[:, 2:] > point)).all(1)
    far = (_TAG_RINGS[:, None] + np.linspace(0, 0.2, len(_WAYS))).ravel()
    price = 40 * (on_point + (_hidden(spots, tags + np.array([-1, -1, 1, 1])) > 0)) + 5 * _hidden(
        spots, names
    )
    return QRectF(QPointF(*corners[(price + far).argmin()]), box.size())


def place_piece(at: QPointF, radius: float, parts: Boxes, pieces: list[QPointF], names: Boxes) -> QPointF:
    """How many radii from its milepost a piece stands. Its `parts` lie around its centre, also in radii."""
    x, y = at.x(), at.y()
    others = np.array([(other.x() - x, other.y() - y) for other in pieces]).reshape(-1, 2) / radius
    names = (names - (x, y, x, y)) / radius
    if (np.hypot(*others.T) >= _PIECES_APART).all() and not _hidden(parts, names).any():
        return QPointF()
    spots = (np.tile(_PIECE_OFFSETS, 2)[:, None] + parts).reshape(-1, 4)
    price = 0.7 * np.hypot(*_PIECE_OFFSETS.T) + 5 * _hidden(spots, names).reshape(-1, len(parts)).sum(1)
    price += 2 * _hidden(_PINS.reshape(-1, 4), names).reshape(len(_PINS), -1).sum(1)
    price += 100 * (np.hypot(*(_PIECE_OFFSETS - others[:, None]).T) < _PIECES_APART).sum(1)
    return QPointF(*_PIECE_OFFSETS[price.argmin()])
