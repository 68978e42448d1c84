"""The list of lessons."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.lessons.model import lessons
from ufr_desktop.ui.screens.title.tile import TitleTile
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, row, set_role

_ABOUT = (
    "Each lesson is a real game from a prepared position. It points at what to do, and you can play it on."
)


class LessonChooser(Dialog):
    def __init__(self, done: Collection[str], start: Callable[[str], object], parent: QWidget) -> None:
        super().__init__("Learn by playing", parent)
        self._start = start
        self.tiles: dict[str, TitleTile] = {}
        for number, lesson in enumerate(lessons(), start=1):
            finished = lesson.name in done
            self.tiles[lesson.name] = TitleTile(
                f"{number}. {lesson.title}",
                f"{lesson.about} {'Done.' if finished else f'{lesson.minutes} minutes.'}",
                "check" if finished else lesson.icon,
                partial(self._choose, lesson.name),
            )
        close = row(None, button("Close", self.close))
        self.fill(Label(_ABOUT, wrap=True), *self.tiles.values(), close, size=(640, 400))
        for tile in [tile for name, tile in self.tiles.items() if name not in done][:1]:
            set_role(tile, "primary")
            tile.setFocus()

    def _choose(self, name: str) -> None:
        self.close()
        self._start(name)
