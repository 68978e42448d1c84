"""What stays of a restarting company's track: each rival chooses among the lines it depends on (ER-75)."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct

from ufr_desktop.boards.model import Post, Section, ends, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.actions import KeepTrack
from ufr_desktop.crayon.events import TrackKept
from ufr_desktop.crayon.state import NOBODY, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track.network import joined_to, posts_touched
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import FREE, Plan, View

if TYPE_CHECKING:
    import networkx as nx


class Lifeline(Struct, frozen=True):
    """A way that the deciding company would lose."""

    to: str  # where it leads, in words
    posts: tuple[Post, ...]
    sections: tuple[Section, ...]  # those of it that are being given up
    ferries: tuple[str, ...]


def lifelines(view: View) -> list[Lifeline]:
    """The train's way home, then the ways to the company's own track and to the cities of its demands."""
    if view.realm not in view.company.railways:
        return []
    rails = Rails(view.in_fair_weather(), view.me, view.realm)
    graph = _railways(rails)
    found: dict[tuple[frozenset[Section], tuple[str, ...]], Lifeline] = {}
    for to, posts in (*_way_home(rails, graph), *_ways_of_business(rails, graph)):
        doomed = [(a, b) for a, b in pairwise(posts) if graph[a][b]["doomed"]]
        sections = tuple(section(a, b) for a, b in doomed if not graph[a][b]["ferry"])
        ferries = tuple(graph[a][b]["ferry"] for a, b in doomed if graph[a][b]["ferry"])
        if doomed:
            found.setdefault((frozenset(sections), ferries), Lifeline(to, tuple(posts), sections, ferries))
    return list(found.values())


def keeping(lines: Collection[Lifeline]) -> KeepTrack:
    sections = {pair for line in lines for pair in line.sections}
    ferries = {ferry for line in lines for ferry in line.ferries}
    return KeepTrack(tuple(sorted(sections)), tuple(sorted(ferries)))


def offer(builder: StateBuilder) -> None:
    """Only a rival that depends on something is asked."""
    if lifelines(builder):
        builder.done(Task(TaskKind.KEEP_TRACK, builder.me, builder.realm))
    else:
        builder.done()


def check_keep(view: View, action: KeepTrack) -> Plan:
    most = keeping(lifelines(view))
    if not (set(action.sections) <= set(most.sections) and set(action.ferries) <= set(most.ferries)):
        raise Refusal("ER-75", "You may keep only track and ferries that you depend on.")
    return FREE


def keep(builder: StateBuilder, action: KeepTrack, plan: Plan) -> None:
    land, kept, ferries = builder.land, dict.fromkeys(action.sections, NOBODY), sorted(set(action.ferries))
    builder.set_land(track=land.track | kept, free_ferries=(*land.free_ferries, *ferries))
    parts = [counted(len(kept), "section")] if kept else []
    what = listed([*parts, *(f"the {ferry} ferry" for ferry in ferries)]) or "none"
    text = f"{builder.company.name} keeps {what} of {builder.name(builder.play.company)}'s railway."
    builder.emit(TrackKept(sections=tuple(map(ends, kept)), ferries=tuple(ferries)), text)
    builder.done()


def clear(builder: StateBuilder) -> None:
    take_up(builder)
    builder.done()


def take_up(builder: StateBuilder) -> None:
    """The rest goes, but for the sections at a train's milepost outside a major city."""
    leaver, land = builder.play.company, builder.land
    railways = (company.railways.get(builder.realm) for company in builder.table.companies)
    trains = {railway.train.at for railway in railways if railway and not railway.train.aboard}
    occupied = trains - set(builder.board.major_at)
    track = {pair: owner for pair, owner in land.track.items() if owner != leaver}
    track |= {pair: NOBODY for pair in land.track if pair not in track and occupied.intersection(ends(pair))}
    washouts = {pair: washout for pair, washout in land.washouts.items() if washout.owner != leaver}
    builder.set_land(track=track, washouts=washouts)
    builder.set_railway(leaver, ferries=())


def _railways(rails: Rails) -> "nx.Graph[Post]":
    """Every way that a train can go. A doomed step weighs more than any detour."""
    import networkx as nx

    board, leaver = rails.board, rails.view.play.company
    graph: nx.Graph[Post] = nx.Graph()

    def join(a: Post, b: Post, doomed: bool, ferry: str = "") -> None:
        graph.add_edge(a, b, doomed=doomed, ferry=ferry, weight=len(board.posts) if doomed else 1)

    graph.add_nodes_from(range(len(board.posts)))
    for post in {*board.city_at, *board.tunnel_end, *(end for pair in rails.track for end in ends(pair))}:
        for other, owner in rails.ways(post):
            join(post, other, owner == leaver)
    for ferry in board.ferries:
        if owners := rails.ferry_owners(ferry):
            join(*ferry.ports, owners == [leaver], ferry.name)
    return graph


def _way_home(rails: Rails, graph: "nx.Graph[Post]") -> Iterator[tuple[str, list[Post]]]:
    """To its own track or a major city or, failing that, a port or a city. The way it faces comes first."""
    board, train = rails.board, rails.view.train
    if train.at is None or train.aboard:
        return
    home = posts_touched(rails.view.land, rails.company) | set(board.major_at)
    for goals in (home, board.ports, board.city_at):
        for heading in (train.came_from, None):
            ways: dict[tuple[Post, Post | None], list[Post]] = {(train.at, heading): [train.at]}
            frontier = list(ways)
            for post, came_from in frontier:
                if post in goals:
                    yield "your train's way home", ways[post, came_from]
                    return
                for other in graph[post]:
                    if (other, post) not in ways and (other != came_from or rails.may_reverse(post)):
                        ways[other, post] = [*ways[post, came_from], other]
                        frontier.append((other, post))


def _ways_of_business(rails: Rails, graph: "nx.Graph[Post]") -> Iterator[tuple[str, list[Post]]]:
    """From the train or, if it is not on the rails, from the company's own track."""
    import networkx as nx

    view, board = rails.view, rails.board
    own = posts_touched(view.land, view.me)
    starts = own if view.train.at is None or view.train.aboard else {view.train.at}
    if not starts:
        return
    far: dict[Post, float]
    paths: dict[Post, list[Post]]
    far, paths = nx.multi_source_dijkstra(graph, sorted(starts))  # type: ignore[assignment]

    def nearest(goals: Iterable[Post]) -> list[Post]:
        reached = sorted((far[goal], goal) for goal in goals if goal in far)
        return paths[reached[0][1]] if reached else []

    left = set(own)
    while left:
        piece = joined_to(view, view.me, view.realm, min(left))
        left -= piece
        if way := nearest(piece & own):
            yield f"your track at {board.place(way[-1])}", way
    for demand in (demand for card in view.railway.hand for demand in board.cards[card]):
        yield f"{demand.city}, which wants {demand.load}", nearest(board.cities[demand.city].posts)
        if way := nearest(post for post, city in board.city_at.items() if demand.load in city.goods):
            yield f"{board.city_at[way[-1]].name}, for {demand.load}", way
