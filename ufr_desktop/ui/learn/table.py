"""The table as a lesson sees it: what is so, and where things are on the screen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QMenuBar, QScrollArea, QSpinBox, QWidget

from ufr_desktop.assist.lessons.model import LEARNER
from ufr_desktop.assist.lessons.progress import OVER, REPLAY, WAITING
from ufr_desktop.core.events import Event
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.widgets.notice import Notice

Place = tuple[QWidget, QRect]  # a widget, and the part of it that is meant
Windows = Callable[[], Sequence[QWidget]]  # those that are open now


def whole(*widgets: QWidget | None) -> list[Place]:
    return [(widget, widget.rect()) for widget in widgets if widget is not None]


def around(widget: QWidget, centre: QPoint, radius: int) -> Place:
    return widget, QRect(centre.x() - radius, centre.y() - radius, 2 * radius + 1, 2 * radius + 1)


class LessonTable:
    """An `Observation`. Each game adds its own facts and things to point at."""

    def __init__(self, controller: Controller, windows: Windows) -> None:
        self.controller = controller
        self._windows = windows

    @property
    def step(self) -> int:
        return self.controller.step

    @property
    def question(self) -> str:
        controller, decision = self.controller, self.controller.decision
        if controller.replaying:
            return REPLAY
        if decision is None:
            return OVER
        return self.asked(decision.kind) if decision.player == LEARNER and controller.may_act else WAITING

    @property
    def deeds(self) -> Sequence[tuple[int, Event]]:
        actors = self.actors()
        return [(step, event) for step, event in self.controller.events() if event.actor in actors]

    def knows(self, verb: str, rest: str) -> bool:
        if verb == "amount":
            boxes = map(self.amount, self._windows())
            return any(box is not None and box.isVisible() and box.value() >= int(rest) for box in boxes)
        if verb not in ("offered", "chosen"):
            return self.fact(verb, rest)
        buttons = [button for window in self._windows() for button in _buttons(window, rest)]
        return any(self.works(button) if verb == "offered" else button.isChecked() for button in buttons)

    def places(self, window: QWidget, target: str) -> list[Place]:
        """Where a cue's target is in that window, if it is on show."""
        kind, _, name = target.partition(" ")
        if kind == "button":
            found = whole(*_buttons(window, name)[:1])
        elif kind == "amount":
            found = whole(self.amount(window))
        elif kind == "answer":  # to a notice
            found = whole(*(notice.buttons.get(name) for notice in window.findChildren(Notice)))
        elif kind == "menu":
            menus = ((bar, menu) for bar in window.findChildren(QMenuBar) for menu in bar.actions())
            found = [(bar, bar.actionGeometry(menu)) for bar, menu in menus if menu.iconText() == name]
        else:
            found = self.own_places(window, kind, name)
        return [(widget, box) for widget, box in found if widget.isVisible()]

    def words_on(self, target: str) -> str:
        """What that button says now."""
        found = (widget for window in self._windows() for widget, _ in self.places(window, target))
        return next((widget.text() for widget in found if isinstance(widget, QAbstractButton)), "the button")

    def reveal(self, target: str) -> None:
        """Scroll to it, if need be."""
        for window in self._windows():
            for widget, _ in self.places(window, target):
                for area in window.findChildren(QScrollArea):
                    if area.isAncestorOf(widget):
                        area.ensureWidgetVisible(widget, 0, 12)

    # What a game adds

    def look_at(self, places: Sequence[str]) -> None:
        """Bring those places of the board into view."""

    def asked(self, kind: str) -> str:
        return kind

    def actors(self) -> list[str]:
        return [self.controller.names[LEARNER]]

    def works(self, button: QAbstractButton) -> bool:
        return button.isEnabled()

    def amount(self, window: QWidget) -> QSpinBox | None:
        """The box in which a number is typed."""
        raise NotImplementedError

    def fact(self, verb: str, rest: str) -> bool:
        raise NotImplementedError

    def own_places(self, window: QWidget, kind: str, name: str) -> list[Place]:
        raise NotImplementedError


def _buttons(window: QWidget, words: str) -> list[QAbstractButton]:
    """Those on show whose names begin with the words, or with a leading … hold them."""

    def named(button: QAbstractButton) -> bool:
        name = " ".join((button.text() or button.accessibleName()).split())
        return words[1:] in name if words.startswith("…") else name.startswith(words)

    return [button for button in window.findChildren(QAbstractButton) if button.isVisible() and named(button)]
