"""The track that is still needed to join the major cities (ID-77, ER-69)."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from ufr_desktop.boards.model import Post, Section, section
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import FAR, Distances
from ufr_desktop.crayon import goal

_UNIT = 256  # the weight of 1 spent. A step weighs 1, so that the shorter of two equal lines is taken.
_NODE_BITS = 24

# For each major city, the least weight to it from some nodes. The lowest bits say from which.
Nearness = list[int]


class Backbone(Struct, frozen=True):
    lines: tuple[tuple[Post, ...], ...]  # its branches, each from the part already joined
    prices: dict[Section, int]  # of the unbuilt sections
    # What it was laid out for
    owned: int  # sections
    rainbow: bool

    @property
    def cost(self) -> int:
        return sum(self.prices.values())


class _Tree(NamedTuple):
    apart: int  # cities that stay out of reach
    weight: int
    root: int  # a node
    lines: list[tuple[int, int]]  # each from a node to a city


class Linking:
    """Greedy Steiner trees over the major cities, with the track as it is and with some more."""

    def __init__(self, build_costs: BuildCosts, below: bool = False) -> None:
        """With `below`, the tree takes in a city underground."""
        self.build_costs, self._below, self._cities = build_costs, below, build_costs.arrays.majors
        self._wanted = goal.target(build_costs.view, build_costs.realm).cities
        arrays, price = build_costs.arrays, build_costs.price
        weights = np.where(price >= BARRED, FAR, price * _UNIT + 1)
        distances = Distances(arrays.to, weights, arrays.links(build_costs.land.rainbow))
        fields = [distances.to(nodes) for nodes in self._cities]
        self._onward = [field.onward.data for field in fields]
        away = np.array([field.away for field in fields], np.int64).reshape(-1, arrays.size)
        self._keyed = (away << _NODE_BITS | np.arange(arrays.size)).T.copy()
        self._along: dict[tuple[int, int], Nearness] = {}

    @cached_property
    def backbone(self) -> Backbone:
        build_costs, posts = self.build_costs, self.build_costs.arrays.posts
        lines = [self._line(*line) for line in self._best.lines] if self._wanted else []
        prices = {
            section(posts[a], posts[b]): price
            for line in lines
            for a, b in pairwise(line)
            if (price := build_costs.between(a, b))
        }
        branches = tuple(tuple(posts[node] for node in line) for line in lines if len(line) > 1)
        return Backbone(branches, prices, len(build_costs.own_track), build_costs.land.rainbow)

    def nearness(self, nodes: Collection[int]) -> Nearness:
        nearest: Nearness = self._keyed[list(nodes)].min(axis=0).tolist()
        return nearest

    def saved_by(self, pieces: Sequence[Nearness]) -> float:
        """What these unbroken pieces of new track take off the backbone's cost."""
        if not self._wanted or not pieces:
            return 0.0
        return max(self._best.weight - self._grow(self._best.root, pieces).weight, 0) / _UNIT

    @cached_property
    def _best(self) -> _Tree:
        """Of those that grow from each major city."""
        deep, roots = self.build_costs.arrays.underground, [nodes[0] for nodes in self._cities]
        return min(map(self._grow, [root for root in roots if self._below and deep[root]] or roots))

    def _grow(self, root: int, pieces: Sequence[Nearness] = ()) -> _Tree:
        """By Prim's method. A piece is part of the network of each city that it reaches for nothing."""
        near: Nearness = self._keyed[root].tolist()
        apart, lines, weight = list(range(len(near))), list[tuple[int, int]](), 0
        touching = [
            (piece, [city for city in apart if piece[city] < _UNIT << _NODE_BITS]) for piece in pieces
        ]
        while len(lines) < self._wanted and apart:
            city = min(apart, key=near.__getitem__)
            away, node = divmod(near[city], 1 << _NODE_BITS)
            if away >= FAR:
                break
            apart.remove(city)
            lines.append((node, city))
            weight += away
            near = list(map(min, near, self._near_line(node, city)))
            for piece, cities in touching:
                if city in cities:
                    near = list(map(min, near, piece))
                for other in cities:  # a line from the piece to this city would bring them in
                    near[other] = min(
                        near[other], piece[city] >> _NODE_BITS << _NODE_BITS | self._cities[other][0]
                    )
        return _Tree(self._wanted - len(lines), weight, root, lines)

    def _near_line(self, node: int, city: int) -> Nearness:
        if (node, city) not in self._along:
            self._along[node, city] = self.nearness(self._line(node, city) + self._cities[city])
        return self._along[node, city]

    def _line(self, node: int, city: int) -> list[int]:
        line, onward = [node], self._onward[city]
        while (node := onward[node]) >= 0:
            line.append(node)
        return line
