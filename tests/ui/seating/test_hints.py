from types import SimpleNamespace

from ufr_desktop.core.folders import user_folder
from ufr_desktop.ui.crayon.prompts.hints import Hints
from ufr_desktop.ui.preferences import Preferences

HINT = "Tick demands to plan a trip."


def showings(*people):
    """In a new game of five turns."""
    table = SimpleNamespace(preferences=Preferences(), held=[(name,) for name in people], person=str)
    hints = Hints(table)
    return [
        sum(hints.due(name, HINT, turn) and hints.due(name, HINT, turn) for turn in range(5))
        for name in people
    ]


def test_hints_are_counted_for_each_person(qapp):
    assert showings("Ann", "Red", "Red's partner") == [3, 3, 3]
    assert showings("ann", "Bo", "Red") == [0, 3, 3]


def test_the_releases_count_is_that_of_whoever_plays_alone_without_a_name(qapp):
    stored = '[settings]\nformat=1\n[crayon]\nhints_seen="{\\"Tick demands to plan a t\\": 9}"\n'
    user_folder("settings.ini").write_text(stored, encoding="utf-8")
    assert showings("Red") == [0] and showings("Ann") == [3]
    assert Preferences().get("crayon/hints_seen", {}) == {HINT[:24]: 9}
