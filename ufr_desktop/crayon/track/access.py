"""Limits on track at cities, ports and tunnels, and the room that must be left for rivals."""

from dataclasses import dataclass
from functools import lru_cache

from ufr_desktop.boards.model import Board, Post, Section, Terrain, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import MOST_COMPANIES
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.view import View

Track = dict[Section, int]


@dataclass(frozen=True, eq=False)
class AccessLimit:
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

    def full(self, track: Track) -> bool:
        return self.companies is not None and len(set(self.owners(track))) >= self.companies

    def full_for(self, track: Track, company: int) -> bool:
        return self.full(track) and company not in self.owners(track)


_CITY_LIMITS: dict[Terrain, tuple[int | None, int | None, int]] = {
    Terrain.SMALL_CITY: (2, 3, 2),
    Terrain.MEDIUM_CITY: (3, 3, 3),
    Terrain.MAJOR_CITY: (None, None, MOST_COMPANIES),
}


@lru_cache(maxsize=16)
def places(board: Board) -> dict[Post, AccessLimit]:
    found: dict[Post, AccessLimit] = {}

    def add(posts: tuple[Post, ...], companies: int | None, sections: int | None, guaranteed: int) -> None:
        gaps = tuple(section(a, b) for a in posts for b in board.neighbours[a] if b not in posts)
        place = AccessLimit(board.place(posts[0]), posts, gaps, companies, sections, guaranteed)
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


def without_tunnel(view: View, realm: Realm) -> set[int]:
    """ID-22: each company needs a tunnel whose two ends have its track or a free gap."""
    board, track = view.boards[realm], view.table.lands[realm].track
    at = places(board)

    def usable(post: Post, company: int) -> bool:
        return company in at[post].owners(track) or bool(at[post].free_gaps(track))

    return {
        company
        for company in view.active
        if not any(usable(way.surface, company) and usable(way.underground, company) for way in board.tunnels)
    }
