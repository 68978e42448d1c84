"""Routes proposed over several turns, held against the same journeys as they are then played."""

from itertools import groupby, pairwise

import networkx as nx
import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, plains, post, sea_way, trail, trails
from tests.crayon.helpers import BOTH, alone, dragon, europe, table
from ufr_desktop.crayon.search.routes import Router

SPEED = {DRAGON: 10, EUROPE: 9}


def router(player, **how):
    return Router(player.t.view, player.index, player.realm, **how)


def travel(player, goal, **how):
    """Follow the proposed route, which must keep its word. Gives the steps of each turn, and the cost."""
    route, cash, turns = router(player, **how).route([post(goal)]), player.cash, []
    assert route.posts[0] == player.train.at
    if player.t.task.company != player.index:
        player.turn()
    for turn, group in groupby(route.halts[1:], lambda halt: halt.turn):
        halts = list(group)
        while len(turns) < turn:
            turns.append(0)
            player.turn()
        player.move(*(halt.post for halt in halts))
        assert player.train.aboard or player.t.state.table.play.halted or halts[-1].steps in (player.steps, 0)
        turns.append(len(halts))
        if halts[-1] is not route.end:
            player.turn()
    assert route.now == route.posts[1 : 1 + turns[0]]
    assert (player.train.at, cash - player.cash) == (post(goal), route.end.fees + route.end.bribes)
    assert player.t.state.table.play.halted or player.steps == route.end.steps
    return turns, cash - player.cash


def country(realm, length):
    """That many sections in a row, on the way from one major city to another."""
    line = alone(realm).red.joins(*(("Paris", "Wien") if realm is EUROPE else ("Kola", "Bluefeld")))
    return [milepost for milepost in line if milepost not in board(realm).major_at][: length + 1]


@BOTH
def test_a_long_way_over_own_track_takes_full_turns_and_is_free(realm):
    """ID-25, ER-28"""
    red, line = alone(realm).red, country(realm, 21)
    red.track(*line).has(at=line[0])
    assert travel(red, line[-1]) == ([SPEED[realm], SPEED[realm], 21 - 2 * SPEED[realm]], 0)


@BOTH
def test_a_rivals_track_is_paid_for_in_each_turn_on_it(realm):
    """ID-29, ER-32"""
    t, line = alone(realm), country(realm, 12)
    t.blue.track(*line)
    assert router(t.red.has(at=line[0])).route([line[-1]]).rivals == (t.blue.index,)
    assert travel(t.red, line[-1]) == ([SPEED[realm], 12 - SPEED[realm]], 8)


@pytest.mark.parametrize(
    ("own", "length", "fast", "journey"),
    [
        (7, 12, False, ([7, 5], 4)),
        (7, 16, False, ([7, 9], 4)),
        (1, 10, False, ([1, 9], 4)),
        (7, 17, False, ([9, 8], 8)),
        (7, 12, True, ([9, 3], 8)),
        (7, 9, False, ([9], 4)),
        (16, 20, False, ([9, 7, 4], 4)),
    ],
)
def test_a_train_waits_before_a_rivals_track_only_if_that_saves_a_fee_and_no_turn(own, length, fast, journey):
    """ER-32"""
    t, line = europe(), country(EUROPE, length)
    t.red.track(*line[: own + 1]).has(at=line[0])
    t.blue.track(*line[own:])
    assert travel(t.red, line[-1], fast=fast) == journey


def test_a_train_does_not_wait_where_the_rivals_track_ends_within_the_turn():
    """ER-32"""
    t, line = europe(), country(EUROPE, 12)
    t.red.track(*line[:4]).track(*line[5:]).has(at=line[0])
    t.blue.track(*line[3:6])
    assert travel(t.red, line[-1]) == ([9, 3], 4)


def test_a_rival_that_is_paid_already_costs_nothing_more_in_that_turn():
    """ER-32"""
    t, line = europe(), country(EUROPE, 11)
    t.blue.track(*line)
    t.red.has(at=line[0]).move(*line[1:3])
    assert router(t.red).reach().items() >= dict.fromkeys(line[3:10], True).items()
    assert travel(t.red, line[-1]) == ([7, 2], 4)


def test_the_quick_route_pays_a_rival_and_the_cheap_one_goes_round():
    """ER-32"""
    t, land = europe(), board(EUROPE)
    start, corner, goal = next(
        three for three in trails(EUROPE, None, None, None) if three[0] in land.neighbours[three[2]]
    )
    t.blue.track(start, goal)
    t.red.track(start, corner, goal).has(at=start)
    assert [router(t.red, fast=fast).route([goal]).now for fast in (False, True)] == [(corner, goal), (goal,)]
    assert router(t.red).reach()[goal] is True


def test_the_reach_of_a_turn_shows_where_a_fee_begins():
    """ER-28, ER-32"""
    t, line = europe(), country(EUROPE, 12)
    t.red.track(*line[:5]).has(at=line[0])
    t.blue.track(*line[4:])
    assert router(t.red).reach() == dict.fromkeys(line[1:5], True) | dict.fromkeys(line[5:10], False)


def test_the_nearest_of_several_goals_is_chosen_and_one_off_the_track_has_no_route():
    red, line = europe().red, country(EUROPE, 8)
    red.track(*line[:8]).has(at=line[3])
    assert router(red).route([line[0], line[5], line[8]]).now == (line[4], line[5])
    assert router(red).route([line[8]]) is None


def test_a_train_that_has_begun_to_build_sets_out_next_turn():
    """ER-11"""
    red, line = europe().red, country(EUROPE, 5)
    red.track(*line[:5]).has(at=line[0]).build(*line[4:])
    assert router(red).reach() == {}
    assert travel(red, line[-1]) == ([0, 5], 0)


def test_a_company_that_is_not_in_turn_plans_from_its_next_play():
    blue, line = europe().blue, country(EUROPE, 11)
    blue.track(*line).has(at=line[0])
    blue.t.red.build(*plains(EUROPE, 1))
    assert travel(blue, line[-1]) == ([9, 2], 0)


@pytest.mark.parametrize("way", [1, -1])
def test_planned_track_is_free_and_can_be_used_from_the_next_turn(way):
    """ER-11"""
    red, line = europe().red, country(EUROPE, 5)
    red.track(*line[:3]).has(at=line[0])
    route = router(red, planned=tuple(pairwise(line[2:][::way]))).route([line[-1]])
    assert ([halt.turn for halt in route.halts], route.end.fees) == ([0, 0, 0, 1, 1, 1], 0)


def to_london(owner):
    """A line from Paris over the Calais ferry to London. Gives its two parts."""
    return owner.joins("Paris", "Calais")[-4:], owner.joins("Dover", "London")


def test_a_train_stops_at_the_port_and_crosses_at_half_rate():
    """ER-42, ER-43"""
    red = europe().red
    french, english = to_london(red)
    red.has(at=french[0])
    assert post("Dover") not in router(red).reach()
    assert travel(red, english[2]) == ([3, 3], 0)
    assert red.steps == 2


def test_a_train_at_the_port_crosses_at_once_and_pays_the_holder():
    """ER-42, ER-45"""
    t = europe()
    t.blue.holds("Calais")
    assert travel(t.red.has(at="Calais"), "Dover") == ([1], 4)


def test_a_ferry_that_nobody_holds_serves_only_once_the_plan_reaches_it():
    """ER-38, ER-45"""
    red, (port, beside) = europe().red, trail(EUROPE, "Calais", None)
    red.has(at=port)
    assert router(red).route([post("Dover")]) is None
    end = router(red, planned=((beside, port),)).route([post("Dover")]).end
    assert (end.turn, end.steps, end.fees) == (1, 4, 0)


@pytest.mark.parametrize(("drawer", "mover"), [(0, 1), (1, 2), (2, 0)])
def test_a_route_waits_for_the_gale_to_end(drawer, mover):
    """ER-55, ER-66"""
    t = europe(3)
    t.players[mover].holds("Calais")
    t.pass_until(lambda: t.task.company == drawer)
    t.players[drawer].draws(161)
    assert travel(t.players[mover].has(at="Calais"), "Dover") == ([0, 1], 0)


def test_a_route_waits_out_a_strike_on_the_track_ahead():
    """ER-65"""
    t, line = europe(), country(EUROPE, 6)
    t.blue.track(*line[:3]).has(at=line[0])
    t.red.track(*line[2:]).draws(149)
    assert travel(t.blue, line[-1]) == ([2, 4], 4)


def test_fog_slows_a_route_for_as_long_as_it_lasts():
    """ER-34, ER-35, ER-55"""
    t = europe()
    line = t.blue.joins("Frankfurt", "Wien")
    t.blue.has(at=line[0])
    t.red.draws(155)
    assert travel(t.blue, line[12]) == ([5, 7], 0)


def test_a_route_into_the_fog_loses_half_of_what_is_left():
    """ER-35"""
    t = europe()
    line = t.blue.joins("Frankfurt", "Wien")[7::-1]
    t.blue.has(at=line[0])
    t.red.draws(155)
    assert travel(t.blue, line[-1]) == ([6, 1], 0)


def test_a_train_that_launched_a_ship_is_slow_in_its_first_turn_only():
    """UFR-25"""
    red, line = table(landed=True).red.europe, country(EUROPE, 15)
    red.track(*line).has(at=line[0], slow_start=True)
    halts = router(red).route([line[-1]]).halts[1:]
    assert [halt.turn for halt in halts] == [0] * 5 + [1] * 9 + [2]


@pytest.mark.parametrize(("foreman", "cost"), [("Carras", 2), ("Kudamram", 0)])
def test_a_route_underground_pays_one_bribe_in_each_turn_there(foreman, cost):
    """ID-56, ID-58"""
    red, way = dragon().red, board(DRAGON).tunnels[0]
    far = list(nx.single_source_shortest_path_length(board(DRAGON).graph, way.underground, 11))[-1]
    line = red.joins(way.underground, far)
    red.has(at=way.surface, foreman=foreman)
    assert router(red).reach()[way.underground] is (cost == 0)
    assert travel(red, line[11]) == ([10, 2], cost)


def test_an_iron_dragon_train_at_a_dead_end_turns_back_when_a_turn_begins():
    """ID-27"""
    red, line = dragon().red, country(DRAGON, 3)
    red.track(*line).has(at=line[2], came_from=line[1]).move(line[3])
    assert travel(red, line[0]) == ([0, 3], 0)
    assert travel(red.turn(), line[2]) == ([2], 0)


def test_a_train_faces_one_way_until_it_can_turn_in_a_city():
    """ER-30"""
    red, (town, near, far, beyond) = europe().red, trail(EUROPE, "Praha", None, None, None)
    red.track(town, near, far, beyond).has(at=near, came_from=far)
    assert router(red).route([beyond]).now == (town, near, far, beyond)


def test_a_voyage_goes_at_the_ships_speed_and_ends_in_port():
    """ID-48, ID-49"""
    t, way = dragon(), sea_way("East", "Eaglehawk")
    for player in t.players:
        player.has(at=way[-12], aboard=("Serpent", "Seahawk")[player.index])
    assert router(t.blue).route([way[-1]]).now == router(t.blue).route([way[-1]]).posts[1:10]
    reach = router(t.red).reach()
    assert (reach[way[-4]], way[-3] in reach, way[-12] in reach, reach[way[-11]]) == (
        True,
        False,
        False,
        True,
    )
    assert router(t.red).route([city("Uloggh").centre]) is None
    assert router(t.red).route([way[-1]]).end[2:4] == (1, 0)
    assert router(t.red).route([way[-2], way[-1]]).end[2:4] == (1, 6)
    assert travel(t.red, way[-1]) == ([8, 3], 0)
