"""What track costs, where it may start, and the room that it must leave."""

import pytest

from tests.crayon.geography import (
    DRAGON,
    EUROPE,
    PLAIN,
    board,
    bridge,
    city,
    plains,
    post,
    trail,
    trails,
    tunnel,
)
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe
from tests.crayon.player import go, line
from ufr_desktop.boards.model import Terrain, ends, section
from ufr_desktop.crayon import actions as do


def price(player, start, to):
    """Of that section, from the end of a spur."""
    behind = next(it for it in board(player.realm).neighbours[start] if it != to)
    return player.track(behind, start).build(start, to)


def entries(realm, place):
    """Each section into a place, from outside."""
    posts = city(place).posts if place in board(realm).cities else (post(place),)
    return [(it, end) for end in posts for it in board(realm).neighbours[end] if it not in posts]


def open_city(realm, size):
    """One with six ways in, none of them from another place."""
    land = board(realm)
    places = {*land.city_at, *land.ports}
    return next(
        it.name
        for it in land.cities.values()
        if it.size is size and len(set(land.neighbours[it.centre]) - places) == 6
    )


def enter(player, start, end):
    """The rule against building that entry from a spur, if any."""
    land, track = board(player.realm), player.t.land().track
    behind = next(
        it
        for it in land.neighbours[start]
        if it not in land.city_at and it != end and section(it, start) not in track
    )
    return player.track(behind, start).refused(line(start, end))


@pytest.mark.parametrize(
    ("terrain", "cost"),
    {
        "plain": 1, "desert": 1, "forest": 2, "mountain": 2, "jungle": 3, "alpine": 5, "volcano": 5,
        "port": 2, "entrance": 2, "small city": 3, "medium city": 3, "major city": 5,
    }.items(),
)  # fmt: skip
def test_an_iron_dragon_section_costs_the_milepost_it_reaches(terrain, cost):
    """ID-15"""
    assert price(dragon().red.has(foreman="Kudamram"), *trail(DRAGON, None, Terrain(terrain))) == cost


@pytest.mark.parametrize(
    ("terrain", "cost"),
    {"plain": 1, "mountain": 2, "alpine": 5, "small city": 3, "medium city": 3, "major city": 5}.items(),
)
def test_a_eurorails_section_costs_the_milepost_it_reaches(terrain, cost):
    """ER-17"""
    assert price(europe().red, *trail(EUROPE, None, Terrain(terrain))) == cost


def test_the_price_is_due_at_a_milepost_that_has_the_builders_track():
    """ER-17"""
    red = europe().red
    start, mountain, beyond = trail(EUROPE, PLAIN, Terrain.MOUNTAIN, None)
    assert price(red.track(mountain, beyond), start, mountain) == 2


def test_a_port_in_a_major_city_costs_five():
    """ID-15"""
    assert price(dragon().red, *trail(DRAGON, None, post("Eaglehawk"))) == 5


@BOTH
def test_a_river_adds_two_and_an_inlet_three(realm):
    """ID-15, ID-16, ER-18, ER-19"""
    red = alone(realm).red
    assert price(red, *bridge(realm, to=Terrain.MOUNTAIN)) == 4
    assert price(red, *bridge(realm, inlet=True, to=PLAIN)) == 4


def test_water_is_charged_once_and_does_not_slow_a_train():
    """ER-18"""
    land, red = board(EUROPE), europe().red
    wet = (ends(pair) for pair, gap in land.gaps.items() if gap.inlet and gap.rivers)
    start, to = next(it for it in wet if {land.posts[end].terrain for end in it} == {PLAIN})
    assert price(red, start, to) == 4
    red.turn().has(at=start).move(to)
    assert red.steps == 8


def test_nothing_is_built_to_a_sea_point():
    """ID-15, ID-16"""
    port = post("Eaglehawk")
    assert dragon().red.refused(line(port, next(iter(board(DRAGON).sea[port])))) == "ID-16"


@BOTH
def test_track_starts_from_own_track_or_any_major_city(realm):
    """ID-17, ER-20: never from a rival's, wherever the train is."""
    t, (rim, a, b, c) = alone(realm), plains(realm, 3)
    t.blue.track(a, b)
    assert t.red.has(at=b).refused(line(b, c)) == cite(realm, "ID-17", "ER-20")
    assert t.red.build(rim, a) == 1
    assert t.red.may(line(*trail(realm, cite(realm, "Kola", "Berlin"), None)))


@BOTH
def test_two_sections_a_turn_may_start_from_major_cities_and_any_number_end_there(realm):
    """ID-18, ER-21"""
    red = alone(realm).red
    first, second, third = (
        trail(realm, it, PLAIN)
        for it in cite(realm, ("Kola", "Octomare", "Bluefeld"), ("Paris", "Wien", "Berlin"))
    )
    assert red.do(line(*first), line(*second)) == 2
    assert red.refused(line(*third)) == cite(realm, "ID-18", "ER-21")
    again = next(it for it in trails(realm, first[0], None) if it != first)
    assert red.refused(line(*again)) == cite(realm, "ID-18", "ER-21")
    assert price(red, *third[::-1]) == 5
    assert red.turn().may(line(*again))


@BOTH
def test_nothing_is_built_inside_a_major_city(realm):
    """ID-19, ER-22"""
    centre, *rim = board(realm).majors[0].posts
    pairs = [(centre, rim[0]), (rim[0], next(it for it in board(realm).neighbours[rim[0]] if it in rim))]
    assert {alone(realm).red.refused(line(*it)) for it in pairs} == {cite(realm, "ID-19", "ER-22")}


@BOTH
def test_a_gap_holds_one_section_and_lines_may_meet_at_a_milepost(realm):
    """ID-20, ER-23"""
    t, (rim, a, b) = alone(realm), plains(realm, 2)
    t.blue.track(rim, a)
    assert t.red.refused(line(rim, a)) == cite(realm, "ID-20", "ER-23")
    assert price(t.red, b, a) == 1
    assert t.red.refused(line(a, b)) == cite(realm, "ID-20", "ER-23")


def test_a_build_is_all_or_nothing():
    """ID-12, ID-20"""
    t, way = dragon(), plains(DRAGON, 4)
    t.blue.track(*way[-2:])
    assert (t.red.refused(line(*way)), t.red.refused(do.Build(()))) == ("ID-20", "ID-17")


@BOTH
@pytest.mark.parametrize(("size", "admitted"), [(Terrain.SMALL_CITY, 2), (Terrain.MEDIUM_CITY, 3)])
def test_a_small_city_admits_two_companies_and_a_medium_one_three(realm, size, admitted):
    """ID-21, ER-24"""
    t, ways = alone(realm, 4), entries(realm, open_city(realm, size))
    for rival, way in zip(t.players[1:admitted], ways, strict=False):
        rival.track(*way)
    assert enter(t.red, *ways[-1]) is None
    t.players[admitted].track(*ways[3])
    assert t.red.refused(line(*ways[-1])) == cite(realm, "ID-21", "ER-24")


@BOTH
def test_a_company_has_three_sections_at_a_city_at_most(realm):
    """ID-21, ER-25"""
    red, ways = alone(realm).red, entries(realm, open_city(realm, Terrain.SMALL_CITY))
    red.track(*ways[0]).track(*ways[1]).build(*ways[2][::-1])
    assert red.refused(line(*ways[3][::-1])) == cite(realm, "ID-21", "ER-25")


@BOTH
@pytest.mark.parametrize(("companies", "legal"), [(2, True), (3, False)])
def test_room_is_left_for_as_many_companies_as_are_playing(realm, companies, legal):
    """ID-21, ID-22, ER-26, ER-27: the last gap of a medium city is the third company's."""
    t, ways = alone(realm, companies), entries(realm, open_city(realm, Terrain.MEDIUM_CITY))
    for owner, way in zip((t.blue, t.blue, t.blue, t.red, t.red), ways, strict=False):
        owner.track(*way)
    assert t.red.refused(line(*ways[5][::-1])) == (None if legal else cite(realm, "ID-22", "ER-26"))


@BOTH
def test_every_company_keeps_a_way_into_a_major_city(realm):
    """ID-21, ID-22, ER-26"""
    t, ways = alone(realm, 3), entries(realm, cite(realm, "Kola", "Paris"))
    for way in ways[2:]:
        t.red.track(*way)
    assert t.red.refused(line(*ways[0][::-1])) == cite(realm, "ID-22", "ER-26")
    assert t.blue.turn().may(line(*ways[0][::-1]))


@pytest.mark.parametrize(("realm", "port"), [(DRAGON, "Easingwere port"), (EUROPE, "Calais")])
def test_a_port_keeps_a_way_in_for_a_second_company(realm, port):
    """ID-21, ID-22, ER-26"""
    red, (last, *others) = alone(realm).red, entries(realm, port)
    for way in others:
        red.track(*way)
    assert red.refused(line(*last[::-1])) == cite(realm, "ID-22", "ER-26")


def test_an_iron_dragon_port_admits_two_companies():
    """ID-21"""
    land, t = board(DRAGON), dragon(3)
    port = next(
        name for it, name in land.ports.items() if it not in land.city_at and len(land.neighbours[it]) > 2
    )
    first, second, third, *_ = entries(DRAGON, port)
    t.blue.track(*first)
    t.green.track(*second)
    assert enter(t.red, *third) == "ID-21"


def test_a_tunnel_entrance_admits_everyone_with_three_sections_each():
    """ID-21, ID-22"""
    t, ways = dragon(4), entries(DRAGON, tunnel("South").surface)
    for rival, way in zip(t.players[1:], ways, strict=False):
        rival.track(*way)
    assert enter(t.red, *ways[3]) is None
    t = dragon(2)
    t.red.track(*ways[0]).track(*ways[1]).track(*ways[2])
    assert t.red.refused(line(*ways[3][::-1])) == "ID-21"


def test_every_company_keeps_a_way_through_one_tunnel():
    """ID-22"""
    t = dragon(4)
    for name in ("North", "East", "West", "South"):
        ways = entries(DRAGON, tunnel(name).surface)
        for index, way in enumerate(ways[name == "South" :]):
            t.players[index % 3].track(*way)
    assert t.red.refused(line(*ways[0][::-1])) == "ID-22"
    assert enter(t.orange.turn(), *ways[0]) is None


def test_a_city_may_not_be_walled_off_at_a_distance():
    """ER-27"""
    land, red = board(EUROPE), europe().red
    centre = post(open_city(EUROPE, Terrain.SMALL_CITY))
    inside = {centre, *land.neighbours[centre]}
    wall = [(a, b) for a in inside for b in land.neighbours[a] if b not in inside]
    for pair in wall[2:]:
        red.track(*pair)
    red.build(*wall[1])  # a detour may be forced
    assert red.refused(line(*wall[0])) == "ER-27"


def test_landing_at_a_port_gives_no_right_to_build_from_it():
    """ID-23"""
    port, inland = trail(DRAGON, "Easingwere port", None)
    red = dragon().red.has(at=next(iter(board(DRAGON).sea[port])), aboard="Serpent")
    red.do(go(port))
    assert red.refused(line(port, inland)) == "ID-17"


def test_the_board_errata_are_in_force():
    """ID-82"""
    t, ways = dragon(3), entries(DRAGON, "Piggnytz")
    t.blue.track(*ways[0])
    t.green.track(*ways[1])
    assert enter(t.red, *ways[2]) == "ID-21"
