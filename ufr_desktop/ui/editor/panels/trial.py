"""Try it: computer players play on the board while the work goes on."""

import statistics

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QListWidgetItem, QProgressBar, QWidget

from ufr_desktop.boards.packs.pack import Pack
from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.options import MOST_COMPANIES
from ufr_desktop.games.board_trial import MOST_ROUNDS, BoardTrial, TrialGame, TrialPlan, TrialProgress
from ufr_desktop.mapmaking.editing.design import Design, Thing, ThingKind
from ufr_desktop.mapmaking.editing.review import Finding, Subject
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.editor.controls import NumberBox, pick_box, sentence_list, tick_box
from ufr_desktop.ui.editor.map.overlays import Heat, Pin
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.errors import log_error
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, button, column, row

_GOALS = {
    "": "On this board alone",
    "evening": "Cross-over, evening game",
    "ultimate": "Cross-over, ultimate game",
}


class TrialPanel(QWidget):
    shown = Signal()  # `marks` has changed
    chosen = Signal(object)  # a `Finding`

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.trial: BoardTrial | None = None
        self._tried: Design | None = None
        self._unused: list[Finding] = []
        self._part = 0.0
        self.goal = pick_box("Goal", _GOALS, lambda _: None)
        self.companies = NumberBox("Companies", range(2, MOST_COMPANIES + 1), lambda _: None, 3)
        self.level = pick_box("Level", {level: level for level in LEVELS}, lambda _: None, "hard")
        self.games = NumberBox("Games", range(1, 51), lambda _: None, 3)
        self.go = button("Try it", self.toggle, "primary")
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setMaximumHeight(10)
        self.bar.hide()
        self.status = Label("Computer players play whole games while you go on working.", "muted", wrap=True)
        self.length = Label(wrap=True)
        self.heat = tick_box("Show where they built: red in every game", lambda _: self.shown.emit(), True)
        self.list = sentence_list("Cities and cards that nobody used")
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda item: self.chosen.emit(self._unused[self.list.row(item)]))
        players = row(self.companies, self.level, Label("players,"), self.games, Label("games"), None)
        top = row(self.goal, self.go)
        top.setStretchFactor(self.goal, 1)
        self.setLayout(
            column(top, players, self.bar, self.status, self.length, self.heat, self.list, margin=8)
        )
        self._poll = QTimer(self, interval=200)
        self._poll.timeout.connect(self._listen)

    @property
    def running(self) -> bool:
        return self.trial is not None and self.trial.running

    def toggle(self) -> None:
        if self.running:
            self.stop()
            self.status.setText("Stopped.")
        else:
            self.status.setText("Getting the board ready…")
            self._bench.with_pack(self._start)

    def stop(self) -> None:
        if self.trial:
            self.trial.stop()
        self._poll.stop()
        self.bar.hide()
        self.go.setText("Try it")

    def _start(self, pack: Pack) -> None:
        if self.running:
            return
        if not (self._bench.review and self._bench.review.playable):
            self.status.setText("No game can start until the problems below are put right.")
            return
        self._tried, self._part = self._bench.history.design, 0
        goal = list(_GOALS)[self.goal.currentIndex()] or self._tried.realm.value
        self.trial = BoardTrial(
            TrialPlan(pack, goal, self.games.value(), self.companies.value(), self.level.currentText())
        )
        self.go.setText("Stop")
        self.bar.setValue(0)
        self.bar.show()
        self._poll.start()
        self._report(self.trial, self._tried)

    def _listen(self) -> None:
        if not (trial := self.trial) or not self._tried:
            return
        for news in trial.news():
            if isinstance(news, TrialProgress):
                self._part = max(self._part, news.part)
                self.status.setText(f"Game {len(trial.games) + 1} of {trial.plan.games}, round {news.round}")
            elif isinstance(news, TrialGame):
                self._part = 0
                self.status.setText(f"{counted(len(trial.games), 'game')} played.")
                self._report(trial, self._tried)
            else:
                where = log_error(news.error, news.details) if news.details else ""
                self.status.setText(f"They could not play: {news.error}. {where}")
        self.bar.setValue(round(1000 * (len(trial.games) + self._part) / trial.plan.games))
        if not trial.running:
            self.stop()

    def _report(self, trial: BoardTrial, design: Design) -> None:
        rounds = [game.rounds for game in trial.games if game.won]
        lines = []
        if rounds:
            each = listed(map(str, rounds)) if len(rounds) <= 6 else f"{min(rounds)} to {max(rounds)}"
            middle = f"; the median is {statistics.median(rounds):g}" if len(rounds) > 2 else ""
            lines.append(f"Won in {each} rounds{middle}.")
        if unwon := len(trial.games) - len(rounds):
            lines.append(f"Nobody won {counted(unwon, 'game')} within {MOST_ROUNDS} rounds.")
        self._unused = []
        if trial.games:
            idle, cards = sorted(design.cities.keys() - trial.visited()), trial.unfilled_cards()
            unseen = len(design.cards.keys() - {card for game in trial.games for card in game.drawn})
            lines.append(
                f"{len(idle)} of {len(design.cities)} cities went unused." if idle else "Every city was used."
            )
            lines += [f"Nobody filled {counted(len(cards), 'card')} of those drawn."] if cards else []
            lines += [f"{counted(unseen, 'other card')} never came up."] if unseen else []
            self._unused = [
                Finding(f"{city}: nobody loaded or delivered there", thing=Thing(ThingKind.CITY, city))
                for city in idle
            ]
            for number in cards:
                wants = "; ".join(
                    f"{demand.load} to {demand.city} {demand.payoff}" for demand in design.cards[number]
                )
                self._unused.append(Finding(f"Card {number}: {wants}", subject=Subject.CARDS, number=number))
        self.length.setText(" ".join(lines))
        self.list.clear()
        for finding in self._unused:
            QListWidgetItem(finding.text, self.list)
        self.shown.emit()

    def marks(self) -> list[Mark]:
        if not (self.trial and self.trial.games and self._tried and self.heat.isChecked()):
            return []
        idle = (self._tried.cities[found.thing.name] for found in self._unused if found.thing)
        return [
            Heat(self.trial.heat()),
            *(Pin(self._tried.point(city.at), "Unused", theme.MUTED) for city in idle),
        ]
