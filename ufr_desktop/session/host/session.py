"""A game's state, seats and history, saved after every change. Only a host and the commands hold one."""

import heapq
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from typing import Generic, Self

from msgspec import structs

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.core.files import real_path, same_file
from ufr_desktop.core.game import Action, Decision, Outcome, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session import library
from ufr_desktop.session.game import Game
from ufr_desktop.session.host.history import History
from ufr_desktop.session.host.notes import TABLE_PARTS, Notes
from ufr_desktop.session.replies import AbandonedLine
from ufr_desktop.session.seats import Seat, SeatId, Seats, StoredSeats, stored
from ufr_desktop.storage import backups, blobs, limits, rescue
from ufr_desktop.storage.autosave import Autosave, claim_for_simulation
from ufr_desktop.storage.errors import CorruptData, Damaged, error_context
from ufr_desktop.storage.lock import lock_name
from ufr_desktop.storage.migrations import current_format, migrate_parts
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.record import NO_STEP, PICTURE, Record, Summary
from ufr_desktop.storage.steps import StepPlace, add_step

FindGame = Callable[[str, bytes], Game[State, View, Action, Orders]]  # by a save's name for it, and its packs


class Session(Generic[State, View, Action, Orders]):
    """Start one with `new` or `open`."""

    def __init__(
        self, record: Record, find_game: FindGame[State, View, Action, Orders], source: Path | None = None
    ) -> None:
        self._record = record
        self._file: Autosave | None = None
        self._never_saved: str | None = None  # why a new game could be given no file
        self._batching = False
        self.caught_up = False  # whether opening it added steps that were only in its backups
        with error_context(source):
            migrate_parts(record)
            self.game = find_game(record.game, self._part("packs"))
            seats = blobs.unpack(self._part("seats"), StoredSeats)
            self._seats = {(player, side): seat for player, side, seat in seats}
            self.history = History(record, self.game, source)
            if not {player for player, _ in self._seats} <= set(range(len(self.players))):
                raise CorruptData("it has a seat for a player who is not in the game")
        self.notes = Notes(record, self.game.no_orders, self.history.event_reader, self._put)
        self._take_seats()
        self._keep_remarks_behind()

    # Starting, opening and saving

    @classmethod
    def new(
        cls, game: Game[State, View, Action, Orders], setup: object, start: Outcome[State], seats: Seats
    ) -> Self:
        """As yet only in memory."""
        record = Record(game.name, secrets.token_hex(8), current_format(), Summary((), 0, 0, False))
        record.put("packs", blobs.pack(game.packs))
        record.put("seats", blobs.pack(stored(seats)))
        add_step(record, NO_STEP, setup, None, start, snapshot=True)
        return cls(record, lambda *_: game)

    @classmethod
    def open(
        cls, path: Path, find_game: FindGame[State, View, Action, Orders], read_only: bool = False
    ) -> Self:
        """Read-only, the game may be open elsewhere. It can still be played on, in memory."""
        with ExitStack() as lock:
            if not read_only:
                path = real_path(path)
                lock.enter_context(lock_name(path))
            record, head = read_game(path)
            record = backups.unsaved_sequel(record) or record
            as_found = record.copy()
            session = cls(record, find_game, path)
            session.caught_up = len(record.steps) > head.count
            if read_only:
                return session
            if as_found.format != record.format:
                backups.keep_original(path, as_found)
            session._file = Autosave.resume(path, head, record, lock)
        library.remember(path)
        return session

    @classmethod
    def restore(cls, damaged: Path, find_game: FindGame[State, View, Action, Orders]) -> Self:
        """The newest good backup and every later step that is still sound, in a new file."""
        for candidate in rescue.candidates(damaged):
            with suppress(Damaged):
                session = cls(candidate, find_game, damaged)
                session.save_as(library.new_path(f"{damaged.stem} restored"), replace=False)
                library.forget(damaged)
                return session
        raise BadInput(f"The backup of {damaged} cannot be played either.")

    @property
    def identity(self) -> str:
        """Shared by the game's copies and backups."""
        return self._record.identity

    @property
    def path(self) -> Path | None:
        """The file that the game is being saved to."""
        return self._file.path if self._file else None

    @property
    def trouble(self) -> str | None:
        """Why the last change is not in the file."""
        return self._file.trouble if self._file else self._never_saved

    def retry(self) -> bool:
        """Try to save again now, and say whether all is well."""
        self._save()
        return self.trouble is None

    def save_as(self, path: Path, *, replace: bool = True, scratch: bool = False) -> None:
        """Write the whole game to `path`, and go on saving there.

        With `replace`, a sound game there is backed up and replaced; any other file stays.
        A `scratch` game gets no backups and stays out of the recent games.
        """
        path = real_path(path)
        self._summarise()
        if self._file:
            failed = self._file.path if self._file.trouble else None
            self._file.move(path, self._record, replace=replace, backed_up=not scratch)
            if failed and not same_file(failed, path):
                library.forget(failed)
        else:
            self._file = Autosave.create(path, self._record, replace=replace, backed_up=not scratch)
        if not scratch:
            library.remember(path)

    def save_new(self, title: str) -> None:
        """Give the game a file in the games folder. If none can be made, that is its `trouble`."""
        try:
            self.save_as(library.new_path(title), replace=False)
        except BadInput as error:
            self._never_saved = str(error)

    def save_simulation(self, path: Path) -> None:
        """Save there what computers play from now on. No step that a person may have made gives way."""
        claim_for_simulation(path, self._record)
        self.save_as(path, scratch=True)

    def branch(self, step: int) -> Self:
        """A new game in memory that has this one's history up to that step, and its seats.

        Orders, clocks and the picture belong to the present, so they come along only from the present step.
        """
        record = self.history.up_to(step)
        record.identity = secrets.token_hex(8)
        if step != self.step:
            for name in record.parts.keys() - {"packs", "seats", *TABLE_PARTS}:
                record.put(name, None)
        return type(self)(record, lambda *_: self.game, self.path)

    @contextmanager
    def one_save(self) -> Iterator[None]:
        """The changes made meanwhile reach the file together."""
        outer, self._batching = self._batching, True
        try:
            yield
        finally:
            self._batching = outer
        self._save()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close(self._record)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Playing

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def step(self) -> int:
        return self.history.step

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players(self.state)

    @property
    def round(self) -> int | str:
        return self.game.round(self.state)

    @property
    def decision(self) -> Decision | None:
        return self.game.rules.decision(self.state)

    @property
    def decisions(self) -> dict[SeatId, Decision]:
        """All that are pending, by seat."""
        return {SeatId.deciding(decision): decision for decision in self.game.rules.decisions(self.state)}

    def act(self, *actions: Action, seat: SeatId | None = None) -> list[Event]:
        """Play one seat's answers, each as a step, or raise `Refusal` and change nothing.

        With no seat, they are those of the first that is deciding.
        """
        rules, state, steps = self.game.rules, self.state, []
        seat = seat or next(iter(self.decisions), None)
        for action in actions:
            pending = rules.decisions(state)
            before = next((decision for decision in pending if SeatId.deciding(decision) == seat), None)
            if pending and before is None:
                raise BadInput("The decision passes to another seat before all of that is played.")
            outcome = rules.answer(state, before.side, action) if before else rules.apply(state, action)
            state = outcome.state
            undoable = seat in self.people and not outcome.revealed and _stays(before, rules.decisions(state))
            place = StepPlace(before.strand, before.turn, before.player) if before and before.strand else None
            steps.append((action, outcome, place, undoable))
        for action, outcome, place, undoable in steps:
            self.history.add(action, outcome, place, undoable=undoable)
        self._save()
        return [event for _, outcome, _, _ in steps for event in outcome.events]

    # History

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> bool:
        return self.can_undo and self._move(self.history.move_to, self.step - 1)

    def redo(self) -> bool:
        return self.can_redo and self._move(self.history.move_to, self.step + 1)

    def undo_turn(self) -> bool:
        """Undo as far as undo goes."""
        return self.can_undo and self._move(self.history.move_to, self.history.undo_stop)

    def rewind(self, step: int) -> None:
        """Go back past where undo stops. The same cards and dice come again, as they are in the state."""
        self._move(self.history.rewind, step)

    def abandoned(self) -> list[AbandonedLine]:
        return self.history.abandoned()

    def recover(self, line: int) -> None:
        self._move(self.history.recover, line)

    def state_at(self, step: int) -> State:
        return self.history.state_at(step)

    def events(self, first_step: int = 0) -> Iterator[tuple[int, Event]]:
        """Each event with its step, the table's remarks among them. Step 0 is the set-up."""
        remarks = [remark for remark in self.notes.remarks if remark[0] >= first_step]
        return heapq.merge(self.history.events(first_step), remarks, key=itemgetter(0))

    def export(self, path: Path) -> None:
        self.game.export(self.state, self.history.actions(), path)

    def remark(self, event: Event, text: str, actor: str = "") -> None:
        """Put a line in the log that no undo or rewind takes out."""
        event = structs.replace(event, round=self.round, actor=actor, realm=self.game.table_realm, text=text)
        self.notes.set_remarks([*self.notes.remarks, (self.step, event)])

    # Seats and the picture: saved at once, and untouched by undo

    def seat(self, player: int, side: str = "") -> Seat:
        return self._seats.get((player, side)) or self._seats.get((player, "")) or Seat(self.players[player])

    def set_seat(self, player: int, side: str, seat: Seat) -> None:
        """The side "" gives the seat both sides."""
        if not 0 <= player < len(self.players):
            raise BadInput(f"The game has no player {player + 1}.")
        others = {key: other for key, other in self._seats.items() if side or key[0] != player}
        self._seats = others | {(player, side): seat}
        self._take_seats()
        if seat.level is None:
            self._record.simulated = None
        self._put("seats", blobs.pack(stored(self._seats)))

    def set_picture(self, png: bytes) -> None:
        if len(png) > limits.PICTURE_BYTES:
            raise BadInput(f"A game's picture is at most {limits.PICTURE_BYTES // limits.MB} MB.")
        self._put(PICTURE, blobs.compress(png))

    def _take_seats(self) -> None:
        self.sides = self.game.sides(self.state)
        places = [SeatId(player, side) for player in range(len(self.players)) for side in self.sides]
        self.seating = {place: self.seat(*place) for place in places}
        self.people = tuple(place for place in places if self.seating[place].level is None)

    def _part(self, name: str) -> bytes:
        if name not in self._record.parts:
            raise CorruptData(f"it has no {name}")
        return self._record.parts[name]

    def _put(self, name: str, body: bytes | None) -> None:
        if body != self._record.parts.get(name):
            self._record.put(name, body)
            self._save()

    def _move(self, move: Callable[[int], None], to: int) -> bool:
        with self.one_save():
            move(to)
            self._keep_remarks_behind()
        return True

    def _keep_remarks_behind(self) -> None:
        """Those made after the present step now stand at it."""
        self.notes.set_remarks(
            [
                (step, event) if step <= self.step else (self.step, structs.replace(event, round=self.round))
                for step, event in self.notes.remarks
            ]
        )

    def _summarise(self) -> None:
        self._record.summary = Summary(self.players, self.round, self.step, self.decision is None)

    def _save(self) -> None:
        if self._file and not self._batching:
            self._summarise()
            self._file.save(self._record)


def _stays(before: Decision | None, after: tuple[Decision, ...]) -> bool:
    """Whether the turn goes on, and the strand has not passed to another player."""
    if before is None or not after or after[0].turn != before.turn:
        return False
    return all(later.player == before.player for later in after if later.strand == before.strand)
