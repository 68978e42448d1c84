from tests.frozen import changeable_records
from ufr_desktop import de18


def test_states_actions_and_answers_cannot_be_changed_in_place():
    """Undo, previews and caches share them. A replay grows as its export is read."""
    assert changeable_records(de18) <= {"Replay", "Entry", "RecordedRoute"}
