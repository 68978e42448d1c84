"""Editing the goods and the demand cards. A card may name what is not on the board; `review` marks it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ufr_desktop.boards.model import Demand, Good
from ufr_desktop.boards.packs import deck, limits
from ufr_desktop.boards.packs.problems import NameLookup, Problems
from ufr_desktop.boards.packs.tables import name_fault
from ufr_desktop.mapmaking.editing.design import CannotEdit, Design
from ufr_desktop.mapmaking.editing.names import dropped, good_name, rekeyed, spare_name, swapped, tidied

COLUMNS = ("card", "load", "city", "payoff")
_PASTED = "Pasted"
_THREE_CELLS = {mark: re.compile(f"{mark}.*{mark}") for mark in ";,"}  # a lone comma may be a decimal point
_SHOWN = 6  # problems of a paste

DemandKey = tuple[int, int]  # a card's number, and the demand's place on it


class AnyName(NameLookup):
    """Takes an unknown name as it is written."""

    def find(self, written: str) -> str | None:
        name = tidied(written)
        return super().find(written) or (None if name_fault(name) else name)


def add_good(design: Design, typed: str, symbol: str) -> Design:
    spare_name("Good", design.goods)  # within the limit
    name = good_name(typed, design.goods)
    return replace(design, goods=design.goods | {name: Good(name, 3, symbol or name.lower())})


def set_good(design: Design, old: str, good: Good) -> Design:
    new = good_name(good.name, design.goods, old)
    cities = {
        name: replace(city, goods=swapped(city.goods, old, new)) for name, city in design.cities.items()
    }
    goods = rekeyed(design.goods, old, new) | {new: replace(good, name=new)}
    return with_demands_renamed(replace(design, goods=goods, cities=cities), "load", old, new)


def delete_good(design: Design, good: str) -> Design:
    cities = {
        name: replace(city, goods=tuple(other for other in city.goods if other != good))
        for name, city in design.cities.items()
    }
    return replace(design, goods=dropped(design.goods, good), cities=cities)


def with_demands_renamed(design: Design, column: str, old: str, new: str) -> Design:
    keys = [key for key, demand in demands(design).items() if getattr(demand, column) == old]
    every = demands(design)
    return set_demands(design, {key: replace(every[key], **{column: new}) for key in keys})


def demands(design: Design) -> dict[DemandKey, Demand]:
    """As the table lists them."""
    return {
        (number, place): demand for number, card in design.cards.items() for place, demand in enumerate(card)
    }


def set_demands(design: Design, changes: Mapping[DemandKey, Demand]) -> Design:
    changed = {
        number: tuple(
            changes.get((number, place), demand) for place, demand in enumerate(design.cards[number])
        )
        for number in {number for number, _ in changes}
    }
    return replace(design, cards=design.cards | changed) if changed else design


def set_cards(design: Design, cards: deck.Cards) -> Design:
    if max(cards, default=0) > limits.CARD_NUMBER:
        raise CannotEdit(f"Cards are numbered up to {limits.CARD_NUMBER:,}.")
    return replace(design, cards=dict(sorted(cards.items())))


def add_card(design: Design, fair: Mapping[tuple[str, str], int]) -> Design:
    """Three of the demands that the deck has least of, at their `fair` payoffs."""
    asked = [(demand.load, demand.city) for demand in demands(design).values()]
    loads, cities = ([pair[side] for pair in asked] for side in (0, 1))
    times = {name: names.count(name) for names in (loads, cities) for name in set(names)}
    card: list[Demand] = []
    for load, city in sorted(
        fair, key=lambda pair: (pair in asked, times.get(pair[0], 0) + times.get(pair[1], 0))
    ):
        on_board = load in design.goods and city in design.cities and load not in design.cities[city].goods
        if on_board and all(load != other.load and city != other.city for other in card):
            card.append(Demand(load, city, fair[load, city]))
        if len(card) == deck.DEMANDS_ON_A_CARD:
            return set_cards(design, design.cards | {max(design.cards, default=0) + 1: tuple(card)})
    raise CannotEdit(
        "A card needs three goods that track can carry to three cities. Add cities and goods first."
    )


def delete_cards(design: Design, numbers: Iterable[int]) -> Design:
    gone = set(numbers)
    return replace(
        design, cards={number: card for number, card in design.cards.items() if number not in gone}
    )


def as_cells(rows: Iterable[Iterable[str]]) -> str:
    """For the clipboard, to be pasted into a spreadsheet."""
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(map(deck.as_text, cells) for cells in rows)
    return out.getvalue()


def paste(design: Design, text: str, row: int = 0, column: int = 0) -> Design:
    """Under a header, a whole deck, or new cards if they have no numbers.

    With none, numbered rows replace their cards, and other cells fill the table from that row and column.
    """
    if len(text) > limits.FILE_BYTES:
        raise CannotEdit(f"What was copied is over the limit of {limits.FILE_BYTES:,} letters.")
    problems = Problems({_PASTED: text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")})
    rows = deck.text_rows(_PASTED, problems)
    if not rows:
        raise CannotEdit("There is nothing to paste. Copy some cells in your spreadsheet first.")
    if deck.header_index(rows) is not None:
        return set_cards(design, _read(design, rows, problems))
    if more := deck.numbered(rows, max(design.cards, default=0) + 1):
        return set_cards(design, design.cards | _read(design, more, problems))
    rows = _plain_rows(problems.files[_PASTED])
    width = max(len(cells) for _, cells in rows)
    if headed := _headed_columns(design, rows[0][1]):
        rows = _filled_in(design, rows[1:], row, headed)
    elif width < len(COLUMNS):
        first = min(max(column, 1), len(COLUMNS) - width)
        rows = _filled_in(design, rows, row, range(first, first + width))
    return set_cards(design, design.cards | _read(design, [(0, list(COLUMNS)), *rows], problems))


def _plain_rows(text: str) -> list[deck.Row]:
    """With no header to go by: tabs, as a spreadsheet copies, or else semicolons or commas."""
    separator = (
        "\t" if "\t" in text else next((mark for mark in ";," if _THREE_CELLS[mark].search(text)), "\t")
    )
    try:
        lines = list(enumerate(csv.reader(io.StringIO(text), delimiter=separator), 1))
    except csv.Error:
        raise CannotEdit("Nothing was pasted: a cell is far too long.") from None
    rows = [(line, cells) for line, cells in lines if any(map(str.strip, cells))] or [(1, [" "])]
    used = [place for _, cells in rows for place, cell in enumerate(cells) if cell.strip()] or [0]
    return [(line, cells[min(used) : max(used) + 1]) for line, cells in rows]


def _headed_columns(design: Design, cells: Sequence[str]) -> list[int]:
    """The table's columns, if the cells are headings of some but the card's. Gold may be a good."""
    names = NameLookup("name", [*design.goods, *design.cities])
    headed = deck.columns_of(cells)
    if None in headed or "card" in headed or len(set(headed)) < len(headed) or all(map(names.find, cells)):
        return []
    return [COLUMNS.index(column) for column in headed]


def _filled_in(
    design: Design, rows: Sequence[deck.Row], first: int, columns: Sequence[int]
) -> list[deck.Row]:
    """Whole rows for the cards that the pasted cells fall on. Rows past the end make new cards."""
    table = [
        [str(number), demand.load, demand.city, str(demand.payoff)]
        for (number, _), demand in demands(design).items()
    ]
    first, known, lines = min(first, len(table)), len(table), {}
    for index, (line, cells) in enumerate(rows, first):
        if index >= known:
            number = max(design.cards, default=0) + 1 + (index - known) // deck.DEMANDS_ON_A_CARD
            table.append([str(number), "", "", ""])
        if any(map(str.strip, cells[len(columns) :])):
            raise CannotEdit(f"Nothing was pasted. Row {line} has a cell under no heading.")
        for column, cell in zip(columns, cells, strict=False):
            table[index][column] = cell
        lines[index] = line
    touched = {table[index][0] for index in lines}
    return [(lines.get(index, 0), cells) for index, cells in enumerate(table) if cells[0] in touched]


def _read(design: Design, rows: Sequence[deck.Row], problems: Problems) -> deck.Cards:
    cards = deck.read_deck(
        _PASTED, rows, AnyName("load", design.goods), AnyName("city", design.cities), problems
    )
    if errors := [
        f"Row {problem.line}: {problem.message}" if problem.line else problem.message
        for problem in problems.errors
    ]:
        more = [f"and {len(errors) - _SHOWN} more"] if len(errors) > _SHOWN else []
        raise CannotEdit("\n".join(["Nothing was pasted.", *errors[:_SHOWN], *more]))
    if not cards:
        raise CannotEdit("Nothing was pasted: there are no demands in what was copied.")
    return cards
