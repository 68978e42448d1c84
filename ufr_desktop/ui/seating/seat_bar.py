"""Each person's seat, as planning, ready or holding up the table. A click turns the desk to it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy

from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import clear, describe, row, set_role

PLANNING, READY, HOLDING_UP = "planning", "ready", "holding up the table"
_LOOKS = {  # fill, ink, icon, and the words for a narrow chip
    PLANNING: ("#4a382a", theme.CREAM, "orders", PLANNING),
    READY: (theme.GREEN, "white", "check", READY),
    HOLDING_UP: (theme.GLOW, theme.INK, "hourglass", "holding up"),
}
_HEIGHT, _WIDEST = 22, 260


def seat_state(controller: Controller, seats: Sequence[SeatId]) -> str:
    """Of one person, who may hold a seat in each realm."""
    status = controller.status
    if any(seat in status.asked and seat not in status.ready for seat in seats):
        return HOLDING_UP
    return READY if any(seat in status.ready for seat in seats) else PLANNING


class SeatChip(QAbstractButton):
    def __init__(self, controller: Controller, seats: list[SeatId]) -> None:
        super().__init__()
        self.seats, self.state, self._controller = seats, PLANNING, controller
        self.person = controller.person(*seats[0])
        self.setFixedHeight(_HEIGHT)
        self.setMaximumWidth(_WIDEST)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(_WIDEST, _HEIGHT)

    def refresh(self, has_desk: bool) -> None:
        self.state = seat_state(self._controller, self.seats)
        about = f"{self.person}, of {self._controller.names[self.seats[0].player]}: {self.state}."
        describe(self, f"{self.person}: {self.state}", about + (" Click for this desk." if has_desk else ""))
        self.setCursor(Qt.CursorShape.PointingHandCursor if has_desk else Qt.CursorShape.ArrowCursor)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, ink, icon, short = _LOOKS[self.state]
        shown = any(seat in self.seats for seat in self._controller.chairs.desks.values())
        box, flags = QRectF(self.rect()).adjusted(21, 0, -5, 0), Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.pen(theme.BRASS if shown else fill, 1.5))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
            colours.paint_swatch(
                painter, self._controller.colours[self.seats[0].player], QRectF(4, 4, 14, 14)
            )
            painter.setPen(QColor(ink))
            painter.setFont(fonts.text(14, bold=True))
            name = painter.fontMetrics().elidedText(
                self.person, Qt.TextElideMode.ElideRight, int(box.width()) - 16
            )
            painter.drawText(box, flags.AlignLeft | flags.AlignVCenter, name)
            room = box.width() - painter.fontMetrics().horizontalAdvance(name) - 4
            painter.setFont(fonts.text(13))
            fitting = [
                text for text in (self.state, short) if painter.fontMetrics().horizontalAdvance(text) <= room
            ]
            if fitting:
                painter.drawText(box, flags.AlignRight | flags.AlignVCenter, fitting[0])
            else:
                icons.paint(painter, icon, QRectF(box.right() - 14, 4, 14, 14), ink)


class SeatBar(QFrame):
    """It shows once two people play. On two monitors, each has the seats of its own side."""

    def __init__(self, game_screen: GameScreen, side: str) -> None:
        super().__init__()
        self.chips: list[SeatChip] = []
        self._screen, self._side, self._controller = game_screen, side, game_screen.controller
        self._listed: object = None
        self._row = row(spacing=3)
        self._row.setContentsMargins(8, 0, 8, 2)
        self.setLayout(self._row)
        self.setAccessibleName("Seats")
        set_role(self, "bar")
        self._controller.status_changed.connect(self.refresh)
        self._controller.chairs.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        controller, status = self._controller, self._controller.status
        people: dict[tuple[int, str], list[SeatId]] = {}
        for player in self._screen.in_play():
            for side in [self._side] if self._side in status.sides else status.sides:
                if not controller.seat(player, side).level:
                    people.setdefault((player, controller.person(player, side)), []).append(
                        SeatId(player, side)
                    )
        if list(people.items()) != self._listed:
            self._listed = list(people.items())
            clear(self._row)
            self.chips = [SeatChip(controller, seats) for seats in people.values()]
            for chip in self.chips:
                chip.clicked.connect(self._picked)
                self._row.addWidget(chip, 1)
            self._row.addStretch()
        for chip in self.chips:
            chip.refresh(controller.holds(chip.seats[0]))
        everyone = {controller.person(*seat) for seat, sitter in status.seats.items() if not sitter.level}
        self.setVisible(len(everyone) > 1 and bool(self.chips) and not status.finished)

    def _picked(self) -> None:
        chip = self.sender()
        if isinstance(chip, SeatChip) and (held := list(filter(self._controller.holds, chip.seats))):
            self._screen.turn_to(held)
