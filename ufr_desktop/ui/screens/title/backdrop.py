"""The two boards in play, with the ship lane between them, in which the title and the buttons stand."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QThreadPool
from PySide6.QtGui import QColor, QImage, QImageReader, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.art.colours import faded, pen
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import panel, row

_LANE_WIDTH = (440, 560)  # pixels, the least and the most
_SEA = ((0.0, "#12303f"), (0.5, "#1f4f66"), (1.0, "#12303f"))
_WAVE = 22  # pixels from crest to crest
_SHADE = 26  # how far the lane's shadow falls on a board


def picture_file(realm: Realm) -> Path:
    """`packaging/title_pictures.py` draws it."""
    return bundled("assets", "title", f"{realm.value}.jpg")


def read_ahead() -> None:
    """On another thread, while the window is being made."""
    QThreadPool.globalInstance().start(lambda: list(map(_picture, Realm)))


@lru_cache(maxsize=2)
def _picture(realm: Realm) -> QImage:
    return QImageReader(str(picture_file(realm))).read()


@lru_cache(maxsize=2)
def _filling(realm: Realm, width: int, height: int) -> QImage:
    """The board's picture, just large enough to cover that many pixels."""
    covering = Qt.AspectRatioMode.KeepAspectRatioByExpanding
    return _picture(realm).scaled(width, height, covering, Qt.TransformationMode.SmoothTransformation)


class Backdrop(QWidget):
    def __init__(self, content: QLayout) -> None:
        super().__init__()
        self.lane = panel(content)
        self.lane.setFixedWidth(_LANE_WIDTH[0])
        self.setLayout(row(None, self.lane, None, spacing=0))

    def fit(self, room: QSize) -> None:
        self.lane.setFixedWidth(min(max(room.width() * 3 // 10, _LANE_WIDTH[0]), _LANE_WIDTH[1]))
        self.setMinimumHeight(max(room.height(), self.lane.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        lane = self.lane.geometry()
        left = QRect(0, 0, lane.left(), self.height())
        right = QRect(lane.right() + 1, 0, self.width() - lane.right() - 1, self.height())
        with QPainter(self) as painter:
            for realm, box in zip(Realm, (left, right), strict=True):
                if box.intersects(event.rect()):
                    self._paint_board(painter, realm, box)
            _paint_lane(painter, QRectF(lane))

    def _paint_board(self, painter: QPainter, realm: Realm, box: QRect) -> None:
        size = box.size() * self.devicePixelRatioF()
        image = _filling(realm, size.width(), size.height())
        middle = QRect(0, 0, size.width(), size.height())
        middle.moveCenter(image.rect().center())
        painter.drawImage(box, image, middle.intersected(image.rect()))


def _paint_lane(painter: QPainter, lane: QRectF) -> None:
    for edge, outward in ((lane.left(), -_SHADE), (lane.right(), _SHADE)):
        shadow = QLinearGradient(edge, 0, edge + outward, 0)
        shadow.setColorAt(0, faded("#000000", 0.45))
        shadow.setColorAt(1, faded("#000000", 0))
        painter.fillRect(QRectF(edge, 0, outward, lane.height()).normalized(), shadow)
    water = QLinearGradient(lane.topLeft(), lane.topRight())
    for across, colour in _SEA:
        water.setColorAt(across, QColor(colour))
    painter.fillRect(lane, water)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ripple = QPainterPath()
    for crest in (0, _WAVE):
        ripple.quadTo(crest + _WAVE / 2, 9, crest + _WAVE, 0)
    ink, places = pen(faded("#ffffff", 0.07), 1.4), int(lane.width()) - 3 * _WAVE
    for count in range(int(lane.height()) // 14):
        painter.strokePath(ripple.translated(lane.left() + 10 + count * 173 % places, count * 14), ink)
    for inset, width in ((1.5, 3.0), (7.5, 1.0)):
        painter.setPen(pen(theme.BRASS, width))
        for x in (lane.left() + inset, lane.right() - inset):
            painter.drawLine(QPointF(x, 0), QPointF(x, lane.height()))
