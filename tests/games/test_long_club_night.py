"""Whole club nights, on seeds that were not tuned on. The table audits the books after every step."""

from statistics import median

import pytest

from tests.bots.crayon.helpers import whole_game
from ufr_desktop.crayon.options import PRESETS


@pytest.mark.long
def test_twenty_games_of_six_companies_finish_and_all_build_in_both_realms_by_round_5():
    """UFR-49, UFR-50, UFR-51"""
    rounds = []
    for seed in range(7000, 7020):
        t = whole_game("evening", 6, seed, ("normal", "hard")[seed % 2], **PRESETS["Club night"])
        assert t.winner, seed
        assert len({(row.actor, row.realm) for row in t.rows("built") if row.round <= 5}) == 12, seed
        rounds.append(t.round)
        print(f"Seed {seed} is won in round {t.round}.")
    print(f"Median {median(rounds):g}, from {min(rounds)} to {max(rounds)}.")
