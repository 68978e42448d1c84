"""`--level advice`: a seat that takes the coach's first advice, and otherwise presses the big button."""

from ufr_desktop.assist.crayon.coach import first_advice
from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.stand_in import Click
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View

_ROUNDS_UNASKED = 6  # for which it just presses the button, while nothing new happens


class Pupil:
    """One seat. It looks at the coach whenever the button stops, or the trip is over, or there is news."""

    def __init__(self) -> None:
        self._known: object = None
        self._asked_in = 0
        self._pressed_in: int | None = None  # the turn

    def click(
        self, view: View, orders: SeatOrders, asked: Click[Action, SeatOrders] | None
    ) -> Click[Action, SeatOrders]:
        if self._wonders(view, orders):
            advice = first_advice(view, view.me, view.realm, orders)
            if advice and (advice.action or advice.orders):
                self._known = None
                return Click(advice.orders or orders, advice.action)
            self._known, self._asked_in = _news(view), view.table.round
        self._pressed_in = view.table.turn
        return asked or Click(orders, part=Part.PLAY)

    def _wonders(self, view: View, orders: SeatOrders) -> bool:
        if view.task.kind is not TaskKind.PLAY or not orders.trip.stops:
            return True
        stopped = self._pressed_in == view.table.turn
        return stopped or _news(view) != self._known or view.table.round >= self._asked_in + _ROUNDS_UNASKED


def _news(view: View) -> object:
    crossing = view.company.crossing
    voyage = crossing and (crossing.destination, crossing.lies_in)
    return view.railway.hand, view.train.kind, view.company.foreman, voyage
