"""The optional turn clock, and the time that each person has used."""

from collections.abc import Callable

from ufr_desktop.session.replies import ClockReading

_LONGEST_TICK = 5.0  # seconds; a longer gap means that the machine was asleep


class TurnClock:
    def __init__(self, used: dict[str, float], save: Callable[[dict[str, float]], object]) -> None:
        self._used = {person: seconds for person, seconds in used.items() if 0 <= seconds < 1e9}
        self._save = save
        self._people: tuple[str, ...] = ()
        self._turn: tuple[int, tuple[str, ...]] | None = None
        self._this_turn = 0.0
        self._read_at = 0.0
        self._unsaved = False

    @property
    def reading(self) -> ClockReading:
        return ClockReading(next(iter(self._people), ""), self._this_turn, dict(self._used))

    def tick(self, now: float, people: tuple[str, ...] = (), turn: int = 0) -> None:
        """Charge the time since the last tick, and run on for those people, or with none stop."""
        if self._people:
            passed = min(now - self._read_at, _LONGEST_TICK)
            for person in self._people:
                self._used[person] = self._used.get(person, 0) + passed
            self._this_turn += passed
            self._unsaved = True
        new_turn = bool(people) and (
            self._turn is None or self._turn[0] != turn or people[0] not in self._turn[1]
        )
        self._read_at, self._people = now, people
        if new_turn:
            self._turn, self._this_turn = (turn, people), 0
        if self._unsaved and (new_turn or not people):
            self._unsaved = False
            self._save({name: round(seconds, 1) for name, seconds in self._used.items()})
