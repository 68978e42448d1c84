"""The optional turn clock, and the time that each person has used."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from ufr_desktop.ui.controller import Controller

NOTE = "clock"
_LONGEST_TICK = 5.0  # seconds; a longer gap means that the machine was asleep


def hms(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def time_used(controller: Controller) -> dict[str, float]:
    """Seconds by person, as last saved."""
    noted = controller.note(NOTE, dict[str, float]) or {}
    return {person: seconds for person, seconds in noted.items() if 0 <= seconds < 1e9}


class Clock(QObject):
    """Runs while a person must decide, and stops for a pause, a replay or a computer's move."""

    ticked = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.used = time_used(controller)
        self.person = ""  # whose time is running
        self.this_turn = 0.0
        self._controller = controller
        self._turn: tuple[int, str] | None = None
        self._read = time.monotonic()
        self._unsaved = False
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self.tick)
        controller.changed.connect(self.tick)
        controller.computers.changed.connect(self.tick)
        controller.preferences.changed.connect(self.tick)
        self.tick()

    def tick(self) -> None:
        now, controller = time.monotonic(), self._controller
        passed, self._read = min(now - self._read, _LONGEST_TICK), now
        if self.person:
            self.used[self.person] = self.used.get(self.person, 0) + passed
            self.this_turn += passed
            self._unsaved = True
        decision, computers = controller.session.decision, controller.computers
        running = (
            controller.preferences.clock and controller.may_act and not (computers.paused or computers.closed)
        )
        self.person = controller.person(decision.player, decision.side) if decision and running else ""
        if decision and self.person and self._turn != (decision.turn, self.person):
            self._turn, self.this_turn = (decision.turn, self.person), 0
            self.save()
        if not self.person:
            self._timer.stop()
            self.save()
        elif not self._timer.isActive():
            self._timer.start()
        self.ticked.emit()

    def save(self) -> None:
        if self._unsaved and not self._controller.computers.closed:
            self._unsaved = False
            self._controller.set_note(NOTE, {person: round(used, 1) for person, used in self.used.items()})

    def summary(self) -> str:
        return "\n".join(f"{person}: {hms(used)}" for person, used in self.used.items())
