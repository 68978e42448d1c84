"""The saved games, each with its picture."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QByteArray, Qt, Signal
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QPushButton, QWidget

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
    row,
    tip,
)

if TYPE_CHECKING:
    from ufr_desktop.session.library import SavedGame

_RECENT = 12
_CARD_WIDTH = 410  # pixels, at the least
_PICTURE = (162, 108)
_LARGEST_PICTURE = 2000  # pixels a side; the picture may be a stranger's


def lettering(text: str, pixels: int) -> Label:
    """Engraved in brass, for the dark table."""
    label = Label(text)
    label.setStyleSheet(f'font: 700 {pixels}px "{fonts.DISPLAY}"; color: {theme.BRASS};')
    return label


def progress(game: SavedGame) -> str:
    stage = "Finished" if game.finished else round_name(game.round)
    return _when(game.saved) if game.problem else f"{stage} · {_when(game.saved)}"


class GameShelf(QWidget):
    """Hidden while it is empty."""

    listed = Signal()

    def __init__(self, open_file: Callable[[Path], object]) -> None:
        super().__init__()
        self.games: list[SavedGame] = []
        self.buttons: list[QPushButton] = []
        self._open_file = open_file
        self._cards: list[Card] = []
        self._across = 1
        self._grid = grid(12, 12)
        self.setLayout(column(lettering("Your games", 19), self._grid, None))
        self.hide()

    def read(self) -> None:
        from ufr_desktop.session import library

        clear(self._grid)
        self.games, self.buttons = library.recent_games(_RECENT), []
        self._cards = [self._card(game) for game in self.games]
        self._arrange()
        self.setVisible(bool(self.games))
        self.listed.emit()

    def fit(self, width: int) -> None:
        self._across = max(1, width // _CARD_WIDTH)
        self._arrange()

    def _arrange(self) -> None:
        for place, card in enumerate(self._cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(place, self._across))
        for across in range(max(self._across, self._grid.columnCount())):
            self._grid.setColumnStretch(across, 1 if across < self._across else 0)

    def _forget(self, game: SavedGame) -> None:
        from ufr_desktop.session import library

        library.forget(game.path)
        self.read()

    def _card(self, game: SavedGame) -> Card:
        verb = "Recover" if game.problem else "Look back" if game.finished else "Continue"
        go = button(verb, partial(self._open_file, game.path))
        go.setAccessibleName(f"{verb}: {game.path.stem}")
        self.buttons.append(go)
        drop = button("", partial(self._forget, game), "quiet")
        drop.setIcon(icons.icon("close", theme.MUTED))
        drop.setFixedWidth(28)
        describe(drop, f"Forget {game.path.stem}", "Take it off this list. The file stays.")
        words = column(
            ElidedLabel(game.path.stem, "heading"),
            ElidedLabel("It cannot be read", "warning")
            if game.problem
            else ElidedLabel(listed(game.players)),
            ElidedLabel(progress(game), "muted"),
            None,
            row(go, None, drop),
            spacing=0,
        )
        layout = row(_thumbnail(game), words, spacing=10)
        layout.setStretchFactor(words, 1)
        card = Card(layout)
        layout.setContentsMargins(6, 6, 4, 6)
        card.setToolTip(tip(game.problem or str(game.path)))
        return card


def _thumbnail(game: SavedGame) -> QWidget:
    image = _read(game.picture) if game.picture else QImage()
    picture = (
        Cover(game.game) if image.isNull() else Picture(Qt.AspectRatioMode.KeepAspectRatioByExpanding, image)
    )
    picture.setFixedSize(*_PICTURE)
    return picture


def _read(png: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(png))
    reader = QImageReader(buffer, b"png")
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    return reader.read() if 0 < max(size.width(), size.height()) <= _LARGEST_PICTURE else QImage()


def _when(saved: datetime) -> str:
    days = (datetime.now().date() - saved.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{saved.day} {saved:%B %Y}")
    return f"{day}, {saved:%H:%M}"
