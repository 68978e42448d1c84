"""Writing a picture as PNG."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSaveFile
from PySide6.QtGui import QImage, QImageWriter

from ufr_desktop.core.errors import BadInput

BOARD_WIDTH = 2400


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def write_png(image: QImage, path: Path) -> None:
    """The file appears whole or not at all."""
    if path.suffix.lower() == ".ufr":
        raise BadInput(f"{path}: that is the name of a saved game. Give the picture a name ending in .png.")
    file = QSaveFile(str(path))
    if not (file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(png(image)) > 0 and file.commit()):
        raise BadInput(f"{path}: the picture cannot be written: {file.errorString()}")
