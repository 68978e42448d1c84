"""What a president cannot get out of: the certificate, and the company's interest."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, position
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import BuyTrain, Pass, SellShares


@pytest.mark.parametrize("rivals", [{BOB: 1}, {BOB: 1, CAT: 1}])
def test_a_company_cannot_be_dumped_on_a_rival_with_one_share(rivals):
    """DE-22"""
    game = position().company("BD", size=5, held={ANN: 3, **rivals}).stock_round()
    assert game.offered(SellShares) == [SellShares("BD", 1)]
    for count in (2, 3):
        assert "Nobody else holds two shares" in game.refuses(SellShares("BD", count), "DE-22")


def test_a_company_can_be_dumped_on_a_rival_with_two_shares():
    """DE-19, DE-22"""
    game = position().company("BD", size=5, held={ANN: 3, BOB: 2}).stock_round().play(SellShares("BD", 3))
    assert (game["BD"].president, game["BD"].held, game.cash[ANN]) == (BOB, (0, 2, 0), 720)


def test_a_shareholder_who_is_not_president_may_sell_out():
    """DE-22"""
    game = position().company("BD", BOB, size=5, held={ANN: 1, BOB: 2}).stock_round()
    assert game.play(SellShares("BD"))["BD"].held == (0, 2, 0)


def shopping(loans, cash):
    """BD, a 5-share company, is about to buy a train for $100. Interest is $25 a loan."""
    game = position().company("BD", size=5, price=200, cash=cash, loans=loans)
    game.company("BY", BOB, size=10, price=50, loans=10).company("HE", CAT, size=10, price=50, loans=10)
    game.operating_round().pass_until("trains")
    assert (game.asked, game.state.rate) == ("BD", 25)
    return game


@pytest.mark.parametrize(
    ("loans", "left", "survives"),
    [(1, 0, True), (3, 0, True), (4, 25, True), (4, 24, False), (5, 125, True), (5, 124, False)],
)
def test_the_caution_about_interest_counts_new_loans_and_the_interest_on_them(loans, left, survives):
    """DE-45: a fifth loan brings $100 and makes the bill $125."""
    game, purchase = shopping(loans, cash=100 + left), BuyTrain("2-20", 100)
    caution = queries.liquidation_warning(game.state, purchase)
    assert (caution and caution.rule) == (None if survives else "DE-45")
    game.play(purchase)
    if game.kind == "trains" and game.asked == "BD":
        game.play(Pass())
    assert game["BD"].liquidated is not survives
