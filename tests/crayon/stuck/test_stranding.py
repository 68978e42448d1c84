"""Turning back, being stranded, the caution before it, and ending a game at a standstill."""

import random

import pytest
from msgspec.structs import replace

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, plains, post, trail
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe, table
from tests.crayon.player import go, line
from tests.crayon.random_play import bundled_game, random_action, random_setup, with_spells
from ufr_desktop.assist.crayon.cautions import caution
from ufr_desktop.bots.crayon import computer
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.crayon.state import CrossingStage, Duty
from ufr_desktop.crayon.stuck.stranding import Cause, Way, plight


def plight_of(player):
    return plight(player.t.game.view(player.t.state, player.index), player.index, player.realm)


def strands(t, action):
    assert t.players[t.task.company].side(t.task.realm).may(action)
    return "This strands you." in caution(t.game.view(t.state, t.task.company), action, TripOrders())


def on_blues_track(t, cash, realm=DRAGON):
    way = plains(realm, 4)
    t.blue.side(realm).track(*way)
    t.red.side(realm).has(at=way[2], came_from=way[3], cash=cash)
    return way


def all_underground(**rules):
    t = dragon(**rules)
    t.red.has(at="Uloggh", cash=0)
    t.blue.has(at="Uloggh", cash=0)
    return t


@BOTH
@pytest.mark.parametrize("cash", [0, 3, 4])
def test_a_rivals_spur_does_not_trap_a_train_that_cannot_pay_for_it(realm, cash):
    """UFR-45"""
    t, way = alone(realm), plains(realm, 3)
    t.blue.track(*way[:3]).has(at=way[2], came_from=way[1], cash=cash)
    t.red.track(way[2], way[3]).end()
    assert t.blue.refused(go(way[1])) == (cite(realm, "ID-27", "ER-30") if cash == 4 else None)
    assert bool(Router(t.view, 1, realm).route([way[0]])) == (cash < 4)


def test_turning_back_waits_for_the_next_turn():
    """UFR-45"""
    t, way = dragon(), plains(DRAGON, 3)
    t.blue.track(way[2], way[3])
    t.red.track(*way[:3]).has(at=way[1], came_from=way[0], cash=0).move(way[2])
    assert t.red.refused(go(way[1])) == "ID-27"
    assert t.red.turn().move(way[1]) == 0


@pytest.mark.parametrize(
    ("cash", "action"),
    [
        (2, line(*plains(DRAGON, 2))),
        (10, do.Upgrade("Sardar")),
        (1, do.DrawForeman()),
        (5, do.PickForeman("Groc")),
    ],
)
def test_spending_the_last_gp_while_underground_is_cautioned(cash, action):
    """UFR-46"""
    t = table()
    t.red.has(at="Uloggh", cash=cash + 60, loads=["Ale"])
    assert not strands(t, action)
    t.red.has(cash=cash)
    assert strands(t, action)


def test_hiring_the_orc_with_the_last_gp_is_no_trouble_underground():
    """UFR-46, ID-58"""
    t = table()
    t.red.has(at="Uloggh", cash=5)
    assert "bribe" not in caution(t.view, do.PickForeman("Kudamram"), TripOrders())


def test_spending_the_fee_while_on_a_rivals_track_is_cautioned():
    """UFR-46"""
    t = table()
    on_blues_track(t, 5)
    assert "cannot pay the fee" in caution(
        t.view, line(*trail(DRAGON, "Ozu-Zarkh", PLAIN, PLAIN)), TripOrders()
    )


def test_a_move_that_ends_on_a_rivals_track_without_the_next_fee_is_cautioned():
    """UFR-46"""
    t = europe()
    way = t.blue.joins("Paris", "Berlin")
    t.red.has(at=way[1], cash=4)
    assert strands(t, go(*way[2:11]))
    t.red.has(cash=30)
    assert not strands(t, go(*way[2:11]))


def test_ending_the_turn_is_cautioned_while_the_fee_paid_would_still_reach_a_delivery():
    """UFR-46"""
    t = europe()
    way = t.blue.joins("Madrid", "Valencia")
    _, demand = t.red.demand(at="Valencia")
    t.red.has(at=way[-4], came_from=way[-5], cash=4, loads=[demand.load])
    assert not strands(t, go(way[-3]))
    t.red.move(way[-3])
    assert (strands(t, do.EndPlay()), strands(t, go(*way[-2:]))) == (True, False)


def test_exchanging_and_then_shipping_all_the_cash_are_each_cautioned():
    """UFR-46"""
    t = table()
    t.red.has(at="Eaglehawk", cash=60, spells=1).hire("Hyperion")
    assert (strands(t, do.Exchange(30)), strands(t, do.Exchange(58))) == (False, True)
    t.red.do(do.Exchange(58), do.EndPlay())
    assert plight_of(t.red).ways == (Way.EXCHANGE,)
    assert (strands(t, do.Manifest(30)), strands(t, do.Manifest(58))) == (False, True)


def test_buying_a_spell_with_the_last_gp_is_cautioned_unless_the_train_can_earn():
    """UFR-46"""
    t = table()
    t.red.has(at="Wikkedde", cash=10)
    assert strands(t, do.BuySpells())
    t.red.joins("Ozu-Zarkh", "Eaglehawk", "Kola")
    assert not strands(t, do.BuySpells())


def test_dropping_the_one_load_that_could_pay_is_cautioned():
    """UFR-46"""
    t = table()
    t.red.has(at="Uloggh", cash=0)
    assert strands(t, do.Drop(t.red.errand().load))


def test_a_penniless_company_is_stranded_unless_its_track_joins_a_source_to_a_buyer():
    """UFR-46"""
    red = europe().red.has(cash=0).track(*plains(EUROPE, 3))
    assert (plight_of(red).cause, plight_of(red).ways) == (Cause.NO_TRADE, ())
    red.joins("Valencia", "Madrid", "Paris")
    assert plight_of(red) is None


@pytest.mark.parametrize(
    ("rules", "ways"), [({}, ()), ({"borrowing": True, "restart": True}, (Way.BORROW, Way.RESTART))]
)
def test_the_house_rules_are_ways_out(rules, ways):
    """UFR-46"""
    t = table(**rules)
    on_blues_track(t, 0)
    assert (plight_of(t.red).cause, plight_of(t.red).ways) == (Cause.FEE, ways)


def test_discarding_is_a_way_out_if_some_card_asks_for_the_load_here():
    """UFR-46"""
    t = all_underground()
    _, demand = t.blue.demand(at="Uloggh")
    t.red.has(loads=[demand.load])
    assert (plight_of(t.red).cause, plight_of(t.red).ways) == (Cause.BRIBE, (Way.DISCARD,))


def test_building_to_a_train_that_has_lost_its_track_is_a_way_out():
    """UFR-46"""
    red, way = dragon().red, plains(DRAGON, 2)
    found = plight_of(red.has(at=way[2], came_from=way[1]))
    assert (found.cause, found.ways) == (Cause.NO_TRACK, (Way.BUILD,))
    red.do(do.Build(found.line))
    assert plight_of(red) is None


def test_a_line_owed_waits_for_money_from_iron_dragon():
    """UFR-41, UFR-46"""
    t = table()
    red = t.red.europe.has(at="IJmuiden", cash=0)
    with t.arranging() as step:
        step.set_company(0, duty=Duty(step.boards[EUROPE].ferry_at[post("IJmuiden")].name, overdue=True))
    assert (plight_of(red).cause, plight_of(red).ways) == (Cause.LINE_OWED, (Way.SEND_MONEY,))
    t.red.ship(CrossingStage.LANE, ecu=30)
    assert plight_of(red).ways == (Way.MEET_SHIP,)


def test_a_game_in_which_nobody_can_move_is_ended_and_scored():
    """UFR-47: cities joined count before money."""
    t = table()
    on_blues_track(t, 3)
    t.blue.joins("Octomare", "Railla")
    assert t.red.refused(do.EndGame()) == "UFR-47"
    t.blue.has(at="Uloggh", cash=0)
    t.red.has(at="Uloggh", cash=0, ecu=9).do(do.EndGame())
    assert (t.winner, t.game.decision(t.state)) == ("Blue", None)
    t.game.validate(t.state)


@pytest.mark.parametrize(("ecu", "winner"), [(0, None), (1, "Red")])
def test_with_as_many_cities_the_richest_wins_and_a_tie_has_no_winner(ecu, winner):
    """UFR-47"""
    t = all_underground()
    t.red.has(ecu=ecu).do(do.EndGame())
    assert (t.state.table.finished, t.winner) == (True, winner)


def test_a_rivals_hidden_cash_or_a_way_out_keeps_the_game_going():
    """UFR-47"""
    t = all_underground()
    t.blue.has(cash=30)
    assert t.red.refused(do.EndGame()) == all_underground(restart=True).red.refused(do.EndGame()) == "UFR-47"


def test_a_ship_under_way_keeps_the_game_going():
    """UFR-47"""
    t = table(companies=1)
    t.red.has(at="Uloggh", cash=0).ship(CrossingStage.SAILING, ecu=40)
    assert t.red.refused(do.EndGame()) == "UFR-47"


def test_a_computer_player_ends_such_a_game():
    """UFR-47"""
    t = all_underground()
    assert computer("normal").choose(t.game.view(t.state, 0)) == do.EndGame()


@pytest.mark.parametrize("seed", [1, 2])
def test_every_action_of_a_random_game_can_be_foreseen_from_the_seats_view(seed):
    """UFR-46: whatever leaves a company stranded in its own play was cautioned, cards drawn aside."""
    game, rng = bundled_game(), random.Random(seed)
    setup = random_setup(seed)
    options = replace(setup.options, start_gp=25, start_ecu=25)
    state = with_spells(game, game.start(replace(setup, options=options)).state)
    for _ in range(150):
        if (decision := game.decision(state)) is None:
            break
        view = game.view(state, decision.player)
        action = random_action(view, rng)
        warned = "This strands you." in caution(view, action, TripOrders())
        outcome = game.apply(state, action)
        state, after = outcome.state, game.view(outcome.state, decision.player)
        if not outcome.revealed and after.table.play and after.table.turn == view.table.turn:
            stranded_now = plight(after, view.me, view.realm) and not plight(view, view.me, view.realm)
            assert warned or not stranded_now, action
