"""What lines cost and how long they are on an empty board, with no foreman."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

import networkx as nx

from ufr_desktop.boards.model import Board, City, Post
from ufr_desktop.crayon.prices import milepost_price, section_price

_FERRY = 100_000  # outweighs any number of steps, so that the shortest line takes the fewest ferries


class Costs:
    """Searches over one board. Bribes, the turn's limit, access limits and ships are ignored."""

    def __init__(self, board: Board, ferries: bool = True) -> None:
        self.board = board
        self._prices: nx.DiGraph[Post] = nx.DiGraph()
        self._steps: nx.Graph[Post] = nx.Graph()
        self._prices.add_nodes_from(board.graph)
        self._steps.add_nodes_from(board.graph)
        for a, b in board.graph.edges:
            self._steps.add_edge(a, b, weight=1)
            for start, to in ((a, b), (b, a)):
                price = 0 if board.inside_city(a, b) else section_price(board, start, to)
                self._offer(start, to, price)
                if ferries and to in board.ferry_at:  # ER-38: the far port comes with the near one
                    self._offer(start, board.ferry_at[to].far(to), price)
        for a, b in _hops(board):
            self._join(a, b, price=0, steps=1)
        for ferry in board.ferries if ferries else ():
            self._join(*ferry.ports, price=milepost_price(board, ferry.ports[0]), steps=_FERRY + 1)

    def prices_from(self, cities: Iterable[City]) -> dict[Post, int]:
        """The cheapest line to each milepost that can be reached from any of the cities."""
        starts = {post for city in cities for post in city.posts}
        found = nx.multi_source_dijkstra_path_length(self._prices, starts) if starts else {}
        return {post: int(price) for post, price in found.items()}

    def steps_from(self, city: City) -> dict[Post, int]:
        """The fewest mileposts from the city's centre, by the fewest ferries."""
        found = nx.single_source_dijkstra_path_length(self._steps, city.centre)
        return {post: int(steps) % _FERRY for post, steps in found.items()}

    def hauls(self) -> dict[tuple[str, str], int]:
        """By load and city, the cheapest line from any source. Pairs that no line joins are left out."""
        hauls = {}
        for load, sources in self.board.sources.items():
            prices = self.prices_from(sources)
            for city in self.board.cities.values():
                if city.centre in prices:
                    hauls[load, city.name] = prices[city.centre]
        return hauls

    def _offer(self, start: Post, to: Post, price: int) -> None:
        if not self._prices.has_edge(start, to) or price < self._prices[start][to]["weight"]:
            self._prices.add_edge(start, to, weight=price)

    def _join(self, a: Post, b: Post, price: int, steps: int) -> None:
        self._offer(a, b, price)
        self._offer(b, a, price)
        self._steps.add_edge(a, b, weight=steps)


def _hops(board: Board) -> Iterator[tuple[Post, Post]]:
    """The free steps: through a tunnel, and over a magic link that is open from the start."""
    for tunnel in board.tunnels:
        yield tunnel.surface, tunnel.underground
    for link in board.magic_links:
        if not link.rainbow:
            here, there = (board.cities[name].posts for name in link.cities)
            yield from product(here, there)
