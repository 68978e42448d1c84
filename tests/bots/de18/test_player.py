"""The computer player: whole games, odd positions, and single judgements."""

from collections import Counter
from itertools import islice

import pytest

from tests.de18.helpers import (
    BOB,
    CAT,
    HANNOVER_BERLIN,
    RULES,
    Game,
    check_accounts,
    check_trains_left_for_a_reason,
    position,
    random_game,
)
from ufr_desktop.bots.de18 import LEVELS, computer
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import tag_of
from ufr_desktop.de18.actions import Bid, BuyTrain, Consent, Convert, Pass, TakePrivate


def play_out(seed, level):
    """The final state, and how often each kind of event happened."""
    state = Game(2 + seed % 5, ("draft", "online")[seed % 2], seed % 3 == 0, seed).state
    player, seen = computer(level), Counter()
    for _ in range(3000):
        outcome = RULES.apply(state, player.choose(state))
        check_accounts(outcome.state)
        check_trains_left_for_a_reason(state, outcome)
        state = outcome.state
        seen.update(tag_of(event) for event in outcome.events)
        if state.ending:
            break
    return state, seen


def test_computer_players_finish_a_game():
    state, seen = play_out(1, "normal")
    assert state.ending == "final_phase"
    assert all(seen[kind] for kind in ("founded", "tile", "loan", "repayment", "converted", "merged", "bid"))


@pytest.mark.long
def test_fifty_games_finish_and_most_by_the_8_train():
    games = [play_out(seed, list(LEVELS)[seed % 3]) for seed in range(50)]
    endings, seen = Counter(state.ending for state, _ in games), sum((seen for _, seen in games), Counter())
    print(endings, {kind: seen[kind] for kind in ("founded", "merged", "acquired", "liquidated", "bankrupt")})
    assert None not in endings and endings["final_phase"] > 40
    assert seen["acquired"] and seen["liquidated"] < seen["founded"] / 5


def take_over_random_positions(seed, every):
    old = computer(level := list(LEVELS)[seed % 3])
    for state, _, _ in islice(random_game(seed), 0, None, every):
        action = old.choose(state)
        RULES.apply(state, action)
        assert computer(level).choose(state) == action


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_it_takes_over_any_position_and_its_choice_depends_on_that_alone(seed):
    take_over_random_positions(seed, 5)


@pytest.mark.long
def test_it_takes_over_many_positions():
    for seed in range(3, 60):
        take_over_random_positions(seed, 1)


def choice(game):
    return computer("normal").choose(game.state)


def test_it_never_passes_up_a_free_private():
    """DE-102"""
    game = Game(edition="draft").play(*[Pass()] * 6).player(CAT, cash=0)
    assert choice(game) == TakePrivate("MINC")


def test_it_borrows_for_a_first_train_but_not_for_an_idle_second():
    game = position().company("BD", cash=20).operating_round().pass_until("trains")
    while game.state.round.kind == "OR":
        game.play(choice(game))
    assert (game["BD"].trains, game["BD"].loans, game["BD"].sound) == (("2-20",), 1, True)


def test_it_converts_when_its_train_is_about_to_rust():
    game = position("3-6").tiles(HANNOVER_BERLIN).company("BD", trains="2-0", at="I9").merger_round()
    assert choice(game) == Convert()


@pytest.mark.parametrize(("price", "answer"), [(1, Pass()), (900, Consent())])
def test_it_sells_a_train_only_for_a_good_price(price, answer):
    game = position("3-2").company("BD", cash=900).company("BY", BOB, price=50, trains="3-0 3-1")
    assert choice(game.operating_round().pass_until("trains").play(BuyTrain("3-0", price))) == answer


def test_it_bids_for_a_cheap_good_train_and_not_for_debts():
    def sale(**target):
        game = position("5-1").tiles(HANNOVER_BERLIN).company("BD", size=5, **target)
        return game.company("BY", BOB, size=10, cash=200, trains="4-0", at="I9").acquisition_round()

    assert isinstance(choice(sale(cell=0, trains="5-0")), Bid)
    assert choice(sale(cell=2, loans=5)) == Pass()


def test_there_are_three_levels():
    with pytest.raises(BadInput, match="easy, normal and hard"):
        computer("clever")
