"""Each person's results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ufr_desktop.ui.screens.title.shelf import lettering
from ufr_desktop.ui.widgets.basic import Card, ElidedLabel, Label, clear, column, grid, tip

if TYPE_CHECKING:
    from ufr_desktop.session.results import FinishedGame, Placing

_WIDTH = 330  # pixels
_MOST_PEOPLE = 24
_MOST_LISTED = 12  # games in a tooltip


class ResultsCard(QWidget):
    """Hidden until somebody has finished a game."""

    def __init__(self) -> None:
        super().__init__()
        self._table = grid(14, 1)
        self._table.setColumnStretch(0, 1)
        self.setLayout(column(lettering("Results", 19), Card(self._table), None))
        self.setFixedWidth(_WIDTH)
        self.hide()

    def read(self) -> None:
        from ufr_desktop.session.results import by_person

        people = by_person()[:_MOST_PEOPLE]
        clear(self._table)
        for across, text in enumerate(("Games", "Wins", "Last"), start=1):
            self._table.addWidget(Label(text, "muted"), 0, across, Qt.AlignmentFlag.AlignRight)
        for down, person in enumerate(people, start=1):
            figures = (str(len(person.games)), str(person.wins), _place(*person.games[0]))
            history = (
                f"{_place(game, placing)}: {game.title} ({game.day.day} {game.day:%B %Y})"
                for game, placing in person.games[:_MOST_LISTED]
            )
            about = tip("\n".join((person.name, *history)))
            for across, label in enumerate((ElidedLabel(person.name, "heading"), *map(Label, figures))):
                label.setToolTip(about)
                if across:
                    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self._table.addWidget(label, down, across)
        self.setVisible(bool(people))


def _place(game: FinishedGame, placing: Placing) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(placing.place, "th")
    return "Won" if placing.won else f"{placing.place}{ending} of {game.players}"
