"""Every event of a game as a flat row, for scripts and spreadsheets."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind, first_bytes, replacing
from ufr_desktop.play.session import Session

_MOST_FACTS = 500

# Some spreadsheets skip blanks before a formula, and some take the full-width signs for these.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")

_HEADER = re.compile(rb'(\xef\xbb\xbf)?"step","round","\w+",("realm",)?"type",[^\r\n]*"text"[\r\n]')

# One that a spreadsheet has saved again has lost its quotes, and may hold the user's own work.
LEDGER = FileKind("a ledger", lambda path: bool(_HEADER.match(first_bytes(path, 100_000))))


def rows(session: Session) -> Iterator[dict[str, Any]]:
    """The step, round, company or actor, realm and type, then the facts and the log's sentence."""
    for step, event in session.events():
        row: dict[str, Any] = {"step": step, "round": event.round, session.kind.actor: event.actor}
        if session.kind.table_realm:
            row["realm"] = event.realm or session.kind.table_realm
        row["type"] = event.type
        row |= {name: fact for name, fact in event.facts.items() if name not in row}
        yield row | {"text": event.text} if event.text else row


def write_jsonl(session: Session, out: TextIO) -> None:
    out.writelines([json.dumps(row) + "\n" for row in rows(session)])


def write_csv(session: Session, out: TextIO) -> None:
    """One column for each fact that any row has. `out` must not translate line ends."""
    table = list(rows(session))
    first = ["step", "round", session.kind.actor, *(["realm"] if session.kind.table_realm else []), "type"]
    facts = sorted({name for row in table for name in row} - {*first, "text"})
    if len(facts) > _MOST_FACTS:
        raise BadInput(f"The ledger has {len(facts):,} columns, and the limit is {_MOST_FACTS}.")
    columns = [*first, *facts, "text"]
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in table)


def export_csv(session: Session, path: Path, replaces: FileKind = LEDGER) -> None:
    """With the mark by which Excel knows UTF-8. A failure leaves any file at `path` as it was."""
    if path.suffix.lower() == ".ufr":
        raise BadInput(f"{path} is a saved game's name. Give the ledger a name that ends in .csv.")
    with (
        replacing(path, replaces) as unfinished,
        unfinished.open("w", encoding="utf-8-sig", newline="") as out,
    ):
        write_csv(session, out)


def _cell(value: object) -> object:
    """A number stays a number. Text that would be run as a formula gets an apostrophe before it."""
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) else text
