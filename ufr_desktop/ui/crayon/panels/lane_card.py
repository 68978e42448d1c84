"""One ship in the lane: its posts, dice, manifest and arrival."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.crayon.voyages import Voyage
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.view import View
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.crayon.panels.hand import RIGHT, paint_chip, write
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import describe

HEIGHT = 128
COURSE_Y = 56  # where the line of posts runs
_ROLLING = 0.45  # the part of a move's animation in which new dice tumble
_DANGER = "#c2412f"
_SEA = "#d7e6e3"


class ShipCard(QWidget):
    pointed = Signal(object)  # this card, or None

    def __init__(self, view: View, voyage: Voyage, mirrored: bool) -> None:
        super().__init__()
        self.view, self.voyage = view, voyage
        self._mirrored = mirrored  # EuroRails lies to the left
        self._from, self._new_dice = voyage.progress, False
        self._move = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1300)
        self._move.valueChanged.connect(self._repaint)
        self.setFixedHeight(HEIGHT)
        self.show_voyage(view, voyage, animate=False)

    def show_voyage(self, view: View, voyage: Voyage, animate: bool) -> None:
        was, self.view, self.voyage = self.voyage, view, voyage
        if (was.progress, was.crossing.dice) != (voyage.progress, voyage.crossing.dice):
            self._from, self._new_dice = was.progress, was.crossing.dice != voyage.crossing.dice
            self._move.stop()
            if animate:
                self._move.start()
        crossing = voyage.crossing
        lines = [
            f"{view.name(voyage.company)}'s {crossing.ship}, speed {voyage.speed}",
            f"Bound for {crossing.bound_for.label}.",
            f"Corner: {voyage.corner or 'not declared'}.",
            f"Ferry port: {voyage.ferry_port or 'not declared'}.",
            f"Aboard: {voyage.manifest}.",
            f"Rolled {sum(crossing.dice)}." if crossing.dice else "",
            f"{voyage.status}. {voyage.arrival}",
            "Within 3 posts of the ferry port, so a gale would reach it." if lane.in_danger(crossing) else "",
        ]
        describe(self, lines[0], "\n".join(filter(None, lines)))
        self.update()

    def on_left(self, realm: Realm) -> bool:
        return (realm is Realm.IRON_DRAGON) != self._mirrored

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        voyage, width = self.voyage, self.width()
        company = self.view.table.companies[voyage.company]
        running = self._move.state() is QVariantAnimation.State.Running
        time = float(self._move.currentValue()) if running else 1.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.pen(colours.colour(company.colour), 2))
            painter.setBrush(QColor(theme.CARD))
            painter.drawRoundedRect(QRectF(1, 1, width - 2, HEIGHT - 2), 7, 7)
            painter.fillRect(QRectF(2, 21, width - 4, 53), QColor(_SEA))
            colours.paint_swatch(painter, company.colour, QRectF(6, 5, 13, 13))
            speed = write(
                painter,
                QRectF(0, 2, width - 7, 19),
                f"speed {voyage.speed}",
                fonts.text(13),
                theme.MUTED,
                RIGHT,
            )
            write(
                painter,
                QRectF(23, 2, width - 34 - speed, 19),
                company.name,
                fonts.text(15, bold=True),
                theme.INK,
            )
            self._paint_course(painter, time)
            self._paint_manifest(painter, time)
            ink = (
                _DANGER
                if voyage.crossing.stage is CrossingStage.LANDED or voyage.crossing.lost_phases
                else theme.INK
            )
            write(painter, QRectF(7, 94, width - 12, 16), voyage.status, fonts.text(14, bold=True), ink)
            write(painter, QRectF(7, 109, width - 12, 16), voyage.arrival, fonts.text(13), theme.MUTED)

    def _x(self, progress: float) -> float:
        return 17 + (self.width() - 34) * (1 - progress if self._mirrored else progress)

    def _paint_course(self, painter: QPainter, time: float) -> None:
        voyage, crossing, width = self.voyage, self.voyage.crossing, self.width()
        roll, rolling = sum(crossing.dice), self._new_dice and time < _ROLLING
        posts = 0 if rolling else roll
        zone = self._x(1 - lane.DANGER_POSTS / (posts or 10.5))
        painter.fillRect(
            QRectF(QPointF(zone, COURSE_Y - 5), QPointF(self._x(1), COURSE_Y + 5)).normalized(),
            colours.faded(_DANGER, 0.32),
        )
        painter.setPen(colours.pen(colours.WATER_INK, 1, () if posts else (2, 3)))
        painter.drawLine(QPointF(0, COURSE_Y), QPointF(width, COURSE_Y))
        painter.setPen(Qt.PenStyle.NoPen)
        for post in range(posts + 1) if posts else ():
            painter.setBrush(QColor(_DANGER if posts - post <= lane.DANGER_POSTS else colours.WATER_INK))
            painter.drawEllipse(QPointF(self._x(post / posts), COURSE_Y), 2.1, 2.1)
        ends = [
            f"{voyage.corner} corner" if crossing.corner else "a corner",
            voyage.ferry_port or "a ferry port",
        ]
        left, right = ends[::-1] if self._mirrored else ends
        names = QRectF(6, COURSE_Y + 3, width - 12, 16)
        used = write(painter, names, left, fonts.text(12), theme.INK)
        write(painter, names.adjusted(used + 4, 0, 0, 0), right, fonts.text(12), theme.INK, RIGHT)
        sailed = max((time - _ROLLING) / (1 - _ROLLING), 0) if self._new_dice else time
        eased = QEasingCurve(QEasingCurve.Type.InOutSine).valueForProgress(sailed)
        painter.save()
        painter.translate(
            self._x(self._from + (voyage.progress - self._from) * eased if time < 1 else voyage.progress),
            COURSE_Y - 1,
        )
        painter.scale(1 if crossing.outbound != self._mirrored else -1, 1)
        colour = self.view.table.companies[voyage.company].colour
        icons.paint(painter, "ship", QRectF(-15, -31, 30, 30), colours.colour(colour))
        painter.restore()

    def _paint_manifest(self, painter: QPainter, time: float) -> None:
        voyage, crossing = self.voyage, self.voyage.crossing
        x = 11 + write(
            painter, QRectF(7, 75, 60, 20), f"{voyage.ecu}M", fonts.serif(16, bold=True), theme.INK
        )
        if crossing.load:
            paint_chip(painter, QRectF(x, 76, 19, 19), self.view, crossing.load, crossing.bound_for)
            x += 22
        if crossing.spells:
            icons.paint(painter, "spell", QRectF(x, 77, 17, 17), colours.MAGIC)
            write(
                painter,
                QRectF(x + 17, 75, 24, 20),
                str(crossing.spells),
                fonts.text(13, bold=True),
                theme.INK,
            )
        tumble = max(1 - time / _ROLLING, 0) if self._new_dice else 0
        for index, die in enumerate(reversed(crossing.dice)):
            painter.save()
            painter.translate(self.width() - 15 - index * 18, 85.5)
            painter.rotate(540 * tumble**2 * (-1) ** index)
            face = (die - 1 + round(tumble * (9 + 2 * index))) % 6 + 1
            icons.paint(painter, f"die-{face}", QRectF(-8.5, -8.5, 17, 17), theme.OXBLOOD)
            painter.restore()

    def _repaint(self) -> None:
        self.update()
