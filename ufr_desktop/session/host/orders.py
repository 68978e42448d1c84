"""Seats' standing orders at the host: following them, and keeping them in step with the game."""

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders, Readiness
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import seat_view, sight_of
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
        return seat_view(self.session, SeatId.deciding(self.asked_at))

    @property
    def orders(self) -> Orders:
        return self.session.notes.orders(SeatId.deciding(self.asked_at))

    @property
    def deciding(self) -> bool:
        now = self.session.decisions.get(SeatId.deciding(self.asked_at))
        return now is not None and now.turn == self.asked_at.turn


class OrderBook(Generic[State, View, Action, Orders]):
    def __init__(
        self, session: Session[State, View, Action, Orders], mark: Callable[[Decision], Hashable]
    ) -> None:
        self._session, self._mark = session, mark
        self._runner = session.game.order_runner
        self._at_mark: dict[tuple[SeatId, Hashable], Orders] = {}
        self.wary = False  # whether orders may come from other machines
        self.remember()

    @contextmanager
    def guarding(self, seat: SeatId) -> Iterator[None]:
        """A guest's orders that cannot be followed are dropped, or they would stop everyone's game."""
        try:
            yield
        except Exception as error:
            if not self.wary or isinstance(error, Refusal):
                raise
            logging.getLogger(__name__).exception("A seat's orders could not be followed, and were dropped")
            self._session.notes.set_orders(seat, self._session.game.no_orders)
            self._session.notes.set_ready(seat, None)

    @property
    def ready(self) -> dict[SeatId, Readiness]:
        notes = self._session.notes
        return {
            seat: notes.ready.get(seat, Readiness(lasting=True))
            for seat in self._session.people
            if seat in notes.ready or self._runner.stands_ready(notes.orders(seat))
        }

    def set_ready(self, seat: SeatId, readiness: Readiness | None) -> None:
        session, notes = self._session, self._session.notes
        with session.one_save():
            if readiness:
                notes.set_orders(
                    seat, self._runner.on_ready(seat_view(session, seat), *seat, notes.orders(seat))
                )
            notes.set_ready(seat, readiness)

    def remember(self) -> None:
        """Undo and redo come back to the deciding seats' orders as they stand now."""
        for seat, decision in self._session.decisions.items():
            self._at_mark[seat, self._mark(decision)] = self._session.notes.orders(seat)
            if len(self._at_mark) > _KEPT_STEPS:
                del self._at_mark[next(iter(self._at_mark))]

    def after_step(self, author: SeatId, events: Sequence[Event]) -> dict[SeatId, str]:
        """Returns the other seats that are ready no longer, each with the reason."""
        session, notes, touched = self._session, self._session.notes, {}
        for seat in session.people:
            sight = sight_of(session, seat.player, events)
            view, orders = session.game.rules.facing(sight.view, seat.side), notes.orders(seat)
            with self.guarding(seat):
                notes.set_orders(seat, self._runner.after_step(view, *seat, orders, sight.events))
                waiting = seat != author and seat in notes.ready
                if waiting and (
                    reason := self._runner.touched(view, *seat, notes.orders(seat), sight.events)
                ):
                    touched[seat] = reason
                    notes.set_ready(seat, None)
        self.remember()
        return touched

    def after_undo(self, strand: str) -> None:
        notes = self._session.notes
        for seat, decision in self._session.decisions.items():
            then = self._at_mark.get((seat, self._mark(decision)))
            if decision.strand == strand:
                notes.set_ready(seat, None)
                if then is not None:
                    notes.set_orders(seat, self._runner.after_undo(then, notes.orders(seat)))
        self.remember()

    def after_jump(self) -> None:
        self._at_mark.clear()
        for seat in self._session.notes.ready:
            self._session.notes.set_ready(seat, None)
        self.remember()
