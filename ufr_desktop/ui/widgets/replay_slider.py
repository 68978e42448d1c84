"""The replay's slider."""

from operator import itemgetter

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QToolTip

from ufr_desktop.core.events import Event
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.chronicle.chroniclers import chronicler_of
from ufr_desktop.ui.chronicle.plays import Landmark
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets.basic import Slider, tip
from ufr_desktop.ui.widgets.theme import BRASS, CREAM, WALNUT

_MARKS_HEIGHT, _HANDLE = 13, 16  # pixels
_SHAPES: dict[Landmark, tuple[tuple[float, float], ...]] = {
    "tick": ((0, 0), (0, 6)),
    "flag": ((-1, 7), (-1, -6.5), (9, -2.5), (1.2, 1), (1.2, 7)),
    "warning": ((0, -5), (4, 3), (-4, 3)),
}


class ReplaySlider(Slider):
    """The game's steps, with its landmarks above. Pointing at a mark tells it, and a click goes there."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._chronicler = controller, chronicler_of(controller.status.game)
        self._inks = dict(zip(controller.names, controller.colours, strict=True))
        self._marks: tuple[int | None, list[tuple[int, Event, Landmark]]] = (None, [])  # and their position
        self.setMinimumHeight(2 * _MARKS_HEIGHT + 10)

    @property
    def marks(self) -> list[tuple[int, Event, Landmark]]:
        if self._marks[0] != (number := self._controller.status.number):
            shaped = (
                (step, event, self._chronicler.landmark(event))
                for step, event in self._controller.all_events()
            )
            self._marks = number, [(step, event, shape) for step, event, shape in shaped if shape]
        return self._marks[1]

    def mark_point(self, step: int, shape: Landmark) -> QPointF:
        """Warnings hang below the groove, and the rest stand above it."""
        along = _HANDLE / 2 + (self.width() - _HANDLE) * step / max(self.maximum(), 1)
        return QPointF(along, self.height() - _MARKS_HEIGHT / 2 if shape == "warning" else _MARKS_HEIGHT / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step, told, shape in sorted(self.marks, key=lambda mark: mark[2] != "tick"):
                at, ink = (
                    self.mark_point(step, shape),
                    colours.colour(self._inks.get(told.actor, CREAM), on_dark=True),
                )
                painter.setPen(
                    colours.pen(ink if shape == "tick" else WALNUT, 1.3 if shape == "tick" else 0.8)
                )
                painter.setBrush(ink if shape == "flag" else QColor(BRASS if shape == "coin" else CREAM))
                if shape == "coin":
                    painter.drawEllipse(at, 4, 4)
                else:
                    painter.drawPolygon(QPolygonF([at + QPointF(x, y) for x, y in _SHAPES[shape]]))
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if near := self._near(event.position()):
            self.setValue(near[0][0])
        else:
            super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        lines = [f"{round_name(told.round)}: {told.text}" for _, told in self._near(QPointF(event.pos()))[:4]]
        QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
        return True

    def _near(self, at: QPointF) -> list[tuple[int, Event]]:
        """The nearest first."""
        offsets = ((self.mark_point(step, shape) - at, step, told) for step, told, shape in self.marks)
        near = [
            (abs(off.x()), step, told) for off, step, told in offsets if max(abs(off.x()), abs(off.y())) < 6
        ]
        return [(step, told) for _, step, told in sorted(near, key=itemgetter(0))]
