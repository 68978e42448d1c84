"""Opening, saving elsewhere, branching and exporting, with a way out of each thing that can go wrong."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import FileKind, check_replaceable, same_file
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.errors import Damaged, InUse
from ufr_desktop.ui.shell.message import Message, round_name

if TYPE_CHECKING:
    from ufr_desktop.ui.controller import Controller
    from ufr_desktop.ui.shell.desk import Desk

_GAMES = "Saved games (*.ufr)"


def _is_no_save(path: Path) -> bool:
    from ufr_desktop.storage.reading import is_save

    return not is_save(path)


# An export replaces what the player has agreed to replace, but a saved game never.
_AGREED = FileKind("an export but a saved game", _is_no_save)


@contextmanager
def busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


class Files:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    # Opening

    def ask_open(self) -> None:
        dialog = self._dialog(
            "Open a game", "Saved games and 18xx.games exports (*.ufr *.json);;All files (*)"
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if os.path.isdir(user_folder("games")):  # noqa: PTH112  Path's can raise
            dialog.setDirectory(str(user_folder("games")))
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        self._desk.open_dialog("file", lambda: dialog, anew=True)

    def open(self, path: Path) -> None:
        controller = self._desk.controller
        playing = controller.session.path if controller else None
        if playing is not None and same_file(playing, path):
            self._desk.post(Message("That is the game on the table."))
        else:
            self._desk.unless_unsaved(partial(self._try, self._open, path))

    def _open(self, path: Path) -> None:
        from ufr_desktop.play.session import Session

        if path.suffix.lower() == ".json":
            self._import(path)
            return
        try:
            session = Session.open(path)
            self._desk.play(session)
            if session.caught_up:
                text = "The last moves were made while this file could not be written. They are back."
                self._desk.post(Message(text))
        except InUse as error:
            self._offer(str(error), {"Open a copy": partial(self._try, self._open_copy, path)})
        except Damaged as error:
            self._offer_backup(path, str(error))
        except BadInput as error:
            if os.path.exists(path):  # noqa: PTH110
                raise
            self._offer_backup(path, str(error))

    def _open_copy(self, path: Path) -> None:
        from ufr_desktop.play import library
        from ufr_desktop.play.session import Session

        session = Session.open(path, read_only=True)
        session.save_as(library.new_path(f"{path.stem} copy"), replace=False)
        self._desk.play(session)
        self.reassure()

    def _offer_backup(self, path: Path, problem: str) -> None:
        from ufr_desktop.play import library

        backup = library.newest_backup(path)
        if backup is None:
            self._offer(f"{problem}\nThere is no backup of it on this machine.", {})
            return
        when = f"{round_name(backup.round)}, saved {backup.saved:%d %B %Y at %H:%M}"
        text = (
            f"{problem}\nThe newest good backup is from {when}. Any later moves that can be read are added."
        )
        self._offer(text, {"Open the backup": partial(self._try, self._restore, path)})

    def _restore(self, path: Path) -> None:
        from ufr_desktop.play.session import Session

        session = Session.restore(path)
        self._desk.play(session)
        self._desk.post(Message(f"The game is back, at step {session.step}, and is saved in {session.path}."))

    def browse_backups(self) -> None:
        from ufr_desktop.ui.shell.backups import BackupsDialog

        path = self._controller.session.path
        if path is None:
            self._desk.post(Message("This game has no file yet, so it has no backups."))
            return

        def chosen(backup: Path) -> None:
            self._desk.unless_unsaved(partial(self._try, partial(self._open_backup, path.stem), backup))

        window = self._desk.active_window
        self._desk.open_dialog("file", lambda: BackupsDialog(path, chosen, window), anew=True)

    def _open_backup(self, title: str, backup: Path) -> None:
        from ufr_desktop.play.session import Session

        session = Session.from_backup(backup, title)
        self._desk.play(session)
        self._desk.post(Message(f"This copy of the backup is saved in {session.path}. {title} is unchanged."))

    def _import(self, path: Path) -> None:
        """A game from 18xx.games, with people in every seat."""
        from ufr_desktop.play.de18_export import open_export

        self._desk.begin(open_export(path), path.stem)

    # Saving and exporting

    def reassure(self) -> None:
        sitting = self._desk.sitting
        if sitting is not None:
            sitting.controller.session.retry()
            sitting.controller.saved.emit()
            path = sitting.controller.session.path
            if path is None or sitting.unsaved:
                self.ask_save_as()
            else:
                self._desk.post(Message(f"Every move is saved as it is made, in {path}."))

    def ask_save_as(self) -> None:
        self._ask_name("Save the game as", _GAMES, ".ufr", " copy", self.save_as)

    def save_as(self, path: Path) -> None:
        self._controller.session.save_as(path)
        self._controller.saved.emit()
        self._desk.retitle()
        self._desk.post(Message(f"The game is saved in {path}, and goes on there."))

    def ask_branch(self) -> None:
        step = self._controller.step
        self._ask_name(
            "Save the new game as", _GAMES, ".ufr", f" from step {step}", partial(self.branch, step)
        )

    def branch(self, step: int, path: Path) -> None:
        def branch() -> None:
            self._desk.play(self._controller.session.branch(step, path))
            self._desk.post(Message(f"This is a new game from step {step}. The first one is unchanged."))

        self._desk.unless_unsaved(partial(self._try, branch))

    def ask_ledger(self) -> None:
        self._ask_name("Export the ledger", "Spreadsheets (*.csv)", ".csv", " ledger", self.export_ledger)

    def export_ledger(self, path: Path) -> None:
        from ufr_desktop.play.ledger import export_csv

        export_csv(self._controller.session, path, _AGREED)
        self._desk.post(Message(f"The ledger is in {path}."))

    def ask_picture(self, side: str) -> None:
        self._ask_name(
            "Export a picture", "Pictures (*.png)", ".png", f" {side}", partial(self.export_picture, side)
        )

    def export_picture(self, side: str, path: Path) -> None:
        from ufr_desktop.ui.shell.pictures import BOARD_WIDTH, write_png

        assert self._desk.table is not None
        write_png(self._desk.table.picture(side, BOARD_WIDTH), path, _AGREED)
        self._desk.post(Message(f"The picture is in {path}."))

    @property
    def _controller(self) -> Controller:
        assert self._desk.controller is not None
        return self._desk.controller

    def _ask_name(
        self, title: str, kinds: str, suffix: str, ending: str, write: Callable[[Path], None]
    ) -> None:
        def chosen(name: str) -> None:
            path = Path(name if name.lower().endswith(suffix) else name + suffix)
            self._desk.preferences.put("files/folder", str(path.parent))
            if os.path.exists(path):  # noqa: PTH110
                self._try(confirm, path)
            else:
                self._try(write, path)

        def confirm(path: Path) -> None:
            from ufr_desktop.storage.writing import SAVE

            saving_game = kinds == _GAMES
            check_replaceable(path, SAVE if saving_game else _AGREED)
            kept = " Any game in it will stay under File > Backups." if saving_game else ""
            self._offer(f"{path} exists already.{kept}", {"Replace it": partial(self._try, write, path)})

        dialog = self._dialog(title, kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Qt's question would block both windows
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = (self._desk.preferences.get("files/folder", ""), documents)
        dialog.setDirectory(next(filter(os.path.isdir, folders), str(Path.home())))
        saved_in = self._controller.session.path
        dialog.selectFile(f"{saved_in.stem if saved_in else 'Game'}{ending}{suffix}")
        dialog.fileSelected.connect(chosen)
        self._desk.open_dialog("file", lambda: dialog, anew=True)

    def _dialog(self, title: str, kinds: str) -> QFileDialog:
        dialog = QFileDialog(self._desk.active_window, title, filter=kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog

    def _offer(self, text: str, ways_out: dict[str, Callable[[], object]]) -> None:
        buttons = ways_out | {"Cancel" if ways_out else "Close": lambda: None}
        self._desk.post(Message(text, buttons=buttons, grave=True))

    def _try(self, work: Callable[..., None], *paths: Path) -> None:
        try:
            with busy():
                work(*paths)
        except BadInput as error:
            self._offer(str(error), {})
