"""A board pack: a folder of plain text, held in memory so that a save can embed it."""

import os
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.archive import is_archive, read_archive
from ufr_desktop.boards.packs.file_kinds import PACK_FILE
from ufr_desktop.boards.packs.grid import TERRAIN_FILE
from ufr_desktop.boards.packs.problems import InvalidPack, NameLookup, Problems
from ufr_desktop.boards.packs.reading import read_board
from ufr_desktop.boards.packs.schema import BOARD_FILE, SKETCH_FILE
from ufr_desktop.boards.packs.stray_keys import with_keys_moved_up
from ufr_desktop.boards.packs.textfiles import SUFFIXES, is_pack_name, read_inside
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import write_files
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.resources import bundled


class Pack(Struct, frozen=True):
    files: dict[str, str]  # file name to text


def find_pack(name_or_folder: str | Path) -> Pack:
    """The bundled or installed pack of that name, whatever the working folder holds; or that folder's."""
    named = named_folders().get(name_or_folder) if isinstance(name_or_folder, str) else None
    return read_pack(named or pack_folder(name_or_folder))


def load_board(pack: Pack, folder: Path | None = None) -> Board:
    """The board, the same object for equal packs. Raises `InvalidPack`, with files named in `folder`."""
    try:
        return _board_of(tuple(sorted(pack.files.items())))
    except InvalidPack as error:
        raise InvalidPack(
            replace(problem, file=str(Path(folder or "", problem.file))) for problem in error.problems
        ) from None


def forget_boards() -> None:
    """Have every pack read afresh, as a benchmark must."""
    _board_of.cache_clear()


@lru_cache(maxsize=8)
def _board_of(files: tuple[tuple[str, str], ...]) -> Board:
    problems = Problems(dict(files))
    board = read_board(problems)
    problems.raise_errors()
    return board


def named_folders() -> dict[str, Path]:
    """The bundled packs and then the installed ones, by name."""
    folders: dict[str, Path] = {}
    for parent in (bundled("maps"), user_folder("boards")):
        for folder in sorted(parent.glob("[!.]*/")):
            if folder.is_dir():
                folders.setdefault(folder.name, folder)
    return folders


def pack_folder(name_or_folder: str | Path) -> Path:
    """The pack that a user names. A folder with a pack's files comes before a pack of that name."""
    named, path = named_folders(), Path(name_or_folder)
    if isinstance(name_or_folder, str) and name_or_folder in named and not _holds_a_pack(path):
        return named[name_or_folder]
    if path.name.lower() == BOARD_FILE and os.path.isfile(path):  # noqa: PTH113  Path's can raise
        return path.parent
    if name_or_folder and (os.path.isdir(path) or is_archive(path)):  # noqa: PTH112
        return path
    names = NameLookup("board pack", named)
    if found := names.find(str(name_or_folder)):
        return named[found]
    raise BadInput(f"{path}: this is no folder, and an {names.unknown(str(name_or_folder) or '?')}")


def _holds_a_pack(folder: Path) -> bool:
    return any(name in files_by_name(folder) for name in (BOARD_FILE, TERRAIN_FILE, SKETCH_FILE))


def files_by_name(folder: Path) -> dict[str, Path]:
    """What a folder holds, by its name in lower case."""
    try:
        return {path.name.lower(): path for path in folder.iterdir()}
    except OSError:
        return {}


def read_pack(folder: Path) -> Pack:
    """The pack as its author meant it. A faulty one stays as typed, so that its lines can be named."""
    typed = read_as_typed(folder)
    meant = Pack(with_keys_moved_up(typed.files))
    if meant != typed:
        try:
            load_board(meant)
        except InvalidPack:
            return typed
    return meant


def read_as_typed(folder: Path) -> Pack:
    """The text files that lie directly in the folder or shared file, with their names in lower case."""
    if is_archive(folder):
        return Pack(read_archive(folder))
    try:
        with os.scandir(folder) as entries:
            names = (entry.name for entry in entries if _is_text_file(entry))
            paths = sorted(folder / name for name in islice(names, limits.FILES + 1))
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror or error}") from None
    if len(paths) > limits.FILES:
        raise BadInput(f"{folder}: the pack is over the limit of {limits.FILES} text files")
    files: dict[str, str] = {}
    for path in paths:
        name = path.name.lower()
        if name in files or not name.isprintable():
            raise BadInput(f"{path}: the name is unreadable, or differs from another only in letter case")
        files[name] = read_inside(folder, path)
        if sum(map(len, files.values())) > limits.PACK_BYTES:
            raise BadInput(f"{folder}: the pack is over the limit of {limits.PACK_BYTES:,} bytes")
    return Pack(files)


def _is_text_file(entry: os.DirEntry[str]) -> bool:
    return is_pack_name(entry.name) and not entry.is_dir(follow_symlinks=False)


def write_pack(pack: Pack, folder: Path) -> None:
    """Write the pack into a new or empty folder."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder}: this already exists; name a new or empty folder")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror or error}") from None
    replace_files(pack.files, folder)


def replace_files(files: Mapping[str, str], folder: Path) -> None:
    """All or none, each only over an earlier file of its kind, and never through a link."""
    present, contents = files_by_name(folder), {}
    for name, text in files.items():
        if not name.endswith(SUFFIXES) or set(name) & set("/\\:"):
            raise BadInput(f"{folder}: a pack cannot hold a file named {name!r}")
        # Without its mark, Excel takes UTF-8 for Windows-1252.
        encoding = "utf-8-sig" if name.endswith(".csv") and not text.isascii() else "utf-8"
        contents[present.get(name, folder / name)] = text.encode(encoding)
    write_files(contents, PACK_FILE, follow_links=False)
