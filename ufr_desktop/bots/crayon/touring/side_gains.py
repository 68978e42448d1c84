"""What a tour brings besides its payoffs: track that the goal needs anyway, and spare loads on the way."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.graph.backbone import Nearness
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.graph.ways import Leg
from ufr_desktop.bots.crayon.touring.deck import SpareWorths
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop, carried
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.crayon.plans.upkeep import good_of


class Kept(NamedTuple):
    """The spare loads that are aboard when a card is drawn."""

    goods: list[str]  # the best first
    room: int  # for them
    worths: dict[str, float]  # of every good, there


class _Survey(NamedTuple):
    """Of one leg."""

    goods: set[str]  # on offer in the cities that it passes
    pieces: list[tuple[set[int], Nearness]]  # its stretches of own track that have some new


class SideGains:
    def __init__(self, legs: Legs) -> None:
        self._legs, self._linking, view = legs, legs.travel_graph.linking, legs.view
        self._mileage = mileage_of(view, view.realm)
        self.worths = SpareWorths(view, legs.travel_graph.style)
        self._in_city: dict[int, dict[str, float]] = {}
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
        """For each fresh card: what the loads in the free slots would gain by it, on average."""
        for kept in self.keeping(stops, legs, used, slots):
            yield sum(kept.worths[good] for good in kept.goods)

    def keeping(self, stops: Sequence[JobStop], legs: Sequence[Leg], used: int, slots: int) -> Iterator[Kept]:
        """For each fresh card. `used` slots are filled at the start by the stops' own loads."""
        held, most = self._unwanted(stops), used
        graph = self._legs.travel_graph
        for stop, leg in zip(stops, legs, strict=True):
            held |= self._survey(leg).goods
            used += stop.slots
            most = max(most, used)
            if stop.card:
                worths, room = self._worths_in(graph.post(leg.end)), max(slots - most, 0)
                kept = sorted(sorted(held), key=worths.__getitem__, reverse=True)[:room]
                yield Kept(kept, room, worths)
                held, most = set(kept), used

    def _worths_in(self, post: Post) -> dict[str, float]:
        city = self._mileage.city_near(post)
        if city not in self._in_city:
            self._in_city[city] = self.worths.of_goods(city, self._mileage.steps[city], self.worths.chances())
        return self._in_city[city]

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
