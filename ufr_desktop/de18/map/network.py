"""The map as it stands: its track, its stations, and what a company reaches (DE-49)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ufr_desktop.de18.map.board import CITY_HEXES, HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.map.tiles import TILES, Track, TrackPiece, piece_at, rotated
from ufr_desktop.de18.state import De18Company, De18State, Laid, Stop

if TYPE_CHECKING:
    import networkx as nx  # slow to import, so each function that needs it imports it

Node = tuple[str, int]  # a piece of track: its hex, and its number there


def track_on(state: De18State, at: str) -> Track:
    laid = state.tiles.get(at)
    return rotated(laid.tile, laid.rotation) if laid else HEXES[at].track


def colour_of(state: De18State, at: str) -> str:
    laid = state.tiles.get(at)
    return TILES[laid.tile].colour if laid else HEXES[at].colour


def stations(state: De18State) -> dict[Stop, list[str]]:
    """The owners of the stations in each city, the home of a company under auction included."""
    found: dict[Stop, list[str]] = {}
    for company in sorted(state.companies):
        for stop in state.companies[company].stations:
            found.setdefault(stop, []).append(company)
    if state.auction.home and state.auction.lot not in state.companies:
        found.setdefault(state.auction.home, []).append(state.auction.lot)
    return found


def free_cities(state: De18State) -> list[Stop]:
    """Every city with an empty space."""
    taken = stations(state)
    return [
        Stop(at, number)
        for at in CITY_HEXES
        for number, city in enumerate(track_on(state, at))
        if len(taken.get(Stop(at, number), ())) < city.spaces
    ]


def passable(piece: TrackPiece, owners: list[str], company: str) -> bool:
    """DE-49: a company cannot pass an off-board area, or a city filled by other companies."""
    return not piece.values or len(owners) < piece.spaces or company in owners


@dataclass(frozen=True)
class Reach:
    stops: set[Stop]
    edges: set[tuple[str, int]]  # the hexes that its track leads into, each with the edge that it enters by


def reach(state: De18State, company: De18Company) -> Reach:
    """DE-49: all that track joins to the company's stations, up to the stops that it cannot pass."""
    import networkx as nx

    graph, taken = track_graph(state), stations(state)
    pieces: dict[Node, TrackPiece] = nx.get_node_attributes(graph, "piece")
    barriers = {
        node
        for node, piece in pieces.items()
        if piece.values and not passable(piece, taken.get(Stop(*node), []), company.id)
    }
    open_track = nx.restricted_view(graph, barriers, [])
    passed: set[Node] = set()
    for station in company.stations:
        if station not in passed:
            passed |= nx.node_connected_component(open_track, station)
    stops = {Stop(*node) for node in passed | nx.node_boundary(graph, passed) if pieces[node].values}
    edges = {
        (NEIGHBOURS[at][edge], opposite(edge)) for at, number in passed for edge in pieces[at, number].edges
    }
    return Reach(stops, edges)


def has_route(state: De18State, company: De18Company) -> bool:
    """DE-39: track joins one of its stations to another stop. The nearest is never behind a blocked city."""
    import networkx as nx

    graph = track_graph(state)
    return any(
        graph.nodes[node]["piece"].values
        for station in company.stations
        for _, node in nx.bfs_edges(graph, station)
    )


def track_graph(state: De18State) -> nx.Graph[Node]:
    """Every piece of track on the map, joined where two meet at a hex's edge. It is shared, so frozen."""
    return _track_graph(frozenset(state.tiles.items()))


@lru_cache(maxsize=4)
def _track_graph(tiles: frozenset[tuple[str, Laid]]) -> nx.Graph[Node]:
    import networkx as nx

    tracks = {at: printed.track for at, printed in HEXES.items()}
    tracks.update((at, rotated(laid.tile, laid.rotation)) for at, laid in tiles)
    graph: nx.Graph[Node] = nx.Graph()
    for at, track in tracks.items():
        for number, piece in enumerate(track):
            graph.add_node((at, number), piece=piece)
            for edge in piece.edges:
                other = NEIGHBOURS[at][edge]
                if at < other and (met := piece_at(tracks[other], opposite(edge))) is not None:
                    graph.add_edge((at, number), (other, met))
    nx.freeze(graph)
    return graph
