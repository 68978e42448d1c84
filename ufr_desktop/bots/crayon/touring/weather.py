"""How long the events in force would hold a train up."""

from collections.abc import Iterable

import numpy as np

from ufr_desktop.boards.model import Post, ends, section
from ufr_desktop.bots.crayon.graph.board_arrays import BoardArrays
from ufr_desktop.bots.crayon.graph.travel_graph import Hindrance
from ufr_desktop.bots.crayon.touring.outlook import moving_time
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import train_speed
from ufr_desktop.crayon.plans.rehearsal import plays_left
from ufr_desktop.crayon.plans.ways import by_ferry
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

_INSIDE = 4  # steps within a closed area that share one wait


class Weather:
    """Events last two turns at most, so all are taken to last as long as the longest."""

    def __init__(self, view: View) -> None:
        self.rails = Rails(view, view.me, view.realm)
        self._at = view.train.at
        self._step = 1 / train_speed(view.options, view.realm, view.train.kind)
        plays = max((plays_left(view, event) for event in view.land.events), default=0)
        self.turns = plays - 1 + moving_time(view) if plays and not view.train.aboard else 0.0

    def delay(self, hops: Iterable[tuple[Post, Post]]) -> float:
        """The turns lost on a way that starts where the train stands."""
        clock = lost = 0.0
        for start, end in hops:
            if clock >= self.turns:
                break
            if self._blocks(start, end):
                return lost + self.turns - clock
            slowed = self._step if end in self.rails.banned.slow else 0.0
            clock, lost = clock + self._step + slowed, lost + slowed
        return lost

    def hindrance(self, arrays: BoardArrays) -> Hindrance:
        """The wait at each closed way, for a train that makes straight for it."""
        board, banned, track = self.rails.board, self.rails.banned, self.rails.track
        away = np.linalg.norm(arrays.spots - arrays.spots[arrays.nearest(self._at or 0)], axis=1)
        wait = np.maximum(self.turns / self._step - away, 0)
        slow = np.zeros(arrays.size, bool)
        slow[[arrays.node[post] for post in banned.slow if post in arrays.node]] = True
        steps = np.where(slow[arrays.to], np.minimum(wait, 1), 0)
        near = {*banned.closed, *banned.unbuildable}
        pairs = [*banned.flooded, *(pair for pair, owner in track.items() if owner == banned.wildcat)]
        hops = [(post, other) for post in near for other in board.neighbours[post]] + list(map(ends, pairs))
        for start, end in (hop for pair in hops for hop in (pair, pair[::-1])):
            node, other = arrays.node[start], arrays.node[end]
            if wait[node] and self._blocks(start, end):
                steps[arrays.direction(node, other), node] = wait[node] / (
                    1 if start not in near else _INSIDE
                )
        stopped: list[tuple[Effect, Iterable[Post], bool]] = [
            (Effect.FERRY_DISASTER, board.ferry_at, False),
            (Effect.SEA_STORM, board.ports, True),
            (Effect.WIZARDS_STRIKE, board.city_at, False),
        ]
        jumps = {
            (post, by_sea): float(wait[arrays.node[post]])
            for effect, posts, by_sea in stopped
            if effect in banned.in_force
            for post in posts
        }
        return Hindrance(steps, jumps)

    def _blocks(self, start: Post, end: Post) -> bool:
        board, banned, pair = self.rails.board, self.rails.banned, section(start, end)
        if pair in self.rails.track or board.inside_city(start, end):
            return self.rails.weather(start, end, self.rails.track.get(pair, NOBODY)) is not None
        if pair in board.gaps:
            no_building = pair in banned.flooded or start in banned.unbuildable or end in banned.unbuildable
            return no_building or Effect.FOREMAN_STRIKE in banned.in_force
        if by_ferry(board, start, end):
            return Effect.FERRY_DISASTER in banned.in_force
        if start in board.waters and end in board.waters:  # a voyage, or one step of it
            return Effect.SEA_STORM in banned.in_force
        return start in board.city_at and Effect.WIZARDS_STRIKE in banned.in_force
