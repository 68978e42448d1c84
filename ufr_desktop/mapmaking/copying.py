"""A pack made from another, with everything else in its files left as it was written."""

from contextlib import suppress

import tomlkit

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.deck import DECK_FILE, Cards, deck_text
from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.boards.packs.schema import BOARD_FILE, SKETCH_FILE
from ufr_desktop.boards.packs.toml_text import parse_toml


def with_cards(pack: Pack, cards: Cards) -> Pack:
    return Pack(pack.files | {DECK_FILE: deck_text(cards)})


def renamed(pack: Pack, name: str) -> Pack:
    """The sketch is renamed too, so that the next draft keeps the name."""
    name = "".join(filter(str.isprintable, name))[: limits.NAME_LETTERS].strip() or "Unnamed"
    files = dict(pack.files)
    for file in files.keys() & {BOARD_FILE, SKETCH_FILE}:
        with suppress(ValueError):  # a faulty sketch is copied as it is, and `draft` names its fault
            if "name" in parse_toml(files[file]):
                files[file] = with_key(files[file], "name", name)
    return Pack(files)


def with_key(toml: str, key: str, value: object) -> str:
    document = tomlkit.parse(toml)
    document[key] = value
    return document.as_string()
