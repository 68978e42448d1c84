"""Writes a record to its file: whole at first, then one transaction for each change."""

import errno
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from ufr_desktop import __version__
from ufr_desktop.storage import blobs, schema
from ufr_desktop.storage.errors import CannotSave, Unsound
from ufr_desktop.storage.reading import read_head
from ufr_desktop.storage.record import Head, Record

_FULL = "the disk is full"
_READ_ONLY = "the file or its folder is read-only"
_SYSTEM_CAUSES = {errno.ENOSPC: _FULL, errno.EROFS: _READ_ONLY, errno.EACCES: _READ_ONLY}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the file is gone, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "the file has been damaged",
    sqlite3.SQLITE_NOTADB: "the file has been damaged",
}


def real_path(path: Path) -> Path:
    """The file itself, whatever links lead to it and wherever the working folder moves."""
    return Path(os.path.realpath(path))


def write_game(path: Path, record: Record) -> Head:
    """Write a whole file. It appears at `path`, in place of any file there, only once it is on disk."""
    unfinished = path.with_name(f".{path.name}.part")
    head = _head_of(record)
    with saving(path):
        try:
            unfinished.unlink(missing_ok=True)
            with closing(schema.connect(unfinished, "rwc")) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                db.execute("PRAGMA synchronous = FULL")
                db.execute("BEGIN")
                db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                for table in schema.TABLES.values():
                    db.execute(table)
                _write_rows(db, record, head, None)
                db.execute("COMMIT")
            schema.journal_of(path).unlink(missing_ok=True)  # SQLite would play it back into the new file
            unfinished.replace(path)
        finally:
            with suppress(OSError):
                unfinished.unlink(missing_ok=True)
    _flush_folder(path.parent)
    return head


class Mirror:
    """Keeps a file in step with a record. A write that fails is made up by the next that succeeds.

    The file is opened anew for each write, so one that was moved, replaced or unplugged is noticed.
    """

    def __init__(self, path: Path, head: Head) -> None:
        self.path = path
        self._heads = [head]  # what the file may hold: a commit can report failure and yet have happened

    def update(self, record: Record) -> None:
        head = _head_of(record)
        with saving(self.path), closing(schema.connect(self.path, "rw")) as db:
            db.execute("PRAGMA synchronous = EXTRA")  # the commit itself survives a power cut
            db.execute("BEGIN IMMEDIATE")
            found = read_head(db)
            if found not in self._heads:
                raise Unsound("another program has changed the file")
            _write_rows(db, record, head, found)
            self._heads = [found, head]
            db.execute("COMMIT")


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns any failure to write into a sentence for the player."""
    try:
        yield
    except (OSError, sqlite3.Error, Unsound) as error:
        raise CannotSave(f"{path} cannot be saved: {_cause(path, error)}.") from error


def _cause(path: Path, error: Exception) -> str:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir can itself raise)
        return "its folder is not there"
    if isinstance(error, OSError):
        return _SYSTEM_CAUSES.get(error.errno or 0, error.strerror or str(error))
    return _SQLITE_CAUSES.get(schema.error_code(error), str(error))


def _head_of(record: Record) -> Head:
    head = Head(
        game=record.game,
        identity=record.identity,
        format=record.format,
        release=__version__,
        saved=max(int(time.time()), 0),
        summary=record.summary,
        step=record.step,
        redo=record.redo,
        count=len(record.steps),
        chain=record.chain,
        parts=record.checksums,
    )
    as_read: Head = blobs.decode(msgspec.json.encode(head), Head)
    return as_read


def _write_rows(db: sqlite3.Connection, record: Record, head: Head, found: Head | None) -> None:
    """Whatever the record has that the file, whose head is `found`, lacks."""
    count, parts = (found.count, found.parts) if found else (0, {})
    if found is None or found.format != head.format:
        db.execute(f"PRAGMA user_version = {head.format}")
    db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", record.steps[count:])
    for name in parts.keys() - head.parts.keys():
        db.execute("DELETE FROM parts WHERE name = ?", (name,))
    for name, checksum in head.parts.items():
        if parts.get(name) != checksum:
            db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (name, record.parts[name], checksum))
    body = msgspec.json.encode(head)
    db.execute("REPLACE INTO head VALUES (1, ?, ?)", (body, zlib.crc32(body)))


def _flush_folder(folder: Path) -> None:
    """Put a renaming on disk. Windows has no such call, and needs none."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
