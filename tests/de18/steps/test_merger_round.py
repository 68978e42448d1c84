"""Converting and merging."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, position, stop
from ufr_desktop.de18.actions import (
    BuyShare,
    Consent,
    Convert,
    Discard,
    LiftStation,
    Merge,
    Pass,
    SellShares,
    TakeLoan,
)


def test_sound_small_companies_are_asked_in_price_order():
    """DE-64"""
    game = position().company("BD", price=60).company("BY", size=10, price=200).company("HE", cell=3)
    game.company("OL", size=5).merger_round()
    assert [event.actor for event in game.pass_until("AR 2.1").told("pass")] == ["OL", "BD"]


@pytest.mark.parametrize(("size", "after", "stations"), [(2, 5, 1), (5, 10, 2)])
def test_converting_adds_treasury_shares_and_costs_stations(size, after, stations):
    """DE-65, DE-70"""
    game = position().company("BD", size=size, cash=100).merger_round().play(Convert())
    assert (game["BD"].size, game["BD"].treasury, game["BD"].price) == (after, after - 2, 100)
    game.pass_until("merger_loans").play(Pass())
    assert (game["BD"].spare, game["BD"].cash) == (stations, 100 - 50 * stations)


def test_two_small_companies_of_one_president_add_their_prices():
    """DE-4, DE-66"""
    game = position().company("BD", cash=10, trains="2-0", at="I9")
    game.company("BY", price=70, cash=5, loans=2, trains="2-1", at="F10", privates=("ME",)).merger_round()
    merged = game.play(Merge("BY"))["BD"]
    assert (merged.size, merged.price, merged.held, merged.cash, merged.loans) == (5, 165, (2, 0, 0), 15, 2)
    assert (merged.trains, merged.privates, len(merged.stations)) == (("2-0", "2-1"), ("ME",), 2)
    assert game.state.order == ("BD",)


def test_two_presidents_merge_by_consent_and_the_survivors_pays():
    """DE-66"""
    game = position().company("BD").company("BY", BOB).merger_round()
    assert game.play(Merge("BY")).asked == "Bob"
    assert (game.play(Pass()).asked, game["BD"].size) == ("BD", 2)
    game.play(Merge("BY"), Consent())
    assert (game["BD"].held, game["BD"].treasury, game["BD"].cash, game.cash[ANN]) == ((2, 1, 0), 2, 200, 220)
    poor = position().company("BD").company("BY", BOB).player(ANN, cash=199).merger_round()
    poor.refuses(Merge("BY"), "DE-66")


def test_five_and_five_keep_every_share_at_the_average_price():
    """DE-19, DE-66"""
    game = position().company("BD", size=5, held={ANN: 2, BOB: 1}, market=1)
    game.company("BY", BOB, size=5, price=65).merger_round().play(Merge("BY"), Consent())
    merged = game["BD"]
    assert (merged.price, merged.held, merged.market, merged.treasury) == (80, (2, 3, 0), 1, 4)
    assert merged.president == BOB


def test_a_partner_is_sound_of_the_same_size_and_unchanged_in_this_round():
    """DE-66"""
    game = position().company("BD", price=200, cash=50).company("BY", size=5, price=150)
    game.company("HE", size=5).company("OL", size=5, cell=3).company("MS", price=50).merger_round()
    game.play(Convert()).pass_until("merger", "HE")
    for partner in ("BD", "OL", "MS", "HE"):
        game.refuses(Merge(partner), "DE-66")
    assert game.offered(Merge) == [Merge("BY")]  # it has passed already


def test_removals_discards_dealing_and_loans_follow_in_order():
    """DE-67, DE-69, DE-72"""
    game = position().company("BD", trains="2-0 2-1 2-2", at="F6-0")
    game.company("BY", trains="2-3 2-4", at="F6-1").merger_round().play(Merge("BY"))
    asked = []
    for action in (LiftStation(stop("F6-0")), Discard("2-0"), Pass(), Pass(), Pass(), TakeLoan("BD"), Pass()):
        asked.append(game.kind)
        game.play(action)
    assert asked == ["lift", "discard", *["dealing"] * 3, *["merger_loans"] * 2]
    assert (game["BD"].stations, game["BD"].spare, game["BD"].cash) == ((stop("F6-1"),), 1, 100)


def test_the_president_buys_freely_and_the_others_deal_once():
    """DE-68"""
    game = position().company("BD", size=5, held={ANN: 2, CAT: 2}, market=1).company("BY", size=10)
    game.merger_round().play(Convert())
    for action in (SellShares("BD"), BuyShare("BD", "market"), BuyShare("BY")):
        game.refuses(action, "DE-68")
    assert game.play(BuyShare("BD"), BuyShare("BD")).asked == "Ann"
    assert game.play(Pass(), BuyShare("BD")).asked == "Cat"
    game.play(SellShares("BD", 2))
    assert (game.kind, game["BD"].held, game["BD"].price) == ("merger_loans", (4, 1, 0), 100)


def test_a_buyer_who_takes_the_presidency_may_go_on_buying():
    """DE-68"""
    game = position().company("BD", size=5, held={ANN: 2, BOB: 2}).merger_round()
    game.play(Convert(), Pass(), BuyShare("BD"))
    assert (game["BD"].president, game.asked) == (BOB, "Bob")


def test_a_conversion_that_cannot_pay_for_its_stations_liquidates():
    """DE-70, DE-74"""
    game = position().company("BD", size=5, cash=99).company("BY", size=10, trains="2-0").merger_round()
    game.play(Convert()).pass_until("track", "BY")
    assert (game["BD"].cell, game["BD"].cash, game["BD"].spare, game["BD"].loans) == (0, 99, 0, 0)
    assert (str(game.pass_until("sale_bid").state.round), game.state.acting) == ("AR 2.2", "BD")


def test_no_company_gets_more_than_eight_stations():
    """DE-70, DE-71"""
    game = position().company("BD", size=5, cash=50, at="I9", spare=6).merger_round().play(Convert())
    assert (game.pass_until("merger_loans").play(Pass())["BD"].spare, game["BD"].cash) == (7, 0)
    game = position().company("BD", at="I9", spare=4).company("BY", at="F10", spare=4).merger_round()
    assert game.play(Merge("BY"))["BD"].spare == 6


def test_doubled_stations_become_spares_and_a_ninth_is_lifted():
    """DE-72"""
    game = position("3-1").tiles(I9=("592", 0)).company("BD", at="I9 F10 D10 E7 G15", spare=1)
    game.company("BY", at="I9 I13 J14 G19 H22").merger_round().play(Merge("BY"))
    assert (len(game.offered(LiftStation)), game["BD"].spare) == (9, 0)
    game.refuses(LiftStation(stop("E21")), "DE-72")
    game.play(LiftStation(stop("E7")))
    assert (len(game["BD"].stations), game["BD"].spare, game.kind) == (8, 0, "dealing")
