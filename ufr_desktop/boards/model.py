"""A board: its mileposts, the gaps between them, and the places, goods and cards on it."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.event_kinds import BoardEvent
from ufr_desktop.boards.lattice import Cell, Point
from ufr_desktop.boards.steps import links_of, steps_from
from ufr_desktop.core.realm import Realm

if TYPE_CHECKING:
    import networkx as nx

Post = int  # an index into `Board.posts`
Section = int  # an unordered pair of posts; see `section`

_SECTION_BASE = 1_000_000


def section(a: Post, b: Post) -> Section:
    return a * _SECTION_BASE + b if a < b else b * _SECTION_BASE + a


def ends(pair: Section) -> tuple[Post, Post]:
    return divmod(pair, _SECTION_BASE)


class Terrain(StrEnum):
    PLAIN = "plain"  # "clear" in EuroRails
    DESERT = "desert"
    FOREST = "forest"
    MOUNTAIN = "mountain"
    JUNGLE = "jungle"
    ALPINE = "alpine"
    VOLCANO = "volcano"
    ROCK = "rock"
    ENTRANCE = "entrance"
    PORT = "port"  # a port that is also a city milepost has the city's terrain
    SMALL_CITY = "small city"
    MEDIUM_CITY = "medium city"
    MAJOR_CITY = "major city"
    SEA = "sea"


class Milepost(Struct, frozen=True):
    cell: Cell  # for a strait point, a cell beside it; underground, the cell on the Underground's own grid
    at: Point  # where it is drawn; the Underground is drawn in its inset
    terrain: Terrain
    region: str = ""
    underground: bool = False
    seas: tuple[str, ...] = ()  # the named seas whose shore it is on (ER-57)


class Gap(Struct, frozen=True):
    """What lies between two neighbouring land mileposts."""

    rivers: tuple[str, ...] = ()
    inlet: bool = False  # sea or lake


class City(Struct, frozen=True):
    name: str
    size: Terrain
    posts: tuple[Post, ...]  # the centre first
    goods: tuple[str, ...] = ()
    inland: bool = False  # more than 3 from every coast (ID-73, ER-57)
    near_jungle: bool = False  # within 3 of jungle (ID-73)
    exchange: bool = False  # UFR-7
    sells_spells: bool = False  # UFR-14

    @property
    def centre(self) -> Post:
        return self.posts[0]

    @property
    def major(self) -> bool:
        return self.size is Terrain.MAJOR_CITY


class Ferry(Struct, frozen=True):
    name: str
    ports: tuple[Post, Post]
    price: int
    channel: bool = False  # ER-40

    def far(self, port: Post) -> Post:
        return self.ports[1] if port == self.ports[0] else self.ports[0]


class Tunnel(Struct, frozen=True):
    name: str
    surface: Post
    underground: Post


class MagicLink(Struct, frozen=True):
    cities: tuple[str, str]
    rainbow: bool = False  # opened by the Rainbow Bridge (ID-61), not from the start


class Good(Struct, frozen=True):
    name: str
    chips: int
    symbol: str  # goods of the two realms with one symbol are the same good (UFR-12); it picks the icon too


class Demand(Struct, frozen=True):
    load: str
    city: str
    payoff: int


class Course(Struct, frozen=True):
    """A river as drawn, from source to mouth. It crosses just the gaps that name it."""

    name: str
    points: tuple[Point, ...]
    underground: bool = False


class Caption(Struct, frozen=True):
    """A name lettered on the board."""

    text: str
    at: Point
    kind: str  # "region", "sea", "range" or "country"
    angle: float = 0  # degrees clockwise


Outline = tuple[Point, ...]
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Art(Struct, frozen=True):
    """The drawing under the mileposts, already smooth. No rule reads it."""

    frame: Box = (0, 0, 0, 0)  # the surface map; land that runs off the board reaches past it
    inset: Box | None = None  # the Underground, outside the frame
    land: tuple[Outline, ...] = ()
    lakes: tuple[Outline, ...] = ()
    rivers: tuple[Course, ...] = ()
    captions: tuple[Caption, ...] = ()
    north: float = 0  # degrees clockwise from up


def _graph_of(posts: Iterable[Post], pairs: Iterable[tuple[Post, Post]]) -> nx.Graph[Post]:
    import networkx as nx  # slow to import, and reading a pack or a save needs no graph

    graph: nx.Graph[Post] = nx.Graph()
    graph.add_nodes_from(posts)
    graph.add_edges_from(pairs)
    return graph


@dataclass(frozen=True, eq=False)
class Board:
    name: str
    realm: Realm
    posts: tuple[Milepost, ...]  # land mileposts and sea points
    gaps: dict[Section, Gap]  # all neighbouring land pairs, city interiors too, but no ferry's two ports
    cities: dict[str, City]
    goods: dict[str, Good]
    cards: dict[int, tuple[Demand, ...]]  # by card number, from 1 up
    ports: dict[Post, str] = field(default_factory=dict)  # sea or ferry ports, each with a name of its own
    ferries: tuple[Ferry, ...] = ()
    sea_links: tuple[tuple[Post, Post], ...] = ()  # sea point to sea point, and port to sea point
    corners: dict[str, Post] = field(default_factory=dict)  # "North", "East", "West"
    tunnels: tuple[Tunnel, ...] = ()
    magic_links: tuple[MagicLink, ...] = ()
    art: Art = field(default_factory=Art)
    events: tuple[BoardEvent, ...] | None = None  # None: it plays with its realm's printed cards (UFR-54)

    @cached_property
    def graph(self) -> nx.Graph[Post]:
        """The land mileposts, with an edge for each gap."""
        land = (post for post, milepost in enumerate(self.posts) if milepost.terrain is not Terrain.SEA)
        return _graph_of(land, map(ends, sorted(self.gaps)))

    @cached_property
    def sea(self) -> nx.Graph[Post]:
        """The sea points and their ports."""
        return _graph_of([*self.ports, *self.corners.values()], sorted(self.sea_links))

    @cached_property
    def neighbours(self) -> tuple[tuple[Post, ...], ...]:
        """`graph` as an array, for the hot searches."""
        return self._rows(map(ends, sorted(self.gaps)))

    @cached_property
    def sea_neighbours(self) -> tuple[tuple[Post, ...], ...]:
        """The same of `sea`."""
        return self._rows(sorted(self.sea_links))

    def _rows(self, pairs: Iterable[tuple[Post, Post]]) -> tuple[tuple[Post, ...], ...]:
        links = links_of(pairs)
        return tuple(tuple(links[post]) for post in range(len(self.posts)))

    @cached_property
    def waters(self) -> frozenset[Post]:
        """Where a ship can be."""
        return frozenset(self.ports).union(self.corners.values(), *self.sea_links)

    @cached_property
    def city_at(self) -> dict[Post, City]:
        return {post: city for city in self.cities.values() for post in city.posts}

    @cached_property
    def major_at(self) -> dict[Post, City]:
        return {post: city for post, city in self.city_at.items() if city.major}

    @cached_property
    def majors(self) -> tuple[City, ...]:
        return tuple(city for city in self.cities.values() if city.major)

    @cached_property
    def ferry_at(self) -> dict[Post, Ferry]:
        return {port: ferry for ferry in self.ferries for port in ferry.ports}

    @cached_property
    def tunnel_end(self) -> dict[Post, Post]:
        """Each entrance's twin."""
        down = {tunnel.surface: tunnel.underground for tunnel in self.tunnels}
        return down | {below: above for above, below in down.items()}

    @cached_property
    def sources(self) -> dict[str, tuple[City, ...]]:
        """The cities that supply each good."""
        cities = self.cities.values()
        return {good: tuple(city for city in cities if good in city.goods) for good in self.goods}

    @cached_property
    def alone(self) -> Board:
        """As it is shown in a game with no cross-over: without corners, exchanges and spell sellers."""
        cities = {
            name: replace(city, exchange=False, sells_spells=False) for name, city in self.cities.items()
        }
        if not self.corners and cities == self.cities:
            return self
        return dataclasses.replace(self, cities=cities, corners={})

    def within(self, posts: Iterable[Post], steps: int, by_sea: bool = False) -> dict[Post, int]:
        """The mileposts that near to these, each with its distance: over gaps and, `by_sea`, sea links."""
        if by_sea:
            return steps_from(posts, lambda post: self.neighbours[post] + self.sea_neighbours[post], steps)
        return steps_from(posts, self.neighbours.__getitem__, steps)

    def inside_city(self, a: Post, b: Post) -> bool:
        """Whether both belong to one major city."""
        return a in self.major_at and self.major_at[a] is self.major_at.get(b)

    def place(self, post: Post) -> str:
        """A milepost in words."""
        if post in self.city_at:
            return self.city_at[post].name
        if post in self.ports:
            return self.ports[post]
        for tunnel in self.tunnels:
            if post in (tunnel.surface, tunnel.underground):
                return f"the {tunnel.name} tunnel"
        x, y = self.posts[post].at

        def away(city: City) -> tuple[bool, float]:
            there = self.posts[city.centre]
            elsewhere = there.underground != self.posts[post].underground  # the inset lies beside the map
            return elsewhere, (there.at[0] - x) ** 2 + (there.at[1] - y) ** 2

        kind = "the sea" if self.posts[post].terrain is Terrain.SEA else "a milepost"
        return f"{kind} near {min(self.cities.values(), key=away).name}"
