"""Rewinding, opening the cash and ending early: every person must agree, even one who is away."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import counted, listed
from ufr_desktop.games.registry import AnySession
from ufr_desktop.network.lobby import Motion
from ufr_desktop.network.messages import MOTIONS
from ufr_desktop.session import requests
from ufr_desktop.session.requests import Request
from ufr_desktop.session.seats import SeatId


@dataclass
class _Pending:
    id: int
    name: str
    wish: str
    request: Request
    agreed: set[SeatId]


class Consent:
    def __init__(
        self, session: AnySession, carry_out: Callable[[Request], str], tell: Callable[[str], int]
    ) -> None:
        """`carry_out` gives a refusal's reason, or "". `tell` adds a line of chat, and gives its id."""
        self._session, self._carry_out, self._tell = session, carry_out, tell
        self._pending: _Pending | None = None

    @property
    def motion(self) -> Motion | None:
        pending = self._pending
        if pending is None:
            return None
        waiting = tuple(seat for seat in self._session.people if seat not in pending.agreed)
        return Motion(pending.id, f"{pending.name} asks the table to {pending.wish}.", waiting)

    def is_needed_for(self, request: Request) -> bool:
        if isinstance(request, requests.Submit):
            return any(map(self._session.game.needs_consent, request.actions))
        return isinstance(request, MOTIONS)

    def propose(self, name: str, seats: Collection[SeatId], request: Request) -> None:
        """Raises `BadInput`."""
        if request.seat not in (None, *seats):
            raise BadInput("That seat is not yours.")
        if motion := self.motion:
            raise BadInput(f"The table has yet to answer this: {motion.text}")
        wish = self._in_words(request)
        number = self._tell(f"{name} asks the table to {wish}.")
        self._pending = _Pending(number, name, wish, request, set(seats))
        self.count()

    def vote(self, name: str, seats: Collection[SeatId], motion: int, agree: bool) -> None:
        pending = self._pending
        if pending is None or pending.id != motion:
            return
        if agree:
            pending.agreed.update(seats)
            self.count()
        else:
            self._pending = None
            self._tell(f"{name} does not want to {pending.wish}, so the game stays as it is.")

    def count(self) -> None:
        """Also when a seat has gone to the computer, which has no vote."""
        pending, motion = self._pending, self.motion
        if pending and motion and not motion.waiting:
            self._pending = None
            refusal = self._carry_out(pending.request)
            self._tell(f"The table agrees to {pending.wish}." + (f" But: {refusal}" if refusal else ""))

    def _in_words(self, request: Request) -> str:
        session = self._session
        match request:
            case requests.Rewind(step=step):
                then = session.game.round(session.state_at(step))
                back = counted(session.step - step, "step")
                return f"rewind the game by {back}, to step {step} in round {then}"
            case requests.Submit():
                if request.seat not in session.decisions:
                    raise BadInput("You can ask for that when it is your turn.")
                return listed(dict.fromkeys(filter(None, map(session.game.needs_consent, request.actions))))
            case requests.Recover():
                for line in session.abandoned():
                    if line.id == request.line:
                        return f"take up the line that was left in round {line.round}, at step {line.steps}"
                raise BadInput("That line is not among the abandoned ones.")
            case requests.OpenCash() if session.game.has_secrets and request.open != session.notes.open_cash:
                return "show every company's cash" if request.open else "keep cash private again"
        raise BadInput("The table plays that way already.")
