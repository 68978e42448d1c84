"""The final screen: who won, the standings, and graphs of the game. It can be opened at any time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.session.report import Report
from ufr_desktop.ui.art import colours, icons
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.screens.game_screen import GameScreen
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Card, Dialog, ElidedLabel, Label, button, column, grid, panel, row
from ufr_desktop.ui.widgets.graphs import Graph, Key


class Results(Dialog):
    def __init__(
        self,
        screen: GameScreen,
        report: Report,
        export_picture: Callable[[str], object],
        export_ledger: Callable[[], object],
        parent: QWidget,
    ) -> None:
        controller = screen.controller
        over = controller.status.finished
        super().__init__("The game is over" if over else "Standings", parent)
        winners = [controller.names[player] for player in controller.status.winners]
        won = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}" if winners else "Nobody wins"
        self.headline = ElidedLabel(won if over else "The game so far", "title")
        badge = Label()
        badge.setPixmap(icons.pixmap("trophy" if over else "chart", 48, theme.OXBLOOD))
        heading = column(
            None, self.headline, Label(round_name(controller.status.round), "muted"), None, spacing=0
        )
        top = row(badge, heading, spacing=12)
        top.setStretchFactor(heading, 1)

        table = grid(24, 3)
        headings, figures = report.headings, report.figures
        for across, text in enumerate(headings, start=3):
            table.addWidget(Label(text, "muted"), 0, across, Qt.AlignmentFlag.AlignRight)
        for down, (player, cells) in enumerate(figures.items(), start=1):
            swatch = Label()
            swatch.setPixmap(colours.swatch_pixmap(controller.colours[player], 18))
            table.addWidget(swatch, down, 0)
            table.addWidget(Key(player, controller.colours[player]), down, 1)
            table.addWidget(ElidedLabel(controller.names[player], "heading"), down, 2)
            for across, text in enumerate(cells, start=3):
                table.addWidget(Label(text), down, across, Qt.AlignmentFlag.AlignRight)
        table.setColumnMinimumWidth(2, self.fontMetrics().averageCharWidth() * 30)
        table.setColumnStretch(3 + len(headings), 1)

        self.graphs: list[Graph] = []
        plots = grid(8, 8)
        for down, line in enumerate(report.charts):
            for across, chart in enumerate(line):
                self.graphs.append(Graph(chart, controller.names, controller.colours))
                plots.addWidget(self.graphs[-1], down, across)

        def replay() -> None:
            self.close()
            controller.replay(0)

        pictures = [
            button(f"Picture of {side.title}…", partial(export_picture, side.key)) for side in screen.boards
        ]
        self.replay = button("Replay the game", replay)
        ledger = button("Export the ledger…", export_ledger)
        shut = button("Close", self.close, "primary")
        actions = row(self.replay, *pictures, ledger, None, shut)
        graphs = panel(plots)
        self.fill(top, Card(table), graphs, actions, size=(1120, 800), stretch=graphs)
        shut.setFocus()
