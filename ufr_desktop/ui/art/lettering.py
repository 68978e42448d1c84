"""Text as outlines, which scale to any zoom and take a halo."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPainterPathStroker, QTransform

from ufr_desktop.ui.art import colours, fonts

_EM = 100
_ROUGH_EM = 10
_LONGEST = 60  # letters; a pack may name a place anything
_FACES: dict[str, Callable[[], QFont]] = {
    "display": lambda: fonts.display(_EM),
    "capitals": lambda: fonts.map_face(_EM),
    "bold": lambda: fonts.serif(_EM, bold=True),
    "italic": lambda: fonts.serif(_EM, italic=True),
    "sans": lambda: fonts.text(_EM, bold=True),
}


@lru_cache(maxsize=2000)
def _outline(text: str, face: str, spacing: float) -> QPainterPath:
    """One em high, centred on the origin by its ink across and by its capitals' height down."""
    font = _FACES[face]()
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing * _EM)
    path = QPainterPath()
    path.addText(0, 0, font, text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…")
    path.translate(-path.boundingRect().center().x(), 0.29 * _EM)
    return QTransform.fromScale(1 / _EM, 1 / _EM).map(path)


@lru_cache(maxsize=2000)
def _halo(text: str, face: str, spacing: float) -> QPainterPath:
    """From a rough outline, since stroking every curve of every letter takes ten times as long."""
    rough = QPainterPath()
    for contour in _outline(text, face, spacing).toSubpathPolygons(
        QTransform.fromScale(_ROUGH_EM, _ROUGH_EM)
    ):
        rough.addPolygon(contour)
    stroker = QPainterPathStroker()
    stroker.setWidth(0.25 * _ROUGH_EM)
    stroker.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    return QTransform.fromScale(1 / _ROUGH_EM, 1 / _ROUGH_EM).map(stroker.createStroke(rough))


class Words(Struct, frozen=True):
    text: str
    face: str
    size: float  # of the em, in the painter's units
    colour: str | QColor = colours.INK
    halo: str | QColor | None = None
    spacing: float = 0  # between letters, in ems

    @property
    def width(self) -> float:
        return _outline(self.text, self.face, self.spacing).boundingRect().width() * self.size

    @property
    def height(self) -> float:
        ink = _outline(self.text, self.face, self.spacing).boundingRect()
        return 2 * max(-ink.top(), ink.bottom()) * self.size

    def paint(self, painter: QPainter, centre: QPointF | None = None) -> None:
        path = _outline(self.text, self.face, self.spacing)
        before = painter.worldTransform()
        painter.translate(centre or QPointF())
        painter.scale(self.size, self.size)
        if self.halo is not None:
            painter.fillPath(_halo(self.text, self.face, self.spacing), QColor(self.halo))
        painter.fillPath(path, QColor(self.colour))
        painter.setWorldTransform(before)
