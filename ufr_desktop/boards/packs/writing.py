"""From a board to the text of its pack."""

import string
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import AoT, Item, String, StringType, Table, Trivia

from ufr_desktop.boards import lattice
from ufr_desktop.boards.event_kinds import BoardEvent
from ufr_desktop.boards.model import Art, Board, City, Course, Outline, Post, Section, Terrain, ends, section
from ufr_desktop.boards.nearness import inland_cities, jungle_cities
from ufr_desktop.boards.packs import deck, grid, schema
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.parts.drawing import DRAWING_FILE, CaptionEntry
from ufr_desktop.boards.packs.parts.events import EVENTS_FILE
from ufr_desktop.boards.packs.parts.water import WATER_FILE

FILES = (
    *(schema.BOARD_FILE, grid.TERRAIN_FILE, grid.REGIONS_FILE, WATER_FILE),
    *(deck.DECK_FILE, EVENTS_FILE, DRAWING_FILE),
)
_DECIMALS = 3  # of a milepost spacing, in the drawing

Entries = Mapping[str, Any]


def pack_files(board: Board) -> dict[str, str]:
    """The files that read back as this board, with its mileposts numbered in the format's order."""
    pack = PackWriter(board)
    files = {
        schema.BOARD_FILE: pack.board_text(),
        grid.TERRAIN_FILE: pack.terrain_text(),
        grid.REGIONS_FILE: pack.regions_text(),
        WATER_FILE: pack.water_text(),
        deck.DECK_FILE: deck.deck_text(board.cards),
        EVENTS_FILE: "" if board.events is None else events_text(board.events),
        DRAWING_FILE: pack.drawing_text(),
    }
    return {name: text for name, text in files.items() if text}


def events_text(events: Iterable[BoardEvent]) -> str:
    entries = {
        str(number): msgspec.to_builtins(event) | ({"radius": event.radius} if event.cities else {})
        for number, event in enumerate(events, 1)
    }
    return _toml({}, {"events": entries}) or "[events]\n"


class PackWriter:
    """A board in the terms of its files: spots, straits, and exceptions to the lattice."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.spots = [GridSpot(post.underground, post.cell[1], post.cell[0]) for post in board.posts]
        self.first_column = min([0, *(spot.column for spot in self.spots)])
        self.post_at: dict[GridSpot, Post] = {}
        self.straits: dict[Post, str] = {}
        for post in sorted(range(len(self.spots)), key=lambda post: board.posts[post].terrain is Terrain.SEA):
            point = board.posts[post]
            off_lattice = not point.underground and _rounded(point.at) != _rounded(lattice.point(point.cell))
            if point.terrain is Terrain.SEA and (off_lattice or self.spots[post] in self.post_at):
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
        version = schema.PRINTED_EVENTS_FORMAT if board.events is None else schema.FORMAT
        heading: dict[str, Any] = {"format": version, "name": board.name, "realm": board.realm.value}
        if self.first_column:
            heading["first_column"] = self.first_column
        inland, jungle = inland_cities(board), jungle_cities(board)
        tables: dict[str, Entries] = {
            "goods": {
                name: {"chips": good.chips, "symbol": good.symbol} for name, good in board.goods.items()
            },
            "cities": {name: self.city(city, inland, jungle) for name, city in board.cities.items()},
            "ports": {name: at(post) for post, name in sorted(board.ports.items(), key=lambda port: port[1])},
            "ferries": {
                ferry.name: schema.FerryEntry(
                    (self._port(ferry.ports[0]), self._port(ferry.ports[1])), ferry.price, ferry.channel
                )
                for ferry in board.ferries
            },
            "tunnels": {
                tunnel.name: schema.TunnelEntry(at(tunnel.surface), at(tunnel.underground))
                for tunnel in board.tunnels
            },
            "corners": {name: at(post) for name, post in board.corners.items()},
            "straits": {name: self._strait(post) for post, name in self.straits.items()},
        }
        links: list[Entries] = [
            {"cities": link.cities, "rainbow": link.rainbow} for link in board.magic_links
        ]
        return _toml(heading, {**tables, "magic_links": links})

    def _port(self, post: Post) -> str:
        return self.board.ports.get(post) or self.at(post)

    def city(self, city: City, inland: set[str], jungle: set[str]) -> schema.CityEntry:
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
            letter_of[name] = next(
                letter for letter in wanted if letter in spare and letter not in letter_of.values()
            )
        if len(letter_of) == 1:
            return ""
        letters = {
            spot: letter_of[self.board.posts[post].region]
            for spot, post in self.post_at.items()
            if self.board.posts[post].region or not self.is_sea(post)
        }
        legend = "".join(grid.legend_line(letter, name) for name, letter in letter_of.items() if name)
        return f"{legend}\n{grid.grid_text(letters, self.first_column, {})}"

    def exceptions(self) -> dict[str, set[Section]]:
        """By the key of water.toml that lists them."""
        board = self.board
        beside = {section(a, b) for a in self.post_at.values() for b in self.around(a)}
        dry = {pair for pair in beside if not any(map(self.is_sea, ends(pair)))}
        wet = {
            pair for pair in beside - dry if all(self.is_sea(end) or end in board.ports for end in ends(pair))
        }
        links = {section(*link) for link in board.sea_links if self.straits.keys().isdisjoint(link)}
        return {
            "inlets": {pair for pair, gap in board.gaps.items() if gap.inlet},
            "no_track": dry - set(board.gaps) - {section(*ferry.ports) for ferry in board.ferries},
            "sailing": links - wet,
            "no_sailing": wet - links,
        }

    def rivers(self) -> dict[str, set[Section]]:
        rivers: dict[str, set[Section]] = {}
        for pair, gap in self.board.gaps.items():
            for name in gap.rivers:
                rivers.setdefault(name, set()).add(pair)
        return rivers

    def water_text(self) -> str:
        board, pairs, rivers = self.board, self.exceptions(), self.rivers()
        shores: dict[str, list[str]] = {}
        for spot, post in sorted(self.post_at.items()):
            for name in board.posts[post].seas:
                shores.setdefault(name, []).append(str(spot))
        return _toml(
            {key: _block(self._pairs(found)) for key, found in pairs.items() if found},
            {
                "rivers": {name: _block(self._pairs(rivers[name])) for name in sorted(rivers)},
                "shores": {name: _block(shores[name]) for name in sorted(shores)},
            },
        )

    def _pairs(self, pairs: Iterable[Section]) -> list[str]:
        return [
            f"{a}/{b}" for a, b in sorted(sorted(self.spots[end] for end in ends(pair)) for pair in pairs)
        ]

    def drawing_text(self) -> str:
        art = self.board.art
        heading: dict[str, Any] = {"frame": art.frame if any(art.frame) else None, "inset": art.inset}
        heading["north"] = art.north or None
        if any(spot.underground for spot in self.post_at):
            heading["underground_shift"] = self.shift()
        heading = {key: value for key, value in heading.items() if value is not None}
        if art != Art():  # a board with no drawing at all has one derived when it is read
            heading |= _art_lists(art)
        moved = {str(spot): at for spot, at in self.moved().items()}
        return _toml(heading, {"rivers": list(map(_course, art.rivers)), "moved": moved})

    def shift(self) -> lattice.Point:
        """From the Underground's grid to its inset."""
        if not (below := [spot for spot in self.post_at if spot.underground]):
            return 0, 0
        (x, y), (grid_x, grid_y) = (
            self.board.posts[self.post_at[min(below)]].at,
            lattice.point(min(below).cell),
        )
        return x - grid_x, y - grid_y

    def moved(self) -> dict[GridSpot, lattice.Point]:
        """The mileposts that are drawn off their place."""
        moved, shift = {}, self.shift()
        for spot, post in sorted(self.post_at.items()):
            (x, y), (across, down) = lattice.point(spot.cell), shift if spot.underground else (0, 0)
            at = self.board.posts[post].at
            if max(abs(x + across - at[0]), abs(y + down - at[1])) > 10**-_DECIMALS:
                moved[spot] = at
        return moved


def _art_lists(art: Art) -> dict[str, Item]:
    captions = (
        CaptionEntry(caption.text, caption.at, caption.kind, caption.angle)  # type: ignore[arg-type]
        for caption in art.captions
    )
    lists = {
        "captions": _rows(captions, indent="  "),
        "land": _rows(map(_line, art.land)),
        "lakes": _rows(map(_line, art.lakes)),
    }
    return lists if art.rivers else lists | {"rivers": _rows([])}


def _course(river: Course) -> Entries:
    below = {"underground": True} if river.underground else {}
    return {"name": river.name, **below, "points": _line(river.points)}


def _rounded(point: lattice.Point) -> lattice.Point:
    return round(point[0], 2), round(point[1], 2)


def _number(value: float) -> str:
    return f"{round(value, _DECIMALS) + 0.0:.{_DECIMALS}f}".rstrip("0").rstrip(".")


def _line(points: Outline) -> String:
    return _block(f"{_number(x)},{_number(y)}" for x, y in points)


def _block(words: Iterable[str]) -> String:
    lines = textwrap.fill(" ".join(words), 100, break_on_hyphens=False)
    return String(StringType.MLL, f"{lines}\n", f"\n{lines}\n", Trivia())  # it starts below its quotes


def _rows(values: Iterable[Any], indent: str = "") -> Item:
    """A list with a line for each value."""
    rows = tomlkit.array()
    for value in values:
        rows.add_line(_inline(value), indent=indent)
    rows.add_line(indent="")
    return rows


def _inline(value: Any) -> Any:
    """Entries stay on one line, and numbers have no more decimals than a drawing keeps."""
    if isinstance(value, Item):
        return value
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        table = tomlkit.inline_table().add(tomlkit.ws(" "))
        table.update({key: _inline(item) for key, item in value.items()})
        return table.add(tomlkit.ws(" "))
    if isinstance(value, list | tuple):
        return [_inline(item) for item in value]
    return tomlkit.value(_number(value)) if isinstance(value, float) else value


def _toml(keys: Entries, tables: Mapping[str, Entries | list[Entries]]) -> str:
    """The keys, then each [table] or list of [[tables]] that is not empty."""

    def table_of(entries: Entries) -> Table:
        table = tomlkit.table()
        table.update({key: _inline(value) for key, value in entries.items()})
        return table

    document = tomlkit.document()
    for key, value in keys.items():
        if document and isinstance(value, Item):  # it takes several lines
            document.add(tomlkit.nl())
        document[key] = _inline(value)
    for name, entries in tables.items():
        if entries:
            document[name] = (
                AoT(list(map(table_of, entries))) if isinstance(entries, list) else table_of(entries)
            )
    return document.as_string()
