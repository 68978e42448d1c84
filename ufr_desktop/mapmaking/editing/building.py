"""From a design to its board. Whatever has lost its ground, such as a river under the sea, is left out."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import (
    Art,
    Board,
    City,
    Ferry,
    Gap,
    Milepost,
    Post,
    Section,
    Terrain,
    Tunnel,
    ends,
    section,
)
from ufr_desktop.boards.nearness import inland_cities, jungle_cities
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.mapmaking.editing.coastline import drawn_land, drawn_rivers
from ufr_desktop.mapmaking.editing.design import Design, Edge
from ufr_desktop.mapmaking.event_dealing import coast_names, deal_events

_INHERITED = 4  # a new shore takes the name of one that was this near


def board_of(design: Design) -> Board:
    board = _Assembly(design).board()
    if design.compass_coasts:
        names = coast_names(board)
        posts = (
            replace(post, seas=(names[post.cell],))
            if post.cell in names and not (post.seas or post.underground or post.terrain is Terrain.SEA)
            else post
            for post in board.posts
        )
        board = dataclasses.replace(board, posts=tuple(posts))
    inland, jungle = inland_cities(board), jungle_cities(board)
    cities = {
        name: replace(
            board.cities[name],
            inland=name in inland if city.inland is None else city.inland,
            near_jungle=name in jungle if city.near_jungle is None else city.near_jungle,
        )
        for name, city in design.cities.items()
    }
    land, lakes = drawn_land(design)
    art = replace(board.art, land=land, lakes=lakes, rivers=drawn_rivers(design, board))
    board = dataclasses.replace(board, cities=cities, art=art)
    return dataclasses.replace(board, events=deal_events(board)) if design.events_follow else board


def on_shore(design: Design, spot: GridSpot) -> bool:
    beside_water = (design.holds(other) and not design.is_land(other) for other in spot.around())
    return design.is_land(spot) and not spot.underground and any(beside_water)


def _shores(design: Design) -> dict[GridSpot, tuple[str, ...]]:
    """Where the coast has moved, its names move with it."""
    named = dict(design.shores.items())
    shores = {spot: seas for spot, seas in named.items() if design.is_land(spot)}
    reshaped = (spot for spot, _ in design.reshaped.items() if named)
    for spot in {near for centre in reshaped for near in (centre, *centre.around())}:
        if not on_shore(design, spot):
            shores.pop(spot, None)
        elif spot not in shores:
            x, y = design.point(spot)
            box = x - _INHERITED, y - _INHERITED, x + _INHERITED, y + _INHERITED
            near = [other for other in design.spots_in(box, False) if other in named]
            if near:
                shores[spot] = named[min(near, key=lambda other: lattice.distance(other.cell, spot.cell))]
    return shores


class _Assembly:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._terrain = dict(sorted(design.ground.items()))
        self._post = {spot: post for post, spot in enumerate(self._terrain)}
        self._sea = {self._post[spot] for spot, kind in self._terrain.items() if kind is Terrain.SEA}
        self._beside = {
            section(post, self._post[other])
            for spot, post in self._post.items()
            for other in spot.around()[:3]
            if other in self._post
        }

    def board(self) -> Board:
        design, post = self._design, self._post
        self._terrain |= dict.fromkeys(design.ports.values(), Terrain.PORT)
        self._terrain |= {spot: Terrain.ENTRANCE for pair in design.tunnels.values() for spot in pair}
        cities = self._cities()
        ports = {post[spot]: name for name, spot in sorted(design.ports.items(), key=lambda port: port[1])}
        ferries = tuple(
            Ferry(
                name,
                (post[design.ports[way.ports[0]]], post[design.ports[way.ports[1]]]),
                way.price,
                way.channel,
            )
            for name, way in design.ferries.items()
        )
        straits, sea_links = self._sea_links(ports)
        return Board(
            name=design.name,
            realm=design.realm,
            posts=(*self._mileposts(), *straits),
            gaps=self._gaps(ferries),
            cities=cities,
            goods=design.goods,
            cards=design.cards,
            ports=ports,
            ferries=ferries,
            sea_links=sea_links,
            corners={name: self._corner(spot, straits) for name, spot in design.corners.items()},
            tunnels=tuple(Tunnel(name, post[up], post[down]) for name, (up, down) in design.tunnels.items()),
            magic_links=design.links,
            art=Art(design.frame, design.inset, captions=design.captions, north=design.north),
            events=design.events,
        )

    def _corner(self, spot: GridSpot, straits: list[Milepost]) -> Post:
        if self._post.get(spot) in self._sea:
            return self._post[spot]
        return len(self._post) + [strait.cell for strait in straits].index(spot.cell)

    def _mileposts(self) -> Iterable[Milepost]:
        design, shores = self._design, _shores(self._design)
        for spot, terrain in self._terrain.items():
            at = design.drawn.moved.get(spot) or design.point(spot)
            yield Milepost(
                spot.cell, at, terrain, design.regions.get(spot) or "", spot.underground, shores.get(spot, ())
            )

    def _cities(self) -> dict[str, City]:
        design, cities = self._design, {}
        taken = {city.at for city in design.cities.values()}.union(*design.tunnels.values())
        for name, city in design.cities.items():
            rim = sorted(spot for spot in city.spots[1:] if design.is_land(spot) and spot not in taken)
            taken.update(rim)
            self._terrain |= dict.fromkeys([city.at, *rim], city.size)
            posts = tuple(self._post[spot] for spot in (city.at, *rim))
            cities[name] = City(
                name, city.size, posts, city.goods, exchange=city.exchange, sells_spells=city.sells_spells
            )
        return cities

    def _sections(self, edges: Iterable[Edge]) -> set[Section]:
        post = self._post
        return {section(post[a], post[b]) for a, b in edges if a in post and b in post}

    def _gaps(self, ferries: Iterable[Ferry]) -> dict[Section, Gap]:
        design = self._design
        barred = self._sections(design.no_track) | {section(*ferry.ports) for ferry in ferries}
        gaps = dict.fromkeys(
            sorted(pair for pair in self._beside - barred if self._sea.isdisjoint(ends(pair))), Gap()
        )
        for name, edges in sorted(design.rivers.items()):
            for pair in self._sections(edges) & gaps.keys():
                gaps[pair] = Gap((*gaps[pair].rivers, name))
        for pair in self._sections(design.inlets) & gaps.keys():
            gaps[pair] = Gap(gaps[pair].rivers, inlet=True)
        return gaps

    def _sea_links(self, ports: dict[Post, str]) -> tuple[list[Milepost], tuple[tuple[Post, Post], ...]]:
        """The strait points, and every step that a ship can take."""
        design, afloat = self._design, self._sea | ports.keys()
        links = {
            pair
            for pair in (self._beside | self._sections(design.sailing)) - self._sections(design.no_sailing)
            if afloat.issuperset(ends(pair)) and not self._sea.isdisjoint(ends(pair))
        }
        for post, strait in enumerate(design.straits, len(self._post)):
            links.update(section(post, len(self._post) + other) for other in strait.straits)
            linked = (self._post[spot] for spot in strait.spots if spot in self._post)
            links.update(section(post, other) for other in linked if other in afloat)
        points = [Milepost(strait.beside.cell, strait.at, Terrain.SEA) for strait in design.straits]
        return points, tuple(map(ends, sorted(links)))
