"""Set-up, the auction of the privates, and the draft."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, NAMES, RULES, Game, position
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Bid, OpenAuction, Pass, TakePrivate
from ufr_desktop.de18.market import shares
from ufr_desktop.de18.state import De18Setup


@pytest.mark.parametrize(
    ("players", "cash", "limit"), [(2, 630, 21), (3, 420, 16), (4, 315, 13), (5, 252, 11), (6, 210, 9)]
)
def test_cash_and_certificate_limit_follow_the_number_of_players(players, cash, limit):
    """DE-1"""
    game = Game(players)
    assert (game.cash, shares.certificate_limit(game.state), game.asked) == ([cash] * players, limit, "Ann")
    assert RULES.view(game.state, BOB) == game.state


@pytest.mark.parametrize("names", [("Ann",), (*NAMES, "Gus"), ("Ann", "Ann"), ("Ann", " ")])
def test_a_game_needs_two_to_six_different_names(names):
    """DE-1"""
    with pytest.raises(BadInput):
        RULES.start(De18Setup(names))


def test_rounds_come_in_order_with_an_export_after_each_operating_round():
    """DE-3, DE-61"""
    game = position("2-0").stock_round().pass_until("SR 3")
    rounds = [event.round for event in game.told("round")]
    assert rounds == ["SR 2", "OR 2.1", "MR 2.1", "AR 2.1", "OR 2.2", "MR 2.2", "AR 2.2", "SR 3"]
    assert [(e.train, e.count) for e in game.told("export")] == [("2", 31), ("2+", 1)]


def test_the_subsidy_lowers_opening_bids_until_it_is_used_up():
    """DE-10, DE-13"""
    game = Game().play(OpenAuction("MAJM", 0), Pass(), Pass())
    assert (game.state.privates.fund, game.cash[ANN], game.state.players[ANN].privates) == (
        30,
        420,
        ("MAJM",),
    )
    assert "$60" in game.refuses(OpenAuction("MAJC", 55), "DE-12")
    game.play(OpenAuction("MAJC", 100), Pass(), Pass())
    assert (game.state.privates.fund, game.cash[BOB]) == (30, 320)


def test_a_player_who_can_afford_no_private_is_still_asked_to_choose():
    """DE-11"""
    game = Game().play(OpenAuction("MAJM", 0), Pass(), Pass(), OpenAuction("MINC", 0), Pass(), Pass())
    game.player(ANN, cash=0).play(Pass())
    assert (game.asked, game.offered(OpenAuction)) == ("Ann", [])
    game.refuses(OpenAuction("ME", 40), "DE-12")
    game.refuses(OpenAuction("MAJM", 120), "DE-11")


def test_bidding_goes_clockwise_and_the_poor_drop_out_unasked():
    """DE-12, DE-13"""
    game = Game().player(CAT, cash=54).play(Pass(), OpenAuction("TS", 50))
    assert game.asked == "Ann"  # she passed at choosing, and Cat cannot bid $55
    game.refuses(Bid(50), "DE-12")
    game.refuses(Bid(57), "DE-12")
    game.play(Bid(55), Pass())
    assert (game.cash[ANN], game.asked, game.kind) == (365, "Cat", "choose_private")


def test_unsold_privates_leave_and_priority_follows_the_last_opener():
    """DE-14"""
    game = Game().play(Pass(), OpenAuction("ME", 0), Pass(), Pass(), Pass(), Pass(), Pass())
    assert (str(game.state.round), game.asked, game.state.privates.unsold) == ("SR 1", "Cat", ())
    assert Game().play(Pass(), Pass(), Pass()).state.priority == ANN


def test_the_draft_lays_out_ten_privates_and_has_no_bidding():
    """DE-94, DE-97, DE-98"""
    game = Game(edition="draft", modern_trains=True)
    assert set(game.state.privates.unsold) - set(Game().state.privates.unsold) == {"RBB", "WEC", "EEC"}
    assert (len(game.offered(TakePrivate)), game.state.privates.chips) == (10, 10)
    game.refuses(OpenAuction("ME", 40), "DE-99")
    assert De18Setup(NAMES[:2]).edition == "draft"


def test_the_example_draft_round():
    """DE-99, DE-100, DE-101"""
    game = Game(edition="draft").play(TakePrivate("MAJM"), Pass(), TakePrivate("ME"), Pass())
    game.refuses(TakePrivate("ME"), "DE-99")
    game.play(TakePrivate("WEC"))
    assert (game.asked, game.state.priority) == ("Cat", ANN)
    game.play(Pass())
    assert (game.cash, game.asked, game.state.priority) == ([310, 420, 360], "Bob", BOB)
    assert (len(game.state.privates.unsold), game.state.privates.chips) == (7, 20)
    assert score.worth(game.state, ANN) == 430


def test_a_drafter_needs_only_the_net_price_and_passes_unasked_without_it():
    """DE-99, DE-100"""
    game = Game(edition="draft").player(ANN, cash=20).player(BOB, cash=19)
    game.refuses(TakePrivate("ME"), "DE-100")
    game.play(TakePrivate("MINC"))
    assert (game.cash[ANN], game.asked) == (0, "Cat")


def test_chips_pile_up_until_the_last_private_is_taken():
    """DE-102"""
    game = Game(edition="draft").play(*[Pass()] * 3 * 12)
    assert (game.state.privates.chips, game.asked) == (130, "Ann")
    game.play(TakePrivate("MAJM"))
    assert game.cash[ANN] == 430
    game.play(*game.offered(TakePrivate))
    assert (str(game.state.round), game.asked) == ("SR 1", "Bob")  # Ann took the tenth
