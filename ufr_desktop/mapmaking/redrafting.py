"""Rebuilding a pack's files from its sketch."""

import dataclasses
from datetime import datetime
from pathlib import Path

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.deck import DECK_FILE, DEMANDS_ON_A_CARD, deck_text, text_rows
from ufr_desktop.boards.packs.file_kinds import PACK_FILE
from ufr_desktop.boards.packs.pack import (
    Pack,
    files_by_name,
    load_board,
    read_as_typed,
    read_pack,
    replace_files,
)
from ufr_desktop.boards.packs.parts.events import EVENTS_FILE
from ufr_desktop.boards.packs.parts.water import WATER_FILE
from ufr_desktop.boards.packs.problems import InvalidPack, Problem, Problems
from ufr_desktop.boards.packs.schema import BOARD_FILE, FORMAT, SKETCH_FILE
from ufr_desktop.boards.packs.textfiles import read_bytes
from ufr_desktop.boards.packs.writing import FILES, events_text, pack_files
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import OWN_FILE, check_replaceable, write_files
from ufr_desktop.core.folders import user_folder
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.copying import with_key
from ufr_desktop.mapmaking.dealing import read_recipe, with_deck
from ufr_desktop.mapmaking.deck_import import board_without_deck
from ufr_desktop.mapmaking.drafting import draft_board
from ufr_desktop.mapmaking.event_dealing import with_own_events
from ufr_desktop.mapmaking.event_places import lacking_places, out_of_proportion


def redraft(folder: Path, keep_deck: bool = False) -> Path | None:
    """Draft the pack in this folder. Returns where the files that changed were copied to first, if any."""
    old = read_as_typed(folder).files
    if SKETCH_FILE not in old:
        raise BadInput(f"{folder / SKETCH_FILE}: the file is missing, and a draft is made from it")
    try:
        new = drafted_files(old, keep_deck)
    except BadInput as error:
        raise BadInput(f"{folder}: {error}") from None
    return _replace(folder, old, {name: new.get(name, "") for name in FILES})


def drafted_files(old: dict[str, str], keep_deck: bool = False) -> dict[str, str]:
    try:
        board = draft_board(old)
    except InvalidPack as error:
        found = dict.fromkeys([*error.problems, *_deck_problems(old[SKETCH_FILE])])
        raise InvalidPack(sorted(found, key=lambda problem: (problem.file, problem.line))) from None
    read_recipe(board.realm, old[SKETCH_FILE])  # its faults count even if no deck is dealt
    new = _kept_cards(board, old) if keep_deck else pack_files(_with_events(with_deck(board, old)))
    load_board(Pack(new))
    return new


def _deck_problems(sketch: str) -> tuple[Problem, ...]:
    try:
        read_recipe(Realm.EURORAILS, sketch)
    except InvalidPack as error:
        return error.problems
    return ()


def _with_events(board: Board) -> Board:
    """A printed game's own world, with a deck of about its size, keeps the printed cards (UFR-54)."""
    printed_world = not lacking_places(board) and not out_of_proportion(board)
    return board if printed_world else with_own_events(board)


def _kept_cards(board: Board, old: dict[str, str]) -> dict[str, str]:
    """The pack's files with the demands as they are, and its events too if it has its own."""
    count = len(text_rows(DECK_FILE, Problems(old))) // DEMANDS_ON_A_CARD if DECK_FILE in old else 0
    sized = dataclasses.replace(board, cards=dict.fromkeys(range(count), ()))
    sized = with_own_events(sized) if EVENTS_FILE in old else _with_events(sized)
    new = pack_files(dataclasses.replace(sized, cards={}))
    return new | {name: old[name] for name in (DECK_FILE, EVENTS_FILE) if name in old}


def redeal_events(folder: Path) -> Path | None:
    """Give the pack events of its own. Returns where the files that changed were copied to."""
    old = read_pack(folder)
    before = load_board(old, folder)
    board = with_own_events(before)
    new = {EVENTS_FILE: events_text(board.events or ())}
    if before.events is None:
        new[BOARD_FILE] = with_key(old.files[BOARD_FILE], "format", FORMAT)
    if board.posts != before.posts:  # its coasts have been named
        new[WATER_FILE] = _with_shores(old.files.get(WATER_FILE, ""), board)
    return _replace(folder, old.files, new)


def _with_shores(water: str, board: Board) -> str:
    shores: dict[str, list[str]] = {}
    for post in board.posts:
        for sea in post.seas:
            shores.setdefault(sea, []).append("{},{}".format(*post.cell))
    return with_key(water, "shores", {sea: " ".join(places) for sea, places in sorted(shores.items())})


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
    copy = kept_copy(replaced, folder.resolve().name) if replaced else None
    replace_files(changed, folder)
    return copy


def kept_copy(paths: list[Path], name: str) -> Path:
    """Copies files that are about to be replaced, and returns where to."""
    copy = user_folder("replaced", f"{name[:50]} {datetime.now():%Y-%m-%d %H.%M.%S.%f}")
    try:
        copy.mkdir(parents=True)
    except OSError as error:
        raise BadInput(f"{copy}: the old files cannot be kept here: {error.strerror or error}") from None
    write_files({copy / path.name: read_bytes(path) for path in paths}, OWN_FILE)
    return copy
