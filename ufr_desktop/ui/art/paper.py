"""Noise, blur and the grain of paper."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

Field = NDArray[np.float32]  # rows, columns and perhaps channels

GRAIN_SIDE = 256


def blurred(field: Field, radius: int) -> Field:
    """Two box blurs each way, which wrap around so that a texture still tiles."""
    for axis in (0, 1, 0, 1):
        total = field.copy()
        for shift in range(1, radius + 1):
            total += np.roll(field, shift, axis) + np.roll(field, -shift, axis)
        field = total / np.float32(2 * radius + 1)
    return field


def noise(rows: int, columns: int, cell: float, seed: int) -> Field:
    """Smooth noise from 0 to 1, with blots about `cell` pixels across."""
    shape = (int(rows / cell) + 2, int(columns / cell) + 2)
    field = np.random.default_rng(seed).random(shape, dtype=np.float32)
    for count in (rows, columns):
        at = np.arange(count, dtype=np.float32) / cell
        whole = at.astype(int)
        part = (at % 1)[:, None]
        part = part * part * (3 - 2 * part)
        field = (field[whole] * (1 - part) + field[whole + 1] * part).T
    return field


def channels(colour: QColor | str) -> Field:
    shade = QColor(colour)
    return np.array([shade.red(), shade.green(), shade.blue()], dtype=np.float32)


def image(colours: Field, opacity: Field | None = None) -> QImage:
    """From red, green and blue up to 255, for each pixel or for all, and opacity up to 1."""
    rows, columns = (colours if opacity is None else opacity).shape[:2]
    pixels = np.empty((rows, columns, 4), dtype=np.uint8)
    pixels[..., :3] = colours.clip(0, 255)
    pixels[..., 3] = 255 if opacity is None else opacity.clip(0, 1) * 255
    data = pixels.tobytes()
    fast = QImage.Format.Format_RGB32 if opacity is None else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(data, columns, rows, QImage.Format.Format_RGBA8888).convertToFormat(fast)


@cache
def grain() -> QImage:
    """A translucent tile that gives whatever lies under it the tooth of paper."""
    specks = np.random.default_rng(7).standard_normal((GRAIN_SIDE, GRAIN_SIDE), dtype=np.float32)
    tooth = 0.4 * specks + 2.2 * blurred(specks, 1)
    shade = np.where(tooth[..., None] > 0, channels("#6b5230"), channels("#ffffff"))
    return image(shade, np.abs(tooth) * np.where(tooth > 0, 0.035, 0.06).astype(np.float32))
