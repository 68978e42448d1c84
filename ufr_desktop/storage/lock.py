"""Keeps one game from being played in two windows.

The locks are in the user's folder, so that a game stays one file, and the system lets go of them if the
process dies. Where they cannot be had or cannot be seen, as from another machine, `writing.Mirror` still
refuses to write over another's moves.
"""

import hashlib
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from ufr_desktop.core.files import real_path
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.errors import InUse


def path_key(path: Path) -> str:
    """A short name for a file name, whatever links lead to it. Capitals count, except on Windows."""
    return hashlib.sha256(os.fsencode(os.path.normcase(real_path(path)))).hexdigest()[:20]


def lock_name(path: Path) -> ExitStack:
    """Hold the name, whether or not a file has it, until the result is closed."""
    return _lock(path_key(path), path)


def lock_file(path: Path, identity: str) -> ExitStack:
    """Hold the file under all its names: hard links, other capitals, and any that it is given later.

    The game's identity is in the key because a deleted file's number goes to the next new file.
    """
    with suppress(OSError):
        found = path.stat()
        if found.st_ino:  # some network disks number no files
            return _lock(f"{identity}-{found.st_dev}-{found.st_ino}", path)
    return ExitStack()


def _lock(key: str, path: Path) -> ExitStack:
    import filelock  # slow to import, and the start screen does not need it

    held = ExitStack()
    with suppress(OSError, NotImplementedError):
        folder = user_folder("locks")
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(filelock.FileLock(folder / f"{key}.lock", 0, thread_local=False))
        except filelock.Timeout:
            raise InUse(
                f"{path} is already open in another window. Close it there, or play a copy."
            ) from None
    return held
