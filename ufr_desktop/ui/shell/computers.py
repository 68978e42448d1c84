"""Computer seats and the advisor. Both think in another process, which a timer polls."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from ufr_desktop.core.errors import Refusal
from ufr_desktop.play.seats import Seat
from ufr_desktop.play.thinker import Answer, Thinker
from ufr_desktop.ui.shell.errors import log_error
from ufr_desktop.ui.shell.message import Message

if TYPE_CHECKING:
    from ufr_desktop.ui.controller import Controller

_POLL_MS = 8


class Computers(QObject):
    """Plays each computer seat's moves, no faster than the table's pace."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.closed = False
        self._controller = controller
        self._thinker = Thinker()
        self._started = False
        self._paused = False
        self._asked: tuple[Any, str | None] | None = None  # the state and the level
        self._answer: Answer | None = None
        self._shown = QElapsedTimer()  # since the last move that gave the table something to see
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def thinking(self) -> bool:
        return self._timer.isActive()

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self.carry_on()
            self.changed.emit()

    def start(self) -> None:
        self._started = True
        session = self._controller.session
        if session.decision is not None and any(seat.level for seat in session.seats.values()):
            with suppress(OSError):  # the first question will report it
                self._thinker.warm_up(session)
        self.carry_on()

    def carry_on(self) -> None:
        """Think if it is a computer's move, and otherwise stop."""
        controller, was = self._controller, self.thinking
        seat = controller.session.deciding_seat if self._started else None
        if seat is None or seat.level is None or self._paused or controller.replaying:
            self._timer.stop()
        else:
            state = controller.session.state
            if self._asked is None or self._asked[0] is not state or self._asked[1] != seat.level:
                self._asked, self._answer = (state, seat.level), None
                self._thinker.ask(controller.session)
            if not was:
                self._shown.start()
                self._timer.start()
        if was != self.thinking:
            self.changed.emit()

    def close(self) -> None:
        self.closed, self._started = True, False
        self._timer.stop()
        self._thinker.close()

    def _poll(self) -> None:
        controller = self._controller
        self._answer = self._answer or self._thinker.poll(controller.session)
        if self._answer is None or self._shown.elapsed() < controller.preferences.pace:
            return
        answer, self._answer, self._asked = self._answer, None, None
        if answer.error:
            self._fail(answer.error, answer.details)
            return
        try:
            controller.apply(answer.value)
        except Refusal as refusal:
            self._fail(f"its move was refused: {refusal}", repr(answer.value))
        except Exception:
            self.paused = True  # or the same error would come again at once
            raise
        else:
            if any(event.text for _, event in controller.events(controller.step)):
                self._shown.start()

    def _fail(self, error: str, details: str) -> None:
        controller, decision = self._controller, self._controller.session.decision
        assert decision is not None
        self.paused = True
        name = controller.names[decision.player]

        def try_again() -> None:
            self.paused = False

        def take_over() -> None:
            controller.set_seat(decision.player, decision.side, Seat(name))
            self.paused = False

        text = f"The computer playing {name} has stopped: {error}. {log_error(error, details)}"
        buttons = {"Try again": try_again, "Take over the seat": take_over}
        controller.told.emit(Message(text, buttons=buttons, grave=True))


class Advisor(QObject):
    """Runs one job at a time. A newer job, or a move, makes the last one's answer void."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._thinker = Thinker()
        self._then: Callable[[Any], object] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def ask(self, job: str, player: int, args: tuple[Any, ...], then: Callable[[Any], object]) -> None:
        self._then = then
        self._thinker.ask_job(self._controller.session, job, player, *args)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._thinker.close()

    def _poll(self) -> None:
        answer = self._thinker.poll(self._controller.session)
        if not self._thinker.busy:
            self._timer.stop()
        if answer is not None and answer.error:
            text = f"The advisor has no answer: {answer.error}. {log_error(answer.error, answer.details)}"
            self._controller.told.emit(Message(text, grave=True))
        elif answer is not None and self._then is not None:
            self._then(answer.value)
