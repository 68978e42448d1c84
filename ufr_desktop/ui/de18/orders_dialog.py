"""Each person's standing orders, as check boxes that take effect at once."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets.basic import Card, Dialog, Label, button, column, row, scrolling

_TEXTS = {
    "idle": "Pass when there is nothing else to do",
    "no_loans": "Also pass when all there is to do is borrow",
    "no_offers": "Never offer my companies for sale",
    "resting": "Pass every turn in this round",
}


class OrdersDialog(Dialog):
    def __init__(self, turn: Turn, parent: QWidget | None) -> None:
        super().__init__("Standing orders", parent)
        self.boxes: dict[tuple[int, str], QCheckBox] = {}
        self._turn = turn
        controller = turn.controller
        people = [seat for seat in turn.state.clockwise(0) if controller.seat(seat).level is None]
        cards = []
        for seat in people:
            boxes = {(seat, order): QCheckBox(text) for order, text in _TEXTS.items()}
            for (_, order), box in boxes.items():
                box.clicked.connect(partial(self._give, seat, order))
            self.boxes |= boxes
            cards.append(Card(column(Label(controller.person(seat), "heading"), *boxes.values(), spacing=2)))
        note = "No order passes a company into liquidation." if people else "Every seat is a computer's."
        area = scrolling(column(*cards, None))
        size = (420, 130 + 150 * min(len(people), 3))
        self.fill(Label(note, "muted"), area, row(None, button("Close", self.close)), size=size, stretch=area)
        turn.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        now = self._turn.state.round
        for (seat, order), box in self.boxes.items():
            value = getattr(self._turn.orders(seat), order)
            box.setChecked(value == str(now) if order == "resting" else value)
            box.setEnabled(order != "resting" or now.kind in ("SR", "MR", "AR"))

    def _give(self, seat: int, order: str, *_: object) -> None:
        on = self.boxes[seat, order].isChecked()
        resting = str(self._turn.state.round) if on else ""
        orders = replace(self._turn.orders(seat), **{order: resting if order == "resting" else on})
        self._turn.controller.give_orders(SeatId(seat), orders)
