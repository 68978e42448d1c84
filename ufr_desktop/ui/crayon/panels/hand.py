"""A company's things in one realm: its train, purse and demand cards."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ufr_desktop.assist.crayon.trips import worth
from ufr_desktop.boards.model import Demand
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.cards.pieces import FOREMEN, LOCOMOTIVES, SHIPS, TALENTS, train_speed
from ufr_desktop.crayon.events import CardDrawn, HandDealt
from ufr_desktop.crayon.plans.upkeep import carried
from ufr_desktop.crayon.state import SPENDING, Card, Load, Purse
from ufr_desktop.crayon.view import View
from ufr_desktop.ui.art import colours, fonts, icons
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import column, describe, row

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOM_FOR_REALM = 190  # pixels beside the loads
_SMALLEST = 11  # pixels to the em
_LOOK_BACK = 200  # steps; a few rounds of six companies
BACKS = {Realm.IRON_DRAGON: "#6d2a22", Realm.EURORAILS: "#27465f"}


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, ink: str, align: Qt.AlignmentFlag = LEFT
) -> float:
    """One line, in smaller print if need be, and only then cut to fit. Returns its width."""
    font = QFont(font)
    while font.pixelSize() > _SMALLEST and QFontMetrics(font).horizontalAdvance(text) >= int(box.width()):
        font.setPixelSize(font.pixelSize() - 1)
    painter.setFont(font)
    painter.setPen(QColor(ink))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, text)
    return painter.fontMetrics().horizontalAdvance(text)


def paint_chip(painter: QPainter, box: QRectF, view: View, load: Load | None, realm: Realm) -> None:
    """A load, or an empty slot. One from the other realm is gilt."""
    foreign = load is not None and load.home is not realm
    painter.setPen(colours.pen(theme.MUTED if load else theme.LINE, 1.2, () if load else (2, 2)))
    painter.setBrush(QColor(theme.BRASS if foreign else "white") if load else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box)
    if load:
        inset = box.width() * 0.15
        symbol = view.boards[load.home].goods[load.good].symbol
        icons.paint(painter, symbol, box.adjusted(inset, inset, -inset, -inset), theme.INK)


def purse_words(view: View, company: int, realm: Realm) -> str:
    if not view.sees(company, SPENDING[realm]):
        return "hidden"
    purses = view.table.companies[company].purses
    ecu = purses[Purse.ECU_IRON_DRAGON] if realm is Realm.IRON_DRAGON else 0
    return realm.money(purses[SPENDING[realm]]) + (f" + {ecu}M" if ecu else "")


def new_cards(side: RealmSide, company: int) -> set[Card]:
    """Those drawn in this round or the last, so that their holder has had a whole turn to see them."""
    controller, view = side.controller, side.view
    rounds = {max(view.table.round - 1, 1), max(view.table.round, 1)}
    drawn: set[Card] = set()
    for _, event in controller.events(max(controller.step - _LOOK_BACK, 0)):
        if event.round not in rounds or (event.actor, event.realm) != (view.name(company), side.realm):
            continue
        if isinstance(event, CardDrawn):
            drawn.add(event.card)
        elif isinstance(event, HandDealt):
            drawn.update(event.cards)
    return drawn


class DemandCard(QWidget):
    pointed = Signal(object)  # this widget, when its lit demand changes
    picked = Signal(object)

    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.side = side
        self.card: Card | None = None
        self.lit: int | None = None
        self.new = False
        self._aboard: list[str] = []
        self._planned: list[str] = []
        self._pays: list[int] = []  # doubled where a load from the other realm is aboard
        self._turning = QVariantAnimation(self, startValue=-1.0, endValue=1.0, duration=520)
        self._turning.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._turning.valueChanged.connect(self._repaint)
        self.setMouseTracking(True)
        self.setMinimumSize(96, 118)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def demands(self) -> tuple[Demand, ...]:
        return () if self.card is None else self.side.board.cards[self.card]

    def hold(
        self, card: Card | None, aboard: list[str], planned: list[str], pays: list[int], turn_over: bool
    ) -> None:
        if card != self.card:
            self._turning.stop()
            self.light(None)
            if turn_over and card is not None:
                self._turning.start()
        self.card, self._aboard, self._planned, self._pays = card, aboard, planned, pays
        money = self.side.realm.money
        words = ", or ".join(f"{want.load} to {want.city} for {money(want.payoff)}" for want in self.demands)
        self.setAccessibleName(
            f"{'New' if self.new else 'Demand'} card: bring {words}" if words else "No card"
        )
        self.update()

    def row_box(self, index: int) -> QRectF:
        face = QRectF(self.rect()).adjusted(4, 13, -5, -4)
        height = face.height() / max(len(self.demands), 1)
        return QRectF(face.left(), face.top() + index * height, face.width(), height)

    def light(self, index: int | None) -> None:
        if index != self.lit:
            self.lit = index
            self.pointed.emit(self)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        rows = range(len(self.demands))
        self.light(next((index for index in rows if self.row_box(index).contains(event.position())), None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self.pick()

    def pick(self) -> None:
        if self.lit is not None:
            self.picked.emit(self)

    def leaveEvent(self, event: QEvent) -> None:
        self.light(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        turning = self._turning.state() is QVariantAnimation.State.Running
        turn = float(self._turning.currentValue()) if turning else 1.0
        box = QRectF(self.rect()).adjusted(1, 1, -2, -2)
        back = QColor(colours.GILT if self.new and turn > 0 else BACKS[self.side.realm])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(box.center().x() * (1 - abs(turn)), 0)
            painter.scale(max(abs(turn), 0.02), 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.faded("black", 0.18))
            painter.drawRoundedRect(box.translated(1.5, 1.5), 7, 7)
            painter.setBrush(back if self.card is not None else colours.faded(back, 0.3))
            painter.drawRoundedRect(box, 7, 7)
            if self.card is None or turn < 0:
                emblem = QRectF(box.center() - QPointF(22, 22), box.center() + QPointF(22, 22))
                icons.paint(
                    painter,
                    "dragon" if self.side.realm is Realm.IRON_DRAGON else "train",
                    emblem,
                    theme.CREAM,
                )
                return
            painter.setBrush(QColor("#fffcf3"))
            painter.drawRoundedRect(box.adjusted(1.2, 12, -1.2, -1.2), 6, 6)
            head, ink = QRectF(7, 1, box.width() - 11, 12), theme.INK if self.new else theme.CREAM
            write(painter, head, "NEW · BRING" if self.new else "BRING", fonts.text(10, bold=True), ink)
            write(painter, head, "FOR", fonts.text(10, bold=True), ink, RIGHT)
            for index, demand in enumerate(self.demands):
                self._paint_demand(painter, self.row_box(index), demand, index)

    def _paint_demand(self, painter: QPainter, box: QRectF, demand: Demand, index: int) -> None:
        aboard, planned = demand.load in self._aboard, demand.load in self._planned
        if index == self.lit or planned:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.GLOW) if index == self.lit else colours.faded(theme.GREEN, 0.14))
            painter.drawRoundedRect(box, 4, 4)
        if index:
            painter.setPen(colours.pen(theme.LINE, 0.8))
            painter.drawLine(box.topLeft() + QPointF(3, 0), box.topRight() - QPointF(3, 0))
        size = min(box.height() * 0.62, box.width() * 0.19)
        chip = QRectF(box.left() + 2, box.center().y() - size / 2, size, size)
        if aboard:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.GREEN))
            painter.drawEllipse(chip.adjusted(-2, -2, 2, 2))
            chip = chip.adjusted(1.5, 1.5, -1.5, -1.5)
        symbol = self.side.board.goods[demand.load].symbol
        icons.paint(painter, symbol, chip, "white" if aboard else icons.good_colour(symbol))
        if planned:
            badge = QRectF(box.right() - 14, box.bottom() - 14, 13, 13)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.GREEN))
            painter.drawRoundedRect(badge, 3, 3)
            icons.paint(painter, "check", badge.adjusted(1, 1, -1, -1), "white")
        words = box.adjusted(size + 7, 1, -2, -1)
        upper = QRectF(words.left(), words.top(), words.width(), words.height() * 0.52)
        pixels = round(min(box.height() * 0.42, box.width() * 0.13))
        pays = self._pays[index]
        figure, ink = (
            (str(pays), theme.OXBLOOD) if pays == demand.payoff else (f"2×{demand.payoff}", theme.GREEN)
        )
        paid = write(painter, upper, figure, fonts.serif(pixels + 4, bold=True), ink, RIGHT)
        write(
            painter, upper.adjusted(0, 0, -paid - 2, 0), demand.load, fonts.text(pixels, bold=True), theme.INK
        )
        lower = upper.translated(0, upper.height() - 2).adjusted(0, 0, -13 if planned else 0, 0)
        write(painter, lower, f"to {demand.city}", fonts.text(pixels), theme.MUTED)

    def _repaint(self) -> None:
        self.update()


class TrainStrip(QWidget):
    """Whose hand it is, the train with its loads, the foreman and the purse."""

    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.side, self.company = side, 0
        self.setFixedHeight(40)

    def show_company(self, company: int) -> None:
        self.company = company
        view, owner = self.side.view, self.side.view.table.companies[company]
        lines = [f"{owner.name} in {self.side.realm.label}: {purse_words(view, company, self.side.realm)}"]
        if railway := owner.railways.get(self.side.realm):
            lines += [f"{load.good}, from {load.home.label}" for load in railway.train.loads]
            if railway.train.spells:
                lines.append(counted(railway.train.spells, "cross-over spell"))
        if owner.foreman and self.side.realm is Realm.IRON_DRAGON:
            lines.append(f"{owner.foreman}, {FOREMEN[owner.foreman]}. {TALENTS[FOREMEN[owner.foreman]]}")
        describe(self, lines[0], "\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, realm = self.side.view, self.side.realm
        company, width = view.table.companies[self.company], self.width()
        railway = None if company.resigned else company.railways.get(realm)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            colours.paint_swatch(painter, company.colour, QRectF(2, 9, 22, 22))
            right = width - 4.0
            if railway:
                purse = purse_words(view, self.company, realm)
                right -= 10 + write(
                    painter, QRectF(0, 0, right, 40), purse, fonts.serif(22, bold=True), theme.INK, RIGHT
                )
                train, engine = railway.train, LOCOMOTIVES[realm][railway.train.kind]
                if train.spells:
                    right -= 2 + write(
                        painter,
                        QRectF(0, 0, right, 40),
                        f"×{train.spells}",
                        fonts.text(15, bold=True),
                        theme.INK,
                        RIGHT,
                    )
                    icons.paint(painter, "spell", QRectF(right - 22, 9, 22, 22), colours.MAGIC)
                    right -= 28
                slots = [*train.loads, *[None] * (engine.slots - len(train.loads))]
                for load in reversed(slots):
                    right -= 31
                    paint_chip(painter, QRectF(right, 6, 28, 28), view, load, realm)
                words = [f"{train.kind} {train_speed(view.options, realm, train.kind)}"]
                words += [FOREMEN[company.foreman]] if company.foreman and realm is Realm.IRON_DRAGON else []
                words[:0] = [f"On the {train.aboard}, {SHIPS[train.aboard].speed}"] if train.aboard else []
                if railway.debt:
                    words.append(f"owes {railway.debt}")
                if railway.lost_turns:
                    words.append(f"loses {counted(railway.lost_turns, 'turn')}")
            else:
                words = ["Resigned" if company.resigned else "No landfall yet"]
            title = company.name + (f" · {realm.label}" if right > _ROOM_FOR_REALM else "")
            write(painter, QRectF(30, 2, right - 34, 19), title, fonts.text(15, bold=True), theme.INK)
            write(painter, QRectF(30, 19, right - 34, 19), " · ".join(words), fonts.text(14), theme.MUTED)


class Hand(QWidget):
    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.side, self.strip = side, TrainStrip(side)
        self.cards = [DemandCard(side) for _ in range(4)]
        self.dealt = False  # the company on show has a railway here
        self._shown: int | None = None
        self._new: tuple[object, set[Card]] = (None, set())  # and the position that they were found in
        self._places: dict[int, list[Card | None]] = {}  # by company
        self.setLayout(column(self.strip, row(*self.cards, spacing=4), spacing=0))
        self.setMaximumWidth(520)
        side.updated.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(400, 168)

    def refresh(self) -> None:
        side = self.side
        company = side.company if side.inspected is None else side.inspected
        railway = side.view.table.companies[company].railways.get(side.realm)
        hand, aboard = (railway.hand, carried(side.view, company, side.realm)) if railway else ((), [])
        same, self.dealt = self._shown == company, railway is not None
        if self._new[0] != (position := (company, side.controller.step, hand)):
            self._new = position, new_cards(side, company)
        # A card keeps its place, so a new one turns over where the old one lay.
        before = self._places.get(company, [None] * len(self.cards))
        places = self._places[company] = [card if card in hand else None for card in before]
        if len(hand) < len(places) and places[-1] is not None:
            places[-1] = None
        for card in hand:
            if card not in places:
                places[places.index(None)] = card
        errands = [errand for stop in side.trip.stops for errand in stop.errands]
        animate = same and side.controller.preferences.animation and self.isVisible()
        for widget, held in zip(self.cards, places, strict=True):
            pays = [
                worth(side.view, company, side.realm, demand)
                for demand in side.board.cards.get(held or 0, ())
            ]
            widget.new = held in self._new[1]
            widget.hold(
                held, aboard, [errand.good for errand in errands if errand.card == held], pays, animate
            )
        self.cards[-1].setVisible(places[-1] is not None)
        self._shown = company
        self.strip.show_company(company)
