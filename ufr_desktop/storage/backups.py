"""Backups of each game, in a folder for each file name. Each is a complete `.ufr` file.

They rotate, but one that people played goes only when a newer one has every step of it.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import real_path
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.lock import path_key
from ufr_desktop.storage.reading import database, read_cover, read_game, read_head
from ufr_desktop.storage.record import Head, Record
from ufr_desktop.storage.writing import saving, write_game

KEPT = 5
KEPT_SIMULATIONS = 20  # of those that had the file name before

_NAME = re.compile(r"(\d+)-([0-9a-f]{16})(-unsaved(\d*))?\.ufr")


class Backup(NamedTuple):
    number: int
    identity: str
    path: Path
    unsaved_after: int | None  # if the game's file could not be written: the rows it had, or 0 for unknown


def back_up(path: Path, record: Record, *, unsaved_after: int | None = None) -> None:
    """Back up the game that is saved at `path`. It is written from memory, so damage is never copied."""
    folder = _folder(path)
    earlier = _backups_in(folder)
    number = earlier[0].number + 1 if earlier else 1
    mark = "" if unsaved_after is None else f"-unsaved{unsaved_after}"
    target = folder / f"{number:06}-{record.identity}{mark}.ufr"
    with saving(target):
        folder.mkdir(parents=True, exist_ok=True)
    write_game(target, record)
    _rotate(earlier, record)


def keep_original(path: Path, record: Record) -> None:
    """Keep a game in its earlier format, outside the rotation, for the release that wrote it."""
    with suppress(OSError, BadInput):
        _folder(path).mkdir(parents=True, exist_ok=True)
        write_game(_folder(path) / f"format-{record.format}-{record.identity}.ufr", record)


def newest(path: Path) -> Path | None:
    """The last backup made of a game with this file name, unchecked."""
    return next((backup.path for backup in _of_name(path)), None)


def is_backed_up(path: Path, head: Head) -> bool:
    """Whether the newest backup already holds what the file with this head does."""
    with suppress(BadInput):
        for backup in _backups_in(_folder(path))[:1]:
            kept, _ = read_cover(backup.path)
            return (kept.chain, kept.step, kept.parts) == (head.chain, head.step, head.parts)
    return False


def newest_good(path: Path) -> Path | None:
    """The newest backup of this game that passes every check."""
    identity = _identity(path)
    named = [backup for backup in _of_name(path) if backup.identity == identity]
    for backup in named or _of_game(identity):  # the file may have been moved or renamed
        with suppress(BadInput):
            read_game(backup.path)
            return backup.path
    return None


def every(path: Path) -> list[Path]:
    """Those of this game under any name, and of any game under this name. Newest first, unchecked."""
    return [backup.path for backup in _newest_first([*{*_of_name(path), *_of_game(_identity(path))}])]


def unsaved_sequel(record: Record) -> Record | None:
    """The game as it went on after `record`, if it was played while its file could not be written.

    The file may have any name by now. A copy from before the trouble began is left as it is.
    """
    for backup in _of_game(record.identity):
        if backup.unsaved_after is None or backup.unsaved_after > len(record.steps):
            continue
        if not backup.unsaved_after and backup != _backups_in(backup.path.parent)[0]:
            continue  # a mark with no number stayed on after the trouble had passed
        with suppress(BadInput):
            if read_cover(backup.path)[0].count > len(record.steps):
                sequel, _ = read_game(backup.path)
                if sequel.has_rows(len(record.steps), record.chain):
                    return sequel
    return None


def forget_unsaved(path: Path, record: Record) -> None:
    """The record is safe in a file, so no other is to catch up with these backups of it."""
    for backup in _of_name(path):
        if backup.unsaved_after is not None:
            with suppress(OSError, BadInput):
                head, _ = read_cover(backup.path)
                if record.has_rows(head.count, head.chain):
                    backup.path.rename(backup.path.with_name(f"{backup.number:06}-{backup.identity}.ufr"))


def _rotate(earlier: list[Backup], record: Record) -> None:
    superseded, simulations = [], []
    for backup in earlier:
        with suppress(BadInput):
            head, _ = read_cover(backup.path)
            if record.has_rows(head.count, head.chain):
                superseded.append(backup)
            elif record.has_peoples_rows_of(head):
                simulations.append(backup)
    for old in superseded[KEPT - 1 :] + simulations[KEPT_SIMULATIONS:]:
        with suppress(OSError):
            old.path.unlink()


def _folder(path: Path) -> Path:
    return user_folder("backups", path_key(path))


def _of_name(path: Path) -> list[Backup]:
    """Newest first. Users also have folders whose key takes no account of capitals; those are only read."""
    caseless = hashlib.sha256(os.fsencode(str(real_path(path)).casefold())).hexdigest()[:16]
    return _backups_in(_folder(path)) + _backups_in(user_folder("backups", caseless))


def _of_game(identity: str) -> list[Backup]:
    """Under any file name, newest first."""
    with suppress(OSError):
        folders = {file.parent for file in user_folder("backups").glob(f"*/*-{identity}*.ufr") if identity}
        found = (backup for folder in folders for backup in _backups_in(folder))
        return _newest_first([backup for backup in found if backup.identity == identity])
    return []


def _newest_first(backups: list[Backup]) -> list[Backup]:
    def made(backup: Backup) -> tuple[int, int]:
        with suppress(OSError):
            return backup.path.stat().st_mtime_ns, backup.number
        return 0, backup.number

    return sorted(backups, key=made, reverse=True)


def _backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    try:
        names = [(_NAME.fullmatch(file.name), file) for file in folder.iterdir()]
    except OSError:
        return []
    found = (
        Backup(int(name[1]), name[2], file, int(name[4] or 0) if name[3] else None)
        for name, file in names
        if name
    )
    return sorted(found, reverse=True)


def _identity(path: Path) -> str:
    """Of the game in the file or, if that cannot be read, of the last game that had its name."""
    with suppress(BadInput), database(path, salvage=True) as db:
        return read_head(db).identity
    return next((backup.identity for backup in _of_name(path)), "")
