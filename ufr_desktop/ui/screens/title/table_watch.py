"""Asks now and then how the game stands at each table where this player has a seat."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from ufr_desktop.network.joining.known import KnownTable, forget_table, known_tables
from ufr_desktop.network.lobby import Glance, LinkState
from ufr_desktop.session.loop import Loop

_EVERY_MS = 60_000


class TableWatch(QObject):
    changed = Signal()
    turn_came = Signal(object)  # a KnownTable

    def __init__(self, loop: Loop, is_open: Callable[[KnownTable], bool], parent: QObject) -> None:
        """The table that `is_open` in the window tells of its own turns."""
        super().__init__(parent)
        self.tables: list[KnownTable] = []
        self.news: dict[str, Glance | LinkState] = {}  # by table
        self._loop, self._is_open = loop, is_open
        self._asking: set[str] = set()
        self._told: dict[str, int] = {}  # the step at which each table's turn was last told of
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self.look)

    def look(self) -> None:
        self._timer.start()
        self.tables = known_tables()
        self.changed.emit()
        for table in self.tables:
            if self._is_open(table):
                self.news.pop(table.id, None)
            elif not table.finished and table.id not in self._asking:
                from ufr_desktop.network.joining.peek import peek

                self._asking.add(table.id)
                peek(self._loop, table, partial(self._heard, table))

    def forget(self, table: KnownTable) -> None:
        forget_table(table.id)
        self.look()

    def _heard(self, table: KnownTable, news: Glance | LinkState) -> None:
        self._asking.discard(table.id)
        self.news[table.id] = news
        self.changed.emit()
        if isinstance(news, Glance) and news.your_turn and self._told.get(table.id) != news.step:
            self._told[table.id] = news.step
            if not self._is_open(table):
                self.turn_came.emit(table)
