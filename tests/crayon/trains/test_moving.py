"""Trains on track and on ferries."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, board, city, plains, post, trail, trails
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe
from tests.crayon.player import go, line
from ufr_desktop.boards.model import Terrain
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.prices import water_surcharge

# fmt: off
FERRIES = {
    ("Plymouth", "Cherbourg"): 4, ("Portsmouth", "Le Havre"): 4, ("Dover", "Calais"): 4,
    ("Harwich", "IJmuiden"): 4, ("Liverpool", "Dublin"): 8, ("Stranraer", "Belfast"): 4,
    ("Newcastle port", "Esbjerg"): 16, ("Hirtshals", "Kristiansand"): 8, ("Sassnitz", "Malmö"): 8,
}
# fmt: on


def on_a_line(t, length, owner=None):
    """Red's train stands at the city end of that many sections."""
    way = plains(t.red.realm, length)
    (owner or t.red).track(*way)
    t.red.has(at=way[0])
    return way[1:]


@pytest.mark.parametrize(("realm", "speed"), [(DRAGON, 10), (EUROPE, 9)])
def test_a_train_takes_up_to_its_speed_in_steps_and_the_rest_lapse(realm, speed):
    """ID-25, ER-28"""
    t, rule = alone(realm), cite(realm, "ID-25", "ER-28")
    way = on_a_line(t, 13)
    assert t.red.refused(go(*way[: speed + 1])) == t.red.refused(go(way[3])) == t.red.refused(go()) == rule
    t.red.move(*way[:2])
    t.red.turn().move(*way[2 : 2 + speed])
    assert t.red.refused(go(way[2 + speed])) == rule


@BOTH
def test_terrain_does_not_slow_a_train_and_trains_do_not_block_each_other(realm):
    """ID-25, ID-26, ER-28, ER-29"""
    t, way = alone(realm), trail(realm, Terrain.MOUNTAIN, Terrain.ALPINE, Terrain.ALPINE)
    t.blue.has(at=way[1])
    steps = t.red.track(*way).has(at=way[0]).steps
    t.red.move(way[1])
    t.red.move(way[2])
    assert t.red.steps == steps - 2


@BOTH
def test_a_train_keeps_its_heading_between_turns_and_may_take_any_branch(realm):
    """ID-27, ER-30"""
    t = alone(realm)
    a, b, c = on_a_line(t, 3)
    t.red.move(a, b)
    assert t.red.refused(go(a)) == t.red.turn().refused(go(a)) == cite(realm, "ID-27", "ER-30")
    sharp = next(it for it in board(realm).neighbours[b] if it in board(realm).neighbours[a] and it != c)
    t.blue.track(b, sharp)
    assert t.red.move(sharp) == 4


@pytest.mark.parametrize(
    ("realm", "place"),
    [
        (DRAGON, "Kola"),
        (DRAGON, "Glyween"),
        (DRAGON, "Easingwere port"),
        (EUROPE, "Lyon"),
        (EUROPE, "Calais"),
    ],
)
def test_a_train_turns_back_at_a_city_or_a_port(realm, place):
    """ID-27, ID-52, ER-30, ER-44: with no stop and no slowing."""
    end, before = trail(realm, place, None)
    red = alone(realm).red.track(end, before).has(at=before)
    steps = red.steps
    red.move(end, before)
    assert red.steps == steps - 2


def test_an_iron_dragon_train_that_begins_its_turn_at_a_dead_end_may_turn_back():
    """ID-27"""
    t = dragon()
    a, b = on_a_line(t, 2)
    t.red.move(a, b)
    assert t.red.refused(go(a)) == "ID-27"
    assert t.red.turn().may(go(a))


def test_a_eurorails_train_at_a_dead_end_waits_for_new_track():
    """ER-36"""
    t = europe(backtracking=False)
    a, b = on_a_line(t, 2)
    t.red.move(a, b)
    assert (t.red.turn().refused(go(a)), t.red.refused(do.Backtrack())) == ("ER-30", "ER-36")
    beyond = plains(EUROPE, 3)[-1]
    t.red.build(b, beyond)
    assert t.red.turn().may(go(beyond))


@BOTH
def test_a_major_city_is_joined_by_free_track_at_a_step_a_milepost(realm):
    """ID-28, ID-32, ER-31"""
    name, good = cite(realm, ("Kola", "Furs"), ("Ruhr", "Steel"))
    centre, first, *rim = city(name).posts
    opposite = next(
        it for it in rim if set(board(realm).neighbours[it]) & set(board(realm).neighbours[first]) == {centre}
    )
    red = alone(realm).red.has(at=first)
    steps = red.steps
    assert not red.may(go(opposite))
    assert red.do(do.PickUp(good), go(centre, opposite), do.PickUp(good)) == 0
    assert red.steps == steps - 2


@BOTH
def test_each_rivals_track_costs_four_once_a_turn(realm):
    """ID-29, ER-32, ER-33"""
    t = alone(realm, 3)
    way = on_a_line(t, 8, t.blue)
    t.green.track(*way[1:3])
    t.red.track(*way[2:4])
    assert t.red.has(cash=3).refused(go(way[0])) == cite(realm, "ID-29", "ER-32")
    start = t.blue.cash
    assert t.red.has(cash=40).move(way[0]) == 4
    assert t.red.move(*way[1:6]) == 4
    assert (t.blue.cash, t.green.cash) == (start + 4, start + 4)
    assert t.red.build(*trail(realm, cite(realm, "Kola", "Berlin"), PLAIN)) == 1
    assert t.red.turn().do(do.EndPlay()) == 0
    assert t.red.turn().move(way[6]) == 4


def test_fees_do_not_count_toward_the_twenty():
    """ER-12"""
    t = europe()
    assert t.red.move(*on_a_line(t, 1, t.blue)) + t.red.do(do.Upgrade("Fast Freight")) == 24


@pytest.mark.parametrize(("ports", "price"), FERRIES.items())
def test_a_ferry_costs_its_price_at_either_port(ports, price):
    """ER-37, ER-38, ER-41: Dublin and Belfast add nothing for the city."""
    assert board(EUROPE).ferry_at[post(ports[0])].far(post(ports[0])) == post(ports[1])
    land = board(EUROPE)
    for port in map(post, ports):
        before = max(land.neighbours[port], key=land.graph.degree)
        spur = next(it for it in land.neighbours[before] if it not in land.ports)
        water = water_surcharge(land, before, port)
        assert europe().red.track(spur, before).check(line(before, port)).cost == price + water


def test_a_holder_builds_on_from_the_far_port_and_into_either_port_cheaply():
    """ER-20, ER-38"""
    red = europe().red
    port, before, spur = trail(EUROPE, "Liverpool", None, None)
    dublin, inland, other = next(
        it for it in trails(EUROPE, "Dublin", PLAIN, PLAIN) if it[::-2] in trails(EUROPE, it[2], "Dublin")
    )
    assert red.refused(line(dublin, inland)) == "ER-20"
    red.track(spur, before).build(before, port)
    assert red.build(dublin, inland, other) == 2
    assert red.build(other, dublin) == 3
    second = next(it for it in trails(EUROPE, "Liverpool", None, None) if before not in it and spur not in it)
    assert red.track(*second[1:]).build(second[1], port) == 1


def test_a_ferry_has_two_places_each_at_the_full_price():
    """ER-39"""
    t = europe(3)
    port, before, spur = trail(EUROPE, "Hirtshals", None, None)
    t.blue.holds("Kristiansand")
    assert t.red.track(spur, before).build(before, port) == 8
    assert t.blue.cash == 50
    port, before, spur = trail(EUROPE, "Kristiansand", None, None)
    assert t.green.track(spur, before).turn().refused(line(before, port)) == "ER-39"


@pytest.mark.parametrize(("companies", "rule"), [(5, None), (6, "ER-40")])
def test_an_extra_channel_ferry_must_leave_a_place_for_everyone(companies, rule):
    """ER-26, ER-40"""
    red = europe(companies).red.holds("Dover", "Plymouth", "Portsmouth")
    assert red.refused(line(*trail(EUROPE, "Holland", "IJmuiden"))) == rule


def test_only_dublin_and_belfast_are_both_port_and_city():
    """ER-41"""
    land = board(EUROPE)
    assert {land.ports[it] for it in land.ports if it in land.city_at} == {"Dublin", "Belfast"}
    assert post("Newcastle port") in land.neighbours[post("Newcastle")]
    assert europe().red.has(at="Newcastle port").refused(do.PickUp("Oil")) == "ER-48"


def test_a_train_stops_at_the_port_and_crosses_next_turn_at_half_rate():
    """ER-42, ER-43: the far port is the first milepost counted."""
    port, before = trail(EUROPE, "Malmö", None)
    red = europe().red.track(before, port).has(at=before)
    way = red.joins("Sassnitz", "Szczecin")
    assert red.refused(go(port, "Sassnitz")) == "ER-42"
    red.move(port)
    assert red.refused(go("Sassnitz")) == "ER-42"
    red.build(*plains(EUROPE, 1))
    red.turn().move(*way)
    assert (len(way), red.steps) == (4, 1)


def test_a_train_at_a_port_may_leave_by_land_at_full_rate_or_cross_once():
    """ER-44"""
    port, inland = trail(EUROPE, "Calais", None)
    red = europe().red.track(port, inland).has(at=port)
    assert red.check(go(inland)).steps == 8
    assert red.refused(go("Dover", "Calais")) == "ER-42"


def test_others_pay_a_holder_of_their_choice_unless_one_is_paid_anyway():
    """ER-45"""
    t = europe(3)
    assert t.red.has(at="Dover").refused(go("Calais")) == "ER-45"
    port, inland = trail(EUROPE, "Calais", None)
    t.blue.holds("Dover")
    t.green.track(port, inland)
    assert t.red.check(go(port, inland)).cost == 4
    assert t.red.refused(go(port, ferry_holder=t.red.index)) == "ER-45"
    t.red.move(port, ferry_holder=t.green.index)
    t.red.move(inland)
    assert (t.red.cash, t.blue.cash, t.green.cash) == (46, 50, 54)
    assert t.blue.turn().has(at="Dover").move("Calais") == 0
