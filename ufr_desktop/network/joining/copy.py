"""The finished game, kept among the guest's own saves."""

import tempfile
from pathlib import Path

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import CannotWrite, cause_of
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import library


def keep(data: bytes, title: str) -> Path:
    """It is opened like any save from a stranger, and only then written anew. Raises `BadInput`."""
    path = library.new_path(title)
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            sent = Path(folder, "The host's copy")
            sent.write_bytes(data)
            try:
                session = open_session(sent, read_only=True)
            except BadInput as error:
                raise BadInput(str(error).replace(str(sent), sent.name)) from error
    except OSError as error:
        raise CannotWrite(path, cause_of(error, path)) from error
    with session:
        session.save_as(path, replace=False)
    return path
