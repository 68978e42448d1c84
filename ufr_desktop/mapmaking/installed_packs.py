"""The packs that a new game can use: the bundled ones, and those the user has installed."""

import re
import shutil
import tempfile
from itertools import count
from pathlib import Path

from msgspec import Struct

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.archive import is_archive
from ufr_desktop.boards.packs.pack import Pack, find_pack, named_folders, read_pack, write_pack
from ufr_desktop.boards.packs.problems import NameLookup, Problems
from ufr_desktop.boards.packs.reading import read_heading
from ufr_desktop.boards.packs.schema import BOARD_FILE
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import patiently
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import folded
from ufr_desktop.mapmaking.checking import require_playable
from ufr_desktop.mapmaking.copying import with_cards
from ufr_desktop.mapmaking.deck_import import board_without_deck, read_deck_file
from ufr_desktop.mapmaking.importing import import_pack, is_transcription

DECK_NAME_FILE = "deck-name.txt"


class Listed(Struct, frozen=True):
    key: str  # what `find_pack` takes
    name: str
    realm: Realm | None  # None if the pack cannot be read
    folder: Path
    bundled: bool
    problem: str = ""
    deck: str = ""  # the name of the spreadsheet that its deck came from

    @property
    def label(self) -> str:
        """For a list, in which boards of one title must be told apart."""
        if self.deck:
            return f"{self.name}, with the deck {self.deck}"
        return self.name if self.bundled or self.key == file_stem(self.name) else f"{self.name} ({self.key})"


class Installed(Struct, frozen=True):
    pack: Listed
    earlier: Path | None = None  # where the pack that it replaced is kept

    def in_words(self) -> str:
        kept = f" The one that it replaces is kept in {self.earlier}" if self.earlier else ""
        return f"{self.pack.name} is installed. Pick it under Boards when you start a new game.{kept}"


def list_packs() -> list[Listed]:
    """Bundled packs first. Only headings are checked, and unreadable packs are listed too."""
    return [_listed(folder) for folder in named_folders().values()]


def install_pack(source: Path) -> Installed:
    """Copy a playable pack's folder or shared file, or import a transcription, into the user's boards."""
    folder = source.parent if source.name.lower() == BOARD_FILE else source
    if not is_archive(folder) and not (folder / BOARD_FILE).exists() and is_transcription(folder):
        return install(require_playable(import_pack(folder)))
    return install(require_playable(read_pack(folder), folder))


def install_deck(file: Path, key: str) -> Installed:
    """Install a copy of that pack with this deck."""
    return install(require_playable(pack_with_deck(file, find_pack(key))))


def pack_with_deck(file: Path, pack: Pack, sheet: str | None = None) -> Pack:
    """The board keeps its title. A note of the deck's name tells it from the same board with another deck."""
    cards = read_deck_file(file, board_without_deck(pack), sheet)
    return Pack(with_cards(pack, cards).files | {DECK_NAME_FILE: f"{_one_name(file.stem)}\n"})


def _one_name(text: str) -> str:
    return "".join(filter(str.isprintable, text[:200]))[: limits.NAME_LETTERS].strip()


def remove_pack(key: str) -> Path:
    """Uninstall a pack, and return where it is kept. Saved games hold their own copy."""
    installed = {folder.name: folder for folder in user_folder("boards").glob("[!.]*/") if folder.is_dir()}
    if key not in installed:
        likely = NameLookup("pack", installed).nearest(key) if key not in named_folders() else None
        hint = f'; did you mean "{likely}"?' if likely else ""
        raise BadInput(f"{key}: this is not a pack that you installed{hint}")
    return _set_aside(installed[key])


def _set_aside(folder: Path) -> Path:
    """Nothing is deleted: the user may have edited the installed copy, or have no other."""
    kept = unused_folder(user_folder("replaced"), folder.name, set())
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(folder, kept)
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror or error}") from None
    return kept


def install(pack: Pack) -> Installed:
    """A playable pack. It replaces the installed one of its name, realm and deck's name."""
    _, name, realm = read_heading(Problems(pack.files))
    deck = _one_name(pack.files.get(DECK_NAME_FILE, ""))
    stem = file_stem(f"{name} {deck}")
    namesakes = [
        known
        for known in list_packs()
        if (known.name, known.realm, known.deck) == (name, realm, deck)
        or (known.problem and known.key == stem)
    ]
    earlier = next((known for known in namesakes if not known.bundled), None)
    for known in [earlier] if earlier else namesakes:
        if not known.problem and read_pack(known.folder) == pack:
            return Installed(known)
    folder = earlier.folder if earlier else unused_folder(user_folder("boards"), stem, set(named_folders()))
    kept = _put(pack, folder)
    return Installed(_listed(folder), kept)


def file_stem(name: str) -> str:
    """A board's name as that of a file or folder, on any system."""
    words = filter(None, (re.sub("[^a-z0-9]", "", folded(word)) for word in re.split(r"[\s_-]", name)))
    return re.sub(r"^(con|prn|aux|nul|com\d|lpt\d|)$", r"board\1", "-".join(words))  # Windows reserves these


def _put(pack: Pack, folder: Path) -> Path | None:
    """The new pack is whole on disk before the earlier one is set aside."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".installing-", dir=folder.parent) as aside:
            write_pack(pack, Path(aside, folder.name))
            kept = _set_aside(folder) if folder.exists() else None
            try:
                patiently(lambda: Path(aside, folder.name).rename(folder))
            except OSError:
                if kept:
                    shutil.move(kept, folder)
                raise
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror or error}") from None
    return kept


def unused_folder(parent: Path, stem: str, taken: set[str]) -> Path:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return parent / next(name for name in names if name not in taken and not (parent / name).exists())


def _listed(folder: Path) -> Listed:
    bundled = folder.parent != user_folder("boards")
    try:
        problems = Problems(read_pack(folder).files, folder)
        _, name, realm = read_heading(problems)
        problems.raise_errors()
    except BadInput as error:
        return Listed(folder.name, folder.name, None, folder, bundled, str(error))
    deck = _one_name(problems.files.get(DECK_NAME_FILE, ""))
    return Listed(folder.name, name, realm, folder, bundled, deck=deck)
