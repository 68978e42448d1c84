"""The coach's three choices on a decision's panel, each with its reason and a button that plays it."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from ufr_desktop.de18.actions import LayTile
from ufr_desktop.ui.de18.form import Form, filled_row
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.widgets.basic import Label, clear, column, set_role


class AdviceCards(QWidget):
    """It fills itself in when the answer comes, so a price that is being typed is left alone."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._rows = column(spacing=3)
        self.setLayout(self._rows)
        self.setAccessibleName("Coach")
        form.turn.advisor.answered.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        form, turn = self._form, self._form.turn
        if form.state is not turn.state:
            return
        clear(self._rows)
        moves = turn.advisor.moves(form.state)
        if not moves:
            note = "The coach is thinking…" if moves is None else "The coach has nothing to add."
            self._rows.addWidget(Label(note, "muted", wrap=True))
        for place, move in enumerate(moves or (), 1):
            key = "G" if place == 1 else ""
            buttons = [
                form.command("Play", partial(turn.play, *move.actions), key, "Play this choice", "step")
            ]
            buttons[0].setAccessibleName(move.title)
            if isinstance(lay := move.actions[-1], LayTile):
                about = "Try this tile on the map"
                buttons.insert(0, form.command("Show", partial(_show, turn, lay), about=about, role="step"))
            title = Label(f"{place}. {move.title}", "strong", wrap=True)
            inside = column(
                filled_row(title, *buttons, wide=0), Label(move.reason, "small", wrap=True), spacing=1
            )
            inside.setContentsMargins(8, 3, 4, 3)
            card = QFrame()
            card.setLayout(inside)
            set_role(card, "advice")
            self._rows.addWidget(card)


def _show(turn: Turn, lay: LayTile) -> None:
    turn.pick(partial(turn.laying.restore, lay))
