"""The bundled typefaces. Sizes are in pixels; without one, a font has the desktop's size."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from ufr_desktop.core.resources import bundled

DISPLAY = "Cinzel"
MAP = "Alegreya SC"
SERIF = "Alegreya"
TEXT = "Alegreya Sans"


@cache
def load() -> None:
    """Register the fonts with Qt, which needs an application to exist."""
    for file in sorted(bundled("assets", "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFontFromData(file.read_bytes())


def _font(family: str, pixels: float | None, bold: bool, italic: bool = False) -> QFont:
    load()
    font = QFont(family)
    if pixels is not None:
        font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    font.setItalic(italic)
    font.setFeature(QFont.Tag("lnum"), 1)  # old-style figures are hard to read in prices
    return font


def display(pixels: float | None = None) -> QFont:
    """Engraved capitals, for titles."""
    return _font(DISPLAY, pixels, bold=True)


def map_face(pixels: float | None = None) -> QFont:
    """Small capitals, for place names and headings."""
    return _font(MAP, pixels, bold=True)


def serif(pixels: float | None = None, bold: bool = False, italic: bool = False) -> QFont:
    """For cards, and in italics for waters."""
    return _font(SERIF, pixels, bold, italic)


def text(pixels: float | None = None, bold: bool = False, italic: bool = False) -> QFont:
    """For tags and running text."""
    return _font(TEXT, pixels, bold, italic)
