"""The names that an editor's user types, and those that new things get meanwhile."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup, quoted
from ufr_desktop.boards.packs.tables import name_fault
from ufr_desktop.mapmaking.editing.design import CannotEdit

Entry = TypeVar("Entry")


def tidied(typed: str) -> str:
    """As a pack's file would read it back."""
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def good_name(typed: str, taken: Iterable[str] = (), was: str = "") -> str:
    """Raises `CannotEdit` unless a pack can hold the name beside the others."""
    name = tidied(typed)
    if fault := name_fault(name):
        raise CannotEdit(f"{fault[0].upper()}{fault[1:]}.")
    if other := NameLookup("name", (other for other in taken if other != was)).find(name):
        raise CannotEdit(f"There is already one called {quoted(other)}. Choose another name.")
    return name


def spare_name(stem: str, taken: Iterable[str], numbered: bool = True) -> str:
    """ "City 3"; or if not `numbered`, the stem itself while that is free."""
    taken = list(taken)
    if len(taken) >= limits.ENTRIES:
        raise CannotEdit(f"A board can hold no more than {limits.ENTRIES:,} of these.")
    known, stem = NameLookup("name", taken), stem[: limits.NAME_LETTERS - 5].strip()
    names = (f"{stem} {number}" if numbered or number > 1 else stem for number in count(1))
    return next(name for name in names if not known.find(name))


def rekeyed(entries: Mapping[str, Entry], old: str, new: str) -> dict[str, Entry]:
    return {new if name == old else name: entry for name, entry in entries.items()}


def dropped(entries: Mapping[str, Entry], *names: str) -> dict[str, Entry]:
    return {name: entry for name, entry in entries.items() if name not in names}


def swapped(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if name == old else name for name in names)
