"""From a board to the text of its pack."""

import json
import re
import string
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ufr_desktop.boards import deck, grid, lattice, schema
from ufr_desktop.boards.drawing import DRAWING_FILE, CaptionEntry
from ufr_desktop.boards.grid import Spot
from ufr_desktop.boards.model import Art, Board, City, Outline, Post, Section, Terrain, ends, section
from ufr_desktop.boards.nearness import inland_cities, jungle_cities
from ufr_desktop.boards.water import WATER_FILE

FILES = (schema.BOARD_FILE, grid.TERRAIN_FILE, grid.REGIONS_FILE, WATER_FILE, deck.DECK_FILE, DRAWING_FILE)
_DECIMALS = 3  # of a milepost spacing, in the drawing


def pack_files(board: Board) -> dict[str, str]:
    """The files that read back as this board, with its mileposts numbered in the format's order."""
    pack = _Writer(board)
    files = {
        schema.BOARD_FILE: pack.board_text(),
        grid.TERRAIN_FILE: pack.terrain_text(),
        grid.REGIONS_FILE: pack.regions_text(),
        WATER_FILE: pack.water_text(),
        deck.DECK_FILE: deck.deck_text(board.cards),
        DRAWING_FILE: pack.drawing_text(),
    }
    return {name: text for name, text in files.items() if text}


class _Writer:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.spots = [Spot(post.underground, post.cell[1], post.cell[0]) for post in board.posts]
        self.first_column = min(0, *(spot.column for spot in self.spots))
        self.post_at: dict[Spot, Post] = {}
        self.straits: dict[Post, str] = {}
        for post in sorted(range(len(self.spots)), key=lambda post: board.posts[post].terrain is Terrain.SEA):
            it = board.posts[post]
            off_lattice = not it.underground and _rounded(it.at) != _rounded(lattice.point(it.cell))
            if it.terrain is Terrain.SEA and (off_lattice or self.spots[post] in self.post_at):
                self.straits[post] = f"S{len(self.straits) + 1}"
            else:
                self.post_at[self.spots[post]] = post

    def at(self, post: Post) -> str:
        return self.straits.get(post) or str(self.spots[post])

    def around(self, post: Post) -> list[Post]:
        return [self.post_at[spot] for spot in self.spots[post].around() if spot in self.post_at]

    def is_sea(self, post: Post) -> bool:
        return self.board.posts[post].terrain is Terrain.SEA

    def board_text(self) -> str:
        board, at = self.board, self.at
        heading: dict[str, Any] = {"format": schema.FORMAT, "name": board.name, "realm": board.realm.value}
        if self.first_column:
            heading["first_column"] = self.first_column
        inland, jungle = inland_cities(board), jungle_cities(board)
        tables: dict[str, Mapping[str, Any]] = {
            "goods": {
                name: {"chips": good.chips, "symbol": good.symbol} for name, good in board.goods.items()
            },
            "cities": {name: self._city(city, inland, jungle) for name, city in board.cities.items()},
            "ports": {name: at(post) for post, name in sorted(board.ports.items(), key=lambda port: port[1])},
            "ferries": {
                ferry.name: schema.FerryEntry(
                    (self._port(ferry.ports[0]), self._port(ferry.ports[1])), ferry.price, ferry.channel
                )
                for ferry in board.ferries
            },
            "tunnels": {
                it.name: schema.TunnelEntry(at(it.surface), at(it.underground)) for it in board.tunnels
            },
            "corners": {name: at(post) for name, post in board.corners.items()},
            "straits": {name: self._strait(post) for post, name in self.straits.items()},
        }
        parts = [_entries(heading)]
        parts += [f"[{name}]\n{_entries(table)}" for name, table in tables.items() if table]
        for link in board.magic_links:
            parts.append(f"[[magic_links]]\n{_entries({'cities': link.cities, 'rainbow': link.rainbow})}")
        return "\n".join(parts)

    def _port(self, post: Post) -> str:
        return self.board.ports.get(post) or self.at(post)

    def _city(self, city: City, inland: set[str], jungle: set[str]) -> schema.CityEntry:
        usual_rim = {post for post in self.around(city.centre) if city.major and not self.is_sea(post)}
        return schema.CityEntry(
            size=next(word for word, size in schema.SIZES.items() if size is city.size),
            at=self.at(city.centre),
            goods=city.goods,
            rim=None
            if set(city.posts[1:]) == usual_rim
            else tuple(map(self.at, self._in_order(city.posts[1:]))),
            exchange=city.exchange,
            sells_spells=city.sells_spells,
            inland=None if city.inland == (city.name in inland) else city.inland,
            near_jungle=None if city.near_jungle == (city.name in jungle) else city.near_jungle,
        )

    def _strait(self, post: Post) -> schema.StraitEntry:
        links = self._in_order(self.board.sea.adj.get(post, ()))
        x, y = self.board.posts[post].at
        return schema.StraitEntry(str(self.spots[post]), tuple(map(self.at, links)), (x, y))

    def _in_order(self, posts: Iterable[Post]) -> list[Post]:
        return sorted(posts, key=lambda post: (post in self.straits, self.spots[post]))

    def terrain_text(self) -> str:
        letter_of = {terrain: letter for letter, terrain in grid.TERRAIN_LETTERS.items()}
        letters = {
            spot: letter_of.get(self.board.posts[post].terrain, ".") for spot, post in self.post_at.items()
        }
        notes = {self.spots[city.centre]: name for name, city in self.board.cities.items()}
        legend = "  ".join(f"{letter} {terrain}" for letter, terrain in grid.TERRAIN_LETTERS.items())
        heading = f"# {legend}\n# Cities and tunnels are placed in board.toml.\n"
        return f"{heading}\n{grid.grid_text(letters, self.first_column, notes)}"

    def regions_text(self) -> str:
        letter_of = {"": "."}
        spare = string.ascii_letters + string.digits + "".join(map(chr, range(0x4E00, 0x5600)))
        for name in sorted({post.region for post in self.board.posts} - {""}):
            wanted = name[0].upper() + name[0].lower() + spare
            letter_of[name] = next(it for it in wanted if it in spare and it not in letter_of.values())
        if len(letter_of) == 1:
            return ""
        letters = {
            spot: letter_of[self.board.posts[post].region]
            for spot, post in self.post_at.items()
            if self.board.posts[post].region or not self.is_sea(post)
        }
        legend = "".join(f"{letter} = {name}\n" for name, letter in letter_of.items() if name)
        return f"{legend}\n{grid.grid_text(letters, self.first_column, {})}"

    def water_text(self) -> str:
        board = self.board
        beside = {section(a, b) for a in self.post_at.values() for b in self.around(a)}
        dry = {pair for pair in beside if not any(map(self.is_sea, ends(pair)))}
        wet = {
            pair for pair in beside - dry if all(self.is_sea(it) or it in board.ports for it in ends(pair))
        }
        links = {section(*link) for link in board.sea_links if self.straits.keys().isdisjoint(link)}
        pairs = {
            "inlets": {pair for pair, gap in board.gaps.items() if gap.inlet},
            "no_track": dry - set(board.gaps) - {section(*ferry.ports) for ferry in board.ferries},
            "sailing": links - wet,
            "no_sailing": wet - links,
        }
        rivers: dict[str, list[Section]] = {}
        for pair, gap in board.gaps.items():
            for name in gap.rivers:
                rivers.setdefault(name, []).append(pair)
        shores: dict[str, list[str]] = {}
        for spot, post in sorted(self.post_at.items()):
            for name in board.posts[post].seas:
                shores.setdefault(name, []).append(str(spot))
        parts = [_lists({key: self._pairs(found)}) for key, found in pairs.items() if found]
        if rivers:
            parts.append("[rivers]\n" + _lists({name: self._pairs(rivers[name]) for name in sorted(rivers)}))
        if shores:
            parts.append("[shores]\n" + _lists(dict(sorted(shores.items()))))
        return "\n".join(parts)

    def _pairs(self, pairs: Iterable[Section]) -> list[str]:
        return [
            f"{a}/{b}" for a, b in sorted(sorted(self.spots[end] for end in ends(pair)) for pair in pairs)
        ]

    def drawing_text(self) -> str:
        art = self.board.art
        heading: dict[str, Any] = {"frame": art.frame if any(art.frame) else None, "inset": art.inset}
        heading["north"] = art.north or None
        shift = (0.0, 0.0)
        if below := [
            self.board.posts[post] for spot, post in sorted(self.post_at.items()) if spot.underground
        ]:
            (x, y), (grid_x, grid_y) = below[0].at, lattice.point(below[0].cell)
            heading["underground_shift"] = shift = (x - grid_x, y - grid_y)
        parts = [_entries({key: value for key, value in heading.items() if value is not None})]
        if art != Art():  # a board with no drawing at all has one derived when it is read
            parts += _art_parts(art)
        moved = {}
        for spot, post in sorted(self.post_at.items()):
            (x, y), (across, down) = lattice.point(spot.cell), shift if spot.underground else (0, 0)
            at = self.board.posts[post].at
            if max(abs(x + across - at[0]), abs(y + down - at[1])) > 10**-_DECIMALS:
                moved[str(spot)] = at
        if moved:
            parts.append(f"[moved]\n{_entries(moved)}")
        return "\n".join(part for part in parts if part)


def _art_parts(art: Art) -> list[str]:
    captions = [_value(CaptionEntry(it.text, it.at, it.kind, it.angle)) for it in art.captions]  # type: ignore[arg-type]
    parts = [
        _array("captions", [f"  {caption}" for caption in captions]),
        _array("land", map(_line, art.land)),
        _array("lakes", map(_line, art.lakes)),
    ]
    for river in art.rivers:
        below = "underground = true\n" if river.underground else ""
        parts.append(f"[[rivers]]\nname = {_value(river.name)}\n{below}points = {_line(river.points)}\n")
    return parts if art.rivers else [*parts, "rivers = []\n"]


def _rounded(point: lattice.Point) -> lattice.Point:
    return round(point[0], 2), round(point[1], 2)


def _number(value: float) -> str:
    return f"{round(value, _DECIMALS) + 0.0:.{_DECIMALS}f}".rstrip("0").rstrip(".")


def _line(points: Outline) -> str:
    return _block(f"{_number(x)},{_number(y)}" for x, y in points)


def _block(words: Iterable[str]) -> str:
    return "'''\n" + textwrap.fill(" ".join(words), 100, break_on_hyphens=False) + "\n'''"


def _array(key: str, items: Iterable[str]) -> str:
    return f"{key} = [\n" + "".join(f"{item},\n" for item in items) + "]\n"


def _lists(lists: Mapping[str, Iterable[str]]) -> str:
    return "".join(f"{_key(name)} = {_block(words)}\n" for name, words in lists.items())


def _entries(table: Mapping[str, Any]) -> str:
    return "".join(f"{_key(name)} = {_value(value)}\n" for name, value in table.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: Any) -> str:
    """A TOML value on one line."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return _number(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
