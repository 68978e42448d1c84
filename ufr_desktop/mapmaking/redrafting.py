"""Rebuilding a pack's files from its sketch."""

from datetime import datetime
from pathlib import Path

from ufr_desktop.boards.deck import DECK_FILE, deck_text
from ufr_desktop.boards.pack import Pack, load_board, read_pack, replace_files, write_pack
from ufr_desktop.boards.writing import FILES, pack_files
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.folders import user_folder
from ufr_desktop.mapmaking.dealing import with_deck
from ufr_desktop.mapmaking.decks_in import board_without_deck
from ufr_desktop.mapmaking.drafting import draft_board

SKETCH_FILE = "sketch.toml"


def redraft(folder: Path, keep_deck: bool = False) -> Path | None:
    """Draft the pack in this folder. Returns where the files that changed were copied to first, if any."""
    old = read_pack(folder).files
    if SKETCH_FILE not in old:
        raise BadInput(f"{folder / SKETCH_FILE}: the file is missing, and a draft is made from it")
    try:
        board = draft_board(old)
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
    copy = None
    if replaced := {name: old[name] for name in changed if name in old}:
        copy = user_folder("replaced", f"{folder.resolve().name} {datetime.now():%Y-%m-%d %H.%M.%S.%f}")
        write_pack(Pack(replaced), copy)
    replace_files(changed, folder)
    return copy
