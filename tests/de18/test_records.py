"""States and actions are values, and are stored in a way that old saves rely on."""

from tests import records
from ufr_desktop import de18
from ufr_desktop.de18 import actions, state


def test_states_actions_and_answers_cannot_be_changed_in_place():
    """Undo, previews and caches share them. Only what an export is read into is not frozen."""
    assert records.changeable(de18) <= {"ReplayedExport", "LogEntry", "RecordedRoute"}


def test_what_a_save_leaves_out_is_nothing_or_as_at_the_start():
    """DE-34, DE-37"""
    assert records.set_by_default(state) == {"De18State.loans_left": 70, "De18State.rate": 5}
    assert records.set_by_default(actions) == {"SellShares.count": 1, "BuyBack.count": 1}
