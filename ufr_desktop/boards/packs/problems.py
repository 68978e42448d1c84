"""What is wrong with a pack or a deck, and where."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from msgspec import Struct

from ufr_desktop.boards.packs import limits
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import folded


class Problem(Struct, frozen=True):
    file: str
    line: int  # 0 when it is about the whole file
    message: str
    warning: bool = False  # the board can be played all the same
    about: tuple[str, ...] = ()  # the table and the entry, by which the editor finds it on the map

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {'warning: ' if self.warning else ''}{self.message}"


class InvalidPack(BadInput):
    """A pack or deck that cannot be used, with every reason."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems]
        return lines[0] if len(lines) == 1 else "\n  ".join([f"{len(lines)} problems", *lines])


class Problems:
    """Collects the problems of some files, so that all are reported at once."""

    def __init__(self, files: Mapping[str, str], folder: Path | None = None) -> None:
        self.files = files
        self.found: list[Problem] = []
        self._folder = folder

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.found if not problem.warning]

    def add(self, file: str, where: int | tuple[str, ...], message: str, warning: bool = False) -> None:
        """`where` is a line, or the words that lead to it: a table, a key, a value."""
        if warning and len(self.found) >= limits.PROBLEMS // 2:
            return
        line = where if isinstance(where, int) else line_of(self.files.get(file, ""), where)
        shown = str(self._folder / file) if self._folder else file
        problem = Problem(shown, line, _printable(message), warning, () if isinstance(where, int) else where)
        if all(str(problem) != str(known) for known in self.found):
            self.found.append(problem)
        if len(self.found) >= limits.PROBLEMS:
            self.found.append(Problem(shown, 0, f"stopped looking after {limits.PROBLEMS} problems"))
            raise InvalidPack(self.found)

    def raise_errors(self) -> None:
        if self.errors:
            raise InvalidPack(self.errors)


def line_of(text: str, words: tuple[str, ...]) -> int:
    """The line of the last word, looking for each after the one before. A key is preferred to a value."""
    position, line = 0, 0
    for depth, word in enumerate(words):
        starts = list(islice(_lines_with(text, word, position), 50))
        as_key = re.compile(
            rf"""[ \t]*(?:\[+[ \t]*(?:\w+\.)?)?["']?{re.escape(word[:200])}["']?[ \t]*[=\].]"""
        )
        keys = [start for start in starts if depth < 2 and as_key.match(text, start)]
        if starts:
            position = (keys or starts)[0]
            line = text.count("\n", 0, position) + 1
    return line


def _lines_with(text: str, word: str, position: int) -> Iterator[int]:
    """Where each line starts that has the whole word, outside a comment."""
    escaped = re.escape(word[:200])
    for found in re.compile(rf"{escaped}(?<![\w,-]{escaped})(?!\w)").finditer(text, position):
        start = text.rfind("\n", 0, found.start()) + 1
        if text.find("#", start, found.start()) < 0:
            yield start


def quoted(text: str) -> str:
    """What the user wrote, cut short, for a message."""
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def _printable(message: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)


class NameLookup:
    """Finds a name however it is capitalised, spaced or accented, and suggests one for a misspelling."""

    def __init__(self, kind: str, names: Iterable[str]) -> None:
        self._kind = kind
        self._exact = dict.fromkeys(names)
        self._folded = {_key(name.translate(_SPELT_OUT)): name for name in self._exact}
        self._folded |= {_key(name): name for name in self._exact}

    def find(self, written: str) -> str | None:
        return written if written in self._exact else self._folded.get(_key(written))

    def nearest(self, written: str, likeness: float = 0.6) -> str | None:
        close = difflib.get_close_matches(_key(written[:100]), self._folded, n=1, cutoff=likeness)
        return self._folded[close[0]] if close else None

    def unknown(self, written: str) -> str:
        """The complaint about a name that was not found."""
        if not written.strip():
            return f"the {self._kind} is missing"
        hint = f'; did you mean "{meant}"?' if (meant := self.nearest(written)) else ""
        return f"unknown {self._kind} {quoted(written)}{hint}"


_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "Å": "Aa"})


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return folded(name) or name.strip().removeprefix("'")
