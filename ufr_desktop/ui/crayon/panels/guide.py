"""The cross-over guide as a checklist. Pointing at a step lights where it is done."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QEnterEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.assist.crayon.guide import Waymark, waymarks
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon.prompts import wishes
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.basic import Label, button, column, describe, scrolling, set_role

_MOST_STEPS = 6


class GuideStep(QWidget):
    pointed = Signal(object)  # a Waymark or None
    asked = Signal(str)  # a rule

    def __init__(self) -> None:
        super().__init__()
        self.waymark: Waymark | None = None
        self.title, self.text = Label(), Label(wrap=True)
        self.setLayout(column(self.title, self.text, spacing=0))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_step(self, number: int, waymark: Waymark, current: bool) -> None:
        self.waymark = waymark
        self.title.setText(f"{number}. {waymark.title}" + (" (done)" if waymark.done else ""))
        set_role(self.title, "good" if waymark.done else "warning" if current else "heading")
        self.text.setText(waymark.text)
        set_role(self.text, "" if current else "muted")
        self.text.setVisible(not waymark.done or waymark.title == "Manifest")
        describe(self, waymark.title, f"Click to read {waymark.rule}.")

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(self.waymark)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.waymark:
            self.asked.emit(self.waymark.rule)


class Guide(QWidget):
    lit = Signal(object, object)  # marks by realm, and the side that asks

    def __init__(self, sides: list[RealmSide]) -> None:
        super().__init__()
        self._sides = sides
        self.wishes = Label(role="warning", wrap=True)
        self.steps = [GuideStep() for _ in range(_MOST_STEPS)]
        flag = button("Flag a wish", self._flag, tip="Tell the other realm what to send. Key: Y")
        flag.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area = scrolling(column(self.wishes, *self.steps, flag, None, spacing=7, margin=4))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(area))
        self.setAccessibleName("Cross-over guide")
        controller = sides[0].controller
        for step in self.steps:
            step.pointed.connect(self._light)
            step.asked.connect(controller.rule_wanted)
        for side in sides:
            side.updated.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        side = self._side
        wanted = "\n".join(filter(None, map(wishes.partner_wants, self._sides)))
        self.wishes.setText(wanted)
        self.wishes.setVisible(bool(wanted))
        found = waymarks(side.view, side.company, side.realm)
        current = next((waymark for waymark in found if not waymark.done), None)
        for index, step in enumerate(self.steps):
            step.setVisible(index < len(found))
            if index < len(found):
                step.show_step(index + 1, found[index], found[index] is current)

    @property
    def _side(self) -> RealmSide:
        return next((side for side in self._sides if side.deciding), self._sides[0])

    def _flag(self) -> None:
        wishes.ask(self._side)

    def _light(self, waymark: Waymark | None) -> None:
        self.lit.emit(
            {waymark.realm: [marks.Glow(post) for post in waymark.posts]} if waymark else {}, self._side
        )
