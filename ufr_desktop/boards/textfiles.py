"""Reading text however an editor or a spreadsheet saved it."""

import codecs
import stat
import unicodedata
from pathlib import Path

from ufr_desktop.boards import limits
from ufr_desktop.core.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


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
    """UTF-8, UTF-16 or Windows-1252 as text with plain line ends, plain spaces and composed accents."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            text = text.replace("\ufeff", "").removesuffix("\x1a")
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
            return _unfenced(unicodedata.normalize("NFC", text.replace("\xa0", " ")))
    raise BadInput(f"{file}: this is not text in UTF-8, UTF-16 or Windows-1252, or it holds a NUL byte")


def _unfenced(text: str) -> str:
    """Text that was copied from a page together with its code fence. The line numbers stay."""
    inner = text.rstrip()
    if inner.startswith("```") and inner.endswith("\n```") and inner.count("```") == 2:
        return inner[inner.index("\n") : -3]
    return text


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 4:  # UTF-16 without its mark: every other byte is 0
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp1252"]
