"""Reading a pack's or a deck's file, within the limit on its size."""

import re
import stat
import unicodedata
from pathlib import Path

from ufr_desktop.boards.packs import limits
from ufr_desktop.core.decoding import decode
from ufr_desktop.core.errors import BadInput

SUFFIXES = (".toml", ".txt", ".csv", ".tsv", ".md", ".json", ".geojson", ".wkt")


def is_pack_name(name: str) -> bool:
    """Editors and macOS leave files of their own, whose names start with a dot or a tilde."""
    return name.lower().endswith(SUFFIXES) and name[0] not in ".~"


def read_bytes(path: Path) -> bytes:
    """An ordinary file of a size within the limit."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{path}: this is not a file")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{path}: the file is over the limit of {limits.FILE_BYTES:,} bytes")
    return data


def read_inside(folder: Path, path: Path) -> str:
    """The text of a file, unless a link leads out of the folder."""
    try:
        inside = path.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError):
        inside = False
    if not inside:
        raise BadInput(f"{path}: this is a link that leads outside the folder; put the file itself here")
    return decoded(read_bytes(path), str(path))


def decoded(data: bytes, file: str) -> str:
    """The text, with plain line ends, plain spaces and composed accents."""
    try:
        text = decode(data)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text).replace("\xa0", " "))
