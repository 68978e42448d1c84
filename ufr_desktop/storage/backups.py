"""Rotating backups of each game, in the user's folder. Each is a complete `.ufr` file."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.lock import path_key
from ufr_desktop.storage.reading import database, read_cover, read_game, read_head
from ufr_desktop.storage.record import Head, Record
from ufr_desktop.storage.writing import saving, write_game

KEPT = 5
KEPT_OF_OTHERS = 20  # of the games that had the file name before

_NAME = re.compile(r"(\d+)-([0-9a-f]{16})(-unsaved)?\.ufr")


class Backup(NamedTuple):
    number: int
    identity: str
    unsaved: bool  # made while the game's own file could not be written
    path: Path


def back_up(path: Path, record: Record, *, unsaved: bool = False) -> None:
    """Back up the game that is saved at `path`. It is written from memory, so damage is never copied."""
    folder = _folder(path)
    earlier = _backups_in(folder)
    number = earlier[0].number + 1 if earlier else 1
    target = folder / f"{number:06}-{record.identity}{'-unsaved' if unsaved else ''}.ufr"
    with saving(target):
        folder.mkdir(parents=True, exist_ok=True)
    write_game(target, record)
    own = [backup for backup in earlier if backup.identity == record.identity]
    others = [backup for backup in earlier if backup.identity != record.identity]
    for old in own[KEPT - 1 :] + others[KEPT_OF_OTHERS:]:
        with suppress(OSError):
            old.path.unlink()


def keep_original(path: Path, record: Record) -> None:
    """Keep a game in its earlier format, outside the rotation, for the release that wrote it."""
    with suppress(OSError, BadInput):
        _folder(path).mkdir(parents=True, exist_ok=True)
        write_game(_folder(path) / f"format-{record.format}-{record.identity}.ufr", record)


def newest(path: Path) -> Path | None:
    """The last backup made of a game with this file name, unchecked."""
    return next((backup.path for backup in _backups_in(_folder(path))), None)


def is_backed_up(path: Path, head: Head) -> bool:
    """Whether the newest backup already holds what the file with this head does."""
    with suppress(BadInput):
        for backup in _backups_in(_folder(path))[:1]:
            kept, _ = read_cover(backup.path)
            return (kept.chain, kept.step, kept.parts) == (head.chain, head.step, head.parts)
    return False


def newest_good(path: Path) -> Path | None:
    """The newest backup of this game that passes every check."""
    backups = _backups_in(_folder(path))
    identity = _identity(path) or (backups[0].identity if backups else "")
    backups = [backup for backup in backups if backup.identity == identity]
    if identity and not backups:  # the file has been moved or renamed
        with suppress(OSError):
            found = [backup for folder in user_folder("backups").iterdir() for backup in _backups_in(folder)]
            backups = [backup for backup in found if backup.identity == identity]
            backups.sort(key=lambda backup: backup.path.stat().st_mtime, reverse=True)
    for backup in backups:
        with suppress(BadInput):
            read_game(backup.path)
            return backup.path
    return None


def unsaved_sequel(path: Path, record: Record) -> Record | None:
    """The game as it went on after `record`, if it was last played while its file could not be written."""
    for backup in _backups_in(_folder(path))[:1]:
        if backup.unsaved and backup.identity == record.identity:
            with suppress(BadInput):
                sequel, _ = read_game(backup.path)
                known = len(record.steps)
                if len(sequel.steps) > known and sequel.steps[known - 1].checksum == record.chain:
                    return sequel
    return None


def forget_unsaved(path: Path) -> None:
    """The game has gone on in another file, so this one is no longer to catch up with its backups."""
    for backup in _backups_in(_folder(path)):
        if backup.unsaved:
            with suppress(OSError):
                backup.path.rename(backup.path.with_name(backup.path.name.replace("-unsaved", "")))


def _folder(path: Path) -> Path:
    return user_folder("backups", path_key(path))


def _backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    try:
        names = [(_NAME.fullmatch(file.name), file) for file in folder.iterdir()]
    except OSError:
        return []
    return sorted((Backup(int(it[1]), it[2], bool(it[3]), file) for it, file in names if it), reverse=True)


def _identity(path: Path) -> str:
    with suppress(BadInput), database(path, salvage=True) as db:
        return read_head(db).identity
    return ""
