"""The start screen: a new game of either kind, or one to go on with."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.ui.art import fonts, icons
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.screens.covers import Cover
from ufr_desktop.ui.widgets import theme
from ufr_desktop.ui.widgets.basic import (
    Card,
    ElidedLabel,
    Label,
    Picture,
    button,
    clear,
    column,
    describe,
    grid,
    panel,
    row,
    screen_of,
    scrolling,
    tip,
)

if TYPE_CHECKING:
    from ufr_desktop.session.library import SavedGame

_GAMES = {
    "crayon": (
        "Iron Dragon & EuroRails",
        "Draw your railway across Iron Dragon, then buy a spell, sail off the map and conquer EuroRails. "
        "Up to six companies, or either game alone.",
    ),
    "18de": (
        "18DE: Germany",
        "Start companies, borrow, merge and take over on a hex map of Germany. "
        "It is 1817 without short selling, for two to six players.",
    ),
}
_RECENT = 12
_LONGEST_NAME = 40  # letters
_LARGEST_PICTURE = 2000  # pixels a side; the picture may be a stranger's


class Opening(QWidget):
    """Names the game that the program was started with, and once that shows, has it opened."""

    def __init__(self, name: str, then: Callable[[], None]) -> None:
        super().__init__()
        self._then: Callable[[], None] | None = then
        words = _lettering(f"Opening {name[:_LONGEST_NAME]}…", 24, theme.BRASS)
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
    open_file: Callable[[Path], object]
    ask_open: Callable[[], object]
    help: Callable[[], object]


class StartScreen(QWidget):
    """As the program starts, it is painted first and the saved games are read afterwards."""

    started = Signal()  # as the program starts, once this is painted and the saved games are listed

    def __init__(self, hooks: StartHooks, window: QWidget) -> None:
        super().__init__()
        self._hooks = hooks
        self.new_buttons: dict[str, QPushButton] = {}
        self.continue_buttons: list[QPushButton] = []
        self._recent = grid(20, 10)
        self._heading = _lettering("", 19, theme.BRASS)
        title = _lettering("Ultimate Fantasy Rails", 44, theme.BRASS)
        title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        others = button("Open a file…", hooks.ask_open, tip="A saved game, or an export from 18xx.games")
        manual = button("Manual", hooks.help, tip="The players' guide and the rules")
        page = panel(
            column(
                title,
                row(*map(self._game, _GAMES), spacing=20),
                row(self._heading, None, others, manual),
                self._recent,
                spacing=16,
            )
        )
        page.setMaximumWidth(1100)
        centred = row(None, page, None, margin=18)
        centred.setContentsMargins(18, screen_of(window).size().height() // 14, 18, 18)
        centred.setStretchFactor(page, 100)
        area = scrolling(column(centred, None))
        area.setStyleSheet("QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }")
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(area))
        self._unlisted = not window.isVisible()
        if not self._unlisted:
            self._list()

    def paintEvent(self, event: QPaintEvent) -> None:
        lamp = QRadialGradient(
            QPointF(self.width() / 2, self.height() * 0.3), max(self.width(), self.height()) * 0.7
        )
        lamp.setColorAt(0, QColor("#5c412c"))
        lamp.setColorAt(1, QColor("#241811"))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), lamp)
        if self._unlisted:
            self._unlisted = False
            QTimer.singleShot(0, self, self._list_first)

    def _list_first(self) -> None:
        self._list()
        self.started.emit()

    def _game(self, game: str) -> Card:
        name, about = _GAMES[game]
        start = self.new_buttons[game] = button("New game", partial(self._hooks.new_game, game), "primary")
        start.setAccessibleName(f"New game of {name}")
        card = Card(
            column(Cover(game), row(Label(name, "title"), None, start), Label(about, wrap=True), None)
        )
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return card

    def _list(self) -> None:
        from ufr_desktop.session import library

        clear(self._recent)
        self.continue_buttons = []
        games = library.recent_games(_RECENT)
        self._heading.setText("Your games" if games else "")
        for place, game in enumerate(games):
            self._recent.addWidget(self._saved(game, first=place == 0), *divmod(place, 2))
        if len(games) == 1:
            self._recent.addWidget(QWidget(), 0, 1)
        for side in (0, 1):
            self._recent.setColumnStretch(side, 1)
        self.setFocusProxy(self.continue_buttons[0] if games else self.new_buttons["crayon"])
        self.setFocus()

    def _saved(self, game: SavedGame, first: bool) -> Card:
        def forget() -> None:
            from ufr_desktop.session import library

            library.forget(game.path)
            self._list()

        verb = "Recover" if game.problem else "Look back" if game.finished else "Continue"
        go = button(verb, partial(self._hooks.open_file, game.path), "primary" if first else "")
        go.setAccessibleName(f"{verb}: {game.path.stem}")
        self.continue_buttons.append(go)
        drop = button("", forget, "quiet")
        drop.setIcon(icons.icon("close", theme.MUTED))
        drop.setFixedWidth(28)
        describe(drop, f"Forget {game.path.stem}", "Take it off this list. The file stays.")
        stage = "Finished" if game.finished else round_name(game.round)
        words = column(
            None,
            ElidedLabel(game.path.stem, "heading"),
            ElidedLabel(
                "It cannot be read" if game.problem else listed(game.players),
                "warning" if game.problem else "",
            ),
            ElidedLabel(_when(game.saved) if game.problem else f"{stage} · {_when(game.saved)}", "muted"),
            None,
            spacing=0,
        )
        layout = row(_thumbnail(game), words, go, drop, spacing=10)
        layout.setStretchFactor(words, 1)
        card = Card(layout)
        layout.setContentsMargins(8, 8, 4, 8)
        card.setToolTip(tip(game.problem or str(game.path)))
        return card


def _thumbnail(game: SavedGame) -> QWidget:
    image = _read(game.picture) if game.picture else QImage()
    picture = (
        Cover(game.game) if image.isNull() else Picture(Qt.AspectRatioMode.KeepAspectRatioByExpanding, image)
    )
    picture.setFixedSize(112, 76)
    return picture


def _read(png: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(png))
    reader = QImageReader(buffer, b"png")
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    return reader.read() if 0 < max(size.width(), size.height()) <= _LARGEST_PICTURE else QImage()


def _lettering(text: str, pixels: int, colour: str) -> Label:
    label = Label(text)
    label.setStyleSheet(f'font: 700 {pixels}px "{fonts.DISPLAY}"; color: {colour};')
    return label


def _when(saved: datetime) -> str:
    days = (datetime.now().date() - saved.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{saved.day} {saved:%B %Y}")
    return f"{day}, {saved:%H:%M}"
