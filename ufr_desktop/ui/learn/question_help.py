"""What "?" opens: the question in hand in plain words, and its rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.lessons.questions import Topic, crayon_topic, de18_topic
from ufr_desktop.ui.crayon.screen import CrayonScreen
from ufr_desktop.ui.de18.screen import De18Screen
from ufr_desktop.ui.learn.crayon_table import page_name
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, row

_WIDTH = 560  # pixels


def topic_of(screen: GameScreen, side: str) -> Topic | None:
    """For the window that shows that side. None once the game is over."""
    if screen.controller.decision is None:
        return None
    if isinstance(screen, De18Screen):
        return de18_topic(screen.turn.state)
    if not isinstance(screen, CrayonScreen):
        return None
    shown = screen.layouts[side].side
    return crayon_topic(shown.view, shown.realm, shown.deciding, page_name(shown))


class QuestionHelp(Dialog):
    def __init__(
        self, topic: Topic, show_rule: Callable[[str], object], manual: Callable[[], object], parent: QWidget
    ) -> None:
        super().__init__("Help", parent)
        self.topic = topic
        self.rules = {
            rule: button(rule, partial(show_rule, rule), "quiet", "Read this rule") for rule in topic.rules
        }
        words = Label(topic.say, wrap=True)
        words.setMinimumWidth(_WIDTH)
        shut = button("Close", self.close, "primary")
        shut.setDefault(True)
        self.fill(
            Label(topic.title, "title"),
            words,
            row(Label("Rules:", "muted"), *self.rules.values(), None, spacing=0),
            row(button("Manual", manual, tip="The players' guide and all the rules (F1)"), None, shut),
        )
        shut.setFocus()
