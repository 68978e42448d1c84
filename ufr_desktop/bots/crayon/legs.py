"""The best way from one stop to the next, with its time and cost."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ufr_desktop.boards.model import Post, section
from ufr_desktop.bots.crayon.atlas import UNIT, Atlas
from ufr_desktop.bots.crayon.fields import FAR, Jump
from ufr_desktop.crayon import money
from ufr_desktop.crayon.movement import Rails
from ufr_desktop.crayon.pieces import SHIPS
from ufr_desktop.crayon.view import View

_TURNING_EFFORT = 400  # states searched for a way to turn the train round

# From a node to a target: turns, fees, new track, turns before the first new section, last node, next node.
# New track is a set of bits, one for each 1 of its price, so that legs which share it pay once.
Way = tuple[float, float, int, float, int, int]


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
    onward: dict[int, "Leg | None"] = field(default_factory=dict)
    forks: tuple[list[int], list[int]] | None = None
    nearness: list[int] | None = None


class Legs:
    """Legs from where the train stands, and from the end of any other leg."""

    def __init__(self, atlas: Atlas, view: View) -> None:
        self.atlas, self.view = atlas, view
        self.train = view.company.railways[atlas.ground.realm].train
        self._rails = Rails(view, view.me, atlas.ground.realm)
        self._step = 1 / atlas.speed
        self._columns: dict[int, list[int]] = {}
        self._ways: dict[int, dict[int, Way]] = {}
        self._edges: dict[tuple[int, int], tuple[float, float, int]] = {}
        self._bits: dict[int, int] = {}
        self._bit_count = 0
        self._plain: dict[tuple[int, int], Leg | None] = {}
        self.start = Leg(0, 0, 0, 0, -1, -1, [])

    def after(self, leg: Leg, target: int) -> Leg | None:
        """None if there is no way. The answer is kept in `leg.onward`."""
        if leg is self.start:
            found = self._first(target)
        elif self.train.at is None and not leg.turns and leg.lead == [leg.end]:
            found = self._anchored(self._from(leg.end, target))
        else:
            found = self._retracing(leg, target) if leg.track else self._from(leg.end, target)
        leg.onward[target] = found
        return found

    def nodes(self, leg: Leg) -> list[int]:
        nodes, ways = list(leg.lead), self._ways[leg.target]
        while (node := ways[nodes[-1]][5]) >= 0:
            nodes.append(node)
        return nodes

    def new(self, node: int, other: int) -> bool:
        """Whether this step of a leg is over track that is still to build."""
        return bool((self._edges.get((node, other)) or self._edge(node, other))[2])

    def fee(self, node: int, other: int) -> float:
        return (self._edges.get((node, other)) or self._edge(node, other))[1]

    def by_sea(self, node: int, other: int) -> bool:
        return other not in self.atlas.to[node] and any(
            it.by_sea for it in self.atlas.jumps.get(node, ()) if it.to == other
        )

    def _column(self, target: int) -> list[int]:
        if target not in self._columns:
            self._columns[target], self._ways[target] = self.atlas.field[:, target].tolist(), {}
        return self._columns[target]

    def _from(self, node: int, target: int) -> Leg | None:
        if (node, target) not in self._plain:
            self._plain[node, target] = (
                self._leg([node], target) if self._column(target)[node] < FAR else None
            )
        return self._plain[node, target]

    def _leg(self, lead: list[int], target: int) -> Leg:
        way = self._way(lead[-1], target)
        for index in range(len(lead) - 2, -1, -1):
            way = self._extend(lead[index], lead[index + 1], way)
        return Leg(*way[:5], target, lead)

    def _way(self, node: int, target: int) -> Way:
        away, ways, atlas, trail = self._column(target), self._ways[target], self.atlas, []
        to, weights = atlas.to, atlas.weights
        while node not in ways:
            left = away[node]
            if not left:
                ways[node] = (0.0, 0.0, 0, 0.0, node, -1)
                break
            trail.append(node)
            for other, weight in zip(to[node], weights[node], strict=False):
                if away[other] + weight == left:
                    break
            else:
                other = next(it.to for it in atlas.jumps[node] if away[it.to] + it.weight == left)
            node = other
        way = ways[node]
        for before in reversed(trail):
            way = ways[before] = self._extend(before, node, way)
            node = before
        return way

    def _extend(self, node: int, other: int, way: Way) -> Way:
        turns, fee, track = self._edges.get((node, other)) or self._edge(node, other)
        if track:
            return way[0] + turns, way[1] + fee, way[2] | track, 0.0, way[4], other
        return way[0] + turns, way[1] + fee, way[2], way[3] + turns, way[4], other

    def _edge(self, node: int, other: int) -> tuple[float, float, int]:
        atlas = self.atlas
        row = atlas.to[node].index(other) if other in atlas.to[node] else None
        if row is None or atlas.weights[node][row] >= FAR:
            jump = next(it for it in atlas.jumps[node] if it.to == other)
            found = jump.turns, jump.fee, 0
        else:
            price, pair = atlas.price.item(row, node), section(atlas.base[node], atlas.base[other])
            if price and pair not in self._bits:
                self._bits[pair] = ((1 << price) - 1) << self._bit_count
                self._bit_count += price
            found = self._step, atlas.fee.item(row, node), self._bits[pair] if price else 0
        self._edges[node, other] = found
        return found

    def _retracing(self, leg: Leg, target: int) -> Leg | None:
        """The field knows nothing of the track that `leg` builds, so try going back along it."""
        atlas = self.atlas
        if leg.forks is None:
            trail = [leg.end]
            for node in reversed(self.nodes(leg)[:-1]):
                if node >= atlas.chart.size or node not in atlas.to[trail[-1]] or node in trail[-2:]:
                    break
                if atlas.weights[trail[-1]][atlas.to[trail[-1]].index(node)] >= FAR:
                    break
                trail.append(node)
            back = np.arange(len(trail))[:, None] * atlas.step
            leg.forks = trail, (atlas.field[trail] + back).argmin(axis=0).tolist()
        trail, fork = leg.forks[0], leg.forks[1][target]
        rest = self._from(trail[fork], target)
        if rest is None or not fork:
            return rest
        turns = fork * self._step
        return Leg(
            rest.turns + turns, rest.fee, rest.track, rest.clear + turns, rest.end, target, trail[: fork + 1]
        )

    # The first leg

    def _first(self, target: int) -> Leg | None:
        atlas, train, away = self.atlas, self.train, self._column(target)
        if train.at is None:
            return self._leg([atlas.centres[target]], target)
        if train.aboard:
            return self._landing(train.at, SHIPS[train.aboard].speed, target)
        plain, *guests = atlas.nodes_at(train.at)
        if atlas.ground.anchored[plain]:
            return self._heading(plain, target)
        found = self._anchored(self._heading(plain, target))
        if guests and (
            found is None or away[plain] + money.TRACK_FEE * UNIT > min(away[it] for it in guests)
        ):
            guest = self._heading(min(guests, key=away.__getitem__), target)
            if guest and guest.fee and not (self.view.table.play and self.view.play.paid):
                guest.fee += money.TRACK_FEE
            return guest or found
        return found

    def _landing(self, at: Post, speed: int, target: int) -> Leg | None:
        atlas, away = self.atlas, self._column(target)
        ports = [*atlas.chart.voyages(at), *[(at, 0)] * (at in atlas.board.ports)]
        voyages: list[Jump] = [atlas.voyage(port, steps, speed, boarded=True) for port, steps in ports]
        best = min(voyages, key=lambda it: it.weight + away[it.to], default=None)
        if best is None or away[best.to] >= FAR:
            return None
        leg = self._leg([best.to], target)
        leg.turns += best.turns
        leg.clear += best.turns
        return leg

    def _anchored(self, leg: Leg | None) -> Leg | None:
        """A leg that starts away from the company's track, if its new track has something to start from."""
        if leg is None:
            return None
        atlas, afloat = self.atlas, False
        for node, other in pairwise(self.nodes(leg)):
            if atlas.ground.anchored[atlas.base[node]]:
                return leg
            built = self._edges[node, other][2]
            ferry = atlas.board.ferry_at.get(atlas.post(node))
            if not built and (afloat or (ferry and node < atlas.chart.size)):
                return None
            afloat = bool(built)
        return None if afloat and not atlas.ground.anchored[atlas.base[leg.end]] else leg

    def _heading(self, start: int, target: int) -> Leg | None:
        """ID-27, ER-30: the train cannot simply go back the way it came."""
        atlas, behind, at = self.atlas, self.train.came_from, self.atlas.post(start)
        if self._column(target)[start] >= FAR:
            return None
        leg = self._leg([start], target)
        onward = self._ways[target][start][5]
        if onward < 0 or atlas.post(onward) != behind or self._rails.may_reverse(at):
            return leg
        moved = self.view.table.play is not None and self.view.play.moved
        if self._rails.dead_end(at, behind):
            leg.turns += moved / 2
            return leg
        can_backtrack = not self._rails.dragon and self.view.options.backtracking
        limit = self._column(target)[start] + atlas.step * atlas.speed * (1 + moved / 2)
        if lead := self._turning(start, target, limit if can_backtrack else FAR):
            return self._leg(lead, target)
        leg.turns += 1 + moved / 2
        leg.backtrack = True
        return leg if can_backtrack else None

    def _turning(self, start: int, target: int, limit: float) -> list[int] | None:
        """A* up to a node from which the field's way does not double back."""
        atlas, away = self.atlas, self._column(target)
        queue, seen = [(away[start], 0, [start])], set[tuple[int, Post | None]]()
        while queue and len(seen) < _TURNING_EFFORT:
            estimate, spent, lead = heapq.heappop(queue)
            node, behind = lead[-1], atlas.post(lead[-2]) if len(lead) > 1 else self.train.came_from
            if estimate >= limit:
                return None
            if (node, behind) in seen:
                continue
            seen.add((node, behind))
            onward = self._way(node, target)[5]
            if onward < 0 or atlas.post(onward) != behind or self._rails.may_reverse(atlas.post(node)):
                return lead
            for other, weight in self._exits(node):
                if atlas.post(other) != behind and weight + away[other] < FAR:
                    heapq.heappush(queue, (spent + weight + away[other], spent + weight, [*lead, other]))
        return None

    def _exits(self, node: int) -> Iterator[tuple[int, int]]:
        yield from zip(self.atlas.to[node], self.atlas.weights[node], strict=True)
        yield from ((it.to, it.weight) for it in self.atlas.jumps.get(node, ()))
