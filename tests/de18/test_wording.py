"""What the prompts, the buttons, the refusals and the log say."""

import pytest

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, CAT, Game, position, route, stop
from ufr_desktop.de18 import actions as do
from ufr_desktop.de18 import queries, score
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.steps.operating.dividend import dividend_effects


def buttons(game):
    return [choice.text for choice in queries.choices(game.state)]


def prompt(game):
    return queries.prompt(game.state)


def said(game, type):
    return [event.text for event in game.told(type)]


def test_the_zones_of_the_price_track():
    """DE-16, DE-73"""
    assert [(prices.zone(cell), prices.cell_name(cell)) for cell in (0, 1, 3, 4, 5)] == [
        ("liquidation", "liquidation"),
        ("acquisition", "cell 1 of the acquisition zone"),
        ("acquisition", "cell 3 of the acquisition zone"),
        ("friendly", "$40"),
        ("friendly", "$45"),
    ]


def test_a_price_falls_with_a_loan_and_rises_when_it_is_repaid():
    """DE-35, DE-36"""
    game = position().company("BD", trains="2-0", cash=50).operating_round().play(do.TakeLoan("BD"))
    game.pass_until("loans").play(do.RepayLoan("BD"))
    assert said(game, "price") == ["BD falls to $90.", "BD falls to $80.", "BD rises to $90."]


@pytest.mark.parametrize(("chips", "terms"), [(20, "for $10"), (30, "for $0"), (40, "and $10")])
def test_a_private_with_more_chips_than_its_face_value_comes_with_money(chips, terms):
    """DE-100"""
    game = Game(edition="draft")
    game.play(*[do.Pass()] * 3 * (chips // 10 - 1))
    assert f"Take the Minor Coal Mine {terms}" in buttons(game)


def test_a_stock_turn_is_passed_or_finished():
    """DE-21, DE-24, DE-31"""
    game = position().company("BD", size=5).stock_round()
    assert (prompt(game), buttons(game)[-1]) == ("Ann is asked to take a stock turn.", "Pass")
    game.play(do.TakeLoan("BD"))
    assert (prompt(game), buttons(game)[-1]) == ("Ann is asked to finish acting for BD.", "Done")
    crowded = position(players=6).company("BD", size=10, held={ANN: 6}).company("BY", size=10, held={ANN: 6})
    assert prompt(crowded.stock_round()) == "Ann is asked to sell down to the certificate limit."
    assert buttons(crowded)[:2] == ["Sell 1 BD for $100", "Sell 2 BD for $200"]
    assert {type(choice.action) for choice in queries.choices(crowded.state)} == {do.SellShares}


def test_a_refused_purchase_of_shares_says_what_is_missing():
    """DE-23, DE-31"""
    game = position().company("BD", size=10, market=3, cash=250).player(ANN, cash=99).stock_round()
    assert game.refuses(do.BuyBack("BD", 3), "DE-31") == "That costs $300, and BD has $250."
    assert game.refuses(do.BuyBack("BD", 4), "DE-31") == "The market holds 3 shares of BD."
    assert game.refuses(do.BuyShare("BD"), "DE-23") == "A share of BD costs $100, and Ann has $99."
    assert game.company("BD", size=10, market=3, cash=300).play(do.BuyBack("BD", 3))["BD"].cash == 0


def test_no_company_starts_when_every_city_is_full():
    """DE-26"""
    game = position().company("BD", at="D10 E21 F10 G15 I13 D16 J14 G19").company("BY", at="E7 I9 H22")
    game.company("HE", at="F6-0 B14-0 C13-0").company("OL", at="F6-1 B14-1 C13-1").stock_round()
    assert "No city has a free space" in game.refuses(do.OpenAuction("MS", 100), "DE-26")
    assert game.offered(do.OpenAuction) == []


def test_a_founder_is_told_what_is_still_owed():
    """DE-28"""
    game = position().player(ANN, cash=70, privates=("MAJM",)).stock_round()
    game.play(do.OpenAuction("BD", 150), do.PlaceStation(stop("I9")), do.Pass(), do.Pass())
    assert game.refuses(do.Pass(), "DE-28") == "Ann still owes $80 of the bid."


def test_the_first_lay_is_free_and_the_second_says_its_price():
    """DE-41"""
    game = position().company("BD", cash=20, at="I13", privates=("MINC",)).operating_round()
    assert prompt(game) == "BD is asked to lay track."
    game.play(do.LayTile("I13", "57", 2))
    assert prompt(game) == "BD is asked to lay a second tile for $20 more."
    game.play(do.LayTile("H12", "9", 2))
    assert said(game, "tile") == ["BD lays tile 57 on Leipzig (I13).", "BD lays tile 9 on H12 for $20."]


def test_a_mine_is_named_on_the_button_and_in_a_refusal():
    """DE-8"""
    game = position().tiles(F10=("57", 2)).company("BD", at="F10", privates=("MINC",)).operating_round()
    assert "Lay tile 7 with a mine on Harz Mountains (G11)" in buttons(game)
    assert game.refuses(do.LayTile("G11", "9", 2, "MAJC"), "DE-8") == "BD has no Major Coal Mine."
    assert game.refuses(do.LayTile("G11", "9", 2, "ME"), "DE-8") == "BD has no coal mine called ME."
    for tile, rotation in (("1", 0), ("9", 6), ("9", -1)):
        game.refuses(do.LayTile("G11", tile, rotation), "DE-93")


def test_the_layer_of_tile_59_is_asked_about_each_station_by_its_owner():
    """DE-53"""
    game = position("4-0").company("BD", at="C13-1").company("BY", BOB, price=50, at="C13-0")
    game.operating_round().play(do.LayTile("C13", "59", 3))
    assert prompt(game) == "BD is asked to choose the city for the station of BY."
    assert buttons(game)[:2] == ["Put BY in city 1", "Put BY in city 2"]
    assert "Essen and Dortmund" in game.refuses(do.PlaceStation(stop("I9")), "DE-53")


def test_a_refused_station_says_why():
    """DE-42"""
    game = position().tiles(BERLIN_LEIPZIG).company("BD", at="I9", spare=1).company("BY", price=50, at="E7")
    game.operating_round().pass_until("station")
    assert [game.refuses(do.PlaceStation(stop(at)), "DE-42") for at in ("I9", "E7", "H22")] == [
        "BD already has a station in Berlin (I9).",
        "There is no free city space there in Bremen (E7).",
        "BD does not reach that city in München (H22).",
    ]


def running():
    game = position().tiles(BERLIN_LEIPZIG).company("BD", price=50, size=10, at="I9", trains="2-0")
    return game.operating_round().pass_until("run")


@pytest.mark.parametrize(
    ("kind", "told"),
    [("payout", "pays out $50"), ("half", "pays out $30 and keeps $20"), ("withhold", "withholds $50")],
)
def test_a_run_and_its_dividend_are_told_and_come_out_as_previewed(kind, told):
    """DE-56 to DE-58"""
    game = running().play(do.Run((route("2-0", "I9 I11 I13"),)))
    assert said(game, "run") == ["BD runs for $50: 2-train, Berlin – Leipzig, $50."]
    (preview,) = [effect for effect in dividend_effects(game.state) if effect.kind == kind]
    game.play(do.Dividend(kind))
    assert said(game, "dividend") == [f"BD {told}."]
    assert (preview.price, preview.to_company) == (game["BD"].price, game["BD"].cash)


def test_an_empty_run_is_told_as_such():
    """DE-43"""
    game = running().play(do.Run(()))
    assert said(game, "run") + said(game, "dividend") == ["BD runs no train.", "BD has no revenue."]


def test_a_train_is_bought_from_the_bank_the_pool_or_a_company():
    """DE-44"""
    game = position().set(pool=("2-1",)).company("BD", cash=201).company("BY", price=50, trains="2-0")
    assert buttons(game.operating_round().pass_until("trains"))[:3] == [
        "Buy a 2-train from the bank for $100",
        "Buy a 2-train from the pool for $100",
        "Buy a 2-train from BY",
    ]
    game.play(do.BuyTrain("2-20", 100), do.BuyTrain("2-1", 100), do.BuyTrain("2-0", 1))
    sources = ("the bank for $100", "the pool for $100", "BY for $1")
    assert said(game, "train_bought") == [f"BD buys a 2-train from {source}." for source in sources]


def test_a_loan_is_repaid_only_if_there_is_one_and_the_cash_for_it():
    """DE-36"""
    game = position().company("BD", trains="2-0", size=5, loans=1, cash=104).operating_round()
    assert "BD has $99" in game.pass_until("loans").refuses(do.RepayLoan("BD"), "DE-36")
    game = position().company("BD", trains="2-0", loans=1, cash=105).operating_round().pass_until("loans")
    assert game.play(do.RepayLoan("BD"))["BD"].cash == 0


def test_a_conversion_announces_its_station_bill_and_a_merger_has_none():
    """DE-69, DE-70"""
    game = position().company("BD", size=5).merger_round().play(do.Convert()).pass_until("merger_loans")
    assert prompt(game) == "BD is asked to take loans before it pays $100 for stations."
    game = position().company("BD").company("BY", BOB).merger_round().play(do.Merge("BY"))
    assert prompt(game) == "Bob is asked to let BD absorb BY."
    assert prompt(game.play(do.Consent()).pass_until("merger_loans")) == "BD is asked to take loans."


def test_a_station_is_lifted_where_the_company_has_two_in_a_hex():
    """DE-72"""
    game = position().company("BD", at="I9 F6-0").company("BY", at="F6-1 E7").merger_round()
    game.play(do.Merge("BY"))
    assert "no station there in München" in game.refuses(do.LiftStation(stop("H22")), "DE-72")
    assert "two stations in Hamburg" in game.refuses(do.LiftStation(stop("I9")), "DE-72")
    assert buttons(game) == ["Lift the station in Hamburg (F6)"] * 2
    game.refuses(do.Pass(), "DE-72")


@pytest.mark.parametrize(("shares", "task"), [(1, "raise $100"), (0, "declare bankruptcy over $100")])
def test_a_debtor_is_asked_to_raise_the_money_or_go_bankrupt(shares, task):
    """DE-84, DE-85"""
    game = position().company("BD", BOB, size=5, held={ANN: shares, BOB: 2}).player(ANN, cash=-100)
    assert prompt(game.operating_round()) == f"Ann is asked to {task}."


@pytest.mark.parametrize(("loans", "told"), [(0, "gets $50 for shares of"), (2, "pays $150 of the debts of")])
def test_a_winding_up_tells_the_president_what_is_left_or_owed(loans, told):
    """DE-81, DE-82"""
    game = position().company("BD", cell=0, cash=50, loans=loans).acquisition_round()
    assert said(game, "settlement") == [f"Ann {told} BD."]
    assert said(game, "for_sale") == ["BD is up for liquidation."]


def test_the_end_names_one_winner_or_several_and_what_each_player_has():
    """DE-88"""
    game = position().company("BD").stock_round()
    assert score.winners(game.state) == []
    assert said(game.play(do.EndGame()), "game_over") == ["The game is over: Ann wins with $620."]
    assert score.cash_and_value(game.state)["Ann"] == {"cash": 420, "value": 620}
    tie = position().player(CAT, cash=0).stock_round().play(do.EndGame())
    assert said(tie, "game_over") == ["The game is over: Ann and Bob win with $420."]
