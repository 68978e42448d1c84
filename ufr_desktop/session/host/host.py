"""The host. It alone holds the state, and everything that changes the game is a request to it."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import replies, requests
from ufr_desktop.session.bot_client import Bots, InlineBotClient, ProcessBotClient
from ufr_desktop.session.host import table_requests
from ufr_desktop.session.host.autoplay import Autoplay
from ufr_desktop.session.host.clients import Client, News
from ufr_desktop.session.host.clock import TurnClock
from ufr_desktop.session.host.orders import FollowingSeat, OrderBook
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import log_of, past_of
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Cause, Refused, Reply, Status, Update
from ufr_desktop.session.requests import Request
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure

_CLOCK = "clock"  # the note that holds the times
_TICK = 1.0  # seconds
_SLACK = 0.002  # by which a timer may come early


class Host(Generic[State, View, Action, Orders]):
    """Does one thing at a time, and sends its replies once that is done and saved."""

    def __init__(
        self, session: Session[State, View, Action, Orders], loop: Loop, *, think_inline: bool = False
    ) -> None:
        self.session = session
        bots = Bots(session.game)
        bot_client = InlineBotClient(loop) if think_inline else ProcessBotClient(loop, bots)
        self.autoplay = Autoplay(session, bots, bot_client, partial(self._do, self._play_unasked))
        self._loop = loop
        self._orders = OrderBook(session)
        self._clock = TurnClock(
            session.notes.get(_CLOCK, dict[str, float]) or {}, partial(session.notes.set, _CLOCK)
        )
        self._clients: list[Client] = []
        self._tasks: deque[Callable[[], object]] = deque()
        self._outbox: deque[tuple[Client, Reply]] = deque()
        self._busy = self._started = self._paused = self._closed = self._timing = self._ticking = False
        self._number = 0
        self._pace = 0.0
        self._last_seen = loop.time()  # when the table last had something to look at
        self._told = self._status(), session.path

    def connect(
        self, receive: Callable[[Reply], object], seats: Collection[SeatId] | None
    ) -> tuple[Client, Update[View, Orders]]:
        """With `seats` None, the connection is the whole table's. With none, it sees what is public."""
        client = Client(receive, seats)
        self._clients.append(client)
        news = News("jump", 0, log_of(self.session, None))
        return client, client.update(self.session, self._status(), news, self.autoplay.obeying)

    def receive(self, client: Client, request: Request) -> None:
        self._do(partial(self._handle, client, request))

    def close(self) -> None:
        self._closed = True
        self._outbox.clear()
        self.autoplay.close()
        self._clock.tick(self._loop.time(), "", 0)
        self.session.close()

    # Requests

    def _handle(self, client: Client, request: Request) -> None:
        refused = client.objection(self.session, self._number, request)
        try:
            if refused is None:
                self._grant(client, request)
        except Refusal as refusal:
            refused = Refused(request, refusal.reason, refusal.rule)
        except BadInput as error:
            refused = Refused(request, str(error))
        if refused:
            self._outbox.append((client, refused))

    def _grant(self, client: Client, request: Request) -> None:
        session, seat = self.session, request.seat
        match request:
            case requests.Submit():
                self._play(request.actions, request.orders)
            case requests.FollowOrders():
                self._follow(client, request.orders, request.part)
            case requests.GiveOrders() if seat:
                self._give_orders(seat, request.orders)
            case requests.Overrule():
                self.autoplay.forget()
                self._announce("look")
            case requests.Undo():
                self._travel(session.undo_turn if request.whole_turn else session.undo, "undo")
            case requests.Redo():
                self._travel(session.redo, "redo")
            case requests.ShowDesk() if seat:
                table_requests.show_desk(session, seat)
                self._announce("status", log_from=session.step)
            case requests.Replay():
                client.replay = None if request.step is None else min(max(request.step, 0), session.step)
                self._announce("jump", only=client)
            case requests.AskReport():
                report = session.game.report(past_of(session, seat.player if seat else None))
                self._outbox.append((client, replies.Reported(report)))
            case requests.AskLines():
                self._outbox.append((client, replies.Lines(tuple(session.abandoned()))))
            case requests.TableRequest():
                self._grant_table(client, request)

    def _grant_table(self, client: Client, request: requests.TableRequest) -> None:
        session = self.session
        match request:
            case requests.Start():
                self._started = True
                self.autoplay.warm_up()
                self._send_all(self._clock.reading)
            case requests.SetPace():
                self._pace, self._timing = request.seconds, request.clock
            case requests.Pause():
                self._paused, self._last_seen = request.paused, self._loop.time()
            case requests.Rewind():
                self._jump(partial(session.rewind, request.step))
            case requests.Recover():
                self._jump(partial(session.recover, request.line))
            case requests.ChangeSeats():
                deciding = session.deciding_seat
                table_requests.change_seats(session, request.seats)
                if session.deciding_seat != deciding:
                    self.autoplay.forget()
                self._announce("look", log_from=session.step)
            case requests.OpenCash():
                table_requests.open_cash(session, request.open)
                self._announce("look", log_from=session.step)
            case requests.FileRequest():
                table_requests.do_file_work(session, request)
                self._announce("status", log_from=session.step)
                self._outbox.append((client, replies.FileDone(request)))

    # Playing

    def _play(self, actions: Sequence[Action], orders: Orders | None = None) -> None:
        session, decision, first = self.session, self.session.decision, self.session.step + 1
        assert decision is not None
        with session.one_save():
            events = session.act(*actions)
            if orders is not None:
                session.notes.set_orders(SeatId.deciding(decision), orders)
            self._orders.after_step(events)
        if SeatId.deciding(decision) in session.people or any(event.text for event in events):
            self._last_seen = self._loop.time()
        self._next_decision()
        self.autoplay.consult_orders()
        self._announce("act", events, decision, first)

    def _follow(self, client: Client, orders: Orders, part: str) -> None:
        session, decision = self.session, self.session.decision
        assert decision is not None
        seat = SeatId.deciding(decision)

        def keep(orders: Orders) -> None:
            if orders != session.notes.orders(seat):
                session.notes.set_orders(seat, orders)
                self._announce("orders")

        def play(action: Action, orders: Orders) -> None:
            self._play([action], orders)

        def confirm(action: Action, orders: Orders) -> None:
            self._outbox.append((client, replies.Confirm(seat, self._number, action, orders)))

        def notify(text: str, rule: str) -> None:
            self._outbox.append((client, replies.OrdersPaused(seat, text, rule)))

        keep(orders)
        session.game.order_runner.follow(FollowingSeat(session, decision, keep, play, confirm, notify), part)

    def _give_orders(self, seat: SeatId, orders: Orders) -> None:
        session = self.session
        session.notes.set_orders(seat, orders)
        if session.decision and SeatId.deciding(session.decision) == seat:
            self._orders.remember()
            self.autoplay.consult_orders()
            self._last_seen = self._loop.time()
        self._announce("orders")

    def _play_unasked(self) -> None:
        move, decision = self.autoplay.move, self.session.decision
        if move is None or decision is None or self._held or self._wait > _SLACK:
            return
        self.autoplay.forget()
        if not isinstance(move, Failure):
            try:
                self._play([move])
                return
            except Refusal as refusal:
                move = Failure(f"its move was refused: {refusal}", repr(move))
            except Exception:
                self._paused = True  # or the same error would come again at once
                raise
        self._paused = True
        self._send_all(replies.ComputerFailed(SeatId.deciding(decision), move.error, move.details))

    def _travel(self, move: Callable[[], bool], cause: Cause) -> None:
        before = self.session.step
        with self.session.one_save():
            if not move():
                return
            self._orders.after_undo()
        self._next_decision()
        self._announce(cause, log_from=min(before, self.session.step))

    def _jump(self, leap: Callable[[], object]) -> None:
        """Landing in a computer's turn pauses the game, or it would at once play the same move."""
        leap()
        self._orders.after_jump()
        self._next_decision()
        for client in self._clients:
            client.replay = None
        seat = self.session.deciding_seat
        self._paused |= seat is not None and seat.level is not None
        self._announce("jump", log_from=0)

    def _next_decision(self) -> None:
        self._number += 1
        self.autoplay.forget()
        for client in self._clients:
            if client.replay is not None:
                client.replay = min(client.replay, self.session.step)

    # Replies

    def _status(self) -> Status:
        session, game = self.session, self.session.game
        return Status(
            game=game.name,
            names=session.players,
            colours=game.colours(session.state),
            sides=session.sides,
            seats=session.seating,
            number=self._number,
            last_step=session.step,
            round=session.round,
            finished=session.decision is None,
            winners=game.winners(session.state),
            can_undo=session.can_undo,
            can_redo=session.can_redo,
            paused=self._paused,
            has_secrets=game.has_secrets,
            open_cash=session.notes.open_cash,
            trouble=session.trouble or "",
        )

    def _announce(
        self,
        cause: Cause,
        events: Sequence[Event] = (),
        answered: Decision | None = None,
        log_from: int | None = None,
        only: Client | None = None,
    ) -> None:
        session, status = self.session, self._status()
        log = () if log_from is None else log_of(session, None, log_from)
        news = News(cause, session.step + 1 if log_from is None else log_from, log, events, answered)
        self._told = status, session.path
        for client in [only] if only else self._clients:
            self._outbox.append((client, client.update(session, status, news, self.autoplay.obeying)))

    def _send_all(self, reply: Reply) -> None:
        self._outbox.extend((client, reply) for client in self._clients)

    # One thing at a time

    def _do(self, task: Callable[[], object]) -> None:
        """A request that is made on hearing a reply waits until all have heard that reply."""
        self._tasks.append(task)
        if self._busy:
            return
        self._busy = True
        try:
            while self._tasks and not self._closed:
                try:
                    self._tasks.popleft()()
                finally:
                    self._carry_on()
                    while self._outbox:
                        client, reply = self._outbox.popleft()
                        client.receive(reply)
        finally:
            self._busy = False

    @property
    def _held(self) -> bool:
        """By a pause, or while the whole table looks at a replay."""
        replaying = any(client.seats is None and client.replay is not None for client in self._clients)
        return not self._started or self._paused or replaying

    @property
    def _wait(self) -> float:
        return self._last_seen + self._pace - self._loop.time()

    def _carry_on(self) -> None:
        """After each task: start what is due, and tell of any change that has not been told."""
        if not self._held:
            self.autoplay.consult_computer()
            if self.autoplay.move is not None:
                self._loop.call_later(max(self._wait, 0), partial(self._do, self._play_unasked))
        self._run_clock()
        status, path = self._told
        if (self._paused, self.session.trouble or "", self.session.path) != (
            status.paused,
            status.trouble,
            path,
        ):
            self._announce("status")

    def _run_clock(self) -> None:
        decision, seat, was = self.session.decision, self.session.deciding_seat, self._clock.reading
        if decision and seat and seat.level is None and self._timing and not self._held:
            self._clock.tick(self._loop.time(), seat.name, decision.turn)
            if not self._ticking:
                self._ticking = True
                self._loop.call_later(_TICK, partial(self._do, self._tick))
        else:
            self._clock.tick(self._loop.time(), "", 0)
        if self._clock.reading != was:
            self._send_all(self._clock.reading)

    def _tick(self) -> None:
        self._ticking = False
