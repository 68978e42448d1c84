"""The new-game dialog for 18DE."""

import secrets
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from ufr_desktop.core.seeds import new_seed
from ufr_desktop.de18.state import De18Setup, Edition
from ufr_desktop.games import launch
from ufr_desktop.games.launch import Launched
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.screens.setup.dialog import NewGameDialog, SetupHooks
from ufr_desktop.ui.screens.setup.roster import Roster, RosterEntry
from ufr_desktop.ui.widgets.basic import Label, button, choices, row

_EDITIONS: dict[Edition, str] = {
    "draft": "Draft edition\nTen privates are drafted, with the East and West tiles",
    "online": "Online edition\nSeven privates are auctioned, as on 18xx.games",
}
_FIRST_TABLE = [RosterEntry(), *[RosterEntry(seat=Seat("", "normal"))] * 3]


class De18Dialog(NewGameDialog):
    def __init__(self, hooks: SetupHooks, parent: QWidget) -> None:
        super().__init__(
            hooks, parent, "18de", "New game of 18DE", "The map on one, and the finances on the other"
        )
        self.roster = Roster(
            self.recalled("roster", list[RosterEntry], _FIRST_TABLE), companies=False, fewest=2
        )
        self.editions = choices(self, _EDITIONS, self.recalled("edition", str, "draft"))
        self.modern_trains = QCheckBox("Modern Trains")
        self.modern_trains.setChecked(self.recalled("modern_trains", bool, False))
        self.shuffle = QCheckBox("Draw for seats")
        self.shuffle.setChecked(self.recalled("shuffle", bool, False))
        self.fill(
            row(*self.editions.values(), spacing=8),
            self.roster,
            row(
                self.shuffle,
                Label("Otherwise the first in the list has the priority deal.", "muted"),
                None,
                spacing=12,
            ),
            row(
                self.modern_trains,
                Label("7- and 8-trains earn more at each of their company's stations.", "muted"),
                None,
                button("DE-59", partial(hooks.show_rule, "DE-59"), "quiet", "Read this rule"),
                spacing=12,
            ),
            self.problem,
            self.footer(),
            size=(760, 520),
            stretch=self.roster,
        )
        self.offer_two_monitors()
        self.start_button.setFocus()

    @property
    def edition(self) -> Edition:
        return next(edition for edition, choice in self.editions.items() if choice.isChecked())

    def to_recall(self) -> dict[str, Any]:
        switches = {"modern_trains": self.modern_trains.isChecked(), "shuffle": self.shuffle.isChecked()}
        return {"roster": self.roster.entries, "edition": self.edition, **switches}

    def launch(self, title: str) -> Launched:
        names, seats = self.roster.names, self.roster.seats
        order = list(range(len(names)))
        if self.shuffle.isChecked():
            secrets.SystemRandom().shuffle(order)
        setup = De18Setup(
            tuple(names[place] for place in order),
            self.edition,
            self.modern_trains.isChecked(),
            new_seed(),
        )
        return launch.new_18de(setup, {(seat, ""): seats[row, ""] for seat, row in enumerate(order)}, title)

    def name(self) -> str:
        return "18DE"
