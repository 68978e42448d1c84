"""Every event of a game as a flat row, for scripts and spreadsheets."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event, facts_of, tag_of
from ufr_desktop.core.files import replacing
from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.game import Game
from ufr_desktop.storage.writing import ANY_BUT_A_SAVE

# Some spreadsheets skip blanks before a formula, and some take the full-width signs for these.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")

Events = Iterable[tuple[int, Event]]  # each with its step


def rows(game: Game[State, View, Action, Orders], events: Events) -> Iterator[dict[str, object]]:
    """The step, round, company or actor, realm and type, then the facts and the log's sentence."""
    for step, event in events:
        row: dict[str, object] = {"step": step, "round": event.round, game.actor: event.actor}
        if game.table_realm:
            row["realm"] = event.realm or game.table_realm
        row["type"] = tag_of(event)
        row |= {name: fact for name, fact in facts_of(event).items() if name not in row}
        yield row | {"text": event.text} if event.text else row


def write_jsonl(game: Game[State, View, Action, Orders], events: Events, out: TextIO) -> None:
    out.writelines([json.dumps(row) + "\n" for row in rows(game, events)])


def write_csv(game: Game[State, View, Action, Orders], events: Events, out: TextIO) -> None:
    """One column for each fact that any row has. `out` must not translate line ends."""
    table = list(rows(game, events))
    first = ["step", "round", game.actor, *(["realm"] if game.table_realm else []), "type"]
    facts = sorted({name for row in table for name in row} - {*first, "text"})
    columns = [*first, *facts, "text"]
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in table)


def export_csv(game: Game[State, View, Action, Orders], events: Events, path: Path) -> None:
    """With the mark by which Excel knows UTF-8. The player has agreed to replace any file there."""
    if path.suffix.lower() == ".ufr":
        raise BadInput(f"{path} is a saved game's name. Give the ledger a name that ends in .csv.")
    with (
        replacing(path, ANY_BUT_A_SAVE) as unfinished,
        unfinished.open("w", encoding="utf-8-sig", newline="") as out,
    ):
        write_csv(game, events, out)


def _cell(value: object) -> object:
    """A number stays a number. Text that would be run as a formula gets an apostrophe before it."""
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) else text
