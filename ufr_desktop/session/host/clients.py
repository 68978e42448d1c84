"""The host's end of each connection: the seats that it holds, what it may ask, and its updates."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Decision, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.core.text import listed
from ufr_desktop.session import requests
from ufr_desktop.session.host.numbering import Numbering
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


def whose_decision(session: Session[State, View, Action, Orders]) -> str:
    deciders = dict.fromkeys(f"{session.seating[seat].name}'s" for seat in session.decisions)
    return f"It is {listed(deciders)} decision."


@dataclass(eq=False)
class Client:
    receive: Callable[[Reply], object]
    seats: Collection[SeatId] | None  # None is the whole table: every person's seat, whoever they are
    replay: int | None = None
    lent: Collection[SeatId] = ()  # of the whole table's seats, those that guests hold

    @property
    def is_everyone(self) -> bool:
        return self.seats is None and not self.lent

    def held(self, session: Session[State, View, Action, Orders]) -> tuple[SeatId, ...]:
        """A seat that a computer plays is nobody's."""
        seats = session.people if self.seats is None else self.seats
        return tuple(seat for seat in session.people if seat in seats and seat not in self.lent)

    def objection(
        self, session: Session[State, View, Action, Orders], numbering: Numbering, request: Request
    ) -> Refused | None:
        """Why this connection may not send that request now."""
        seat, decisions = request.seat, session.decisions
        if seat is not None and seat not in self.held(session):
            return Refused(request, "That seat is not yours.")
        if isinstance(request, requests.TableRequest) and self.seats is not None:
            return Refused(request, "That is for the whole table to decide.")
        if isinstance(request, requests.GiveOrders | requests.SetReady | requests.ShowDesk) and seat is None:
            return Refused(request, "That needs a seat.")
        own_turn = requests.Answer | requests.Undo | requests.Redo
        if isinstance(request, own_turn | requests.Rewind | requests.Recover) and not numbering.in_time(
            seat if isinstance(request, own_turn) else None, request.decision
        ):
            return Refused(request, "The game has moved on since.", stale=True)
        if not isinstance(request, own_turn):
            return None
        if not decisions:
            return Refused(request, "The game is over.")
        if seat is None or (isinstance(request, requests.Answer) and seat not in decisions):
            return Refused(request, whose_decision(session))
        return None

    def update(
        self,
        session: Session[State, View, Action, Orders],
        status: Status,
        news: News,
        obeying: Collection[SeatId],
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
        return Update(
            news.cause,
            status,
            self.replay,
            session.game.rules.decisions(shown),
            news.answered,
            tuple(seat for seat in obeying if live and seat in held),
            held,
            sights,
            news.log_from,
            news.log,
            session.path if self.seats is None else None,
        )
