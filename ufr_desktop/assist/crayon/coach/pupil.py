"""`--level advice`: a seat that takes the coach's first advice, and otherwise presses the big button."""

from ufr_desktop.assist.crayon.coach import first_advice
from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.orders import Readiness
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.stand_in import Click
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.view import View

_ROUNDS_UNASKED = 6  # for which it just presses the button, while nothing new happens
_MOST_ADVICE = 4  # taken at one look
_READY = Readiness(lasting=True, through_cards=True)


class Pupil:
    """One seat. It looks at the coach whenever the button stops, or the trip is over, or there is news."""

    def __init__(self) -> None:
        self._known: object = None
        self._asked_in = 0
        self._pressed_in: int | None = None  # the turn
        self._planned: object = None  # what it knew when it last planned ahead
        self._planned_in: int | None = None  # the round

    def click(
        self, view: View, orders: SeatOrders, asked: Click[Action, SeatOrders] | None
    ) -> Click[Action, SeatOrders]:
        self._planned_in = None
        if self._wonders(view, orders):
            advice = first_advice(view, view.me, view.realm, orders)
            if advice and (advice.action or advice.orders):
                self._known = None
                return Click(advice.orders or orders, advice.action)
            self._known, self._asked_in = _news(view, view.me, view.realm), view.table.round
        self._pressed_in = view.table.turn
        return asked or Click(orders, part=Part.PLAY)

    def plan(
        self, view: View, player: int, side: str, orders: SeatOrders, ready: bool
    ) -> Click[Action, SeatOrders] | None:
        realm, now = Realm(side), view.table.round
        railway = view.table.companies[player].railways.get(realm)
        if railway is None or not now:
            return None
        known = _news(view, player, realm), ready or view.table.lands[realm].events, bool(orders.trip.stops)
        looked = self._planned_in is not None and now < self._planned_in + (_ROUNDS_UNASKED if ready else 1)
        if looked and known == self._planned:
            return None
        for _ in range(_MOST_ADVICE):
            advice = first_advice(view, player, realm, orders)
            if advice is None or advice.orders is None:
                break
            orders = advice.orders
        stands = not orders.trip.empty or orders.discards(railway.hand)
        self._planned = known[0], stands or view.table.lands[realm].events, bool(orders.trip.stops)
        self._planned_in = now
        return Click(orders, ready=_READY if stands else None)

    def _wonders(self, view: View, orders: SeatOrders) -> bool:
        if view.task.kind is not TaskKind.PLAY or not orders.trip.stops:
            return True
        stopped = self._pressed_in == view.table.turn
        return (
            stopped
            or _news(view, view.me, view.realm) != self._known
            or view.table.round >= self._asked_in + _ROUNDS_UNASKED
        )


def _news(view: View, player: int, realm: Realm) -> object:
    company = view.table.companies[player]
    railway, crossing = company.railways[realm], company.crossing
    voyage = crossing and (crossing.destination, crossing.lies_in)
    return railway.hand, railway.train.kind, company.foreman, voyage
