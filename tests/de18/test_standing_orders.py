"""When a standing order may pass for a player, and when a pass is cautioned against."""

import pytest

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, position
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import BuyShare, BuyTrain, Convert, Pass, TakeLoan


def idle(game):
    return queries.nothing_to_do(game.state, but_borrow=True)


@pytest.mark.parametrize(("cash", "passes"), [(49, False), (50, True), (51, True)])
def test_no_order_passes_up_the_loan_that_a_conversion_needs(cash, passes):
    """DE-69, DE-70"""
    game = position().company("BD", cash=cash).merger_round().play(Convert()).pass_until("merger_loans")
    assert (idle(game), queries.nothing_to_do(game.state)) == (passes, False)


@pytest.mark.parametrize(("market", "cell", "passes"), [(1, 13, False), (0, 13, True), (1, 3, True)])
def test_no_order_passes_up_a_loan_that_could_buy_shares_back(market, cell, passes):
    """DE-31"""
    game = position().company("BD", size=5, market=market, cell=cell).player(ANN, cash=0).stock_round()
    assert idle(game) is passes


def test_no_order_passes_a_run_and_the_last_chance_to_borrow_is_passed_only_by_request():
    """DE-43, DE-46"""
    game = position().tiles(BERLIN_LEIPZIG).company("BD", at="I9", trains="2-0").operating_round()
    assert not idle(game.pass_until("run"))
    assert (idle(game.pass_until("loans")), queries.nothing_to_do(game.state)) == (True, False)


def test_an_illegal_action_gets_no_caution():
    game = position().company("BD").operating_round().pass_until("trains")
    assert queries.liquidation_warning(game.state, BuyTrain("2-20", 100)) is None


def test_only_the_president_is_cautioned_about_unpaid_stations_and_only_before_a_pass():
    """DE-30"""
    game = position("6-1").company("BD", BOB, size=10, stations_due=3).stock_round()
    assert queries.liquidation_warning(game.state, Pass()) is None
    caution = queries.liquidation_warning(game.play(Pass()).state, Pass())
    assert caution.reason == "BD will be liquidated if the round ends before it has $150 for its stations."
    assert queries.liquidation_warning(game.state, BuyShare("BD")) is None
    assert queries.liquidation_warning(game.play(TakeLoan("BD")).state, Pass()) is None


@pytest.mark.parametrize(("cash", "cautioned"), [(49, True), (50, False), (51, False)])
def test_a_conversion_is_cautioned_against_only_if_the_stations_are_out_of_reach(cash, cautioned):
    """DE-70"""
    game = position().company("BD", cash=cash)
    for name in ("BY", "HE", "OL", "MS", "SX", "WT", "BM"):
        game.company(name, BOB, size=10, loans=10)
    assert bool(queries.liquidation_warning(game.merger_round().state, Convert())) is cautioned
