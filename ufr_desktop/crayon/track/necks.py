"""How many separate lines an empty board has room for, where the land narrows."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import networkx as nx

from ufr_desktop.boards.model import Board, City, Post
from ufr_desktop.crayon.options import MOST_COMPANIES
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.track.access import AccessLimit


class Necks:
    """A flow network with an edge for each line that could pass.

    networkx's own maximum flow resets the whole board for each question; this stays near the answer.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._source, self._sink = len(board.posts), len(board.posts) + 1
        self._room: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        for a, b in board.graph.edges:
            if not board.inside_city(a, b):
                self._add(a, b)
                self._add(b, a)
        for entrance, twin in board.tunnel_end.items():
            self._add(entrance, twin, MOST_COMPANIES)
        for port, ferry in board.ferry_at.items():
            self._add(port, ferry.far(port), ferries.PLACES)

    def lines_to(self, place: AccessLimit) -> int:
        """From the major cities other than itself, counted up to the number that it must admit."""
        others = [city for city in self._board.majors if city.posts != place.posts]
        return self.lines_between(others, place.posts[:1], place.guaranteed)

    def lines_between(self, starts: Iterable[City], goals: Iterable[Post], most: int) -> int:
        self._room.add_nodes_from((self._source, self._sink))
        for city in starts:
            self._add(self._source, city.centre, most)
        for goal in goals:
            self._add(goal, self._sink, most)
        lines: list[list[int]] = []
        while len(lines) < most:
            try:
                lines.append(nx.bidirectional_shortest_path(self._room, self._source, self._sink))
            except nx.NetworkXNoPath:
                break
            self._turn_round(lines[-1])
        for line in reversed(lines):
            self._turn_round(line[::-1])
        self._room.remove_nodes_from((self._source, self._sink))
        return len(lines)

    def _add(self, start: Post, to: Post, lines: int = 1) -> None:
        """A major city is one node."""
        cities = self._board.major_at
        start, to = (cities[post].centre if post in cities else post for post in (start, to))
        for _ in range(lines):
            self._room.add_edge(start, to)

    def _turn_round(self, line: list[int]) -> None:
        """A later line that runs against this one swaps tails with it."""
        for start, to in pairwise(line):
            self._room.remove_edge(start, to)
            self._room.add_edge(to, start)
