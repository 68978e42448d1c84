"""The folder of keys and invitations, which only its owner may read."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from ufr_desktop.core.files import OWN_FILE, CannotWrite, cause_of, replacing
from ufr_desktop.core.folders import user_folder


def private_path(name: str) -> Path:
    return user_folder("network", name)


def private_folder() -> Path:
    """Made if need be, and shut to other users. Raises `CannotWrite`."""
    folder = private_path("")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        if sys.platform == "win32":
            _shut_on_windows(folder, folder.stat().st_ino)
    except OSError as error:
        raise CannotWrite(folder, cause_of(error, folder)) from error
    return folder


def write_private(name: str, data: bytes) -> None:
    """Whole or not at all. Raises `CannotWrite`."""
    with replacing(private_folder() / name, OWN_FILE, follow_links=False) as unfinished:
        unfinished.chmod(0o600)
        unfinished.write_bytes(data)


@cache
def _shut_on_windows(folder: Path, file_number: int) -> None:
    """Windows ignores modes. The folder's list of rights is cut to this user, and its files inherit that."""
    import psutil

    icacls = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "icacls.exe")
    rights = f"{psutil.Process().username()}:(OI)(CI)F"
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    command = [str(icacls), str(folder), "/inheritance:r", "/grant:r", rights]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, creationflags=no_window)
    if done.returncode:
        raise OSError("it cannot be made private, as on a disk that keeps no rights")
