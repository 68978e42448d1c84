"""Telling a pack's file, even a faulty one, from something else that has its name."""

import re
from pathlib import Path

from ufr_desktop.boards.packs import deck, grid, schema
from ufr_desktop.boards.packs.parts import drawing, events, water
from ufr_desktop.boards.packs.problems import Problems
from ufr_desktop.boards.packs.textfiles import decoded, read_bytes
from ufr_desktop.boards.packs.toml_text import without_comments
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind

_TELLING_KEYS = {
    schema.BOARD_FILE: [key for key in schema.KEYS if key not in ("name", "format")],
    water.WATER_FILE: [*water.LISTS, *water.TABLES],
    drawing.DRAWING_FILE: list(drawing.KEYS),
    events.EVENTS_FILE: list(events.KEYS),
}


def _is_pack_file(path: Path) -> bool:
    name = path.name.lower()
    try:
        text = decoded(read_bytes(path), name)
    except BadInput:
        return False
    if not without_comments(text).strip():
        return True
    if name in _TELLING_KEYS:
        keys = "|".join(_TELLING_KEYS[name])
        return bool(re.search(rf"^[ \t\[]*(?:{keys})[ \t]*[=\].]", text, re.MULTILINE))
    if name == deck.DECK_FILE:
        return deck.header_index(deck.text_rows(name, Problems({name: text}))) is not None
    return name in (grid.TERRAIN_FILE, grid.REGIONS_FILE) and grid.is_grid(text)


PACK_FILE = FileKind("a board pack's file of that name", _is_pack_file)
