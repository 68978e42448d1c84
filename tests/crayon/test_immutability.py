from tests.frozen import changeable_records
from ufr_desktop import crayon


def test_states_actions_and_answers_cannot_be_changed_in_place():
    """Undo, previews and caches share them. The one exception is filled in as it is compiled."""
    assert changeable_records(crayon) == {"Restrictions"}
