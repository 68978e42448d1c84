"""The coach at 18DE's table: while it is open, it thinks about each decision in the thinking process."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ufr_desktop.assist.de18.advice import AdvisedMove, advise
from ufr_desktop.assist.de18.orders import De18Orders
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.state import De18State
from ufr_desktop.ui.game_controller import GameController


class De18Advisor(QObject):
    changed = Signal()  # it has been opened or closed
    answered = Signal()

    def __init__(self, controller: GameController[De18State, Action, De18Orders], parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._open = False
        self._asked: De18State | None = None
        self._moves: tuple[AdvisedMove, ...] | None = None
        controller.preferences.changed.connect(self._option_changed)

    @property
    def allowed(self) -> bool:
        return self._controller.preferences.advisor

    @property
    def open(self) -> bool:
        return self._open and self.allowed

    def toggle(self) -> None:
        self._open = not self._open
        self.changed.emit()

    def moves(self, state: De18State) -> tuple[AdvisedMove, ...] | None:
        """None while it thinks; `answered` tells of the answer."""
        if state != self._asked:
            self._asked, self._moves = state, None
            keep = partial(self._keep, state)
            self._controller.think(partial(advise, state), keep, "18DE coach", keep)
        return self._moves

    def _keep(self, state: De18State, moves: tuple[AdvisedMove, ...] = ()) -> None:
        if state == self._asked:
            self._moves = moves
            self.answered.emit()

    def _option_changed(self, name: str) -> None:
        if name == "advisor":
            self.changed.emit()
