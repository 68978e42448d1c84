"""The event cards that slow trains, close mileposts, erase track and hold ships."""

import networkx as nx
import pytest

from tests.crayon.geography import (
    DRAGON,
    EUROPE,
    PLAIN,
    away,
    board,
    bridge,
    city,
    post,
    region,
    sea_way,
    trail,
    trails,
    within,
)
from tests.crayon.helpers import BOTH, after, alone, cite, dragon, is_hit
from tests.crayon.player import go, line
from ufr_desktop.boards.model import Terrain, ends, section
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import TaskKind

MOUNTAIN, ALPINE = Terrain.MOUNTAIN, Terrain.ALPINE
FLOODS = {
    128: {"Caetish", "West Fork", "Winding", "Ssylvan", "L. Ssylvan", "Juul", "Bright", "Nestor"},
    131: {"Octossian", "Oxaiaxo", "Tribune", "Oanau"},
    140: {"Nairnkyl", "Green", "Oryll", "Dannash", "River of Death"},
    156: {"Rhein"},
    157: {"Donau"},
    158: {"Ebro"},
}


def bans(card, terrain, where):
    """Whether the card stops a step into a milepost of that terrain, a step out, and a section to it."""
    blue = after(card)
    runs = trails(blue.realm, terrain, terrain, None, where=where)
    there, here, spur = next(it for it in runs if where is None or where(it[1]))
    building = blue.track(spur, here).refused(line(here, there))
    blue.track(here, there)
    rules = blue.has(at=here).refused(go(there)), blue.has(at=there).refused(go(here)), building
    assert set(rules) <= {None, cite(blue.realm, "ID-70", "ER-62")}
    return tuple(rule is not None for rule in rules)


CLOSED, OPEN, UNBUILDABLE = (True, True, True), (False, False, False), (False, False, True)


@pytest.mark.parametrize(
    ("card", "regions"),
    [
        (123, {"Koland", "Glyth Gamel", "Northern Wastes", "Bright", "Pirate Isles"}),
        (143, {"Olde World"}),
        (146, {"Janoshal", "Wislandor"}),
    ],
)
def test_a_train_that_starts_in_a_stormy_region_has_half_its_speed(card, regions):
    """ID-65, ID-71/123, ID-71/143, ID-71/146"""
    blue, land = after(card).has(kind="White Dragon"), board(DRAGON)
    speeds = {
        name: blue.has(at=at).steps for name, at in {land.posts[it].region: it for it in land.graph}.items()
    }
    assert speeds == {name: 7 if name in regions else 14 for name in speeds}


@pytest.mark.parametrize(
    ("card", "name", "radius"),
    [
        (129, "Kola", 10),
        (151, "Torino", 6),
        (152, "München", 5),
        (153, "Praha", 4),
        (154, "Kraków", 6),
        (155, "Frankfurt", 4),
    ],
)
def test_snow_ice_and_fog_halve_the_speed_within_their_radius(card, name, radius):
    """ID-71/129, ER-34, ER-59/151 to 155"""
    blue = after(card)
    speeds = [blue.has(at=away(blue.realm, name, steps)).steps for steps in (radius, radius + 1)]
    assert speeds == [5, cite(blue.realm, 10, 9)]


@pytest.mark.parametrize(
    ("card", "terrain", "area", "expected"),
    [
        (123, ALPINE, "Northern Wastes", UNBUILDABLE),
        (123, MOUNTAIN, "Koland", OPEN),
        (123, ALPINE, "Rakhatz", OPEN),
        (143, MOUNTAIN, "Olde World", CLOSED),
        (143, ALPINE, "Olde World", CLOSED),
        (143, MOUNTAIN, "Koland", OPEN),
        (146, MOUNTAIN, "Janoshal", CLOSED),
        (146, ALPINE, "Wislandor", CLOSED),
        (130, Terrain.FOREST, "Olde World", CLOSED),
        (130, MOUNTAIN, "Eusarch", OPEN),
        (129, MOUNTAIN, ("Kola", 10), CLOSED),
        (129, ALPINE, ("Kola", 10), CLOSED),
        (129, MOUNTAIN, "Olde World", OPEN),
        (151, ALPINE, ("Torino", 6), CLOSED),
        (151, MOUNTAIN, ("Torino", 6), OPEN),
        (152, MOUNTAIN, ("München", 5), CLOSED),
        (152, ALPINE, ("München", 5), OPEN),
        (153, MOUNTAIN, ("Praha", 4), CLOSED),
        (154, MOUNTAIN, ("Kraków", 6), CLOSED),
        (155, PLAIN, ("Frankfurt", 4), UNBUILDABLE),
    ],
)
def test_weather_closes_only_the_named_terrain_in_its_area(card, terrain, area, expected):
    """ID-70, ID-71/123, ID-71/129, ID-71/130, ID-71/143, ID-71/146, ID-72, ER-59, ER-62"""
    where = region(area) if isinstance(area, str) else within(DRAGON if card < 147 else EUROPE, *area)
    assert bans(card, terrain, where) == expected


@pytest.mark.parametrize("name", ["Glyth Gamel", "Silvarre"])
def test_the_elves_stop_every_train_in_two_regions_but_allow_building_outside_forest(name):
    """ID-71/130"""
    blue, (spur, here, there) = after(130), trail(DRAGON, PLAIN, PLAIN, PLAIN, where=region(name))
    assert blue.track(spur, here).has(at=spur).refused(go(here)) == "ID-70"
    assert blue.may(line(here, there))


@pytest.mark.parametrize(
    ("card", "stormy", "calm"),
    [
        (159, "Lisboa Bordeaux Bilbao Cork", "London Marseille Hamburg Madrid"),
        (160, "Barcelona Marseille Roma Venezia", "Lisboa Hamburg Wien"),
        (161, "Hamburg Dublin Cherbourg Stockholm", "Lisboa Roma Praha"),
    ],
)
def test_a_gale_slows_trains_and_stops_building_along_its_seas(card, stormy, calm):
    """ER-58, ER-59/159 to 161: Ireland's outer coast is Atlantic."""
    blue = after(card)
    for name in (*stormy.split(), *calm.split()):
        spur, here = trail(EUROPE, None, post(name) if name not in ("London", "Madrid", "Wien") else name)
        there = next(
            it for it in board(EUROPE).neighbours[spur] if it != here and it not in board(EUROPE).city_at
        )
        assert blue.has(at=name).steps == (5 if name in stormy else 9), name
        assert (blue.track(there, spur).refused(line(spur, here)) == "ER-62") == (name in stormy), name


def test_the_milepost_nearest_the_shore_is_at_distance_one():
    """ER-57"""
    blue, land = after(159), board(EUROPE)
    rings = [{it for it in land.graph if "Atlantic Ocean" in land.posts[it].seas}]
    for _ in range(4):
        rings.append({other for it in rings[-1] for other in land.neighbours[it]}.difference(*rings))
    assert [blue.has(at=min(ring)).steps for ring in rings] == [5, 5, 5, 5, 9]


@pytest.mark.parametrize(("card", "rule"), [(161, "ER-66"), (159, None)])
def test_only_the_northern_gale_stops_the_ferries(card, rule):
    """ER-66"""
    blue = after(card).holds(*(board(EUROPE).ports[it.ports[0]] for it in board(EUROPE).ferries))
    assert {blue.has(at=port).refused(go(it.far(port))) for port, it in board(EUROPE).ferry_at.items()} == {
        rule
    }
    port, inland = trail(EUROPE, "Plymouth", None)
    assert blue.track(port, inland).has(at=port).check(go(inland)).steps == 4


def test_the_northern_gale_hits_the_trains_that_stand_at_ferry_ports():
    """ER-67"""
    assert all(is_hit(161, at=port) for port in board(EUROPE).ports)
    assert not is_hit(161, at="Hamburg") and not is_hit(159, at="Plymouth")


@pytest.mark.parametrize("card", FLOODS)
def test_a_flood_takes_every_bridge_of_its_rivers_and_no_other(card):
    """ID-68, ID-71/128, ID-71/131, ID-71/140, ER-59/156 to 158, ER-63"""
    t = alone(DRAGON if card < 147 else EUROPE)
    land = board(t.red.realm)
    wet = {
        pair: set(gap.rivers)
        for pair, gap in land.gaps.items()
        if gap.rivers and not land.inside_city(*ends(pair))
    }
    assert FLOODS[card] <= set().union(*wet.values())
    with t.arranging() as step:
        step.set_land(t.red.realm, track=dict.fromkeys(wet, t.blue.index))
    t.red.draws(card)
    assert t.blue.sections == {pair for pair, rivers in wet.items() if rivers.isdisjoint(FLOODS[card])}


@BOTH
@pytest.mark.parametrize(("owner", "rival"), [(0, 2), (1, 2), (2, 0)])
def test_nobody_bridges_a_flood_and_then_only_the_owner_rebuilds_for_three_turns(realm, owner, rival):
    """ID-24, ID-68, ER-63: at the full price, and from the track that was cut off."""
    t, (card, river) = alone(realm, 3), cite(realm, (131, "Oxaiaxo"), (158, "Ebro"))
    owner, rival, (a, b) = t.players[owner], t.players[rival], bridge(realm, river, to=PLAIN)
    (_, first), (_, second), *_ = trails(realm, a, None)
    owner.track(first, a, b)
    rival.track(second, a)
    t.blue.turn().draws(card)
    turns, rebuild = 0, line(a, b)
    while turns < 5:
        player = t.players[t.task.company]
        if t.land().events:
            assert not player.may(rebuild)
        elif player is owner:
            turns += 1
            assert owner.check(rebuild).cost == 3
        elif player is rival:
            assert rival.refused(rebuild) == (cite(realm, "ID-24", "ER-63") if turns < 3 else None)
        t.pass_once()


@pytest.mark.parametrize(("card", "river", "rule"), [(131, "Oanau", "ID-68"), (157, "Donau", "ER-63")])
def test_a_flooded_river_is_not_bridged_at_a_new_site(card, river, rule):
    """ID-68, ER-63"""
    blue = after(card)
    a, b = bridge(blue.realm, river)
    assert blue.track(*trail(blue.realm, a, None)).refused(line(a, b)) == rule


def test_a_flood_closes_the_crossings_inside_a_major_city_for_its_time():
    """ER-63"""
    land = board(EUROPE)
    a, b = next(
        ends(pair)
        for pair, gap in land.gaps.items()
        if "Donau" in gap.rivers and land.inside_city(*ends(pair))
    )
    blue = after(157).has(at=a)
    assert blue.refused(go(b)) == "ER-63"
    assert blue.turn().may(go(b))


def test_a_sand_storm_buries_desert_track_and_sends_trains_back_to_their_last_city():
    """ID-69, ID-71/124"""
    t, desert = dragon(), Terrain.DESERT
    spur, edge, sand, more_sand = trail(DRAGON, PLAIN, PLAIN, desert, desert)
    t.blue.has(at=sand, last_city=post("Kola"), loads=["Wine"]).track(spur, edge, sand, more_sand)
    t.red.track(
        *next(
            it
            for it in trails(DRAGON, edge, None)
            if it[1] not in (spur, sand) and board(DRAGON).posts[it[1]].terrain is not desert
        )
    )
    t.red.draws(124)
    assert (t.blue.train.at, t.blue.loads, t.blue.sections) == (post("Kola"), [], {section(spur, edge)})
    assert (t.asked[0], t.red.refused(line(edge, sand))) == ("Red", "ID-24")
    assert t.blue.turn().build(edge, sand) == 1


def test_nobody_builds_to_desert_in_a_sand_storm():
    """ID-69"""
    assert bans(124, Terrain.DESERT, None) == UNBUILDABLE


def test_the_last_city_is_the_last_one_passed_through():
    """ID-69"""
    t = dragon()
    way = t.red.joins("Orc Ogonnyk", trail(DRAGON, Terrain.DESERT, where=within(DRAGON, "Orc Ogonnyk", 5))[0])
    before = next(it for it in board(DRAGON).neighbours[way[0]] if it not in way)
    t.red.track(before, way[0]).has(at=before).move(*way)
    t.blue.turn().draws(124)
    assert t.red.train.at == post("Orc Ogonnyk")


def test_a_storm_at_sea_holds_each_ship_in_its_nearest_port():
    """ID-71/137, ID-75"""
    t, way = dragon(), sea_way("Eaglehawk", "North")
    t.blue.has(at=way[1], aboard="Serpent", loads=["Wine"])
    t.red.draws(137)
    assert (t.blue.train.at, t.blue.train.aboard, t.blue.loads) == (post("Eaglehawk"), "Serpent", ["Wine"])
    assert t.blue.refused(go(way[0])) == t.blue.refused(do.GoAshore()) == "ID-71"
    assert t.blue.turn().check(go(*way[:8])).cost == 0
    t.blue.do(do.GoAshore(), do.PickUp("Pilgrims"))
    assert t.blue.refused(go(city("Eaglehawk").centre)) == "ID-49"


def test_in_a_storm_nobody_boards_but_trains_run_through_ports():
    """ID-75"""
    port, inland = trail(DRAGON, "Easingwere port", None)
    blue = after(137).track(port, inland).has(at=port)
    assert (blue.refused(do.DrawShip()), blue.refused(go(inland))) == ("ID-71", None)


def nearest_ports(at):
    land = board(DRAGON)
    return next(ports for ring in nx.bfs_layers(land.sea, at) if (ports := land.ports.keys() & set(ring)))


def test_the_owner_chooses_between_equally_near_ports():
    """ID-75"""
    t, land = dragon(), board(DRAGON)
    at, ports = next((it, near) for it in land.sea if len(near := nearest_ports(it)) == 2)
    t.blue.has(at=at, aboard="Serpent")
    t.red.draws(137)
    assert (t.task.kind, {it for it in land.ports if t.blue.may(do.Shelter(it))}) == (TaskKind.SHELTER, ports)
    t.blue.do(do.Shelter(max(ports)))
    assert t.blue.train.at == max(ports)
