from collections import Counter

import pytest

from tests.crayon.audit import Audit
from tests.crayon.ledger import FIELDS, REASONS
from tests.crayon.random_play import bundled_game, random_game

BOTH_WAYS = {
    *(("ship_hired", direction) for direction in ("outbound", "homebound")),
    *(
        (type, realm)
        for type in ("ship_landed", "ship_met", "event")
        for realm in ("iron-dragon", "eurorails")
    ),
}


def audited(seeds, steps):
    seen = Counter()
    for seed in seeds:
        audit = Audit(bundled_game())
        for outcome in random_game(seed, steps):
            audit(outcome)
        seen += audit.seen
    return set(seen)


def test_random_play_keeps_the_books_through_cross_overs_and_events():
    assert audited(range(4), 350) >= {*BOTH_WAYS, "line_finished", "ship_unloaded", "track_lost", "turn_lost"}


@pytest.mark.long
def test_many_random_games_reach_the_rare_corners():
    seen = audited(range(100, 180), 1200)
    assert seen >= {*FIELDS, "ship_hit", "sheltered", "spell_lost", "sent_back"}
    assert seen >= {("money", reason) for reason in REASONS}
    assert seen >= {("ship_left", cause) for cause in FIELDS["ship_left"]["cause"]}
