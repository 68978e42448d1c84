"""Keeps one game from being played in two windows."""

import hashlib
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.errors import InUse


def path_key(path: Path) -> str:
    """A short name that is the same for every spelling of a path."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path).casefold())).hexdigest()[:16]


def lock_game(path: Path) -> ExitStack:
    """Hold the game until the result is closed. The system lets go if the process dies.

    The lock is in the user's folder, so that a game stays one file. Where it cannot be had or cannot
    be seen, as from another machine, `writing.Mirror` still refuses to write over another's moves.
    """
    import filelock  # slow to import, and the start screen does not need it

    held = ExitStack()
    with suppress(OSError, NotImplementedError):
        folder = user_folder("locks")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(filelock.FileLock(folder / f"{path_key(path)}.lock", 0, thread_local=False))
        except filelock.Timeout:
            raise InUse(
                f"{path} is already open in another window. Close it there, or play a copy."
            ) from None
    return held
