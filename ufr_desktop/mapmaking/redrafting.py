"""Rebuilding a pack's files from its sketch."""

from datetime import datetime
from pathlib import Path

from ufr_desktop.boards.packs.deck import DECK_FILE, deck_text
from ufr_desktop.boards.packs.file_kinds import PACK_FILE
from ufr_desktop.boards.packs.pack import (
    Pack,
    files_by_name,
    load_board,
    read_as_typed,
    read_pack,
    replace_files,
)
from ufr_desktop.boards.packs.schema import SKETCH_FILE
from ufr_desktop.boards.packs.textfiles import read_bytes
from ufr_desktop.boards.packs.writing import FILES, pack_files
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import OWN_FILE, check_replaceable, write_files
from ufr_desktop.core.folders import user_folder
from ufr_desktop.mapmaking.dealing import read_recipe, with_deck
from ufr_desktop.mapmaking.deck_import import board_without_deck
from ufr_desktop.mapmaking.drafting import draft_board


def redraft(folder: Path, keep_deck: bool = False) -> Path | None:
    """Draft the pack in this folder. Returns where the files that changed were copied to first, if any."""
    old = read_as_typed(folder).files
    if SKETCH_FILE not in old:
        raise BadInput(f"{folder / SKETCH_FILE}: the file is missing, and a draft is made from it")
    try:
        board = draft_board(old)
        read_recipe(board.realm, old[SKETCH_FILE])  # its faults count even if no deck is dealt
        new = pack_files(board if keep_deck else with_deck(board, old))
        if keep_deck and DECK_FILE in old:
            new[DECK_FILE] = old[DECK_FILE]
        load_board(Pack(new))
    except BadInput as error:
        raise BadInput(f"{folder}: {error}") from None
    return _replace(folder, old, {name: new.get(name, "") for name in FILES})


def redeal(folder: Path) -> Path | None:
    """Deal the pack a new deck for its board as it stands. Returns where the old one was copied to."""
    old = read_pack(folder)
    board = board_without_deck(old, folder)
    try:
        cards = with_deck(board, old.files).cards
    except BadInput as error:
        raise BadInput(f"{folder}: {error}") from None
    return _replace(folder, old.files, {DECK_FILE: deck_text(cards)})


def _replace(folder: Path, old: dict[str, str], new: dict[str, str]) -> Path | None:
    changed = {name: text for name, text in new.items() if text != old.get(name, "")}
    replaced = [path for name, path in files_by_name(folder).items() if name in changed]
    for path in replaced:
        check_replaceable(path, PACK_FILE)
    copy = _copied(replaced, folder.resolve().name) if replaced else None
    replace_files(changed, folder)
    return copy


def _copied(paths: list[Path], name: str) -> Path:
    copy = user_folder("replaced", f"{name[:50]} {datetime.now():%Y-%m-%d %H.%M.%S.%f}")
    try:
        copy.mkdir(parents=True)
    except OSError as error:
        raise BadInput(f"{copy}: the old files cannot be kept here: {error.strerror or error}") from None
    write_files({copy / path.name: read_bytes(path) for path in paths}, OWN_FILE)
    return copy
