"""The line of each key and list item of a TOML text, which its parser does not tell."""

import re
from collections import Counter
from collections.abc import Iterator

from ufr_desktop.boards.packs.toml_text import STRING_OR_COMMENT

KeyPath = tuple[str | int, ...]  # such as ("city", 8, "size")

_TOKEN = re.compile(rf"{STRING_OR_COMMENT.pattern}|[\[\]{{}},=.\n]|[^\s\[\]{{}},=.#\"']+", re.DOTALL)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(f"{text}\n"):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


class KeyLines:
    """Of a text that is valid TOML."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._rest = list(_tokens(text))[::-1]
        table: KeyPath = ()
        repeats: Counter[KeyPath] = Counter()
        while self._rest:
            if self._take("["):
                repeated, line = self._take("["), self._rest[-1][1]
                table = self._key((), "]")
                if repeated and self._take("]"):
                    repeats[table] += 1
                    table = (*table, repeats[table] - 1)
                elif repeats[table[:1]]:  # a table inside the latest of a list's
                    table = (table[0], repeats[table[:1]] - 1, *table[1:])
                self._lines[table] = line
            elif not self._take("\n"):
                self._value(self._key(table, "="))

    def line(self, path: KeyPath) -> int:
        """Of the nearest thing that is written: for a missing key, its table."""
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), 0)

    def _take(self, token: str) -> bool:
        return self._rest[-1][0] == token and bool(self._rest.pop())

    def _key(self, path: KeyPath, end: str) -> KeyPath:
        while not self._take(end):
            token, line = self._rest.pop()
            if token != ".":
                path = (*path, token.strip("\"'"))
                self._lines.setdefault(path, line)
        return path

    def _value(self, path: KeyPath) -> None:
        self._lines.setdefault(path, self._rest[-1][1])
        if self._take("["):
            count = 0
            while not self._take("]"):
                if not (self._take(",") or self._take("\n")):
                    self._value((*path, count))
                    count += 1
        elif self._take("{"):
            while not self._take("}"):
                if not (self._take(",") or self._take("\n")):
                    self._value(self._key(path, "="))
        else:
            while self._rest[-1][0] not in ("\n", ",", "]", "}"):
                self._rest.pop()
