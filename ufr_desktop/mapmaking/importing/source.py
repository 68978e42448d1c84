"""Reading the JSON files of a transcription."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.deck import Cards, read_deck
from ufr_desktop.boards.packs.problems import NameLookup, Problems
from ufr_desktop.boards.packs.textfiles import read_inside
from ufr_desktop.core.errors import BadInput

T = TypeVar("T")


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_inside(path.parent, path), type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{path}: this is not the transcription's file as published: {error}") from None


def cards_for(board: Board, path: Path, demands: Iterable[tuple[int, str, str, int]]) -> Cards:
    """Rows of card, load, city and payoff, checked and in the board's own spelling."""
    rows = [(0, [str(cell) for cell in row]) for row in [("card", "load", "city", "payoff"), *demands]]
    problems = Problems({})
    cards = read_deck(
        str(path), rows, NameLookup("load", board.goods), NameLookup("city", board.cities), problems
    )
    problems.raise_errors()
    return cards
