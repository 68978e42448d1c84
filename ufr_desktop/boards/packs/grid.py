"""The character grids of terrain.txt and regions.txt, and how a place on them is written."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import Problems, quoted
from ufr_desktop.boards.packs.tables import name_fault

TERRAIN_FILE = "terrain.txt"
REGIONS_FILE = "regions.txt"

TERRAIN_LETTERS = {
    ".": Terrain.PLAIN,
    "d": Terrain.DESERT,
    "f": Terrain.FOREST,
    "m": Terrain.MOUNTAIN,
    "j": Terrain.JUNGLE,
    "a": Terrain.ALPINE,
    "v": Terrain.VOLCANO,
    "r": Terrain.ROCK,
    "p": Terrain.PORT,
    "~": Terrain.SEA,
}

_ROW = re.compile(r"\s*([Uu]?)(-?[0-9]{1,3}) *\|([^#]*)")
_QUOTED_NAME = re.compile(r'"([^"]+)"\s*(?:#.*)?')
_COMMENT = re.compile(r"(?<=.)#(?![0-9]).*")  # "Sector #2" is a name
_SPOT = re.compile(r"\s*([Uu]?)(-?[0-9]{1,3}) *, *(-?[0-9]{1,3})\s*")


class GridSpot(NamedTuple):
    """A place on the grids. Spots sort in the order in which mileposts are numbered."""

    underground: bool
    row: int
    column: int

    def __str__(self) -> str:
        return f"{'U' if self.underground else ''}{self.column},{self.row}"

    @property
    def cell(self) -> lattice.Cell:
        return self.column, self.row

    def around(self) -> list["GridSpot"]:
        return [GridSpot(self.underground, row, column) for column, row in lattice.around(self.cell)]


def parse_spot(text: str) -> GridSpot | None:
    """`12,4` is column 12 of row 4, and `U12,4` is the same in the Underground."""
    found = _SPOT.fullmatch(text)
    return GridSpot(bool(found[1]), int(found[3]), int(found[2])) if found else None


def read_terrain(problems: Problems, first_column: int) -> dict[GridSpot, Terrain]:
    terrain = {}
    for line, spot, letter in _letters(TERRAIN_FILE, problems, first_column):
        terrain[spot] = TERRAIN_LETTERS.get(letter.lower(), Terrain.PLAIN)
        if letter.lower() not in TERRAIN_LETTERS:
            known = " ".join(TERRAIN_LETTERS)
            problems.add(
                TERRAIN_FILE, line, f"unknown terrain {quoted(letter)} at {spot}; use one of {known}"
            )
    return terrain


def read_regions(problems: Problems, first_column: int) -> dict[GridSpot, str]:
    legend: dict[str, str] = {}
    for number, line in enumerate(problems.files.get(REGIONS_FILE, "").split("\n"), 1):
        if entry := _legend_entry(line):
            letter, name = entry
            if fault := f"{quoted(letter)} already names a region" if letter in legend else name_fault(name):
                problems.add(REGIONS_FILE, number, fault)
            legend[letter] = name
    regions = {}
    for number, spot, letter in _letters(REGIONS_FILE, problems, first_column):
        if letter not in legend and letter != ".":
            problems.add(
                REGIONS_FILE, number, f'{quoted(letter)} names no region; add a line "{letter} = Name"'
            )
            legend[letter] = ""
        regions[spot] = legend.get(letter, "")
    return regions


def _legend_entry(line: str) -> tuple[str, str] | None:
    letter, equals, name = (part.strip() for part in line.partition("="))
    return (letter, _region_name(name)) if equals and len(letter) == 1 and letter != "#" else None


def _region_name(written: str) -> str:
    in_quotes = _QUOTED_NAME.fullmatch(written)
    return in_quotes[1] if in_quotes else _COMMENT.sub("", written).strip()


def legend_line(letter: str, region: str) -> str:
    return f"{letter} = {region}\n" if _region_name(region) == region else f'{letter} = "{region}"\n'


def is_grid(text: str) -> bool:
    return any(_ROW.match(line) or _legend_entry(line) for line in text.split("\n"))


def _letters(file: str, problems: Problems, first_column: int) -> Iterator[tuple[int, GridSpot, str]]:
    """Each letter of a grid, with its line and its spot."""
    seen: dict[tuple[bool, int], int] = {}
    count = 0
    for number, line in enumerate(problems.files.get(file, "").split("\n"), 1):
        if line.lstrip()[:1] in ("", "#") or (file == REGIONS_FILE and _legend_entry(line)):
            continue
        found = _ROW.match(line)
        if not found:
            problems.add(
                file, number, 'a row starts with its number and a bar, as in "12|"; a comment with "#"'
            )
            continue
        underground, row, letters = bool(found[1]), int(found[2]), found[3].rstrip()
        if seen.setdefault((underground, row), number) != number:
            problems.add(file, number, f"row {row} is already on line {seen[underground, row]}")
            continue
        count += len(letters) - letters.count(" ")
        if count > limits.POINTS or first_column + (len(letters) - 1) // 2 > limits.COORDINATE:
            most = f"{limits.POINTS:,} points, up to column {limits.COORDINATE}"
            problems.add(file, number, f"the grid is over the limit of {most}")
            problems.raise_errors()
        shift = row % 2
        if "\t" in letters:
            problems.add(file, number, f"row {row} has a tab; line it up with spaces")
        elif letters[1 - shift :: 2].strip(" "):
            hint = "an odd row starts with one space" if shift else "an even row starts right after the bar"
            problems.add(file, number, f"row {row} is out of step: {hint}, and a space follows each point")
        for position, letter in enumerate(letters):
            if not letter.isspace():
                yield number, GridSpot(underground, row, first_column + position // 2), letter


def row_line(problems: Problems, spot: GridSpot) -> int:
    """The line of terrain.txt that holds a spot."""
    for number, line in enumerate(problems.files.get(TERRAIN_FILE, "").split("\n"), 1):
        found = _ROW.match(line)
        if found and (bool(found[1]), int(found[2])) == (spot.underground, spot.row):
            return number
    return 0


def grid_text(letters: Mapping[GridSpot, str], first_column: int, notes: Mapping[GridSpot, str]) -> str:
    """The rows, with a ruler above every tenth and the notes in the margin."""
    lines = []
    for underground in (False, True):
        spots = [spot for spot in letters if spot.underground is underground]
        if not spots:
            continue
        columns = range(first_column, max(spot.column for spot in spots) + 1)
        ruler = "".join(f"{column:<10}" for column in columns[::5]).rstrip()
        rows = range(min(spots).row, max(spots).row + 1)
        for row in rows:
            if row % 10 == 0 or row == rows[0]:
                lines.append(f"#     {ruler}")
            here = [GridSpot(underground, row, column) for column in columns]
            label = f"{'U' if underground else ''}{row}"
            indent = " " if row % 2 else ""
            line = f"{label:>5}|{indent}{' '.join(letters.get(spot, ' ') for spot in here)}"
            margin = "; ".join(f"{notes[spot]} {spot}" for spot in here if spot in notes)
            lines.append(f"{line:<{2 * len(columns) + 7}}# {margin}" if margin else line.rstrip())
        lines.append("")
    return "\n".join(lines)
