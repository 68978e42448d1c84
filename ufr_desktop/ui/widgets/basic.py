"""Small shared widgets. Names come from players and strangers' files, so all text stays plain."""

import html
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QImage, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Key = TypeVar("Key")
Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is a stretch


def screen_of(widget: QWidget) -> QScreen:
    """Not `QWidget.screen`, after which PySide takes the screen for deleted along with the widget."""
    return QGuiApplication.screenAt(widget.window().geometry().center()) or QGuiApplication.primaryScreen()


def tip(text: str) -> str:
    """Text for `setToolTip`, which would otherwise guess that it is HTML."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a button, menu or tab, where `&` would otherwise mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def set_role(widget: QWidget, role: str) -> None:
    """Pick one of the theme's styles."""
    if (widget.property("role") or "") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        set_role(self, role)


class ElidedLabel(Label):
    """One line that asks for no width, and ends in an ellipsis if it has too little."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            " ".join(self.text().split()), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.AlignmentFlag.AlignVCenter, text)


class Picture(QWidget):
    """An image, scaled smoothly to the widget and the screen."""

    def __init__(self, fit: Qt.AspectRatioMode, image: QImage | None = None) -> None:
        super().__init__()
        self.image = QImage() if image is None else image
        self._fit = fit

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            ratio = self.devicePixelRatioF()
            image = self.image.scaled(
                self.size() * ratio, self._fit, Qt.TransformationMode.SmoothTransformation
            )
            box = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
            box.moveCenter(QRectF(self.rect()).center())
            with QPainter(self) as painter:
                painter.drawImage(box, image)


class Slider(QSlider):
    """A click puts the handle there."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
        along, span = round(event.position().x()) - handle // 2, self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, span))
        super().mousePressEvent(event)


class Card(QFrame):
    """A panel of light paper."""

    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        set_role(self, "card")
        if layout is not None:
            layout.setContentsMargins(12, 10, 12, 10)
            self.setLayout(layout)


class Dialog(QDialog):
    """A dialog that blocks no window and is deleted when it closes."""

    def __init__(self, title: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fill(self, *parts: Part, size: tuple[int, int] | None = None, stretch: QWidget | None = None) -> None:
        layout = column(*parts, spacing=10, margin=16)
        if stretch is not None:
            layout.setStretchFactor(stretch, 1)
        self.setLayout(layout)
        if size:
            room = screen_of(self.parentWidget() or self).availableSize()
            self.resize(min(size[0], room.width() - 40), min(size[1], room.height() - 60))


def button(text: str, on_click: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: on_click())
    set_role(made, role)
    describe(made, text, tip)
    return made


def choices(owner: QWidget, texts: Mapping[Key, str], chosen: object) -> dict[Key, QPushButton]:
    """Large buttons of which just one is down: the chosen one, or else the first."""
    group = QButtonGroup(owner)
    made = {key: button(text, lambda: None, "choice") for key, text in texts.items()}
    for place, (key, choice) in enumerate(made.items()):
        choice.setCheckable(True)
        group.addButton(choice)
        if place == 0 or key == chosen:
            choice.setChecked(True)
    return made


def tool(action: QAction, text: bool = False) -> QToolButton:
    """A small button for a bar. A click on it leaves the keyboard where it was."""
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAccessibleName(action.iconText())
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def describe(widget: QWidget, name: str, about: str = "") -> None:
    """Give a control its accessible name and its tooltip."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(about)
    widget.setToolTip(tip(about))


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def grid(across: int, down: int) -> QGridLayout:
    """An empty grid with these gaps."""
    layout = QGridLayout()
    layout.setHorizontalSpacing(across)
    layout.setVerticalSpacing(down)
    layout.setContentsMargins(0, 0, 0, 0)
    return layout


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    """A panel that scrolls up and down when the screen is too small for it."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(panel(layout))
    return area


def clear(layout: QLayout) -> None:
    """Delete everything in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def _filled(box: Box, parts: tuple[Part, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


@contextmanager
def busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
