"""On the start screen: the tables at which this player has a seat, and whose turn it is at each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.message import Message, round_name
from ufr_desktop.ui.screens.covers import Cover
from ufr_desktop.ui.screens.title.shelf import lettering
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Card, ElidedLabel, button, column, describe, grid, row, set_role, tip

if TYPE_CHECKING:
    from ufr_desktop.network.joining.known import KnownTable
    from ufr_desktop.network.lobby import Glance, LinkState
    from ufr_desktop.ui.screens.title.table_watch import TableWatch

_CARD_WIDTH = 410  # pixels, at the least
_PICTURE = (162, 108)


class KnownCard(Card):
    def __init__(self, table: KnownTable, go: Callable[[], object], forget: Callable[[], object]) -> None:
        self.table = table
        self.news = ElidedLabel()
        self.go = button("Go to the table", go)
        self.go.setAccessibleName(f"Go to the table: {table.title}")
        self.forget = button("", forget, "quiet")
        self.forget.setIcon(icons.icon("close", theme.MUTED))
        self.forget.setFixedWidth(28)
        describe(self.forget, f"Forget {table.title}", "Take it off this list")
        seats = ElidedLabel(f"You play {listed(table.seats)}" if table.seats else "You watch")
        buttons = row(self.go, None, self.forget)
        words = column(ElidedLabel(table.title, "heading"), seats, self.news, None, buttons, spacing=0)
        cover = Cover(table.game)
        cover.setFixedSize(*_PICTURE)
        layout = row(cover, words, spacing=10)
        layout.setStretchFactor(words, 1)
        super().__init__(layout)
        layout.setContentsMargins(6, 6, 4, 6)

    def tell(self, news: Glance | LinkState | None) -> None:
        text, role = _in_words(self.table, news)
        self.news.setText(text)
        self.news.setToolTip(tip(text))
        set_role(self.news, role)
        set_role(self.go, "primary" if role == "good" else "")


def _in_words(table: KnownTable, news: Glance | LinkState | None) -> tuple[str, str]:
    from ufr_desktop.network.lobby import Glance

    if news is None:
        return "Finished" if table.finished else round_name(table.round), "muted"
    if not isinstance(news, Glance):
        return ("The host does not answer", "muted") if news.cause == "no answer" else (news.text, "warning")
    if news.finished:
        return "Finished", "muted"
    if news.your_turn:
        return f"Your turn · {round_name(news.round)}", "good"
    waiting = f" · {listed(news.waiting_for)} to play" if news.waiting_for else ""
    return round_name(news.round) + waiting, "muted"


class TableShelf(QWidget):
    """Hidden while it is empty."""

    listed = Signal()

    def __init__(self, go: Callable[[KnownTable], object], ask: Callable[[Message], object]) -> None:
        super().__init__()
        self.cards: list[KnownCard] = []
        self._go, self._ask = go, ask
        self._grid = grid(12, 12)
        self.setLayout(column(lettering("Your tables", 19), self._grid))
        self.hide()

    def follow(self, watch: TableWatch) -> None:
        self._watch = watch
        watch.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _refresh(self) -> None:
        tables = self._watch.tables
        if tables != [card.table for card in self.cards]:
            for card in self.cards:
                card.hide()
                card.deleteLater()
            self.cards = [
                KnownCard(table, partial(self._go, table), partial(self._forget, table)) for table in tables
            ]
            self._arrange()
            self.setVisible(bool(tables))
            self.listed.emit()
        for card in self.cards:
            card.tell(self._watch.news.get(card.table.id))

    def _forget(self, table: KnownTable) -> None:
        forget = partial(self._watch.forget, table)
        if table.finished or not table.seats:
            forget()
        else:
            text = f"Forget {table.title}? To play your seat there again, you would need its invitation."
            self._ask(Message(text, buttons={"Forget it": forget, "Cancel": lambda: None}))

    def _arrange(self) -> None:
        across = max(1, self.window().width() // _CARD_WIDTH)
        for place, card in enumerate(self.cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(place, across))
        for place in range(max(across, self._grid.columnCount())):
            self._grid.setColumnStretch(place, 1 if place < across else 0)
