"""The final screen's graphs."""

from types import SimpleNamespace

import pytest

from ufr_desktop.core.game import Event
from ufr_desktop.play.series import series
from ufr_desktop.storage.errors import Damaged


def game_of(*events):
    return SimpleNamespace(players=("Red", "Blue"), path=None, events=lambda: enumerate(events))


def test_totals_stand_at_the_end_of_each_round_for_each_realm():
    graphs = series(
        game_of(
            Event("money", 0, "Red", "iron-dragon", facts={"amount": 60}),
            Event("built", 1, "Red", "iron-dragon", facts={"sections": [[1, 2], [2, 3], [3, 4]]}),
            Event("money", 1, "Red", "iron-dragon", facts={"amount": -3}),
            Event("track_lost", 2, "Red", "iron-dragon", facts={"sections": [[1, 2]]}),
            Event("delivered", 2, "Blue", "eurorails"),
            Event("restarted", 3, "Red", "iron-dragon", facts={"erased": 2}),
            Event("rewound", 3, "", "lane"),
        )
    )
    assert graphs.rounds == [0, 1, 2, 3]
    assert graphs.lines["money", "iron-dragon"] == {"Red": [60, 57, 57, 57], "Blue": [0, 0, 0, 0]}
    assert graphs.lines["track", "iron-dragon"]["Red"] == [0, 3, 2, 0]
    assert graphs.lines["deliveries", "eurorails"]["Blue"] == [0, 0, 1, 1]
    assert graphs.lines["deliveries", "iron-dragon"]["Blue"] == [0, 0, 0, 0]


def test_a_malformed_event_is_named():
    with pytest.raises(Damaged, match="step 0"):
        series(game_of(Event("money", 1, "Red", "eurorails", facts={"amount": "lots"})))
