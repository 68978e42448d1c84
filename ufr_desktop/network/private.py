"""The folder of keys and invitations, which only its owner may read."""

import sys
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
        make_private(folder)
    except OSError as error:
        raise CannotWrite(folder, cause_of(error, folder)) from error
    return folder


def write_private(name: str, data: bytes) -> None:
    """Whole or not at all. Raises `CannotWrite`."""
    with replacing(private_folder() / name, OWN_FILE, follow_links=False) as unfinished:
        make_private(unfinished)
        unfinished.write_bytes(data)


def make_private(path: Path) -> None:
    """Shut a file or a folder to other users. Raises `OSError`."""
    if sys.platform == "win32":
        from ufr_desktop.network.windows_rights import shut_to_others

        shut_to_others(path)
    else:
        path.chmod(0o700 if path.is_dir() else 0o600)
