"""Loans, the steps of an operating turn, dividends and trains."""

import pytest

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, HANNOVER_BERLIN, position, route, stop
from ufr_desktop.de18.actions import (
    BuyTrain,
    Consent,
    Discard,
    Dividend,
    LayTile,
    Pass,
    PlaceStation,
    RepayLoan,
    Run,
    TakeLoan,
)
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.steps.operating.dividend import dividend_effects, effect


def running(next_train="2-20", **company):
    """BD can run from Berlin to Hannover for $50."""
    company = {"trains": "2-0", "at": "I9", **company}
    return position(next_train).tiles(HANNOVER_BERLIN).company("BD", **company)


def test_a_company_borrows_within_its_limit_and_the_banks_supply():
    """DE-34, DE-35"""
    game = running(cash=30).operating_round()
    assert loans.buying_power(game.state, game["BD"]) == 230
    game.play(TakeLoan("BD"), TakeLoan("BD")).refuses(TakeLoan("BD"), "DE-34")
    assert (game["BD"].cash, game["BD"].price, game.state.loans_left) == (230, 80, 68)
    game = running(price=200)
    for name in ("BY", "HE", "OL", "MS", "SX", "WT", "BM"):
        game.company(name, size=10, loans=10)
    assert "no loans left" in game.operating_round().refuses(TakeLoan("BD"), "DE-34")


def test_repaying_raises_the_price_and_comes_before_borrowing():
    """DE-36, DE-46"""
    game = running(cash=310, loans=2).operating_round()
    game.refuses(RepayLoan("BD"), "DE-41")
    game.pass_until("loans").play(RepayLoan("BD"))
    assert (game["BD"].cash, game["BD"].price, game.state.loans_left) == (200, 110, 69)
    game.play(TakeLoan("BD"))
    assert (game["BD"].cash, game.kind) == (300, "merger")  # no interest on it, and no repaying after it
    game = running(size=5, cash=300, loans=1).operating_round().pass_until("loans")
    game.play(TakeLoan("BD")).refuses(RepayLoan("BD"), "DE-46")


@pytest.mark.parametrize(("held", "rate"), [(0, 5), (5, 5), (6, 10), (10, 10)])
def test_the_rate_is_fixed_as_the_round_begins(held, rate):
    """DE-37"""
    game = running(price=200).company("BY", size=10, loans=held).operating_round()
    game.play(TakeLoan("BD")).pass_until("loans")
    assert (game.state.rate, game["BD"].cash) == (rate, 100 - rate)
    assert loans.rate_for(66) == loans.rate_for(70) == 70


def test_companies_operate_in_the_price_order_of_the_start():
    """DE-38"""
    game = position().company("BD", cell=2, trains="2-0").company("BY", cell=0, trains="2-1")
    game.company("HE", trains="2-2").company("OL", price=50, trains="2-3").operating_round()
    assert [event.actor for event in game.pass_until("MR 2.1").told("turn")] == ["HE", "OL", "BD"]


def test_mail_needs_a_train():
    """DE-9"""
    game = position("4-1").company("BD", trains="2+-0", privates=("MINM", "MAJM"))
    assert game.operating_round()["BD"].cash == 30
    assert position().company("BD", privates=("MAJM",)).operating_round()["BD"].cash == 0


def test_the_steps_come_in_order_and_only_when_there_is_something_to_ask():
    """DE-39"""
    game, asked = running(spare=1).operating_round(), []
    for action in (Pass(), Pass(), Run((route("2-0", "I9 H8 G9 F10"),)), Dividend("half"), Pass(), Pass()):
        asked.append(game.kind)
        game.play(action)
    assert asked == ["track", "station", "run", "dividend", "trains", "loans"]
    poor = position().company("BD", at="F10", cash=19, loans=2, trains="2-0", spare=1).operating_round()
    assert poor.play(LayTile("F10", "57", 0)).kind == "merger"


def test_any_other_companys_train_makes_the_lowest_price_one_dollar():
    """DE-39"""
    game = position().company("BD", cash=11, loans=2).company("BY", cell=0, trains="2-0").operating_round()
    assert (game.play(Pass()).kind, game.offered(BuyTrain)) == ("trains", [])


def test_a_loan_before_the_dividend_lowers_the_price_to_beat():
    """DE-40"""
    game = running(price=55).operating_round().pass_until("dividend").play(TakeLoan("BD"))
    assert (game.kind, game["BD"].price) == ("dividend", 50)
    assert game.play(Dividend("payout"))["BD"].price == 55


def test_a_station_goes_in_a_free_city_that_the_company_reaches():
    """DE-42"""
    game = running(spare=2).tiles(BERLIN_LEIPZIG).company("BY", price=50, at="I13").operating_round()
    game.play(Pass())
    for city in ("I9", "I13", "D10", "K7"):
        game.refuses(PlaceStation(stop(city)), "DE-42")
    game.play(PlaceStation(stop("F10")))
    assert (game["BD"].spare, game["BD"].cash, game.kind) == (1, 0, "run")


def test_the_president_may_run_for_less_than_the_best():
    """DE-43"""
    game = running().operating_round().play(Pass())
    game.refuses(Run((route("2-1", "I9 H8 G9 F10"),)), "DE-43")
    game.refuses(Run((route("2-0", "I9 H8 G9 F10"),) * 2), "DE-43")
    assert (game.play(Run(())).kind, game["BD"].price) == ("trains", 90)


def test_trains_come_from_the_bank_and_the_pool_at_the_printed_price():
    """DE-44"""
    game = running("3-1", cash=400).set(pool=("2-1",)).operating_round().pass_until("trains")
    for train, price in (("3-2", 250), ("3-1", 200), ("2-1", 1)):
        game.refuses(BuyTrain(train, price), "DE-44")
    game.play(BuyTrain("2-1", 100), BuyTrain("3-1", 250)).refuses(BuyTrain("3-2", 250), "DE-44")
    assert (game["BD"].trains, game["BD"].cash, game.state.pool) == (("2-0", "2-1", "3-1"), 50, ())


def test_another_presidents_train_needs_consent():
    """DE-44"""
    game = running("4-1", trains="3-0", cash=90).company("BY", BOB, price=50, trains="3-1 2+-0")
    game.company("HE", price=50, trains="3-2").company("OL", cell=0, trains="3-3")
    game.operating_round().pass_until("trains")
    for train, price in (("3-1", 0), ("3-1", 91), ("2+-0", 5), ("3-3", 5), ("3-0", 5)):
        game.refuses(BuyTrain(train, price), "DE-44")
    assert game.play(BuyTrain("3-1", 10)).asked == "Bob"
    game.play(Pass(), BuyTrain("3-1", 80), Consent(), BuyTrain("3-2", 1))
    assert (game["BD"].trains, game["BY"].cash, game["HE"].trains) == (("3-0", "3-1", "3-2"), 80, ())
    assert not game["HE"].liquidated  # DE-47 waits for its own turn


def test_interest_forces_loans_that_bear_interest_too():
    """DE-45"""
    game = running(size=5, loans=2, cash=9, at="").operating_round().pass_until("loans")
    assert (game["BD"].loans, game["BD"].cash) == (3, 94)


def test_unpaid_interest_liquidates_and_falls_on_the_president():
    """DE-45"""
    game = position().company("BD", cash=3, loans=2, trains="2-0").company("BY", price=50).operating_round()
    game.play(Pass())
    assert (game["BD"].cell, game["BD"].cash, game.cash[ANN], game.asked) == (0, 0, 413, "BY")


def test_a_company_with_no_train_is_liquidated_at_the_end_of_its_turn():
    """DE-47"""
    game = position().company("BD", cash=500).company("BY", price=50).operating_round().pass_until("loans")
    assert game["BD"].sound and game.play(Pass())["BD"].liquidated


def test_dividends_pay_players_and_the_treasury_but_not_the_market():
    """DE-57"""
    game = running(size=5, held={ANN: 2, BOB: 1}, market=1).operating_round().pass_until("dividend")
    assert [(e.to_company, e.to_players) for e in dividend_effects(game.state)] == [
        (10, (20, 10, 0)),
        (30, (10, 5, 0)),
        (50, (0, 0, 0)),
    ]
    assert (game.play(Dividend("half")).cash, game["BD"].cash) == ([430, 425, 420], 30)
    assert running().operating_round().pass_until("dividend").play(Dividend("half")).cash[ANN] == 445
    half = effect(running(size=10, held={ANN: 6, BOB: 3})["BD"], 450, "half")
    assert (half.distributed, half.to_players, half.to_company) == (230, (138, 69, 0), 243)


@pytest.mark.parametrize(
    ("cell", "kind", "after"),
    [(7, "withhold", 6), (7, "payout", 7), (6, "payout", 7), (2, "half", 2), (2, "payout", 3)],
)
def test_the_price_follows_what_is_distributed(cell, kind, after):
    """DE-58"""
    assert (
        running(cell=cell).operating_round().pass_until("dividend").play(Dividend(kind))["BD"].cell == after
    )


def test_twice_the_price_is_two_steps_and_no_more():
    """DE-58"""
    game = running(price=50, trains="2-0 2-1").tiles(BERLIN_LEIPZIG).operating_round().pass_until("trains")
    assert game["BD"].price == 60 and effect(game["BD"], 900, "payout").steps == 2


@pytest.mark.parametrize(
    ("train", "price", "old", "left"),
    [("4-0", 400, "2-0 3-0", "3-0"), ("6-0", 750, "3-0 4-0", "4-0"), ("8-0", 1100, "4-0", "")],
)
def test_the_first_train_of_a_type_starts_its_phase_and_rusts_old_ones(train, price, old, left):
    """DE-60"""
    rusting = f"{old[0]}-1"
    game = running(train, trains=old, cash=price).set(pool=(rusting,)).operating_round().pass_until("trains")
    game.play(BuyTrain(train, price))
    assert (game.state.phase, game["BD"].trains, game.state.pool) == (train[0], (*left.split(), train), ())


def test_an_export_starts_a_phase_and_leaves_the_pool_alone():
    """DE-61"""
    game = running("4-0", trains="2-0 3-0").set(pool=("3-1",)).merger_round()
    assert (game.state.phase, game["BD"].trains, game.state.pool) == ("4", ("3-0",), ("3-1",))
    assert running().merger_round().state.phase == "2"


def test_an_obsolete_train_runs_once_more():
    """DE-43, DE-62"""
    game = running("4-0", trains="2+-0").set(pool=("2+-1",)).merger_round()
    assert (game["BD"].trains, game.state.pool) == (("2+-0",), ())
    assert (game.pass_until("loans")["BD"].trains, game.cash[ANN]) == ((), 470)


def test_companies_discard_in_charter_order_before_the_buyer_goes_on():
    """DE-63"""
    game = (
        position("4-0").company("OB", price=200, cash=400).company("HE", price=110, trains="3-0 3-1 3-2 3-3")
    )
    game.company("BY", BOB, trains="3-4 3-5 3-6 2+-0").operating_round().pass_until("trains")
    assert game.play(BuyTrain("4-0", 400)).asked == "BY"
    game.refuses(Discard("3-0"), "DE-63")
    game.play(Discard("2+-0"), Discard("3-0"))
    assert (game.state.pool, game.asked, game.kind) == (("3-0",), "OB", "trains")


def test_a_buyer_whose_shopping_has_ended_pays_interest_and_repays_before_discards():
    """DE-63"""
    game = running("4-0", trains="3-0 3-1 3-2", cash=505, loans=1).operating_round().pass_until("trains")
    assert game.play(BuyTrain("4-0", 400)).kind == "loans"
    assert game.play(RepayLoan("BD"), Pass()).kind == "discard"
