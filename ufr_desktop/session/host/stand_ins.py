"""Stand-ins at a connection: they read its updates and send the requests that a person's window would."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Generic

from ufr_desktop.core.game import Action, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.core.stand_in import Click, StandIn
from ufr_desktop.session import requests
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Confirm, Refused, Reply, Update
from ufr_desktop.session.seats import SeatId

_MOST_CLICKS = 20  # at one decision


class StandIns(Generic[View, Action, Orders]):
    def __init__(
        self,
        seats: Mapping[SeatId, StandIn[View, Action, Orders]],
        loop: Loop,
        send: Callable[[requests.Request], object],
    ) -> None:
        self.thinking: dict[int, float] = defaultdict(float)  # seconds of processor time, by turn
        self._seats, self._loop, self._send = seats, loop, send
        self._update: Update[View, Orders] | None = None
        self._asked: Click[Action, Orders] | None = None
        self._clicks = 0
        self._due = False

    def receive(self, reply: Reply) -> None:
        if isinstance(reply, Refused):
            raise RuntimeError(f"A stand-in's request was refused: {reply.reason} {reply.request}")
        if isinstance(reply, Confirm):
            self._asked = Click(reply.orders, reply.action)
        elif isinstance(reply, Update):
            if self._update is None or reply.status.number != self._update.status.number:
                self._asked, self._clicks = None, 0
            self._update = reply
            self._look_soon()

    def _look_soon(self) -> None:
        """Once the host has said all that it has to say."""
        if self._seats and not self._due:
            self._due = True
            self._loop.call_later(0, self._look)

    def _look(self) -> None:
        self._due, update = False, self._update
        if update is None or update.decision is None or update.obeying or update.status.paused:
            return
        seat, number = SeatId.deciding(update.decision), update.status.number
        if seat not in self._seats:
            return
        self._clicks += 1
        if self._clicks > _MOST_CLICKS:
            name = update.status.names[seat.player]
            raise RuntimeError(f"{name}'s clicks lead nowhere in round {update.status.round}.")
        sight, asked, began = update.sights[seat.player], self._asked, time.process_time()
        click = self._seats[seat].click(sight.view, sight.orders[seat.side], asked)
        self._asked = None
        if click.action is not None:
            self._send(requests.Submit(seat, number, (click.action,), click.orders))
        elif click.part:
            self._send(requests.FollowOrders(seat, number, click.orders, click.part))
        else:
            self._send(requests.GiveOrders(seat, click.orders))
        self.thinking[update.decision.turn] += time.process_time() - began
        self._look_soon()
