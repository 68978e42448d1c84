"""Meeting, unloading and waiting, in either realm."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, plains, sea_way, trail
from tests.crayon.helpers import table
from tests.crayon.player import go
from ufr_desktop.core.events import facts_of
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import CrossingStage, TaskKind

PORTS = {DRAGON: "Easingwere port", EUROPE: "Calais"}


@pytest.fixture(params=[DRAGON, EUROPE])
def red(request):
    """In the realm where its ship will land, with its train one section from the port."""
    port, inland = trail(request.param, PORTS[request.param], None)
    return table(landed=True).red.side(request.param).has(at=inland, cash=20).track(port, inland)


def land(red, **manifest):
    """The ship lands in round 4."""
    port = PORTS[red.realm]
    if red.realm is DRAGON:
        red.europe.ship(CrossingStage.SAILING, **manifest).dragon.end()
        red.sail(port)
    else:
        red.dragon.ship(CrossingStage.LANE, to=port, roll=12, travelled=10, **manifest).end()
    assert red.t.rounds("ship_landed") == [4]


def meet(red, round):
    while (red.t.round, red.t.asked) != (round, ("Red", TaskKind.PLAY, red.realm)):
        red.turn()
    red.move(PORTS[red.realm])


def test_a_train_at_the_port_meets_the_ship_as_it_lands(red):
    """UFR-32, UFR-34"""
    held = red.has(at=PORTS[red.realm]).ecu
    land(red, ecu=30, spells=2)
    assert (red.ecu - held, red.ecu_aboard, red.train.spells) == (30, 0, 2)
    red.t.next_round()
    assert (red.t.rounds("ship_met"), red.t.rounds("ship_left"), red.crossing) == ([4], [4], None)


def test_a_train_that_met_its_ship_does_not_move_again_in_that_turn(red):
    """UFR-32"""
    inland = red.train.at
    land(red)
    meet(red, 5)
    assert red.refused(go(inland)) == "UFR-32"
    assert red.turn().steps == (10 if red.realm is DRAGON else 5)  # UFR-25


def test_meeting_in_the_ship_phase_stops_the_eurorails_train_and_its_ecu_build_at_once():
    """UFR-32"""
    red = table(landed=True).red.europe.has(at="Calais", cash=0).holds("Calais")
    land(red, ecu=30)
    assert red.refused(go("Dover")) == "UFR-32"
    assert red.build(*plains(EUROPE, 20)) == 20


def test_a_train_may_run_through_the_port_without_meeting(red):
    """UFR-32"""
    inland = red.train.at
    land(red, ecu=30)
    red.turn().move(PORTS[red.realm], inland)
    assert red.ecu_aboard == 30


def test_a_train_that_meant_to_pass_but_stays_meets_the_ship_and_can_spend_its_ecu():
    """UFR-32: its move ends when it builds or exchanges."""
    t = table(landed=True)
    t.red.has(at=city("Eaglehawk").centre).europe.ship(CrossingStage.LANDED, ecu=30)
    t.red.move("Eaglehawk", passing=True)
    assert t.red.ecu == 0
    assert t.red.do(do.Exchange(-30)) == -30

    port, inland = trail(EUROPE, "Calais", None)
    blue = (
        t.blue.ship(CrossingStage.LANDED, "Serpent", to=port, ecu=30)
        .europe.has(at=inland, cash=0)
        .track(port, inland)
    )
    blue.turn().move(port, passing=True)
    blue.build(*plains(EUROPE, 5))
    assert blue.cash == 25


def test_only_the_port_milepost_itself_counts():
    """UFR-32"""
    t = table(landed=True)
    t.red.has(at=city("Eaglehawk").centre).europe.ship(CrossingStage.LANDED)
    t.blue.ship(CrossingStage.LANDED, "Serpent", to="Calais").europe.has(at="Dover").holds("Dover")
    t.next_round()
    assert not t.rows("ship_met")
    t.blue.europe.turn().move("Calais")
    assert [it.actor for it in t.rows("ship_met")] == ["Blue"]


def test_a_load_costs_a_turn_after_the_meeting(red):
    """UFR-33, UFR-34"""
    inland = red.train.at
    land(red, load="Wine")
    meet(red, 5)
    red.turn()
    assert (red.loads, red.refused(go(inland)), red.refused(do.DiscardHand())) == ([], "UFR-33", "UFR-33")
    red.build(*plains(red.realm, 1))
    red.turn()
    assert (red.train.loads[0].home, red.t.rounds("ship_left")) == (red.realm.other, [6])
    assert red.may(go(inland))


def test_a_lost_turn_is_not_the_unloading_turn_and_costs_no_waiting(red):
    """UFR-33, UFR-35"""
    land(red, load="Wine")
    meet(red, 5)
    red.has(lost_turns=1).t.until_round(8)
    assert (red.t.rounds("ship_unloaded"), red.cash) == ([7], 20)


@pytest.mark.parametrize(("given_up", "kept"), [("Wine", ["Iron", "Fish"]), ("Iron", ["Fish", "Wine"])])
def test_a_full_train_gives_up_its_own_load_or_the_ships(red, given_up, kept):
    """UFR-33"""
    land(red.has(loads=["Iron", "Fish"]), load="Wine")
    meet(red, 5)
    red.turn().end()
    red.do(do.GiveUp(next(it for it in red.train.loads if it.good == given_up)))
    assert red.loads == kept


def test_another_cross_over_needs_a_later_turn(red):
    """UFR-18, UFR-34"""
    cross = do.DrawShip(cross_over=True)
    land(red, spells=1)
    meet(red, 5)
    assert red.refused(cross) == "UFR-18"
    assert red.turn().may(cross)


def test_a_ship_met_in_iron_dragon_blocks_that_turns_eurorails_play_too():
    """UFR-34"""
    red = table(landed=True).red.has(at="Easingwere port")
    red.europe.has(at="Calais", spells=1)
    land(red)
    assert red.europe.refused(do.DrawShip(cross_over=True)) == "UFR-18"


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_a_ship_met_k_turns_after_landing_has_cost_k_less_one(red, turns):
    """UFR-35"""
    land(red)
    meet(red, 4 + turns)
    red.t.next_round()
    assert red.cash == 20 - (turns - 1)


def test_the_charge_falls_due_in_a_lost_turn_too(red):
    """UFR-35"""
    land(red)
    red.t.blue.turn()
    red.has(lost_turns=1)
    red.t.until_round(6)
    assert (red.t.rounds("turn_skipped"), red.cash) == ([5], 19)


def test_a_company_that_cannot_pay_forfeits_and_the_empty_ship_leaves(red):
    """UFR-36"""
    land(red.has(cash=1), load="Wine", spells=2)
    red.t.until_round(8)
    assert (red.t.rounds("ship_forfeited"), red.crossing, red.train.spells) == ([6], None, 0)
    assert facts_of(red.t.rows("ship_left")[0]) == {"cause": "forfeit"}


def test_ecu_aboard_neither_pay_nor_are_forfeited_and_no_debt_builds_up(red):
    """UFR-36"""
    land(red.has(cash=0), ecu=30, load="Wine", spells=2)
    meet(red, 7)
    red.t.next_round()
    assert (red.t.rounds("ship_forfeited"), red.ecu, red.train.spells, red.loads) == ([5, 6], 30, 0, [])


def test_a_landed_ship_may_be_dismissed_with_everything_aboard(red):
    """UFR-37"""
    t, held = red.t, red.ecu
    land(red, ecu=30, load="Wine", spells=1)
    t.until(TaskKind.WAITING)
    assert t.round == 5
    red.do(do.DismissShip())
    assert (red.crossing, red.ecu, red.ecu_aboard, red.train.spells) == (None, held, 0, 0)
    assert t.land(red.realm.other).supply["Wine"] == board(red.realm.other).goods["Wine"].chips


def test_a_ship_at_sea_cannot_be_dismissed():
    """UFR-37"""
    red = table(landed=True).red.ship(CrossingStage.SAILING)
    red.end()
    assert red.refused(do.DismissShip()) == "UFR-26"


def test_landing_ends_the_ship_phase():
    """UFR-32"""
    red = table(landed=True).red.europe.ship(CrossingStage.SAILING).dragon
    red.end()
    way = sea_way("West", "Easingwere port")
    assert red.refused(do.Sail((*way, way[-2]))) == "ID-49"
    red.do(do.Sail(way))
    assert (red.crossing.destination, red.t.asked) == (way[-1], ("Red", TaskKind.PLAY, EUROPE))
