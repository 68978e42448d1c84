"""A running game of either kind: its state, seats and history, saved after every change."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import real_path, same_file
from ufr_desktop.core.game import Decision, Event, Outcome
from ufr_desktop.play import library
from ufr_desktop.play.games import CRAYON, DE18, game_named
from ufr_desktop.play.history import History, Line
from ufr_desktop.play.seats import Seat, Seats, StoredSeats, stored
from ufr_desktop.storage import backups, blobs, limits, rescue
from ufr_desktop.storage.autosave import Autosave, claim_for_simulation, place_game
from ufr_desktop.storage.errors import Damaged, Unsound, blaming
from ufr_desktop.storage.lock import lock_name
from ufr_desktop.storage.migrations import current_format, migrate_parts
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.record import PICTURE, Record, Summary

_REWOUND = "The table rewound the game from step {from_step}, in round {from_round}, to step {to_step}."
_RECOVERED = "The table left step {from_step} and took up an abandoned line again at its step {to_step}."


class Session:
    """Start one with `new_crayon`, `new_18de` or `open`."""

    def __init__(self, record: Record, source: Path | None = None) -> None:
        self._record = record
        self._file: Autosave | None = None
        self.caught_up = False  # whether opening it added steps that were only in its backups
        self.game = record.game
        with blaming(source):
            migrate_parts(record)
            self.kind = game_named(record.game)
            self.packs = self._part("packs", self.kind.packs)
            self.rules = self.kind.rules(self.packs)
            self._seats = {(player, side): seat for player, side, seat in self._part("seats", StoredSeats)}
            self._history = History(record, self.kind, self.rules, source)
            if record.steps and not {player for player, _ in self._seats} <= set(range(len(self.players))):
                raise Unsound("it has a seat for a player who is not in the game")

    # Starting, opening and saving

    @classmethod
    def new(
        cls,
        game: str,
        setup: Any,
        packs: Mapping[Any, Any],
        seats: Seats,
        path: Path | None,
        *,
        replace: bool = False,
        scratch: bool = False,
    ) -> Self:
        """With no `path` the game is only in memory. For `replace` and `scratch`, see `save_as`."""
        record = Record(game, secrets.token_hex(8), current_format(), Summary((), 0, 0, False))
        record.put("packs", blobs.pack(dict(packs)))
        record.put("seats", blobs.pack(stored(seats)))
        session = cls(record)
        session._history.add(setup, session.rules.start(setup), undoable=False)
        if path is not None:
            session.save_as(path, replace=replace, scratch=scratch)
        return session

    @classmethod
    def new_crayon(
        cls, setup: Any, packs: Mapping[Any, Any], seats: Seats, path: Path | None, **how: bool
    ) -> Self:
        return cls.new(CRAYON, setup, packs, seats, path, **how)

    @classmethod
    def new_18de(cls, setup: Any, seats: Seats, path: Path | None, **how: bool) -> Self:
        return cls.new(DE18, setup, {}, seats, path, **how)

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        """Read-only, the game may be open elsewhere. It can still be played on, in memory."""
        with ExitStack() as lock:
            if not read_only:
                path = real_path(path)
                lock.enter_context(lock_name(path))
            record, head = read_game(path)
            record = backups.unsaved_sequel(record) or record
            as_found = record.copy()
            session = cls(record, path)
            session.caught_up = len(record.steps) > head.count
            if read_only:
                return session
            if as_found.format != record.format:
                backups.keep_original(path, as_found)
            session._file = Autosave.resume(path, head, record, lock)
        library.remember(path)
        return session

    @classmethod
    def from_backup(cls, backup: Path, title: str) -> Self:
        """The game just as that backup has it, in a new file."""
        session = cls(read_game(backup)[0], backup)
        session.save_as(library.new_path(f"{title} from step {session.step}"), replace=False)
        return session

    @classmethod
    def restore(cls, damaged: Path) -> Self:
        """The newest good backup and every later step that is still sound, in a new file."""
        for candidate in rescue.candidates(damaged):
            with suppress(Damaged):
                session = cls(candidate, damaged)
                session.save_as(library.new_path(f"{damaged.stem} restored"), replace=False)
                library.forget(damaged)
                return session
        raise BadInput(f"The backup of {damaged} cannot be played either.")

    @property
    def path(self) -> Path | None:
        """The file that the game is being saved to."""
        return self._file.path if self._file else None

    @property
    def trouble(self) -> str | None:
        """Why the last change is not in the file."""
        return self._file.trouble if self._file else None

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

    def save_simulation(self, path: Path) -> None:
        """Save there what computers play from now on. No step that a person may have made gives way."""
        claim_for_simulation(path, self._record)
        self.save_as(path, scratch=True)

    def save_copy(self, path: Path) -> None:
        """Write the whole game to `path`, and go on saving where it was."""
        path = real_path(path)
        self._summarise()
        if self._file and same_file(path, self._file.path):
            self.save_as(path)
            return
        with lock_name(path):
            place_game(path, self._record, replace=True)

    def branch(self, step: int, path: Path | None, *, replace: bool = True) -> Self:
        """A new game that has this one's history up to that step, and its seats.

        Notes and the picture belong to the present, so they come along only from the present step.
        """
        record = self._history.up_to(step)
        record.identity = secrets.token_hex(8)
        if step != self.step:
            for name in record.parts.keys() - {"packs", "seats"}:
                record.put(name, None)
        session = type(self)(record, self.path)
        if path is not None:
            session.save_as(path, replace=replace)
        return session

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
    def state(self) -> Any:
        return self._history.state

    @property
    def step(self) -> int:
        return self._history.step

    @property
    def players(self) -> tuple[str, ...]:
        return self.kind.players(self.state)

    @property
    def round(self) -> int | str:
        return self.kind.round(self.state)

    @property
    def decision(self) -> Decision | None:
        decision: Decision | None = self.rules.decision(self.state)
        return decision

    def view(self, player: int | None) -> Any:
        return self.rules.view(self.state, player)

    def act(self, action: object) -> Outcome[Any]:
        """Play the pending decision, or raise `Refusal` and change nothing."""
        before = self.decision
        outcome: Outcome[Any] = self.rules.apply(self.state, action)
        after = self.rules.decision(outcome.state)
        undoable = (
            before is not None
            and after is not None
            and (before.turn, before.player) == (after.turn, after.player)
            and not outcome.revealed
            and self.seat(before.player, before.side).level is None
        )
        self._history.add(action, outcome, undoable=undoable)
        self._save()
        return outcome

    # History

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> bool:
        return self.can_undo and self._move_to(self.step - 1)

    def redo(self) -> bool:
        return self.can_redo and self._move_to(self.step + 1)

    def undo_turn(self) -> bool:
        """Undo as far as undo goes."""
        return self.can_undo and self._move_to(self._history.undo_stop)

    def rewind(self, step: int) -> None:
        """Go back past where undo stops. The same cards and dice come again, as they are in the state."""
        self._history.leap(self._history.id_of(step), "rewound", _REWOUND)
        self._save()

    def abandoned(self) -> list[Line]:
        return self._history.abandoned()

    def recover(self, line: Line) -> None:
        self._history.leap(line.id, "recovered", _RECOVERED)
        self._save()

    def state_at(self, step: int) -> Any:
        return self._history.state_at(step)

    def events(self, first_step: int = 0, last_step: int | None = None) -> Iterator[tuple[int, Event]]:
        """Each event with its step. Step 0 is the set-up."""
        return self._history.events(first_step, self.step if last_step is None else last_step)

    # Seats, notes and the picture: saved at once, and untouched by undo

    @property
    def seats(self) -> Seats:
        return dict(self._seats)

    def seat(self, player: int, side: str = "") -> Seat:
        return self._seats.get((player, side)) or self._seats.get((player, "")) or Seat(self.players[player])

    @property
    def deciding_seat(self) -> Seat | None:
        decision = self.decision
        return self.seat(decision.player, decision.side) if decision else None

    def set_seat(self, player: int, side: str, seat: Seat) -> None:
        """The side "" gives the seat both sides."""
        others = {key: it for key, it in self._seats.items() if side or key[0] != player}
        self._seats = others | {(player, side): seat}
        if seat.level is None:
            self._record.simulated = None
        self._put("seats", blobs.pack(stored(self._seats)))

    def note(self, key: str, kind: Any) -> Any:
        """None if there is no such note, or none of that type."""
        try:
            return self._part(f"note:{key}", kind)
        except Unsound:
            return None

    def set_note(self, key: str, value: object) -> None:
        """None removes the note."""
        name = f"note:{key}"
        if (
            value is not None
            and name not in self._record.parts
            and len(self._record.parts) >= limits.PARTS - 1
        ):
            raise BadInput(f"A game holds at most {limits.PARTS:,} notes and other parts.")
        self._put(name, None if value is None else blobs.pack(value))

    def set_picture(self, png: bytes) -> None:
        if len(png) > limits.PICTURE_BYTES:
            raise BadInput(f"A game's picture is at most {limits.PICTURE_BYTES // limits.MB} MB.")
        self._put(PICTURE, blobs.squeeze(png))

    def _part(self, name: str, kind: Any) -> Any:
        if name not in self._record.parts:
            raise Unsound(f"it has no {name}")
        return blobs.unpack(self._record.parts[name], kind)

    def _put(self, name: str, body: bytes | None) -> None:
        if body != self._record.parts.get(name):
            self._record.put(name, body)
            self._save()

    def _move_to(self, step: int) -> bool:
        self._history.move_to(step)
        self._save()
        return True

    def _summarise(self) -> None:
        self._record.summary = Summary(self.players, self.round, self.step, self.decision is None)

    def _save(self) -> None:
        if self._file:
            self._summarise()
            self._file.save(self._record)
