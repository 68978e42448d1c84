"""The start screen: a title page with every way into a game, and below it the games to go on with."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QWidget

from ufr_desktop.ui.art import fonts
from ufr_desktop.ui.screens.title.backdrop import Backdrop
from ufr_desktop.ui.screens.title.people import ResultsCard
from ufr_desktop.ui.screens.title.shelf import GameShelf, lettering, progress
from ufr_desktop.ui.screens.title.tables import TableShelf
from ufr_desktop.ui.screens.title.tile import TitleTile
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import Label, button, column, row, scrolling, set_role

_LONGEST_NAME = 40  # letters
_MARGIN = 14
_FIRST_ROW = 176  # pixels: the shelf's heading and one row of games


class Opening(QWidget):
    """Names the game that the program was started with, and once that shows, has it opened."""

    def __init__(self, name: str, then: Callable[[], None]) -> None:
        super().__init__()
        self._then: Callable[[], None] | None = then
        words = lettering(f"Opening {name[:_LONGEST_NAME]}…", 24)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(words))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WALNUT))
        if self._then is not None:
            QTimer.singleShot(0, self, self._then)
            self._then = None


class StartHooks(NamedTuple):
    """What the start screen's buttons do."""

    new_game: Callable[[str], object]
    learn: Callable[[], object]
    quick_game: Callable[[], object]
    open_file: Callable[[Path], object]
    ask_open: Callable[[], object]
    help: Callable[[], object]
    host: Callable[[], object]
    join: Callable[[], object]
    known_tables: Callable[[], TableShelf]
    edit_board: Callable[[], object]


class StartScreen(QWidget):
    """As the program starts, it is painted first and the saved games are read afterwards."""

    started = Signal()  # as the program starts, once this is painted and the saved games are listed

    def __init__(self, hooks: StartHooks, window: QWidget) -> None:
        super().__init__()
        self._hooks = hooks
        self.tiles: dict[str, TitleTile] = {}  # by name
        self.shelf = GameShelf(hooks.open_file)
        self.shelf.listed.connect(self._games_listed)
        self._backdrop = Backdrop(self._lane())
        self.results = ResultsCard()
        self.tables = hooks.known_tables()
        self.tables.listed.connect(self._fit)
        self._shelves = column(self.tables, row(self.shelf, self.results, spacing=_MARGIN), spacing=_MARGIN)
        self._shelves.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._area = scrolling(column(self._backdrop, self._shelves, None, spacing=0))
        self._area.setStyleSheet("QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }")
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._area))
        self._unlisted = not window.isVisible()
        if not self._unlisted:
            self.shelf.read()

    @property
    def continue_buttons(self) -> list[QPushButton]:
        return self.shelf.buttons

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WALNUT))
        if self._unlisted:
            self._unlisted = False
            QTimer.singleShot(0, self, self._list_first)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _lane(self) -> QLayout:
        hooks, tile = self._hooks, self._tile
        tiles = column(
            tile("Continue", "", "play", self._continue),
            tile("Learn", "New here? Your first delivery in five minutes", "hint", hooks.learn),
            tile("Quick game", "A short race across Europe against two computers", "train", hooks.quick_game),
            row(
                tile("New game", "Two realms, or either", "dragon", partial(hooks.new_game, "crayon")),
                tile("18DE", "Shares and mergers", "coins", partial(hooks.new_game, "18de")),
            ),
            row(
                tile("Club night", "Up to six pairs at once", "people", partial(hooks.new_game, "club")),
                tile("Board editor", "Draw your own realm", "map", hooks.edit_board),
            ),
            row(
                tile("Host", "A laptop for each", "home", hooks.host),
                tile("Join", "Nearby, or by invitation", "screens", hooks.join),
            ),
        )
        others = QFrame()
        set_role(others, "bar")
        others.setStyleSheet("QFrame { background: transparent; }")
        open_file = button("Open a file…", hooks.ask_open, "quiet", "A saved game, or one from 18xx.games")
        manual = button("Manual", hooks.help, "quiet", "The players' guide and the rules")
        others.setLayout(row(None, open_file, manual, None))
        lane = column(None, _title(), tiles, others, None, spacing=8)
        lane.setStretchFactor(tiles, 3)
        lane.setContentsMargins(24, 8, 24, 4)
        return lane

    def _tile(self, name: str, about: str, icon: str, on_click: Callable[[], object]) -> TitleTile:
        self.tiles[name] = TitleTile(name, about, icon, on_click)
        return self.tiles[name]

    def _list_first(self) -> None:
        self.shelf.read()
        self.started.emit()

    def _games_listed(self) -> None:
        self.results.read()
        go_on, games = self.tiles["Continue"], self.shelf.games
        latest = next((game for game in games if not game.finished and not game.problem), None)
        if latest is None:
            go_on.say("No game is under way. Each is saved as you play.", enabled=False)
        else:
            go_on.say(f"{latest.path.stem} · {progress(latest)}")
        first = self.tiles["Learn"] if latest is None else go_on
        for tile in self.tiles.values():
            set_role(tile, "primary" if tile is first else "")
        self.setFocusProxy(first)
        self.setFocus()
        self._fit()

    def _continue(self) -> None:
        for game in [game for game in self.shelf.games if not game.finished and not game.problem][:1]:
            self._hooks.open_file(game.path)

    def _fit(self) -> None:
        """The boards fill the window, but for the first row of games."""
        below = _FIRST_ROW if self.shelf.games or self.tables.cards or not self.results.isHidden() else 0
        self._shelves.setContentsMargins(_MARGIN, 8 if below else 0, _MARGIN, _MARGIN if below else 0)
        self._backdrop.fit(QSize(self.width(), self.height() - below))
        beside = 0 if self.results.isHidden() else self.results.width() + _MARGIN
        self.shelf.fit(self.width() - 2 * _MARGIN - beside)


def _title() -> QLayout:
    realms = Label("Iron Dragon  ·  EuroRails  ·  18DE")
    realms.setStyleSheet(f'font: italic 16px "{fonts.SERIF}"; color: {theme.CREAM};')
    lines = (lettering("Ultimate", 26), lettering("Fantasy Rails", 44), realms)
    for line, height in zip(lines, (30, 50, 24), strict=True):
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        line.setFixedHeight(height)
    return column(*lines, spacing=0)
