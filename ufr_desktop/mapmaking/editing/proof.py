"""The slow work after an edit, for another process: the board as it will be printed, and its pack's text."""

import dataclasses

from msgspec import Struct

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.problems import InvalidPack
from ufr_desktop.boards.packs.writing import FILES, pack_files
from ufr_desktop.mapmaking.editing.building import board_of
from ufr_desktop.mapmaking.editing.design import Design
from ufr_desktop.mapmaking.editing.opening import unfinished_board

# By file: the text that the editor would write for the pack as it was opened, and the text that it had.
Wording = dict[str, tuple[str, str]]


class Proof(Struct, frozen=True):
    board: Board
    files: dict[str, str]  # each of `FILES`, empty if it is not needed
    wording: Wording


def first_proof(design: Design, typed: dict[str, str]) -> Proof:
    """Of a design that was read from the `typed` files."""
    board = board_of(design)
    ours = _all_files(board)
    theirs = {name: typed.get(name, "") for name in FILES}
    return Proof(
        board, theirs, {name: (ours[name], theirs[name]) for name in FILES if ours[name] != theirs[name]}
    )


def make_proof(design: Design, wording: Wording) -> Proof:
    """A file whose part is unchanged keeps its author's text. Raises if the pack would not read back."""
    board = board_of(design)
    ours = _all_files(board)
    meant = unfinished_board(ours)
    kept = ours | {name: theirs for name, (same, theirs) in wording.items() if ours[name] == same}
    try:
        alike = kept == ours or _rules_of(unfinished_board(kept)) == _rules_of(meant)
    except InvalidPack:
        alike = False  # the files refer to each other, as by their first column
    return Proof(board, kept if alike else ours, wording)


def _all_files(board: Board) -> dict[str, str]:
    return dict.fromkeys(FILES, "") | pack_files(board)


def _rules_of(board: Board) -> list[object]:
    posts = [(post.cell, post.terrain, post.region, post.seas) for post in board.posts]
    fields = (field.name for field in dataclasses.fields(board) if field.name not in ("art", "posts"))
    return [posts, *(getattr(board, name) for name in fields)]
