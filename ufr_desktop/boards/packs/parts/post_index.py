"""The mileposts of a pack that is being read: their numbers, and finding one from how it is written."""

from collections.abc import Mapping

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Post, Terrain
from ufr_desktop.boards.packs.grid import GridSpot, parse_spot
from ufr_desktop.boards.packs.problems import quoted
from ufr_desktop.boards.packs.tables import Path, Tables


class PostIndex:
    """Saves refer to mileposts by number, so this order is part of the format.

    The surface comes first, row by row from the top and left to right, sea points included. The
    Underground follows in the same way, and then the strait points as board.toml lists them.
    """

    def __init__(self, terrain: Mapping[GridSpot, Terrain]) -> None:
        self.spots = sorted(terrain)
        self.terrain = [terrain[spot] for spot in self.spots]
        self.post_at = {spot: post for post, spot in enumerate(self.spots)}
        self.straits: dict[str, Post] = {}
        levels = [
            {spot.cell: post for post, spot in enumerate(self.spots) if spot.underground is below}
            for below in (False, True)
        ]
        self.around = [
            [level[cell] for cell in lattice.around(here) if cell in level]
            for level in levels
            for here in level
        ]
        self.sea = {post for post, kind in enumerate(self.terrain) if kind is Terrain.SEA}

    def add_strait(self, name: str, beside: GridSpot) -> None:
        self.straits[name] = len(self.spots)
        self.sea.add(self.straits[name])
        self.spots.append(beside)
        self.terrain.append(Terrain.SEA)
        self.around.append([])

    def is_sea(self, post: Post) -> bool:
        return post in self.sea

    def spot(self, tables: Tables, path: Path, written: str) -> GridSpot | None:
        spot = parse_spot(written)
        if spot is None:
            tables.complain((*path, written), f'{quoted(written)} is not a column and a row, as in "12,4"')
        return spot

    def point(self, tables: Tables, path: Path, written: str) -> Post | None:
        """A milepost, sea point or strait point."""
        if written in self.straits:
            return self.straits[written]
        spot = self.spot(tables, path, written)
        if spot is not None and spot not in self.post_at:
            tables.complain((*path, written), f"{path[-1]}: terrain.txt has nothing at {spot}")
        return None if spot is None else self.post_at.get(spot)

    def land(self, tables: Tables, path: Path, written: str) -> Post | None:
        post = self.point(tables, path, written)
        if post is not None and self.is_sea(post):
            tables.complain((*path, written), f"{path[-1]}: {written} is a sea point, and must be land")
            return None
        return post
