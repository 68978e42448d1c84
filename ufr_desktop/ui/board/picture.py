"""A whole board as an image, with no window."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from ufr_desktop.boards.model import Board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.ui.board.lending import for_now
from ufr_desktop.ui.board.printing import ground_print
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.printing.style import STYLES
from ufr_desktop.ui.board.scene import BoardScene

_ZOOMS = (7, 30)  # a thumbnail or a poster is one of these, shrunk or enlarged with its lettering


def picture_size(scene: BoardScene, width: int | None = None, height: int | None = None) -> QSize:
    """The board's shape, as large as fits the width and height that are given."""
    sheet = scene.sceneRect()
    limits = [side / across for side, across in ((width, sheet.width()), (height, sheet.height())) if side]
    scale = min(limits, default=_ZOOMS[1])
    return QSize(max(1, round(sheet.width() * scale)), max(1, round(sheet.height() * scale)))


def scene_picture(scene: BoardScene, width: int | None = None, height: int | None = None) -> QImage:
    """With its track, pieces and marks."""
    size, sheet = picture_size(scene, width, height), scene.sceneRect()
    image = QImage(size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise BadInput(f"A picture of {size.width()} by {size.height()} pixels is too large to draw.")
    scale = max(size.width() / sheet.width(), size.height() / sheet.height())
    zoom = min(max(scale, _ZOOMS[0]), _ZOOMS[1])
    if scale < zoom * 0.99:
        larger = scene_picture(scene, round(sheet.width() * zoom) + 1)
        return larger.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(max(1, scale / zoom))
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        painter.translate(-sheet.topLeft())
        for _ in scene.paint_board(painter, sheet, zoom):
            pass
        painter.resetTransform()
        scene.render(painter, QRectF(0, 0, sheet.width() * zoom, sheet.height() * zoom), sheet)
    image.setDevicePixelRatio(1)
    return image


def ground_picture(board: Board) -> QImage:
    """The background alone, drawn afresh, as `ground_print` keeps it."""
    artwork, zoom = artwork_of(board), ground_print.ZOOM
    image = QImage((artwork.extent.size() * zoom * ground_print.RATIO).toSize(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ground_print.RATIO)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(image.rect(), QColor(STYLES[board.realm].paper))
        painter.scale(zoom, zoom)
        painter.translate(-artwork.extent.topLeft())
        for _ in artwork.background.paint(painter, artwork.extent, zoom):
            pass
    image.setDevicePixelRatio(1)
    return image


def board_picture(board: Board, width: int | None = None, height: int | None = None) -> QImage:
    with for_now(BoardScene(board)) as scene:
        return scene_picture(scene, width, height)
