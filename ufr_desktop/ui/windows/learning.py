"""Starting lessons, and taking one up again with its game. It imports neither game until then."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject

from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.widgets.basic import busy
from ufr_desktop.ui.windows.files import GameHolder
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.assist.lessons.model import Lesson
    from ufr_desktop.assist.lessons.progress import Progress
    from ufr_desktop.ui.learn.chooser import LessonChooser
    from ufr_desktop.ui.learn.table import LessonTable
    from ufr_desktop.ui.learn.tutor import Tutor
    from ufr_desktop.ui.screens.game_screen import GameScreen

_DONE = "learn/done"  # the lessons' names
_UNDER_WAY = "learn/under_way"  # by lesson: its game's file, and its `Progress`


class Learning(QObject):
    def __init__(self, window_set: WindowSet, preferences: Preferences, holder: GameHolder) -> None:
        super().__init__()
        self.tutor: Tutor | None = None
        self._window_set, self._preferences, self._holder = window_set, preferences, holder
        self._starting: Lesson | None = None

    @property
    def done(self) -> list[Any]:
        return self._preferences.get(_DONE, [])

    def choose(self) -> LessonChooser:
        from ufr_desktop.ui.learn.chooser import LessonChooser

        return self._window_set.open_dialog("learn", partial(LessonChooser, self.done, self.start), anew=True)

    def explain(self, side: str | None = None) -> None:
        """Help on the question in that side's window, or the active one. With none, the manual."""
        if (screen := self._holder.game_screen) is not None:
            from ufr_desktop.ui.learn.question_help import QuestionHelp, topic_of

            if topic := topic_of(screen, self._window_set.active.side if side is None else side):
                self._window_set.open_dialog(
                    "question",
                    partial(QuestionHelp, topic, self._window_set.show_rule, self._window_set.help),
                    anew=True,
                )
                return
        self._window_set.help()

    def start(self, name: str) -> None:
        self._holder.unless_unsaved(partial(self._start, name))

    def take_up(self, screen: GameScreen | None) -> None:
        """That game is now on the table, or none is. If it is a lesson's, the lesson goes on."""
        self._dismiss()
        if screen is not None and (found := self._lesson_of(screen)):
            from ufr_desktop.ui.learn.tutor import Tutor

            self.tutor = Tutor(*found, _table(screen, self._window_set), screen)
            self.tutor.changed.connect(self._remember)

    def dress(self, window: Window) -> None:
        """Put the lesson, if there is one, above the window's table."""
        if self.tutor is None:
            return
        from ufr_desktop.assist.lessons.model import lessons
        from ufr_desktop.ui.learn.bar import BarHooks, LessonBar

        lesson = self.tutor.lesson
        later = lessons()[lessons().index(lesson) + 1 :]
        onward = partial(self.start, later[0].name) if later else self.choose
        hooks = BarHooks(self.leave, partial(self.start, lesson.name), onward)
        window.put_on_top(LessonBar(self.tutor, window, hooks, last_lesson=not later))

    def leave(self) -> None:
        """The game goes on with no lesson."""
        from ufr_desktop.ui.learn.bar import LessonBar

        if self.tutor is not None:
            self._note(self.tutor.lesson, None)
            for window in self._window_set.windows:
                for bar in window.findChildren(LessonBar):
                    bar.hide()
                    bar.deleteLater()
            self._dismiss()

    def _dismiss(self) -> None:
        if self.tutor is not None:
            self.tutor.stop()
            self.tutor = None

    def _start(self, name: str) -> None:
        with busy():
            from ufr_desktop.assist.lessons.model import find_lesson
            from ufr_desktop.games.prepared import launch_lesson

            self._starting = find_lesson(name)
            try:
                self._holder.play(launch_lesson(self._starting))
            finally:
                self._starting = None

    def _lesson_of(self, screen: GameScreen) -> tuple[Lesson, Progress] | None:
        notes: dict[str, Any] = self._preferences.get(_UNDER_WAY, {})
        if self._starting is None and not notes:
            return None
        import msgspec

        from ufr_desktop.assist.lessons.model import lessons
        from ufr_desktop.assist.lessons.progress import Progress

        controller = screen.controller
        if self._starting is not None:
            return self._starting, Progress([controller.step], controller.step)
        for lesson in lessons():
            try:
                path, progress = msgspec.convert(notes.get(lesson.name), tuple[str, Progress])
            except msgspec.ValidationError:
                continue
            same_game = controller.status.game == lesson.position.__struct_config__.tag
            if path == str(controller.path) and same_game and progress.marks:
                return lesson, progress
        return None

    def _remember(self) -> None:
        if (tutor := self.tutor) is None:
            return
        path, lesson = tutor.table.controller.path, tutor.lesson
        if tutor.step is None and lesson.name not in self.done:
            self._preferences.put(_DONE, [*self.done, lesson.name])
        progress = {"marks": tutor.progress.marks, "last_good": tutor.progress.last_good}
        self._note(lesson, [str(path), progress] if tutor.step and path else None)

    def _note(self, lesson: Lesson, note: object) -> None:
        notes: dict[str, Any] = self._preferences.get(_UNDER_WAY, {})
        self._preferences.put(
            _UNDER_WAY, {name: kept for name, kept in (notes | {lesson.name: note}).items() if kept}
        )


def _table(screen: GameScreen, window_set: WindowSet) -> LessonTable:
    if screen.controller.status.game == "crayon":
        from ufr_desktop.ui.crayon.screen import CrayonScreen
        from ufr_desktop.ui.learn.crayon_table import CrayonLessonTable

        assert isinstance(screen, CrayonScreen)
        return CrayonLessonTable(screen, lambda: window_set.windows)
    from ufr_desktop.ui.de18.screen import De18Screen
    from ufr_desktop.ui.learn.de18_table import De18LessonTable

    assert isinstance(screen, De18Screen)
    return De18LessonTable(screen, lambda: window_set.windows)
