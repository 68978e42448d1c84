"""Mileposts of the bundled boards, found by name and terrain so that a redrawn map breaks no test."""

from functools import cache

import networkx as nx

from ufr_desktop.boards.model import Gap, Terrain, ends, section
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.realm import Realm

DRAGON, EUROPE = Realm.IRON_DRAGON, Realm.EURORAILS
PLAIN = Terrain.PLAIN


@cache
def pack(realm):
    return find_pack(realm.value)


@cache
def board(realm):
    return load_board(pack(realm))


@cache
def _named():
    cities = {city.name: city.centre for realm in Realm for city in board(realm).cities.values()}
    ports = {name: port for realm in Realm for port, name in board(realm).ports.items()}
    return cities | ports | board(DRAGON).corners


def post(place):
    """A port, a water corner or a city's centre, in that order. A milepost stands for itself."""
    return _named()[place] if isinstance(place, str) else place


def city(name):
    return next(board(realm).cities[name] for realm in Realm if name in board(realm).cities)


def tunnel(name):
    return next(it for it in board(DRAGON).tunnels if it.name == name)


def trails(realm, *wanted, where=None):
    """Each run of neighbouring mileposts, with no water between, that fits the terrains and places.

    A major city's name stands for any of its rim. None is any open country.
    `where` must hold for the first milepost.
    """
    land = board(realm)

    def fits(it, want):
        if isinstance(want, Terrain):
            return land.posts[it].terrain is want
        if want is None:
            return it not in land.city_at and it not in land.ports and it not in land.tunnel_end
        return it in land.cities[want].posts if want in land.cities else it == post(want)

    def grow(trail):
        if len(trail) == len(wanted):
            yield trail
            return
        for it in land.neighbours[trail[-1]]:
            if (
                it not in trail
                and fits(it, wanted[len(trail)])
                and land.gaps[section(trail[-1], it)] == Gap()
            ):
                yield from grow((*trail, it))

    for first in land.graph:
        if fits(first, wanted[0]) and (where is None or where(first)):
            yield from grow((first,))


def trail(realm, *wanted, where=None):
    return next(trails(realm, *wanted, where=where))


def plains(realm, length):
    """A run of plain mileposts that leads away from a major city's rim, which comes first."""
    return trail(realm, "Octomare" if realm is DRAGON else "Paris", *[PLAIN] * length)


def bridge(realm, river=None, inlet=False, to=None):
    """Two mileposts of open country, with that river (by default, any) or an inlet between."""
    return next(bridges(realm, river, inlet, to))


def bridges(realm, river=None, inlet=False, to=None):
    land = board(realm)
    places = {*land.city_at, *land.ports, *land.tunnel_end}
    for pair, gap in land.gaps.items():
        crossed = gap.inlet if inlet else not gap.inlet and (river in gap.rivers if river else gap.rivers)
        if crossed and places.isdisjoint(ends(pair)):
            for a, b in (ends(pair), ends(pair)[::-1]):
                if to in (None, land.posts[b].terrain):
                    yield a, b
                    break


def region(name):
    return lambda it: board(DRAGON).posts[it].region == name


def within(realm, name, steps):
    """Whether a milepost is that near a city's centre."""
    return nx.single_source_shortest_path_length(board(realm).graph, city(name).centre, steps).__contains__


def away(realm, place, steps, terrain=None):
    """A milepost just that far from a city's centre, as a train moves (ID-64, ER-56)."""
    land = board(realm)
    ways = nx.compose(land.graph, land.sea) if terrain is Terrain.SEA else land.graph
    far = nx.single_source_shortest_path_length(ways, city(place).centre, steps)
    kinds = {terrain} if terrain else set(Terrain) - {Terrain.SEA}
    return next(it for it in far if far[it] == steps and land.posts[it].terrain in kinds)


def sea_way(start, goal):
    """A shortest way by sea, through no other port, without `start`."""
    land, start, goal = board(DRAGON), post(start), post(goal)
    water = nx.subgraph_view(land.sea, filter_node=lambda it: it in (start, goal) or it not in land.ports)
    return tuple(nx.shortest_path(water, start, goal)[1:])
