"""The ? key, and the words behind it."""

import re

from PySide6.QtCore import Qt

from tests.ui.crayon.helpers import seat_at
from tests.ui.de18.helpers import sit  # noqa: F401
from tests.ui.helpers import click, flush, press
from ufr_desktop.assist.lessons.questions import topics
from ufr_desktop.core.resources import bundled
from ufr_desktop.games.de18 import De18Setup, new_session
from ufr_desktop.ui.crayon.prompts.questions import QUESTIONS
from ufr_desktop.ui.de18.asks import ASKS


def ask(manager):
    press(manager.windows[0], Qt.Key.Key_Question)
    flush()
    return manager.window_set.dialog("question")


def test_every_question_of_both_games_has_help_that_cites_real_rules():
    assert set(QUESTIONS) <= set(topics()["crayon"]) and set(ASKS) == set(topics()["18de"])
    books = "".join(page.read_text(encoding="utf-8") for page in bundled("docs", "rules").glob("*.md"))
    cited = {rule for game in topics().values() for topic in game.values() for rule in topic.rules}
    assert cited <= set(re.findall(r"\*\*([A-Z]+-\d+)", books))


def test_it_explains_the_page_on_show_with_the_rules_of_the_realm_in_play(manager, monkeypatch):
    manager.windows[0].setUpdatesEnabled(False)
    red = seat_at(manager, monkeypatch)
    assert ask(manager).topic.title == "The opening rounds"
    red.press("Upgrade")
    shown = ask(manager)
    assert (shown.topic.title, list(shown.rules)) == ("A better train", ["ER-16"])
    click(shown.rules["ER-16"])
    assert manager.window_set.dialog("manual").isVisible()


def test_it_explains_a_decision_of_18de(manager, sit):  # noqa: F811
    sit(new_session(De18Setup(("Ann", "Bo", "Cy")), {}).state)
    assert ask(manager).topic.title == "The draft"


def test_with_no_game_it_opens_the_manual(manager):
    assert ask(manager) is None and manager.window_set.dialog("manual").isVisible()
