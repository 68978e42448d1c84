"""The track that is still needed to join the major cities (ID-77, ER-69)."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from ufr_desktop.boards.model import Post, Section, section
from ufr_desktop.bots.crayon.graph.board_arrays import BARRED, BoardArrays
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.bots.crayon.graph.distances import FAR, DistanceField, Distances, Grid
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.prices import Race

_UNIT = 32  # the weight of 1 spent. A step weighs 1, so that the shorter of two equal lines is taken.


class Backbone(Struct, frozen=True):
    lines: tuple[tuple[Post, ...], ...]  # its branches, each from the part already joined
    prices: dict[Section, int]  # of the unbuilt sections
    # What it was laid out for
    owned: int  # sections
    rainbow: bool

    @property
    def cost(self) -> int:
        return sum(self.prices.values())


def lay_out(build_costs: BuildCosts, below: bool = False) -> Backbone:
    """A greedy Steiner tree: the best of those that grow from each major city, or each one `below` ground."""
    arrays, rainbow = build_costs.arrays, build_costs.land.rainbow
    wanted = goal.target(build_costs.view, build_costs.realm).cities
    lines = _Trees(build_costs, wanted).best(below) if wanted else []
    posts = arrays.posts
    prices = {
        section(posts[a], posts[b]): price
        for line in lines
        for a, b in pairwise(line)
        if (price := build_costs.between(a, b))
    }
    branches = tuple(tuple(posts[node] for node in line) for line in lines)
    return Backbone(branches, prices, len(build_costs.own_track), rainbow)


class _Trees:
    def __init__(self, build_costs: BuildCosts, wanted: int) -> None:
        self._build_costs, self._wanted, self._cities = build_costs, wanted, build_costs.arrays.majors
        fields = _to_majors(build_costs.arrays, build_costs.price, build_costs.land.rainbow)
        self._away = np.column_stack([field.away for field in fields])
        self._onward = [field.onward.data for field in fields]

    def best(self, below: bool) -> list[list[int]]:
        deep = self._build_costs.arrays.underground
        trees = ((self._grow(root), below and not deep[nodes[0]]) for root, nodes in enumerate(self._cities))
        return min((apart, above, weight, lines) for (apart, weight, lines), above in trees)[3]

    def _grow(self, root: int) -> tuple[int, int, list[list[int]]]:
        """The cities that stay out of reach, the weight and the lines."""
        tree, lines, weight = list(self._cities[root]), list[list[int]](), 0
        apart = [city for city in range(len(self._cities)) if city != root]
        while len(lines) + 1 < self._wanted:
            rows = self._away[tree]
            away = rows.min(axis=0).tolist()
            city = min(apart, key=away.__getitem__)
            if away[city] >= FAR:
                break
            apart.remove(city)
            line = [tree[int(rows[:, city].argmin())]]
            while (node := self._onward[city][line[-1]]) >= 0:
                line.append(node)
            lines.append(line)
            tree += line + self._cities[city]
            weight += away[city]
        return self._wanted - 1 - len(lines), weight, lines


def _to_majors(arrays: BoardArrays, price: Grid, rainbow: bool) -> list[DistanceField]:
    weights = np.where(price >= BARRED, FAR, price * _UNIT + 1)
    distances = Distances(arrays.to, weights, arrays.links(rainbow))
    return [distances.to(nodes) for nodes in arrays.majors]


@lru_cache(maxsize=32)
def _on_empty_board(arrays: BoardArrays, race: Race | None, rainbow: bool) -> Grid:
    return np.column_stack([field.away for field in _to_majors(arrays, arrays.prices(race), rainbow)])


class Linking:
    """A quick estimate of what new track takes off the cost of the backbone. It leaves out the rivals."""

    def __init__(self, build_costs: BuildCosts) -> None:
        arrays = build_costs.arrays
        self._wanted = goal.target(build_costs.view, build_costs.realm).cities
        self._field = _on_empty_board(arrays, build_costs.race, build_costs.land.rainbow)
        self._between: list[list[int]] = self._field[[nodes[0] for nodes in arrays.majors]].tolist()
        self._home = self.nearness(build_costs.own)
        roots = [self._home] if build_costs.own else self._between
        self._unlinked = min(self._left_after([root]) for root in roots)

    def nearness(self, nodes: Collection[int]) -> list[int]:
        """How near these nodes come to each major city."""
        nearest: list[int] = self._field[list(nodes)].min(axis=0, initial=FAR).tolist()
        return nearest

    def saved_by(self, nearness: Sequence[Sequence[int]]) -> float:
        """By lines that have this nearness."""
        return max(self._unlinked - self._left_after(nearness), 0) / _UNIT

    def _left_after(self, nearness: Sequence[Sequence[int]]) -> int:
        """By Prim's method."""
        away = dict(enumerate(map(min, self._home, self._home, *nearness)))
        total = 0
        for _ in range(self._wanted):
            city = min(away, key=away.__getitem__)
            total += away.pop(city)
            onward = self._between[city]
            away = {other: min(far, onward[other]) for other, far in away.items()}
        return total
