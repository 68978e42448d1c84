"""The caution before loans drop a company into the acquisition zone (DE-16, DE-35)."""

from tests.de18.helpers import BOB, CAT, position
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Bid, BuyTrain, Convert, NameBuyer, Offer, Pass, TakeLoan


def caution(game, *actions):
    found = queries.liquidation_warning(game.state, *actions)
    return found.reason.partition(".")[0] if found else None


FALLS = "BD will fall into the acquisition zone"


def test_only_the_loan_that_crosses_the_line_is_cautioned():
    game = position().company("BD", size=5, price=45).stock_round()
    assert caution(game, TakeLoan("BD")) is None
    assert caution(game.play(TakeLoan("BD")), TakeLoan("BD")) == f"{FALLS} by borrowing"
    assert caution(game.play(TakeLoan("BD")), TakeLoan("BD")) is None


def test_a_loan_after_a_conversion_is_cautioned():
    """DE-69"""
    game = position().company("BD", price=40, cash=50).merger_round().play(Convert())
    assert caution(game.pass_until("merger_loans"), TakeLoan("BD")) == f"{FALLS} by borrowing"


def test_the_loans_that_come_with_a_train_are_cautioned():
    """DE-40"""
    game = position().company("BD", price=45, cash=50).operating_round().pass_until("trains")
    assert caution(game, TakeLoan("BD"), BuyTrain("2-20", 100)) == f"{FALLS} by borrowing"


def test_a_forced_loan_is_cautioned_while_it_can_be_avoided_and_only_then():
    """DE-45"""
    game = position().company("BD", price=45, cash=100, loans=1, trains="2-0")
    game.company("BY", BOB, price=40, trains="2-1").operating_round().pass_until("trains")
    assert caution(game, Pass()) is None
    for train in ("2-20", "2-1"):
        assert caution(game, BuyTrain(train, 100)) == f"{FALLS} when it borrows to pay its interest"
    assert caution(game.play(BuyTrain("2-20", 100)), Pass()) is None
    assert game.play(Pass())["BD"].cell == 3


def for_sale(**more):
    """Bob offers BY. Ann's BD, at $40, has $200, and Cat may bid after her."""
    game = position().company("BY", BOB, price=100, **more).company("BD", size=5, price=40, cash=200)
    return game.company("HE", CAT, size=10, price=200)


def bidding(game):
    return game.acquisition_round().pass_until("offer", "Bob").play(Offer(), Bid(200))


def test_a_bid_that_needs_such_a_loan_is_cautioned():
    """DE-78"""
    game = bidding(for_sale(cash=10))
    assert (caution(game, Bid(210)), caution(game, Bid(220))) == (
        None,
        f"{FALLS} by borrowing if this bid wins",
    )


def test_with_a_choice_of_buyers_the_caution_waits_for_the_choice():
    """DE-77"""
    game = bidding(for_sale().company("OL", cash=900, price=150))
    assert caution(game, Bid(300)) is None
    game.play(Bid(300)).pass_until("buyer")
    assert (caution(game, NameBuyer("OL")), caution(game, NameBuyer("BD"))) == (None, f"{FALLS} by borrowing")


def test_keeping_an_inherited_loan_is_cautioned():
    """DE-79"""
    game = bidding(for_sale(cash=200, loans=1)).play(Bid(210)).pass_until("buyer_repays")
    assert caution(game, Pass()) == f"{FALLS} by borrowing"
