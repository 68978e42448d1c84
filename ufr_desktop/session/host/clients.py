"""The host's end of each connection: the seats that it holds, what it may ask, and its updates."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import requests
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.host.sight import sight_of
from ufr_desktop.session.replies import Cause, Refused, Reply, Status, Update
from ufr_desktop.session.requests import Request
from ufr_desktop.session.seats import SeatId


@dataclass(frozen=True)
class News:
    """What has just happened, before anything is hidden."""

    cause: Cause
    log_from: int
    log: tuple[tuple[int, Event], ...]  # public already
    events: Sequence[Event] = ()
    answered: Decision | None = None


@dataclass(eq=False)
class Client:
    receive: Callable[[Reply], object]
    seats: Collection[SeatId] | None  # None is the whole table: every person's seat, whoever they are
    replay: int | None = None

    def held(self, session: Session[State, View, Action, Orders]) -> tuple[SeatId, ...]:
        """A seat that a computer plays is nobody's."""
        return tuple(seat for seat in session.people if self.seats is None or seat in self.seats)

    def objection(
        self, session: Session[State, View, Action, Orders], number: int, request: Request
    ) -> Refused | None:
        """Why this connection may not send that request while decision `number` is pending."""
        seat, decision = request.seat, session.decision
        if seat is not None and seat not in self.held(session):
            return Refused(request, "That seat is not yours.")
        if isinstance(request, requests.TableRequest) and self.seats is not None:
            return Refused(request, "That is for the whole table to decide.")
        if isinstance(request, requests.GiveOrders | requests.ShowDesk) and seat is None:
            return Refused(request, "That needs a seat.")
        own_turn = requests.Answer | requests.Undo | requests.Redo
        if isinstance(request, own_turn | requests.Rewind | requests.Recover) and request.decision != number:
            return Refused(request, "The game has moved on since.", stale=True)
        if not isinstance(request, own_turn):
            return None
        if decision is None:
            return Refused(request, "The game is over.")
        partner = seat and seat.player == decision.player and not isinstance(request, requests.Answer)
        if seat != SeatId.deciding(decision) and not partner:
            return Refused(request, f"It is {session.seat(decision.player, decision.side).name}'s decision.")
        return None

    def update(
        self, session: Session[State, View, Action, Orders], status: Status, news: News, obeying: bool
    ) -> Update[View, Orders]:
        held, live = self.held(session), self.replay is None
        sights = {
            player: sight_of(
                session,
                player,
                news.events if live else (),
                sides=[seat.side for seat in held if seat.player == player],
                step=self.replay,
            )
            for player in dict.fromkeys([None, *(seat.player for seat in held)])
        }
        shown = session.state if self.replay is None else session.state_at(self.replay)
        decision = session.game.rules.decision(shown)
        return Update(
            news.cause,
            status,
            self.replay,
            decision,
            news.answered,
            obeying and live and decision is not None and SeatId.deciding(decision) in held,
            held,
            sights,
            news.log_from,
            news.log,
            session.path if self.seats is None else None,
        )
