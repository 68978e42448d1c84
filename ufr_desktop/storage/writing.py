"""Writes a record to its file: whole at first, then one transaction for each change."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from ufr_desktop import __version__
from ufr_desktop.core import files
from ufr_desktop.storage import blobs, schema
from ufr_desktop.storage.errors import CannotSave, CorruptData
from ufr_desktop.storage.reading import is_save, read_head
from ufr_desktop.storage.record import Head, Record

SAVE = files.FileKind("a saved game", is_save)
# An export replaces what the player has agreed to replace, but a saved game never.
ANY_BUT_A_SAVE = files.FileKind("an export but a saved game", lambda path: not is_save(path))

_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: files.FULL,
    sqlite3.SQLITE_READONLY: files.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the file is gone, or its folder is read-only",
    sqlite3.SQLITE_BUSY: files.IN_USE,
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "the file has been damaged",
    sqlite3.SQLITE_NOTADB: "the file has been damaged",
}


def write_game(path: Path, record: Record) -> Head:
    """Write a whole file. It appears at `path`, in place of any save there, only once it is on disk."""
    head = _head_of(record)
    with saving(path), files.replacing(path, SAVE) as unfinished:
        with closing(_connect(unfinished)) as db:
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA synchronous = OFF")  # `replacing` waits for the disk
            db.execute("BEGIN")
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            for table in schema.TABLES.values():
                db.execute(table)
            _write_rows(db, record, head, None)
            db.execute("COMMIT")
        with suppress(FileNotFoundError):  # SQLite would play a journal back into the new file
            files.patiently(schema.journal_of(files.real_path(path)).unlink)
    return head


class Mirror:
    """Keeps a file in step with a record. A write that fails is made up by the next that succeeds.

    The file is opened anew for each write, so one that was moved, replaced or unplugged is noticed.
    """

    def __init__(self, path: Path, head: Head) -> None:
        self.path = path
        self.count = head.count  # the rows that the file is known to have
        self._heads = [head]  # what the file may hold: a commit can report failure and yet have happened

    def update(self, record: Record) -> None:
        head = _head_of(record)
        with saving(self.path), closing(_connect(self.path)) as db:
            db.execute("PRAGMA synchronous = EXTRA")  # the commit itself survives a power cut
            db.execute("BEGIN IMMEDIATE")
            found = read_head(db)
            if found not in self._heads:
                raise CorruptData("another program has changed the file")
            _write_rows(db, record, head, found)
            self._heads = [found, head]
            db.execute("COMMIT")
        self.count = head.count


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns any failure to write into a sentence for the player."""
    try:
        yield
    except files.CannotWrite as error:
        raise CannotSave(str(error)) from error
    except (OSError, sqlite3.Error, CorruptData) as error:
        raise CannotSave(f"{path} cannot be saved: {_cause(path, error)}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    """SQLite would call a file read-only that another program holds, and let root write a protected one."""
    if files.is_protected(path):
        raise files.CannotWrite(path, files.PROTECTED)
    with suppress(FileNotFoundError):
        files.patiently(lambda: path.open("r+b")).close()
    return schema.connect(path, "rw")


def _cause(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return files.cause_of(error, path)
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir can itself raise)
        return files.NO_FOLDER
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
        simulated=record.simulated,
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
