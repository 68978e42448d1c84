"""Which places a company's track joins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ufr_desktop.boards.model import Board, City, Post, ends, graph_of, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.state import RealmState
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.view import View

if TYPE_CHECKING:
    import networkx as nx


def owners_at(board: Board, land: RealmState, post: Post) -> list[int]:
    """The owner of each section that touches the milepost."""
    owners = (land.track.get(section(post, other)) for other in board.neighbours[post])
    return [owner for owner in owners if owner is not None]


def posts_touched(land: RealmState, company: int) -> set[Post]:
    return {post for pair, owner in land.track.items() if owner == company for post in ends(pair)}


def magic_links(view: View, realm: Realm) -> dict[str, list[City]]:
    """ID-59, ID-61, ID-62: where one step of magic leads from each city now."""
    board, links = view.boards[realm], dict[str, list[City]]()
    if Effect.WIZARDS_STRIKE not in restrictions(view, realm).in_force:
        for link in board.magic_links:
            if view.table.lands[realm].rainbow or not link.rainbow:
                a, b = link.cities
                links.setdefault(a, []).append(board.cities[b])
                links.setdefault(b, []).append(board.cities[a])
    return links


def network(view: View, company: int, realm: Realm) -> nx.Graph[Post]:
    """ID-60, ID-77, ER-69: own sections, city interiors, tunnels, magic links and held ferries."""
    board, track = view.boards[realm], view.table.lands[realm].track
    pairs = [ends(pair) for pair, owner in track.items() if owner == company]
    pairs += [(city.centre, post) for city in board.majors for post in city.posts[1:]]
    pairs += [(tunnel.surface, tunnel.underground) for tunnel in board.tunnels]
    pairs += [ferry.ports for ferry in board.ferries if ferries.holds(view.table.companies[company], ferry)]
    for name, cities in magic_links(view, realm).items():
        pairs += [(board.cities[name].centre, far.centre) for far in cities]
    return graph_of(board.major_at, pairs)


def joined_to(view: View, company: int, realm: Realm, start: Post) -> set[Post]:
    """The mileposts that the company's network joins to this one."""
    import networkx as nx

    graph = network(view, company, realm)
    return nx.node_connected_component(graph, start) if start in graph else {start}


def cities_joined(view: View, company: int, realm: Realm) -> list[City]:
    """The most major cities that one network of the company's joins."""
    import networkx as nx

    majors, touched = view.boards[realm].majors, posts_touched(view.table.lands[realm], company)
    graph = network(view, company, realm)
    served = (city for city in majors if not touched.isdisjoint(city.posts))
    parts = (nx.node_connected_component(graph, city.centre) for city in served)
    return max(([city for city in majors if city.centre in part] for part in parts), key=len, default=[])
