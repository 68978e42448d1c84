"""The new-game dialog for Iron Dragon and EuroRails."""

import secrets
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QTabWidget, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Entrant, Options
from ufr_desktop.games import launch
from ufr_desktop.games.launch import Launched
from ufr_desktop.mapmaking.installed_packs import Listed
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.screens.setup.boards import BoardPicker
from ufr_desktop.ui.screens.setup.dialog import NewGameDialog, SetupHooks
from ufr_desktop.ui.screens.setup.house_rules import HouseRules
from ufr_desktop.ui.screens.setup.roster import Roster, RosterEntry
from ufr_desktop.ui.widgets.basic import Label, choices, column, describe, panel, row

_GOALS = {  # UFR-42
    "ultimate": "Ultimate\nThe full marathon",
    "conquest": "Conquest\nWin in Europe",
    "evening": "Evening\nBoth realms, shorter",
    "iron-dragon": "Iron Dragon\nOn its own",
    "eurorails": "EuroRails\nOn its own",
}
_FIRST_TABLE = [RosterEntry(), RosterEntry(seat=Seat("", "normal")), RosterEntry(seat=Seat("", "normal"))]


class CrayonDialog(NewGameDialog):
    def __init__(self, hooks: SetupHooks, parent: QWidget) -> None:
        super().__init__(hooks, parent, "crayon", "New game", "A window for each realm")
        options = self.recalled("options", Options, Options.for_goal("ultimate"))
        self.rules = HouseRules(
            options if options.goal in GOALS else Options.for_goal("ultimate"), hooks.show_rule
        )
        self.roster = Roster(
            self.recalled("roster", list[RosterEntry], _FIRST_TABLE), companies=True, fewest=1
        )
        keys = self.recalled("boards", dict[str, str], {})
        self.boards = {realm: BoardPicker(realm, keys.get(realm, realm)) for realm in Realm}
        for picker in self.boards.values():
            picker.installed.connect(self._installed)
        self.goal_buttons = choices(self, {goal: _GOALS[goal] for goal in GOALS}, self.rules.options.goal)
        for made in self.goal_buttons.values():
            made.toggled.connect(self._goal_picked)
        self.aim = Label(wrap=True)
        first = column(row(*self.goal_buttons.values(), spacing=8), self.aim, self.roster, spacing=10)
        first.setStretchFactor(self.roster, 1)
        self.tabs = QTabWidget()
        self._add_tab(first, "&Goal and companies")
        self._add_tab(column(self.rules), "")
        self._add_tab(row(*self.boards.values(), spacing=10), "&Boards")
        self.open_cash = QCheckBox("Open cash")
        self.open_cash.setChecked(hooks.preferences.open_cash)
        describe(self.open_cash, "Open cash", "Everyone sees every company's cash from the start")
        self.fill(self.tabs, self.problem, self.footer(self.open_cash), size=(1000, 570), stretch=self.tabs)
        self.rules.changed.connect(self._refresh)
        self._refresh()
        self.start_button.setFocus()

    def to_recall(self) -> dict[str, Any]:
        boards = {realm.value: picker.key for realm, picker in self.boards.items()}
        return {"options": self.rules.options, "roster": self.roster.entries, "boards": boards}

    def launch(self, title: str) -> Launched:
        options = self.rules.options
        companies = tuple(Entrant(line.title, line.entry.colour) for line in self.roster.rows)
        packs = {realm: self.boards[realm].pack() for realm in options.realms}
        setup = CrayonSetup(companies, options, secrets.randbits(48))
        self.hooks.preferences.open_cash = self.open_cash.isChecked()
        return launch.new_crayon(setup, packs, self.roster.seats, title, self.open_cash.isChecked())

    def name(self) -> str:
        return self.goal_buttons[self.rules.options.goal].text().partition("\n")[0]

    def _add_tab(self, layout: QLayout, title: str) -> None:
        layout.setContentsMargins(0, 12, 0, 0)
        self.tabs.addTab(panel(layout), title)

    def _goal_picked(self, picked: bool) -> None:
        if picked:
            self.rules.set_goal(
                next(goal for goal, choice in self.goal_buttons.items() if choice.isChecked())
            )

    def _installed(self, listed: Listed) -> None:
        assert listed.realm is not None
        picker = self.boards[listed.realm]
        picker.choose(listed.key)
        if picker.isHidden():
            self.complain(f"{listed.name} is installed for {listed.realm.label}, which this goal leaves out.")

    def _refresh(self) -> None:
        options = self.rules.options
        self.aim.setText(_aim(options))
        self.tabs.setTabText(1, f"&House rules: {self.rules.preset.currentText()}")
        self.roster.allow_teams(options.cross_over)
        self.offer_two_monitors(options.cross_over)
        for realm, picker in self.boards.items():
            picker.setVisible(realm in options.realms)
        self.complain("")


def _aim(options: Options) -> str:
    parts = []
    for realm, target in options.targets.items():
        cities = 0 if options.cash_only and realm is Realm.EURORAILS else target.cities  # ER-77
        needs = []
        if cities > 1:
            needs.append(f"join {cities} major cities")
        if target.cash > 0:
            needs.append(f"hold {realm.money(target.cash)}")
        if needs:
            parts.append(f"{' and '.join(needs)} in {realm.label}")
    start = "Everyone starts in Iron Dragon and sails on from there. " if options.cross_over else ""
    return f"{start}To win, {', and '.join(parts)}." if parts else "The goal must ask for something."
