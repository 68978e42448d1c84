"""Telling which transcription a folder holds."""

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.importing import eurorails, iron_dragon

_LAYOUTS = (
    (iron_dragon.FOLDERS, iron_dragon.DECK_FILE, iron_dragon.imported),
    (eurorails.FOLDERS, eurorails.DECK_FILE, eurorails.imported),
)


def is_transcription(source: Path) -> bool:
    return bool(_found_in(source))


def import_pack(source: Path) -> Pack:
    """`source` is the download, a folder that it was unzipped into, or its data folder."""
    if not os.path.isdir(source):  # noqa: PTH112  Path's can raise
        raise BadInput(f"{source}: this is not a folder; unzip the download and name its folder")
    found = _found_in(source)
    if not found:
        wanted = " nor ".join(f"{folders[0]}/{file}" for folders, file, _ in _LAYOUTS)
        raise BadInput(f"{source}: this is not a transcription that can be imported: it has neither {wanted}")
    if len(found) > 1:
        raise BadInput(f"{source}: this holds several transcriptions; name one: {', '.join(map(str, found))}")
    [(folder, imported)] = found.items()
    return imported(folder)


def _found_in(source: Path) -> dict[Path, Callable[[Path], Pack]]:
    try:
        inner = sorted(islice(source.iterdir(), 200))
    except OSError:
        return {}
    for roots in ([source], inner):
        found = {
            root / folder: imported
            for root in roots
            for folders, file, imported in _LAYOUTS
            for folder in (*folders, "")
            if os.path.isfile(root / folder / file)  # noqa: PTH113
            and (root / folder).resolve().is_relative_to(source.resolve())
        }
        if found:
            return dict(found)
    return {}
