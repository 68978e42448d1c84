"""Everything that is wrong with a pack: in its text, and as a board to play on."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import networkx as nx
import shapely

from ufr_desktop.boards.model import Board, Post, Terrain
from ufr_desktop.boards.packs import grid
from ufr_desktop.boards.packs.deck import DECK_FILE, text_rows
from ufr_desktop.boards.packs.pack import Pack, pack_folder, read_pack
from ufr_desktop.boards.packs.parts.drawing import DRAWING_FILE
from ufr_desktop.boards.packs.parts.water import WATER_FILE
from ufr_desktop.boards.packs.problems import InvalidPack, NameLookup, Problem, Problems, quoted
from ufr_desktop.boards.packs.reading import read_board
from ufr_desktop.boards.packs.schema import BOARD_FILE
from ufr_desktop.boards.packs.tables import Tables
from ufr_desktop.boards.packs.writing import FILES
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.track.access import places
from ufr_desktop.crayon.track.necks import Necks
from ufr_desktop.mapmaking.figures import corner_steps, ferry_reach

FEWEST_CARDS = 21  # six hands of three (UFR-1), and one hand to draw
GOAL_CITIES = 7  # UFR-42
LANDFALL_LINE = 20  # UFR-40


def check_pack(pack: Pack, folder: Path | None = None, necks: bool = True) -> list[Problem]:
    """The errors and then the warnings, each in order of file and line.

    The search for `necks` is the slowest part, and gives only warnings.
    """
    problems = Problems(pack.files, folder)
    try:
        _misnamed_files(problems)
        inspection = _Inspection(read_board(problems), problems)
        inspection.run()
        if necks and not problems.errors:
            inspection.necks()
    except InvalidPack:
        pass  # too much is wrong to look further
    return sorted(problems.found, key=lambda problem: (problem.warning, problem.file, problem.line))


def check_board(board: Board, files: dict[str, str]) -> list[Problem]:
    """Of a board whose text is sound, and whose drawing is looked after: all that would hamper a game."""
    problems = Problems({name: text for name, text in files.items() if name != DRAWING_FILE})
    with suppress(InvalidPack):  # there are too many to look further
        inspection = _Inspection(board, problems)
        inspection.run()
        inspection.necks()
    return problems.found


def playable_pack(name_or_folder: str | Path) -> Pack:
    """The pack, if a game can be played on it. Raises `InvalidPack` with every error."""
    folder = pack_folder(name_or_folder)
    return require_playable(read_pack(folder), folder)


def require_playable(pack: Pack, folder: Path | None = None) -> Pack:
    if errors := [problem for problem in check_pack(pack, folder, necks=False) if not problem.warning]:
        raise InvalidPack(errors)
    return pack


def _misnamed_files(problems: Problems) -> None:
    absent = NameLookup("file", (name for name in FILES if name not in problems.files))
    for name in problems.files:
        if name not in FILES and (meant := absent.nearest(name, 0.75)):
            problems.add(name, 0, f'this file is not read; did you mean "{meant}"?', warning=True)


class _Inspection:
    def __init__(self, board: Board, problems: Problems) -> None:
        self.board = board
        self.problems = problems
        self.sound_text = not problems.errors
        declared = Tables(BOARD_FILE, Problems(problems.files), ())
        # A city whose entry is faulty is not on the board, and must not be missed a second time.
        self.unread_cities = [
            str(declared.top["cities"][name]) for name in declared.names("cities") if name not in board.cities
        ]

    def run(self) -> None:
        self._major_cities()
        self._goods()
        self._deck()
        self._reach()
        if self.board.realm is Realm.IRON_DRAGON:
            self._ships()
        else:
            self._ferries()
        if self.sound_text and DRAWING_FILE in self.problems.files:
            self._drawing()

    def necks(self) -> None:
        """ID-21, ER-26: each place needs a line of its own for every company that it must admit."""
        board, necks = self.board, Necks(self.board)
        rule = "ID-21" if board.realm is Realm.IRON_DRAGON else "ER-26"
        for place in dict.fromkeys(places(board).values()):
            post, lines = place.posts[0], necks.lines_to(place)
            if not 0 < lines < place.guaranteed:
                continue
            room = f"must admit {place.guaranteed} companies ({rule}), but there is room for only"
            message = f"{room} {counted(lines, 'line')} to it"
            if post in board.city_at:
                self._warn(("cities", place.name), f"{place.name} {message}")
            elif post in board.ports:
                self._about_port(post, message, warning=True)
            else:
                tunnel = next(way for way in board.tunnels if post in (way.surface, way.underground))
                end = "surface" if post == tunnel.surface else "underground"
                self._warn(("tunnels", tunnel.name), f"the {end} end of {place.name} {message}")

    def _error(self, where: tuple[str, ...], message: str) -> None:
        self.problems.add(BOARD_FILE, where, message)

    def _warn(self, where: tuple[str, ...], message: str) -> None:
        self.problems.add(BOARD_FILE, where, message, warning=True)

    def _about_port(self, port: Post, message: str, warning: bool = False) -> None:
        name, post = self.board.ports[port], self.board.posts[port]
        spot = grid.GridSpot(False, post.cell[1], post.cell[0])
        message = f"the port {quoted(name)} at {spot} {message}"
        if name in self.problems.files[BOARD_FILE]:
            self.problems.add(BOARD_FILE, ("ports", name), message, warning)
        else:
            self.problems.add(grid.TERRAIN_FILE, grid.row_line(self.problems, spot), message, warning)

    def _major_cities(self) -> None:
        count = len(self.board.majors)
        if self.unread_cities:
            return
        if not count:
            self._error(("cities",), "there is no major city, so no track could be started")
        elif count < GOAL_CITIES:
            goal = f"most goals ask for {GOAL_CITIES} major cities, and this board has {count}"
            self._warn(("cities",), f"{goal}; a game on it asks for no more than there are")

    def _goods(self) -> None:
        for good, sources in self.board.sources.items():
            if not sources and not any(good in entry for entry in self.unread_cities):
                self._error(("goods", good), f"no city supplies {good}")

    def _deck(self) -> None:
        board = self.board
        if DECK_FILE not in self.problems.files:
            self.problems.add(DECK_FILE, 0, "the file is missing, so there are no demand cards")
            return
        if len(board.cards) < FEWEST_CARDS and (board.cards or self.sound_text):
            cards = counted(len(board.cards), "card")
            self.problems.add(
                DECK_FILE, 0, f"the deck has {cards}; six companies need {FEWEST_CARDS} or more"
            )
        goods, cities = NameLookup("load", board.goods), NameLookup("city", board.cities)
        home_grown = {
            (demand.load, demand.city)
            for card in board.cards.values()
            for demand in card
            if demand.city in board.cities and demand.load in board.cities[demand.city].goods
        }
        for line, cells in text_rows(DECK_FILE, self.problems) if home_grown else ():
            for load, city in home_grown & {
                (goods.find(a), cities.find(b)) for a in cells for b in cells if a != b
            }:
                self.problems.add(DECK_FILE, line, f"{city} asks for {load}, which it supplies", warning=True)

    def _reach(self) -> None:
        """Track starts at a major city (ID-17), and a train gets about by track, ferry or ship."""
        board = self.board
        if not board.majors:
            return
        ways: nx.Graph[Post] = nx.Graph(board.graph.edges)
        ways.add_nodes_from(board.graph)
        ways.add_edges_from(ferry.ports for ferry in board.ferries)
        ways.add_edges_from(board.tunnel_end.items())
        for link in board.magic_links:
            if not link.rainbow and all(name in board.cities for name in link.cities):
                ways.add_edge(*(board.cities[name].centre for name in link.cities))
        parts = list(nx.connected_components(ways))
        main = max(parts, key=lambda part: (len(part & board.major_at.keys()), len(part)))
        start = next(city.name for city in board.majors if city.centre in main)
        for city in board.cities.values():
            if city.centre not in main:
                self._error(
                    ("cities", city.name), f"{city.name} is unreachable: no track can join it to {start}"
                )
        for port in board.ports:
            if port not in main:
                self._about_port(port, f"cannot be joined to {start} by track", warning=True)

    def _ships(self) -> None:
        board = self.board
        if board.ferries:
            self._error(("ferries",), "Iron Dragon has ships, not ferries")
        steps = corner_steps(board)
        for port, name in board.ports.items():
            if not board.sea[port] and port not in board.ferry_at:
                self._about_port(port, "has no sea point (~) next to it")
            elif beyond := [corner for corner, count in steps.get(name, {}).items() if count is None]:
                self._about_port(
                    port, f"has no way by sea to the {listed(beyond, 'or')} corner", warning=True
                )
        cities = board.cities.values()
        lacking = {
            "no corner": not board.corners,
            "no port": not board.ports,
            "no city with sells_spells": not any(city.sells_spells for city in cities),
            "no city with exchange": not any(city.exchange for city in cities),
        }
        if (lacks := [what for what, lacked in lacking.items() if lacked]) and self.sound_text:
            self._warn(("realm",), f"with {listed(lacks)}, this board serves only for Iron Dragon alone")

    def _ferries(self) -> None:
        board = self.board
        for table in ("tunnels", "magic_links", "corners"):
            if getattr(board, table):
                self._error((table,), f"EuroRails has no {table.replace('_', ' ')}")
        if not self.sound_text:
            return
        for port in board.ports.keys() - board.ferry_at.keys():
            self._about_port(port, "belongs to no ferry")
        if not any(cost is not None and cost <= LANDFALL_LINE for cost in ferry_reach(board).values()):
            reach = f"no ferry can be reached from a major city for {LANDFALL_LINE}M (UFR-40)"
            self._warn(("realm",), f"{reach}, so this board serves only for EuroRails alone")

    def _drawing(self) -> None:
        """The drawing is left behind when the grid or the rivers are edited."""
        board, art = self.board, self.board.art
        surface = [
            milepost
            for milepost in board.posts
            if milepost.terrain is not Terrain.SEA and not milepost.underground
        ]
        shapes = shapely.STRtree([shapely.Polygon(outline) for outline in art.land])
        ashore = (
            set(shapes.query([shapely.Point(milepost.at) for milepost in surface], "dwithin", 0.25)[0])
            if surface
            else ()
        )
        if adrift := [milepost.cell for index, milepost in enumerate(surface) if index not in ashore]:
            first = f"{counted(len(adrift), 'milepost')}, first at {adrift[0][0]},{adrift[0][1]}"
            advice = "redraw land, or delete it to have the coast derived"
            self.problems.add(
                DRAWING_FILE, ("land",), f"the sea is drawn under {first}; {advice}", warning=True
            )
        charged = {name for gap in board.gaps.values() for name in gap.rivers}
        for name in sorted(charged - {course.name for course in art.rivers}):
            self.problems.add(
                WATER_FILE, ("rivers", name), f"{name} is not drawn in {DRAWING_FILE}", warning=True
            )
