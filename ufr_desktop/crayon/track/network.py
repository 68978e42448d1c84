"""Which places a company's track joins."""

from collections.abc import Callable

from ufr_desktop.boards.model import Board, City, Post, ends, section
from ufr_desktop.boards.steps import links_of, steps_from
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.state import RealmState
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.view import View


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


def _network(view: View, company: int, realm: Realm) -> Callable[[Post], list[Post]]:
    """ID-60, ID-77, ER-69: own sections, city interiors, tunnels, magic links and held ferries."""
    board, track = view.boards[realm], view.table.lands[realm].track
    pairs = [ends(pair) for pair, owner in track.items() if owner == company]
    pairs += [(city.centre, post) for city in board.majors for post in city.posts[1:]]
    pairs += [(tunnel.surface, tunnel.underground) for tunnel in board.tunnels]
    pairs += [ferry.ports for ferry in board.ferries if ferries.holds(view.table.companies[company], ferry)]
    for name, cities in magic_links(view, realm).items():
        pairs += [(board.cities[name].centre, far.centre) for far in cities]
    return links_of(pairs).__getitem__


def joined_to(view: View, company: int, realm: Realm, start: Post) -> set[Post]:
    """The mileposts that the company's network joins to this one."""
    return set(steps_from([start], _network(view, company, realm)))


def cities_joined(view: View, company: int, realm: Realm) -> list[City]:
    """The most major cities that one network of the company's joins."""
    majors, touched = view.boards[realm].majors, posts_touched(view.table.lands[realm], company)
    network, parts = _network(view, company, realm), list[list[City]]()
    for city in majors:
        if not touched.isdisjoint(city.posts) and not any(city in part for part in parts):
            posts = steps_from([city.centre], network)
            parts.append([other for other in majors if other.centre in posts])
    return max(parts, key=len, default=[])
