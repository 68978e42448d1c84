"""What `hard` does in one realm."""

import dataclasses

import pytest

from tests.bots.crayon.helpers import deal, play, play_until, view_of
from tests.crayon.geography import DRAGON, EUROPE, board, bridge, city, post
from tests.crayon.helpers import dragon, europe, new_game
from ufr_desktop.boards.model import MagicLink, section
from ufr_desktop.bots.crayon import computer
from ufr_desktop.bots.crayon.graph.backbone import Linking
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import race_of
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import TaskKind


def test_an_unknown_level_is_bad_input():
    with pytest.raises(BadInput, match="easy, normal and hard"):
        computer("brutal")


@pytest.mark.parametrize(("level", "loads"), [("hard", ["Flowers", "Cheese"]), ("easy", ["Flowers"])])
def test_hard_takes_the_loads_for_two_cards_in_one_run(level, loads):
    t = europe()
    t.red.has(at="Holland", cash=30).joins("Holland", "Paris")
    deal(t.red, [("Flowers", "Paris", 50)], [("Cheese", "Paris", 45)])
    play(t, lambda: t.rows("moved"), level=level)
    assert sorted(t.red.loads) == sorted(loads)


def test_it_runs_on_a_rivals_track_when_that_is_cheaper():
    t = europe()
    t.blue.joins("Paris", "Madrid")
    t.red.has(at="Paris", cash=20, loads=["Ham"])
    deal(t.red, [("Ham", "Madrid", 70)])
    play_until(t, "delivered")
    assert t.rows("fee_paid") and len(t.red.sections) < 4


def test_it_buys_a_ferry_to_cross_the_channel():
    t = europe()
    t.red.has(at="Paris", cash=30, loads=["Ham"])
    deal(t.red, [("Ham", "London", 70)])
    assert play_until(t, "delivered").city == "London"
    assert t.red.railway.ferries


def test_it_discards_a_poor_hand_and_keeps_a_good_one():
    def first_action(payoff):
        t = europe()
        t.red.has(at="Ruhr", cash=60).joins("Ruhr", "Paris")
        deal(t.red, [("Steel", "Paris", payoff)] if payoff > 9 else [("Cork", "Oslo", payoff)])
        return computer("hard").choose(view_of(t))

    assert first_action(5) == do.DiscardHand()
    assert first_action(50) != do.DiscardHand()


@pytest.mark.parametrize(("level", "spare"), [("hard", True), ("normal", False)])
def test_hard_fills_a_free_slot_on_speculation(level, spare):
    t = europe()
    t.red.has(at="Ruhr", cash=30, loads=["Ham"]).joins("Ruhr", "Paris")
    deal(t.red, [("Ham", "Paris", 50)])
    play(t, lambda: t.rows("moved"), level=level)
    assert bool(t.rows("picked_up")) == spare


@pytest.mark.parametrize(("cash", "upgrades"), [(60, True), (20, False)])
def test_it_upgrades_with_cash_that_the_trip_does_not_need(cash, upgrades):
    t = europe()
    t.red.has(at="Paris", cash=cash, loads=["Ham"]).joins("Paris", "Madrid")
    deal(t.red, [("Ham", "Madrid", 70)])
    play(t, rounds=1)
    assert (t.red.train.kind == "Fast Freight") == upgrades


def test_it_delivers_elsewhere_while_a_city_is_on_strike():
    """ER-59/147"""
    t = europe()
    t.red.has(at="Bruxelles", cash=10, loads=["Ham"]).joins("Holland", "Bruxelles", "Ruhr")
    t.blue.turn().draws(147)
    deal(t.red, [("Ham", "Ruhr", 51), ("Ham", "Holland", 50)])
    assert play_until(t, "delivered").city == "Holland"


def test_it_rebuilds_a_bridge_after_a_flood():
    """ER-63"""
    t = europe()
    t.red.has(at="Luxembourg", cash=40, loads=["Ham"]).joins("Luxembourg", "Frankfurt")
    t.blue.turn().draws(156)
    assert t.rows("track_lost")
    deal(t.red, [("Ham", "Frankfurt", 90)])
    assert play_until(t, "delivered").paid == 90


def test_it_backtracks_from_a_dead_end_with_no_cash():
    """ER-76"""
    t = europe()
    way = t.red.joins("Paris", "Madrid")
    with t.arranging() as step:
        step.set_land(track={it: 0 for it in step.land.track if it != section(way[6], way[7])})
    t.red.has(at=way[6], came_from=way[5], cash=0, loads=["Ham"])
    deal(t.red, [("Ham", "Paris", 50)])
    play_until(t, "delivered")
    assert t.rows("backtracked")


def test_it_borrows_when_nothing_else_can_be_paid_for():
    """ER-73"""
    t = europe(borrowing=True)
    t.red.has(at="Holland", cash=0, loads=["Ham"])
    deal(t.red, [("Ham", "Paris", 70)])
    play_until(t, "delivered")
    assert t.rows("borrowed")


def test_it_restarts_when_it_is_stranded_for_good():
    """ER-75"""
    t = europe(restart=True, events=False)
    t.red.has(at=bridge(EUROPE)[0], cash=0)
    play_until(t, "restarted", rounds=12, level="easy")


def test_it_keeps_the_best_three_of_four_cards():
    """ER-90"""
    t = new_game("eurorails", four_cards_eurorails=True)
    assert t.task.kind is TaskKind.SPARE_CARD
    player = t.players[t.task.company]
    hand = deal(
        player,
        [("Flowers", "Paris", 40)],
        [("Cheese", "Paris", 40)],
        [("Cork", "Oslo", 5)],
        [("Flowers", "Ruhr", 40)],
    )
    assert computer("hard").choose(view_of(t)) == do.DiscardCard(hand[2])


def test_with_the_cash_in_hand_it_joins_the_cities_and_wins():
    t = europe(events=False)
    cost = Linking(BuildCosts(t.view, EUROPE)).backbone.cost
    t.red.has(cash=250 + cost + 5)
    play(t, rounds=9)
    assert t.winner == "Red"


def test_it_takes_no_magic_link_to_a_lesser_city_from_which_it_could_not_build():
    """ID-17"""
    t = dragon()
    linked = dataclasses.replace(board(DRAGON), magic_links=(MagicLink(("Wikkedde", "Glynclwyn")),))
    t.game.boards = {**t.game.boards, DRAGON: linked}
    t.red.has(at="Wikkedde", cash=40, loads=["Spells"])
    deal(t.red, [("Spells", "Glyween", 90)])
    player = computer("hard")
    player.choose(view_of(t))
    trip = player.planner(view_of(t)).trip
    ways = [stop.way for stop in trip.stops] if trip else []
    assert not any(linked.cities["Glynclwyn"].centre in way for way in ways)


def test_it_takes_the_magic_link():
    """ID-59"""
    t = dragon()
    t.red.has(at="Ozu-Zarkh", cash=0)
    deal(t.red, [("Spells", "Wikkedde", 40)])
    assert play_until(t, "delivered", rounds=1).city == "Wikkedde"


def test_it_sails_when_it_cannot_afford_the_track():
    """ID-46"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=6, loads=["Gems"])
    deal(t.red, [("Gems", "Bluefeld", 90)])
    assert play_until(t, "delivered").city == "Bluefeld"
    assert t.rows("boarded") and sum(row.cost for row in t.rows("built")) <= 5


def test_handed_a_train_at_sea_it_makes_for_the_right_port():
    t = dragon()
    offshore = next(iter(board(DRAGON).sea[post("Wikkedde")]))
    t.red.has(at=offshore, aboard="Hyperion", cash=0, loads=["Gems"])
    deal(t.red, [("Gems", "Wikkedde", 50)])
    assert play_until(t, "delivered", rounds=1).city == "Wikkedde"


def test_it_goes_through_the_underground_with_cash_for_the_bribes():
    """ID-54, ID-56"""
    t = dragon()
    t.red.has(at="Uloggh", cash=70, loads=["Ale"])
    deal(t.red, [("Ale", "Kola", 150)])
    play_until(t, "delivered")
    assert t.red.train.at in city("Kola").posts


def test_it_replaces_a_troll_who_cannot_build_its_trip():
    """ID-41, ID-43"""
    t = dragon()
    t.red.has(at="Bluefeld", cash=60, loads=["Hops"], foreman="Urk Harakn")
    deal(t.red, [("Hops", "Railla", 90)])
    play_until(t, "built", rounds=1, level="easy")
    assert race_of(t.red.company) is not Race.TROLL


def test_it_hires_a_foreman_who_saves_more_than_he_costs():
    """ID-43"""
    t = dragon()
    t.red.has(at="Bluefeld", cash=100, loads=["Hops"], foreman="Kudamram")
    deal(t.red, [("Hops", "Kola", 200)])
    play_until(t, "built", rounds=1)
    assert race_of(t.red.company) in (Race.DWARF, Race.ELF, Race.HUMAN)


def test_it_gives_up_the_load_that_the_trip_does_not_need():
    """ER-60"""
    t = europe()
    t.red.has(at="Ruhr", cash=30, loads=["Ham", "Cork"])
    t.blue.turn().draws(162)
    deal(t.red, [("Ham", "Paris", 60)])
    assert computer("hard").choose(view_of(t)) == do.GiveUp(t.red.load("Cork"))


@pytest.mark.parametrize(("gale", "goal"), [(False, "London"), (True, "Paris")])
def test_it_goes_by_land_while_a_gale_stops_the_ferry(gale, goal):
    """ER-66"""
    t = europe()
    t.red.joins("Calais", "Paris")
    t.red.joins("Dover", "London")
    if gale:
        t.blue.turn().draws(161)
    t.red.has(at="Calais", cash=10, loads=["Ham"])
    deal(t.red, [("Ham", "London", 53), ("Ham", "Paris", 50)])
    assert play_until(t, "delivered").city == goal


def test_it_does_not_drop_a_load_to_pick_up_the_same_good():
    t, player = europe(), computer("normal")
    t.red.has(at="Holland", cash=30).joins("Holland", "Paris")
    deal(t.red, [("Flowers", "Paris", 50)])
    assert player.choose(view_of(t)) == do.PickUp("Flowers")
    planner = player.planner(view_of(t))
    planner.forget()
    planner.update(player.books(view_of(t)))
    t.red.has(loads=["Flowers", "Flowers"])
    assert isinstance(player.choose(view_of(t)), do.Move)
