"""Hiring, loading and casting off, from either realm."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, city, plains, post, sea_way, trail
from tests.crayon.helpers import table
from tests.crayon.player import go, line
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import CrossingStage, TaskKind

CROSS = do.DrawShip(cross_over=True)
PORTS = {DRAGON: "Eaglehawk", EUROPE: "Dublin"}


@pytest.fixture(params=[DRAGON, EUROPE])
def red(request):
    """To play, with two spells, Wine and 40M, at a port that is a city."""
    t = table(landed=True)
    red = t.red if request.param is DRAGON else t.red.europe.turn()
    return red.has(at=PORTS[red.realm], spells=2, loads=["Wine"], ecu=40)


def load_wine(red):
    red.hire()
    red.do(do.EndPlay(), do.Manifest(load=red.load("Wine")))


def test_a_company_has_one_ship_at_most():
    """UFR-18"""
    t = table(landed=True)
    t.red.has(at="Eaglehawk", spells=1).ship(CrossingStage.LANE, roll=18).europe.has(at="Calais", spells=1)
    assert t.red.refused(do.DrawShip()) == t.red.refused(CROSS) == "UFR-18"
    assert t.red.europe.turn().refused(CROSS) == "UFR-18"


def test_a_train_at_sea_cannot_declare_and_blocks_the_other_realm_too():
    """UFR-18, UFR-20"""
    t = table(landed=True)
    t.red.has(at="West", aboard="Serpent", spells=1).europe.has(at="Calais", spells=1)
    assert t.red.refused(CROSS) == t.red.europe.turn().refused(CROSS) == "UFR-18"


def test_in_eurorails_a_ship_only_crosses_over():
    """UFR-19"""
    assert table(landed=True).red.europe.turn().has(at="Calais").refused(do.DrawShip()) == "UFR-19"


def test_declaring_needs_a_spell_and_a_port(red):
    """UFR-20"""
    assert red.may(CROSS)
    assert red.has(spells=0).refused(CROSS) == "UFR-20"
    assert red.has(spells=1, at="Kola" if red.realm is DRAGON else "Paris").refused(CROSS) == "UFR-20"


def test_hiring_costs_the_boarding_price_and_a_spell_and_ends_the_operate_phase(red):
    """UFR-20, UFR-21"""
    assert red.hire("Vulture") == 3
    assert red.train.spells == 1
    assert red.refused(do.Drop(red.load("Wine"))) in ("ID-11", "ER-11")
    assert red.build(*plains(red.realm, 20)) == 20


def test_a_refused_ship_costs_no_spell_and_is_the_turns_one_draw(red):
    """UFR-20, UFR-21"""
    assert red.do(CROSS, do.RefuseShip()) == 0
    assert (red.train.spells, red.refused(CROSS)) == (2, "UFR-20")
    assert red.turn().may(CROSS)


def test_the_wee_folk_choose_from_three_and_board_free_in_both_realms(red):
    """UFR-20"""
    red.has(foreman="Tansy Tiller").t.next_ships("Serpent", "Vulture", "Seahawk")
    red.do(CROSS)
    assert red.t.task.cards == ("Serpent", "Vulture", "Seahawk")
    assert red.do(do.AcceptShip("Vulture", "West" if red.realm is DRAGON else None)) == 0


def test_declaring_in_eurorails_stops_and_slows_the_train_even_if_it_refuses():
    """UFR-20, UFR-25"""
    port, inland = trail(EUROPE, "Calais", PLAIN)
    red = table(landed=True).red.europe.turn().has(at=port, spells=1).track(port, inland)
    red.do(CROSS, do.RefuseShip())
    assert red.refused(go(inland)) == "UFR-20"
    assert red.turn().steps == 5


def test_refusing_in_iron_dragon_leaves_the_train_its_steps():
    """UFR-20, ID-47"""
    red = table(landed=True).red.has(at="Eaglehawk", spells=1)
    red.do(CROSS, do.RefuseShip())
    red.move(city("Eaglehawk").centre)
    assert red.steps == 9


def test_only_an_outbound_ship_names_a_corner_when_hired(red):
    """UFR-21"""
    red.t.next_ships("Hyperion")
    red.do(CROSS)
    legal = {it for it in (None, "West", "North", "East", "South") if red.may(do.AcceptShip("Hyperion", it))}
    assert legal == ({"West", "North", "East"} if red.realm is DRAGON else {None})


def test_an_outbound_ship_leaves_only_by_the_corner_it_named():
    """UFR-21"""
    t = table(landed=True)
    t.red.ship(CrossingStage.SAILING, at="West", corner="North").end()
    assert t.red.refused(do.Sail(leave=True)) == "UFR-26"
    assert not t.red.may(do.DeclareCorner("West"))


def test_the_manifest_is_fixed_at_the_end_of_the_play(red):
    """UFR-15, UFR-22"""
    red.has(ecu=42 if red.realm is EUROPE else 40).hire()
    assert red.refused(do.Manifest(40))
    red.end()
    too_much = [do.Manifest(41), do.Manifest(-1), do.Manifest(spells=2), do.Manifest(load=red.load("Iron"))]
    assert {red.refused(it) for it in too_much} == {"UFR-22"}
    red.do(do.Manifest(30, spells=1))
    assert (red.ecu, red.ecu_aboard, red.train.spells, red.crossing.spells) == (10, 30, 0, 1)
    assert (red.train.at, red.train.aboard) == (post(PORTS[red.realm]), None)


def test_without_a_load_the_ship_casts_off_at_once_and_moves_next_turn(red):
    """UFR-24"""
    t = red.t
    red.hire()
    red.do(do.EndPlay(), do.Manifest())
    assert t.rounds("ship_cast_off") == [4]
    t.until_round(5)
    assert (red.crossing.at or red.crossing.port, red.crossing.dice) == (red.train.at, ())
    t.next_roll(18)
    t.pass_once()
    assert t.task.kind is TaskKind.SAIL if red.realm is DRAGON else red.crossing.travelled == 10


def test_a_load_costs_a_turn_in_which_the_company_may_only_build_and_exchange(red):
    """UFR-23, UFR-24"""
    delivery = red.errand()
    load_wine(red)
    red.turn()
    barred = [go(city("Eaglehawk").centre), delivery, do.PickUp("Beer"), do.DiscardHand()]
    assert {red.refused(it) for it in barred} == {"UFR-23"}
    assert red.may(line(*plains(red.realm, 1)))
    assert red.may(do.Exchange(1)) == (red.realm is DRAGON)
    assert "Wine" in red.loads
    red.end()
    assert red.t.rounds("ship_cast_off") == [5]
    assert (red.crossing.load, red.loads) == (red.load("Wine"), [delivery.load.good])


def test_a_lost_turn_is_not_the_loading_turn(red):
    """UFR-23"""
    load_wine(red)
    red.has(lost_turns=1).turn()
    assert (red.t.round, red.refused(do.DiscardHand())) == (6, "UFR-23")
    red.end()
    assert red.t.rounds("ship_cast_off") == [6]


def test_if_the_load_is_lost_the_ship_casts_off_without_it_even_in_a_lost_turn(red):
    """UFR-23"""
    t = red.t
    load_wine(red)
    blue = t.blue.side(red.realm).turn()
    blue.draws(138 if red.realm is DRAGON else 166)
    blue.turn()
    assert [(it.round, it.load) for it in t.rows("ship_cast_off")] == [(5, None)]
    assert t.rounds("turn_skipped") == [5]


def test_the_ship_takes_a_twin_of_a_lost_load():
    """UFR-23"""
    t = table(landed=True)
    load_wine(t.red.has(at="Eaglehawk", spells=1, loads=["Wine", "Wine"]))
    t.blue.turn().draws(138)
    t.red.turn().end()
    assert [(it.round, it.load) for it in t.rows("ship_cast_off")] == [(6, "Wine")]


@pytest.mark.parametrize("by_ferry", [False, True])
def test_a_train_that_launched_a_ship_leaves_a_ferry_port_at_half_rate(by_ferry):
    """UFR-25: whenever it leaves, and only then."""
    port, inland = trail(EUROPE, "Calais", PLAIN)
    red = table(landed=True).red.europe.turn().has(at=port, spells=1).track(port, inland)
    red.hire()
    red.do(do.EndPlay(), do.Manifest())
    red.t.next_roll(18)
    red.turn().end()
    red.t.until(TaskKind.CORNER)
    red.dragon.do(do.DeclareCorner("West"))
    red.move("Dover" if by_ferry else inland)
    assert red.steps == 4
    assert red.turn().steps == 9


def test_a_train_leaves_an_iron_dragon_port_at_full_speed():
    """UFR-25"""
    red = table(landed=True).red.has(at="Eaglehawk", spells=1)
    red.hire()
    red.do(do.EndPlay(), do.Manifest())
    assert red.turn().steps == 10


def test_a_train_that_has_just_landed_may_declare():
    """UFR-20, ID-51"""
    red = table(landed=True).red.has(at=sea_way("Eaglehawk", "West")[0], aboard="Serpent", spells=1)
    red.move("Eaglehawk")
    red.hire()
    assert red.crossing.stage is CrossingStage.HIRED
