"""The map as it stands: its track, its stations, and what a company reaches (DE-49)."""

from collections.abc import Iterable
from dataclasses import dataclass

from ufr_desktop.de18.board import CITY_HEXES, HEXES, NEIGHBOURS, opposite
from ufr_desktop.de18.state import Company, State, Stop
from ufr_desktop.de18.tiles import TILES, Piece, Track, piece_at, rotated


def track_on(state: State, at: str) -> Track:
    laid = state.tiles.get(at)
    return rotated(laid.tile, laid.rotation) if laid else HEXES[at].track


def colour_of(state: State, at: str) -> str:
    laid = state.tiles.get(at)
    return TILES[laid.tile].colour if laid else HEXES[at].colour


def stations(state: State) -> dict[Stop, list[str]]:
    """The owners of the stations in each city, the home of a company under auction included."""
    found: dict[Stop, list[str]] = {}
    for company in sorted(state.companies):
        for stop in state.companies[company].stations:
            found.setdefault(stop, []).append(company)
    if state.auction.home and state.auction.lot not in state.companies:
        found.setdefault(state.auction.home, []).append(state.auction.lot)
    return found


def free_cities(state: State) -> list[Stop]:
    """Every city with an empty space."""
    taken = stations(state)
    return [
        Stop(at, number)
        for at in CITY_HEXES
        for number, city in enumerate(track_on(state, at))
        if len(taken.get(Stop(at, number), ())) < city.spaces
    ]


def passable(piece: Piece, owners: list[str], company: str) -> bool:
    """DE-49: a company cannot pass an off-board area, or a city filled by other companies."""
    return not piece.values or len(owners) < piece.spaces or company in owners


@dataclass(frozen=True)
class Reach:
    stops: set[Stop]
    edges: set[tuple[str, int]]  # the hexes that its track leads into, each with the edge that it enters by


def reach(state: State, company: Company, starts: Iterable[Stop] | None = None) -> Reach:
    """DE-49, from all the company's stations unless `starts` names some."""
    taken = stations(state)
    stops = set(company.stations if starts is None else starts)
    seen: set[tuple[str, int]] = set(stops)
    edges = set()
    todo = [(at, track_on(state, at)[number]) for at, number in stops]
    while todo:
        at, piece = todo.pop()
        for edge in piece.edges:
            other, entry = NEIGHBOURS[at][edge], opposite(edge)
            edges.add((other, entry))
            track = track_on(state, other)
            number = piece_at(track, entry)
            if number is None or (other, number) in seen:
                continue
            seen.add((other, number))
            if track[number].values:
                stop = Stop(other, number)
                stops.add(stop)
                if not passable(track[number], taken.get(stop, []), company.id):
                    continue
            todo.append((other, track[number]))
    return Reach(stops, edges)


def has_route(state: State, company: Company) -> bool:
    """DE-39: track joins one of its stations to another stop."""
    return any(len(reach(state, company, [station]).stops) > 1 for station in company.stations)
