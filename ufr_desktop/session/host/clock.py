"""The optional turn clock, and the time that each person has used."""

from collections.abc import Callable

from ufr_desktop.session.replies import ClockReading

_LONGEST_TICK = 5.0  # seconds; a longer gap means that the machine was asleep


class TurnClock:
    def __init__(self, used: dict[str, float], save: Callable[[dict[str, float]], object]) -> None:
        self._used = {person: seconds for person, seconds in used.items() if 0 <= seconds < 1e9}
        self._save = save
        self._person = ""
        self._turn: tuple[int, str] | None = None
        self._this_turn = 0.0
        self._read_at = 0.0
        self._unsaved = False

    @property
    def reading(self) -> ClockReading:
        return ClockReading(self._person, self._this_turn, dict(self._used))

    def tick(self, now: float, person: str, turn: int) -> None:
        """Charge the time since the last tick, and run on for that person, or with "" stop."""
        if self._person:
            passed = min(now - self._read_at, _LONGEST_TICK)
            self._used[self._person] = self._used.get(self._person, 0) + passed
            self._this_turn += passed
            self._unsaved = True
        self._read_at, self._person = now, person
        new_turn = bool(person) and self._turn != (turn, person)
        if new_turn:
            self._turn, self._this_turn = (turn, person), 0
        if self._unsaved and (new_turn or not person):
            self._unsaved = False
            self._save({name: round(seconds, 1) for name, seconds in self._used.items()})
