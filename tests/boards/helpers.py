import dataclasses
import re
from pathlib import Path

import shapely

from ufr_desktop.boards.model import ends
from ufr_desktop.boards.packs.pack import Pack, read_pack
from ufr_desktop.core.resources import bundled

SAMPLE = Path(__file__).parent / "format_1"


def sample(*changes, without=()):
    """The sample pack, with each (file, old, new) replaced once."""
    files = {name: text for name, text in read_pack(SAMPLE).files.items() if name not in without}
    for name, old, new in changes:
        assert old in files[name]
        files[name] = files[name].replace(old, new, 1)
    return Pack(files)


def two_shores(*changes):
    """A EuroRails pack with one ferry, whose ports are neighbours."""
    board = """format = 1
name = "Two Shores"
realm = "eurorails"
[goods]
Ale = {}
Fish = {}
Gems = {}
[cities]
Alder = { size = "major", at = "1,1", goods = ["Fish", "Gems"] }
"Cold Fell" = { size = "small", at = "4,1", goods = ["Ale"] }
"Bröck" = { size = "small", at = "9,1" }
[ports]
Dover = "5,1"
[ferries]
Short = { ports = ["dover", "6,1"], price = 4, channel = true }
"""
    for old, new in changes:
        assert old in board
        board = board.replace(old, new)
    return Pack(
        {
            "board.toml": board,
            "terrain.txt": "0|. . . . .\n1| . . . . . . . . . .\n2|. . . . .\n",
            "water.toml": '[shores]\nChannel = "6,1"',
            "demands.csv": sample().files["demands.csv"],
        }
    )


def pack_in_the_docs():
    page = bundled("docs", "board-packs.md").read_text(encoding="utf-8")
    return Pack(dict(re.findall(r"^`([\w.]+)`\n\n```\w+\n(.*?)```", page, re.MULTILINE | re.DOTALL)))


def post_at(board, column, row, underground=False):
    return next(
        post
        for post, it in enumerate(board.posts)
        if (it.cell, it.underground) == ((column, row), underground)
    )


def contents(board):
    """Every field, with positions as exact as a pack keeps them."""
    fields = {field.name: getattr(board, field.name) for field in dataclasses.fields(board)}
    fields["posts"] = [
        (it.cell, round(it.at[0], 2), round(it.at[1], 2), it.terrain, it.region, it.underground, it.seas)
        for it in board.posts
    ]
    return fields


def dry_land(board):
    land, lakes = (
        shapely.union_all([shapely.Polygon(it) for it in part]) for part in (board.art.land, board.art.lakes)
    )
    return land.difference(lakes)


def between(board, pair):
    return shapely.LineString([board.posts[end].at for end in ends(pair)])
