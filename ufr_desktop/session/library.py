"""The games on the start screen. Nothing here loads a board or the rules."""

import json
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import OWN_FILE, real_path, write_file
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage import backups
from ufr_desktop.storage.reading import read_cover, read_game
from ufr_desktop.storage.record import Head
from ufr_desktop.storage.writing import saving

_REMEMBERED = 100
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # device names on Windows


class SavedGame(Struct, frozen=True):
    path: Path
    saved: datetime  # local time
    game: str = ""
    players: tuple[str, ...] = ()
    round: int | str = ""
    steps: int = 0
    finished: bool = False
    picture: bytes = b""  # PNG, if the game has one
    problem: str = ""  # why it cannot be read, if it cannot


class ListedBackup(Struct, frozen=True):
    game: SavedGame
    other_game: bool  # one that had the file name before
    other_steps: bool  # it has steps that the file lacks


def recent_games(limit: int = 20) -> list[SavedGame]:
    """The games played lately and those in the games folder, the latest saved first."""
    played, forgotten = _lists()
    paths = dict.fromkeys(map(Path, played))
    with suppress(OSError):
        paths |= dict.fromkeys(map(real_path, user_folder("games").glob("*.ufr")))
    saved = {path: _modified(path) for path in paths if str(path) not in forgotten}
    # A game whose file has vanished is still listed while a backup can bring it back.
    saved = {path: when or _modified(backups.newest(path)) for path, when in saved.items()}
    latest = sorted((path for path in saved if saved[path]), key=saved.__getitem__, reverse=True)
    return [describe(path, saved[path]) for path in latest[:limit]]


def describe(path: Path, modified: float = 0) -> SavedGame:
    try:
        head, picture = read_cover(path)
    except BadInput as error:
        return SavedGame(path, datetime.fromtimestamp(modified), problem=str(error))
    return _saved_game(path, head, picture)


def newest_backup(path: Path) -> SavedGame | None:
    """What `Session.restore` would start from."""
    backup = backups.newest_good(path)
    return describe(backup) if backup else None


def backups_of(path: Path) -> list[ListedBackup]:
    """The backups of the game at `path`, and of games that had its name: newest first, a position once."""
    present = None
    with suppress(BadInput):
        present, _ = read_game(path)
    listed: dict[tuple[str, int, int], ListedBackup] = {}
    for backup in backups.every(path):
        with suppress(BadInput):
            head, picture = read_cover(backup)
            other_game = present is not None and present.identity != head.identity
            other_steps = present is None or not present.has_rows(head.count, head.chain)
            entry = ListedBackup(_saved_game(backup, head, picture), other_game, other_steps)
            listed.setdefault((head.identity, head.chain, head.step), entry)
    return list(listed.values())


def new_path(title: str = "") -> Path:
    """An unused file name in the games folder, which is made if need be."""
    words = re.sub(r"[^\w,&+()'-]+", " ", title)[:48].strip(" -")
    name = words if words and not _RESERVED.fullmatch(words) else f"Game {words}".strip()
    folder = user_folder("games")
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        taken = {file.name.casefold() for file in folder.iterdir()}
    names = (f"{name}.ufr" if number == 1 else f"{name} {number}.ufr" for number in count(1))
    unused = (folder / it for it in names if it.casefold() not in taken)
    return next(path for path in unused if not backups.newest(path))  # nor a vanished game's name


def remember(path: Path) -> None:
    played, forgotten = _lists()
    _store([str(path), *_without(played, path)], _without(forgotten, path))


def forget(path: Path) -> None:
    """Take a game off the list until it is next opened. Its file stays."""
    path = real_path(path)
    played, forgotten = _lists()
    _store(_without(played, path), [str(path), *_without(forgotten, path)])


def _saved_game(path: Path, head: Head, picture: bytes) -> SavedGame:
    summary, saved = head.summary, datetime.fromtimestamp(head.saved)
    return SavedGame(
        path, saved, head.game, summary.players, summary.round, summary.steps, summary.finished, picture
    )


def _without(paths: list[str], path: Path) -> list[str]:
    return [other for other in paths if other != str(path)]


def _modified(path: Path | None) -> float:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime if path else 0
    return 0


def _lists() -> tuple[list[str], list[str]]:
    """The played and the forgotten. Losing these lists loses no game, so a bad file is an empty one."""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(user_folder("recent.json").read_bytes()):
            case {"played": list(played), "forgotten": list(forgotten)}:
                if all(isinstance(path, str) and "\0" not in path for path in played + forgotten):
                    return played, forgotten
    return [], []


def _store(played: list[str], forgotten: list[str]) -> None:
    lists = {"version": 1, "played": played[:_REMEMBERED], "forgotten": forgotten[:_REMEMBERED]}
    with suppress(OSError, BadInput):
        user_folder().mkdir(parents=True, exist_ok=True)
        write_file(user_folder("recent.json"), json.dumps(lists, indent=1).encode("ascii"), OWN_FILE)
