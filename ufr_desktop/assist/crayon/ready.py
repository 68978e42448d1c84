"""Ready: the host plays a person's plan when their play comes, and stops only if something touches it."""

from collections.abc import Callable, Sequence

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.core.orders import Readiness, SeatInPlay
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import PlayPhase, TaskKind
from ufr_desktop.crayon.view import View

CrayonSeat = SeatInPlay[View, do.Action, SeatOrders]


class ReadySeat:
    """`core.orders.SeatInPlay`, which notes what is played and whether the person is wanted."""

    def __init__(self, seat: CrayonSeat) -> None:
        self._seat = seat
        self.played: list[do.Action] = []
        self.stopped = False

    @property
    def view(self) -> View:
        return self._seat.view

    @property
    def orders(self) -> SeatOrders:
        return self._seat.orders

    @property
    def deciding(self) -> bool:
        return self._seat.deciding

    def keep(self, orders: SeatOrders) -> None:
        self._seat.keep(orders)

    def play(self, action: do.Action, orders: SeatOrders) -> None:
        self._seat.play(action, orders)
        self.played.append(action)

    def confirm(self, action: do.Action, orders: SeatOrders) -> None:
        self.stopped = True
        self._seat.confirm(action, orders)

    def notify(self, text: str, rule: str) -> None:
        self.stopped = True
        self._seat.notify(text, rule)


def follow(seat: CrayonSeat, readiness: Readiness, press: Callable[[CrayonSeat], None]) -> bool:
    """Press the big button until the play is over. True if the seat stays ready."""
    ready, start, travels = ReadySeat(seat), seat.view, bool(seat.orders.trip.stops)
    while ready.deciding:
        before = len(ready.played)
        press(ready)
        if ready.stopped or len(ready.played) == before:
            return False
        if isinstance(ready.played[-1], do.DiscardHand):
            return False
        if isinstance(ready.played[-1], do.Deliver) and not readiness.through_cards:
            return False
        if _at_journeys_end(ready):
            return False
        if not _in_play(ready.view, start):
            break
    if _in_play(ready.view, start):  # a rival answers a question, and then it goes on
        return True
    goes_on = bool(ready.orders.trip.stops) if travels else not ready.orders.trip.empty
    return readiness.lasting and goes_on and _under_way(start, ready.played)


def _in_play(view: View, start: View) -> bool:
    play = view.table.play
    same_turn = play is not None and view.table.turn == start.table.turn
    return same_turn and (view.play.company, view.play.realm) == (start.me, start.realm)


def _at_journeys_end(seat: ReadySeat) -> bool:
    """A train with steps left and nowhere to go waits for its person."""
    view = seat.view
    if not seat.deciding or view.task.kind is not TaskKind.PLAY or seat.orders.trip.stops:
        return False
    return view.play.phase is PlayPhase.OPERATE and view.play.steps > 0 and not view.play.halted


def _under_way(start: View, played: Sequence[do.Action]) -> bool:
    """A plan that only ends turns, with nothing to wait out, needs its person."""
    waiting = (
        start.opening or start.land.events or start.company.crossing or (start.table.play and start.play.lost)
    )
    return bool(waiting) or not all(isinstance(action, do.EndPlay) for action in played)
