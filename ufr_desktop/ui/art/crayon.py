"""Wax crayon. A stroke is a small picture, in which wax sticks where the pressure beats the paper's tooth."""

import math
import random
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from ufr_desktop.ui.art import colours, paper

WIDTH = 0.215  # in milepost spacings, as is everything here
_THINNEST = 3.1  # pixels
_VARIANTS = 8
_STROKE = QRectF(-0.125, -0.25, 1.25, 0.5)  # around a line from (0, 0) to (1, 0)
_MARK_RADIUS = 0.15
_MARKS_FROM = 11  # the zoom below which a mark would only be a blot


def _pressure(variant: int, detail: int) -> paper.Field:
    rows, columns = round(_STROKE.height() * detail), round(_STROKE.width() * detail)
    x = (_STROKE.left() + (np.arange(columns, dtype=np.float32) + 0.5) / detail)[None, :]
    y = (_STROKE.top() + (np.arange(rows, dtype=np.float32) + 0.5) / detail)[:, None]
    hand = random.Random(variant)
    along = x.clip(0, 1)
    wobble = hand.uniform(-0.028, 0.028) * np.sin(np.pi * along)
    wobble += hand.uniform(-0.014, 0.014) * np.sin(2 * np.pi * along)
    weight = 1 + 0.09 * np.sin(hand.uniform(4, 9) * along + hand.uniform(0, 6))
    away = np.hypot(x - along, y - wobble) / (0.6 * WIDTH * weight)
    pressure: paper.Field = (1 - away**2.2).clip(0, 1)
    return pressure


def _mark_pressure(key: str, detail: int, rows: int, columns: int) -> paper.Field:
    stencil = QImage(columns, rows, QImage.Format.Format_Grayscale8)
    stencil.fill(0)
    with QPainter(stencil) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(columns / 2, rows / 2)
        painter.scale(_MARK_RADIUS * detail * 1.25, _MARK_RADIUS * detail * 1.25)
        painter.strokePath(colours.mark(key), colours.pen("white", 0.7 if key == "red" else 0.42))
    pixels = np.frombuffer(stencil.constBits(), np.uint8).reshape(rows, -1)[:, :columns]
    return pixels.astype(np.float32) * np.float32(0.95 / 255)


@lru_cache(maxsize=400)
def _stroke(key: str, variant: int, marked: bool, detail: int) -> QImage:
    pressure = _pressure(variant, detail)
    rows, columns = pressure.shape
    if marked:
        pressure = np.maximum(pressure, _mark_pressure(key, detail, rows, columns))
    tooth = 0.62 * paper.noise(rows, columns, max(1, detail / 34), variant)
    tooth += 0.38 * paper.noise(rows, columns, max(1, detail / 80), variant + _VARIANTS)
    wax = ((pressure * 0.76 - tooth) * 5.5 + 0.7).clip(0, 1) * (pressure * 8).clip(0, 1)
    smooth = min(1.0, (13 / detail) ** 1.5)  # from afar the specks run together
    cover = wax * (1 - smooth) + (pressure * 1.8).clip(0, 1) * smooth
    shade = paper.channels(colours.colour(key)) * (0.9 + 0.22 * tooth[..., None])
    return paper.image(shade.astype(np.float32), cover * np.float32(0.96))


def draw(painter: QPainter, a: QPointF, b: QPointF, key: str, seed: int, zoom: float, marked: bool) -> None:
    """One section in a company's crayon, on a painter that works in milepost spacings."""
    thickness = max(1.0, _THINNEST / (WIDTH * zoom))
    pixels = zoom * painter.device().devicePixelRatioF() * thickness
    detail = min(256, max(16, 2 ** math.ceil(math.log2(pixels * 0.85))))
    dx, dy = b.x() - a.x(), b.y() - a.y()
    across = thickness / (math.hypot(dx, dy) or 1) * (1 if seed // _VARIANTS % 2 else -1)
    board = painter.worldTransform()
    painter.setWorldTransform(QTransform(dx, dy, -dy * across, dx * across, a.x(), a.y()), True)
    painter.drawImage(_STROKE, _stroke(key, seed % _VARIANTS, marked and zoom >= _MARKS_FROM, detail))
    painter.setWorldTransform(board)
