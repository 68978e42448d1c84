"""A pack as one file, to send to a friend: a zip of its text files."""

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.schema import BOARD_FILE
from ufr_desktop.boards.packs.textfiles import decoded, is_pack_name, read_bytes
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind, write_file

ARCHIVE_SUFFIX = ".ufrboard"


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in (ARCHIVE_SUFFIX, ".zip") and os.path.isfile(path)  # noqa: PTH113  Path's can raise


def read_archive(path: Path) -> dict[str, str]:
    """The text files beside its board.toml, so a folder that was zipped by hand serves too."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            members = _pack_members(path, archive.infolist())
            return {
                name: decoded(archive.read(member), f"{path}, {name}") for name, member in members.items()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput(f"{path}: this is not a shared board, or it is damaged. Ask for it again.") from None


def _pack_members(path: Path, members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    places = [(PurePosixPath(member.filename.replace("\\", "/").lower()), member) for member in members]
    homes = [place.parent for place, _ in places if place.name == BOARD_FILE]
    if len(homes) != 1:
        raise BadInput(f"{path}: a shared board holds one {BOARD_FILE}, and this has {len(homes)}")
    found = {
        place.name: member
        for place, member in places
        if place.parent == homes[0] and is_pack_name(place.name) and not member.is_dir()
    }
    sizes = [member.file_size for member in found.values()]
    if len(found) > limits.FILES or max(sizes) > limits.FILE_BYTES or sum(sizes) > limits.PACK_BYTES:
        most = (
            f"{limits.FILES} text files, of {limits.FILE_BYTES:,} bytes each and {limits.PACK_BYTES:,} in all"
        )
        raise BadInput(f"{path}: unpacked, the board is over the limit of {most}")
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in found.values()
    ):
        raise BadInput(f"{path}: it is packed in an unusual way. Unpack it, and install its folder.")
    if unfit := [name for name in found if not name.isprintable() or ":" in name]:
        raise BadInput(f"{path}: a pack cannot hold a file named {unfit[0]!r}")
    return dict(sorted(found.items()))


def _holds_a_board(path: Path) -> bool:
    try:
        return path.suffix.lower() == ARCHIVE_SUFFIX and bool(read_archive(path))
    except BadInput:
        return False


def write_archive(files: Mapping[str, str], path: Path) -> None:
    if path.suffix.lower() != ARCHIVE_SUFFIX:
        raise BadInput(f"{path}: give a shared board a name that ends in {ARCHIVE_SUFFIX}")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in sorted(files.items()):
            archive.writestr(name, text)
    write_file(path, data.getvalue(), FileKind("a shared board", _holds_a_board))
