"""The coach's advice to one seat, asked for in the thinking process and kept while it holds."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.crayon import coach
from ufr_desktop.assist.crayon.coach import Advice
from ufr_desktop.assist.crayon.landing import advise_landing
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import TripOrders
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
        view, orders = self._controller.view_of(company).facing(self._realm), self._orders(company)
        if self._realm in view.table.companies[company].railways:
            work = partial(coach.advise, view, company, self._realm, orders)
        elif SeatId(company, self._realm) in self._controller.status.asked:  # about the ship, on either board
            work = partial(coach.advise, view, company, view.realm, replace(orders, trip=TripOrders()))
        else:
            work = partial(advise_landing, view, company, orders)
        self._controller.think(work, keep, f"coach in {self._realm}", keep)

    def _orders(self, company: int) -> SeatOrders:
        return self._controller.orders(SeatId(company, self._realm)) or SeatOrders()

    def _question(self, company: int) -> object:
        """Ahead of the seat's turn, advice stands while others move."""
        controller = self._controller
        moment = controller.status.asked.get(SeatId(company, self._realm))
        return company, self._orders(company), moment, controller.status.round, controller.replaying
