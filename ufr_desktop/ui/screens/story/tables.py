"""The standings and a report's tales, as cards."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ufr_desktop.session.report import Report, Tale
from ufr_desktop.ui.art import colours
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.widgets.basic import Card, ElidedLabel, Label, column, grid

_NAME_LETTERS = 14  # the room that a name is given, at the most


def standings_card(controller: Controller, report: Report) -> Card:
    table = _table(controller, report.headings, report.figures.items(), 30)
    table.setHorizontalSpacing(24)
    table.setColumnStretch(2 + len(report.headings), 1)
    return Card(table)


def tale_card(controller: Controller, tale: Tale) -> Card:
    title = Label(tale.title, "heading")
    if not tale.rows:
        return Card(column(title, Label(tale.nothing, "muted", wrap=True), None))
    table = _table(controller, tale.headings, tale.rows, _NAME_LETTERS)
    table.addWidget(title, 0, 0, 1, 2)
    table.setColumnStretch(1, 1)
    return Card(column(table, None))


def _table(
    controller: Controller, headings: Sequence[str], rows: Iterable[tuple[int, list[str]]], letters: int
) -> QGridLayout:
    table = grid(12, 2)
    for across, text in enumerate(headings, start=2):
        table.addWidget(Label(text, "muted"), 0, across, Qt.AlignmentFlag.AlignRight)
    widest = 0
    for down, (player, cells) in enumerate(rows, start=1):
        swatch, name = Label(), ElidedLabel(controller.names[player], "heading")
        swatch.setPixmap(colours.swatch_pixmap(controller.colours[player], 18))
        table.addWidget(swatch, down, 0)
        table.addWidget(name, down, 1)
        name.ensurePolished()
        widest = max(widest, min(name.sizeHint().width(), name.fontMetrics().averageCharWidth() * letters))
        for across, text in enumerate(cells, start=2):
            table.addWidget(Label(text), down, across, Qt.AlignmentFlag.AlignRight)
    table.setColumnMinimumWidth(1, widest + 4)
    return table
