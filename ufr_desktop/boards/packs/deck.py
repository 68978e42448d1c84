"""A demand deck as a table with the columns card, load, city and payoff, however it was typed."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ufr_desktop.boards.model import Demand
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup, Problems, quoted
from ufr_desktop.core.text import counted, folded, listed

DECK_FILE = "demands.csv"
DEMANDS_ON_A_CARD = 3

Cards = dict[int, tuple[Demand, ...]]
Row = tuple[int, list[str]]  # its line, and its cells

_HEADINGS = {
    "card": ("card", "cards", "cardno", "cardnr", "cardnumber", "cardid"),
    "load": ("load", "loads", "good", "goods", "resource", "commodity"),
    "city": ("city", "cities", "destination"),
    "payoff": ("payoff", "payoffs", "payment", "payout", "pay"),
}
# These count only where none of the above does: beside Payoff, a column headed Pays may hold the country.
_OTHER_HEADINGS = {
    "card": ("no", "nr", "number", "id", "cardnum", "demandcard"),
    "load": ("cargo", "freight", "product", "item", "wants", "demand"),
    "city": ("town", "towns", "to", "deliverto", "cityname", "destinationcity"),
    "payoff": ("pays", "price", "value", "amount", "reward", "money", "gp", "gold", "ecu"),
}
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_ANY_COLUMN_OF = _COLUMN_OF | {word: column for column, words in _OTHER_HEADINGS.items() for word in words}
_UNIT = r"(?:million|mill?|mio|m|gp|gold(?:pieces)?|ecus?|euros?|eur|pounds?|gbp|[€$£])"
_WHOLE = r"([0-9]{1,6}(?:[.,]0{0,2})?|[0-9](?:[.,][0-9]{1,15})?e\+?0?[0-9])"  # 12, 12.00 or 1.2e+01
_PAYOFF = re.compile(rf"'?{_UNIT}?{_WHOLE}(?:{_UNIT}\.?){{0,2}}")
_CARD = re.compile(rf"'?(?:card|no\.?)?#?{_WHOLE}")
_UNITS_ROW = re.compile(rf"{_UNIT}{{0,2}}|no|number|name|text")
_COMMENT = re.compile(r"(?:^|\s)#(?![0-9]|[A-Z/0]+[!?]?$)")  # unlike "#12" and a spreadsheet's "#N/A"
_TITLE_ROWS = 100  # how far down the header may be


def text_rows(file: str, problems: Problems) -> list[Row]:
    """The rows of a text, split by whichever separator makes the most of a header."""
    text = problems.files[file]
    top = [line[:2000] for line in text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]]

    def headings(separator: str) -> int:
        cells = (line.split(separator) for line in top if separator in line)
        return max((len(set(columns_of(row)) - {None}) for row in cells), default=0)

    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t|", key=headings), skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append((line, cells))
            line = reader.line_num + 1
            if len(rows) > limits.DECK_ROWS:
                break
    except csv.Error:
        problems.add(file, line, "a cell is far too long; is a quotation mark left open?")
    return rows


def header_index(rows: Sequence[Row]) -> int | None:
    """Which row names all four columns."""
    return next((i for i, (_, cells) in enumerate(rows[:_TITLE_ROWS]) if _is_header(cells)), None)


def numbered(rows: Sequence[Row], first: int) -> list[Row]:
    """Nothing, unless the header lacks only the card. Then every three demands become one."""
    start = header_index([(line, ["card", *cells]) for line, cells in rows[:_TITLE_ROWS]])
    if start is None:
        return []
    columns = columns_of(rows[start][1])
    found, demands = [(rows[start][0], ["card", *rows[start][1]])], 0
    for line, cells in rows[start + 1 :]:
        record = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        if _is_demand(dict.fromkeys(_HEADINGS, "") | record) and not _is_header(["card", *cells]):
            found.append((line, [str(first + demands // DEMANDS_ON_A_CARD), *cells]))
            demands += 1
    return found


def read_deck(
    file: str, rows: Sequence[Row], goods: NameLookup, cities: NameLookup, problems: Problems
) -> Cards:
    """The cards in order of number, with each name in the board's own spelling."""
    start = header_index(rows)
    if len(rows) > limits.DECK_ROWS:
        problems.add(file, 0, f"the deck is over the limit of {limits.DECK_ROWS:,} rows")
        return {}
    if start is None:
        _no_header(file, rows, problems)
        return {}
    cards: dict[int, list[tuple[int, Demand | None]]] = {}
    number = None
    plainly_numbered: set[int | None] = set()  # on some row, without a #
    for line, cells in _records(file, rows[start:], (goods, cities), problems):
        if cells["card"] or number is None:  # a number may stand only on its card's first row
            number = _whole(_CARD, cells["card"], limits.CARD_NUMBER)
            if not cells["card"].startswith("#"):
                plainly_numbered.add(number)
        if number is None:
            problems.add(file, line, _not_a_number("card number", cells["card"], limits.CARD_NUMBER))
        load, city = goods.find(cells["load"]), cities.find(cells["city"])
        payoff = _whole(_PAYOFF, cells["payoff"], limits.AMOUNT)
        if load is None:
            problems.add(file, line, goods.unknown(cells["load"]))
        if city is None:
            problems.add(file, line, cities.unknown(cells["city"]))
        if payoff is None:
            problems.add(file, line, _not_a_number("payoff", cells["payoff"], limits.AMOUNT))
        if number is not None:
            demand = Demand(load, city, payoff) if load and city and payoff else None
            cards.setdefault(number, []).append((line, demand))
    for number, demands in cards.items():
        if plainly_numbered and number not in plainly_numbered:
            message = "only some card numbers start with #, which switches no card off; delete it or the card"
            problems.add(file, demands[0][0], message, warning=True)
        if len(demands) != DEMANDS_ON_A_CARD:
            count = counted(len(demands), "demand")
            problems.add(file, demands[-1][0], f"card {number} has {count}, and needs {DEMANDS_ON_A_CARD}")
    return {number: tuple(demand for _, demand in cards[number] if demand) for number in sorted(cards)}


def deck_text(cards: Mapping[int, Sequence[Demand]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_HEADINGS)
    for number, demands in sorted(cards.items()):
        writer.writerows(
            (number, as_text(demand.load), as_text(demand.city), demand.payoff) for demand in demands
        )
    return out.getvalue()


def as_text(name: str) -> str:
    """A spreadsheet would take some names for formulas."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _records(
    file: str, rows: Sequence[Row], names: Sequence[NameLookup], problems: Problems
) -> Iterator[tuple[int, dict[str, str]]]:
    """The four cells of each row under the header, which is the first."""
    columns: list[str | None] = []
    last = 0  # of the columns that are read
    for line, cells in rows:
        if _is_header(cells):  # it may come again, on a new page
            columns = columns_of(cells)
            while columns[-1] is None and not cells[len(columns) - 1].strip():
                columns.pop()
            last = max(map(columns.index, _HEADINGS))
            if twice := [column for column in _HEADINGS if columns.count(column) > 1]:
                problems.add(
                    file, line, f"more than one column could be the {listed(twice)}; keep one of each"
                )
                return
            continue
        if _is_comment(cells, names):
            continue
        cells = _without_comment(cells, last, names)
        record = dict.fromkeys(_HEADINGS, "")
        record |= {column: cell.strip() for column, cell in zip(columns, cells, strict=False) if column}
        if beyond := [cell for cell in cells[len(columns) :] if cell.strip()]:
            problems.add(file, line, f"{quoted(beyond[0])} is in a column that has no heading")
        if _is_demand(record):
            yield line, record


def _is_comment(cells: list[str], names: Sequence[NameLookup]) -> bool:
    first = cells[0].strip()
    if re.match(r"#+ +[^\d ]", first) or (len(cells) == 1 and first.startswith("#")):
        return True
    is_value = _whole(_CARD, first, limits.CARD_NUMBER) or any(known.find(first) for known in names)
    return bool(_COMMENT.match(first)) and not is_value


def _without_comment(cells: list[str], last: int, names: Sequence[NameLookup]) -> list[str]:
    """A comment may start in or after the last column, unless its # is part of a name on the board."""
    for index, cell in enumerate(cells[last:], last):
        if (comment := _COMMENT.search(cell)) and not any(known.find(cell) for known in names):
            return [*cells[:index], cell[: comment.start()]]
    return cells


def _is_demand(record: Mapping[str, str]) -> bool:
    """Not an empty row, a row of units under the header, or a total."""
    if all(_UNITS_ROW.fullmatch(folded(cell)) for cell in record.values()):
        return False
    return folded(record["card"] + record["load"] + record["city"]) not in ("total", "sum")


def columns_of(cells: Sequence[str]) -> list[str | None]:
    """The column that each cell would head. `Payoff (M)` heads the payoff."""
    usual = [_COLUMN_OF.get(_heading(cell[:60])) for cell in cells]
    others = (_ANY_COLUMN_OF.get(_heading(cell[:60].partition(" #")[0])) for cell in cells)
    taken = set(usual)
    return [
        column or (None if other in taken else other) for column, other in zip(usual, others, strict=True)
    ]


@lru_cache(maxsize=1024)
def _heading(cell: str) -> str:
    return folded(re.split(r"[(\[]| in ", cell)[0])


def _is_header(cells: Sequence[str]) -> bool:
    return not any(cell.isdigit() for cell in cells[:1]) and set(columns_of(cells)) >= set(_HEADINGS)


def _no_header(file: str, rows: Sequence[Row], problems: Problems) -> None:
    wanted = f"a header row with the columns {listed(_HEADINGS)}"
    line, cells = max(rows[:_TITLE_ROWS], key=lambda row: len(set(columns_of(row[1]))), default=(0, []))
    missing = [column for column in _HEADINGS if column not in columns_of(cells)]
    if not rows:
        problems.add(file, 0, f"the file is empty; it needs {wanted}")
    elif len(missing) > 2:
        problems.add(file, rows[0][0], f"there is no header; the deck needs {wanted}")
    else:
        problems.add(
            file, line, f"the header has no column for the {listed(missing)}; the deck needs {wanted}"
        )


def _whole(pattern: re.Pattern[str], cell: str, most: int) -> int | None:
    text = unicodedata.normalize("NFKC", cell).casefold()
    found = None if re.search(r"\d\s+\d", text) else pattern.fullmatch("".join(text.split()))
    value = float(found[1].replace(",", ".")) if found else 0.0
    return int(value) if value.is_integer() and 1 <= value <= most else None


def _not_a_number(what: str, cell: str, most: int) -> str:
    if not cell:
        return f"the {what} is missing"
    return f"the {what} {quoted(cell)} is not a whole number from 1 to {most:,}"
