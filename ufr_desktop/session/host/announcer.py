"""What the host tells its connections. Nothing is sent until the task in hand is done and saved."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Generic

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.host.autoplay import Autoplay
from ufr_desktop.session.host.clients import Client, News
from ufr_desktop.session.host.numbering import Numbering
from ufr_desktop.session.host.orders import OrderBook
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import log_of
from ufr_desktop.session.host.undo import Undoing
from ufr_desktop.session.replies import Cause, Reply, Status, Update
from ufr_desktop.session.seats import SeatId


def status_of(
    session: Session[State, View, Action, Orders],
    numbering: Numbering,
    orders: OrderBook[State, View, Action, Orders],
    undoing: Undoing[State, View, Action, Orders],
    obeying: Collection[SeatId],
    paused: bool,
) -> Status:
    """A seat is not ready while it is asked something that its orders leave open."""
    game, waited_for = session.game, session.decisions.keys() - obeying
    return Status(
        game=game.name,
        names=session.players,
        colours=game.colours(session.state),
        sides=session.sides,
        seats=session.seating,
        number=numbering.number,
        asked=numbering.asked,
        ready={seat: how for seat, how in orders.ready.items() if seat not in waited_for},
        last_step=session.step,
        round=session.round,
        finished=session.decision is None,
        winners=game.winners(session.state),
        can_undo=undoing.undoers,
        can_redo=undoing.redoers,
        paused=paused,
        has_secrets=game.has_secrets,
        open_cash=session.notes.open_cash,
        trouble=session.trouble or "",
    )


class Announcer(Generic[State, View, Action, Orders]):
    def __init__(
        self,
        session: Session[State, View, Action, Orders],
        autoplay: Autoplay[State, View, Action, Orders],
        status_now: Callable[[], Status],
    ) -> None:
        self.clients: list[Client] = []
        self.status, self._path = status_now(), session.path  # as last told
        self._session, self._autoplay, self._status_now = session, autoplay, status_now
        self._outbox: deque[tuple[Client, Reply]] = deque()

    def welcome(self, client: Client) -> Update[View, Orders]:
        self.clients.append(client)
        news = News("jump", 0, log_of(self._session, None))
        return client.update(self._session, self._status_now(), news, self._autoplay.obeying)

    def drop(self, client: Client) -> None:
        self.clients = [other for other in self.clients if other is not client]

    def announce(
        self,
        cause: Cause,
        events: Sequence[Event] = (),
        answered: Decision | None = None,
        log_from: int | None = None,
        only: Client | None = None,
    ) -> None:
        session = self._session
        log = () if log_from is None else log_of(session, None, log_from)
        news = News(cause, session.step + 1 if log_from is None else log_from, log, events, answered)
        self.status, self._path = self._status_now(), session.path
        for client in [only] if only else self.clients:
            self.send(client, client.update(session, self.status, news, self._autoplay.obeying))

    def catch_up(self, paused: bool) -> None:
        """Tell of a change that no update has carried."""
        now = paused, self._session.trouble or "", self._session.path
        if now != (self.status.paused, self.status.trouble, self._path):
            self.announce("status")

    def send(self, client: Client, reply: Reply) -> None:
        self._outbox.append((client, reply))

    def send_holders(self, seat: SeatId, reply: Reply) -> None:
        self._outbox.extend((client, reply) for client in self.clients if seat in client.held(self._session))

    def send_all(self, reply: Reply) -> None:
        self._outbox.extend((client, reply) for client in self.clients)

    def deliver(self) -> None:
        while self._outbox:
            client, reply = self._outbox.popleft()
            client.receive(reply)

    def close(self) -> None:
        self._outbox.clear()
