"""Orders that bid and buy, followed as a host follows them."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, RULES, Game, position
from ufr_desktop.assist.de18.orders import BidOrder, BuyOrder, De18OrderRunner, De18Orders
from ufr_desktop.de18.actions import Bid, BuyShare, Offer, OpenAuction, Pass, SellShares, TakeLoan


class Ordered:
    """One player has orders, which answer whenever they can."""

    def __init__(self, game, player, **orders):
        self.state, self.player, self.orders = game.state, player, De18Orders(idle=False, **orders)
        self.answers = []
        self.play()

    def play(self, *actions):
        runner, todo = De18OrderRunner(), list(actions)
        while True:
            mine = self.state.question.player == self.player
            if mine and (action := runner.unasked(self.state, self.orders)) is not None:
                self.answers.append(action)
            elif todo:
                action = todo.pop(0)
            else:
                return self
            outcome = RULES.apply(self.state, action)
            self.state = outcome.state
            self.orders = runner.after_step(self.state, self.player, "", self.orders, outcome.events)


def auction():
    return Ordered(Game(2).play(OpenAuction("ME", 0)), BOB, bid=BidOrder("PA", "ME", 25))


def test_an_order_makes_the_lowest_bid_up_to_its_limit_and_then_passes():
    """DE-12"""
    game = auction().play(Bid(20), Bid(30))
    assert (game.answers, game.orders.bid) == ([Bid(5), Bid(25), Pass()], None)


def test_a_bid_order_ends_with_its_auction():
    game = auction().play(Pass(), Pass(), OpenAuction("TS", 0))
    assert (game.answers, game.state.players[BOB].privates) == ([Bid(5)], ("ME",))


def test_no_order_makes_a_bid_whose_loans_drop_the_buyer_into_the_zone():
    """DE-78"""
    game = position(players=2).company("BP", price=40).company("BD", BOB, price=40)
    game.acquisition_round().pass_until("offer", "Ann").play(Offer())
    assert Ordered(game, BOB, bid=BidOrder("AR 2.1", "BP", 500)).answers == []
    game.company("BD", BOB, price=40, cash=80)
    assert Ordered(game, BOB, bid=BidOrder("AR 2.1", "BP", 500)).answers[0] == Bid(80)


def buying(cash=420, **orders):
    game = position().company("BD", BOB, size=10, held={BOB: 2, CAT: 1}).player(ANN, cash=cash)
    game.company("BY", BOB, size=5, held={BOB: 2, ANN: 1, CAT: 1}).company("HE", CAT, size=5)
    return Ordered(game.stock_round(), ANN, buy=BuyOrder("SR 2", "BD", "treasury", 3), **orders)


def test_an_order_buys_a_share_each_turn_up_to_the_holding():
    """DE-19, DE-23: taking the presidency does not stop it."""
    game = buying(resting="SR 2").play(BuyShare("HE"), *[Pass()] * 5)
    assert game.answers == [*[BuyShare("BD")] * 3, Pass()]
    assert (game.state.companies["BD"].president, game.orders.buy) == (ANN, None)


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([BuyShare("BD"), Pass()], "Bob buys a share of BD"),
        ([TakeLoan("BD"), Pass(), Pass()], "BD"),
        ([Pass(), SellShares("BD"), Pass()], "Cat sells 1 share of BD"),
        ([Pass(), SellShares("BY"), Pass()], "Cat sells 1 share of BY"),
    ],
)
def test_a_buy_order_stops_when_something_touches_it_and_so_does_the_rest(moves, why):
    game = buying(resting="SR 2").play(*moves)
    assert (game.answers, game.state.question.player) == ([BuyShare("BD")], ANN)
    assert game.orders.stopped.startswith(why) and (game.orders.buy, game.orders.resting) == (None, "")


def test_a_buy_order_stops_when_the_cash_runs_out():
    game = buying(cash=150, resting="SR 2").play(Pass(), Pass())
    assert game.answers == [BuyShare("BD")]
    assert game.orders.stopped == "A share of BD costs $100, and Ann has $50."
