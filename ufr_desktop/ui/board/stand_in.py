"""What stands in for a board in the moment before it has tiles.

That is the position's own picture if one was kept. Otherwise plain track is laid over a bundled
board's print, or over a flat draft of any other board.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPainterPath

from ufr_desktop import __version__
from ufr_desktop.boards.model import Board, Section, Terrain, ends
from ufr_desktop.core.files import OWN_FILE, CannotWrite, write_file
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.art.colours import CITY_RED, INK, pen
from ufr_desktop.ui.board.display_list import polygon
from ufr_desktop.ui.board.printing.artwork import Artwork
from ufr_desktop.ui.board.printing.ground_print import digest
from ufr_desktop.ui.board.printing.style import STYLES

KEPT = 16  # pictures
_WIDTH = 1000
_QUALITY = 95
_JPEG_END = b"\xff\xd9"


def picture(artwork: Artwork, track: Mapping[Section, str]) -> QImage:
    """Over the artwork's whole extent."""
    if not (kept := _read(_file(artwork.board, track))).isNull():
        return kept
    if (image := _read(print_file(artwork.board))).isNull():
        image = _draft(artwork)
    with _painting(image, artwork) as painter:
        _paint_track(painter, artwork, track)
    return image


@lru_cache(maxsize=4)
def print_file(board: Board) -> Path:
    """`packaging/prints.py` makes these for the bundled boards."""
    return bundled("assets", "prints", f"{digest(board.name, board.posts, board.cities, board.art)}.jpg")


def keep(board: Board, track: Mapping[Section, str], image: QImage) -> None:
    """For the next time that this position is opened. A picture that cannot be kept is no loss."""
    path = _file(board, track)
    with suppress(OSError, CannotWrite):
        path.parent.mkdir(parents=True, exist_ok=True)
        others = sorted(
            set(path.parent.glob("*.jpg")) - {path}, key=lambda picture: -picture.stat().st_mtime_ns
        )
        for old in others[KEPT - 1 :]:
            old.unlink()
        buffer = QBuffer()
        writer = QImageWriter(buffer, b"jpeg")
        writer.setQuality(_QUALITY)
        if writer.write(image):
            write_file(path, bytes(buffer.data().data()), OWN_FILE)


def _file(board: Board, track: Mapping[Section, str]) -> Path:
    name = digest(__version__, print_file(board).stem, sorted(track.items()))
    return user_folder("cache", "pictures", f"{name}.jpg")


def _read(path: Path) -> QImage:
    """Null unless it is whole: Qt would show a JPEG that is cut short, with the rest grey."""
    with suppress(OSError):
        if (data := path.read_bytes()).endswith(_JPEG_END):
            return QImage.fromData(data)
    return QImage()


@contextmanager
def _painting(image: QImage, artwork: Artwork) -> Iterator[QPainter]:
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / artwork.extent.width(), image.height() / artwork.extent.height())
        painter.translate(-artwork.extent.topLeft())
        yield painter


def _draft(artwork: Artwork) -> QImage:
    board, style = artwork.board, STYLES[artwork.board.realm]
    size = artwork.extent.size().scaled(_WIDTH, _WIDTH, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size.toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(style.paper))
    with _painting(image, artwork) as painter:
        painter.fillRect(artwork.geography.frame, QColor(style.sea))
        artwork.geography.paint_land(painter, QColor(style.land), QColor(style.sea))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(style.trim, 0.3))
        painter.drawRects(artwork.geography.frames)
        painter.setPen(pen(INK, 0))
        painter.drawPoints(
            polygon(milepost.at for milepost in board.posts if milepost.terrain is not Terrain.SEA)
        )
        for city in board.cities.values():
            painter.setPen(pen(CITY_RED, 1.8 if city.major else 0.8))
            painter.drawPoint(artwork.posts.points[city.centre])
    return image


def _paint_track(painter: QPainter, artwork: Artwork, track: Mapping[Section, str]) -> None:
    lines: dict[str, QPainterPath] = defaultdict(QPainterPath)
    for pair, colour in track.items():
        a, b = ends(pair)
        lines[colour].moveTo(artwork.posts.points[a])
        lines[colour].lineTo(artwork.posts.points[b])
    for colour, line in lines.items():
        flat = pen(colours.colour(colour), 0.24)
        flat.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.strokePath(line, flat)
