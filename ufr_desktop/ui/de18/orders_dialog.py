"""Each person's standing orders. They take effect at once, in or out of turn."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from ufr_desktop.assist.de18.orders import BidOrder, BuyOrder, De18Orders
from ufr_desktop.de18.actions import Source
from ufr_desktop.de18.components import MOST_SHARES
from ufr_desktop.de18.steps.bidding import lot_name
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets.basic import Card, Dialog, Label, button, column, describe, row, scrolling

_TEXTS = {
    "idle": "Pass when there is nothing else to do",
    "no_loans": "Also pass when all there is to do is borrow",
    "no_offers": "Never offer my companies for sale",
    "resting": "Pass every turn in this round",
    "bid": "Bid up to",
    "buy": "Buy",
}
_NOTE = "Set the figures, then tick the order. No order leads a company into liquidation."


class OrdersCard(Card):
    """One person's. An order's figures are locked while it stands."""

    def __init__(self, turn: Turn, seat: int) -> None:
        self._turn, self._seat = turn, seat
        self._lots: list[tuple[str, Source]] = []
        self.boxes = {order: QCheckBox(text) for order, text in _TEXTS.items()}
        self.limit = QSpinBox(prefix="$", maximum=99_999, singleStep=5)
        self.share = QComboBox()
        self.holding = QSpinBox(minimum=1)
        self._lot, self._stopped = Label(), Label(role="warning", wrap=True)
        *passes, bid, buy = self.boxes.values()
        bidding = row(bid, self.limit, self._lot, None)
        buying = row(buy, self.share, Label("until I hold"), self.holding, None)
        name = Label(turn.controller.person(seat), "heading")
        super().__init__(column(name, *passes, bidding, buying, self._stopped, spacing=2))
        self.share.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        describe(self.limit, "Highest bid")
        describe(self.share, "Shares to buy")
        describe(self.holding, "Shares to hold")
        for order, box in self.boxes.items():
            box.clicked.connect(partial(self._give, order))
        self.share.currentIndexChanged.connect(self._bound_holding)
        turn.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, orders = self._turn.controller.view, self._turn.orders(self._seat)
        in_auction = self._seat in state.auction.bidders
        self._list_shares(orders)
        for order, box in self.boxes.items():
            value = getattr(orders, order)
            box.setChecked(value == str(state.round) if order == "resting" else bool(value))
        self.boxes["resting"].setEnabled(state.round.kind in ("SR", "MR", "AR"))
        self.boxes["bid"].setEnabled(in_auction or orders.bid is not None)
        self.boxes["buy"].setEnabled(bool(self._lots))
        self.limit.setEnabled(in_auction and not orders.bid)
        self.limit.setValue(orders.bid.limit if orders.bid else max(self.limit.value(), state.auction.price))
        self._lot.setText(f"for {lot_name(state.auction.lot)}, then pass" if in_auction else "in an auction")
        for figure in (self.share, self.holding):
            figure.setEnabled(bool(self._lots) and not orders.buy)
        self._stopped.setText(stopped_text(orders))
        self._stopped.setVisible(bool(orders.stopped))

    def _list_shares(self, orders: De18Orders) -> None:
        state, buy = self._turn.controller.view, orders.buy
        lots: list[tuple[str, Source]] = [(buy.company, buy.source)] if buy else []
        for company in state.in_price_order() if state.round.kind == "SR" and not buy else ():
            if company.sound and company.held[self._seat] < MOST_SHARES[company.size]:
                piles: dict[Source, int] = {"treasury": company.treasury, "market": company.market}
                lots += [(company.id, source) for source, count in piles.items() if count]
        if lots != self._lots:
            chosen, self._lots = self.share.currentText(), lots
            self.share.clear()
            self.share.addItems([f"{company} from the {source}" for company, source in lots])
            self.share.setCurrentText(chosen)
        self._bound_holding()
        if buy:
            self.holding.setValue(buy.holding)

    def _bound_holding(self) -> None:
        place, companies = self.share.currentIndex(), self._turn.controller.view.companies
        if place >= 0 and self._lots and (company := companies.get(self._lots[place][0])):
            self.holding.setRange(company.held[self._seat] + 1, MOST_SHARES[company.size])

    def _give(self, order: str, *_: object) -> None:
        state, on = self._turn.controller.view, self.boxes[order].isChecked()
        now = str(state.round)
        value: object = on
        if order == "resting":
            value = now if on else ""
        elif order == "bid":
            value = BidOrder(now, state.auction.lot, self.limit.value()) if on else None
        elif order == "buy":
            value = (
                BuyOrder(now, *self._lots[self.share.currentIndex()], self.holding.value()) if on else None
            )
        orders = replace(self._turn.orders(self._seat), stopped="", **{order: value})
        self._turn.controller.give_orders(SeatId(self._seat), orders)


def stopped_text(orders: De18Orders) -> str:
    return orders.stopped and f"Your order has stopped: {orders.stopped}"


class OrdersDialog(Dialog):
    def __init__(self, turn: Turn, parent: QWidget | None) -> None:
        super().__init__("Standing orders", parent)
        seats = (seat for seat in turn.controller.view.clockwise(0) if turn.controller.holds(SeatId(seat)))
        self.cards = {seat: OrdersCard(turn, seat) for seat in seats}
        note = Label(_NOTE if self.cards else "No seat is played from here.", "muted", wrap=True)
        area = scrolling(column(*self.cards.values(), None))
        size = (500, 130 + 215 * min(len(self.cards), 2))
        self.fill(note, area, row(None, button("Close", self.close)), size=size, stretch=area)
