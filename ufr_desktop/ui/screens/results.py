"""The final screen: who won, the standings, and the game's story and graphs. It can be opened at any time."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.session.report import Report
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.screens.story.income import IncomeGraph
from ufr_desktop.ui.screens.story.poster import draw_poster
from ufr_desktop.ui.screens.story.tables import standings_card, tale_card
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import (
    Dialog,
    ElidedLabel,
    Label,
    Picture,
    busy,
    button,
    column,
    grid,
    row,
    scrolling,
)
from ufr_desktop.ui.widgets.graphs import Graph, Key


class Exports(Protocol):
    """Each asks for a file's name."""

    def ask_image(self, ending: str, draw: Callable[[], QImage]) -> None: ...

    def ask_ledger(self) -> None: ...


class Results(Dialog):
    def __init__(self, screen: GameScreen, report: Report, exports: Exports, parent: QWidget) -> None:
        controller = screen.controller
        over = controller.status.finished
        super().__init__("The game is over" if over else "Standings", parent)
        self._screen, self._report = screen, report
        self.headline = ElidedLabel(_verdict(controller) if over else "The game so far", "title")
        badge = Label()
        badge.setPixmap(icons.pixmap("trophy" if over else "chart", 48, theme.OXBLOOD))
        self._round = round_name(controller.status.round)
        heading = column(None, self.headline, Label(self._round, "muted"), None, spacing=0)
        top = row(badge, heading, standings_card(controller, report), spacing=12)
        top.setStretchFactor(heading, 1)

        self.income = [IncomeGraph(chart, controller.names, controller.colours) for chart in report.income]
        self.graphs: list[Graph] = []
        self.preview = Picture(Qt.AspectRatioMode.KeepAspectRatio)
        self.tabs = QTabWidget()
        self.tabs.addTab(scrolling(self._story()), "The story")
        self.tabs.addTab(scrolling(self._graphs()), "Graphs")
        self.tabs.addTab(self.preview, "Poster")
        self.tabs.currentChanged.connect(self._tab_shown)

        def replay() -> None:
            self.close()
            controller.replay(0)

        self.replay = button("Replay the game", replay)
        self.save_poster = button("Save the poster…", partial(exports.ask_image, " poster", self.poster))
        shut = button("Close", self.close, "primary")
        ledger = [] if controller.is_guest else [button("Export the ledger…", exports.ask_ledger)]
        actions = row(self.replay, self.save_poster, *ledger, None, shut)
        self.fill(top, self.tabs, actions, size=(1240, 820), stretch=self.tabs)
        shut.setFocus()

    def poster(self) -> QImage:
        """Drawn when it is first wanted."""
        if self.preview.image.isNull():
            today, boards = date.today(), listed(side.title for side in self._screen.boards)
            played = "18DE" if self._screen.controller.status.game == "18de" else boards
            subtitle = f"{played}  ·  {self._round}  ·  {today.day} {today:%B %Y}"
            self.preview.image = draw_poster(self._screen, self._report, self.headline.text(), subtitle)
        return self.preview.image

    def _story(self) -> QLayout:
        """Two tales side by side, and any longer ones below."""
        cards = [tale_card(self._screen.controller, tale) for tale in self._report.tales]
        story = column(row(*self.income, spacing=8), row(*cards[:2], spacing=8), *cards[2:], spacing=8)
        story.setContentsMargins(0, 8, 0, 0)
        story.setStretch(0, 1)
        return story

    def _graphs(self) -> QLayout:
        controller, plots, keys = self._screen.controller, grid(8, 8), row(spacing=4)
        for player, (name, colour) in enumerate(zip(controller.names, controller.colours, strict=True)):
            keys.addWidget(Key(player, colour))
            keys.addWidget(ElidedLabel(name), 1)
        for down, line in enumerate(self._report.charts):
            for across, chart in enumerate(line):
                self.graphs.append(Graph(chart, controller.names, controller.colours))
                plots.addWidget(self.graphs[-1], down, across)
        page = column(keys, plots, spacing=8)
        page.setContentsMargins(0, 8, 0, 0)
        page.setStretch(1, 1)
        return page

    def _tab_shown(self) -> None:
        if self.tabs.currentWidget() is self.preview:
            with busy():
                self.poster()


def _verdict(controller: Controller) -> str:
    winners = [_with_people(controller, player) for player in controller.status.winners]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else "Nobody wins"


def _with_people(controller: Controller, player: int) -> str:
    name = controller.names[player]
    people = dict.fromkeys(controller.person(player, side) for side in controller.status.sides)
    return name if list(people) == [name] else f"{name} ({listed(people)})"
