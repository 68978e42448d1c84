"""A game's own file while it is being played: the lock, the writes and the backups."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from ufr_desktop.core.errors import BadInput
from ufr_desktop.storage import backups
from ufr_desktop.storage.errors import CannotSave
from ufr_desktop.storage.lock import lock_game
from ufr_desktop.storage.reading import read_game
from ufr_desktop.storage.record import Head, Record
from ufr_desktop.storage.schema import journal_of
from ufr_desktop.storage.writing import Mirror, saving, write_game

BACKUP_SECONDS = 300


class Autosave:
    """Once begun it never raises: a failure is kept in `trouble`, and the next save makes up for it."""

    def __init__(self, path: Path, head: Head, lock: ExitStack, *, backed_up: bool) -> None:
        self.path = path
        self.trouble: str | None = None
        self._mirror = Mirror(path, head)
        self._lock = lock
        self._backed_up = backed_up
        self._last_backup = time.monotonic()
        self._backup_stale = False

    @classmethod
    def create(cls, path: Path, record: Record, *, replace: bool, backed_up: bool) -> Self:
        with ExitStack() as lock:
            lock.enter_context(lock_game(path))
            autosave = cls(
                path, place_game(path, record, replace=replace), lock.pop_all(), backed_up=backed_up
            )
        autosave._back_up(record)
        return autosave

    @classmethod
    def resume(cls, path: Path, head: Head, record: Record, lock: ExitStack) -> Self:
        """Go on saving to a file that was read under `lock`, and whose head was `head`."""
        autosave = cls(path, head, lock, backed_up=True)
        autosave._backup_stale = not backups.is_backed_up(path, head)
        writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        behind = (head.format, head.count) != (record.format, len(record.steps))
        if behind or not writable or journal_of(path).exists():
            autosave.save(record)  # catches up, or learns of the trouble before the first move
        if autosave._backup_stale:
            autosave._back_up(record)
        return autosave

    def save(self, record: Record) -> None:
        try:
            self._mirror.update(record)
            self.trouble = None
        except CannotSave as error:
            self.trouble = str(error)
        self._backup_stale = True
        # While the file fails, the backups are all that is on disk, so every change goes to them.
        if self.trouble or time.monotonic() - self._last_backup >= BACKUP_SECONDS:
            self._back_up(record)

    def rewrite(self, record: Record) -> None:
        """Write the whole game again under its own name, as after the file has been deleted."""
        self._mirror = Mirror(self.path, place_game(self.path, record, replace=True))
        self.trouble = None

    def close(self, record: Record) -> None:
        with self._lock:
            if self.trouble:
                self.save(record)
            if self._backup_stale:
                self._back_up(record)

    def abandon(self) -> None:
        """Let go of the file, as the game is now saved elsewhere."""
        self._lock.close()
        backups.forget_unsaved(self.path)

    def _back_up(self, record: Record) -> None:
        self._last_backup = time.monotonic()
        if self._backed_up:
            with suppress(CannotSave):
                backups.back_up(self.path, record, unsaved=self.trouble is not None)
                self._backup_stale = False


def place_game(path: Path, record: Record, *, replace: bool) -> Head:
    """Write a whole game. With `replace`, a sound game there is backed up first; nothing else gives way."""
    with saving(path):
        taken = path.exists() and (not path.is_file() or path.stat().st_size > 0)
    if taken and not replace:
        raise CannotSave(f"{path} already exists. Choose another name.")
    if taken:
        try:
            there, _ = read_game(path)
        except BadInput as error:
            raise CannotSave(f"{error} It is never written over: choose another name.") from error
        backups.back_up(path, there)
    return write_game(path, record)
