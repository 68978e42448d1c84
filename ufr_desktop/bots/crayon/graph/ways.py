"""Following a travel graph's distances from a node to a target, with the time and cost of the way."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from ufr_desktop.boards.model import Section, section
from ufr_desktop.bots.crayon.graph.distances import FAR
from ufr_desktop.bots.crayon.graph.travel_graph import TravelGraph

# Track is a set of bits, one for each 1 of its price, so that legs which share it pay for it once.
Edge = tuple[float, float, int]  # turns, fee, new track
Way = tuple[float, float, int, float, int, int]  # as an edge, then `Leg.clear`, the last node and the next


@dataclass(slots=True, eq=False)
class Leg:
    turns: float
    fee: float
    track: int
    clear: float  # turns before the first new section
    end: int
    target: int
    lead: list[int]  # the nodes up to the one from which it follows the field
    backtrack: bool = False  # it begins by spending a turn on ER-76
    delay: float = 0.0  # of its turns, those lost to events
    onward: dict[int, "Leg | None"] = field(default_factory=dict)  # by target
    forks: tuple[list[int], list[int], int] | None = (
        None  # its trail, how far back for each target, of how many
    )


class Ways:
    """What it has worked out can shift a later answer a little, so each search has its own."""

    def __init__(self, travel_graph: TravelGraph, first: "Ways | None" = None) -> None:
        """`first` has another leaning of the same graph. Their legs can then be mixed."""
        self.travel_graph = travel_graph
        self._step = 1 / travel_graph.speed
        self._to, self._weights, self._price, self._fee = (  # quicker to read one by one than arrays
            cast("Mapping[tuple[int, int], Any]", grid.data)
            for grid in (travel_graph.to, travel_graph.weights, travel_graph.price, travel_graph.fee)
        )
        self.backbone_bits = 0  # of the track that the goal needs anyway
        self._ways: dict[int, dict[int, Way]] = defaultdict(dict)
        self._first: Ways | None = first
        self._edges: dict[tuple[int, int], Edge] = first._edges if first else {}
        self._bits: dict[int, int] = {}
        self._bit_count = 0
        self._plain: dict[tuple[int, int], Leg | None] = {}

    def away(self, target: int) -> Sequence[int]:
        """The weight of the way from each node."""
        return self.travel_graph.fields[target].away.data

    def leg(self, lead: list[int], target: int) -> Leg:
        """Along `lead`, then by the field."""
        way = self._way(lead[-1], target)
        for index in range(len(lead) - 2, -1, -1):
            way = self._extend(lead[index], lead[index + 1], way)
        return Leg(*way[:5], target, lead)

    def plain(self, node: int, target: int) -> Leg | None:
        if (node, target) not in self._plain:
            self._plain[node, target] = self.leg([node], target) if self.away(target)[node] < FAR else None
        return self._plain[node, target]

    def after(self, leg: Leg, target: int) -> Leg | None:
        """The field knows nothing of the track that `leg` builds, so this also tries going back along it."""
        if not leg.track:
            return self.plain(leg.end, target)
        if leg.forks is None or leg.forks[2] < len(self.travel_graph.fields):
            trail = self._trail(leg)
            back = np.arange(len(trail))[:, None] * self.travel_graph.step
            forks = (self.travel_graph.field[trail] + back).argmin(axis=0).tolist()
            leg.forks = trail, forks, len(self.travel_graph.fields)
        trail, fork = leg.forks[0], leg.forks[1][target]
        rest = self.plain(trail[fork], target)
        if rest is None or not fork:
            return rest
        turns, lead = fork * self._step, trail[: fork + 1]
        return Leg(rest.turns + turns, rest.fee, rest.track, rest.clear + turns, rest.end, target, lead)

    def next_node(self, node: int, target: int) -> int | None:
        onward = self._way(node, target)[5]
        return None if onward < 0 else onward

    def nodes(self, leg: Leg) -> list[int]:
        nodes, ways = list(leg.lead), self._ways[leg.target]
        while nodes[-1] != leg.end:
            nodes.append(ways[nodes[-1]][5])
        return nodes

    def edge(self, node: int, other: int) -> Edge:
        return self._edges.get((node, other)) or self._new_edge(node, other)

    def by_sea(self, node: int, other: int) -> bool:
        return any(jump.by_sea for jump in self.travel_graph.jumps.get(node, ()) if jump.to == other)

    def _trail(self, leg: Leg) -> list[int]:
        """Back from the end of a leg, as far as it runs on the company's own track."""
        arrays, trail = self.travel_graph.arrays, [leg.end]
        for node in reversed(self.nodes(leg)[:-1]):
            here = trail[-1]
            if max(here, node) >= arrays.size or node not in arrays.around[here] or node in trail[-2:]:
                break
            trail.append(node)
        return trail

    def _way(self, node: int, target: int) -> Way:
        ways, trail = self._ways[target], []
        onward = self.travel_graph.fields[target].onward.data
        while node not in ways:
            if onward[node] < 0:
                ways[node] = (0.0, 0.0, 0, 0.0, node, -1)
                break
            trail.append(node)
            node = onward[node]
        way, edges = ways[node], self._edges
        for before in reversed(trail):  # as `_extend`, which is too slow to call here
            turns, fee, track = edges.get((before, node)) or self._new_edge(before, node)
            clear = 0.0 if track else way[3] + turns
            way = ways[before] = way[0] + turns, way[1] + fee, way[2] | track, clear, way[4], node
            node = before
        return way

    def _extend(self, node: int, other: int, way: Way) -> Way:
        turns, fee, track = self._edges.get((node, other)) or self._new_edge(node, other)
        if track:
            return way[0] + turns, way[1] + fee, way[2] | track, 0.0, way[4], other
        return way[0] + turns, way[1] + fee, way[2], way[3] + turns, way[4], other

    def _new_edge(self, node: int, other: int) -> Edge:
        if self._first:
            return self._first._new_edge(node, other)
        graph = self.travel_graph
        start, end = graph.base[node], graph.base[other]
        around = graph.arrays.around[start]
        place = around.index(end) if end in around else 0, node
        if self._to[place] != other or self._weights[place] >= FAR:
            jump = next(jump for jump in graph.jumps[node] if jump.to == other)
            found = jump.turns, jump.fee, 0
        else:
            price, posts = self._price[place], graph.arrays.posts
            track = self._track(section(posts[start], posts[end]), price) if price else 0
            found = self._step, self._fee[place], track
        self._edges[node, other] = found
        return found

    def _track(self, pair: Section, price: int) -> int:
        if pair not in self._bits:
            self._bits[pair] = ((1 << price) - 1) << self._bit_count
            self._bit_count += price
            if pair in self.travel_graph.backbone:
                self.backbone_bits |= self._bits[pair]
        return self._bits[pair]
