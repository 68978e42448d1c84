"""The controller as a game's own screen uses it: with that game's views, actions and orders."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Signal

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import replies, requests
from ufr_desktop.session.connection import Connection
from ufr_desktop.session.replies import Reply, Update
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure
from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.errors import log_error
from ufr_desktop.ui.loop import QtLoop
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import Preferences

T = TypeVar("T")


class GameController(Controller, Generic[View, Action, Orders]):
    confirm_wanted = Signal(object)  # a `replies.Confirm`

    def __init__(self, connection: Connection[View, Orders], preferences: Preferences | None = None) -> None:
        super().__init__(connection.send, preferences)
        self.connection = connection
        loop = QtLoop(self)
        self._thinker = connection.new_bot_client(loop)
        self._take(connection.open(loop, self._receive))
        if len(players := {seat.player for seat in self.held}) == 1:
            (self._last_asked,) = players

    @property
    def view(self) -> View:
        """The position shown, as this screen may show it."""
        return self.view_of(self.viewer)

    def view_of(self, player: int | None) -> View:
        """The public view, unless one of that player's seats is held."""
        return self._sights.get(player, self._sights[None]).view

    def orders(self, seat: SeatId) -> Orders | None:
        """None unless the seat is held."""
        return self._orders.get(seat)

    # Playing

    def act(self, *actions: Action, orders: Orders | None = None, seat: SeatId | None = None) -> None:
        """Answer the decision, and leave its seat with those orders. A refusal changes nothing."""
        if self._may_answer(seat := seat or self._author):
            self._send(requests.Submit(seat, self.status.number, actions, orders))

    def follow_orders(self, orders: Orders, part: str, seat: SeatId | None = None) -> None:
        if self._may_answer(seat := seat or self._author):
            self._send(requests.FollowOrders(seat, self.status.number, orders, part))

    def give_orders(self, seat: SeatId, orders: Orders) -> None:
        if orders != self._orders[seat]:
            self._orders[seat] = orders  # so that the next click builds on them
            self._send(requests.GiveOrders(seat, orders))

    def overrule(self) -> None:
        self._send(requests.Overrule(self._author, self.status.number))

    def think(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        topic: str,
        otherwise: Callable[[], object] = lambda: None,
    ) -> None:
        """Do long work on a view, in another process. A newer question on the topic voids the answer."""

        def answered(answer: T | Failure) -> None:
            if isinstance(answer, Failure):
                text = f"The coach has no answer: {answer.error}. {log_error(answer.error, answer.details)}"
                self.notified.emit(Message(text, grave=True))
                otherwise()
            else:
                then(answer)

        self._thinker.ask(work, answered, topic)

    def close(self) -> None:
        self._thinker.close()
        self.connection.close()

    def _may_answer(self, seat: SeatId | None) -> bool:
        if self.replaying:
            self.notify("This is a replay. Go back to the game to play on.")
        elif self.decision is None:
            self.notify("The game is over.")
        elif not self.may_act:
            player, side = SeatId.deciding(self.decision)
            who = "The computer" if self.seat(player, side).level else self.person(player, side)
            self.notify(
                f"{who} is playing" + ("." if who == self.names[player] else f" for {self.names[player]}.")
            )
        elif seat and not self.chairs.present(seat):
            self.chairs.nudge()
        else:
            return True
        return False

    # Replies

    def _receive(self, reply: Reply) -> None:
        if isinstance(reply, Update):
            self._update(reply)
        elif not isinstance(reply, replies.Confirm):
            super()._receive(reply)
        else:
            self.chairs.tell(reply.seat, partial(self._confirm, reply))

    def _confirm(self, asked: replies.Confirm[Action, Orders]) -> None:
        if self.asks(asked.seat) and asked.decision >= self.status.asked[asked.seat]:
            self.confirm_wanted.emit(asked)

    def _update(self, update: Update[View, Orders]) -> None:
        was, number = self._replay, self.status.number
        rewritten = update.log_from <= self.status.last_step
        self._take(update)
        if rewritten:
            self.log_rewritten.emit()
        if update.cause == "orders":
            self.orders_changed.emit()
        elif update.cause == "jump" and (was, number) == (update.replay, update.status.number):
            return
        elif update.cause != "status":
            onward = update.cause == "jump" and was is not None and update.replay == was + 1
            self.changed.emit(self._change(update, onward))
        self.status_changed.emit()

    def _change(self, update: Update[View, Orders], onward: bool) -> Change:
        answered = update.answered
        watching = answered.player if answered and answered.player in self.chairs.players else self.viewer
        events: tuple[Event, ...] = self._sights.get(watching, self._sights[None]).events
        if onward:
            events = tuple(event for _, event in self.events(self.step))
        hurried = answered and self.seat(answered.player, answered.side).level and self.preferences.pace == 0
        return Change(
            update.cause, events, bool(events) and self.preferences.animation and not hurried, answered
        )

    def _take(self, update: Update[View, Orders]) -> None:
        self.status, self.decisions, self.path = update.status, update.decisions, update.path
        self._obeying, self._held, self._replay = update.obeying, update.held, update.replay
        self._sights = update.sights
        self._orders = {seat: update.sights[seat.player].orders[seat.side] for seat in update.held}
        self._log[self._log_index(update.log_from) :] = update.log
        if self.decision and self.may_act:
            self._last_asked = self.decision.player
