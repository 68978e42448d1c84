"""A demand deck from a CSV, TSV or xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.deck import DECK_FILE, Cards, Row, header_index, read_deck, text_rows
from ufr_desktop.boards.packs.pack import Pack, load_board
from ufr_desktop.boards.packs.problems import InvalidPack, NameLookup, Problems, quoted
from ufr_desktop.boards.packs.textfiles import decoded, read_bytes
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed

DECK_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COLUMNS = 50  # of a worksheet that are read


def board_without_deck(pack: Pack, folder: Path | None = None) -> Board:
    """The board for a new deck, even if its present one is faulty."""
    return load_board(Pack({name: text for name, text in pack.files.items() if name != DECK_FILE}), folder)


def read_deck_file(path: Path, board: Board, sheet: str | None = None) -> Cards:
    """What the file holds decides how it is read, not its suffix."""
    data, file = read_bytes(path), str(path)
    if data.startswith(_OLD_EXCEL):
        raise BadInput(
            f"{file}: this is an old .xls workbook, or has a password; save it as plain xlsx or CSV"
        )
    if data.startswith(_ZIP):
        title, rows = _deck_sheet(file, _sheets(file, data), sheet)
        file, problems = f"{file}, sheet {quoted(title)}", Problems({})
    else:
        problems = Problems({file: decoded(data, file)})
        rows = text_rows(file, problems)
    cards = read_deck(file, rows, NameLookup("load", board.goods), NameLookup("city", board.cities), problems)
    if not cards and not problems.errors:
        problems.add(file, 0, "there are no demands under the header")
    if problems.found:  # what a stored pack is only warned of can still be put right here
        raise InvalidPack(replace(problem, warning=False) for problem in problems.found)
    return cards


def _deck_sheet(file: str, sheets: dict[str, list[Row]], wanted: str | None) -> tuple[str, list[Row]]:
    if wanted is not None:
        names = NameLookup("sheet", sheets)
        if (title := names.find(wanted)) is None:
            raise BadInput(f"{file}: {names.unknown(wanted)}")
        return title, sheets[title]
    decks = [title for title, rows in sheets.items() if header_index(rows) is not None]
    if len(decks) > 1:
        titles = listed(map(quoted, decks))
        raise BadInput(f"{file}: the sheets {titles} each hold a deck; keep one, or pick one with --sheet")
    title = decks[0] if decks else max(sheets, key=lambda title: len(sheets[title]), default="")
    return title, sheets.get(title, [])


def _sheets(file: str, data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # slow to import

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > limits.PACK_BYTES:
                raise BadInput(
                    f"{file}: unpacked, the workbook is over the limit of {limits.PACK_BYTES:,} bytes"
                )
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {
                sheet.title: list(islice(_rows(sheet), limits.DECK_ROWS + 1)) for sheet in book.worksheets
            }
    except BadInput:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise BadInput(f"{file}: this is not a sound xlsx workbook; save it again as xlsx or CSV") from None


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a wrong size
    for number, values in enumerate(sheet.iter_rows(max_col=_COLUMNS, values_only=True), 1):
        if number > 2**20:
            raise ValueError("Excel has no such row")
        if values.count(None) < len(values):
            cells = [_cell_text(value) for value in values]
            if any(cell.strip() for cell in cells):
                yield number, cells


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"  # a formula's 11.999999999999998 is shown as 12
    return "" if value is None else str(value)
