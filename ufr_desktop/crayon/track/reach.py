"""Where each company could still build to, whatever the price (ID-83, ER-27)."""

from __future__ import annotations

import networkx as nx

from ufr_desktop.boards.model import Board, City, Post, Section, ends, section
from ufr_desktop.crayon.track.access import AccessLimit

Area = int  # mileposts that unbuilt gaps join for everyone, named by one of them


class BuildingReach:
    """`shut` has, for each company in the game, the mileposts at which it may have no track."""

    def __init__(self, board: Board, track: dict[Section, int], shut: dict[int, frozenset[Post]]) -> None:
        self.board, self.track, self.shut = board, track, shut
        gates = set(board.ferry_at).union(*shut.values())
        streets = [edge for city in board.majors for edge in board.graph.subgraph(city.posts).edges]
        country = nx.restricted_view(board.graph, gates, [*map(ends, track), *streets])
        self._area: dict[Post, Area] = {gate: gate for gate in gates}
        for posts in nx.connected_components(country):
            self._area.update(dict.fromkeys(posts, min(posts)))
        self._passages = [
            *((gate, to) for gate in gates for to in board.graph[gate] if self._unbuilt(gate, to)),
            *board.tunnel_end.items(),
            *(ferry.ports for ferry in board.ferries),
        ]
        self._starts = {company: self._starts_by_area(company) for company in shut}

    def shortfall(self, place: AccessLimit) -> int:
        """How many of its unfilled guaranteed places no absent company can get to."""
        owed, absent = place.owed(self.track, list(self.shut))
        approaches = {*place.posts, *(post for gap in place.free_gaps(self.track) for post in ends(gap))}
        areas = {self._area[post] for post in approaches}
        able = [
            company
            for company in absent
            if any(self._starts[company].get(area, set()) - {place.name} for area in areas)
        ]
        return max(owed - len(able), 0)

    def joinable(self, company: int) -> list[City]:
        """The most major cities that one network of the company's could yet join."""
        board, ways = self.board, self._ways(company)
        joined = [ends(pair) for pair, owner in self.track.items() if owner == company]
        joined += [(city.centre, post) for city in board.majors for post in city.posts]
        for link in board.magic_links:
            if not link.rainbow:
                joined.append((board.cities[link.cities[0]].centre, board.cities[link.cities[1]].centre))
        ways.add_edges_from((self._area[a], self._area[b]) for a, b in joined)
        parts = nx.connected_components(ways)
        return max(
            ([city for city in board.majors if self._area[city.centre] in part] for part in parts), key=len
        )

    def _unbuilt(self, a: Post, b: Post) -> bool:
        return section(a, b) not in self.track and not self.board.inside_city(a, b)

    def _ways(self, company: int) -> nx.Graph[Area]:
        """The areas, joined by the tunnels, ferries and places that are open to the company."""
        ways: nx.Graph[Area] = nx.Graph()
        ways.add_nodes_from(set(self._area.values()))
        passages = (pair for pair in self._passages if self.shut[company].isdisjoint(pair))
        ways.add_edges_from((self._area[a], self._area[b]) for a, b in passages)
        return ways

    def _starts_by_area(self, company: int) -> dict[Area, set[str]]:
        """Where the company could build to each area from: major cities, and "" for its own track."""
        starts: dict[Area, set[str]] = {}
        for areas in nx.connected_components(self._ways(company)):
            shared: set[str] = set()
            starts.update(dict.fromkeys(areas, shared))
        for post, city in self.board.major_at.items():
            starts[self._area[post]].add(city.name)
        for post in (post for pair, owner in self.track.items() if owner == company for post in ends(pair)):
            starts[self._area[post]].add("")
        return starts
