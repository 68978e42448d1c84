"""The coach's advice to one seat, asked for in the thinking process and kept while it holds."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.crayon import coach
from ufr_desktop.assist.crayon.coach import Advice
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.trip_editor import CrayonController


class Coaching(QObject):
    answered = Signal()
    wanted = Signal()  # the player has asked to see the advice

    def __init__(self, controller: CrayonController, realm: Realm, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._realm = controller, realm
        self._asked: object = None
        self._advice: tuple[Advice, ...] | None = None

    def advice(self, company: int) -> tuple[Advice, ...] | None:
        """None unless it was given for the position as it stands."""
        return self._advice if self._asked == self._question(company) else None

    def consult(self, company: int) -> None:
        question = self._question(company)
        if question == self._asked:
            return

        def keep(advice: tuple[Advice, ...] = ()) -> None:
            if self._asked == question:
                self._advice = advice
                self.answered.emit()

        self._asked, self._advice = question, None
        view, orders = self._controller.view_of(company), self._orders(company)
        work = partial(coach.advise, view, company, self._realm, orders)
        self._controller.think(work, keep, f"coach in {self._realm}", keep)

    def _orders(self, company: int) -> SeatOrders:
        return self._controller.orders(SeatId(company, self._realm)) or SeatOrders()

    def _question(self, company: int) -> object:
        """Ahead of the seat's turn, advice stands while others move."""
        controller, decision = self._controller, self._controller.decision
        deciding = decision is not None and SeatId.deciding(decision) == (company, self._realm)
        moment = controller.status.number if deciding else None
        return company, self._orders(company), moment, controller.status.round, controller.replaying
