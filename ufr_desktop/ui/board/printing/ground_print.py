"""What a bundled board's first drawing would spend most on, done beforehand: its background and lettering."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QTransform

from ufr_desktop.boards.model import Board
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.board.printing.labels import Outcome

ZOOM, RATIO = 10, 1.6  # it is drawn as for that zoom, on a screen with that many pixels to each
LETTERING_STEPS = range(-7, 6)
FINEST = 13  # device pixels to a milepost spacing; any closer, it would look soft


def digest(*facts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(facts)).hexdigest()[:24]


@lru_cache(maxsize=4)
def ground_file(board: Board) -> Path:
    """`packaging/prints.py` makes these. A board that differs in anything that is drawn has none."""
    places = (board.posts, board.gaps, board.cities, board.ports, board.corners)
    links = (board.ferries, board.sea_links, board.tunnels, board.magic_links)
    name = digest(board.name, board.realm, places, links, board.art)
    return bundled("assets", "prints", f"ground-{name}.jpg")


def lettering_file(board: Board) -> Path:
    """Where its labels went, at each step of zoom at which the whole board may be in view."""
    return ground_file(board).with_suffix(".msgpack")


def known_lettering(board: Board, step: int) -> list[Outcome]:
    if step not in LETTERING_STEPS or not (path := lettering_file(board)).exists():
        return []
    steps = msgspec.msgpack.decode(path.read_bytes(), type=dict[int, msgspec.Raw])
    return msgspec.msgpack.decode(steps[step], type=list[Outcome])


class GroundPrint:
    def __init__(self, board: Board, extent: QRectF) -> None:
        """The print is read on another thread, while the table is being laid out."""
        self._extent, path, reader = extent, str(ground_file(board)), ThreadPoolExecutor(1)
        self._read = reader.submit(lambda: QImageReader(path).read())
        reader.shutdown(wait=False)
        self._shrunk: tuple[float, QImage] = (0, QImage())

    def paint(self, painter: QPainter, zoom: float) -> bool:
        """False if there is no print, or it is too coarse for this zoom."""
        ratio = painter.device().devicePixelRatioF()
        if zoom * ratio > FINEST or (image := self._read.result()).isNull():
            return False
        if self._shrunk[0] != zoom * ratio:
            size = (self._extent.size() * zoom * ratio).toSize()
            self._shrunk = (
                zoom * ratio,
                image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation),
            )
        corner = painter.worldTransform().map(self._extent.topLeft()) * ratio
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawImage(QPointF(corner.toPoint()), self._shrunk[1])
        painter.restore()
        return True
