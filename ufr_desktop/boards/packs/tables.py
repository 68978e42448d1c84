"""Reading a pack's TOML files an entry at a time, so that one bad entry does not hide the next."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup, Problems, quoted
from ufr_desktop.boards.packs.toml_text import BadToml, parse_toml
from ufr_desktop.core.text import folded

T = TypeVar("T")
Path = tuple[str, ...]  # the keys that lead to a value

_PLAIN_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table in { }",
    "Object missing required field": "missing",
    "Expected": "expected",
    " | null": "",
}


class Tables:
    """One TOML file. A file that is absent or cannot be parsed has no entries."""

    def __init__(self, file: str, problems: Problems, keys: Iterable[str], long_lines: bool = False) -> None:
        self.file = file
        self.problems = problems
        self.top: dict[str, Any] = {}
        self.parsed = False
        self._keys = tuple(keys)
        try:
            self.top = parse_toml(problems.files.get(file, ""), long_lines)
            self.parsed = True
        except BadToml as error:
            problems.add(file, error.line, str(error))

    def complain(self, path: Path, message: str) -> None:
        self.problems.add(self.file, path, message)

    def check_keys(self) -> None:
        self._known((), self.top, self._keys)

    def value(self, key: str, kind: Any, default: T) -> T:
        found = self._converted((key,), self.top[key], kind) if key in self.top else None
        return default if found is None else found

    def names(self, table: str) -> list[str]:
        """Every key of a table, even those whose entries are faulty."""
        entries = self.top.get(table)
        return list(entries) if isinstance(entries, dict) else []

    def entries(self, table: str, kind: type[T]) -> dict[str, T]:
        """The sound entries of a table whose keys are names."""
        raw: dict[str, Any] = self.value(table, dict[str, Any], {})
        if not self._within_limit(table, len(raw)):
            return {}
        sound: dict[str, T] = {}
        seen: dict[str, str] = {}
        for name, value in raw.items():
            first = seen.setdefault(folded(name) or name, name)
            if first != name:
                self.complain((table, name), f"{quoted(name)} is too like {quoted(first)} to tell apart")
            self.check_name((table, name), name)
            entry = self._converted((table, name), value, kind)
            if entry is not None:
                sound[name] = entry
        return sound

    def rows(self, key: str, kind: type[T]) -> list[T]:
        """The sound entries of a list."""
        raw: list[Any] = self.value(key, list[Any], [])
        if not self._within_limit(key, len(raw)):
            return []
        return [row for value in raw if (row := self._converted((key,), value, kind)) is not None]

    def check_name(self, path: Path, name: str) -> None:
        if fault := name_fault(name):
            self.complain(path, fault)

    def _within_limit(self, key: str, count: int) -> bool:
        if count > limits.ENTRIES:
            self.complain((key,), f"{key} has {count:,} entries, over the limit of {limits.ENTRIES:,}")
        return count <= limits.ENTRIES

    def _converted(self, path: Path, value: Any, kind: type[T]) -> T | None:
        if isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
            self._known(path, value, getattr(kind, "__struct_fields__", ()))
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError as error:
            if len(path) > 1 and path[-1] in self._keys and not isinstance(value, dict):
                self._misplaced(path)
                return None
            cause, _, at = str(error).partition(" - at `$")
            for jargon, plain in _PLAIN_WORDS.items():
                cause = cause.replace(jargon, plain)
            field = re.findall(r"[a-z_]+", at)[:1]
            self.complain((*path, *field), f"{' '.join([path[-1], *field])}: {cause.replace('`', '')}")
            return None

    def _known(self, path: Path, table: dict[str, Any], keys: tuple[str, ...]) -> None:
        for key in table:
            if key in self._keys and key not in keys:
                self._misplaced((*path, key))
            elif key not in keys:
                self.complain((*path, key), NameLookup("key", keys).unknown(key))

    def _misplaced(self, path: Path) -> None:
        self.complain(path, f"{path[-1]} does not belong in {path[0]}; move it above the first table")


def name_fault(name: str) -> str:
    """Why this cannot be a name, or nothing."""
    if not name.strip():
        return "a name is empty"
    if len(name) > limits.NAME_LETTERS:
        return f"the name {quoted(name)} is over the limit of {limits.NAME_LETTERS} letters"
    if not re.sub("[\u200c\u200d]", "", name).isprintable() or name != name.strip():
        return f"the name {quoted(name)} has an invisible character, or a space at one end"
    return ""
