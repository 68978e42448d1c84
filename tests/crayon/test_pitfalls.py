"""Faults that other rail-game programs have shipped."""

import shutil

import pytest

from tests.crayon.geography import EUROPE, PLAIN, board, bridges, city, plains, post, trail, trails
from tests.crayon.helpers import europe
from tests.crayon.player import go, line
from ufr_desktop.boards.model import section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.games.registry import open_session


def test_undo_restores_the_heading():
    """ER-30"""
    t, (rim, a, b, c) = europe(), plains(EUROPE, 3)
    t.red.track(rim, a, b, c).has(at=b, came_from=a)
    game = t.session()
    game.act(go(c))
    assert game.undo()
    with pytest.raises(Refusal, match="ER-30"):
        game.act(go(a))
    assert game.state == t.state


def test_a_train_that_ends_its_turn_in_a_city_may_reverse_next_turn():
    """ER-30"""
    lyon, before = trail(EUROPE, "Lyon", None)
    red = europe().red.track(before, lyon).has(at=before)
    red.move(lyon)
    assert red.turn().may(go(before))


def test_a_rewind_takes_back_a_delivery_and_its_draw_exactly():
    """ER-51"""
    t = europe()
    delivery = t.red.errand()
    t.next_cards(-150)
    game = t.session()
    first = game.act(delivery)
    assert not game.can_undo
    game.rewind(0)
    assert game.state == t.state
    assert game.act(delivery) == first


def test_beer_is_loaded_at_once_after_the_ferry_to_dublin_and_the_ferry_goes_back():
    """ER-41"""
    red = europe().red.holds("Dublin").has(at="Liverpool")
    red.do(go("Dublin"), do.PickUp("Beer"))
    red.turn().move("Liverpool")
    assert (red.loads, red.train.at) == (["Beer"], post("Liverpool"))


def test_a_freight_has_five_points_on_a_ferry():
    """ER-34, ER-43"""
    way = trail(EUROPE, "Calais", *[None] * 5)
    red = europe().red.track(*way).has(at="Dover")
    assert (red.refused(go(*way[:5])), red.refused(go(*way))) == (None, "ER-28")


def test_a_ferry_port_costs_the_lines_price_and_the_far_port_is_free():
    """ER-38"""
    red = europe().red
    assert red.build(*trail(EUROPE, "Holland", "IJmuiden")) == 4
    assert red.build(*trail(EUROPE, "Harwich", PLAIN)) == 1


def test_dover_to_calais_and_the_inside_of_a_major_city_are_never_built():
    """ER-19, ER-22"""
    red = europe().red.holds("Dover")
    assert (red.refused(line("Dover", "Calais")), red.refused(line(*city("Paris").posts[:2]))) == (
        "ER-19",
        "ER-22",
    )


def test_the_free_route_is_proposed_before_a_rivals_shorter_one():
    """ER-32"""
    t, land = europe(), board(EUROPE)
    start, corner, goal = next(
        it for it in trails(EUROPE, None, None, None) if it[0] in land.neighbours[it[2]]
    )
    t.blue.track(start, goal)
    t.red.track(start, corner, goal).has(at=start)
    assert Router(t.view, t.red.index, EUROPE).route([goal]).now == (corner, goal)


def test_a_flood_takes_the_bridges_of_three_owners_and_none_on_another_river():
    """ER-63"""
    t = europe(3)
    kept = {}
    for player, rhein, loire in zip(
        t.players, bridges(EUROPE, "Rhein"), bridges(EUROPE, "Loire"), strict=False
    ):
        player.track(*rhein).track(*loire)
        kept[section(*loire)] = player.index
    t.red.draws(156)
    assert (t.land().track, len(t.rows("track_lost"))) == (kept, 3)


def test_a_wildcat_strike_stops_trains_on_one_companys_track_only():
    """ER-59"""
    t, (rim, a, b) = europe(), plains(EUROPE, 2)
    t.blue.track(rim, a).has(at=rim)
    t.red.track(a, b).draws(149)
    assert (t.blue.refused(go(a)), t.blue.refused(go(a, b))) == (None, "ER-59")
    assert t.blue.may(line(*trail(EUROPE, "Wien", None)))


def test_three_events_in_a_row_are_each_shown_and_resolved_in_order():
    """ER-52"""
    t = europe()
    t.blue.has(at="Paris", loads=["Wine", "Iron"])
    t.red.has(cash=100).delivers_and_draws(155, 164, 150)
    assert ([it.card for it in t.rows("event")], t.rows("taxed")) == ([155, 164], [])
    t.blue.do(do.GiveUp(t.blue.load("Iron")))
    assert [it.card for it in t.rows("event")] == [155, 164, 150]
    assert (t.blue.cash, len(t.red.railway.hand), t.asked[0]) == (40, 3, "Red")


def test_seven_major_cities_on_two_networks_do_not_win():
    """ER-68"""
    t = europe()
    t.red.has(cash=250).joins("Madrid", "Paris", "Holland", "Ruhr")
    t.red.joins("Berlin", "Wien", "Milano")
    t.next_round()
    assert not t.state.table.finished


def test_seven_major_cities_with_one_over_a_held_ferry_win_and_end_the_game():
    """ER-69"""
    t = europe()
    t.red.has(cash=250).joins("Calais", "Paris", "Holland", "Ruhr", "Berlin", "Wien", "Milano")
    t.red.joins("London", "Dover")
    t.next_round()
    assert (t.winner, t.game.decision(t.state)) == ("Red", None)


def test_twelve_and_twelve_more_are_over_the_limit():
    """ER-11"""
    red, way = europe().red, plains(EUROPE, 24)
    assert (red.build(*way[:13]), red.refused(line(*way[12:]))) == (12, "ER-11")


def test_one_company_cannot_take_every_entry_to_a_small_city():
    """ER-26, and ER-25 where a city has more than three."""
    land, red = board(EUROPE), europe().red
    town = min(
        (it for it in land.cities.values() if it.size == "small city" and it.centre not in land.ports),
        key=lambda it: len(land.neighbours[it.centre]),
    )
    last, *others = land.neighbours[town.centre]
    for entry in others:
        red.track(entry, town.centre)
    assert red.refused(line(town.centre, last)) in ("ER-25", "ER-26")


def test_undo_stops_at_the_start_of_the_turn():
    game = europe().session()
    game.act(line(*plains(EUROPE, 1)))
    game.act(do.EndPlay())
    start = game.state
    game.act(line(*trail(EUROPE, "Wien", None)))
    assert [game.undo() for _ in range(3)] == [True, False, False]
    assert game.state == start


def test_a_game_cut_off_in_the_middle_of_a_turn_reopens_at_that_action(tmp_path):
    t, way = europe(), plains(EUROPE, 4)
    t.red.track(*way).has(at=way[0])
    with t.session(tmp_path / "game.ufr") as game:
        game.act(go(*way[1:3]))
        shutil.copy(game.path, tmp_path / "power cut.ufr")
    for name in ("game.ufr", "power cut.ufr"):
        with open_session(tmp_path / name) as again:
            assert (again.state, again.state.table.play.steps) == (game.state, 7)
