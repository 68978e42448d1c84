"""Events for a board: on its own rivers, coasts and cities, and in proportion to its deck (UFR-54)."""

import dataclasses
import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import networkx as nx
from msgspec.structs import replace

from ufr_desktop.boards import lattice
from ufr_desktop.boards.event_kinds import KINDS, MOST_EVENTS, BoardEvent, EventKind
from ufr_desktop.boards.lattice import Cell
from ufr_desktop.boards.model import Board, City, Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.event_cards import EVENT_CARDS
from ufr_desktop.mapmaking.dealing import RECIPES

_PRINTED_MILEPOSTS = 2500  # events reach less far on a smaller board
_LARGEST_LAKE = 40  # cells; the shore of more water than this is a coast
_COASTS = ("East Coast", "South Coast", "West Coast", "North Coast")


def events_due(realm: Realm, cards: int) -> int:
    """As many to a demand card as the printed deck has."""
    return min(round(cards * len(EVENT_CARDS[realm]) / RECIPES[realm].cards), MOST_EVENTS)


def with_own_events(board: Board) -> Board:
    """The board with events dealt for it, and with its coasts named if none is."""
    if not any(post.seas for post in board.posts):
        names = coast_names(board)
        posts = tuple(
            replace(post, seas=(names[post.cell],))
            if post.cell in names and not post.underground and post.terrain is not Terrain.SEA
            else post
            for post in board.posts
        )
        board = dataclasses.replace(board, posts=posts)
    return dataclasses.replace(board, events=deal_events(board))


def coast_names(board: Board) -> dict[Cell, str]:
    """The mileposts beside open water, named for their side of the land."""
    land = {post.cell for post in board.posts if post.terrain is not Terrain.SEA and not post.underground}
    if not land:
        return {}
    left, top, right, bottom = board.art.frame
    water: nx.Graph[Cell] = nx.Graph()
    for row in range(math.ceil(top / lattice.ROW_HEIGHT), math.floor(bottom / lattice.ROW_HEIGHT) + 1):
        columns = range(math.ceil(left + 0.55 - row % 2 / 2), math.floor(right - 0.55 - row % 2 / 2) + 1)
        if top + 0.55 < row * lattice.ROW_HEIGHT < bottom - 0.55:
            water.add_nodes_from((column, row) for column in columns if (column, row) not in land)
    water.add_edges_from([(a, b) for a in water for b in lattice.around(a) if b in water])
    seas = [part for part in nx.connected_components(water) if len(part) > _LARGEST_LAKE]
    shore = land & {beside for sea in seas for cell in sea for beside in lattice.around(cell)}
    middle_x, middle_y = map(statistics.fmean, zip(*map(lattice.point, land), strict=True))

    def side(cell: Cell) -> str:
        x, y = lattice.point(cell)
        bearing = math.degrees(math.atan2(y - middle_y, x - middle_x)) - board.art.north
        return _COASTS[round(bearing / 90) % 4]

    return {cell: side(cell) for cell in shore}


def deal_events(board: Board) -> tuple[BoardEvent, ...]:
    """One of each sort in turn, so that even a few are varied. Each hits something."""
    dealer = _EventDealer(board)
    sorts = (dealer.floods(), dealer.attacks(), dealer.gales(), dealer.unrest(), dealer.weather())
    in_turn = chain.from_iterable(zip_longest(*sorts, dealer.wonders(), dealer.perils_at_sea()))
    bridge = [_event(EventKind.RAINBOW)] if any(link.rainbow for link in board.magic_links) else []
    events = [*bridge, *filter(None, in_turn)]
    due = events_due(board.realm, len(board.cards))
    again = [event for event in events if KINDS[event.kind].places and not KINDS[event.kind].once]
    while again and len(events) < due:
        events += again
    return tuple(sorted(events[:due], key=lambda event: list(KINDS).index(event.kind)))


def _event(kind: EventKind, title: str = "") -> BoardEvent:
    return BoardEvent(kind, title or KINDS[kind].title)


def _hands(names: Sequence[str], count: int) -> list[tuple[str, ...]]:
    """The names, dealt round to as many as get one."""
    return [tuple(names[first::count]) for first in range(min(count, len(names)))]


class _EventDealer:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._fantasy = board.realm is Realm.IRON_DRAGON
        self._scale = min(1.0, math.sqrt(len(board.graph) / _PRINTED_MILEPOSTS))
        self._terrain = Counter(post.terrain for post in board.posts)
        self._cities = sorted(board.cities.values(), key=lambda city: (not city.major, city.name))

    def _near(self, kind: EventKind, radius: int, *cities: str, title: str = "") -> BoardEvent:
        return replace(_event(kind, title), cities=cities, radius=max(2, round(radius * self._scale)))

    def _amid(self, city: City, *kinds: Terrain) -> int:
        return sum(self._board.posts[post].terrain in kinds for post in self._board.within([city.centre], 4))

    def floods(self) -> Iterator[BoardEvent]:
        lengths = Counter(river for gap in self._board.gaps.values() for river in gap.rivers)
        longest = sorted(lengths, key=lambda river: (-lengths[river], river))
        for rivers in _hands(longest[: 9 if self._fantasy else 3], 3):
            yield replace(_event(EventKind.FLOOD), rivers=rivers)

    def attacks(self) -> Iterator[BoardEvent]:
        titles = ("Brigands", "Dragons Attack", "Trolls on the Line", "Goblin Raid") if self._fantasy else ()
        names = [city.name for city in self._cities]
        for number, cities in enumerate(_hands(names[: max(5, len(names) // 2)][:30], 5)):
            yield self._near(EventKind.ATTACK, 3, *cities, title="".join(titles[number : number + 1]))

    def gales(self) -> Iterator[BoardEvent]:
        posts = self._board.posts
        shores = Counter(sea for post in posts for sea in post.seas)
        ferried = Counter(sea for port in self._board.ferry_at for sea in posts[port].seas)
        seas = sorted(shores, key=lambda sea: (-ferried[sea], -shores[sea], sea))
        for number, sea in enumerate(seas[:4]):
            kind = EventKind.FERRY_GALE if ferried and not number and not self._fantasy else EventKind.GALE
            yield replace(_event(kind), seas=(sea,), radius=max(2, round(4 * self._scale)))

    def unrest(self) -> Iterator[BoardEvent]:
        yield _event(EventKind.TAX, "War Tax" if self._fantasy else "Excess Profits Tax")
        inland = {city.inland for city in self._cities}
        if True in inland:
            yield _event(EventKind.INLAND_STRIKE)
        yield _event(EventKind.FOREMAN_STRIKE if self._fantasy else EventKind.WILDCAT)
        if False in inland and not self._fantasy:
            yield _event(EventKind.DOCK_STRIKE)

    def weather(self) -> Iterator[BoardEvent]:
        heights = {city.name: self._amid(city, Terrain.MOUNTAIN, Terrain.ALPINE) for city in self._cities}
        highest = sorted(heights, key=lambda name: -heights[name])
        for number, name in enumerate(name for name in highest[:3] if heights[name]):
            alpine = self._amid(self._board.cities[name], Terrain.ALPINE)
            yield self._near(EventKind.ICE_STORM if alpine and not number else EventKind.SNOW, 6, name)
        if highest:
            yield self._near(EventKind.FOG, 4, highest[-1])

    def wonders(self) -> Iterator[BoardEvent]:
        if self._terrain[Terrain.VOLCANO]:
            yield _event(EventKind.ERUPTION)
        if self._terrain[Terrain.DESERT]:
            yield _event(EventKind.SAND_STORM)
        if any(city.near_jungle for city in self._cities):
            yield _event(EventKind.JUNGLE_RAID)
        if self._board.tunnels:
            yield replace(_event(EventKind.ATTACK, "Cave-In"), underground=True)
        if self._fantasy:
            yield from map(_event, (EventKind.WIZARDS_STRIKE, EventKind.ROGUE_MAGIC))

    def perils_at_sea(self) -> Iterator[BoardEvent]:
        board = self._board
        if not (self._fantasy and board.ports):
            return
        yield _event(EventKind.PIRATES)
        harbours = (city for city in self._cities if board.ports.keys() & board.within([city.centre], 2))
        if harbour := next(harbours, None):
            yield self._near(EventKind.SEA_MONSTER, 15, harbour.name)
        yield _event(EventKind.SEA_STORM)
