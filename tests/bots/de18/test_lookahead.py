"""What `hard` sees coming, each in a position where it matters."""

from tests.de18.helpers import ANN, BERLIN_LEIPZIG, BOB, HANNOVER_BERLIN, position
from ufr_desktop.bots.de18 import computer
from ufr_desktop.de18.actions import BuyTrain, Dividend, LayTile, SellShares, TakeLoan
from ufr_desktop.de18.state import Round

GREEN = {"F10": ("14", 1), "I9": ("592", 0), "I13": ("14", 0)}


def late(next_train):
    return position(next_train).tiles(HANNOVER_BERLIN, BERLIN_LEIPZIG, GREEN)


def turn(game, level="hard"):
    """All that it plays until another company or player is asked."""
    played, asked, round = [], game.asked, game.state.round
    while game.state.question and (game.asked, game.state.round) == (asked, round):
        played.append(computer(level).choose(game.state))
        game.play(played[-1])
    return played


def doomed(president):
    """Its 3-train is about to rust, and it has no credit left for another."""
    held = {ANN: 2, BOB: 2} if president == BOB else {ANN: 3, BOB: 2}
    game = late("6-0").company("BD", president, size=10, held=held, loans=10, price=50, trains="3-0", at="I9")
    return game.player(ANN, cash=0).stock_round()


def test_it_dumps_a_doomed_company():
    """DE-19, DE-22"""
    game = doomed(ANN)
    turn(game)
    assert game["BD"].president == BOB


def test_it_sells_before_it_can_be_left_with_a_doomed_company():
    game = doomed(BOB)
    turn(game)
    assert game["BD"].held[ANN] < 2


def test_it_keeps_a_sound_company():
    game = late("6-0").company("BD", size=10, held={ANN: 3, BOB: 2}, price=50, trains="5-0", at="I9")
    assert not any(isinstance(action, SellShares) for action in turn(game.stock_round()))


def test_it_borrows_so_that_a_dividend_makes_a_double_step_and_repays_at_once():
    """DE-40, DE-58: $110 is twice $55, but not twice $65."""
    game = late("8-1").company("BD", size=10, held={ANN: 6}, price=65, cash=20, trains="5-0", at="I9")
    game = game.operating_round().set(last_round=Round("AR", 2, 1)).pass_until("dividend")
    assert game.state.operation.revenue == 110
    assert turn(game)[:3] == [TakeLoan("BD"), TakeLoan("BD"), Dividend("payout")]
    assert (game["BD"].price, game["BD"].loans) == (80, 0)


def test_it_moves_a_train_to_its_company_that_cannot_buy_one():
    """DE-44"""
    game = late("6-1").company("BD", size=5, held={ANN: 3}, price=120, cash=150, at="F10")
    game.company("BY", size=5, held={ANN: 3}, trains="5-0 5-1", at="I9").operating_round().pass_until(
        "trains"
    )
    assert any(isinstance(action, BuyTrain) for action in turn(game))
    assert (len(game["BD"].trains), len(game["BY"].trains)) == (1, 1)


def test_it_offers_a_rival_no_more_than_a_better_train_costs_at_the_bank():
    game = late("4-1").company("BD", size=5, cash=900, at="F10")
    game.company("BY", BOB, size=5, price=50, trains="3-0 3-1", at="I9").operating_round().pass_until(
        "trains"
    )
    assert max(action.price for action in turn(game) if isinstance(action, BuyTrain)) <= 400


def test_in_the_last_round_it_upgrades_the_best_city_on_its_run():
    game = late("8-1").company("BD", size=10, held={ANN: 6}, trains="5-0", at="I9")
    game = game.operating_round().set(last_round=Round("AR", 2, 1))
    for level in ("normal", "hard"):
        lay = computer(level).choose(game.state)
        assert isinstance(lay, LayTile) and lay.hex in GREEN
