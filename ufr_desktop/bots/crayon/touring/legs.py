"""The legs of a tour. The first depends on how the train stands: unplaced, at sea, or facing away."""

import copy
import heapq
from collections.abc import Iterable
from itertools import pairwise

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.graph.distances import FAR
from ufr_desktop.bots.crayon.graph.travel_graph import UNIT
from ufr_desktop.bots.crayon.graph.ways import Leg, Ways
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.bots.crayon.touring.weather import Weather
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.money import TRACK_FEE
from ufr_desktop.crayon.view import View

_TURNING_EFFORT = 300  # states searched for a way to turn the train round


class Legs:
    def __init__(self, ways: Ways, view: View) -> None:
        self.ways, self.travel_graph, self.view, self.train = ways, ways.travel_graph, view, view.train
        self.start = Leg(0, 0, 0, 0, -1, -1, [])
        self._weather = Weather(view)
        self._rails = self._weather.rails
        self._wasted = 0.5 if view.table.play and view.play.moved else 0.0  # turns, by waiting for the next
        self._paid = view.table.play is not None and bool(view.play.paid) and view.play.steps > 0

    def leaning(self, style: CrayonStyle, free: Iterable[tuple[int, int]] = ()) -> "Legs":
        """Legs that prefer other ways, and can be mixed with these."""
        other = copy.copy(self)
        other.travel_graph = self.travel_graph.leaning(style, free)
        other.ways, other.start = Ways(other.travel_graph, self.ways), Leg(0, 0, 0, 0, -1, -1, [])
        return other

    def onward(self, leg: Leg, target: int) -> Leg | None:
        """As `after`, but no answer is worked out twice."""
        return leg.onward[target] if target in leg.onward else self.after(leg, target)

    def after(self, leg: Leg, target: int) -> Leg | None:
        """None if there is no way. The answer is kept in `leg.onward`."""
        if leg is self.start:
            found = self._weathered(self._first(target))
        elif not leg.turns and leg.lead == [leg.end] and self.start.onward.get(leg.target) is leg:
            if self.train.at is not None:
                found = self.after(self.start, target)
            else:
                found = leg if target == leg.target else self._placed(leg.end, target)
        elif not self._rails.may_reverse(self.travel_graph.post(leg.end)):  # a stop in open country
            behind = self.ways.nodes(leg)[-2:-1]
            found = self._heading(leg.end, target, self.travel_graph.post(behind[0]) if behind else None)
        else:
            found = self.ways.after(leg, target)
        leg.onward[target] = found
        return found

    def _weathered(self, leg: Leg | None) -> Leg | None:
        if leg and self._weather.turns:
            leg.delay = self._weather.delay(pairwise(map(self.travel_graph.post, self.ways.nodes(leg))))
            leg.turns += leg.delay
            leg.clear += leg.delay
        return leg

    def _first(self, target: int) -> Leg | None:
        travel_graph, train = self.travel_graph, self.train
        if train.at is None:
            return self.ways.leg([travel_graph.centres[target]], target)
        if train.aboard:
            return self._landing(train.at, SHIPS[train.aboard].speed, target)
        plain, *guests = travel_graph.nodes_at(train.at)
        if travel_graph.build_costs.anchored[plain]:
            return self._heading(plain, target, train.came_from)
        found, away = self._anchored(self._heading(plain, target, train.came_from)), self.ways.away(target)
        guest = min(guests, key=away.__getitem__, default=None)
        entry = 0 if self._paid else TRACK_FEE
        if guest is None or (found and away[plain] <= away[guest] + entry * UNIT):
            return found
        leg = self._heading(guest, target, train.came_from)
        if leg and leg.fee and not self.ways.by_sea(*self.ways.nodes(leg)[:2]):
            leg.fee += entry
        return leg or found

    def _placed(self, node: int, target: int) -> Leg | None:
        return self._anchored(self.ways.plain(node, target))

    def _landing(self, at: Post, speed: int, target: int) -> Leg | None:
        travel_graph, away = self.travel_graph, self.ways.away(target)
        ports = list(travel_graph.arrays.voyages(at))
        if at in travel_graph.board.ports:
            ports.append((at, 0))
        voyages = [travel_graph.landing(port, steps, speed) for port, steps in ports]
        best = min(voyages, key=lambda voyage: voyage.weight + away[voyage.to], default=None)
        if best is None or away[best.to] >= FAR:
            return None
        leg = self.ways.leg([best.to], target)
        leg.turns += best.turns
        leg.clear += best.turns
        return leg

    def _anchored(self, leg: Leg | None) -> Leg | None:
        """A leg that starts away from the company's track, if its new track has something to start from."""
        if leg is None:
            return None
        travel_graph, adrift = self.travel_graph, False
        for node, other in pairwise(self.ways.nodes(leg)):
            if travel_graph.build_costs.anchored[travel_graph.base[node]]:
                return leg
            new = bool(self.ways.edge(node, other)[2])
            ferry = (
                travel_graph.board.ferry_at.get(travel_graph.post(node))
                if node < travel_graph.arrays.size
                else None
            )
            if not new and (
                adrift or (ferry and ferry.name not in travel_graph.build_costs.land.free_ferries)
            ):
                return None
            adrift = new
        return None if adrift and not travel_graph.build_costs.anchored[travel_graph.base[leg.end]] else leg

    def _heading(self, start: int, target: int, behind: Post | None) -> Leg | None:
        """ID-27, ER-30: the train cannot simply go back the way it came."""
        travel_graph, away = self.travel_graph, self.ways.away(target)
        if away[start] >= FAR:
            return None
        leg = self.ways.leg([start], target)
        if not self._doubles_back(start, behind, target):
            return leg
        if self._rails.dead_end(travel_graph.post(start), behind):
            leg.turns += self._wasted
            return leg
        can_backtrack, lost = not self._rails.dragon and self.view.options.backtracking, 1 + self._wasted
        limit = away[start] + travel_graph.step * travel_graph.speed * lost if can_backtrack else FAR
        if lead := self._turning(start, target, behind, limit):
            return self.ways.leg(lead, target)
        leg.turns += lost
        leg.fee += TRACK_FEE if start >= travel_graph.arrays.size else 0
        leg.backtrack = True
        return leg if can_backtrack else None

    def _doubles_back(self, node: int, behind: Post | None, target: int) -> bool:
        onward, post = self.ways.next_node(node, target), self.travel_graph.post
        return onward is not None and post(onward) == behind and not self._rails.may_reverse(post(node))

    def _turning(self, start: int, target: int, came_from: Post | None, limit: float) -> list[int] | None:
        """A* up to a node from which the field's way does not double back."""
        travel_graph, away = self.travel_graph, self.ways.away(target)
        queue, seen = [(away[start], 0, [start])], set[tuple[int, Post | None]]()
        while queue and queue[0][0] < limit and len(seen) < _TURNING_EFFORT:
            _, spent, lead = heapq.heappop(queue)
            node, behind = lead[-1], travel_graph.post(lead[-2]) if len(lead) > 1 else came_from
            if (node, behind) in seen:
                continue
            seen.add((node, behind))
            if not self._doubles_back(node, behind, target):
                return lead
            for other, weight in travel_graph.exits(node):
                turns_back = travel_graph.post(other) == behind and not self._rails.may_reverse(
                    travel_graph.post(node)
                )
                if not turns_back and weight + away[other] < FAR:
                    heapq.heappush(queue, (spent + weight + away[other], spent + weight, [*lead, other]))
        return None
