"""The part of a board that an event reaches. A name that a board lacks reaches nothing."""

from functools import lru_cache

from msgspec import Struct

from ufr_desktop.boards.model import Board, Post, Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import folded


class EventArea(Struct, frozen=True):
    """Everything within `radius` of the cities, seas or terrain, and all of the regions."""

    radius: int = 0
    cities: tuple[str, ...] = ()
    seas: tuple[str, ...] = ()
    terrain: Terrain | None = None
    regions: tuple[str, ...] = ()
    underground: bool = False


@lru_cache(maxsize=256)
def posts_in(board: Board, area: EventArea) -> frozenset[Post]:
    cities, seas, regions = (
        {folded(name) for name in names} for names in (area.cities, area.seas, area.regions)
    )
    posts = list(enumerate(board.posts))
    centres = [city.centre for city in board.cities.values() if folded(city.name) in cities]
    centres += [post for post, milepost in posts if milepost.terrain is area.terrain]
    inside = _within(board, centres, area.radius)
    if seas:
        shore = [post for post, milepost in posts if any(folded(sea) in seas for sea in milepost.seas)]
        inside |= _within(board, shore, area.radius - 1)  # ER-57: the shore is at distance 1
    if regions:
        named = {milepost.region for milepost in board.posts}
        wanted = {region for region in named if folded(region) in regions}
        inside |= {post for post, milepost in posts if milepost.region in wanted and not milepost.underground}
    if area.underground:
        inside |= {post for post, milepost in posts if milepost.underground}
    return frozenset(inside)


def _within(board: Board, centres: list[Post], radius: int) -> set[Post]:
    """ID-64, ER-56: as a train moves. It gets to sea, and so to further ports, only through a port."""
    if not centres or radius == 0:
        return set(centres)
    by_land = set(board.within(centres, radius))
    if board.realm is Realm.EURORAILS or by_land.isdisjoint(board.ports):
        return by_land
    return by_land | (board.within(centres, radius, by_sea=True).keys() & board.waters)
