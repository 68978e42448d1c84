"""Shares, prices and new companies."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, position, stop
from ufr_desktop.de18.actions import (
    Bid,
    BuyBack,
    BuyShare,
    ChooseSize,
    OpenAuction,
    Pass,
    PayWith,
    PlaceStation,
    SellShares,
    TakeLoan,
)
from ufr_desktop.de18.components import CHARTERS, PRICES
from ufr_desktop.de18.market import prices, shares

BERLIN = PlaceStation(stop("I9"))


def found(game, bid, *then):
    return game.play(OpenAuction("BD", bid), BERLIN, Pass(), Pass(), *then)


def test_any_free_charter_can_be_started():
    """DE-2"""
    game = position().company("BY").stock_round()
    assert [action.lot for action in game.offered(OpenAuction)] == [c for c in CHARTERS if c != "BY"]
    assert len(CHARTERS) == 15
    game.refuses(OpenAuction("BY", 100), "DE-26")


def test_a_private_in_the_hand_earns_nothing_and_is_no_certificate():
    """DE-4"""
    game = position().player(ANN, privates=("MAJM",)).stock_round().pass_until("SR 3")
    assert (game.cash[ANN], shares.certificates(game.state, ANN)) == (420, 0)
    assert game.state.players[ANN].privates == ("MAJM",)


@pytest.mark.parametrize(("size", "most"), [(5, 3), (10, 6)])
def test_a_player_holds_sixty_per_cent_at_most(size, most):
    """DE-15"""
    game = position().company("BD", size=size, held={ANN: most}).stock_round()
    game.refuses(BuyShare("BD"), "DE-15")
    assert game.play(Pass(), BuyShare("BD"))["BD"].held == (most, 1, 0)


@pytest.mark.parametrize(("bid", "price"), [(100, 50), (155, 70), (160, 80), (295, 135), (400, 200)])
def test_a_company_starts_at_half_its_bid_rounded_down(bid, price):
    """DE-16, DE-27"""
    game = found(position().stock_round(), bid)
    assert (game["BD"].price, game["BD"].cash, game.cash[ANN]) == (price, bid, 420 - bid)
    assert (game["BD"].size, game["BD"].stations) == (2, (stop("I9"),))
    assert game.pass_until("track").asked == "BD"


def test_steps_stop_at_both_ends_of_the_track():
    """DE-17"""
    game = position().company("BD", price=600, size=5, held={ANN: 3, BOB: 2})
    game.company("BY", price=40, size=10, market=8).stock_round().pass_until("OR 2.1")
    assert (game["BD"].cell, game["BY"].cell, game["BY"].price) == (31, 1, 0)
    assert prices.stepped(0, 3) == 0 and len(PRICES) == 32


def test_a_company_that_moves_goes_behind_those_already_there():
    """DE-18"""
    game = position().company("BD", price=110).company("BY").company("HE").stock_round()
    assert game.play(TakeLoan("BD")).state.order == ("BY", "HE", "BD")


def test_the_presidency_passes_only_to_a_larger_holder():
    """DE-19"""
    game = position().company("BD", BOB, size=10, held={ANN: 2, BOB: 3, CAT: 3}).stock_round()
    assert game.play(BuyShare("BD"))["BD"].president == BOB
    assert game.play(SellShares("BD"))["BD"].president == CAT  # the first of two equals after Bob


def crowded(count):
    """Ann holds `count` certificates, and the limit is 9."""
    game = position(players=6).company("BD", size=10, held={ANN: 6})
    return game.company("BY", BOB, size=10, held={BOB: 5, ANN: count - 5}).company("HE", CAT, size=5)


def test_a_player_at_the_certificate_limit_neither_buys_nor_bids():
    """DE-20, DE-25"""
    game = crowded(9).stock_round()
    game.refuses(BuyShare("HE"), "DE-20")
    game.refuses(OpenAuction("OL", 100), "DE-20")
    game.player(5, bankrupt=True, cash=0).play(BuyShare("HE"))
    assert shares.certificate_limit(game.state) == 11


def test_a_player_over_the_limit_can_only_sell():
    """DE-24"""
    game = crowded(10).stock_round()
    game.refuses(Pass(), "DE-24")
    game.refuses(TakeLoan("BD"), "DE-24")
    assert game.play(SellShares("BY"), Pass()).asked == "Bob"


def test_a_turn_is_sales_and_then_one_purchase():
    """DE-21"""
    game = position().company("BD", size=5, held={ANN: 3}).company("BY", BOB, size=5).player(CAT, cash=99)
    game.stock_round().play(SellShares("BD"))
    game.refuses(TakeLoan("BD"), "DE-21")
    assert game.play(BuyShare("BY")).asked == "Bob"
    assert game.play(Pass()).asked == "Ann"  # Cat has nothing open


def test_a_sale_pays_the_price_and_does_not_move_it():
    """DE-22, DE-95"""
    game = position().company("BD", size=10, held={ANN: 5}).company("BY", BOB, size=5).stock_round()
    game.refuses(SellShares("BY"), "DE-95")
    game.refuses(SellShares("BD", 4), "DE-22")
    game.refuses(SellShares("BD", -1), "DE-22")
    game.play(SellShares("BD", 3))
    assert (game.cash[ANN], game["BD"].price, game["BD"].market) == (720, 100, 3)


@pytest.mark.parametrize("company", [{"operated": False}, {"cell": 3}])
def test_new_and_unsound_companies_cannot_be_sold(company):
    """DE-22"""
    position().company("BD", size=5, held={ANN: 3}, **company).stock_round().refuses(
        SellShares("BD"), "DE-22"
    )


def test_half_a_presidents_certificate_can_be_sold():
    """DE-22"""
    game = position().company("BD", size=5, held={ANN: 2, CAT: 2}).stock_round().play(SellShares("BD"))
    assert (game["BD"].president, game["BD"].held, game["BD"].market) == (CAT, (1, 0, 2), 1)


def test_a_treasury_share_pays_the_company_and_a_seller_cannot_buy_back():
    """DE-23"""
    game = position().company("BD", size=10, held={ANN: 3}).stock_round().play(SellShares("BD"))
    game.refuses(BuyShare("BD", "market"), "DE-23")
    assert game.play(Pass(), BuyShare("BD", "market"))["BD"].cash == 0
    game.refuses(BuyShare("BD", "market"), "DE-23")
    assert game.play(BuyShare("BD", "treasury"))["BD"].cash == 100
    game.refuses(BuyShare("BD"), "DE-23")


def test_a_bid_must_be_payable_exactly():
    """DE-25"""
    game = position().player(ANN, cash=10, privates=("MAJM", "ME")).stock_round()
    for bid in (95, 100, 115, 122, 135, 175):
        game.refuses(OpenAuction("BD", bid), "DE-25")
    assert game.offered(OpenAuction)[0].price == 120
    game.play(Pass()).refuses(OpenAuction("BD", 405), "DE-25")


def test_the_home_stays_and_the_round_goes_on_after_the_opener():
    """DE-26"""
    game = position().company("BY", at="I9").stock_round().play(OpenAuction("BD", 100))
    game.refuses(BERLIN, "DE-26")
    game.refuses(PlaceStation(stop("H8")), "DE-26")
    game.play(PlaceStation(stop("F6-1")), Bid(105), Pass(), Pass())
    assert (game["BD"].president, game["BD"].stations, game.asked) == (BOB, (stop("F6-1"),), "Bob")


def test_the_winner_picks_a_size_that_the_phase_allows():
    """DE-27, DE-29, DE-60"""
    game = found(position("3-1").stock_round(), 100)
    game.refuses(ChooseSize(10), "DE-60")
    game.play(ChooseSize(5))
    assert (game["BD"].treasury, game["BD"].spare, game["BD"].cash) == (3, 1, 50)


def test_privates_must_make_up_the_deficit():
    """DE-28"""
    game = found(position().player(ANN, cash=20, privates=("MAJC", "ME", "MINC")).stock_round(), 100)
    assert (game.cash[ANN], game.offered(PayWith)) == (-80, [PayWith("MAJC")])
    game.refuses(Pass(), "DE-28")
    game.refuses(PayWith("ME"), "DE-28")
    game.play(PayWith("MAJC"))
    assert (game.cash[ANN], game["BD"].cash, game["BD"].privates, game.asked) == (10, 10, ("MAJC",), "Bob")


def test_the_train_station_gives_a_station_and_closes_with_the_round():
    """DE-7"""
    game = found(position("4-1").player(ANN, privates=("TS",)).stock_round(), 200, PayWith("TS"))
    assert (game["BD"].spare, game["BD"].cash, game["BD"].privates) == (2, 70, ("TS",))
    assert (game.pass_until("OR 2.1")["BD"].spare, game["BD"].privates) == (2, ())


@pytest.mark.parametrize("rescue", [(BuyShare("BD"),), (Pass(), Pass(), TakeLoan("BD"))])
def test_stations_are_bought_as_soon_as_there_is_cash(rescue):
    """DE-29"""
    game = found(position("6-1").stock_round(), 100)
    assert (game["BD"].cash, game["BD"].spare) == (100, 0)
    assert (game.play(*rescue)["BD"].spare, game["BD"].stations_due) == (3, 0)


def test_a_company_with_unpaid_stations_is_liquidated_and_never_operates():
    """DE-30"""
    game = found(position("6-1").stock_round(), 100).pass_until("SR 3")
    assert [event.rule for event in game.told("liquidated")] == ["DE-30"]
    assert not game.told("turn") and game.cash[ANN] == 320 + 2 * 10


def test_a_company_borrows_and_then_buys_its_shares_back():
    """DE-31"""
    game = position().company("BD", size=5, market=2).company("BY", BOB).company("HE").stock_round()
    game.refuses(TakeLoan("BY"), "DE-31")
    game.refuses(BuyBack("BD"), "DE-31")
    game.play(TakeLoan("BD"), TakeLoan("BD")).refuses(TakeLoan("HE"), "DE-21")
    game.refuses(OpenAuction("OL", 100), "DE-21")
    game.play(BuyBack("BD")).refuses(TakeLoan("BD"), "DE-31")
    game.play(BuyBack("BD"))
    assert (game["BD"].cash, game["BD"].treasury, game.asked) == (40, 3, "Bob")


def test_priority_goes_to_the_player_after_the_last_to_act():
    """DE-32"""
    game = position().company("BD", size=10).stock_round()
    game.play(Pass(), BuyShare("BD"), Pass(), BuyShare("BD"), Pass(), Pass())
    assert (game.asked, game.kind) == ("Ann", "stock")
    assert game.play(Pass()).state.priority == BOB
    assert position().player(ANN, bankrupt=True).stock_round().asked == "Bob"


def test_sold_out_companies_rise_and_each_market_share_costs_a_step():
    """DE-33"""
    game = position().company("BD", size=5, held={ANN: 3, BOB: 2}).company("BY", size=10, market=3)
    game.company("HE").stock_round().pass_until("OR 2.1")
    assert [game[name].price for name in ("BD", "BY", "HE")] == [110, 70, 100]


@pytest.mark.parametrize("cell", [0, 1, 3])
def test_in_the_draft_nobody_acts_for_a_company_that_is_not_sound(cell):
    """DE-109"""
    game = position(edition="draft").company("BD", size=5, market=1, cash=500, cell=cell).stock_round()
    assert game.offered(TakeLoan | BuyBack) == []
    game.refuses(TakeLoan("BD"), "DE-109")
    game.refuses(BuyBack("BD"), "DE-109")
    assert position().company("BD", cell=cell).stock_round().play(TakeLoan("BD"))["BD"].loans == 1


def test_in_the_draft_a_loan_into_the_zone_ends_the_turn():
    """DE-109"""
    game = position(edition="draft").company("BD", size=5, market=1, price=40).stock_round()
    assert (game.play(TakeLoan("BD"))["BD"].cell, game.asked) == (3, "Bob")
    assert position(edition="draft").company("BD", cell=3).player(ANN, cash=0).stock_round().asked == "Bob"
