"""A picture to trace: reading it safely, and laying it over the map."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QTransform

from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.editing.design import Design, Tracing

PICTURE_FILTER = "Pictures (*.png *.jpg *.jpeg *.bmp)"
MOST_BYTES = 60_000_000
MOST_PIXELS = 60_000_000
_KEPT_SIDE = 3600  # pixels
_FORMATS = (b"png", b"jpeg", b"jpg", b"bmp")


def read_picture(path: Path) -> QImage:
    """Upright, on white, and no larger than is worth keeping. Raises `BadInput`."""
    try:
        if not path.is_file():
            raise BadInput(f"{path}: there is no such file.")
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{path.name} is over the limit of {MOST_BYTES // 10**6} MB. Save a smaller copy.")
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    kind = reader.format().data()
    if kind not in _FORMATS:
        raise BadInput(f"{path.name} is not a PNG, JPEG or BMP picture. Save it as one of those.")
    width, height = reader.size().width(), reader.size().height()
    if width * height > MOST_PIXELS:
        raise BadInput(
            f"{path.name} has {width:,} by {height:,} pixels, over the limit of "
            f"{MOST_PIXELS // 10**6} million. Save a smaller copy."
        )
    cut_short = kind in (b"jpeg", b"jpg") and data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda")
    if cut_short or (image := reader.read()).isNull():
        raise BadInput(f"{path.name} is damaged or incomplete, and cannot be read.")
    if max(image.width(), image.height()) > _KEPT_SIDE:
        size = (
            image.size()
            .scaled(_KEPT_SIDE, _KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
            .expandedTo(QSize(1, 1))
        )
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(1)
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    return flat


def jpeg(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(90)
    writer.write(image)
    return bytes(buffer.data().data())


def fitted(design: Design, file: str, size: QSize) -> Tracing:
    """As large as fits the board."""
    left, top, right, bottom = design.frame
    width = min(right - left, (bottom - top) * size.width() / size.height())
    return Tracing(file, ((left + right) / 2, (top + bottom) / 2), round(width, 2))


class TracingSheet:
    """Keeps the picture as the view shows it, so that a frame only copies it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file, self._picture = "", QImage()
        self._key: tuple[object, ...] = ()
        self._shown = QImage()

    def picture(self, tracing: Tracing) -> QImage:
        """Null if its copy in the folder is gone."""
        if tracing.file != self._file:
            self._file = tracing.file
            try:
                self._picture = read_picture(self._folder / tracing.file)
            except BadInput:
                self._picture = QImage()
        return self._picture

    def paint(self, painter: QPainter, tracing: Tracing, onto: QTransform, size: QSize, moving: bool) -> None:
        if not tracing.strength or (picture := self.picture(tracing)).isNull():
            return
        ratio = painter.device().devicePixelRatioF()
        if (key := (tracing, onto, size, ratio, moving)) != self._key:
            self._key, self._shown = key, QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
            self._shown.setDevicePixelRatio(ratio)
            self._shown.fill(0)
            box = QRectF(0, 0, tracing.width, tracing.width * picture.height() / picture.width())
            box.moveCenter(QPointF(*tracing.centre))
            with QPainter(self._shown) as sheet:
                sheet.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not moving)
                sheet.setOpacity(tracing.strength)
                sheet.drawImage(onto.mapRect(box), picture)
        painter.save()
        painter.resetTransform()
        painter.drawImage(0, 0, self._shown)
        painter.restore()
