"""The change that one step makes to a state, as edits to the state's JSON form.

An edit is `[path]` to delete a key, `[path, value]` to set one, or `[path, start, stop, items]` to
replace a run of a list. Finding them skips whatever the two states share, so it costs little.
"""

from collections.abc import Iterator
from functools import cache
from itertools import compress, islice
from operator import is_not
from typing import Any

import msgspec
from msgspec import Struct

from ufr_desktop.storage.errors import CorruptData

Edit = list[Any]
Place = tuple[str | int, ...]


def change_between(old: object, new: object) -> list[Edit]:
    """Values in the edits are parts of `new`, still to be encoded."""
    return list(_edits(old, new, ()))


def apply_change(tree: Any, change: list[Edit]) -> Any:
    """Edit a state's JSON form in place, and return it."""
    holder = [tree]
    try:
        for path, *what in change:
            owner: Any = holder
            last = 0
            for key in path:
                owner, last = owner[last], key
            if len(what) == 1:
                owner[last] = what[0]
            elif what:
                start, stop, items = what
                owner[last][start:stop] = items
            else:
                del owner[last]
        return holder[0]
    except (LookupError, TypeError, ValueError) as error:
        raise CorruptData("a change does not fit the state before it") from error


def _edits(old: Any, new: Any, place: Place) -> Iterator[Edit]:
    if old is new:
        return
    if type(old) is not type(new):
        yield [place, new]
    elif isinstance(new, Struct):
        yield from _struct_edits(old, new, place)
    elif isinstance(new, dict):
        yield from _dict_edits(old, new, place)
    elif isinstance(new, tuple | list):
        yield from _list_edits(old, new, place)
    elif old != new:
        yield [place, new]


def _struct_edits(old: Struct, new: Struct, place: Place) -> Iterator[Edit]:
    config = new.__struct_config__
    if config.array_like:
        yield [place, new]
        return
    for field, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
        before, after = getattr(old, field), getattr(new, field)
        if before is after:
            continue
        if config.omit_defaults and before == _defaults(type(new)).get(field, msgspec.NODEFAULT):
            yield [(*place, key), after]  # the JSON form may lack the field, so it is set whole
        else:
            yield from _edits(before, after, (*place, key))


def _dict_edits(old: dict[Any, Any], new: dict[Any, Any], place: Place) -> Iterator[Edit]:
    """The order of keys is kept too: a reopened game must go on exactly as it would have."""
    kept = old
    if list(old) != list(islice(new, len(old))):
        kept = {key: value for key, value in old.items() if key in new}
        if not kept or list(kept) != list(islice(new, len(kept))):
            yield [place, new]
            return
        yield from ([(*place, _json_key(key))] for key in old if key not in new)
    for key in compress(kept, map(is_not, kept.values(), new.values())):
        yield from _edits(old[key], new[key], (*place, _json_key(key)))
    for key in islice(new, len(kept), None):
        yield [(*place, _json_key(key)), new[key]]


def _list_edits(old: Any, new: Any, place: Place) -> Iterator[Edit]:
    if len(old) == len(new):
        changed = list(compress(range(len(new)), map(is_not, old, new)))
        if len(changed) > 2 and not isinstance(new[changed[0]], Struct | dict | tuple):
            yield [place, new]  # such as a shuffled deck
        else:
            for index in changed:
                yield from _edits(old[index], new[index], (*place, index))
        return
    start = _shared_run(old, new)
    tail = _shared_run(old[start:][::-1], new[start:][::-1])
    yield [place, start, len(old) - tail, new[start : len(new) - tail]]


def _shared_run(old: Any, new: Any) -> int:
    """How many items at the front are the very same."""
    shorter = min(len(old), len(new))
    return next(compress(range(shorter), map(is_not, old, new)), shorter)


def _json_key(key: object) -> str:
    name: str = next(iter(msgspec.to_builtins({key: None}, str_keys=True)))
    return name


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }
