"""A line of play that one person tries, for every player in turn. It never reaches the host."""

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Outcome
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import De18State


class PrivateLine:
    def __init__(self, start: De18State, past: list[Event]) -> None:
        self.start = start
        self._past = past
        self.moves: list[Outcome[De18State]] = []

    @property
    def state(self) -> De18State:
        return self.moves[-1].state if self.moves else self.start

    @property
    def events(self) -> list[Event]:
        """The game's up to the start, and then the line's."""
        return [*self._past, *(event for move in self.moves for event in move.events)]

    def play(self, *actions: Action) -> None:
        """All of them as one move, or raise `Refusal` and play none."""
        state, events = self.state, list[Event]()
        for action in actions:
            outcome = De18Game().apply(state, action)
            state = outcome.state
            events += outcome.events
        self.moves.append(Outcome(state, tuple(events)))

    def take_back(self) -> None:
        del self.moves[-1:]
