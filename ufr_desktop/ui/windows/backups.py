"""A game's backups, any of which can be opened as a copy."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from ufr_desktop.core.text import listed
from ufr_desktop.session.library import ListedBackup, backups_of
from ufr_desktop.ui.message import round_name
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, row


class BackupsDialog(Dialog):
    def __init__(self, game: Path, open_backup: Callable[[Path], object], parent: QWidget) -> None:
        super().__init__(f"Backups of {game.stem}", parent)
        self._open_backup = open_backup
        self._backups = backups_of(game)
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.addItems([_in_words(backup) for backup in self._backups] or ["This game has no backups."])
        self.open_copy = button("Open a copy", self._open, "primary")
        about = "A backup opens as a copy in your games folder. The game on the table stays in its own file."
        self.fill(
            Label(about, wrap=True),
            self.list,
            row(None, button("Close", self.close), self.open_copy),
            size=(600, 460),
        )
        self.list.setEnabled(bool(self._backups))
        self.open_copy.setEnabled(bool(self._backups))
        if self._backups:
            self.list.setCurrentRow(0)
            self.list.itemDoubleClicked.connect(self._open)
            self.open_copy.setDefault(True)

    def _open(self) -> None:
        backup = self._backups[self.list.currentRow()]
        self.close()
        self._open_backup(backup.game.path)


def _in_words(backup: ListedBackup) -> str:
    game = backup.game
    reached = "Finished" if game.finished else round_name(game.round)
    text = f"{reached}, step {game.steps} · {game.saved.day} {game.saved:%B %Y at %H:%M}"
    if backup.other_game:
        return f"{text}\nAnother game that had this name: {listed(game.players)}"
    return f"{text}\nHas moves that this game's file does not" if backup.other_steps else text
