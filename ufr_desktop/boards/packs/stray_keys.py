"""A line added at the end of water.toml lands in its last table, where `no_track` would name a river.

Such keys are moved up when a folder is read, not when a board is. A saved game may have track in those
gaps, so it keeps the board on which it was played.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ufr_desktop.boards.packs.parts.water import LISTS, TABLES, WATER_FILE
from ufr_desktop.boards.packs.problems import NameLookup, Problem, Problems, quoted
from ufr_desktop.boards.packs.toml_text import BadToml, parse_toml
from ufr_desktop.core.text import folded

_MEANT = {folded(key): key for key in LISTS}


def _parsed(files: Mapping[str, str]) -> dict[str, Any]:
    try:
        return parse_toml(files.get(WATER_FILE, ""))
    except BadToml:
        return {}


def stray_keys(files: Mapping[str, str]) -> list[tuple[str, str, str]]:
    """Each one's table, the key as written, and the key that is meant."""
    top = _parsed(files)
    return [
        (table, written, meant)
        for table in TABLES
        if isinstance(top.get(table), dict)
        for written, gaps in top[table].items()
        if (meant := _MEANT.get(folded(written)))
        and isinstance(gaps, str)
        and isinstance(top.get(meant, ""), str)
        and (table == "rivers" or "/" in gaps)
    ]


def stray_key_warnings(files: Mapping[str, str], folder: Path) -> list[Problem]:
    problems, keys = Problems(files, folder), NameLookup("key", LISTS)
    for table, written, meant in stray_keys(files):
        message = f"{written} is under [{table}]; it is read as {meant}, which belongs above the first table"
        problems.add(WATER_FILE, (table, written), message, warning=True)
    rivers = _parsed(files).get("rivers")
    for name in rivers if isinstance(rivers, dict) else ():
        if folded(name) not in _MEANT and (like := keys.nearest(name, 0.85)):
            message = f'{quoted(name)} is read as a river; did you mean "{like}", above the first table?'
            problems.add(WATER_FILE, ("rivers", name), message, warning=True)
    return problems.found


def with_keys_moved_up(files: Mapping[str, str]) -> dict[str, str]:
    if not (strays := stray_keys(files)):
        return dict(files)
    import tomlkit  # few packs need it

    document = tomlkit.parse(files[WATER_FILE])
    for table, written, meant in strays:
        gaps = document[table].pop(written)
        if meant in document:
            gaps = tomlkit.string(f"{document[meant]}\n{gaps}", multiline=True)
        document[meant] = gaps
    return {**files, WATER_FILE: document.as_string()}
