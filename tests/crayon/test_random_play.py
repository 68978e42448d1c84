from collections import Counter

import pytest

from tests.crayon.audit import Audit
from tests.crayon.random_play import bundled_game, random_game


def audited(seeds, steps):
    seen = Counter()
    for seed in seeds:
        audit = Audit(bundled_game())
        for outcome in random_game(seed, steps):
            audit(outcome)
        seen += audit.seen
    return seen


def test_random_play_keeps_the_books_through_cross_overs_and_events():
    seen = audited(range(8), 500)
    assert {"landfall", "ship_met", "ship_appeared", "event", "track_lost", "turn_lost"} <= set(seen)


@pytest.mark.long
def test_many_random_games_reach_the_rare_corners():
    seen = audited(range(100, 250), 1500)
    rare = {"ship_forfeited", "ship_delayed", "ship_hit", "sheltered", "spell_lost", "sent_back", "resigned"}
    assert rare <= set(seen)
