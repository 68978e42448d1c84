"""Finding words and buttons that a window cuts off."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QLabel, QLineEdit, QPushButton, QWidget

# What a maximised window has of a 1366×768 screen, and of a 1920×1080 one at 200%.
WINDOWS = [(1366, 700), (960, 500)]


def clipped(part):
    """A sentence for each label or control in `part` that is not wholly on show."""
    found = []
    for widget in [part, *part.findChildren(QWidget)]:
        worded = isinstance(widget, QLabel | QAbstractButton | QAbstractSpinBox | QLineEdit)
        if worded and widget.isVisible() and (fault := _cut_off(widget) or _too_small(widget)):
            found.append(f"{widget.text()!r} {fault}")
    return found


def _cut_off(widget):
    outer = widget
    while not outer.isWindow():
        outer = outer.parentWidget()
        if not outer.rect().contains(QRect(widget.mapTo(outer, QPoint()), widget.size())):
            return f"runs out of its {type(outer).__name__}"
    return ""


def _too_small(widget):
    if not widget.text() or not isinstance(widget, QLabel | QPushButton):
        return ""
    if isinstance(widget, QLabel) and widget.wordWrap():
        wanted = widget.width(), widget.heightForWidth(widget.width())
    else:
        wanted = widget.sizeHint().toTuple()
    short = wanted[0] > widget.width() + 1 or wanted[1] > widget.height() + 1
    return f"needs {wanted} and has {widget.size().toTuple()}" if short else ""
