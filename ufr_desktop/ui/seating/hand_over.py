"""The plate that lies over a decision until the person whose it is has taken their seat."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QCursor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from ufr_desktop.ui.art import colours, fonts
from ufr_desktop.ui.chairs import TAKE_KEY
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import button, describe, literal

_WIDEST, _BUTTON, _MARGIN = 300, 44, 12  # pixels
_WORDS = 62  # the height of both lines


class HandOver(QWidget):
    def __init__(self, controller: Controller, over: QWidget, place: Callable[[], str] = str) -> None:
        super().__init__(over)
        self.title = self.detail = ""
        self._controller, self._over, self._place = controller, over, place
        self._colour = ""
        self._nudged = False
        self.button = button("", self._take, "primary")
        self.button.setParent(self)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._shield = QWidget(over)  # the second half of a double click must not reach an answer
        self._shield.hide()
        for widget in (self, self._shield):
            widget.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        over.installEventFilter(self)
        controller.chairs.changed.connect(self.refresh)
        controller.chairs.nudged.connect(self._nudge)
        self.hide()
        self.refresh()

    def refresh(self) -> None:
        controller, chairs, place = self._controller, self._controller.chairs, self._place()
        if not chairs.awaited(place):
            self.title = ""
            self.hide()
            return
        seat, was = chairs.desks[place], self.title
        person, company = controller.person(*seat), controller.names[seat.player]
        self.title, self._colour = f"Over to {person}", controller.colours[seat.player]
        self.detail = "It is your turn" + ("" if person == company else f", for {company}")
        key = f"   ({TAKE_KEY})" if chairs.keys_place(place) == place else ""
        self.button.setText(literal(f"I am {person}{key}"))
        describe(self.button, f"I am {person}", "Until then no key or click plays for you.")
        self.setAccessibleName(self.title)
        if self.title != was:
            self._nudged = False
            self._lay_out()
            self.show()
            self.raise_()
            if QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.title))
        self.update()

    @property
    def wanted_height(self) -> int:
        return _WORDS + _BUTTON + _MARGIN if self.title else 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show) and self.title:
            self._lay_out()
            self.raise_()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        crayon, top = colours.colour(self._colour, on_dark=True), self._top
        detail = "Nothing was played. Take your seat first." if self._nudged else self.detail
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.pen(crayon, 5))
            painter.setBrush(QColor(theme.WALNUT))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5), 6, 6)
            lines = (
                (self.title, fonts.serif(30, bold=True), theme.CREAM),
                (detail, fonts.text(16), theme.BRASS),
            )
            for (text, font, ink), box in zip(lines, ((top, 38), (top + 38, 20)), strict=True):
                painter.setFont(font)
                painter.setPen(colours.pen(ink, 1))
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 24)
                painter.drawText(QRect(0, box[0], self.width(), box[1]), Qt.AlignmentFlag.AlignCenter, text)

    @property
    def _top(self) -> int:
        return max(min((self.height() - _WORDS - _BUTTON) // 2, 5 * _MARGIN), 4)

    def _lay_out(self) -> None:
        """The button never comes up under the pointer, where a second click would press it."""
        self.setGeometry(self._over.rect())
        width = min(_WIDEST, self.width() * 2 // 3)
        box = QRect((self.width() - width) // 2, self._top + _WORDS, width, _BUTTON)
        pointer: QPoint = self.mapFromGlobal(QCursor.pos())
        if box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN).contains(pointer):
            if pointer.x() < self.width() // 2:
                box.moveLeft(pointer.x() + 2 * _MARGIN)
            else:
                box.moveRight(pointer.x() - 2 * _MARGIN)
        self.button.setGeometry(box & self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0))

    def _take(self) -> None:
        self._shield.setGeometry(self.button.geometry())
        self._shield.show()
        self._shield.raise_()
        QTimer.singleShot(QApplication.doubleClickInterval(), self._shield, self._shield.hide)
        self._controller.chairs.take(self._place())

    def _nudge(self) -> None:
        self._nudged = True
        self.update()
