"""The trip as a list of stops, each with its turn of arrival and the cash left then."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import Alternative
from ufr_desktop.crayon.plans.forecast import Arrival
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.crayon.order_words import arrival_words, errand_words, place_words, totals_words
from ufr_desktop.ui.crayon.panels.offer import OfferCard
from ufr_desktop.ui.crayon.prompts import extras
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import (
    ElidedLabel,
    Label,
    clear,
    column,
    describe,
    row,
    scrolling,
    set_role,
)

_EMPTY = (
    "Click demands on your cards to tick them, and the trip is planned in the best order. Or ask the coach."
)


def _small_button(icon: str, name: str, on_click: Callable[[], object], about: str = "") -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setIcon(icons.icon(icon, theme.MUTED))
    made.setIconSize(QSize(15, 15))
    made.setFixedSize(21, 21)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.clicked.connect(lambda: on_click())
    describe(made, name, about or name)
    return made


class TripRow(QFrame):
    """A title, a figure at its right, a line of detail, and buttons."""

    def __init__(self, title: str, figure: str, detail: str, buttons: list[QToolButton]) -> None:
        super().__init__()
        set_role(self, "card")
        self.title, self.figure = ElidedLabel(title, "good"), Label(figure, "muted")
        self.title.setStyleSheet(f"color: {theme.INK};")
        self.detail = Label(detail, wrap=True)
        self.buttons = {button.accessibleName(): button for button in buttons}
        top, bottom = row(self.title, self.figure, spacing=4), row(self.detail, *buttons, spacing=0)
        top.setStretch(0, 1)
        bottom.setStretch(0, 1)
        layout = column(top, bottom, spacing=0)
        layout.setContentsMargins(6, 2, 3, 1)
        self.setLayout(layout)
        self.setAccessibleName(f"{title}, {figure}: {detail}")


class StopRow(TripRow):
    dropped = Signal()  # after being dragged to where it now lies

    def __init__(self, title: str, figure: str, detail: str, buttons: list[QToolButton]) -> None:
        super().__init__(title, figure, detail, buttons)
        self._grip: QPoint | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()
        self.raise_()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.move(self.x(), self.y() + round(event.position().y()) - self._grip.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.dropped.emit()


class TripPanel(QWidget):
    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.side = side
        self.stops: list[StopRow] = []
        self.offers: list[OfferCard] = []
        self.heading = ElidedLabel(role="heading")
        self.undo = _small_button("undo", "Undo the edit", lambda: self.side.editor.undo())
        self.redo = _small_button("redo", "Redo the edit", lambda: self.side.editor.redo())
        about = "Add an upgrade, a foreman, a spell, an exchange, a crossing or the track to the goal"
        self.add = _small_button("add", "Add to the trip", lambda: self.side.open(extras.page), about)
        self.erase = _small_button("erase", "Clear the trip", lambda: self.side.give(TripOrders()))
        head = row(self.heading, self.add, self.undo, self.redo, self.erase, spacing=0)
        head.setStretch(0, 1)
        self._rows = column(spacing=2)
        area = scrolling(column(self._rows, None))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(head, area, spacing=2, margin=2))
        self.setAccessibleName("Trip")
        self._listed: object = None

    def show_side(self, side: RealmSide) -> None:
        self.side = side
        if not self.isVisible():
            return
        editor, trip = side.editor, side.trip
        self.undo.setEnabled(editor.can_undo)
        self.redo.setEnabled(editor.can_redo)
        self.add.setEnabled(side.may_plan)
        self.erase.setEnabled(not trip.empty)
        listing = (side.seat, side.may_plan, side.playing, trip, side.forecast, editor.rough, editor.proposal)
        if listing != self._listed:
            self._listed = listing
            self._list()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_side(self.side)

    def _list(self) -> None:
        side, trip, expected = self.side, self.side.trip, self.side.forecast
        planning = side.editor.rough is not None
        clear(self._rows)
        self.heading.setText("Planning…" if planning else side.realm.label)
        self.stops, self.offers = [], []
        if expected.trouble and not planning:
            self._rows.addWidget(Label(expected.trouble, "warning", wrap=True))
        if (proposal := side.editor.proposal) and proposal.nearest:
            self._offer("Take the nearest trip", proposal.nearest)
        for index, stop in enumerate(trip.stops):
            self.stops.append(self._stop_row(index, stop, None if planning else expected.arrivals[index]))
            self.stops[-1].dropped.connect(partial(self._dropped, index))
            self._rows.addWidget(self.stops[-1])
        for index, purchase in enumerate(trip.purchases):
            turn = None if planning else expected.purchase_turns[index]
            self._rows.addWidget(self._purchase_row(purchase, turn))
        if trip.line:
            self._rows.addWidget(self._line_row())
        if trip.empty and side.may_plan:
            self._rows.addWidget(Label(_EMPTY, "muted", wrap=True))
        elif not trip.empty and not planning:
            self._rows.addWidget(Label(totals_words(side, expected), "muted", wrap=True))
        if proposal and proposal.runner_up:
            self._offer("Take the runner-up", proposal.runner_up)

    def _stop_row(self, index: int, stop: TripStop, arrival: Arrival | None) -> StopRow:
        side = self.side
        deeds = [f"drop {good}" for good in (arrival.drops if arrival else ())]
        deeds += [errand_words(side, errand) for errand in stop.errands]
        detail = ", ".join(deeds) or "pass by"
        figure = f"{arrival_words(side, arrival.turn)} · {side.realm.money(arrival.cash)}" if arrival else "–"
        about = "A pinned stop keeps its place when the trip is planned again. Drag a stop to move it."
        pin = _small_button("pin", "Pin", partial(self._pin, index, not stop.pinned), about)
        pin.setCheckable(True)
        pin.setChecked(stop.pinned)
        buttons = [pin, _small_button("close", "Remove", partial(self._remove, index))]
        if fetched := [errand for errand in stop.errands if errand.kind == "pick up" and errand.card]:
            buttons.insert(
                0, _small_button("branch", "Choose the source", partial(self._ask_source, fetched))
            )
        title = f"{index + 1}. {place_words(side, stop.post)}"
        return StopRow(title, figure, detail[:1].upper() + detail[1:], buttons)

    def _purchase_row(self, purchase: Purchase, turn: int | None) -> TripRow:
        side = self.side
        remove = _small_button(
            "close", "Remove", lambda: side.give(edits.remove_purchase(*side.asker, side.trip, purchase))
        )
        when = "when cash is spare" if turn is None else arrival_words(side, turn)
        return TripRow(purchase.kind.capitalize(), when, f"{purchase.name}, after the move", [remove])

    def _line_row(self) -> TripRow:
        side, line = self.side, self.side.trip.line
        remove = _small_button("close", "Remove", lambda: side.editor.plan(replace(side.trip, line=())))
        price = side.realm.money(side.line_planner.quote(line).price)
        return TripRow("Track", price, f"To {place_words(side, line[-1][1])}", [remove])

    def _offer(self, text: str, other: Alternative) -> None:
        side = self.side
        why = f"{other.differs[:1].upper()}{other.differs[1:]}. {totals_words(side, other.forecast)}"
        self.offers.append(OfferCard(text, why, partial(side.give, other.trip)))
        self.offers[-1].pointed.connect(lambda on: side.preview(other.trip if on else None))
        self._rows.addWidget(self.offers[-1])

    def _pin(self, index: int, pinned: bool) -> None:
        side = self.side
        side.editor.plan(edits.pin(*side.asker, side.trip, index, pinned))

    def _remove(self, index: int) -> None:
        side = self.side
        side.editor.plan(edits.remove_stop(*side.asker, side.trip, index))

    def _dropped(self, index: int) -> None:
        side, middle = self.side, self.stops[index].geometry().center().y()
        place = sum(other.geometry().center().y() < middle for other in self.stops)
        self._rows.invalidate()
        if place != index:
            side.editor.plan(edits.move_stop(*side.asker, side.trip, index, place))

    def _ask_source(self, errands: list[Errand]) -> None:
        self.side.open(partial(extras.source_page, errands=errands))
