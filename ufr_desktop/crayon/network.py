"""Which places a company's track joins."""

from collections.abc import Iterator

from ufr_desktop.boards.model import Board, City, Post, ends, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import ferries
from ufr_desktop.crayon.event_cards import Effect
from ufr_desktop.crayon.restrictions import restrictions
from ufr_desktop.crayon.state import Land
from ufr_desktop.crayon.view import View


def owners_at(board: Board, land: Land, post: Post) -> list[int]:
    """The owner of each section that touches the milepost."""
    owners = (land.track.get(section(post, other)) for other in board.neighbours[post])
    return [owner for owner in owners if owner is not None]


def posts_touched(land: Land, company: int) -> set[Post]:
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


def joined_to(view: View, company: int, realm: Realm, start: Post) -> set[Post]:
    """ID-60, ID-77, ER-69: own sections, city interiors, tunnels, magic links and held ferries."""
    board, track = view.boards[realm], view.table.lands[realm].track
    links = magic_links(view, realm)

    def onward(post: Post) -> Iterator[Post]:
        yield from (other for other in board.neighbours[post] if track.get(section(post, other)) == company)
        if city := board.major_at.get(post):
            yield from city.posts
        if city := board.city_at.get(post):
            yield from (far.centre for far in links.get(city.name, ()))
        if post in board.tunnel_end:
            yield board.tunnel_end[post]
        if (ferry := board.ferry_at.get(post)) and ferries.holds(view.table.companies[company], ferry):
            yield ferry.far(post)

    reached, frontier = {start}, [start]
    while frontier:
        for post in onward(frontier.pop()):
            if post not in reached:
                reached.add(post)
                frontier.append(post)
    return reached


def cities_joined(view: View, company: int, realm: Realm) -> list[City]:
    """The most major cities that one network of the company's joins."""
    majors = view.boards[realm].majors
    touched = posts_touched(view.table.lands[realm], company)
    best: list[City] = []
    seen: set[Post] = set()
    for city in majors:
        if city.centre not in seen and not touched.isdisjoint(city.posts):
            reached = joined_to(view, company, realm, city.centre)
            seen |= reached
            best = max(best, [it for it in majors if it.centre in reached], key=len)
    return best
