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
        facing: Callable[[View, str], View],
        loop: Loop,
        send: Callable[[requests.Request], object],
        ready: bool = False,
    ) -> None:
        self.thinking: dict[int, float] = defaultdict(float)  # seconds of processor time, by turn
        self._seats, self._facing, self._loop, self._send = seats, facing, loop, send
        self._update: Update[View, Orders] | None = None
        self._asked: dict[SeatId, Click[Action, Orders]] = {}
        self._clicks: dict[SeatId, int] = {}
        self._due = False
        self._ready = ready
        self.waits = 0  # of the table for a person. Partners who are asked at once count once.
        self._waited_for: set[tuple[int, SeatId]] = set()  # with the turn

    def receive(self, reply: Reply) -> None:
        if isinstance(reply, Refused):
            raise RuntimeError(f"A stand-in's request was refused: {reply.reason} {reply.request}")
        if isinstance(reply, Confirm):
            self._asked[reply.seat] = Click(reply.orders, reply.action)
        elif isinstance(reply, Update):
            before = self._update.status.asked if self._update else {}
            for seat, number in reply.status.asked.items():
                if before.get(seat) != number:
                    self._asked.pop(seat, None)
                    self._clicks[seat] = 0
            self._update = reply
            self._look_soon()

    def _look_soon(self) -> None:
        """Once the host has said all that it has to say."""
        if self._seats and not self._due:
            self._due = True
            self._loop.call_later(0, self._look)

    def _look(self) -> None:
        self._due, update = False, self._update
        if update is None or update.status.paused:
            return
        if self._ready and self._plan(update):
            self._look_soon()
            return
        asked = [(decision.turn, SeatId.deciding(decision)) for decision in update.decisions]
        waited_for = [(turn, seat) for turn, seat in asked if seat in self._seats]
        if update.obeying or not waited_for:  # the host is quicker than any person
            return
        self.waits += self._waited_for.isdisjoint(waited_for)
        self._waited_for, (turn, seat) = set(waited_for), waited_for[0]
        began = time.process_time()
        self._click(update, seat)
        self.thinking[turn] += time.process_time() - began
        self._look_soon()

    def _plan(self, update: Update[View, Orders]) -> bool:
        """Those who are not asked look at their plans. True if any has sent something."""
        sent = False
        for seat, stand_in in self._seats.items():
            if seat in update.status.asked or update.status.finished:
                continue
            sight = update.sights[seat.player]
            view, ready = self._facing(sight.view, seat.side), seat in update.status.ready
            click = stand_in.plan(view, *seat, sight.orders[seat.side], ready)
            if click and click.orders != sight.orders[seat.side]:
                self._send(requests.GiveOrders(seat, click.orders))
                sent = True
            if click and click.ready != update.status.ready.get(seat):
                self._send(requests.SetReady(seat, click.ready))
                sent = True
        return sent

    def _click(self, update: Update[View, Orders], seat: SeatId) -> None:
        self._clicks[seat] += 1
        if self._clicks[seat] > _MOST_CLICKS:
            name = update.status.names[seat.player]
            raise RuntimeError(f"{name}'s clicks lead nowhere in round {update.status.round}.")
        sight, number = update.sights[seat.player], update.status.number
        view = self._facing(sight.view, seat.side)
        click = self._seats[seat].click(view, sight.orders[seat.side], self._asked.pop(seat, None))
        if click.action is not None:
            self._send(requests.Submit(seat, number, (click.action,), click.orders))
        elif click.part:
            self._send(requests.FollowOrders(seat, number, click.orders, click.part))
        else:
            self._send(requests.GiveOrders(seat, click.orders))
