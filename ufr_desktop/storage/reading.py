"""Reads a `.ufr` file, trusting nothing in it and changing nothing."""

import shutil
import sqlite3
import struct
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ufr_desktop import __version__
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import first_bytes, patiently
from ufr_desktop.storage import blobs, limits, schema
from ufr_desktop.storage.errors import CorruptData, Damaged, InUse, TooNew
from ufr_desktop.storage.migrations import current_format
from ufr_desktop.storage.record import NO_STEP, PICTURE, Head, HistoryRow, Record, part_checksum

_SQLITE_MAGIC = b"SQLite format 3\0"
_MOST_OPERATIONS = 50 * limits.STEPS


def read_game(path: Path) -> tuple[Record, Head]:
    """The whole game, with every row checked."""
    with database(path) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise CorruptData("its pages are damaged")
        head = read_head(db)
        record = Record(head.game, head.identity, head.format, head.summary, step=head.step, redo=head.redo)
        record.simulated = head.simulated
        _read_steps(db, record)
        for name in head.parts:
            record.put(name, read_part(db, head, name))
        if (len(record.steps), record.chain) != (head.count, head.chain):
            raise CorruptData(
                f"its {len(record.steps)} rows of steps are not the {head.count} that were saved"
            )
        if not 0 <= head.step <= head.redo < head.count or head.step not in record.line_to(head.redo):
            raise CorruptData("its current step is not one of its steps")
    return record, head


def read_cover(path: Path) -> tuple[Head, bytes]:
    """Just the head and the picture, if there is one: enough to list the game."""
    with database(path) as db:
        head = read_head(db)
        picture = read_part(db, head, PICTURE) if PICTURE in head.parts else b""
        fits = 0 < blobs.expanded_size(picture) <= limits.PICTURE_BYTES
        return head, blobs.expand(picture) if fits else b""


@contextmanager
def database(path: Path, *, salvage: bool = False) -> Iterator[sqlite3.Connection]:
    """One consistent reading of a file that has our tables and nothing else."""
    try:
        _check_header(path)
        with ExitStack() as stack:
            db = _begin(path, stack, salvage)
            written = db.execute("PRAGMA user_version").fetchone()[0]
            if written > current_format():
                raise _too_new(path, written, db)
            if written < 1:
                raise CorruptData("its format number is damaged")
            _check_tables(db)
            if not salvage and read_head(db).format != written:
                raise CorruptData("its format number is damaged")
            yield db
    except OSError as error:
        raise BadInput(f"{path} cannot be opened: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        if schema.error_code(error) == sqlite3.SQLITE_BUSY:
            raise InUse(f"{path} is held by another program. Close that, and try again.") from error
        raise Damaged(path, f"it is damaged or cut short ({str(error)[:100]})") from error
    except UnicodeError as error:
        raise Damaged(path, "its tables are damaged") from error
    except CorruptData as error:
        raise Damaged(path, error) from error


def read_head(db: sqlite3.Connection) -> Head:
    head: Head = blobs.decode(_head_body(db), Head)
    if head.count > limits.STEPS:
        raise CorruptData(f"it has more than {limits.STEPS:,} steps")
    if len(head.parts) > limits.PARTS:
        raise CorruptData(f"it has more than {limits.PARTS:,} parts")
    return head


def read_part(db: sqlite3.Connection, head: Head, name: str) -> bytes:
    """A part that agrees with its own checksum and with the head's."""
    match db.execute("SELECT body, checksum FROM parts WHERE name = ?", (name,)).fetchone():
        case (bytes(body), checksum) if checksum == head.parts[name] == part_checksum(name, body):
            return body
    raise CorruptData(f"its part {name[:40]!r} is missing or damaged")


def sound_step(row: Any, record: Record) -> HistoryRow:
    """The row as the record's next step."""
    step, number = HistoryRow._make(row), len(record.steps)
    try:
        sound = step.id == number and step.checksum == step.reckoned(record.chain)
    except (TypeError, struct.error):
        sound = False
    if not sound:
        raise CorruptData(f"row {number} of its steps is missing or damaged")
    rooted = 0 <= step.parent < number if number else step.parent == NO_STEP and not step.undoable
    if not (rooted and NO_STEP <= step.abandons < number and 1 <= step.format <= current_format()):
        raise CorruptData(f"row {number} of its steps refers to a step or format that does not exist")
    return step


def _read_steps(db: sqlite3.Connection, record: Record) -> None:
    size = 0
    for row in db.execute("SELECT * FROM steps ORDER BY id LIMIT ?", (limits.STEPS + 1,)):
        step = sound_step(row, record)
        record.steps.append(step)
        size += blobs.expanded_size(step.body)
        if size > limits.ALL_STEPS_BYTES:
            raise CorruptData(f"its steps expand to more than {limits.ALL_STEPS_BYTES // limits.MB} MB")


def is_save(path: Path) -> bool:
    """Whether the file begins as a saved game does. It may still be damaged, or too new."""
    return _is_ours(first_bytes(path, 100))


def _is_ours(header: bytes) -> bool:
    return header.startswith(_SQLITE_MAGIC) and header[68:72] == schema.APPLICATION_ID.to_bytes(4, "big")


def _check_header(path: Path) -> None:
    """SQLite is not shown a file that is not ours: it might write beside it."""
    size = path.stat().st_size
    if not path.is_file():
        raise BadInput(f"{path} is not a file.")
    if size > limits.FILE_BYTES:
        raise CorruptData(f"it is larger than {limits.FILE_BYTES // limits.MB} MB, far more than any game")
    header = patiently(lambda: first_bytes(path, 100))
    if not header:
        raise CorruptData("it is empty")
    if not _is_ours(header):
        raise CorruptData("it is not a saved game of Ultimate Fantasy Rails, or its start is damaged")
    written = int.from_bytes(header[60:64], "big")
    if header[18:20] != b"\1\1":  # anything but a rollback journal
        raise (
            _too_new(path, written, None)
            if written > current_format()
            else CorruptData("its start is damaged")
        )


def _begin(path: Path, stack: ExitStack, salvage: bool) -> sqlite3.Connection:
    try:
        return _reading(path, "ro", stack, salvage)
    except sqlite3.OperationalError as error:
        if schema.error_code(error) == sqlite3.SQLITE_BUSY or not schema.journal_of(path).is_file():
            raise
    # A write was cut short. Taking it back changes the file, so that is done to a copy.
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "game.ufr"
    with suppress(FileNotFoundError):  # the game's own window has just taken it back
        shutil.copyfile(schema.journal_of(path), schema.journal_of(copy))
    shutil.copyfile(path, copy)
    return _reading(copy, "rw", stack, salvage)


def _reading(path: Path, mode: str, stack: ExitStack, salvage: bool) -> sqlite3.Connection:
    db = stack.enter_context(closing(schema.connect(path, mode)))
    operations = count(step=10_000)
    db.set_progress_handler(lambda: next(operations) > _MOST_OPERATIONS, 10_000)
    db.execute("PRAGMA cell_size_check = ON")
    if salvage:
        db.execute("PRAGMA writable_schema = ON")  # lets SQLite read what is left of a truncated file
    db.execute("BEGIN")
    db.execute("PRAGMA schema_version")  # the first read, which takes the lock
    return db


def _check_tables(db: sqlite3.Connection) -> None:
    expected = {("table", name, name, sql) for name, sql in schema.TABLES.items()}
    found = set(db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master LIMIT 10"))
    if found != {*expected, ("index", "sqlite_autoindex_parts_1", "parts", None)}:
        raise CorruptData("its tables are not those of a saved game, or it has views or triggers")


def _head_body(db: sqlite3.Connection) -> bytes:
    match db.execute("SELECT id, body, checksum FROM head LIMIT 2").fetchall():
        case [(1, bytes(body), checksum)] if checksum == zlib.crc32(body) and len(body) <= limits.VALUE_BYTES:
            return body
    raise CorruptData("its head, which names the current step, is missing or damaged")


def _too_new(path: Path, written: int, db: sqlite3.Connection | None) -> TooNew:
    release = "a newer version"
    with suppress(sqlite3.Error, ValueError, LookupError, TypeError):
        if (
            db
            and db.execute("SELECT 1 FROM sqlite_master WHERE sql = ?", (schema.TABLES["head"],)).fetchone()
        ):
            head = blobs.decode(_head_body(db))
            if head["format"] == written and str(head["release"]).isprintable():
                release += f" ({head['release'][:20]})"
    return TooNew(
        f"{path} was saved by {release} of Ultimate Fantasy Rails, in format {written}. This is version "
        f"{__version__}, which reads formats up to {current_format()}. Update the program to open it. "
        "The file has not been changed."
    )
