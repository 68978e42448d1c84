"""The house rules page: a preset, the goal's figures, the starting cash and each switch."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, PRESETS, Options, Target
from ufr_desktop.ui.widgets.basic import Card, Label, button, column, describe, grid, panel, row, scrolling

OWN = "Our own"
_MOST_CITIES = 99  # a small board asks for no more than it has
_MOST_CASH = 9999


class HouseRules(QWidget):
    changed = Signal()

    def __init__(self, options: Options, show_rule: Callable[[str], object]) -> None:
        super().__init__()
        self._goal = options.goal
        self._setting = False
        self.preset = QComboBox()
        self.preset.addItems([*PRESETS, OWN])
        self.preset.setAccessibleName("Preset")
        self.preset.textActivated.connect(self._use_preset)

        self.cities = {realm: self._number(f"Major cities in {realm.label}", _MOST_CITIES) for realm in Realm}
        self.cash = {
            realm: self._number(f"Cash to win in {realm.label}", _MOST_CASH, realm) for realm in Realm
        }
        self.start = {
            realm: self._number(f"Starting cash in {realm.label}", _MOST_CASH, realm) for realm in Realm
        }
        self._figures = {
            realm: [Label(realm.label), self.cities[realm], self.cash[realm], self.start[realm]]
            for realm in Realm
        }
        figures = grid(16, 4)
        for across, text in enumerate(("Major cities to join", "Cash to win", "Starting cash"), start=1):
            figures.addWidget(Label(text, "muted"), 0, across)
        for down, line in enumerate(self._figures.values(), start=1):
            for across, widget in enumerate(line):
                figures.addWidget(widget, down, across)
        figures.setColumnStretch(4, 1)

        self.switches: dict[str, QCheckBox] = {}
        self._lines: dict[str, QWidget] = {}
        for rule in HOUSE_RULES:
            switch = self.switches[rule.field] = QCheckBox(rule.title)
            switch.setMinimumWidth(self.fontMetrics().averageCharWidth() * 36)
            switch.setAccessibleDescription(rule.about)
            switch.toggled.connect(self._edited)
            link = button(rule.rule, partial(show_rule, rule.rule), "quiet", "Read this rule")
            link.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            layout = row(switch, Label(rule.about, "muted", wrap=True), link)
            layout.setStretch(1, 1)
            self._lines[rule.field] = panel(layout)
        switches = Card(column(*self._lines.values(), None, spacing=0))
        page = column(
            row(Label("Preset", "heading"), self.preset, None, spacing=10), Card(figures), switches, spacing=8
        )
        page.setStretchFactor(switches, 1)
        self.setLayout(column(scrolling(page)))
        self._show(options)

    @property
    def options(self) -> Options:
        """A switch that means nothing under this goal keeps its default."""
        targets = {
            realm: Target(self.cities[realm].value(), self.cash[realm].value()) for realm in GOALS[self._goal]
        }
        return Options.for_goal(
            self._goal,
            targets=targets,
            start_gp=self.start[Realm.IRON_DRAGON].value(),
            start_ecu=self.start[Realm.EURORAILS].value(),
            **self._applying({field: switch.isChecked() for field, switch in self.switches.items()}),
        )

    def under(self, goal: str) -> Options:
        """Another goal brings its own figures, and leaves the switches as they are."""
        switches = {field: switch.isChecked() for field, switch in self.switches.items()}
        targets = self.options.targets if goal == self._goal else dict(GOALS[goal])
        return replace(self.options, goal=goal, targets=targets, **switches)

    def set_goal(self, goal: str) -> None:
        self._show(self.under(goal))

    def _applying(self, switches: dict[str, bool]) -> dict[str, bool]:
        return {
            rule.field: switches[rule.field]
            for rule in HOUSE_RULES
            if self._goal in rule.goals and rule.field in switches
        }

    def _use_preset(self, name: str) -> None:
        if name in PRESETS:
            self._show(Options.for_goal(self._goal, **PRESETS[name]))

    def _show(self, options: Options) -> None:
        self._goal, self._setting = options.goal, True
        for realm, start in ((Realm.IRON_DRAGON, options.start_gp), (Realm.EURORAILS, options.start_ecu)):
            target = options.targets.get(realm, Target(0, 0))
            self.cities[realm].setValue(min(max(target.cities, 0), _MOST_CITIES))
            self.cash[realm].setValue(min(max(target.cash, 0), _MOST_CASH))
            self.start[realm].setValue(min(max(start, 0), _MOST_CASH))
            for widget in self._figures[realm]:
                widget.setVisible(realm in GOALS[options.goal])
        for rule in HOUSE_RULES:
            self.switches[rule.field].setChecked(getattr(options, rule.field))
            self._lines[rule.field].setVisible(options.goal in rule.goals)
        self._setting = False
        self._edited()

    def _edited(self) -> None:
        if not self._setting:
            for realm, box in self.start.items():
                box.setVisible(realm in self.options.realms_dealt)
            presets = {
                name: Options.for_goal(self._goal, **self._applying(preset))
                for name, preset in PRESETS.items()
            }
            matching = [name for name, options in presets.items() if options == self.options]
            if self.preset.currentText() not in matching:
                self.preset.setCurrentText(matching[0] if matching else OWN)
            self.changed.emit()

    def _number(self, name: str, most: int, money: Realm | None = None) -> QSpinBox:
        box = QSpinBox(maximum=most)
        if money is not None:
            box.setSuffix(money.money(0).removeprefix("0"))
            box.setSingleStep(10)
        box.setMinimumWidth(100)
        describe(box, name)
        box.valueChanged.connect(self._edited)
        return box
