"""The final screen's graphs."""

import pytest

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.events import LoadDelivered, PurseChanged, Restarted, TrackBuilt, TrackLost
from ufr_desktop.crayon.state import Purse
from ufr_desktop.games.crayon_report import round_totals
from ufr_desktop.session.table_events import Rewound
from ufr_desktop.storage.errors import Damaged


def test_totals_stand_at_the_end_of_each_round_for_each_realm():
    red = {"actor": "Red", "realm": "iron-dragon"}
    ends = round_totals(
        enumerate(
            [
                PurseChanged(Purse.GP, 60, "start", round=0, **red),
                TrackBuilt(((1, 2), (2, 3), (3, 4)), 3, round=1, **red),
                PurseChanged(Purse.GP, -3, "build", round=1, **red),
                TrackLost(((1, 2),), round=2, **red),
                LoadDelivered(
                    "Wine", Realm.EURORAILS, "Oslo", 9, 9, 1, round=2, actor="Blue", realm="eurorails"
                ),
                Restarted(2, round=3, **red),
                Rewound(9, 4, 5, round=3, realm="lane"),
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
        round_totals([(0, Restarted(2, round="late"))])
