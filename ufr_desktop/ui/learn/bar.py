"""The strip above the table that says what to do, and why."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.learn.pointer import RING, LessonPointer
from ufr_desktop.ui.learn.tutor import Tutor
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, button, column, describe, row, set_role

_TITLE_WIDTH = 170  # pixels
_STYLE = (
    f"LessonBar {{ background: #e3f0d6; border-top: 2px solid {RING}; border-bottom: 2px solid {RING}; }}"
)


class BarHooks(NamedTuple):
    leave: Callable[[], object]  # and play on as a game
    again: Callable[[], object]
    onward: Callable[[], object]  # to the next lesson, or after the last to the list


class LessonBar(QFrame):
    def __init__(self, tutor: Tutor, window: QWidget, hooks: BarHooks, last_lesson: bool) -> None:
        super().__init__()
        self._tutor = tutor
        self.setStyleSheet(_STYLE)
        self.setAccessibleName("Lesson")
        self.count, self.title = Label(role="muted"), Label(role="heading", wrap=True)
        self.title.setFixedWidth(_TITLE_WIDTH)
        self.say, self.why = Label(wrap=True), Label(wrap=True)
        self.say.setFont(fonts.text(18, bold=True))
        self.next = button("Next", tutor.go_on, "primary")
        self.back = button("Take me back", tutor.take_back, "primary", "Rewind to where the lesson can go on")
        self.again = button("Start again", hooks.again, tip="Begin this lesson afresh, in a new game")
        self.skip = button("Skip", tutor.go_on, "quiet", "Go on to the lesson's next step")
        self.onward = button("All lessons" if last_lesson else "Next lesson", hooks.onward, "primary")
        self.play_on = button("Play on", hooks.leave, tip="Go on with this game, with no lesson")
        self.leave = button("", hooks.leave, "quiet")
        self.leave.setIcon(icons.icon("close", theme.MUTED))
        self.leave.setFixedWidth(28)
        describe(self.leave, "Leave the lesson", "Leave the lesson, and play on as a game")
        buttons = (self.next, self.back, self.again, self.skip, self.onward, self.play_on, self.leave)
        for made in buttons:
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        words = column(self.say, self.why, spacing=0)
        layout = row(column(self.count, self.title, spacing=0), words, *buttons, spacing=8)
        layout.setContentsMargins(10, 5, 6, 5)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)
        self.pointer = LessonPointer(window, partial(tutor.places, window))
        self.destroyed.connect(self.pointer.deleteLater)
        tutor.changed.connect(self.refresh)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.pointer.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pointer.hide()

    def refresh(self) -> None:
        tutor = self._tutor
        lesson, step, guidance = tutor.lesson, tutor.step, tutor.guidance
        astray, done = guidance is not None and guidance.astray, step is None
        if step is None:
            words = ("Lesson done", lesson.title, "Well played. This is a real game, so you can play it on.")
            why = lesson.farewell
        else:
            words = (
                f"Step {tutor.number} of {len(lesson.steps)}",
                step.title,
                guidance.cue.say if guidance else "",
            )
            why = (
                "That was legal, so you may also leave the lesson and play on from here."
                if astray
                else step.why
            )
        for label, text in zip((self.count, self.title, self.say, self.why), (*words, why), strict=True):
            label.setText(text)
        set_role(self.say, "warning" if astray else "")
        reading = step is not None and step.read and not astray
        self.next.setVisible(reading)
        self.back.setVisible(astray and tutor.progress.last_good < tutor.table.step)
        self.again.setVisible(astray)
        self.skip.setVisible(not (done or reading or astray))
        self.onward.setVisible(done)
        self.play_on.setVisible(done or astray)
        self.leave.setVisible(not (done or astray))
        self.pointer.follow()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{words[2]} {why}"))
