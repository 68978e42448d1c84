"""What a tour brings besides its payoffs: track that the goal needs anyway, and spare loads on the way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ufr_desktop.boards.model import Board
from ufr_desktop.bots.crayon.graph.backbone import Nearness
from ufr_desktop.bots.crayon.graph.mileage import Mileage, mileage_of
from ufr_desktop.bots.crayon.graph.ways import Leg
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop, carried
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.crayon.plans.upkeep import good_of

_HAUL = 0.5  # each step by which a spare load would have to be carried


class _Survey(NamedTuple):
    """Of one leg."""

    goods: set[str]  # on offer in the cities that it passes
    pieces: list[tuple[set[int], Nearness]]  # its stretches of own track that have some new


class SideGains:
    def __init__(self, legs: Legs) -> None:
        self._legs, self._linking, view = legs, legs.travel_graph.linking, legs.view
        self._mileage = mileage_of(view, view.realm)
        self._chances = _chances(view.board, self._mileage)
        self._aboard = [good_of(view, load, view.realm) for load in carried(view)]
        self._surveys: dict[Leg, _Survey] = {}
        self._saved: dict[int, float] = {}  # by new track

    def linked(self, legs: Sequence[Leg]) -> float:
        """How much of their track would have had to be built anyway, to join the major cities."""
        track = 0
        for leg in legs:
            track |= leg.track
        if not track or not self._linking.backbone.prices:
            return 0.0
        if track not in self._saved:
            joined: list[tuple[set[int], Nearness]] = []
            for nodes, nearness in (piece for leg in legs if leg.track for piece in self._survey(leg).pieces):
                met = [piece for piece in joined if not nodes.isdisjoint(piece[0])]
                joined = [piece for piece in joined if nodes.isdisjoint(piece[0])]
                whole = nodes.union(*(piece[0] for piece in met))
                joined.append((whole, list(map(min, nearness, nearness, *(piece[1] for piece in met)))))
            self._saved[track] = min(
                self._linking.saved_by([piece[1] for piece in joined]), track.bit_count()
            )
        return self._saved[track]

    def spares(self, stops: Sequence[JobStop], legs: Sequence[Leg], used: int, slots: int) -> Iterator[float]:
        """For each fresh card: what the loads in the free slots would gain by it, on average.

        `used` slots are filled at the start by the stops' own loads.
        """
        held, most = self._unwanted(stops), used
        graph = self._legs.travel_graph
        for stop, leg in zip(stops, legs, strict=True):
            held |= self._survey(leg).goods
            used += stop.slots
            most = max(most, used)
            if stop.card:
                chances = self._chances[self._mileage.city_near(graph.post(leg.end))]
                kept = sorted(sorted(held), key=chances.__getitem__, reverse=True)[: max(slots - most, 0)]
                yield sum(chances[good] for good in kept)
                held, most = set(kept), used

    def _unwanted(self, stops: Sequence[JobStop]) -> set[str]:
        """The goods aboard for which these stops have no use."""
        spare = list(self._aboard)
        if spare:
            spare += [stop.load.good for stop in stops if stop.load and stop.deed is Deed.PICK_UP]
            for stop in stops:
                if stop.load and stop.slots < 0 and stop.load.good in spare:
                    spare.remove(stop.load.good)
        return set(spare) - {""}

    def _survey(self, leg: Leg) -> _Survey:
        if leg not in self._surveys:
            graph, nodes = self._legs.travel_graph, self._legs.ways.nodes(leg)
            offers = graph.arrays.goods
            goods = {
                good for node in nodes if graph.base[node] in offers for good in offers[graph.base[node]]
            }
            pieces = (
                [(piece, self._linking.nearness(piece)) for piece in self._pieces(nodes)] if leg.track else []
            )
            self._surveys[leg] = _Survey(goods, pieces)
        return self._surveys[leg]

    def _pieces(self, nodes: list[int]) -> Iterator[set[int]]:
        """A rival's line or a voyage comes between two."""
        ways, graph = self._legs.ways, self._legs.travel_graph
        piece, new = {graph.base[nodes[0]]}, False
        for node, other in pairwise(nodes):
            built = bool(ways.edge(node, other)[2])
            if other >= graph.arrays.size and not built:
                if new:
                    yield piece
                piece, new = set(), False
            piece.add(graph.base[other])
            new |= built
        if new:
            yield piece


@lru_cache(maxsize=12)
def _chances(board: Board, mileage: Mileage) -> list[dict[str, float]]:
    """For each city and good: what a load that is there already gains by one card of the deck, on average."""
    gains = {good: np.zeros(len(mileage.steps)) for good in board.goods}
    for demands in board.cards.values():
        for demand in demands:
            gains[demand.load] += np.maximum(
                demand.payoff - _HAUL * mileage.steps[mileage.index[demand.city]], 0
            )
    rows = np.column_stack(list(gains.values())) / len(board.cards)
    return [dict(zip(gains, row, strict=True)) for row in rows.tolist()]
