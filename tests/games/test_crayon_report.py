"""The final screen's graphs."""

import pytest

from ufr_desktop.core.game import Event
from ufr_desktop.games.crayon_report import round_totals
from ufr_desktop.storage.errors import Damaged


def test_totals_stand_at_the_end_of_each_round_for_each_realm():
    ends = round_totals(
        enumerate(
            [
                Event("money", 0, "Red", "iron-dragon", facts={"amount": 60}),
                Event("built", 1, "Red", "iron-dragon", facts={"sections": [[1, 2], [2, 3], [3, 4]]}),
                Event("money", 1, "Red", "iron-dragon", facts={"amount": -3}),
                Event("track_lost", 2, "Red", "iron-dragon", facts={"sections": [[1, 2]]}),
                Event("delivered", 2, "Blue", "eurorails"),
                Event("restarted", 3, "Red", "iron-dragon", facts={"erased": 2}),
                Event("rewound", 3, "", "lane"),
            ]
        )
    )

    def line(*key):
        return [totals[key] for totals in ends.values()]

    assert list(ends) == [0, 1, 2, 3]
    assert line("money", "iron-dragon", "Red") == [60, 57, 57, 57]
    assert line("money", "iron-dragon", "Blue") == [0, 0, 0, 0]
    assert line("track", "iron-dragon", "Red") == [0, 3, 2, 0]
    assert line("deliveries", "eurorails", "Blue") == [0, 0, 1, 1]
    assert line("deliveries", "iron-dragon", "Blue") == [0, 0, 0, 0]


def test_a_malformed_event_is_named():
    with pytest.raises(Damaged, match="step 0"):
        round_totals([(0, Event("money", 1, "Red", "eurorails", facts={"amount": "lots"}))])
