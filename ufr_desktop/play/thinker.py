"""Asks computer players and the advisor, who think in another process, without ever waiting."""

from dataclasses import dataclass
from typing import Any, Self

from ufr_desktop.play.games import GAMES
from ufr_desktop.play.seats import Seat
from ufr_desktop.play.session import Session
from ufr_desktop.play.worker import Answer, Question, Worker

__all__ = ["Answer", "Thinker"]


@dataclass
class _Asked:
    question: Question
    state: object
    seat: Seat | None  # whose move it is; None for a job

    def current(self, session: Session) -> bool:
        return self.state is session.state and self.seat in (None, session.deciding_seat)


class Thinker:
    """The process starts at the first question, and again after it has died or the game has changed."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._rules: object = None
        self._asked: dict[str, _Asked] = {}  # by job

    @property
    def busy(self) -> bool:
        """Whether an answer is awaited."""
        return bool(self._asked)

    def warm_up(self, session: Session) -> None:
        """Start the process now, so that it has read the boards before the first question."""
        if self._worker and (self._rules is not session.rules or not self._worker.running):
            self._stop()
        if self._worker is None:
            self._worker, self._rules = (
                Worker(GAMES[session.game], session.packs, session.rules),
                session.rules,
            )

    def ask(self, session: Session) -> None:
        """Ask for the deciding computer's move. Asking again while it thinks does nothing."""
        decision, seat = session.decision, session.deciding_seat
        if decision is None or seat is None or seat.level is None:
            raise ValueError("No computer player is to decide.")
        if "" not in self._asked or not self._asked[""].current(session):
            self._put(
                session, Question("", session.view(decision.player), (decision.player, seat.level)), seat
            )

    def ask_job(self, session: Session, job: str, player: int | None, *args: Any) -> None:
        """Call `function(view, *args)` on that player's view; `job` is `module:function` within `bots`.

        It takes the place of an unanswered question for the same job.
        """
        self._put(session, Question(job, session.view(player), args), None)

    def poll(self, session: Session) -> Answer | None:
        """An answer that is ready. One to a state or seat that has since changed is dropped."""
        for job, asked in list(self._asked.items()):
            if not asked.current(session):
                self._drop(job)
            elif asked.question.answer:
                return self._asked.pop(job).question.answer
        return None

    def close(self) -> None:
        """End the process, even in mid-thought. A later question starts another."""
        self._asked.clear()
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _put(self, session: Session, question: Question, seat: Seat | None) -> None:
        self._drop(question.job)
        self._asked[question.job] = _Asked(question, session.state, seat)
        try:
            self.warm_up(session)
        except OSError as error:
            cause = f"The computer players' process cannot be started: {error.strerror or error}"
            question.answer = Answer(None, cause, repr(error), question.job)
        if self._worker:
            self._worker.put(question)

    def _drop(self, job: str) -> None:
        if job in self._asked:
            self._asked.pop(job).question.wanted = False

    def _stop(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None
