"""A computer player in a person's seat at somebody else's table. It sees what a person there would."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.joining.guest import FOR_GOOD, Guest
from ufr_desktop.network.lobby import LinkState, Lobby, Tiding
from ufr_desktop.session import requests
from ufr_desktop.session.bot_client import Bots
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Refused, Reply, Status, Update
from ufr_desktop.session.seats import SeatId

_RETRY = 0.5  # seconds


class ComputerGuest:
    """`done` is called once, with the finished game's status or with what went wrong."""

    def __init__(
        self,
        loop: Loop,
        invitations: Sequence[Invitation],
        level: str,
        done: Callable[[Status | BadInput], object],
        record: Callable[[bytes], object] = lambda data: None,
        patience: float = 0,
    ) -> None:
        """It waits `patience` seconds for the host's first answer, and after that for ever."""
        self._loop, self._level, self._done = loop, level, done
        self._new_guest = partial(Guest, loop, invitations, remember=False, record=record)
        self._give_up_at = loop.time() + patience
        self._bots: Bots[Any, Any, Any, Any] | None = None
        self._update: Update[Any, Any] | None = None
        self._answered: dict[SeatId, int] = {}  # the number of the position that each seat last answered
        self._due = self._over = False
        self._begin()

    def _begin(self) -> None:
        self.guest = self._new_guest()
        self.guest.listen(self._hear)

    def _hear(self, tiding: Tiding) -> None:
        guest = self.guest
        if isinstance(tiding, Lobby) and tiding.motion and set(tiding.motion.waiting) & set(guest.held):
            guest.vote(tiding.motion.id, True)  # like the host's own computer players, it has no say
        elif isinstance(tiding, LinkState) and tiding.stage == "ended":
            hopeless = self._bots or tiding.cause in (*FOR_GOOD, "wrong host", "no table", "malformed")
            if hopeless or self._loop.time() >= self._give_up_at:
                self._finish(BadInput(tiding.text))
            else:
                self._loop.call_later(_RETRY, self._begin)
        elif isinstance(tiding, LinkState) and tiding.stage == "joined" and guest.mirror and not self._bots:
            self._bots = Bots(guest.mirror.game)
            self._receive(guest.open(self._loop, self._receive))

    def _receive(self, reply: Reply) -> None:
        if isinstance(reply, Update):
            self._update = reply
        elif isinstance(reply, Refused) and reply.request.seat and self._update:
            number = self._answered.pop(reply.request.seat, None)
            if not reply.stale and number == self._update.status.number:  # so no partner's move spoilt it
                self._finish(BadInput(f"The host has refused the computer's move: {reply.reason}"))
        if not self._due:
            self._due = True
            self._loop.call_later(0, self._play)  # after any updates that are waiting

    def _play(self) -> None:
        self._due, update, mirror = False, self._update, self.guest.mirror
        if not (update and mirror and self._bots) or self.guest.link.stage != "joined":
            return
        status = update.status
        if status.finished:
            self._finish(status)
            return
        for seat, asked in status.asked.items():
            answered = asked <= self._answered.get(seat, -1) <= status.number
            if seat in update.held and seat not in update.obeying and not answered:
                view = mirror.game.rules.facing(update.sights[seat.player].view, seat.side)
                try:
                    action, _ = self._bots.choose(seat.player, self._level, view)
                except Exception as error:
                    self._finish(BadInput(f"The computer player has stopped: {error}"))
                    raise
                self._answered[seat] = status.number
                self.guest.send(requests.Submit(seat, status.number, (action,)))

    def _finish(self, result: Status | BadInput) -> None:
        if not self._over:
            self._over = True
            self.guest.close()
            self._done(result)
