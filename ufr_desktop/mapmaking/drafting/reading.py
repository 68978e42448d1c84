"""Reading a sketch an entry at a time, so that one bad entry does not hide the next."""

from collections.abc import Mapping, Sized
from itertools import islice
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.boards.packs.schema import SKETCH_FILE
from ufr_desktop.boards.packs.toml_text import BadToml, parse_toml
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.drafting.faults import (
    SketchFaults,
    converted,
    missing_key,
    unknown_key,
    value_faults,
)
from ufr_desktop.mapmaking.drafting.key_lines import KeyPath
from ufr_desktop.mapmaking.drafting.sketch import FORMAT, Grid, Sketch, SketchShapes

# In place of faulty ones, so that the rest can be looked at.
_STAND_INS: dict[str, Any] = {"name": "?", "realm": Realm.EURORAILS, "grid": Grid(200, 200)}


def read_sketch(files: Mapping[str, str], faults: SketchFaults) -> Sketch:
    """Its sound entries, with the shapes of its included files ahead of its own."""
    own = _STAND_INS | _sound_part(files, SKETCH_FILE, Sketch, faults)
    included = dict.fromkeys(name.lower() for name in own.get("include", ()))
    parts = [*(_sound_part(files, name, SketchShapes, faults) for name in included), own]
    shapes: dict[str, Any] = {
        key: tuple(shape for part in parts for shape in part.get(key, ()))
        for key in SketchShapes.__struct_fields__
    }
    sketch = Sketch(**own | shapes)
    _check_size(sketch, faults)
    return sketch


def _check_size(sketch: Sketch, faults: SketchFaults) -> None:
    length = 0.0
    for key, entries in msgspec.structs.asdict(sketch).items():
        if isinstance(entries, tuple):
            _within_limit(key, entries, SKETCH_FILE, faults)
            lines = (getattr(entry, field, None) for entry in entries for field in ("line", "outline"))
            length += sum(line.length for line in lines if line)
    if length > limits.SKETCHED_LENGTH:
        most = f"{limits.SKETCHED_LENGTH:,} milepost spacings"
        faults.at(0, f"lines and outlines: their length of {length:,.0f} is over the limit of {most}")
        raise faults.error()


def _within_limit(key: str, entries: Sized, file: str, faults: SketchFaults) -> None:
    if len(entries) > limits.ENTRIES:
        faults.at((key,), f"{key}: {len(entries):,} entries are over the limit of {limits.ENTRIES:,}", file)
        raise faults.error()


def read_table(
    files: Mapping[str, str], name: str, form: type[SketchShapes], faults: SketchFaults
) -> dict[str, Any]:
    """Those of the file's keys that are of the `form`. Raises if it cannot be read at all."""
    if name not in files:
        faults.at(0, "the pack has no such file", name)
        raise faults.error()
    try:
        table = parse_toml(files[name])
    except BadToml as error:
        faults.at(error.line, str(error), name)
        raise faults.error() from None
    if isinstance(realm := table.get("realm"), str):
        table["realm"] = NameLookup("realm", [known.value for known in Realm]).find(realm) or realm
    if (version := str(table.get("format"))).isdecimal() and float(version) > FORMAT:
        faults.at(("format",), f"format {version} needs a newer release of this program", name)
        raise faults.error()
    for key in [key for key in table if key not in form.__struct_fields__]:
        faults.at((key,), unknown_key(key, form.__struct_fields__), name)
        faults.unread.add((NameLookup("key", form.__struct_fields__).nearest(key) or key, ""))
        del table[key]
    return table


def _sound_part(
    files: Mapping[str, str], file: str, form: type[SketchShapes], faults: SketchFaults
) -> dict[str, Any]:
    table = read_table(files, file, form, faults)

    def sound(value: object, kind: Any, path: KeyPath, label: str) -> Any:
        try:
            return converted(value, kind)
        except msgspec.ValidationError as error:
            found = list(islice(value_faults(value, inspect.type_info(kind), path), limits.PROBLEMS))
            for where, cause in found or [(path, str(error))]:
                faults.at(where, f"{label}: {cause}" if isinstance(value, dict) else cause, file)
            faults.unread |= {(str(path[0]), ""), (str(path[0]), _name(value))}
            return None

    part: dict[str, Any] = {}
    for field in msgspec.structs.fields(form):
        key, value = field.name, table.get(field.name)
        if value is None:
            if field.required and (key, "") not in faults.unread:
                faults.at(0, missing_key(key, inspect.type_info(field.type)), file)
                faults.unread.add((key, ""))
        elif isinstance(value, list) and get_origin(field.type) is tuple and key != "include":
            _within_limit(key, value, file, faults)
            entries = []
            for number, raw in enumerate(value):
                label = f"{key} {_name(raw) or number + 1}"
                if (entry := sound(raw, get_args(field.type)[0], (key, number), label)) is not None:
                    faults.place(entry, file, (key, number), label)
                    entries.append(entry)
            part[key] = tuple(entries)
        elif (whole := sound(value, field.type, (key,), key)) is not None:
            part[key] = whole
    return part


def _name(entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else ""
    return name[: limits.NAME_LETTERS] if isinstance(name, str) else ""
