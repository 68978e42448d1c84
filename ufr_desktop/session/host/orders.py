"""Seats' standing orders at the host: following them, and keeping them in step with the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import sight_of
from ufr_desktop.session.seats import SeatId

_KEPT_STEPS = 200  # of orders that undo can bring back


@dataclass
class FollowingSeat(Generic[State, View, Action, Orders]):
    """`core.orders.SeatInPlay`, for the seat of the decision at which the person asked."""

    session: Session[State, View, Action, Orders]
    asked_at: Decision
    keep: Callable[[Orders], None]
    play: Callable[[Action, Orders], None]
    confirm: Callable[[Action, Orders], None]
    notify: Callable[[str, str], None]

    @property
    def view(self) -> View:
        return sight_of(self.session, self.asked_at.player).view

    @property
    def orders(self) -> Orders:
        return self.session.notes.orders(SeatId.deciding(self.asked_at))

    @property
    def deciding(self) -> bool:
        now, then = self.session.decision, self.asked_at
        return now is not None and (now.player, now.side, now.turn) == (then.player, then.side, then.turn)


class OrderBook(Generic[State, View, Action, Orders]):
    def __init__(self, session: Session[State, View, Action, Orders]) -> None:
        self._session = session
        self._runner = session.game.order_runner
        self._at_step: dict[int, Orders] = {}  # the deciding seat's
        self.remember()

    def remember(self) -> None:
        """Undo and redo come back to the deciding seat's orders as they stand now."""
        session = self._session
        if session.decision:
            self._at_step[session.step] = session.notes.orders(SeatId.deciding(session.decision))
            self._at_step.pop(session.step - _KEPT_STEPS, None)

    def after_step(self, events: Sequence[Event]) -> None:
        session = self._session
        for seat in session.people:
            sight = sight_of(session, seat.player, events)
            orders = self._runner.after_step(
                sight.view, seat.player, seat.side, session.notes.orders(seat), sight.events
            )
            session.notes.set_orders(seat, orders)
        self.remember()

    def after_undo(self) -> None:
        session = self._session
        if session.decision and session.step in self._at_step:
            seat = SeatId.deciding(session.decision)
            session.notes.set_orders(
                seat, self._runner.after_undo(self._at_step[session.step], session.notes.orders(seat))
            )
        self.remember()

    def after_jump(self) -> None:
        self._at_step.clear()
        self.remember()
