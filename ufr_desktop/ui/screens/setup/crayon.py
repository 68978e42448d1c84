"""The new-game dialog for Iron Dragon and EuroRails."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QTabWidget, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.core.seeds import new_seed
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Entrant, Options
from ufr_desktop.games import launch
from ufr_desktop.games.launch import Launched
from ufr_desktop.mapmaking.installed_packs import Listed
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui.screens.setup import playing_time
from ufr_desktop.ui.screens.setup.boards import BoardPicker
from ufr_desktop.ui.screens.setup.dialog import NewGameDialog, SetupHooks
from ufr_desktop.ui.screens.setup.house_rules import HouseRules
from ufr_desktop.ui.screens.setup.roster import Roster, RosterEntry
from ufr_desktop.ui.widgets.basic import Label, button, choices, column, describe, panel, row

_GOALS = {  # UFR-42
    "ultimate": "Ultimate\nThe full marathon",
    "conquest": "Conquest\nWin in Europe",
    "evening": "Evening\nBoth realms, shorter",
    "iron-dragon": "Iron Dragon\nOn its own",
    "eurorails": "EuroRails\nOn its own",
}
_FIRST_TABLE = [RosterEntry(), *[RosterEntry(seat=Seat("", "normal-any"))] * 2]


class CrayonDialog(NewGameDialog):
    remembered_as, heading = "crayon", "New game"
    goals = tuple(GOALS)

    def __init__(self, hooks: SetupHooks, parent: QWidget) -> None:
        super().__init__(hooks, parent, self.remembered_as, self.heading, "A window for each realm")
        self.rules = HouseRules(self.first_options(), hooks.show_rule)
        self.roster = Roster(
            self.recalled("roster", list[RosterEntry], _FIRST_TABLE), companies=True, fewest=1
        )
        keys = self.recalled("boards", dict[str, str], {})
        self.boards = {realm: BoardPicker(realm, keys.get(realm, realm)) for realm in Realm}
        for picker in self.boards.values():
            picker.installed.connect(self._installed)
        self.goal_buttons = choices(
            self, {goal: _GOALS[goal] for goal in self.goals}, self.rules.options.goal
        )
        for made in self.goal_buttons.values():
            made.toggled.connect(self._goal_picked)
        self.aim = Label(wrap=True)
        self.wait = Label(role="warning", wrap=True)
        self.run_up = button("Use a running start", self.rules.switches["running_start"].toggle)
        offer = row(self.wait, self.run_up, spacing=10)
        offer.setStretch(0, 1)
        self.table_row = row(self.roster, spacing=10)
        first = column(
            row(*self.goal_buttons.values(), spacing=8), self.aim, self.table_row, offer, spacing=8
        )
        first.setStretchFactor(self.table_row, 1)
        self.tabs = QTabWidget()
        self._add_tab(first, "&Goal and companies")
        self._add_tab(column(self.rules), "")
        self._add_tab(row(*self.boards.values(), spacing=10), "&Boards")
        self.open_cash = QCheckBox("Open cash")
        self.open_cash.setChecked(hooks.preferences.open_cash)
        describe(self.open_cash, "Open cash", "Everyone sees every company's cash from the start")
        self.fill(self.tabs, self.problem, self.footer(self.open_cash), size=(1080, 640), stretch=self.tabs)
        self.rules.changed.connect(self._refresh)
        self.roster.changed.connect(self._show_times)
        self._refresh()
        self.start_button.setFocus()

    def first_options(self) -> Options:
        usual = Options.for_goal(self.goals[0])
        options = self.recalled("options", Options, usual)
        return options if options.goal in self.goals else usual

    def to_recall(self) -> dict[str, Any]:
        boards = {realm.value: picker.key for realm, picker in self.boards.items()}
        return {"options": self.rules.options, "roster": self.roster.entries, "boards": boards}

    def launch(self, title: str) -> Launched:
        options = self.rules.options
        companies = tuple(Entrant(line.title, line.entry.colour) for line in self.roster.rows)
        packs = {realm: self.boards[realm].pack() for realm in options.realms}
        setup = CrayonSetup(companies, options, new_seed())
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
        self._show_times()

    def _show_times(self) -> None:
        options, teams = self.rules.options, [(entry.seat, entry.partner) for entry in self.roster.entries]
        for goal, choice in self.goal_buttons.items():
            under = self.rules.under(goal)
            time, about = "No estimate", "These figures for the goal have not been measured."
            if rounds := playing_time.likely_rounds(under):
                time = f"About {playing_time.in_words(playing_time.minutes(under, teams, rounds))}"
                about = f"Computer players take about {rounds} rounds. {playing_time.ALLOWANCE}"
            choice.setText(f"{_GOALS[goal]}\n{time}")
            describe(choice, " ".join(choice.text().splitlines()), about)
        waiting = any(partner and not partner.level for _, partner in teams)
        for widget in (self.wait, self.run_up):
            widget.setVisible(waiting and options.cross_over and not options.running_start)
        soonest, latest = playing_time.FIRST_MOVES
        wait = playing_time.in_words(playing_time.minutes(options, teams, soonest))
        self.wait.setText(
            f"The EuroRails partners have no train until their ships land, in rounds {soonest} to {latest}:"
            f" a wait of {wait} or more. Some never land."
        )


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
    if options.running_start:
        start, parts = "Everyone starts in both realms. ", [*parts, "deliver one load from the other realm"]
    return f"{start}To win, {', and '.join(parts)}." if parts else "The goal must ask for something."
