"""Brings a backup up to date with whatever is still sound in a damaged file."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ufr_desktop.core.errors import BadInput
from ufr_desktop.storage import backups, limits
from ufr_desktop.storage.errors import CorruptData
from ufr_desktop.storage.reading import database, read_game, read_head, read_part, sound_step
from ufr_desktop.storage.record import Record


def candidates(damaged: Path) -> Iterator[Record]:
    """What might stand in for the file, the best first."""
    backup = backups.newest_good(damaged)
    if backup is None:
        raise BadInput(f"There is no good backup of {damaged}.")
    record, _ = read_game(backup)
    yield from stepping_back(topped_up(record, damaged))
    yield from stepping_back(record)


def topped_up(backup: Record, damaged: Path) -> Record:
    """Each step's checksum takes in the one before, so only the backup's true sequel can be added."""
    record = backup.copy()
    record.simulated = None  # people may have made the steps that are added
    with suppress(BadInput), database(damaged, salvage=True) as db:
        _add_steps(db, record)
        head = read_head(db)
        if (head.identity, head.count, head.chain) == (record.identity, len(record.steps), record.chain):
            if 0 <= head.step <= head.redo < head.count and head.step in record.line_to(head.redo):
                record.step, record.redo = head.step, head.redo
            if head.format == record.format:
                for name in record.parts.keys() - head.parts.keys():
                    record.put(name, None)
                for name in head.parts:
                    with suppress(sqlite3.Error, CorruptData):
                        record.put(name, read_part(db, head, name))
    return record


def stepping_back(record: Record) -> Iterator[Record]:
    """The record, then as it was at ever earlier steps: its rows may be sound and its last states not."""
    line, back = record.line_to(record.step), 1
    yield record.copy()
    while back < len(line):
        earlier = record.copy()
        earlier.step = earlier.redo = line[-1 - back]
        yield earlier
        back += 1 + back // 8


def _add_steps(db: sqlite3.Connection, record: Record) -> None:
    with suppress(sqlite3.Error, CorruptData):
        while len(record.steps) < limits.STEPS:
            row = db.execute("SELECT * FROM steps WHERE id = ?", (len(record.steps),)).fetchone()
            if row is None:
                return
            record.append(sound_step(row, record))
