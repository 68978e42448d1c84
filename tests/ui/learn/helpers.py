"""A learner who knows nothing, and clicks where the lesson's arrow points."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.clipping import clipped
from tests.ui.crayon.helpers import Player, move
from tests.ui.helpers import click, flush, press
from ufr_desktop.assist.lessons.progress import WAITING
from ufr_desktop.games import prepared
from ufr_desktop.session.host.local import LocalConnection
from ufr_desktop.ui.learn.bar import LessonBar


def think_at_once(monkeypatch):
    monkeypatch.setattr(prepared, "LocalConnection", partial(LocalConnection, think_inline=True))


class Learner:
    def __init__(self, manager):
        self.manager, self.window, self.controller = manager, manager.windows[0], manager.controller
        self.tutor = manager.learning.tutor
        self.heard = []  # each step's title and words, as they came
        self.window.setUpdatesEnabled(False)
        self.look()

    @property
    def bar(self):
        return next(bar for bar in self.window.findChildren(LessonBar) if bar.isVisible())

    @property
    def title(self):
        return self.bar.title.text()

    @property
    def told(self):
        return self.bar.say.text()

    @property
    def astray(self):
        return self.bar.back.isVisible()

    @property
    def hands(self):
        """For moves that the lesson does not point at."""
        player = Player.__new__(Player)
        player.manager, player.controller, player.table = (
            self.manager,
            self.controller,
            self.manager.game_screen,
        )
        player.inputs = 0
        return player

    def look(self):
        """Wait for the rivals, and read the lesson."""
        for _ in range(2000):
            flush()
            if self.tutor.table.question != WAITING and not self.controller.obeying:
                break
        flush()
        self.tutor.follow()
        flush()
        self.bar.pointer.follow()
        assert not clipped(self.bar)
        self.heard.append((self.title, self.told))

    def press(self, button):
        click(button)
        self.look()

    def hands_off(self):
        """Leave the lesson, and keep its game."""
        click(self.bar.play_on if self.bar.play_on.isVisible() else self.bar.leave)
        flush()
        assert self.manager.learning.tutor is None

    def obey(self):
        guidance = self.tutor.guidance
        assert not guidance.astray, self.heard[-8:]
        target = guidance.cue.point[0] if guidance.cue.point else ""
        if self.bar.next.isVisible():
            click(self.bar.next)
        elif target == "menu Edit":
            self.manager.commands.rewind.trigger()
        elif target == "amount":
            self._type(re.search(r"\d+", self.told)[0])
        else:
            self._click_the_ring()
        self.look()

    def obey_until(self, title=None, told=""):
        """That step, with those words in what it says, or with none the end."""
        for _ in range(160):
            if self.tutor.step is None or (self.title == title and told in self.told):
                assert (self.tutor.step is None) == (title is None), self.heard[-8:]
                return
            self.obey()
        raise AssertionError(self.heard[-8:])

    def _click_the_ring(self):
        assert self.bar.pointer.boxes, self.heard[-8:]
        at = self.bar.pointer.boxes[0].center()
        widget = self.window.childAt(at)
        move(widget, widget.mapFrom(self.window, at))
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.mapFrom(self.window, at))

    def _type(self, digits):
        box = self.tutor.table.amount(self.window)
        if box.focusPolicy() != Qt.FocusPolicy.NoFocus:
            box.selectAll()
            QTest.keyClicks(box, digits)
            return
        for digit in digits:
            press(self.window, digit)
