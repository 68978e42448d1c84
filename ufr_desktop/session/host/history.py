"""The line of steps from the set-up to now, and the lines that rewinds have left."""

from collections.abc import Iterator
from pathlib import Path
from typing import Generic

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event, events_in, facts_of
from ufr_desktop.core.game import Action, Outcome, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import table_events
from ufr_desktop.session.game import Game
from ufr_desktop.session.replies import AbandonedLine
from ufr_desktop.session.table_events import Recovered, Rewound
from ufr_desktop.storage.errors import CorruptData, error_context
from ufr_desktop.storage.events import EventReader
from ufr_desktop.storage.record import NO_STEP, Record
from ufr_desktop.storage.steps import StepPlace, action_of, add_step, events_of, place_of, state_after

_STATES_KEPT = 64  # enough to undo a turn without rebuilding any
_REWOUND = "The table rewound the game from step {from_step}, in round {from_round}, to step {to_step}."
_RECOVERED = "The table left step {from_step} and took up an abandoned line again at its step {to_step}."


class History(Generic[State, View, Action, Orders]):
    """Steps are numbered along the present line, from 0 for the set-up; ids name rows of the record."""

    def __init__(self, record: Record, game: Game[State, View, Action, Orders], source: Path | None) -> None:
        self.record = record
        self._game = game
        self._source = source
        self.event_reader = EventReader((*game.event_types, *events_in(table_events)))
        self._states: dict[int, State] = {}
        self._places: dict[int, StepPlace] = {}
        self._first_new = len(record.steps)
        self._line = record.line_to(record.redo)  # runs on past the current step while redo can
        self.step = self._line.index(record.step)
        self.state = self._keep(record.step, self._state(record.step))

    @property
    def can_undo(self) -> bool:
        return bool(self.record.steps[self.record.step].undoable)

    @property
    def can_redo(self) -> bool:
        return self.step + 1 < len(self._line)

    @property
    def undo_stop(self) -> int:
        """The furthest step back that undo reaches."""
        step = self.step
        while self.record.steps[self._line[step]].undoable:
            step -= 1
        return step

    def undoable(self, step: int) -> bool:
        return bool(self.record.steps[self._line[step]].undoable)

    def place(self, step: int) -> StepPlace:
        """Of a step that is made, or that redo would make again."""
        row = self._line[step]
        if row not in self._places:
            with error_context(self._source, f"step {step}"):
                self._places[row] = place_of(self.record, row)
        return self._places[row]

    def add(
        self, action: object, outcome: Outcome[State], place: StepPlace | None, *, undoable: bool
    ) -> None:
        parent = self.record.step
        # An earlier release may have written the parent: see `storage.migrations`.
        fresh = parent < self._first_new
        add_step(
            self.record, parent, action, self.state, outcome, snapshot=fresh, undoable=undoable, place=place
        )
        self._line[self.step + 1 :] = [self.record.step]
        self.step += 1
        self.state = self._keep(self.record.step, outcome.state)

    def move_to(self, step: int) -> None:
        """Undo or redo."""
        self.state = self._keep(self._line[step], self._state(self._line[step]))
        self.step, self.record.step = step, self._line[step]

    def rewind(self, step: int) -> None:
        self._leap(self.id_of(step), Rewound, _REWOUND)

    def recover(self, line: int) -> None:
        if line not in [abandoned.id for abandoned in self.abandoned()]:
            raise BadInput("That line is not among the abandoned ones.")
        self._leap(line, Recovered, _RECOVERED)

    def _leap(self, target: int, kind: type[Rewound | Recovered], text: str) -> None:
        """Go on from the step with that id, by a step that changes nothing but says so."""
        state, line = self._state(target), self.record.line_to(target)
        event = kind(self.step, self._game.round(self.state), len(line) - 1)
        sentence = text.format(**facts_of(event))
        event = replace(event, round=self._game.round(state), realm=self._game.table_realm, text=sentence)
        outcome = Outcome(state, (event,))
        add_step(self.record, target, None, state, outcome, snapshot=True, abandons=self.record.step)
        self._line, self.step = [*line, self.record.step], len(line)
        self.state = self._keep(self.record.step, state)

    def abandoned(self) -> list[AbandonedLine]:
        """Newest first. A line that was taken up again is listed only as far as it then went."""
        present = set(self._line)
        covered, lines = set(present), []
        for last in sorted({step.abandons for step in self.record.steps} - {NO_STEP}, reverse=True):
            if last not in covered:
                ids = self.record.line_to(last)
                covered.update(ids)
                fork = len(present.intersection(ids)) - 1
                lines.append(AbandonedLine(last, fork, len(ids) - 1, self._game.round(self._state(last))))
        return lines

    def id_of(self, step: int) -> int:
        if not 0 <= step <= self.step:
            raise BadInput(f"There is no step {step}: the game has steps 0 to {self.step}.")
        return self._line[step]

    def state_at(self, step: int) -> State:
        return self._state(self.id_of(step))

    def events(self, first: int) -> Iterator[tuple[int, Event]]:
        first = max(first, 0)
        for step, row in enumerate(self._line[first : self.step + 1], first):
            with error_context(self._source, f"step {step}"):
                events = events_of(self.record, row, self.event_reader)
            for event in events:
                yield step, event

    def action(self, step: int) -> object:
        """As plain JSON. A rewind has None."""
        with error_context(self._source, "its actions"):
            return action_of(self.record, self._line[step])

    def actions(self) -> list[object]:
        """Those that lead from the set-up to the present step, as plain JSON."""
        played = map(self.action, range(1, self.step + 1))
        return [action for action in played if action is not None]

    def up_to(self, step: int) -> Record:
        """A record of just the present line as far as that step."""
        self.id_of(step)
        record = self.record.copy()
        record.steps = []
        for parent, row in enumerate(self._line[: step + 1], NO_STEP):
            record.append(self.record.steps[row]._replace(parent=parent, abandons=NO_STEP))
        return record

    def _state(self, row: int) -> State:
        if row in self._states:
            return self._states[row]
        with error_context(self._source, f"the game at row {row} of its steps"):
            state = state_after(self.record, row, self._game.state_type)
            try:
                self._game.rules.validate(state)
            except (LookupError, ValueError, TypeError, ArithmeticError) as error:
                raise CorruptData(f"it refers to something that is not in the game ({error})") from error
        return state

    def _keep(self, row: int, state: State) -> State:
        self._states[row] = state
        if len(self._states) > _STATES_KEPT:
            del self._states[next(iter(self._states))]
        return state
