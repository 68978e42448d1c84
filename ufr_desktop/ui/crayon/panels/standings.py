"""Every company's progress toward the goal. A click on one lights its network and shows its hand."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.crayon.rival_watch import doings
from ufr_desktop.bots.characters import Character, character_of, parts
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import goal, victory
from ufr_desktop.crayon.state import SPENDING
from ufr_desktop.crayon.track.network import cities_joined, magic_links
from ufr_desktop.crayon.view import View
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.crayon.panels.hand import RIGHT, purse_words, write
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, column, describe

_HEXAGON = QPolygonF(
    [QPointF(*corner) for corner in ((0, -5), (4.4, -2.5), (4.4, 2.5), (0, 5), (-4.4, 2.5), (-4.4, -2.5))]
)
_NAME, _LINE = 19, 16  # heights
_INKS = {Realm.IRON_DRAGON: theme.OXBLOOD, Realm.EURORAILS: "#27465f"}


class CompanyRow(QWidget):
    picked = Signal(int)

    def __init__(self, side: RealmSide, company: int) -> None:
        super().__init__()
        self.side, self.company = side, company
        self.lit = False
        self.joined: dict[Realm, list[str]] = {}
        self._basis: dict[Realm, object] = {}
        self._progress: list[str] = []
        self.setFixedHeight(_NAME + _LINE + 4)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def refresh(self) -> None:
        view, lines = self.side.view, []
        for realm in view.options.realms:
            basis = (view.table.lands[realm].track, magic_links(view, realm))
            if basis != self._basis.get(realm):
                self._basis[realm] = basis
                self.joined[realm] = [city.name for city in cities_joined(view, self.company, realm)]
            target, cities = goal.target(view, realm), self.joined[realm]
            lines.append(
                f"{realm.label}: {purse_words(view, self.company, realm)} of {realm.money(target.cash)}"
            )
            lines.append(
                f"{len(cities)} of {target.cities} major cities" + (f": {listed(cities)}" if cities else "")
            )
        if goal.owes_delivery_across(view, self.company):
            lines.append("It has yet to deliver a load from the other realm.")
        self._progress = lines
        self._describe([])
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip:  # worked out only when someone points
            self._describe(doings(self.side.view, self.company))
        return super().event(event)

    def _describe(self, doing: list[str]) -> None:
        who = [f"{it.name}, the {it.calling}. {it.about}" for it in self._characters()]
        lines = [*who, *self._progress, *doing, "Click to light its network and see its hand."]
        describe(self, self.side.view.name(self.company), "\n".join(lines))

    def _characters(self) -> list[Character]:
        seats = (self.side.controller.seat(self.company, realm) for realm in self.side.view.options.realms)
        return list(dict.fromkeys(filter(None, (character_of(seat.level) for seat in seats))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self.company)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, controller, width = self.side.view, self.side.controller, self.width()
        company, realms = view.table.companies[self.company], view.options.realms
        turn = (
            not view.table.finished and view.table.agenda[-1].company == self.company and view.table.round > 0
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.45 if company.resigned else 1)
            painter.setPen(colours.pen(theme.OXBLOOD if self.lit else theme.LINE, 1))
            painter.setBrush(QColor(theme.GLOW if turn or view.table.winner == self.company else theme.CARD))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            colours.paint_swatch(painter, company.colour, QRectF(5, 4, 14, 14))
            used = write(
                painter, QRectF(24, 1, width - 28, _NAME), company.name, fonts.text(15, bold=True), theme.INK
            )
            for character in self._characters():
                icons.paint(painter, character.emblem, QRectF(28 + used, 3, 15, 15), theme.INK)
                used += 17
            seats = _seat_words(controller, self.company, realms)
            note = (
                "resigned"
                if company.resigned
                else "has qualified"
                if self.company in view.table.qualified
                else seats
            )
            write(
                painter,
                QRectF(30 + used, 1, width - 36 - used, _NAME),
                note,
                fonts.text(13),
                theme.MUTED,
                RIGHT,
            )
            across = (width - 10) / len(realms)
            for index, realm in enumerate(realms):
                self._paint_progress(painter, QRectF(5 + index * across, _NAME, across - 5, _LINE), realm)

    def _paint_progress(self, painter: QPainter, box: QRectF, realm: Realm) -> None:
        view = self.side.view
        company, target = view.table.companies[self.company], goal.target(view, realm)
        for city in range(target.cities):
            joined = city < len(self.joined.get(realm, ()))
            painter.setPen(colours.pen(_INKS[realm] if joined else theme.LINE, 1))
            painter.setBrush(QColor(_INKS[realm]) if joined else Qt.BrushStyle.NoBrush)
            painter.drawPolygon(_HEXAGON.translated(box.left() + 5 + city * 10.2, box.center().y()))
        seen = view.sees(self.company, SPENDING[realm]) and realm in company.railways
        cash = victory.net_cash(company, realm) if seen else 0
        words = realm.money(cash) if seen else "?" if realm in company.railways else "–"
        ink = theme.GREEN if seen and cash >= target.cash > 0 else theme.INK
        write(painter, box, words, fonts.text(14, bold=True), ink, RIGHT)
        if seen and target.cash:
            part = min(max(cash, 0) / target.cash, 1)
            painter.fillRect(QRectF(box.left(), box.bottom(), box.width() * part, 2), QColor(_INKS[realm]))


def _seat_words(controller: Controller, company: int, realms: tuple[Realm, ...]) -> str:
    seats = (controller.seat(company, realm) for realm in realms)
    words = dict.fromkeys(_computer_words(seat.level) if seat.level else seat.name for seat in seats)
    return " & ".join(word for word in words if word and word != controller.names[company])


def _computer_words(level: str) -> str:
    character = character_of(level)
    return f"{character.name}, {parts(level)[0]}" if character else f"{level} computer"


def goal_words(view: View) -> str:
    """What the pips and the bars below it count."""
    targets = {realm: goal.target(view, realm) for realm in view.options.realms}
    cities = {realm: target.cities for realm, target in targets.items() if target.cities}
    cash = [realm.money(target.cash) for realm, target in targets.items() if target.cash]
    where = {realm: f" in {realm.label}" if view.options.cross_over else "" for realm in cities}
    if len(cities) > 1 and len(set(cities.values())) == 1:
        where = {next(iter(cities)): " on each board"}
    joins = [
        f"{cities[realm]} major {'city' if cities[realm] == 1 else 'cities'}{place}"
        for realm, place in where.items()
    ]
    needs = [f"{verb} {listed(things)}" for verb, things in (("join", joins), ("hold", cash)) if things]
    if view.options.running_start and view.options.cross_over:  # UFR-50
        needs.append("deliver a load from the other realm")
    return f"To win, {listed(needs)}."


class Standings(QWidget):
    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.rows = [CompanyRow(side, company) for company in side.view.table.order]
        self._side, self.goal = side, Label(wrap=True)
        self.goal.setFont(fonts.text(14, bold=True))
        describe(self.goal, "The goal", "Each pip is a major city on one network of the company's own track.")
        self.setLayout(column(self.goal, *self.rows, spacing=3))
        self.setAccessibleName("Progress toward the goal")
        side.updated.connect(self.refresh)
        self.refresh()

    def light(self, company: int | None) -> None:
        for company_row in self.rows:
            company_row.lit = company_row.company == company
            company_row.update()

    def refresh(self) -> None:
        self.goal.setText(goal_words(self._side.view))
        for company_row in self.rows:
            company_row.refresh()
