"""The strips round a table: its controls, the warning that saving has failed, and the replay slider."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from ufr_desktop.ui.art import icons
from ufr_desktop.ui.message import hms, round_name
from ufr_desktop.ui.widgets.basic import (
    ElidedLabel,
    Label,
    button,
    describe,
    row,
    set_role,
    tip,
    tool,
)
from ufr_desktop.ui.widgets.replay_slider import ReplaySlider
from ufr_desktop.ui.widgets.theme import CREAM
from ufr_desktop.ui.windows.keyboard import Keyboard
from ufr_desktop.ui.windows.menus import Commands
from ufr_desktop.ui.windows.open_game import OpenGame


class Controls(QWidget):
    """What shares the top strip with the menus."""

    def __init__(self, open_game: OpenGame, side: str, commands: Commands, keyboard: Keyboard) -> None:
        super().__init__()
        self._open_game = open_game
        self._side = side
        self._keyboard = keyboard
        self.status = ElidedLabel(role="heading")
        self.status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.clock = Label()
        self.keys = tool(_action(self, "Take the keyboard", "keyboard", self._take_keys), text=True)
        self.keys.defaultAction().setCheckable(True)
        self.keys.defaultAction().setToolTip(
            tip("Keep the keys on this monitor. Otherwise they follow the decision (Ctrl+K)")
        )
        self._pause = tool(commands.pause, text=True)
        self._speed = tool(commands.speeds.menuAction(), text=True)
        self._speed.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        history = [
            tool(action) for action in (commands.undo, commands.redo, commands.replay, commands.explain)
        ]
        layout = row(self.status, self.clock, self.keys, self._pause, self._speed, *history, spacing=4)
        layout.setContentsMargins(8, 2, 6, 2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.keys.setVisible(bool(side))
        for signal in (
            open_game.controller.status_changed,
            open_game.controller.clock_ticked,
            keyboard.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _take_keys(self) -> None:
        self._keyboard.give("" if self._keyboard.side == self._side else self._side)

    def _refresh(self) -> None:
        open_game, clock = self._open_game, self._open_game.controller.clock
        deciding = (decision.side for decision in open_game.controller.decisions)
        mine = self._side in ("", open_game.game_screen.deciding_side(), *deciding)
        self.status.setText(self._status(mine))
        self.clock.setVisible(bool(clock.person) and mine)
        total = hms(clock.used.get(clock.person, 0))
        self.clock.setText(f"{clock.person}  {hms(clock.this_turn)}  ({total} in all)  ")
        describe(
            self.clock,
            "Turn clock",
            "\n".join(f"{person}: {hms(used)}" for person, used in clock.used.items()),
        )
        has_keys = self._keyboard.side == self._side
        self.keys.defaultAction().setChecked(has_keys)
        self.keys.defaultAction().setText("Keyboard is here" if has_keys else "Take the keyboard")

    def _status(self, mine: bool) -> str:
        controller, decision = self._open_game.controller, self._open_game.controller.decision
        if controller.replaying:
            return "Replay"
        if decision is None:
            return "Game over"
        if controller.status.paused:
            return "Paused"
        if not self._side:
            return ""
        decision = next((own for own in controller.decisions if own.side == self._side), decision)
        person = controller.person(decision.player, decision.side)
        return f"{person} to play" if mine else f"{person} is playing on the other monitor"


class TroubleBar(QFrame):
    """Stays for as long as the game is not being saved."""

    def __init__(self, open_game: OpenGame, save_elsewhere: Callable[[], object]) -> None:
        super().__init__()
        self._open_game = open_game
        set_role(self, "alarm")
        self.label = Label(wrap=True)
        self.retry = button("Try again", open_game.save_again)
        self.elsewhere = button("Save elsewhere…", save_elsewhere)
        layout = row(self.label, self.retry, self.elsewhere, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setAccessibleName("Saving has failed")
        open_game.controller.status_changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        self.label.setText(self._open_game.unsaved)
        self.retry.setVisible(self._open_game.controller.path is not None)
        self.setVisible(bool(self._open_game.unsaved))


class ReplayBar(QFrame):
    def __init__(self, open_game: OpenGame, branch: Callable[[], object]) -> None:
        super().__init__()
        self._controller = open_game.controller
        self._replay = replay = open_game.replay
        set_role(self, "bar")
        self.slider = ReplaySlider(open_game.controller)
        self.slider.setAccessibleName("Step shown")
        self._drag = QTimer(self, singleShot=True, interval=0)  # one jump for a burst of mouse moves
        self._drag.timeout.connect(self._dragged)
        self.slider.valueChanged.connect(self._slid)
        self.label = Label()
        self.label.setMinimumWidth(self.fontMetrics().horizontalAdvance("Round 000, step 00000 of 00000"))
        self._play = _action(self, "Play (Space)", "play", replay.toggle)
        moves = [
            _action(self, "Back a round (Page Up)", "first", partial(replay.by_round, -1)),
            _action(self, "Back a step (Left)", "previous", partial(replay.by_step, -1)),
            self._play,
            _action(self, "On a step (Right)", "next", partial(replay.by_step, 1)),
            _action(self, "On a round (Page Down)", "last", partial(replay.by_round, 1)),
        ]
        self.branch = button("Branch…", branch, tip="Start a new game from this step")
        self.rewind = button("Rewind to here…", replay.ask_rewind, tip="Take this game back to this step")
        self.leave = button("Back to the game", replay.leave, "primary", "Esc")
        layout = row(
            *map(tool, moves), self.slider, self.label, self.branch, self.rewind, self.leave, margin=6
        )
        layout.setStretchFactor(self.slider, 1)
        self.setLayout(layout)
        open_game.controller.changed.connect(self.refresh)
        replay.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        controller = self._controller
        self.setVisible(controller.replaying)
        if controller.replaying:
            step, last = controller.step, controller.status.last_step
            self.slider.blockSignals(True)
            self.slider.setRange(0, last)
            self.slider.setPageStep(max(1, last // 20))
            if not self.slider.isSliderDown():  # a late reply must not pull it from under the mouse
                self.slider.setValue(step)
            self.slider.blockSignals(False)
            self.label.setText(f"{round_name(self._replay.round_at(step))}, step {step} of {last}")
            self.rewind.setEnabled(step < last)
            self.rewind.setVisible(not controller.only_watches)
            self.branch.setVisible(not controller.is_guest)
            self._play.setIcon(icons.icon("pause" if self._replay.playing else "play", CREAM))

    def _slid(self) -> None:
        self._drag.start()

    def _dragged(self) -> None:
        if self._controller.replaying:
            self._controller.replay(self.slider.value())


def _action(parent: QWidget, text: str, icon: str, run: Callable[[], object]) -> QAction:
    action = QAction(icons.icon(icon, CREAM), text, parent)
    action.triggered.connect(lambda: run())
    return action
