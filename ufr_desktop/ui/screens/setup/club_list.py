"""Pairs from a list of names, as it is typed or pasted from a message or a spreadsheet."""

import csv
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import folded
from ufr_desktop.crayon.options import MOST_COMPANIES
from ufr_desktop.ui.screens.setup.seats import LONGEST_NAME

LONGEST_LIST = 10_000  # letters
COMPUTER = "computer"  # a name that seats one

_ADDRESS = re.compile(r"<?[^\s,;<>@]{1,64}@[^\s,;<>@]+\.[^\s,;<>@]+>?")
_MARKER = re.compile(r"^(?:[-*•·–—>@]|\[[ xX]?\]|[#(]?\d+(?:[.):]|\s|$)|\s)+")
_LABEL = re.compile(r"([^:,;\t]+):(.*)")
_NUMBERED = re.compile(r"(team|pair|company|table|player|)\d*")
_JOINER = re.compile(r"[&+/]|(?:^|\s)(?:and|und|et|with|[-–—])\s", re.IGNORECASE)
_TITLE = re.compile(r"\b(club|sign-?ups?|\d{4})\b|^#\s|:\s*$", re.IGNORECASE)
_PERSON = re.compile(
    r"(full|first|given)?names?|(player|partner|member)s?(\d|[ab]|name)?|(irondragon|eurorails)(partner)?"
)
_SURNAME = re.compile(r"(last|family|sur)name")
_COMPANY = re.compile(r"(team|company|pair|colou?r)(name)?")


class Pair(NamedTuple):
    people: tuple[str, ...]  # the Iron Dragon partner first. Someone alone plays both realms.
    company: str = ""


class ClubList(NamedTuple):
    pairs: list[Pair]
    headings: list[str]  # the lines that were not read as names


def read_club_list(text: str) -> ClubList:
    """Names that are written together stay together, and the rest are paired in order (UFR-1)."""
    if len(text) > LONGEST_LIST:
        raise BadInput(f"The list is over {LONGEST_LIST:,} letters long. Paste only the names.")
    plain = "".join(letter for letter in text if unicodedata.category(letter) != "Cf" and letter != "\0")
    lines = _ADDRESS.sub("", plain).strip("\r\n").splitlines()
    headings, columns = [], list[str]()
    while lines and (_is_heading(lines[0]) or not any(_cells(lines[0]))):
        if any(cells := _cells(lines.pop(0))):
            headings.append(" ".join(filter(None, cells)))
            columns = [folded(cell) for cell in cells]
    if len(columns) > 1 and any(map(_PERSON.fullmatch, columns)):
        groups = [_by_columns(columns, _cells(line)) for line in lines]
    else:
        groups = _by_lines(lines)
    pairs = _paired([group for group in groups if group.people])
    _check(pairs)
    return ClubList(pairs, headings)


def _is_heading(line: str) -> bool:
    labelled = _LABEL.match(line)
    if labelled and labelled[2].strip():
        return False
    words = map(folded, _cells(line))
    return bool(_TITLE.search(line)) or any(map(_PERSON.fullmatch, words))


def _cells(line: str) -> list[str]:
    delimiter = next((mark for mark in "\t;|" if mark in line), ",")
    return [
        " ".join(cell.split())
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]


def _names(cell: str) -> tuple[str, ...]:
    names = (_MARKER.sub("", part).strip(' ."“”') for part in _JOINER.split(cell))
    return tuple(unicodedata.normalize("NFC", name) for name in names if any(map(str.isalpha, name)))


def _company(label: str) -> str:
    label = _MARKER.sub("", label).strip()
    return "" if _NUMBERED.fullmatch(folded(label)) or _PERSON.fullmatch(folded(label)) else label


def _by_columns(columns: list[str], cells: list[str]) -> Pair:
    people, company = list[str](), ""
    for column, cell in zip(columns, cells, strict=False):
        if _PERSON.fullmatch(column):
            people += _names(cell)
        elif _SURNAME.fullmatch(column) and people:
            people[-1] = f"{people[-1]} {cell}".strip()
        elif _COMPANY.fullmatch(column):
            company = _company(cell)
    return Pair(tuple(people), company)


def _by_lines(lines: list[str]) -> list[Pair]:
    blocks: list[list[Pair]] = [[]]  # parted by empty lines
    for line in lines:
        if groups := _in_line(line):
            blocks[-1] += groups
        else:
            blocks.append([])
    groups = [group for block in blocks for group in block]
    if len(groups) == 1 and len(groups[0].people) == 1 and len(words := groups[0].people[0].split()) > 2:
        return [Pair((word,)) for word in words]
    sizes = [sum(len(group.people) for group in block) for block in blocks]
    if max(sizes) == 2 and all(len(group.people) == 1 and not group.company for group in groups):
        return [Pair(tuple(group.people[0] for group in block)) for block in blocks]
    return groups


def _in_line(line: str) -> list[Pair]:
    labelled = _LABEL.match(line)
    groups = [names for cell in _cells(labelled[2] if labelled else line) if (names := _names(cell))]
    people = tuple(name for names in groups for name in names)
    if 0 < len(people) <= 2:
        return [Pair(people, _company(labelled[1]) if labelled else "")]
    return [Pair(names) for names in groups]


def _paired(groups: list[Pair]) -> list[Pair]:
    pairs: list[Pair] = []
    alone: dict[str, int] = {}  # where someone waits for a partner, by company
    for group in groups:
        if len(group.people) == 2:
            pairs.append(group)
            continue
        for name in group.people:
            if (place := alone.pop(group.company, None)) is None:
                alone[group.company] = len(pairs)
                pairs.append(Pair((name,), group.company))
            else:
                pairs[place] = Pair((*pairs[place].people, name), group.company)
    return pairs


def _check(pairs: list[Pair]) -> None:
    people = [name for pair in pairs for name in pair.people]
    if len(pairs) > MOST_COMPANIES:
        raise BadInput(
            f"The list has {len(people)} people in {len(pairs)} companies, and a table seats {MOST_COMPANIES}"
            f" pairs (UFR-1). The first without a seat is “{pairs[MOST_COMPANIES].people[0][:LONGEST_NAME]}”."
            " A comma parts two people."
        )
    for name in (*people, *(pair.company for pair in pairs)):
        if len(name) > LONGEST_NAME:
            raise BadInput(f"“{name[:LONGEST_NAME]}…” is over {LONGEST_NAME} letters long. Shorten it.")
    times = Counter(name.casefold() for name in people)
    for name in people:
        if times[name.casefold()] > 1 and name.casefold() != COMPUTER:
            raise BadInput(f"“{name}” is on the list twice. If they are two people, add an initial.")
