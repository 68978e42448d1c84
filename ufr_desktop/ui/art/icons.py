"""Icons in any colour and at any size: goods, things in the game, and toolbar actions."""

from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.art.colours import INK, pen

Tint = QColor | str | None  # None follows the desktop's text colour

_GOODS_BY_INK = {
    "#a3202c": ("wine", "ham", "flowers", "dragons", "cars", "spice"),
    "#d9690a": ("oranges", "copper", "bauxite"),
    "#a87a00": ("gold", "wheat", "cheese", "beer"),
    "#2a7230": ("hops", "wood", "tobacco"),
    "#1c62a8": ("fish", "gems", "china", "steel", "armor", "tourists"),
    "#74359c": ("potions", "wands", "spells", "cloth", "jewelry"),
    "#6e4220": ("cattle", "furs", "chocolate", "cork", "potatoes", "imports", "ivory"),
}


def good_colour(symbol: str) -> str:
    """The ink in which a good is printed on paper."""
    return next((ink for ink, goods in _GOODS_BY_INK.items() if symbol in goods), INK)


@cache
def _files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(bundled("assets", "icons").glob("*/*.svg"))}


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


@lru_cache(maxsize=512)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(_files()[name].read_bytes().replace(b"currentColor", colour.encode())))


def paint(painter: QPainter, name: str, box: QRectF, tint: Tint = None) -> None:
    """Draw an icon in the middle of `box`. An unknown name gets its first two letters in a ring."""
    colour = QGuiApplication.palette().windowText().color() if tint is None else QColor(tint)
    side = min(box.width(), box.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(painter.opacity() * colour.alphaF())
    colour.setAlpha(255)
    painter.translate(box.center())
    painter.scale(side / 100, side / 100)
    square = QRectF(-50, -50, 100, 100)
    if _key(name) in _files():
        _renderer(_key(name), colour.name()).render(painter, square)
    else:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(colour, 7))
        painter.drawEllipse(square.adjusted(4, 4, -4, -4))
        painter.setFont(fonts.text(58, bold=True))
        painter.drawText(square, Qt.AlignmentFlag.AlignCenter, name.strip()[:2].title())
    painter.restore()


def pixmap(name: str, size: int, tint: Tint = None, ratio: float = 2) -> QPixmap:
    """`size` is in logical pixels, and `ratio` the screen's device pixel ratio."""
    picture = QPixmap(round(size * ratio), round(size * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint(painter, name, QRectF(0, 0, size, size), tint)
    return picture


class _Engine(QIconEngine):
    """Draws afresh each time, so that an icon follows the screen and the theme."""

    def __init__(self, name: str, tint: Tint) -> None:
        super().__init__()
        self._name, self._tint = name, tint

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        palette, tint = QGuiApplication.palette(), self._tint
        if mode is QIcon.Mode.Disabled:
            tint = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.WindowText)
        elif mode is QIcon.Mode.Selected and tint is None:
            tint = palette.highlightedText().color()
        paint(painter, self._name, QRectF(rect), tint)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        picture = QPixmap(size)
        if not picture.isNull():
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return picture

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._tint)


def icon(name: str, tint: Tint = None) -> QIcon:
    return QIcon(_Engine(name, tint))


def application() -> QIcon:
    """The program's own icon."""
    renderer = QSvgRenderer(QByteArray(bundled("assets", "icons", "application.svg").read_bytes()))
    result = QIcon()
    for side in (16, 24, 32, 48, 64, 128, 256):
        picture = QPixmap(side, side)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            renderer.render(painter)
        result.addPixmap(picture)
    return result
