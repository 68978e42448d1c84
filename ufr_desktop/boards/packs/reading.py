"""From the text of a pack to its board."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Board, Milepost, Section, section
from ufr_desktop.boards.nearness import inland_cities, jungle_cities
from ufr_desktop.boards.packs import deck, grid, limits, schema
from ufr_desktop.boards.packs.parts.drawing import DrawingReader
from ufr_desktop.boards.packs.parts.events import read_events
from ufr_desktop.boards.packs.parts.places import Places
from ufr_desktop.boards.packs.parts.post_index import PostIndex
from ufr_desktop.boards.packs.parts.water import Water
from ufr_desktop.boards.packs.problems import NameLookup, Problems, quoted
from ufr_desktop.boards.packs.schema import BOARD_FILE
from ufr_desktop.boards.packs.tables import Tables
from ufr_desktop.core.realm import Realm


def read_heading(problems: Problems) -> tuple[Tables, str, Realm]:
    """board.toml with the board's name and realm. Raises `InvalidPack` if reading on would be pointless."""
    if not problems.files.get(BOARD_FILE, "").strip():
        problems.add(BOARD_FILE, 0, "the file is missing or empty, and every pack has one")
    problems.raise_errors()
    tables = Tables(BOARD_FILE, problems, schema.KEYS)
    version = _format(tables)
    if version > schema.FORMAT:
        tables.complain(
            ("format",), f"format {version} needs a newer release; this one reads {schema.FORMAT}"
        )
        problems.raise_errors()
    if version < 1:
        tables.complain(("format",), f"there is no format {version}; write format = 1 or {schema.FORMAT}")
    tables.check_keys()
    for key, example in (("format", 1), ("name", '"My board"'), ("realm", '"iron-dragon"')):
        if tables.parsed and key not in tables.top:
            problems.add(BOARD_FILE, 1, f"{key} is missing; above the first table, write {key} = {example}")
    name = tables.value("name", str, "Unnamed")
    tables.check_name(("name",), name)
    written = tables.value("realm", str, Realm.IRON_DRAGON.value)
    realm = NameLookup("realm", [realm.value for realm in Realm]).find(written)
    if realm is None:
        tables.complain(("realm",), f'the realm is "iron-dragon" or "eurorails", not {quoted(written)}')
    return tables, name, Realm(realm or Realm.IRON_DRAGON)


def _format(tables: Tables) -> int:
    return tables.value("format", int, schema.PRINTED_EVENTS_FORMAT)


def read_board(problems: Problems, may_be_empty: bool = False) -> Board:
    """As much of the board as is sound, with the rest in `problems`. Raises `InvalidPack` if nothing is."""
    tables, name, realm = read_heading(problems)
    first_column = tables.value("first_column", int, 0)
    if abs(first_column) > limits.COORDINATE:
        tables.complain(("first_column",), f"first_column is over the limit of {limits.COORDINATE}")
        problems.raise_errors()
    post_index = PostIndex(grid.read_terrain(problems, first_column))
    regions = grid.read_regions(problems, first_column)
    empty = not post_index.spots and not may_be_empty
    if empty:
        problems.add(grid.TERRAIN_FILE, 0, "the file is missing or has no mileposts")
    if empty or not tables.parsed:
        problems.raise_errors()

    straits = _add_straits(tables, post_index)
    places = Places(tables, post_index)
    water = Water(problems, post_index)
    drawing = DrawingReader(problems, post_index)
    shores = water.shores()
    points = drawing.points
    for strait, entry in straits.items():
        points[post_index.straits[strait]] = entry.drawn_at or _off_centre(points[post_index.straits[strait]])
    on_grid = len(post_index.post_at)
    board = Board(
        name=name,
        realm=realm,
        posts=tuple(
            Milepost(
                spot.cell,
                points[post],
                post_index.terrain[post],
                regions.get(spot, "") if post < on_grid else "",
                spot.underground,
                shores.get(post, ()),
            )
            for post, spot in enumerate(post_index.spots)
        ),
        gaps=water.gaps(places.ferries),
        cities=places.cities,
        goods=places.goods,
        cards=_cards(problems, places),
        ports=dict(sorted(places.ports.items())),
        ferries=places.ferries,
        sea_links=water.sea_links(places.ports, _strait_links(tables, post_index, places, straits)),
        corners=places.corners,
        tunnels=places.tunnels,
        magic_links=places.magic_links,
        art=drawing.art,
        events=read_events(problems, realm) if _format(tables) > schema.PRINTED_EVENTS_FORMAT else None,
    )
    board = _with_nearness(board, places)
    if problems.errors or (drawing.has_land and drawing.has_rivers and drawing.has_captions):
        return board
    return _with_derived_art(board, drawing)


def _add_straits(tables: Tables, post_index: PostIndex) -> dict[str, schema.StraitEntry]:
    added = {}
    for name, entry in tables.entries("straits", schema.StraitEntry).items():
        beside = post_index.spot(tables, ("straits", name), entry.beside)
        if not name.isalnum():
            tables.complain(("straits", name), f'a strait point has a name such as "S1", not {quoted(name)}')
        elif beside is not None:
            post_index.add_strait(name, beside)
            added[name] = entry
    return added


def _off_centre(point: Point) -> Point:
    return point[0] + 0.5, point[1]


def _strait_links(
    tables: Tables, post_index: PostIndex, places: Places, straits: dict[str, schema.StraitEntry]
) -> Iterator[Section]:
    for name, entry in straits.items():
        for written in entry.links:
            post = post_index.point(tables, ("straits", name), written)
            if post is None:
                continue
            if post == post_index.straits[name] or not (post_index.is_sea(post) or post in places.ports):
                tables.complain(("straits", name), f"{name}: {written} must be another sea point, or a port")
            else:
                yield section(post_index.straits[name], post)


def _cards(problems: Problems, places: Places) -> deck.Cards:
    if deck.DECK_FILE not in problems.files:
        return {}
    rows = deck.text_rows(deck.DECK_FILE, problems)
    return deck.read_deck(deck.DECK_FILE, rows, places.good_names, places.city_names, problems)


def _with_nearness(board: Board, places: Places) -> Board:
    inland, jungle = inland_cities(board), jungle_cities(board)
    cities = {}
    for name, city in board.cities.items():
        entry = places.city_entries[name]
        cities[name] = replace(
            city,
            inland=name in inland if entry.inland is None else entry.inland,
            near_jungle=name in jungle if entry.near_jungle is None else entry.near_jungle,
        )
    return dataclasses.replace(board, cities=cities)


def _with_derived_art(board: Board, drawing: DrawingReader) -> Board:
    from ufr_desktop.boards import outlines  # shapely is slow to import, and most packs are drawn

    art = board.art
    if not drawing.has_land:
        land, lakes = outlines.coast(board)
        art = replace(art, land=land, lakes=art.lakes + lakes)
    if not drawing.has_rivers:
        art = replace(art, rivers=outlines.courses(board))
    if not drawing.has_captions:
        art = replace(art, captions=outlines.captions(board))
    return dataclasses.replace(board, art=art)
