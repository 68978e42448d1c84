"""A board compiled to arrays. Its land mileposts are the nodes, numbered from 0."""

import math
from functools import lru_cache

import numpy as np

from ufr_desktop.boards.model import Board, Post, Terrain, ends
from ufr_desktop.bots.crayon.graph.distances import Grid
from ufr_desktop.crayon.prices import Race, milepost_price, water_surcharge
from ufr_desktop.crayon.sea import seafaring

BARRED = 500  # the price of a section that cannot be built
DIRECTIONS = 6


class BoardArrays:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.posts = [
            post for post, milepost in enumerate(board.posts) if milepost.terrain is not Terrain.SEA
        ]
        self.node = {post: node for node, post in enumerate(self.posts)}
        self.size = len(self.posts)
        self.to = np.tile(np.arange(self.size), (DIRECTIONS, 1))  # itself, where there is no neighbour
        self.direction: dict[tuple[int, int], int] = {}
        for node, post in enumerate(self.posts):
            for other in board.neighbours[post]:
                self._join(node, self.node[other])
        city = np.full(self.size, -1)
        for number, major in enumerate(board.majors):
            city[[self.node[post] for post in major.posts]] = number
        self.major = city >= 0
        self.gap = self.to != np.arange(self.size)
        self.interior = self.gap & self.major & (city[self.to] == city)
        self.underground = np.array([board.posts[post].underground for post in self.posts])
        self.spots = np.array([board.posts[post].at for post in self.posts])
        self.cities = sorted(board.cities)
        towns = np.array([board.posts[board.cities[name].centre].at for name in self.cities])
        self.spread = float(np.linalg.norm(towns[:, None] - towns, axis=2).mean())  # between two cities
        wet = [ends(pair) for pair, gap in board.gaps.items() if gap.rivers or gap.inlet]
        crossings = [(self.node[a], self.node[b]) for pair in wet for a, b in (pair, pair[::-1])]
        self._wet = [(pair, self.direction[pair]) for pair in crossings]
        self._water: dict[Race | None, Grid] = {}
        self._terrain_prices: dict[Race | None, Grid] = {}

    def _join(self, node: int, other: int) -> None:
        """Keep each compass direction in one row, so that a sweep carries distances the same way."""
        (x, y), (far_x, far_y) = (self.board.posts[self.posts[end]].at for end in (node, other))
        row = round(math.atan2(far_y - y, far_x - x) / math.tau * DIRECTIONS) % DIRECTIONS
        if self.to[row, node] != node:
            row = self.to[:, node].tolist().index(node)
        self.to[row, node] = other
        self.direction[node, other] = row

    def terrain_prices(self, race: Race | None) -> Grid:
        """The price of building to each node."""
        if race not in self._terrain_prices:
            self._terrain_prices[race] = np.array(
                [milepost_price(self.board, post, race) for post in self.posts], np.int16
            )
        return self._terrain_prices[race]

    def water(self, race: Race | None) -> Grid:
        """The surcharge in each direction from each node."""
        if race not in self._water:
            found = self._water[race] = np.zeros(self.to.shape, np.int16)
            for (node, other), row in self._wet:
                found[row, node] = water_surcharge(self.board, self.posts[node], self.posts[other], race)
        return self._water[race]

    def price(self, sections: list[tuple[int, int]], race: Race | None) -> int:
        """Of these sections on an empty board."""
        rows, starts = [self.direction[pair] for pair in sections], [start for start, _ in sections]
        return int(
            self.water(race)[rows, starts].sum() + self.terrain_prices(race)[self.to[rows, starts]].sum()
        )

    def nearest(self, post: Post) -> int:
        """The node of a milepost or, for a sea point, of the land nearest to it."""
        if post in self.node:
            return self.node[post]
        return int(((self.spots - self.board.posts[post].at) ** 2).sum(axis=1).argmin())

    def voyages(self, start: Post) -> list[tuple[Post, int]]:
        """The other ports that a ship can reach from a port or sea point, each with its steps."""
        if not self.board.sea_links:
            return []
        steps = ((port, seafaring.steps_to(self.board, port).get(start)) for port in sorted(self.board.ports))
        return [(port, count) for port, count in steps if count]


@lru_cache(maxsize=8)
def arrays_of(board: Board) -> BoardArrays:
    return BoardArrays(board)
