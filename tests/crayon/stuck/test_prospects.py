"""How far a train could still get with a given sum, and the ways out by sea, to the last coin."""

from dataclasses import replace

import networkx as nx
import pytest
from msgspec import structs

from tests.crayon.geography import DRAGON, EUROPE, PLAIN, board, city, plains, post, trail
from tests.crayon.helpers import dragon, europe, table
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.stuck import standstill
from ufr_desktop.crayon.stuck.prospects import Prospects
from ufr_desktop.crayon.stuck.stranding import Cause, Way, plight
from ufr_desktop.crayon.view import View


def prospects(player):
    return Prospects(player.t.view, player.index, player.realm)


def least_cash(player, goal):
    return next(cash for cash in range(15) if post(goal) in prospects(player).reach(cash))


def plight_of(player):
    return plight(player.t.view, player.index, player.realm)


def test_a_fee_buys_one_turns_steps_on_a_rivals_track():
    """ER-32, UFR-46"""
    t = europe()
    way = t.blue.joins("Paris", "Wien")[2:]
    t.red.has(at=way[0])
    assert [least_cash(t.red, way[steps]) for steps in (0, 5, 9, 18)] == [0, 4, 4, 8]
    assert way[10] not in prospects(t.red).reach(4) and way[19] not in prospects(t.red).reach(8)


def test_a_fee_that_is_paid_holds_for_the_steps_that_are_left_and_for_that_company_alone():
    """ER-32, UFR-46"""
    t = europe(3)
    way = t.blue.joins("Paris", "Wien")[2:]
    t.red.has(at=way[0]).move(*way[1:3])
    t.green.has(at=way[2])
    assert [way[steps] in prospects(t.red).reach(0) for steps in (9, 10)] == [True, False]
    assert prospects(t.green).reach(0) == {way[2]}
    t.red.build(*plains(EUROPE, 1))
    assert prospects(t.red).reach(0) == {way[2]}


def test_own_track_is_free_however_long_and_new_track_costs_its_price():
    """ER-17, ER-21, UFR-46"""
    red = europe().red
    way = red.joins("Paris", "Wien")
    assert least_cash(red.has(at=way[3]), way[-1]) == 0
    red, (rim, first, second) = europe().red, plains(EUROPE, 2)
    assert [least_cash(red.has(at=rim), goal) for goal in (first, second)] == [1, 2]
    red, (rim, first, second) = europe().red, plains(EUROPE, 2)
    assert least_cash(red.track(first, second).has(at=first), rim) == 1


@pytest.mark.parametrize(("foreman", "bribes"), [("Groc", [1, 1, 2]), ("Kudamram", [0, 0, 0])])
def test_each_turn_underground_takes_a_bribe(foreman, bribes):
    """ID-56, ID-58, UFR-46"""
    red, start = dragon().red, board(DRAGON).tunnels[0].underground
    way = red.joins(start, list(nx.single_source_shortest_path_length(board(DRAGON).graph, start, 11))[-1])
    red.has(at=start, foreman=foreman)
    assert [least_cash(red, way[steps]) for steps in (1, 10, 11)] == bribes


def test_a_ferry_costs_its_holder_nothing_a_rival_the_fee_and_a_builder_its_price():
    """ER-38, ER-45, UFR-46"""
    t, (port, beside, beyond) = europe(), trail(EUROPE, "Calais", None, None)
    t.red.track(beside, beyond).has(at=beside)
    assert least_cash(t.red, "Dover") == board(EUROPE).ferry_at[port].price
    t.blue.holds("Calais").has(at=port)
    assert [least_cash(player, "Dover") for player in (t.red.has(at=port), t.blue)] == [4, 0]


@pytest.mark.parametrize(("foreman", "fare"), [("Groc", 1), ("Wellpole Wyndle", 0)])
def test_the_cheapest_ship_leads_from_an_iron_dragon_port_to_any_other(foreman, fare):
    """ID-45, ID-46, UFR-46"""
    red = dragon().red.has(at="Eaglehawk", foreman=foreman)
    assert least_cash(red, "Wikkedde") == fare


def test_a_train_at_sea_or_not_yet_placed_can_get_to_any_port_or_city():
    """ID-10, ID-49, UFR-46"""
    land = board(DRAGON)
    for red in (dragon(round=1).red, dragon().red.has(at="West", aboard="Serpent")):
        assert prospects(red).can_move(0) and prospects(red).reach(0) == {*land.ports, *land.city_at}
        assert prospects(red).can_earn(5)


@pytest.mark.parametrize(("backtracking", "least"), [(True, 8), (False, None)])
def test_backtracking_on_a_rivals_spur_takes_two_fees(backtracking, least):
    """ER-76, UFR-46"""
    t, way = europe(backtracking=backtracking), plains(EUROPE, 2)
    t.blue.track(*way)
    t.red.has(at=way[2], came_from=way[1])
    assert next((cash for cash in range(12) if prospects(t.red).can_move(cash)), None) == least
    assert plight_of(t.red.has(cash=0)).cause is (Cause.FEE if backtracking else Cause.NO_TRACK)


def test_a_line_to_the_train_is_the_cheapest_and_only_if_it_can_be_paid_for():
    """ER-20, UFR-46"""
    red, way = europe().red, trail(EUROPE, PLAIN, PLAIN, PLAIN, PLAIN)
    red.track(*way[:2]).has(at=way[2])
    (only,) = prospects(red).line_to_train(1)
    assert (only[0] in way[:2], only[1], prospects(red).line_to_train(0)) == (True, way[2], ())


def test_a_load_is_delivered_here_only_if_a_card_asks_for_that_load_in_this_city():
    """ID-33, UFR-46"""
    red = dragon().red
    _, demand = red.demand()
    here = red.has(at=city(demand.city).centre, loads=[demand.load], cash=0)
    assert prospects(here).delivers_here() and plight_of(here) is None
    assert not prospects(red.has(loads=[])).delivers_here(any_card=True)
    wanted = {want.city for card in red.railway.hand for want in board(DRAGON).cards[card]}
    for name in sorted(board(DRAGON).cities.keys() - wanted):
        assert not prospects(red.has(at=city(name).centre, loads=[demand.load])).delivers_here()


def test_only_a_train_that_can_move_is_not_immobile():
    """UFR-46"""
    red = dragon().red.has(cash=0)
    assert (plight_of(red.has(at="Kola")).immobile, plight_of(red.has(at="Uloggh")).immobile) == (False, True)
    assert plight(table().view, 0, EUROPE) is None


def at_calais():
    """Red has no money in Iron Dragon and none to spare in EuroRails, where its train is at a bare port."""
    return table(landed=True).red.has(cash=0).europe.has(at="Calais", cash=0)


@pytest.mark.parametrize(
    ("ship", "helps"),
    [
        ({"stage": CrossingStage.LANDED, "to": "Calais", "ecu": 9}, True),
        ({"stage": CrossingStage.LANDED, "to": "Calais", "load": "Wine"}, True),
        ({"stage": CrossingStage.SAILING, "ecu": 9}, True),
        ({"stage": CrossingStage.LANE, "to": "Calais"}, False),
        ({"stage": CrossingStage.LANE, "to": "IJmuiden", "ecu": 9}, False),
        ({"stage": CrossingStage.MET, "to": "Calais", "ecu": 9}, False),
    ],
)
def test_a_ship_is_a_way_out_if_it_brings_something_to_a_port_within_reach(ship, helps):
    """UFR-32, UFR-46"""
    red = at_calais()
    red.dragon.ship(**ship)
    assert (Way.MEET_SHIP in plight_of(red).ways) is helps


def test_a_ship_that_is_leaving_is_no_way_out():
    """UFR-46"""
    assert plight_of(at_calais().ship(CrossingStage.LANE, ecu=9)).ways == ()


@pytest.mark.parametrize(("spells", "cash", "sails"), [(1, 2, True), (1, 1, False), (0, 2, False)])
def test_crossing_back_takes_a_spell_the_fare_and_a_million_to_carry(spells, cash, sails):
    """UFR-20, UFR-46"""
    red = at_calais().has(spells=spells, cash=cash)
    assert (Way.CROSS_OVER in plight_of(red).ways) is sails


@pytest.mark.parametrize(("spells", "cash", "sends"), [(1, 50, True), (0, 50, False), (1, 0, False)])
def test_eurorails_can_send_money_if_it_has_a_spell_and_can_earn(spells, cash, sends):
    """UFR-14, UFR-46"""
    red = table(landed=True).red.has(at="Eaglehawk", cash=0)
    red.europe.has(spells=spells, cash=cash)
    assert (Way.SEND_MONEY in plight_of(red).ways) is sends


def test_cities_beyond_the_goal_do_not_count_at_a_standstill():
    """UFR-47"""
    t = europe(targets={EUROPE: Target(2, 250)})
    t.red.has(cash=3).joins("Paris", "Holland", "Ruhr")
    assert [standstill.score(t.view, company) for company in (0, 1)] == [(2, 3), (0, 50)]


def test_there_is_no_standstill_in_the_opening_rounds_or_for_a_company_that_has_met_the_goal():
    """UFR-47"""
    for t in (europe(round=1), europe(targets={EUROPE: Target(2, 0)})):
        t.red.joins("Holland", "Ruhr")
        for player in t.players:
            player.has(cash=0, at=plains(EUROPE, 2)[-1])
        assert not standstill.reached(t.view)


def ways_without_demands(t, **changes):
    """Red's ways out of Iron Dragon on a board whose cards ask for nothing, so that it cannot earn there."""
    land = board(DRAGON)
    barren = replace(land, cards=dict.fromkeys(land.cards, ()), **changes)
    return plight(View({**t.game.boards, DRAGON: barren}, t.state.table), t.red.index, DRAGON).ways


@pytest.mark.parametrize(("ecu", "sails"), [(0, False), (1, True)])
def test_gp_cannot_cross_the_sea_without_an_exchange_within_reach(ecu, sails):
    """UFR-7, UFR-46"""
    t = table(landed=True)
    t.red.has(at="Eaglehawk", spells=1, cash=5, ecu=ecu)
    no_exchange = {name: structs.replace(town, exchange=False) for name, town in board(DRAGON).cities.items()}
    assert (Way.CROSS_OVER in ways_without_demands(t, cities=no_exchange)) is sails


@pytest.mark.parametrize(("short", "sails"), [(0, True), (1, False)])
def test_a_first_crossing_is_a_way_out_only_if_gp_and_ecu_make_up_what_it_must_carry(short, sails):
    """UFR-40, UFR-46: one of the five GP pays the fare."""
    t = table()
    t.red.has(at="Eaglehawk", spells=1, cash=5, ecu=landfall.least_ecu(t.view, t.red.index) - 4 - short)
    assert (Way.CROSS_OVER in ways_without_demands(t)) is sails
