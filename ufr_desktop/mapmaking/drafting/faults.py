"""All that is wrong with a sketch, each with its file, its line and what is allowed there."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from ufr_desktop.boards.packs.problems import InvalidPack, NameLookup, Problems, quoted
from ufr_desktop.boards.packs.schema import SKETCH_FILE
from ufr_desktop.core.text import listed
from ufr_desktop.mapmaking.drafting.key_lines import KeyLines, KeyPath

T = TypeVar("T")
Fault = tuple[KeyPath, str]


class EntryFault(Exception):
    """Why the entry that is being drawn cannot be. The drafter notes it, and goes on without the entry."""


class SketchFaults:
    def __init__(self, files: Mapping[str, str]) -> None:
        self._problems = Problems(files)
        self._lines: dict[str, KeyLines] = {}
        self._homes: dict[int, tuple[str, KeyPath, str]] = {}  # by an entry's id
        self.unread: set[tuple[str, str]] = set()  # what was left out: each kind, with "" and with its names

    def __bool__(self) -> bool:
        return bool(self._problems.found)

    def place(self, entry: object, file: str, path: KeyPath, label: str) -> None:
        self._homes[id(entry)] = file, path, label

    def label(self, entry: object) -> str:
        """Such as "city Bray"."""
        return self._homes[id(entry)][2]

    def add(self, entry: object, cause: object, *keys: str | int) -> None:
        file, path, label = self._homes[id(entry)]
        self.at((*path, *keys), f"{label}: {cause}", file)

    def at(self, where: KeyPath | int, message: str, file: str = SKETCH_FILE) -> None:
        if not isinstance(where, int):
            if file not in self._lines:
                self._lines[file] = KeyLines(self._problems.files[file])
            where = self._lines[file].line(where)
        self._problems.add(file, where, message)

    def error(self) -> InvalidPack:
        return InvalidPack(sorted(self._problems.found, key=lambda problem: (problem.file, problem.line)))

    def raise_any(self) -> None:
        if self:
            raise self.error()


def converted(value: object, kind: type[T]) -> T:
    return msgspec.convert(value, kind, strict=False, dec_hook=lambda kind, text: kind(text))


def unknown_key(key: str, keys: tuple[str, ...]) -> str:
    lookup = NameLookup("key", keys)
    return lookup.unknown(key) + ("" if lookup.nearest(key) else f"; the keys here are {listed(keys)}")


def missing_key(key: str, kind: inspect.Type) -> str:
    return f"`{key}` is missing; it is {_wanted(kind)}"


def value_faults(value: Any, kind: inspect.Type, path: KeyPath = ()) -> Iterator[Fault]:
    """Every reason why the value is not of that kind. Each message starts with the key at fault."""
    name = next((key for key in reversed(path) if isinstance(key, str)), "it")
    match kind:
        case inspect.UnionType():  # the other choice is to leave it out
            yield from value_faults(value, kind.types[0], path)
        case inspect.StructType() if isinstance(value, dict):
            keys = tuple(field.name for field in kind.fields)
            yield from (((*path, key), unknown_key(key, keys)) for key in value if key not in keys)
            misspelt = {NameLookup("key", keys).nearest(key) for key in value if key not in keys}
            for field in kind.fields:
                if field.name in value:
                    yield from value_faults(value[field.name], field.type, (*path, field.name))
                elif field.required and field.name not in misspelt:
                    yield path, missing_key(field.name, field.type)
        case inspect.VarTupleType() if isinstance(value, list):
            for number, item in enumerate(value):
                yield from value_faults(item, kind.item_type, (*path, number))
        case inspect.DictType() if isinstance(value, dict):
            for key, item in value.items():
                if _fits(key, kind.key_type):
                    yield from value_faults(item, kind.value_type, (*path, key))
                else:
                    yield (*path, key), f"`{name}` takes {_wanted(kind.key_type)}, not {quoted(key)}"
        case inspect.CustomType():
            try:
                kind.cls(value)
            except ValueError as error:
                yield path, f"`{name}`: {error}"
        case _ if not _fits(value, kind):
            verb = "holds" if path and isinstance(path[-1], int) else "is"
            yield path, f"`{name}` {verb} {_wanted(kind)}, not {_as_written(value)}"


def _fits(value: Any, kind: inspect.Type) -> bool:
    match kind:
        case inspect.AnyType():
            return True
        case inspect.LiteralType() | inspect.EnumType():
            return value in _choices(kind)
        case inspect.StrType():
            return isinstance(value, str) and len(value) >= (kind.min_length or 0)
        case inspect.TupleType():
            sized = isinstance(value, list | tuple) and len(value) == len(kind.item_types)
            return sized and all(map(_fits, value, kind.item_types))
        case inspect.BoolType() | inspect.IntType() | inspect.FloatType():
            plain = {inspect.BoolType: bool, inspect.IntType: int}.get(type(kind), float)
            try:
                number: float = converted(value, plain)
            except msgspec.ValidationError:
                return False
            least, above, most = (getattr(kind, bound, None) for bound in ("ge", "gt", "le"))
            return (
                (least is None or number >= least)
                and (above is None or number > above)
                and (most is None or number <= most)
            )
    return False


def _choices(kind: inspect.LiteralType | inspect.EnumType) -> list[Any]:
    return (
        list(kind.values) if isinstance(kind, inspect.LiteralType) else [choice.value for choice in kind.cls]
    )


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType() | inspect.EnumType():
            return listed(map(quoted, _choices(kind)), "or")
        case inspect.IntType() | inspect.FloatType():
            what = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            start = (
                f"above {kind.gt:g}, up"
                if kind.ge is None and kind.gt is not None
                else f"from {kind.ge or 0:g}"
            )
            return what if kind.le is None else f"{what} {start} to {kind.le:,g}"
        case inspect.TupleType() if isinstance(kind.item_types[0], inspect.IntType):
            return "a column and a row, like [3, 4]"
        case inspect.TupleType():
            return f"a list in [ ] of {len(kind.item_types)}, each {_wanted(kind.item_types[0])}"
        case inspect.StructType():
            return f"a table with the keys {listed(field.name for field in kind.fields)}"
        case inspect.CustomType():
            return 'positions in quotes, like "3,4 5.5,6"'
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "a name in quotes"
    return "a table in { }" if isinstance(kind, inspect.DictType) else "a list in [ ]"


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    text = (
        "a table"
        if isinstance(value, dict)
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
    )
    return text if len(text) <= 40 else f"{text[:40]}…"
