"""Loads, demands and better trains."""

from collections import Counter
from statistics import correlation

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, city, plains
from tests.crayon.helpers import BOTH, alone, cite, dragon, europe
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.mapmaking.costs import Costs

# Slots, speed, and what it upgrades to (ID-37, ER-15)
TRAINS = {
    "Teapot": (2, 10, {"Sardar", "Salamander"}),
    "Sardar": (3, 10, {"Fire Drake", "White Dragon"}),
    "Salamander": (2, 12, {"Fire Drake", "White Dragon"}),
    "Fire Drake": (3, 12, {"Black Dragon", "Red Dragon"}),
    "White Dragon": (2, 14, {"Black Dragon", "Red Dragon"}),
    "Black Dragon": (3, 14, {"Iron Dragon"}),
    "Red Dragon": (2, 16, {"Iron Dragon"}),
    "Iron Dragon": (3, 16, set()),
    "Freight": (2, 9, {"Fast Freight", "Heavy Freight"}),
    "Fast Freight": (2, 12, {"Superfreight"}),
    "Heavy Freight": (3, 9, {"Superfreight"}),
    "Superfreight": (3, 12, set()),
}


def at_the_winery(player):
    return player.has(at=cite(player.realm, "Glyween", "Wien"))


@BOTH
def test_a_city_supplies_its_goods_free_to_a_train_with_room(realm):
    """ID-30, ID-32, ER-48"""
    red, rule = at_the_winery(alone(realm).red), cite(realm, "ID-30", "ER-48")
    steps = red.steps
    assert red.refused(do.PickUp("Iron")) == rule
    assert red.do(do.PickUp("Wine"), do.PickUp("Wine")) == 0
    assert (red.loads, red.steps, red.refused(do.PickUp("Wine"))) == (["Wine", "Wine"], steps, rule)


@BOTH
def test_all_sources_share_one_pool_and_a_dropped_chip_returns_to_it(realm):
    """ID-30, ID-31, ER-47, ER-49"""
    t = alone(realm, 3)
    t.blue.has(loads=["Wine", "Wine"])
    t.green.has(loads=["Wine", "Wine"])
    assert at_the_winery(t.red).refused(do.PickUp("Wine")) == cite(realm, "ID-30", "ER-47")
    assert t.blue.turn().do(do.Drop(t.blue.load("Wine"))) == 0
    assert not t.blue.may(do.PickUp("Wine"))
    assert t.red.turn().may(do.PickUp("Wine"))


@BOTH
def test_loads_are_handled_in_cities_only(realm):
    """ID-31, ID-32, ER-49"""
    red = alone(realm).red.has(at=plains(realm, 1)[1], loads=["Wine"])
    assert red.refused(do.Drop(red.load("Wine"))) == cite(realm, "ID-32", "ER-48")


@BOTH
def test_a_delivery_pays_uses_up_the_card_and_draws_one_that_serves_at_once(realm):
    """ID-33, ID-34, ER-50, ER-51"""
    t = alone(realm)
    home = board(realm).city_at[t.red.train.at]
    (card, first), (drawn, second), *_ = (
        (card, it) for card, demands in board(realm).cards.items() for it in demands if it.city == home.name
    )
    red = t.red.has(hand=[card], loads=[first.load, second.load])
    t.next_cards(drawn)
    assert red.refused(do.Deliver(drawn, red.load(second.load))) == cite(realm, "ID-33", "ER-50")
    red.move(home.posts[1])
    assert red.do(do.Deliver(card, red.load(first.load))) == -first.payoff
    assert (t.land().discards, len(red.railway.hand), red.loads) == ((card,), 3, [second.load])
    red.move(home.centre)
    assert red.do(do.Deliver(drawn, red.load(second.load))) == -second.payoff
    assert red.steps == cite(realm, 8, 7)


@BOTH
def test_a_delivery_needs_the_load_in_the_named_city(realm):
    """ID-33, ID-34, ER-50, ER-51"""
    red = alone(realm).red
    delivery = red.errand()
    demands = board(realm).cards[delivery.card]
    assert len(demands) == 3 and red.may(do.EndPlay())
    assert red.has(loads=[]).refused(delivery) == cite(realm, "ID-34", "ER-51")
    elsewhere = next(it.city for it in demands if it.load != delivery.load.good)
    assert red.has(loads=[delivery.load], at=city(elsewhere).centre).refused(delivery) == cite(
        realm, "ID-33", "ER-50"
    )


def test_iron_dragon_has_26_loads_and_95_chips():
    """ID-36"""
    scarce = {"Dragons", "Fish", "Fruit", "Gems", "Lumber", "Pilgrims", "Spells", "Wands", "Wheat"}
    supply = dragon().land().supply
    assert (len(supply), sum(supply.values())) == (26, 95)
    assert {good for good, chips in supply.items() if chips == 3} == scarce


def test_the_load_spells_is_no_cross_over_spell():
    """ID-36"""
    red = dragon().red
    red.do(do.PickUp("Spells"))
    assert (red.loads, red.train.spells) == (["Spells"], 0)


def test_eurorails_has_29_loads_and_92_chips():
    """ER-47"""
    supply = europe().land().supply
    assert (len(supply), sum(supply.values())) == (29, 92)
    assert {it for it in supply if supply[it] == 4} == {"Beer", "Cheese", "Machinery", "Oil", "Wine"}


def test_the_eurorails_deck_has_the_printed_decks_balance():
    """ER-53"""
    land = board(EUROPE)
    for card in land.cards.values():
        assert len({it.load for it in card}) == len({it.city for it in card}) == 3
    demands = [it for card in land.cards.values() for it in card]
    assert not any(it.load in land.cities[it.city].goods for it in demands)
    assert set(Counter(it.load for it in demands).values()) <= {15, 16}
    named = Counter(it.city for it in demands)
    assert {named[it.name] for it in land.majors} == {12}
    hauls = Costs(land).hauls()
    costs, payoffs = [hauls[it.load, it.city] for it in demands], [it.payoff for it in demands]
    assert sum(payoffs) / sum(costs) == pytest.approx(0.73, abs=0.05)
    assert correlation(costs, payoffs) > 0.95


@pytest.mark.parametrize("kind", TRAINS)
def test_each_train_has_its_slots_speed_and_upgrades(kind):
    """ID-37, ID-40, ER-15, ER-16"""
    slots, speed, upgrades = TRAINS[kind]
    red = at_the_winery(alone(EUROPE if "reight" in kind else DRAGON).red).has(kind=kind)
    assert {it for it in TRAINS if red.may(do.Upgrade(it))} == upgrades
    assert red.refused(do.Upgrade(kind)) == cite(red.realm, "ID-37", "ER-16")
    while red.may(do.PickUp("Wine")):
        red.do(do.PickUp("Wine"))
    assert (len(red.loads), red.steps) == (slots, speed)


def test_a_turn_buys_two_levels_or_one_and_ten_gp_of_track():
    """ID-38"""
    t = dragon()
    assert t.red.do(do.Upgrade("Sardar"), do.Upgrade("White Dragon")) == 20
    assert t.red.refused(do.Upgrade("Red Dragon")) == "ID-12"
    assert t.blue.turn().do(do.Upgrade("Sardar"), do.Build.line(*plains(DRAGON, 10))) == 20


def test_a_type_whose_cards_are_all_in_use_cannot_be_bought():
    """ID-39"""
    t = dragon(4)
    for rival in t.players[1:]:
        rival.has(kind="Sardar")
    assert t.red.refused(do.Upgrade("Sardar")) == "ID-39"
    t.blue.turn().do(do.Upgrade("Fire Drake"))
    assert t.red.turn().may(do.Upgrade("Sardar"))


def test_an_upgrade_to_fewer_slots_returns_a_load_at_once():
    """ID-40"""
    red = dragon().red.has(kind="Sardar", loads=["Ale", "Gems", "Wine"])
    red.do(do.Upgrade("White Dragon"))
    assert red.t.task.kind is TaskKind.LOSE_LOAD
    red.do(do.GiveUp(red.load("Gems")))
    assert (red.loads, red.may(do.EndPlay())) == (["Ale", "Wine"], True)


def test_a_superfreight_takes_two_turns_and_the_train_is_otherwise_unchanged():
    """ER-16"""
    t, (rim, plain) = europe(6), plains(EUROPE, 1)
    for rival in t.players[1:]:
        rival.has(kind="Superfreight")
    red = t.red.has(at=plain, came_from=rim, loads=["Wine"])
    red.do(do.Upgrade("Heavy Freight"))
    assert red.refused(do.Upgrade("Superfreight")) == "ER-11"
    red.turn().do(do.Upgrade("Superfreight"))
    assert (red.cash, red.train.at, red.train.came_from, red.loads) == (10, plain, rim, ["Wine"])
