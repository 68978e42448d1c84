"""The coach's advice, the best first. While it is on show it follows the game, with one trip on the board."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.crayon.coach import Advice
from ufr_desktop.ui.crayon.panels.offer import OfferCard
from ufr_desktop.ui.crayon.prompts import advice as advising
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.basic import Label, clear, column, scrolling


class CoachPanel(QWidget):
    def __init__(self, side: RealmSide) -> None:
        super().__init__()
        self.side = side
        self.offers: list[OfferCard] = []
        self._advice: tuple[Advice, ...] = ()
        self._listed: object = None
        self._rows = column(spacing=3)
        area = scrolling(column(self._rows, None, margin=2))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(area))
        self.setAccessibleName("Coach")

    def show_side(self, side: RealmSide) -> None:
        if side is not self.side:
            self.side.preview(None)
        self.side = side
        if not self.isVisible():
            return
        advice, note = None, "The coach advises a person, for their own seat."
        if not side.controller.preferences.advisor:
            note = "The coach is switched off. See Options."
        elif side.seated and not side.covered:
            if side.editor.rough is None:
                side.coaching.consult(side.company)
            advice = side.coaching.advice(side.company)
            note = "The coach is thinking…" if advice is None else "The coach has nothing to add."
        if (side.seat, advice, note) != self._listed:
            self._listed, self._advice = (side.seat, advice, note), advice or ()
            self._list(note)

    def showEvent(self, event: QShowEvent) -> None:
        self._listed = None
        self.show_side(self.side)

    def hideEvent(self, event: QHideEvent) -> None:
        self.side.preview(None)

    def _list(self, note: str) -> None:
        clear(self._rows)
        self.offers = []
        for advice in self._advice:
            take = partial(advising.take, self.side, advice) if advice.action or advice.orders else None
            self.offers.append(OfferCard(advice.button, advice.why, take))
            self.offers[-1].pointed.connect(partial(self._point_at, advice))
            self._rows.addWidget(self.offers[-1])
        if self._advice:
            self._point_at(self._advice[0], True)
        else:
            self._rows.addWidget(Label(note, "muted", wrap=True))
            self.side.preview(None)

    def _point_at(self, advice: Advice, pointed: bool) -> None:
        shown = advice if pointed or not self._advice else self._advice[0]
        self.side.preview(shown.orders.trip if shown.orders and self.side.may_plan else None)
