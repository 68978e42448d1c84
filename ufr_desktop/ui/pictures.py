"""Writing a picture as PNG."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind, first_bytes, write_file

BOARD_WIDTH = 2400
PNG = FileKind("a PNG picture", lambda path: first_bytes(path, 8) == b"\x89PNG\r\n\x1a\n")


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def write_png(image: QImage, path: Path, replaces: FileKind = PNG) -> None:
    """The file appears whole or not at all."""
    if path.suffix.lower() == ".ufr":
        raise BadInput(f"{path}: that is the name of a saved game. Give the picture a name ending in .png.")
    if not (data := png(image)):
        raise BadInput(f"{path}: the picture could not be drawn.")
    write_file(path, data, replaces)
