"""One lesson under way at the table."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.lessons.model import BUTTON, Lesson, LessonStep
from ufr_desktop.assist.lessons.progress import Guidance, Progress
from ufr_desktop.ui.learn.table import LessonTable, Place

_WATCH_MS = 100  # a lesson also follows pages, notices and typing, of which the controller knows nothing


class Tutor(QObject):
    changed = Signal()

    def __init__(self, lesson: Lesson, progress: Progress, table: LessonTable, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson, self.progress, self.table = lesson, progress, table
        self.guidance: Guidance | None = None  # None once the lesson is done
        self._shown = 0  # the number of the step whose guidance that is
        self._watching = watching = QTimer(self, interval=_WATCH_MS)
        watching.timeout.connect(self.follow)
        watching.start()

    @property
    def number(self) -> int:
        """Of the step in hand, from 1."""
        return len(self.progress.marks)

    @property
    def step(self) -> LessonStep | None:
        return self.progress.lesson_step(self.lesson)

    def places(self, window: QWidget) -> list[Place]:
        targets = self.guidance.cue.point if self.guidance else ()
        return [place for target in targets for place in self.table.places(window, target)]

    def go_on(self) -> None:
        self.progress.go_on(self.table)
        self.follow()

    def take_back(self) -> None:
        """Rewind to the last position from which the lesson could go on."""
        self.table.controller.rewind(self.progress.last_good)

    def stop(self) -> None:
        self._watching.stop()
        self.guidance = None
        self.deleteLater()

    def follow(self) -> None:
        guidance = self.progress.follow(self.lesson, self.table)
        if guidance is not None and BUTTON in (cue := guidance.cue).say:
            words = cue.say.replace(BUTTON, f"“{self.table.words_on(cue.point[0])}”")
            guidance = replace(guidance, cue=replace(cue, say=words))
        if (guidance, self.number) == (self.guidance, self._shown):
            return
        begun, self._shown, self.guidance = self.number != self._shown, self.number, guidance
        self.changed.emit()
        if begun and self.step:
            self.table.look_at(self.step.look)
        for target in reversed(guidance.cue.point) if guidance else ():
            self.table.reveal(target)
