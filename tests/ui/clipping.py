"""Finding words and buttons that a window cuts off."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from tests.ui.helpers import flush
from ufr_desktop.ui.widgets.basic import ElidedLabel

# What a maximised window has of a 1366×768 screen, and of a 1920×1080 one at 200%.
WINDOWS = [(1366, 700), (960, 500)]


def clipped(part, lists=()):
    """A sentence for each label or control in `part` that is not wholly on show.

    `lists` are the widgets that may scroll up and down. What ends in an ellipsis by design counts as whole.
    """
    found = []
    for widget in [part, *part.findChildren(QWidget)]:
        worded = isinstance(widget, QLabel | QAbstractButton | QAbstractSpinBox | QLineEdit)
        if worded and widget.isVisible() and (fault := _cut_off(widget, lists) or _too_small(widget)):
            found.append(f"{widget.text()!r} {fault}")
    for area in part.findChildren(QScrollArea):
        if area.isVisible() and (over := area.horizontalScrollBar().maximum()):
            found.append(f"a list in {type(area.parentWidget()).__name__} is {over} pixels too wide")
    return found


def _cut_off(widget, lists):
    box, outer = QRect(QPoint(), widget.size()), widget
    while not outer.isWindow():
        box, outer = box.translated(outer.pos()), outer.parentWidget()
        area = outer.parentWidget()
        if isinstance(area, QScrollArea) and any(one is area or one.isAncestorOf(area) for one in lists):
            box.moveTop(0)
        if not outer.rect().contains(box):
            return f"runs out of its {type(outer).__name__}"
    return ""


def _too_small(widget):
    if not widget.text() or isinstance(widget, ElidedLabel) or not isinstance(widget, QLabel | QPushButton):
        return ""
    if isinstance(widget, QLabel) and widget.wordWrap():
        wanted = widget.width(), widget.heightForWidth(widget.width())
    else:
        wanted = widget.sizeHint().toTuple()
    short = wanted[0] > widget.width() + 1 or wanted[1] > widget.height() + 1
    return f"needs {wanted} and has {widget.size().toTuple()}" if short else ""


def at_each_size(window, look):
    """What `look` finds in that window at each of the sizes. It gets its own size back."""
    found, size = [], window.size()
    window.showNormal()
    for width, height in WINDOWS:
        window.resize(width, height)
        for _ in range(3):
            flush()
        if window.size().toTuple() != (width, height):
            found.append(f"{width}×{height}: the window needs {window.size().toTuple()}")
        found += [f"{width}×{height}: {fault}" for fault in look()]
    window.resize(size)
    flush()
    flush()
    return found
