"""A game's own file while it is being played: the locks, the writes and the backups."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import check_replaceable, is_protected
from ufr_desktop.storage import backups
from ufr_desktop.storage.errors import CannotSave, InUse
from ufr_desktop.storage.lock import lock_file, lock_name
from ufr_desktop.storage.reading import read_cover, read_game
from ufr_desktop.storage.record import Head, Record, Simulated
from ufr_desktop.storage.schema import journal_of
from ufr_desktop.storage.writing import SAVE, Mirror, saving, write_game

BACKUP_SECONDS = 300


class Autosave:
    """Once begun, saving never raises: a failure is kept in `trouble`, and the next save makes up for it."""

    def __init__(self, path: Path, head: Head, name_lock: ExitStack, *, backed_up: bool) -> None:
        self.trouble: str | None = None
        self._mirror = Mirror(path, head)
        self._name_lock = name_lock
        self._file_lock = ExitStack()
        self._backed_up = backed_up
        self._last_backup = time.monotonic()
        self._backup_stale = False

    @classmethod
    def create(cls, path: Path, record: Record, *, replace: bool, backed_up: bool) -> Self:
        with ExitStack() as lock:
            lock.enter_context(lock_name(path))
            autosave = cls(
                path, place_game(path, record, replace=replace), lock.pop_all(), backed_up=backed_up
            )
        autosave._lock_file(record)
        autosave._back_up(record)
        return autosave

    @classmethod
    def resume(cls, path: Path, head: Head, record: Record, name_lock: ExitStack) -> Self:
        """Go on saving to a file that was read under `name_lock`, and whose head was `head`."""
        file_lock = lock_file(path, head.identity)
        autosave = cls(path, head, name_lock.pop_all(), backed_up=True)
        autosave._file_lock = file_lock
        autosave._backup_stale = not backups.is_backed_up(path, head)
        writable = not is_protected(path) and os.access(path.parent, os.W_OK)
        behind = (head.format, head.count) != (record.format, len(record.steps))
        if behind or not writable or journal_of(path).exists():
            autosave.save(record)  # catches up, or learns of the trouble before the first move
        if behind and not autosave.trouble:
            backups.forget_unsaved(path, record)
        if autosave._backup_stale:
            autosave._back_up(record)
        return autosave

    @property
    def path(self) -> Path:
        return self._mirror.path

    def save(self, record: Record) -> None:
        try:
            self._mirror.update(record)
            if self.trouble:
                backups.forget_unsaved(self.path, record)
            self.trouble = None
        except CannotSave as error:
            self.trouble = str(error)
        self._backup_stale = True
        # While the file fails, the backups are all that is on disk, so every change goes to them.
        if self.trouble or time.monotonic() - self._last_backup >= BACKUP_SECONDS:
            self._back_up(record)

    def move(self, path: Path, record: Record, *, replace: bool, backed_up: bool) -> None:
        """Write the whole game to `path`, which may be its own name, and go on there. Or raise, and stay."""
        self._file_lock.close()  # the file at `path` may be this very one, under another name
        try:
            with ExitStack() as lock:
                if path != self.path:
                    lock.enter_context(lock_name(path))
                head = place_game(path, record, replace=replace)
                if path != self.path:
                    self._name_lock.close()
                    self._name_lock = lock.pop_all()
            backups.forget_unsaved(self.path, record)
            self._mirror, self.trouble, self._backed_up = Mirror(path, head), None, backed_up
        finally:
            self._lock_file(record)
        self._back_up(record)

    def close(self, record: Record) -> None:
        with self._name_lock, self._file_lock:
            if self.trouble:
                self.save(record)
            if self._backup_stale:
                self._back_up(record)

    def _lock_file(self, record: Record) -> None:
        with suppress(InUse):  # by a window whose deleted file had this number
            self._file_lock = lock_file(self.path, record.identity)

    def _back_up(self, record: Record) -> None:
        self._last_backup = time.monotonic()
        if self._backed_up:
            with suppress(CannotSave):
                backups.back_up(self.path, record, unsaved_after=self._mirror.count if self.trouble else None)
                self._backup_stale = False


def claim_for_simulation(path: Path, record: Record) -> None:
    """Mark the record as a simulation, and refuse a `path` with a game that people played, or may have."""
    record.simulated = record.simulated or Simulated(len(record.steps), record.chain)
    try:
        there, _ = read_cover(path)
    except BadInput:
        return  # `place_game` deals with a file that is missing or unsound
    if not record.has_peoples_rows_of(there):
        raise CannotSave(f"{path} is a game that people may have played, so it is kept. Choose another name.")


def place_game(path: Path, record: Record, *, replace: bool) -> Head:
    """Write a whole game. With `replace`, a sound game there is backed up first; nothing else gives way."""
    with saving(path):
        taken = path.exists() and (not path.is_file() or path.stat().st_size > 0)
    if not taken:
        return write_game(path, record)
    if not replace:
        raise CannotSave(f"{path} already exists. Choose another name.")
    try:
        there, _ = read_game(path)
    except BadInput as error:
        raise CannotSave(f"{error} It is never written over: choose another name.") from error
    with saving(path), lock_file(path, there.identity):
        check_replaceable(path, SAVE)
        backups.back_up(path, there)
        return write_game(path, record)
