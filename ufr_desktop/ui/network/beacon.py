"""Rings that spread from a milepost while a partner points at it."""

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsObject, QStyleOptionGraphicsItem, QWidget

from ufr_desktop.ui.art import colours
from ufr_desktop.ui.screens.game_screen import Spot

_LASTS_MS = 8000
_RIPPLES = 7
_INNER, _OUTER = 11, 44  # pixels, at any zoom


class Beacon(QGraphicsObject):
    """It deletes itself."""

    def __init__(self, spot: Spot, colour: str, animated: bool) -> None:
        super().__init__()
        self._colour = colours.colour(colour)
        self._spread = 0.5
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setZValue(100)
        self.setPos(spot.at)
        spot.scene.addItem(self)
        life = QVariantAnimation(self)
        life.setStartValue(0.0)
        life.setEndValue(float(_RIPPLES))
        life.setDuration(_LASTS_MS)
        life.finished.connect(self.deleteLater)
        if animated:
            life.valueChanged.connect(self._ripple)
        life.start()

    def boundingRect(self) -> QRectF:
        reach = _OUTER + 4
        return QRectF(-reach, -reach, 2 * reach, 2 * reach)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for spread in (0, self._spread, (self._spread + 0.5) % 1):
            radius = _INNER + spread * (_OUTER - _INNER)
            for ink, width in (
                (colours.faded("white", 1 - spread), 7),
                (colours.faded(self._colour, 1 - spread), 4),
            ):
                painter.setPen(colours.pen(ink, width))
                painter.drawEllipse(QPointF(), radius, radius)

    def _ripple(self, ripples: float) -> None:
        self._spread = ripples % 1
        self.update()
