"""Who sits at each place of a shared machine, and whose hands are on its keyboard."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.preferences import Preferences

TAKE_KEY = "Tab"  # it answers no question in either game, so no repeated answer can take a seat
_LOOKING = {  # these keys play nothing
    getattr(Qt.Key, f"Key_{name}") for name in ("Left", "Right", "Up", "Down", "Home")
} | set(map(ord, "+=-@?#VZ"))


def is_chord(event: QKeyEvent) -> bool:
    """Such keys are the menus'. Some keyboards need AltGr for `@` or `#`."""
    held = Qt.KeyboardModifier
    chord = event.modifiers() & (held.ControlModifier | held.AltModifier | held.MetaModifier)
    return bool(chord) and event.text() not in ("@", "#")


class Seating(Protocol):
    """What the chairs need of the controller."""

    preferences: Preferences

    @property
    def held(self) -> tuple[SeatId, ...]: ...

    def person(self, player: int, side: str = "") -> str: ...

    def asks(self, seat: SeatId) -> bool: ...

    def notify(self, text: str, side: str | None = None) -> None: ...


class Chairs(QObject):
    """A place shows one seat's desk. It is named after a side, or "" where all sides share one."""

    taken = Signal(str)  # a place, at which its person has just sat down
    changed = Signal()
    nudged = Signal()  # something was tried before the hand-over

    def __init__(self, seating: Seating, parent: QObject) -> None:
        super().__init__(parent)
        self.places: tuple[str, ...] = ()
        self.desks: dict[str, SeatId] = {}  # those of held seats
        self.pinned = ""  # the window or place that has taken the keyboard
        self.typing = False  # a menu's command is being given by its key
        self._seating = seating
        self._deciding: tuple[str, ...] = ()
        self._present: set[str] = set()  # people
        self._last: dict[str, SeatId] = {}  # who last sat at each place
        self._typist: SeatId | None = None
        self._home = ""  # where the keyboard was last taken up
        self._together = False  # two places have decided at once
        self._shared_out = False  # the keyboard and the mouse, between them
        self._notes: dict[SeatId, list[Callable[[], object]]] = {}

    def arrange(self, desks: Mapping[str, SeatId], deciding: Iterable[str]) -> None:
        """The desk at each place, and the places that the table waits for. Whoever loses theirs gets up."""
        self.places, self._deciding = tuple(desks), tuple(deciding)
        self.desks = {place: seat for place, seat in desks.items() if seat in self._seating.held}
        self._together |= len(self._deciding) > 1
        self._present &= set(map(self._person, self.desks.values()))
        for place in sorted(self.desks, key=lambda place: not self._asked(place)):
            if self._goes_without_saying(place):
                self._present.add(self._person(self.desks[place]))
        self._last |= {place: seat for place, seat in self.desks.items() if self.seated(place)}
        self.changed.emit()

    # Who is here

    def seated(self, place: str) -> bool:
        return place in self.desks and self.present(self.desks[place])

    def present(self, seat: SeatId) -> bool:
        return not self.places or self._person(seat) in self._present

    def awaited(self, place: str) -> bool:
        """The decision here has passed to someone who has yet to take their seat."""
        return self._asked(place) and not self.seated(place)

    @property
    def players(self) -> list[int]:
        """Those whose secrets the screen may show, a deciding one first."""
        places = sorted(filter(self.seated, self.desks), key=lambda place: not self._asked(place))
        return [self.desks[place].player for place in places]

    def take(self, place: str) -> None:
        if place in self.desks:
            seat = self.desks[place]
            if self._together and not self._shared_out and self._home not in ("", place):
                self.pin(self._home)  # one partner has sat down by key and the other by mouse
            if self.keys_place(place) == place or not (self._deciding or self.pinned):
                self._typist = seat
            if not self.seated(place):
                self._present.add(self._person(seat))
                self.taken.emit(place)
            self.changed.emit()
            self.deliver()

    def leave(self, place: str) -> None:
        """The screen then arranges the desks again."""
        if place in self.desks:
            self._present.discard(self._person(self.desks[place]))

    def nudge(self) -> None:
        self.nudged.emit()

    def hand(self, place: str) -> SeatId | None:
        """Whose key or click has just given a command for that place."""
        if self.typing and self._typist and self._careful:
            return self._typist
        return self._last.get(place)

    def tell(self, seat: SeatId, note: Callable[[], object]) -> None:
        """What is for one person's eyes waits until they sit down."""
        self._notes.setdefault(seat, []).append(note)
        self.deliver()

    # The keyboard

    def pin(self, place: str) -> None:
        self.pinned, self._shared_out = place, self._shared_out or bool(place)
        if self.seated(place):
            self._typist = self.desks[place]
        self.changed.emit()

    def keys_place(self, pressed_at: str = "") -> str:
        """Keys follow the decision unless someone has taken the keyboard."""
        if self.pinned in self.places:
            return self.pinned
        typist = self._typist and self._person(self._typist)
        own = [place for place, seat in self.desks.items() if self._person(seat) == typist]
        choices = self._deciding or own or self.places
        first = self._home if self._deciding else pressed_at
        return next((place for place in (first, self._home) if place in choices), next(iter(choices), ""))

    def has_keys(self, place: str) -> bool:
        """False while the last person to type was someone else."""
        if not self._careful or self._typist not in self._seating.held or place not in self.desks:
            return True
        return self._typist is not None and self._person(self._typist) == self._person(self.desks[place])

    def note_shortcut(self) -> None:
        self.typing = True
        QTimer.singleShot(0, self, lambda: setattr(self, "typing", False))

    def catches(self, place: str, event: QKeyEvent) -> bool:
        """True if the key takes the seat, or is held back because it may be the last person's."""
        if is_chord(event) and event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if event.key() == Qt.Key.Key_Tab:
            return event.isAutoRepeat() or self._take_keys(place)
        if event.key() in _LOOKING or not event.text():
            return False
        if self.awaited(place):
            self.nudge()
            return True
        if self.seated(place) and not self.has_keys(place):
            person = self._person(self.desks[place])
            self._seating.notify(
                f"The keys have passed to {person}. {person}: press {TAKE_KEY} first.", place
            )
            return True
        if self.seated(place):
            self._typist = self.desks[place]
        if event.key() == Qt.Key.Key_Space and self.pinned and self._deciding and place not in self._deciding:
            self._seating.notify("The keyboard is kept on this side. Ctrl+K passes it on.", place)
        return False

    def _take_keys(self, place: str) -> bool:
        if place not in self.desks or (self.seated(place) and self.has_keys(place)):
            return False
        self._home, self._typist = place, self.desks[place]
        self.take(place)
        return True

    @property
    def _careful(self) -> bool:
        return self._seating.preferences.hand_over

    def _asked(self, place: str) -> bool:
        return place in self.desks and self._seating.asks(self.desks[place])

    def _goes_without_saying(self, place: str) -> bool:
        seat, held = self.desks[place], self._seating.held
        users = {self._person(other) for other in held if place in ("", other.side)}
        if len(set(map(self._person, held))) == 1:
            return True
        if len({other.player for other in held}) == 1 and (len(users) == 1 or not self._careful):
            return True
        return not self._careful and (self._asked(place) or seat.player in self.players)

    def _person(self, seat: SeatId) -> str:
        return self._seating.person(*seat)

    def deliver(self) -> None:
        """The screen calls it too, once it has drawn a new arrangement."""
        for seat in [seat for seat in self._notes if self.present(seat)]:
            for note in self._notes.pop(seat, ()):
                note()
