"""The host. It alone holds the state, and everything that changes the game is a request to it."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import replies, requests
from ufr_desktop.session.bot_client import BotClient, Bots, InlineBotClient, ProcessBotClient
from ufr_desktop.session.host import table_requests
from ufr_desktop.session.host.announcer import Announcer, status_of
from ufr_desktop.session.host.autoplay import Autoplay, FollowReady
from ufr_desktop.session.host.clients import Client, whose_decision
from ufr_desktop.session.host.numbering import Numbering
from ufr_desktop.session.host.orders import FollowingSeat, OrderBook
from ufr_desktop.session.host.pacing import Pacing
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import past_of
from ufr_desktop.session.host.undo import Undoing
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Refused, Reply, Status, Update
from ufr_desktop.session.requests import Request
from ufr_desktop.session.seats import SeatId
from ufr_desktop.session.worker import Failure

_SLACK = 0.002  # by which a timer may come early


class Host(Generic[State, View, Action, Orders]):
    """Does one thing at a time, and sends its replies once that is done and saved."""

    def __init__(
        self,
        session: Session[State, View, Action, Orders],
        loop: Loop,
        *,
        think_inline: bool = False,
        thinker: Callable[[Loop, Bots[State, View, Action, Orders]], BotClient] = ProcessBotClient,
    ) -> None:
        self.session = session
        bots = Bots(session.game)
        bot_client = InlineBotClient(loop) if think_inline else thinker(loop, bots)
        self.autoplay = Autoplay(session, bots, bot_client, partial(self._do, self._play_unasked))
        self._loop = loop
        self._undoing = Undoing(session)
        self._orders = OrderBook(session, self._undoing.mark)
        self._pacing = Pacing(session, loop, partial(self._do, lambda: None))
        self._numbering = Numbering(session.decisions)
        self._announcer = Announcer(session, self.autoplay, self._status)
        self._tasks: deque[Callable[[], object]] = deque()
        self._busy = self._closed = False

    def connect(
        self, receive: Callable[[Reply], object], seats: Collection[SeatId] | None
    ) -> tuple[Client, Update[View, Orders]]:
        """With `seats` None, the connection is the whole table's. With none, it sees what is public."""
        client = Client(receive, seats)
        return client, self._announcer.welcome(client)

    def receive(self, client: Client, request: Request) -> None:
        self._do(partial(self._handle, client, request))

    def disconnect(self, client: Client) -> None:
        self._announcer.drop(client)

    def look_again(self, client: Client | None) -> None:
        """Its seats have changed or, with None, the log has a new remark for all."""
        self._do(lambda: self._announcer.announce("look", log_from=self.session.step, only=client))

    def share(self, watcher: Client) -> None:
        """Other screens may connect. No number from an earlier sitting will be in time."""
        self._orders.wary = True
        self._announcer.clients.append(watcher)
        self._numbering.skip_ahead()
        self._do(partial(self._announcer.announce, "status"))

    @property
    def status(self) -> Status:
        """As it was last told."""
        return self._announcer.status

    def close(self) -> None:
        self._closed = True
        self._announcer.close()
        self.autoplay.close()
        self._pacing.clock.tick(self._loop.time())
        self.session.close()

    # Requests

    def _handle(self, client: Client, request: Request) -> None:
        refused = client.objection(self.session, self._numbering, request)
        try:
            if refused is None:
                self._grant(client, request)
        except Refusal as refusal:
            refused = Refused(request, refusal.reason, refusal.rule)
        except BadInput as error:
            refused = Refused(request, str(error))
        if refused:
            self._announcer.send(client, refused)

    def _grant(self, client: Client, request: Request) -> None:
        session, seat = self.session, request.seat
        match request:
            case requests.Submit() if seat:
                with session.one_save():
                    session.notes.set_ready(seat, None)
                    self._play(seat, request.actions, request.orders)
            case requests.FollowOrders() if seat:
                session.notes.set_ready(seat, None)
                following = self._following(seat, partial(self._announcer.send, client))
                following.keep(request.orders)
                session.game.order_runner.follow(following, request.part)
            case requests.GiveOrders() if seat:
                session.notes.set_orders(seat, request.orders)
                self._heed(seat)
            case requests.SetReady() if seat:
                self._orders.set_ready(seat, request.readiness)
                self._heed(seat)
            case requests.Overrule() if seat:
                self._take_over(seat)
                self._announcer.announce("look")
            case requests.Undo() | requests.Redo() if seat:
                self._travel(seat, request)
            case requests.ShowDesk() if seat:
                table_requests.show_desk(session, seat)
                self._announcer.announce("status", log_from=session.step)
            case requests.Replay():
                client.replay = None if request.step is None else min(max(request.step, 0), session.step)
                self._announcer.announce("jump", only=client)
            case requests.AskReport():
                report = session.game.report(past_of(session, seat.player if seat else None))
                self._announcer.send(client, replies.Reported(report))
            case requests.AskLines():
                self._announcer.send(client, replies.Lines(tuple(session.abandoned())))
            case requests.TableRequest():
                self._grant_table(client, request)

    def _grant_table(self, client: Client, request: requests.TableRequest) -> None:
        session = self.session
        match request:
            case requests.Start():
                self._pacing.started = True
                self.autoplay.warm_up()
                for seat in self._orders.ready:
                    self._consult(seat)
                self._announcer.send_all(self._pacing.clock.reading)
            case requests.SetPace():
                self._pacing.seconds, self._pacing.timing = request.seconds, request.clock
            case requests.Pause():
                self._pacing.paused = request.paused
                self._pacing.give_a_look()
            case requests.Rewind():
                self._jump(partial(session.rewind, request.step))
            case requests.Recover():
                self._jump(partial(session.recover, request.line))
            case requests.ChangeSeats():
                before = session.seating
                table_requests.change_seats(session, request.seats)
                for seat in [seat for seat in before if before[seat] != session.seating[seat]]:
                    self._take_over(seat)
                self._announcer.announce("look", log_from=session.step)
            case requests.OpenCash():
                table_requests.open_cash(session, request.open)
                self._announcer.announce("look", log_from=session.step)
            case requests.FileRequest():
                table_requests.do_file_work(session, request)
                self._announcer.announce("status", log_from=session.step)
                self._announcer.send(client, replies.FileDone(request))

    # Playing

    def _play(
        self, seat: SeatId, actions: Sequence[Action], orders: Orders | None = None, memory: str | None = None
    ) -> None:
        session, decision, first = self.session, self.session.decisions[seat], self.session.step + 1
        with session.one_save():
            events = session.act(*actions, seat=seat)
            if orders is not None:
                session.notes.set_orders(seat, orders)
            if memory is not None:
                session.notes.set_memory(seat, memory)
            touched = self._orders.after_step(seat, events)
        if seat in session.people or any(event.text for event in events):
            self._pacing.give_a_look()
        for asked in sorted(self._next_decisions(decision.strand) | touched.keys(), reverse=True):
            self._consult(asked)
        self._announcer.announce("act", events, decision, first)
        for other, reason in touched.items():
            self._announcer.send_holders(other, replies.OrdersPaused(other, reason, ""))

    def _following(
        self, seat: SeatId, send: Callable[[Reply], None]
    ) -> FollowingSeat[State, View, Action, Orders]:
        session = self.session

        def keep(orders: Orders) -> None:
            if orders != session.notes.orders(seat):
                session.notes.set_orders(seat, orders)
                self._announcer.announce("orders")

        return FollowingSeat(
            session,
            session.decisions[seat],
            keep,
            play=lambda action, orders: self._play(seat, [action], orders),
            confirm=lambda action, orders: send(
                replies.Confirm(seat, self._numbering.number, action, orders)
            ),
            notify=lambda text, rule: send(replies.OrdersPaused(seat, text, rule)),
        )

    def _heed(self, seat: SeatId) -> None:
        """Its orders or its readiness have changed."""
        if seat in self.session.decisions:
            self._orders.remember()
            self._consult(seat)
            if seat not in self.session.notes.ready:
                self._pacing.give_a_look()
        self._announcer.announce("orders")

    def _consult(self, seat: SeatId) -> None:
        with self._orders.guarding(seat):
            self.autoplay.consult_orders(seat)

    def _take_over(self, seat: SeatId) -> None:
        self.autoplay.forget(seat)
        self.session.notes.set_ready(seat, None)

    def _play_unasked(self) -> None:
        if not self.autoplay.moves or self._held or self._pacing.wait > _SLACK:
            return
        seat, move = next(iter(self.autoplay.moves.items()))
        overtaken, memory = self.autoplay.overtaken(seat), self.autoplay.memories.get(seat)
        self.autoplay.forget(seat)
        if not isinstance(move, Failure):
            try:
                if isinstance(move, FollowReady):
                    self._follow_ready(seat)
                else:
                    self._play(seat, [move], memory=memory)
                return
            except Refusal as refusal:
                if overtaken:  # so it is asked again
                    return
                move = Failure(f"its move was refused: {refusal}", repr(move))
            except Exception:
                self._pacing.paused = True  # or the same error would come again at once
                raise
        self._pacing.paused = True
        self._announcer.send_all(replies.ComputerFailed(seat, move.error, move.details))

    def _follow_ready(self, seat: SeatId) -> None:
        """The person hears why it stopped after the update that asks them."""
        session, before, stays = self.session, self._numbering.number, False
        reasons: list[Reply] = []
        try:
            following = self._following(seat, reasons.append)
            with self._orders.guarding(seat):
                stays = session.game.order_runner.follow_ready(following, session.notes.ready[seat])
        except Refusal as refusal:
            reasons.append(replies.OrdersPaused(seat, refusal.reason, refusal.rule))
        if not stays or self._numbering.number == before:
            session.notes.set_ready(seat, None)
            self._consult(seat)
            self._announcer.announce("look" if seat in session.decisions else "orders")
        for reason in reasons:
            self._announcer.send_holders(seat, reason)

    def _travel(self, seat: SeatId, request: requests.Undo | requests.Redo) -> None:
        session, undoing, first = self.session, self._undoing, self.session.step
        back, strand = isinstance(request, requests.Undo), seat.side if self._in_strands else ""
        if seat not in (undoing.undoers if back else undoing.redoers):
            if all(deciding.player != seat.player for deciding in session.decisions):
                raise BadInput(whose_decision(session))
            return
        with session.one_save():
            if isinstance(request, requests.Undo):
                first = undoing.undo(seat, request.whole_turn)
            else:
                session.redo()
            self._orders.after_undo(strand)
        self._next_decisions(strand)
        self._announcer.announce("undo" if back else "redo", log_from=first)

    @property
    def _in_strands(self) -> bool:
        return any(decision.strand for decision in self.session.decisions.values())

    def _jump(self, leap: Callable[[], object]) -> None:
        """Landing in a computer's turn pauses the game, or it would at once play the same move."""
        leap()
        self._orders.after_jump()
        self._next_decisions("")
        for client in self._announcer.clients:
            client.replay = None
        self._pacing.paused |= any(seat not in self.session.people for seat in self.session.decisions)
        self._announcer.announce("jump", log_from=0)

    def _next_decisions(self, strand: str) -> set[SeatId]:
        """Returns the seats that are newly asked. Any other that is deciding goes on undisturbed."""
        numbering = self._numbering
        numbering.advance(self.session.decisions, strand)
        new = {seat for seat, number in numbering.asked.items() if number == numbering.number}
        self.autoplay.keep_only(numbering.asked.keys() - new)
        for client in self._announcer.clients:
            if client.replay is not None:
                client.replay = min(client.replay, self.session.step)
        return new

    def _status(self) -> Status:
        obeying, paused = self.autoplay.obeying, self._pacing.paused
        return status_of(self.session, self._numbering, self._orders, self._undoing, obeying, paused)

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
                    self._announcer.deliver()
        finally:
            self._busy = False

    @property
    def _held(self) -> bool:
        """By a pause, or while the whole table looks at a replay."""
        replaying = any(
            client.is_everyone and client.replay is not None for client in self._announcer.clients
        )
        return not self._pacing.started or self._pacing.paused or replaying

    def _carry_on(self) -> None:
        """After each task: start what is due, and tell of any change that has not been told."""
        pacing = self._pacing
        if not self._held:
            self.autoplay.consult_computers()
            if self.autoplay.moves:
                self._loop.call_later(max(pacing.wait, 0), partial(self._do, self._play_unasked))
        was = pacing.clock.reading
        pacing.run_clock(self._held)
        if pacing.clock.reading != was:
            self._announcer.send_all(pacing.clock.reading)
        self._announcer.catch_up(pacing.paused)
