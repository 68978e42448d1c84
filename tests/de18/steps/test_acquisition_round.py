"""Selling companies, cash crises, bankruptcy and the end of the game."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, DAN, RULES, position, stop
from ufr_desktop.de18 import queries, score
from ufr_desktop.de18.actions import (
    Bid,
    BuyShare,
    BuyTrain,
    Discard,
    EndGame,
    GoBankrupt,
    NameBuyer,
    Offer,
    OpenAuction,
    Pass,
    PlaceBorderTile,
    RepayLoan,
    SellShares,
    TakeLoan,
)
from ufr_desktop.de18.map import network
from ufr_desktop.de18.steps.mergers.acquisition import means


def for_sale(buyer=None, **target):
    """Ann's BD comes up first, and Bob's BY could buy it."""
    buyer = {"price": 200, "size": 10, "cash": 500, "trains": "2-0", **(buyer or {})}
    return position().company("BD", **target).company("BY", BOB, **buyer)


def test_companies_come_up_from_the_cheapest():
    """DE-73"""
    game = for_sale(price=45, size=5).company("HE", cell=2).company("OL", cell=0).acquisition_round()
    came_up = []
    while game.state.round.kind == "AR":
        came_up.append((game.state.acting, game.kind, queries.prompt(game.state)))
        game.play(Offer() if game.kind == "offer" else Pass())
    assert list(dict.fromkeys(name for name, _, _ in came_up)) == ["OL", "HE", "BD", "BY"]
    assert "$10 or more for HE" in came_up[2][2] and any(
        "$230 or more for BD" in ask for _, _, ask in came_up
    )
    assert game.state.order == ("BY", "BD", "HE")


def test_a_buyer_that_falls_into_the_zone_waits_for_the_next_round():
    """DE-74"""
    game = for_sale({"price": 40, "cash": 0}, cell=1).company("HE", CAT, price=600, trains="2-1")
    game.acquisition_round().play(Bid(10), Pass(), Pass())
    assert (game["BY"].cell, str(game.state.round), game.told("late")[0].actor) == (3, "OR 2.2", "BY")


def test_a_liquidations_cash_and_loans_are_set_aside():
    """DE-75, DE-81"""
    game = for_sale(cell=0, size=5, held={ANN: 2, CAT: 1}, cash=130, loans=2).acquisition_round()
    assert (game["BD"].cash, game["BD"].loans, game.state.loans_left) == (0, 0, 68)
    game.play(Bid(170), Pass())
    assert (game["BY"].cash, game["BY"].loans, game.state.loans_left) == (330, 0, 70)
    assert game.cash == [460, 420, 440]


def test_means_count_both_treasuries_and_the_room_for_loans():
    """DE-76"""
    game = for_sale({"loans": 7}, size=5, price=50, cash=30, loans=4).acquisition_round().play(Offer())
    assert means(game.state, game["BY"]) == 500 + 30 + 3 * 50 + 100 * (3 - 4)
    game.refuses(Bid(590), "DE-77")
    assert game.play(Bid(580)).told("acquired")


def test_bidding_starts_after_the_president_who_bids_only_the_minimum():
    """DE-77"""
    game = for_sale(cell=2).company("HE", cash=100).company("OL", cash=900).company("MS", CAT, loans=2)
    assert game.acquisition_round().asked == "Bob"
    game.refuses(Bid(15), "DE-77")
    assert game.play(Bid(50)).asked == "Ann"  # Cat's company has no means
    game.refuses(Bid(70), "DE-77")
    game.play(Bid(60), Pass()).refuses(NameBuyer("BY"), "DE-77")
    assert game.offered(NameBuyer) == [NameBuyer("HE"), NameBuyer("OL")]


def test_the_buyer_takes_everything_and_borrows_for_the_bid():
    """DE-78, DE-80"""
    target = {"size": 5, "price": 65, "held": {ANN: 2, CAT: 1}, "market": 1, "cash": 20, "privates": ("ME",)}
    game = for_sale({"cash": 0, "trains": "2-0 2-1 2-2"}, trains="2-3 2-4", at="I9", spare=1, **target)
    game.acquisition_round().play(Offer(), Bid(330))
    buyer = game["BY"]
    assert (buyer.cash, buyer.loans, buyer.price, buyer.size) == (20 + 65 + 300 - 330, 3, 150, 10)
    assert (buyer.stations, buyer.spare, buyer.privates, game.kind) == ((stop("I9"),), 1, ("ME",), "discard")
    assert game.play(Discard("2-0"), Pass()).cash == [420 + 132, 420, 420 + 66]
    assert OpenAuction("BD", 100) in game.pass_until("stock").offered(OpenAuction)  # DE-2


def test_inherited_loans_are_repaid_without_a_step_or_kept_for_one_each():
    """DE-79"""
    game = for_sale({"cash": 110}, cell=2, size=5, loans=3).acquisition_round().play(Bid(10), TakeLoan("BY"))
    assert game.play(Pass(), RepayLoan("BY"))["BY"].price == 180
    assert (game.play(Pass())["BY"].price, game["BY"].loans) == (150, 3)


def test_a_buyer_over_its_loan_limit_repays_unasked():
    """DE-79"""
    game = for_sale({"size": 2, "cash": 310, "loans": 1}, cell=2, size=5, loans=4).acquisition_round()
    game.play(Bid(10))
    assert (game["BY"].loans, game["BY"].cash, game["BY"].price) == (2, 0, 180)


def test_shares_are_paid_in_whole_dollars():
    """DE-80"""
    game = for_sale(cell=0, size=10, held={ANN: 6}, cash=29).acquisition_round().play(Bid(10), Pass())
    assert game.cash[ANN] == 420 + 6 * 3


def test_the_president_alone_pays_a_shortfall():
    """DE-81"""
    game = for_sale(cell=0, size=5, held={ANN: 2, CAT: 2}, loans=3).acquisition_round().play(Bid(40), Pass())
    assert game.cash == [160, 420, 420]


def test_a_company_that_nobody_buys_is_wound_up():
    """DE-82, DE-107"""
    game = for_sale(cell=0, cash=30, loans=1, trains="2-1", at="I9", privates=("ME", "WEC"))
    game.acquisition_round().play(Pass())
    assert (game.cash[ANN], game.state.pool, game.state.loans_left) == (350, (), 70)
    assert stop("I9") in network.free_cities(game.state) and game.offered(PlaceBorderTile)


def test_a_border_tile_that_was_never_used_goes_to_the_buyer_alone():
    """DE-107"""
    game = for_sale(cell=0, privates=("EEC",)).company("HE", CAT, price=600, loans=2, trains="2-1")
    game.acquisition_round().play(Bid(10), Pass()).pass_until("track", "HE")
    assert not game.offered(PlaceBorderTile) and game.pass_until("track", "BY").offered(PlaceBorderTile)


def ruined(second):
    """Ann cannot pay the debts of BD, and HE comes up next."""
    game = position(players=4).player(ANN, cash=0).company("HE", **second).company("BD", cell=0, loans=2)
    game.company("BY", BOB, price=200, size=10, cash=500, trains="2-0")
    return game.acquisition_round().pass_until("crisis")


@pytest.mark.parametrize("second", [{"cell": 2}, {"price": 50}])
def test_a_bankruptcy_takes_the_waiting_company_out_of_this_round(second):
    """DE-74, DE-83"""
    game = ruined(second)
    assert game.state.acting == "HE"
    assert (str(game.play(GoBankrupt()).state.round), game["HE"].cell) == ("OR 2.2", 0)


def test_the_next_liquidation_is_opened_before_the_crisis_and_the_bankrupt_drops_out():
    """DE-83"""
    game = position(players=4).player(ANN, cash=0).company("HE", DAN, cell=0, cash=70)
    game.company("BD", cell=0, loans=2).company("OL", cash=50).company("BY", BOB, price=200, trains="2-0")
    game.acquisition_round().pass_until("crisis")
    assert (game.state.sale.cash_aside, game.state.auction.bidders) == (70, (ANN, BOB))
    assert (game.play(GoBankrupt()).asked, game.kind) == ("Bob", "sale_bid")


def in_debt(debt):
    """BD is about to leave Ann this much short of its interest."""
    game = position().player(ANN, cash=0).company("BD", price=200, loans=2, trains="2-0")
    game.company("BY", size=10, held={ANN: 5, BOB: 3}, trains="2-1", operated=False)
    game.company("HE", BOB, size=5, price=40, held={BOB: 2, ANN: 1}, trains="2-2").operating_round()
    return game.set(rate=debt // 2).play(Pass())


def test_a_crisis_is_met_by_the_smallest_sales_that_keep_the_presidency():
    """DE-84"""
    game = in_debt(210)
    assert game.cash[ANN] == -210
    game.refuses(Pass(), "DE-84")
    game.refuses(SellShares("BY", 3), "DE-84")
    game.refuses(GoBankrupt(), "DE-85")
    game.play(SellShares("HE"), SellShares("BY", 2))
    assert (game.cash[ANN], game.asked) == (30, "BY")
    game = in_debt(10)
    game.refuses(SellShares("BY", 2), "DE-84")
    game.play(SellShares("BY")).player(ANN, cash=900).pass_until("stock", "Ann").play(BuyShare("BY"))


def test_bankruptcy_liquidates_the_players_companies_and_the_bank_bears_their_debts():
    """DE-38, DE-81, DE-85"""
    game = in_debt(250).play(GoBankrupt())
    assert (game.cash[ANN], game["BY"].cell, game["BY"].market, game["HE"].price) == (0, 0, 5, 40)
    assert game.asked == "HE" and game.pass_until("SR 3").cash == [0, 420, 420]
    assert game.state.loans_left >= 68 and game.asked == "Bob"


def test_a_company_with_no_president_discards_by_the_next_players_choice():
    """DE-63, DE-85"""
    game = position("6-0").player(ANN, bankrupt=True, cash=0)
    game.company("BD", cell=0, size=5, held={CAT: 2}, trains="4-0 4-1 5-0").merger_round()
    assert (game.asked, game.state.question.player) == ("BD", BOB)


def test_the_last_player_left_wins_at_once():
    """DE-86"""
    game = position(players=2).player(ANN, cash=0).company("BD", cell=0, loans=1).acquisition_round()
    game.play(GoBankrupt())
    assert (game.state.ending, RULES.decision(game.state), score.winners(game.state)) == (
        "bankrupt",
        None,
        ["Bob"],
    )
    game.refuses(Pass(), "DE-88")


@pytest.mark.parametrize(("part", "rounds"), [(1, ["2.2", "3.1", "3.2"]), (2, ["3.1", "3.2", "3.3"])])
@pytest.mark.parametrize("bought", [True, False])
def test_three_operating_rounds_follow_the_first_8_train(part, rounds, bought):
    """DE-87"""
    game = position("8-0").company("BD", size=10, cash=1100, trains="6-0").operating_round(part)
    game.pass_until("trains").play(BuyTrain("8-0", 1100) if bought else Pass())
    while game.state.question:
        game.play(Pass())
    assert [event.round[3:] for event in game.told("rate")][1:] == rounds
    assert (game.state.ending, str(game.state.round)) == ("final_phase", f"AR {rounds[-1]}")


def test_worth_is_cash_shares_and_privates_and_equals_share_a_place():
    """DE-88"""
    game = (
        position().company("BD", size=5, held={ANN: 2, BOB: 1}, cash=999, loans=5).company("BY", CAT, cell=3)
    )
    game.player(BOB, privates=("MINM", "ME")).stock_round().play(EndGame())
    assert [(row.place, row.value) for row in score.standings(game.state)] == [(1, 620), (1, 620), (3, 420)]
    assert game.events[-1].text == "The game is over: Ann and Bob win with $620."


def test_a_bankrupt_player_ranks_below_a_poorer_one():
    """DE-88"""
    game = position().player(ANN, cash=0, bankrupt=True, privates=("MAJM",)).player(BOB, cash=0)
    game.player(CAT, cash=100).stock_round().play(EndGame())
    ranks = [(row.place, row.name, row.value) for row in score.standings(game.state)]
    assert ranks == [(1, "Cat", 100), (2, "Bob", 0), (3, "Ann", 120)]
    assert game.told("game_over")[0].text == "The game is over: Cat wins with $100."
