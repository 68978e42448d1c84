"""The track that is still needed to join the major cities (ID-77, ER-69)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ufr_desktop.boards.model import Post, Section, section
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import FAR, Jump, distances
from ufr_desktop.crayon import goal

_UNIT = 32  # the weight of 1 spent. A step weighs 1, so that every way leads somewhere.


class Backbone:
    """A greedy Steiner tree. `lines` are its branches, each from the part already joined."""

    def __init__(self, build_costs: BuildCosts) -> None:
        self.build_costs, self.arrays = build_costs, build_costs.arrays
        self.wanted = goal.target(build_costs.view, build_costs.realm).cities
        self.cost = 0
        self.lines: list[list[Post]] = []
        self.sections: list[tuple[int, int]] = []  # the unbuilt ones, as nodes
        self.prices: dict[Section, int] = {}
        if not self.wanted:
            return
        self._cities = [[self.arrays.node[post] for post in city.posts] for city in build_costs.board.majors]
        self._weights = np.where(build_costs.price >= BARRED, FAR, build_costs.price * _UNIT + 1).astype(
            np.int16
        )
        self._jumps = self._find_jumps()
        self.field = distances(self.arrays.to, self._weights, self._jumps, self._cities)
        self._between: list[list[int]] = self.field[[nodes[0] for nodes in self._cities]].tolist()
        self._home: list[int] = self.field[sorted(build_costs.own)].min(axis=0, initial=FAR).tolist()
        self._hops: dict[tuple[int, int], tuple[int, int]] = {}
        trees = [self._grow(root) for root in range(len(self._cities))]
        _, self.cost, lines = min(trees)
        self.lines = [[self.arrays.posts[node] for node in line] for line in lines]
        self.sections = [pair for line in lines for pair in pairwise(line) if self._price(*pair)]
        posts = self.arrays.posts
        self.prices = {section(posts[a], posts[b]): self._price(a, b) for a, b in self.sections}

    def nearness(self, nodes: Sequence[int]) -> list[int]:
        """How near these nodes come to each major city, for `left_after`."""
        nearest: list[int] = self.field[nodes].min(axis=0).tolist()
        return nearest

    def left_after(self, nearness: Sequence[Sequence[int]]) -> float:
        """An estimate of `cost` once the company also has track with this nearness, by Prim's method."""
        away = dict(enumerate(map(min, self._home, self._home, *nearness)))
        total = 0
        for _ in range(self.wanted):
            city = min(away, key=away.__getitem__)
            total += away.pop(city)
            onward = self._between[city]
            away = {other: min(far, onward[other]) for other, far in away.items()}
        return total / _UNIT

    def _find_jumps(self) -> dict[int, list[Jump]]:
        jumps: dict[int, list[Jump]] = {}
        for a, b in self._links():
            for start, end in ((a, b), (b, a)):
                jumps.setdefault(self.arrays.node[start], []).append(Jump(self.arrays.node[end], 1))
        return jumps

    def _links(self) -> Iterator[tuple[Post, Post]]:
        board = self.build_costs.board
        yield from ((tunnel.surface, tunnel.underground) for tunnel in board.tunnels)
        yield from (ferry.ports for ferry in board.ferries)
        for link in board.magic_links:
            if self.build_costs.land.rainbow or not link.rainbow:
                yield board.cities[link.cities[0]].centre, board.cities[link.cities[1]].centre

    def _grow(self, root: int) -> tuple[int, int, list[list[int]]]:
        """The cities that stay out of reach, the cost and the lines."""
        tree, lines = list(self._cities[root]), list[list[int]]()
        apart = [city for city in range(len(self._cities)) if city != root]
        while len(lines) + 1 < self.wanted:
            rows = self.field[tree]
            away = rows.min(axis=0).tolist()
            city = min(apart, key=away.__getitem__)
            if away[city] >= FAR:
                break
            apart.remove(city)
            lines.append(self._descend(tree[int(rows[:, city].argmin())], city))
            tree += lines[-1] + self._cities[city]
        cost = sum(self._price(*pair) for line in lines for pair in pairwise(line))
        return self.wanted - 1 - len(lines), cost, lines

    def _descend(self, node: int, city: int) -> list[int]:
        line, field = [node], self.field[:, city]
        left = int(field[node])
        while left:
            if (node, city) not in self._hops:
                ways = zip(self.arrays.to[:, node].tolist(), self._weights[:, node].tolist(), strict=True)
                jumps = (jump[:2] for jump in self._jumps.get(node, ()))
                self._hops[node, city] = next(
                    (to, left - weight) for to, weight in (*ways, *jumps) if field[to] == left - weight
                )
            node, left = self._hops[node, city]
            line.append(node)
        return line

    def _price(self, node: int, other: int) -> int:
        row = self.arrays.direction.get((node, other))
        return 0 if row is None else int(self.build_costs.price[row, node])
