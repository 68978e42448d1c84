"""A board pack: a folder of plain text, held in memory so that a save can embed it."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards import limits
from ufr_desktop.boards.model import Board
from ufr_desktop.boards.problems import Faulty, Names, Problems
from ufr_desktop.boards.reading import read_board
from ufr_desktop.boards.schema import BOARD_FILE
from ufr_desktop.boards.textfiles import read_inside
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.resources import bundled

SUFFIXES = (".toml", ".txt", ".csv", ".tsv", ".md", ".json", ".geojson", ".wkt")


class Pack(Struct, frozen=True):
    files: dict[str, str]  # file name to text


def find_pack(name_or_folder: str | Path) -> Pack:
    """The bundled or installed pack of that name, or the pack in that folder."""
    return read_pack(pack_folder(name_or_folder))


def load_board(pack: Pack, folder: Path | None = None) -> Board:
    """The pack's board, the same object for equal packs. Raises `Faulty`, with files named in `folder`."""
    try:
        return _board_of(tuple(sorted(pack.files.items())))
    except Faulty as error:
        raise Faulty(replace(it, file=str(Path(folder or "", it.file))) for it in error.problems) from None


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
    for shelf in (bundled("maps"), user_folder("boards")):
        for folder in sorted(shelf.glob("[!.]*/")):
            if folder.is_dir():
                folders.setdefault(folder.name, folder)
    return folders


def pack_folder(name_or_folder: str | Path) -> Path:
    """A name wins over a folder of the same name, which can be given as `./name`."""
    named = named_folders()
    if isinstance(name_or_folder, str) and name_or_folder in named:
        return named[name_or_folder]
    path = Path(name_or_folder)
    if path.name.lower() == BOARD_FILE and os.path.isfile(path):  # noqa: PTH113  Path's can raise
        return path.parent
    if name_or_folder and os.path.isdir(path):  # noqa: PTH112
        return path
    names = Names("board pack", named)
    if found := names.find(str(name_or_folder)):
        return named[found]
    raise BadInput(f"{path}: this is no folder, and an {names.unknown(str(name_or_folder) or '?')}")


def read_pack(folder: Path) -> Pack:
    """The text files that lie directly in the folder. Their names are taken in lower case."""
    try:
        with os.scandir(folder) as entries:
            names = (it.name for it in entries if _is_text_file(it))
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
    """Editors and macOS leave files of their own, whose names start with a dot or a tilde."""
    named = entry.name.lower().endswith(SUFFIXES) and entry.name[0] not in ".~"
    return named and not entry.is_dir(follow_symlinks=False)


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
    """Write them all aside first, so that a full disk spoils nothing and no link is written through."""
    for name in files:
        if not name.endswith(SUFFIXES) or set(name) & set("/\\:"):
            raise BadInput(f"{folder}: a pack cannot hold a file named {name!r}")
    aside = None
    try:
        aside = Path(tempfile.mkdtemp(prefix=".writing-", dir=folder))
        for name, text in files.items():
            # Without its mark, Excel takes UTF-8 for Windows-1252.
            encoding = "utf-8-sig" if name.endswith(".csv") and not text.isascii() else "utf-8"
            (aside / name).write_text(text, encoding=encoding, newline="\n")
        present = {path.name.lower(): path for path in folder.iterdir()}
        for name in files:
            (aside / name).replace(present.get(name, folder / name))
    except OSError as error:
        raise BadInput(f"{folder}: cannot write the pack: {error.strerror or error}") from None
    finally:
        if aside:
            shutil.rmtree(aside, ignore_errors=True)
