"""The coach's three choices."""

from itertools import islice

import pytest

from tests.de18.helpers import HANNOVER_BERLIN, RULES, Game, position, random_game
from ufr_desktop.assist.de18.advice import advise
from ufr_desktop.bots.de18 import computer
from ufr_desktop.de18.actions import EndGame, Run


def advise_in_random_positions(seed, every):
    for state, _, _ in islice(random_game(seed), 0, None, every):
        moves = advise(state)
        assert moves[0].actions[0] == computer("hard").choose(state)
        assert len({move.title for move in moves}) == len(moves) <= 3
        for move in moves:
            after = state
            for action in move.actions:
                assert after.question.player == state.question.player
                after = RULES.apply(after, action).state
            assert move.reason.endswith(".")


def test_the_first_choice_is_hards_and_each_is_legal_and_the_players_own():
    advise_in_random_positions(1, 7)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 14))
def test_advice_in_many_positions(seed):
    advise_in_random_positions(seed, 1)


def test_advice_on_a_run_goes_on_to_the_dividend():
    game = position("3-2").tiles(HANNOVER_BERLIN).company("BD", cash=60, trains="3-0", at="I9")
    moves = advise(game.operating_round().pass_until("run").state)
    assert len(moves) == 3 and all(isinstance(move.actions[0], Run) for move in moves)
    assert "Run for $50, then pay out" in [move.title for move in moves]


def test_a_title_counts_the_loans_that_a_train_needs():
    game = position("3-2").company("BD", size=5, cash=60).operating_round().pass_until("trains")
    best, worst = advise(game.state)
    assert best.title == "Take 2 loans, then buy a 3-train from the bank for $250"
    assert (worst.title, worst.reason) == ("Done with trains", "With no train, BD is liquidated.")


def test_a_tile_that_earns_nothing_yet_says_where_it_leads():
    game = position().company("BD", cash=50, trains="2-0", at="I9").operating_round()
    assert ("Lay tile 9 on I11", "It leads towards Leipzig.") in [
        (m.title, m.reason) for m in advise(game.state)
    ]


def test_a_finished_game_gets_no_advice():
    assert advise(Game().play(EndGame()).state) == ()
