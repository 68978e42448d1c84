"""800,000 random legal steps of 18DE. With those of the crayon games they make a million."""

import pytest

from tests.de18.books import Books
from tests.de18.helpers import check_accounts, check_trains_left_for_a_reason, random_game
from tests.long_run import play_part

PARTS, STEPS = 16, 50_000
LONGEST_GAME = 10_000


def audited_game(seed):
    """Play to the end, and give the number of steps. The seed sets the players, edition and option."""
    books = None
    for steps, (before, _, outcome) in enumerate(random_game(seed), 1):
        books = books or Books(before)
        books(outcome)
        check_accounts(outcome.state)
        check_trains_left_for_a_reason(before, outcome)
        assert steps < LONGEST_GAME
    assert outcome.state.ending
    return steps


@pytest.mark.long
@pytest.mark.parametrize("part", range(PARTS))
def test_no_crash_dead_end_or_lost_share_train_or_dollar(part, record_property):
    play_part(audited_game, part, STEPS, record_property)
