"""A pack made from another, with everything else in its files left as it was written."""

import json
import re

from ufr_desktop.boards import limits
from ufr_desktop.boards.deck import DECK_FILE, Cards, deck_text
from ufr_desktop.boards.pack import Pack
from ufr_desktop.boards.schema import BOARD_FILE
from ufr_desktop.mapmaking.redrafting import SKETCH_FILE

_NAME_LINE = re.compile(r"""^[ \t]*name[ \t]*=[ \t]*(?:"(?:[^"\\\n]|\\.)+"|'[^'\n]+')""", re.MULTILINE)


def with_cards(pack: Pack, cards: Cards) -> Pack:
    return Pack(pack.files | {DECK_FILE: deck_text(cards)})


def renamed(pack: Pack, name: str) -> Pack:
    """The sketch is renamed too, so that the next draft keeps the name."""
    name = "".join(filter(str.isprintable, name))[: limits.NAME_LETTERS].strip() or "Unnamed"
    line = f"name = {json.dumps(name, ensure_ascii=False)}"
    files = dict(pack.files)
    for file in files.keys() & {BOARD_FILE, SKETCH_FILE}:
        files[file] = _NAME_LINE.sub(lambda _: line, files[file], count=1)
    return Pack(files)
