"""ID-83 and ER-27 against a plain reading of them in networkx, on random walls."""

import random
from collections import Counter
from functools import cache

import networkx as nx
import pytest

from tests.crayon.geography import board
from tests.crayon.helpers import BOTH, alone, cite
from ufr_desktop.boards.model import Terrain, ends, section
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import blocking, building, ferries

ADMITS = {Terrain.SMALL_CITY: 2, Terrain.MEDIUM_CITY: 3}


@cache
def places(land):
    """Their mileposts, the companies that they must admit, and the most that they may."""
    found = {port: ((port,), 2, 2) for port in land.ports} | {end: ((end,), 3, 6) for end in land.tunnel_end}
    for city in land.cities.values():
        found |= dict.fromkeys(city.posts, (city.posts, ADMITS.get(city.size, 6), ADMITS.get(city.size, 6)))
    return sorted(set(found.values()))


def wrongs(view):
    """For each place, how many are owed it and cannot reach it; and 1 for each company that cannot win."""
    land, track, found = view.board, view.land.track, Counter()
    present = {
        posts: {track.get(section(*gap)) for gap in land.graph.edges(posts)} - {None}
        for posts, _, _ in places(land)
    }
    unbuilt = [gap for gap in land.graph.edges if section(*gap) not in track and not land.inside_city(*gap)]
    able = Counter()
    for company in view.active:
        shut = {
            posts[0]
            for posts, _, most in places(land)
            if company not in present[posts] and len(present[posts]) >= most
        }
        shut |= {port for port, ferry in land.ferry_at.items() if ferries.no_place(view, company, ferry)}
        ways = nx.Graph([*unbuilt, *land.tunnel_end.items(), *(ferry.ports for ferry in land.ferries)])
        ways.add_nodes_from(land.graph)
        ways.remove_edges_from(list(ways.edges(shut)))
        own = [ends(pair) for pair, owner in track.items() if owner == company]
        starts = {post for pair in own for post in pair} | set(land.major_at)
        parts = [(part, part & starts) for part in nx.connected_components(ways)]
        for posts, _, _ in places(land):
            doors = {*posts, *(to for at, to in land.graph.edges(posts) if section(at, to) not in track)}
            if company not in present[posts]:
                able[posts] += any(part & doors and begun - set(posts) for part, begun in parts)
        ways.add_edges_from(own)
        ways.add_edges_from((city.centre, post) for city in land.majors for post in city.posts)
        for link in land.magic_links:
            if not link.rainbow:
                ways.add_edge(*(land.cities[name].centre for name in link.cities))
        centres = {city.centre for city in land.majors}
        found[company] = max(len(part & centres) for part in nx.connected_components(ways)) < 7
    for posts, owed, _ in places(land):
        found[posts] = min(owed, len(view.active)) - len(present[posts]) - able[posts]
    return +found


def nearly_walled(realm, rng):
    """Red's play. A wall runs through a place, with a hole or two; the gaps that are left to try."""
    land, companies = board(realm), rng.choice([2, 3, 3, 3, 4])
    door = rng.choice([posts[0] for posts, _, _ in places(land) if len(posts) == 1])
    radius = rng.choice([1, 2, 2, 3, 3, 4, 6, 10, 20])
    away = land.within([door], radius)
    centre = rng.choice([post for post, steps in away.items() if steps == max(away.values())])
    wall = sorted(nx.edge_boundary(land.graph, land.within([centre], away[centre])))
    holes = rng.sample(wall, min(rng.choice([0, 0, 1, 1, 1, 1, 2]), len(wall)))
    at_door = sorted(land.graph.edges(door)) if rng.random() < 0.1 or not holes else []
    t = alone(realm, companies)
    builder = StateBuilder(t.game.boards, t.state.table)
    owners = rng.choice([[0], [0], [0], [0], [1], [0, companies - 1]])
    track = {section(*gap): rng.choice(owners) for gap in wall if gap not in holes + at_door}
    room = next(most for posts, _, most in places(land) if posts == (door,)) - 1
    for gap, rival in zip(at_door[:room], range(companies - 1, 1, -1), strict=False):
        track[section(*gap)] = rival
    builder.set_land(
        track={pair: owner for pair, owner in track.items() if not land.inside_city(*ends(pair))}
    )
    gaps = [gap for gap in holes + at_door if not building.barred_gap(builder, 0, realm, *gap)]
    gaps = [gap[::-1] for gap in gaps if not any(building.barred_at(builder, 0, realm, post) for post in gap)]
    if not gaps:
        return nearly_walled(realm, rng)
    return builder, rng.sample(gaps, min(rng.choice([1, 2]), len(gaps)))


@BOTH
@pytest.mark.parametrize("seeds", [range(16), pytest.param(range(16, 400), marks=pytest.mark.long)])
def test_a_build_is_refused_just_when_it_cuts_a_rival_off(realm, seeds):
    """ID-83, ER-27"""
    verdicts = Counter()
    for seed in seeds:
        before, sections = nearly_walled(realm, random.Random(seed))
        after = StateBuilder(before.boards, before.table)
        for gap in sections:
            building.lay(after, *gap)
        refusal = blocking.refusal(before, 0, realm, sections)
        now = wrongs(after)
        expected = cite(realm, "ID-83", "ER-27") if now and now - wrongs(before) else None
        assert (refusal.rule if refusal else None) == expected, seed
        verdicts[bool(refusal)] += 1
    assert min(verdicts[True], verdicts[False]) >= 3
