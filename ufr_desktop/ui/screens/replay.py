"""Moving through the game's past: replay, the rewind that the table confirms, and abandoned lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from ufr_desktop.core.text import counted
from ufr_desktop.session.replies import AbandonedLine
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.message import Buttons, Message, round_name
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, row

_Key = Qt.Key


class ReplayMode(QObject):
    changed = Signal()
    asked = Signal(object)  # a Message for whoever clicked

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._starts: list[int] = []  # the step at which each round begins
        self._rounds: list[int | str] = []
        self._indexed: int | None = None  # the decision whose past those two describe
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_on)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def enter(self) -> None:
        if not self._controller.replaying:
            self._controller.replay(self._controller.step)

    def leave(self) -> None:
        self._timer.stop()
        self._controller.replay(None)

    def toggle(self) -> None:
        if self.playing:
            self._timer.stop()
        else:
            if self._controller.step == self._controller.status.last_step:
                self._controller.replay(0)
            self._timer.start(max(self._controller.preferences.pace // 2, 20))
        self.changed.emit()

    def by_step(self, steps: int) -> None:
        self._controller.replay(self._controller.step + steps)

    def by_round(self, way: int) -> None:
        self._index()
        stops, step = [0, *self._starts, self._controller.status.last_step], self._controller.step
        index = bisect_right(stops, step) if way > 0 else bisect_left(stops, step) - 1
        self._controller.replay(stops[min(max(index, 0), len(stops) - 1)])

    def round_at(self, step: int) -> int | str:
        self._index()
        return self._rounds[max(bisect_right(self._starts, step) - 1, 0)]

    def key(self, key: int) -> bool:
        moves: dict[int, Callable[[], object]] = {
            _Key.Key_Left: partial(self.by_step, -1),
            _Key.Key_Right: partial(self.by_step, 1),
            _Key.Key_PageUp: partial(self.by_round, -1),
            _Key.Key_PageDown: partial(self.by_round, 1),
            _Key.Key_Home: partial(self._controller.replay, 0),
            _Key.Key_End: partial(self._controller.replay, self._controller.status.last_step),
            _Key.Key_Space: self.toggle,
            _Key.Key_Escape: self.leave,
        }
        if not self._controller.replaying or key not in moves:
            return False
        moves[key]()
        return True

    def ask_rewind(self) -> None:
        controller = self._controller
        step = controller.step
        if step == controller.status.last_step:
            self.enter()
            self.asked.emit(Message("Slide back to the step that you want, then choose “Rewind to here”."))
            return
        self._timer.stop()
        self.changed.emit()
        text = (
            f"Does the table agree to take back {counted(controller.status.last_step - step, 'step')}, to "
            f"{round_name(self.round_at(step))}? The same cards and dice will come again. The rewind is "
            "logged, and what you undo stays under Edit > Abandoned Lines."
        )
        go_on = "Ask the table" if controller.network_role else "Rewind"
        buttons: Buttons = {go_on: partial(controller.rewind, step), "Cancel": lambda: None}
        self.asked.emit(Message(text, buttons=buttons, passing=True))

    def _index(self) -> None:
        """Find where the rounds begin, once for each position of the game."""
        status = self._controller.status
        if self._indexed != status.number:
            self._indexed = status.number
            self._starts, self._rounds = [], []
            for step, event in self._controller.all_events():
                if event.round not in self._rounds[-1:]:
                    self._starts.append(step)
                    self._rounds.append(event.round)
            if not self._rounds:
                self._starts, self._rounds = [0], [status.round]

    def _play_on(self) -> None:
        if self._controller.replaying and self._controller.step < self._controller.status.last_step:
            self.by_step(1)
        else:
            self._timer.stop()
            self.changed.emit()


class AbandonedLines(Dialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("Abandoned lines", parent)
        self._controller = controller
        self.list = QListWidget()
        self.list.setAccessibleName("Abandoned lines")
        self.recover = button("Return to this line", self._recover, "primary")
        about = "Play that a rewind took back. Returning to a line is logged, and keeps the present one here."
        self.fill(
            Label(about, wrap=True),
            self.list,
            row(None, button("Close", self.close), self.recover),
            size=(520, 340),
        )
        self._lines: tuple[AbandonedLine, ...] = ()
        controller.changed.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        self._controller.ask_lines(self._list)

    def _list(self, lines: tuple[AbandonedLine, ...]) -> None:
        if not shiboken6.isValid(self):  # closed while the host was asked
            return
        self._lines = lines
        chosen = max(self.list.currentRow(), 0)
        self.list.clear()
        for line in self._lines:
            self.list.addItem(
                f"To {round_name(line.round)}, step {line.steps}; it forks after step {line.fork}"
            )
        if not self._lines:
            self.list.addItem("Nothing has been abandoned in this game.")
        self.list.setEnabled(bool(self._lines))
        self.recover.setEnabled(bool(self._lines))
        if self._lines:
            self.list.setCurrentRow(min(chosen, len(self._lines) - 1))

    def _recover(self) -> None:
        line = self._lines[self.list.currentRow()]
        self.close()
        self._controller.recover(line)
