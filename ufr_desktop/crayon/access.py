"""Limits on track at cities, ports and tunnels, and the room that must be left for rivals."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ufr_desktop.boards.model import Board, Post, Section, Terrain, ends, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import ferries
from ufr_desktop.crayon.memo import remembered
from ufr_desktop.crayon.network import posts_touched
from ufr_desktop.crayon.options import MOST_COMPANIES
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.view import View

Track = dict[Section, int]


@dataclass(frozen=True, eq=False)
class Place:
    """A row of ID-21; ER-24 to ER-26."""

    name: str
    posts: tuple[Post, ...]
    gaps: tuple[Section, ...]  # those that lead out of it
    companies: int | None  # how many may have track there
    sections: int | None  # for each of them
    guaranteed: int  # how many must be able to get in

    def owners(self, track: Track) -> list[int]:
        return [owner for gap in self.gaps if (owner := track.get(gap, NOBODY)) != NOBODY]

    def free_gaps(self, track: Track) -> list[Section]:
        return [gap for gap in self.gaps if gap not in track]

    def owed(self, track: Track, active: list[int]) -> tuple[int, list[int]]:
        """How many guaranteed places are unfilled, and who could fill them."""
        present = set(self.owners(track))
        absent = [company for company in active if company not in present]
        return max(min(self.guaranteed - len(present), len(absent)), 0), absent

    def full_for(self, track: Track, company: int) -> bool:
        present = set(self.owners(track))
        return self.companies is not None and company not in present and len(present) >= self.companies


_CITY_LIMITS: dict[Terrain, tuple[int | None, int | None, int]] = {
    Terrain.SMALL_CITY: (2, 3, 2),
    Terrain.MEDIUM_CITY: (3, 3, 3),
    Terrain.MAJOR_CITY: (None, None, MOST_COMPANIES),
}


@lru_cache(maxsize=16)
def places(board: Board) -> dict[Post, Place]:
    found: dict[Post, Place] = {}

    def add(posts: tuple[Post, ...], companies: int | None, sections: int | None, guaranteed: int) -> None:
        gaps = tuple(section(a, b) for a in posts for b in board.neighbours[a] if b not in posts)
        place = Place(board.place(posts[0]), posts, gaps, companies, sections, guaranteed)
        found.update(dict.fromkeys(posts, place))

    for port in board.ports:
        add((port,), 2, None, 2)
    for entrance in board.tunnel_end:
        add((entrance,), None, 3, 3)
    for city in board.cities.values():
        add(city.posts, *_CITY_LIMITS[city.size])
    return found


def barred_at(view: View, realm: Realm, company: int, post: Post, track: Track) -> Refusal | None:
    """Why the company may have no further section at this milepost, if it may not."""
    place = places(view.boards[realm]).get(post)
    if place is None:
        return None
    dragon = realm is Realm.IRON_DRAGON
    owners = place.owners(track)
    if place.full_for(track, company):
        reason = f"Only {place.companies} companies may have track at {place.name}."
        return Refusal("ID-21" if dragon else "ER-24", reason)
    if place.sections is not None and owners.count(company) >= place.sections:
        reason = f"A company may have only {place.sections} sections at {place.name}."
        return Refusal("ID-21" if dragon else "ER-25", reason)
    # ID-22, ER-27. A company that is owed a place uses its own gap, and so takes none from the others.
    owed, absent = place.owed(track, view.active)
    if owed and company not in absent and len(place.free_gaps(track)) <= owed:
        reason = f"That would leave another company no way into {place.name}."
        return Refusal("ID-22" if dragon else "ER-26", reason)
    return None


def require_no_blocking(before: View, after: View, built: Iterable[tuple[Post, Post]]) -> None:
    """The tests that look beyond one place."""
    if before.realm is Realm.IRON_DRAGON:
        if any(post in before.board.tunnel_end for pair in built for post in pair):
            for company in sorted(_without_tunnel(after) - _without_tunnel(before)):
                raise Refusal("ID-22", f"That would leave {before.name(company)} no way through any tunnel.")
    elif after.railway.ferries != before.railway.ferries or any(_divides(after, *pair) for pair in built):
        already = _cut_off(before)
        for place in _cut_off(after):
            if place not in already:
                raise Refusal("ER-27", f"That would cut another company off from {place.name}.")


def _without_tunnel(view: View) -> set[int]:
    """ID-22: each company needs a tunnel whose two ends have its track or a free gap."""
    track, at = view.land.track, places(view.board)

    def usable(post: Post, company: int) -> bool:
        return company in at[post].owners(track) or bool(at[post].free_gaps(track))

    return {
        company
        for company in view.active
        if not any(
            usable(it.surface, company) and usable(it.underground, company) for it in view.board.tunnels
        )
    }


def _divides(view: View, a: Post, b: Post) -> bool:
    """Whether the unbuilt gaps no longer lead from one end of a new section to the other."""
    neighbours, track, major_at = view.board.neighbours, view.land.track, view.board.major_at
    sides = (({a}, deque([a])), ({b}, deque([b])))
    while all(queue for _, queue in sides):
        for (seen, queue), (theirs, _) in (sides, sides[::-1]):
            post = queue.popleft()
            for other in neighbours[post]:
                inside = post in major_at and other in major_at
                if other not in seen and not inside and section(post, other) not in track:
                    if other in theirs:
                        return False
                    seen.add(other)
                    queue.append(other)
    return True


@remembered
def _cut_off(view: View) -> tuple[Place, ...]:
    """ER-27: the places that too few of the absent companies can still reach."""
    track, active = view.land.track, view.active
    ways = _unbuilt_ways(view.board, track)
    starts = {company: _starts_that_reach(view, company, ways) for company in active}
    short = []
    for place in dict.fromkeys(places(view.board).values()):
        owed, absent = place.owed(track, active)
        outside = [post for gap in place.free_gaps(track) for post in ends(gap) if post not in place.posts]
        approaches = [*outside, *place.posts]
        able = sum(any(starts[it].get(post, set()) - {place.name} for post in approaches) for it in absent)
        if able < owed:
            short.append(place)
    return tuple(short)


@lru_cache(maxsize=16)
def _buildable_ways(board: Board) -> tuple[frozenset[Post], ...]:
    """From each milepost of an empty board: over a gap outside the major cities, or by ferry."""
    return tuple(
        frozenset(it for it in others if not board.inside_city(post, it))
        | ({board.ferry_at[post].far(post)} if post in board.ferry_at else set())
        for post, others in enumerate(board.neighbours)
    )


def _unbuilt_ways(board: Board, track: Track) -> list[frozenset[Post]]:
    ways = list(_buildable_ways(board))
    for a, b in map(ends, track):
        ways[a] -= {b}
        ways[b] -= {a}
    return ways


def _starts_that_reach(view: View, company: int, ways: list[frozenset[Post]]) -> dict[Post, set[str]]:
    """For each milepost, where the company could build to it from: major cities, and "" for its track."""
    board, track, at = view.board, view.land.track, places(view.board)
    own = posts_touched(view.land, company)
    shut = {post for post, place in at.items() if place.full_for(track, company)}
    shut |= {port for port, ferry in board.ferry_at.items() if ferries.no_place(view, company, ferry)}
    origins = {post: city.name for post, city in board.major_at.items()} | dict.fromkeys(own, "")
    found: dict[Post, set[str]] = {}
    for first in origins:
        if first in found:
            continue
        starts = found[first] = set[str]()
        frontier = [first]
        while frontier:
            post = frontier.pop()
            if post in origins:
                starts.add(origins[post])
            for other in ways[post]:
                if other not in found and other not in shut:
                    found[other] = starts
                    frontier.append(other)
    return found
