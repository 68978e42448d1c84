"""A board compiled to arrays. Its land mileposts are the nodes, numbered from 0."""

from functools import lru_cache

import numpy as np

from ufr_desktop.boards.model import Board, Post, Section, Terrain, ends
from ufr_desktop.bots.crayon.graph.distances import Grid, Jump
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
        self.around = [tuple(self.node[other] for other in board.neighbours[post]) for post in self.posts]
        padded = [(*others, *[node] * (DIRECTIONS - len(others))) for node, others in enumerate(self.around)]
        self.to = np.ascontiguousarray(np.array(padded).T)  # itself, where there is no neighbour
        city = np.full(self.size, -1)
        self.majors = [[self.node[post] for post in major.posts] for major in board.majors]
        for number, nodes in enumerate(self.majors):
            city[nodes] = number
        self.major = city >= 0
        self.gap = self.to != np.arange(self.size)
        self.interior = self.gap & self.major & (city[self.to] == city)
        self.underground = np.array([board.posts[post].underground for post in self.posts])
        self.spots = np.array([board.posts[post].at for post in self.posts])
        self.cities = sorted(board.cities)
        self.goods = {self.node[post]: city.goods for post, city in board.city_at.items() if city.goods}
        self.back = (self.to[:, self.to] == np.arange(self.size)).argmax(axis=0)  # the row of the way back
        wet = [ends(pair) for pair, gap in board.gaps.items() if gap.rivers or gap.inlet]
        crossings = [(self.node[a], self.node[b]) for pair in wet for a, b in (pair, pair[::-1])]
        self._wet = [(pair, self.direction(*pair)) for pair in crossings]
        self._water: dict[Race | None, Grid] = {}
        self._terrain_prices: dict[Race | None, Grid] = {}
        self._edges: dict[Section, tuple[tuple[int, int], tuple[int, int]]] = {}
        self._voyages: dict[Post, list[tuple[Post, int]]] = {}

    def direction(self, node: int, other: int) -> int:
        """The row of a neighbour."""
        return self.around[node].index(other)

    def edges(self, pair: Section) -> tuple[tuple[int, int], tuple[int, int]]:
        """A section's two places in a grid, as an index."""
        if pair not in self._edges:
            node, other = (self.node[post] for post in ends(pair))
            self._edges[pair] = (self.direction(node, other), self.direction(other, node)), (node, other)
        return self._edges[pair]

    def links(self, rainbow: bool) -> dict[int, list[Jump]]:
        """What joins two nodes with no section between them: tunnels, ferries and magic links."""
        board = self.board
        pairs = [(tunnel.surface, tunnel.underground) for tunnel in board.tunnels]
        pairs += [ferry.ports for ferry in board.ferries]
        for link in board.magic_links:
            if rainbow or not link.rainbow:
                pairs.append((board.cities[link.cities[0]].centre, board.cities[link.cities[1]].centre))
        jumps: dict[int, list[Jump]] = {}
        for a, b in pairs:
            for start, end in ((a, b), (b, a)):
                jumps.setdefault(self.node[start], []).append(Jump(self.node[end], 1))
        return jumps

    def prices(self, race: Race | None) -> Grid:
        """Of every section on an empty board. One at a major city is built from there."""
        terrain = self.terrain_prices(race)
        price = np.where(self.major[self.to], terrain, terrain[self.to]) + self.water(race)
        price[~self.gap], price[self.interior] = BARRED, 0
        return price

    def terrain_prices(self, race: Race | None) -> Grid:
        """The price of building to each node."""
        if race not in self._terrain_prices:
            self._terrain_prices[race] = np.array(
                [milepost_price(self.board, post, race) for post in self.posts], np.int32
            )
        return self._terrain_prices[race]

    def water(self, race: Race | None) -> Grid:
        """The surcharge in each direction from each node."""
        if race not in self._water:
            found = self._water[race] = np.zeros(self.to.shape, np.int32)
            for (node, other), row in self._wet:
                found[row, node] = water_surcharge(self.board, self.posts[node], self.posts[other], race)
        return self._water[race]

    def price(self, sections: list[tuple[int, int]], race: Race | None) -> int:
        """Of these sections on an empty board."""
        rows, starts = [self.direction(*pair) for pair in sections], [start for start, _ in sections]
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
        if start not in self._voyages:
            ports = sorted(self.board.ports)
            steps = ((port, seafaring.steps_to(self.board, port).get(start)) for port in ports)
            self._voyages[start] = [(port, count) for port, count in steps if count]
        return self._voyages[start]


@lru_cache(maxsize=8)
def arrays_of(board: Board) -> BoardArrays:
    return BoardArrays(board)
