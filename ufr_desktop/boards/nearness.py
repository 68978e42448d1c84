"""Which cities lie inland or near jungle, where the pack does not say."""

from collections.abc import Iterable

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Board, Milepost, Terrain, ends
from ufr_desktop.core.realm import Realm


def inland_cities(board: Board) -> set[str]:
    """More than 3 from every coast, where a coastal milepost is 0 (ID-73) or 1 (ER-57)."""
    if board.realm is Realm.EURORAILS:
        return set(board.cities) - _cities_within(board, 2, (post for post in board.posts if post.seas))
    sea = {post.cell for post in board.posts if post.terrain is Terrain.SEA}
    coast = [
        post
        for post in board.posts
        if post.terrain is not Terrain.SEA and not sea.isdisjoint(lattice.around(post.cell))
    ]
    coast += [board.posts[end] for pair, gap in board.gaps.items() if gap.inlet for end in ends(pair)]
    return set(board.cities) - _cities_within(board, 3, coast)


def jungle_cities(board: Board) -> set[str]:
    """Within 3 of jungle (ID-73)."""
    return _cities_within(board, 3, (post for post in board.posts if post.terrain is Terrain.JUNGLE))


def _cities_within(board: Board, steps: int, posts: Iterable[Milepost]) -> set[str]:
    targets = {post.cell for post in posts if not post.underground}
    near = set()
    for city in board.cities.values():
        cells = {board.posts[post].cell for post in city.posts if not board.posts[post].underground}
        for _ in range(steps):
            cells |= {beside for cell in cells for beside in lattice.around(cell)}
        if cells & targets:
            near.add(city.name)
    return near
