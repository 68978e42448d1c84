"""Opening, saving elsewhere, branching and exporting, with a way out of each thing that can go wrong."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import check_replaceable, same_file
from ufr_desktop.core.folders import user_folder
from ufr_desktop.storage.errors import Damaged, InUse
from ufr_desktop.ui.message import Message, round_name
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.widgets.basic import busy
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.ui.controller import Controller
    from ufr_desktop.ui.screens.game_screen import GameScreen

_GAMES = "Saved games (*.ufr)"


class GameHolder(Protocol):
    """Has the game whose files these are, and takes the one that is opened."""

    @property
    def controller(self) -> Controller | None: ...

    @property
    def game_screen(self) -> GameScreen | None: ...

    def play(self, launched: Launched) -> None: ...

    def unless_unsaved(self, then: Callable[[], object]) -> bool: ...


class Files(QObject):
    moved = Signal()  # the game goes on in another file

    def __init__(self, window_set: WindowSet, preferences: Preferences, holder: GameHolder) -> None:
        super().__init__()
        self._window_set = window_set
        self._preferences = preferences
        self._holder = holder

    # Opening

    def ask_open(self) -> None:
        dialog = self._dialog(
            "Open a game", "Games, 18xx.games exports and boards (*.ufr *.json *.ufrboard);;All files (*)"
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if os.path.isdir(user_folder("games")):  # noqa: PTH112  Path's can raise
            dialog.setDirectory(str(user_folder("games")))
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        self._window_set.open_dialog("file", lambda _: dialog, anew=True)

    def open(self, path: Path) -> None:
        controller = self._holder.controller
        playing = controller.path if controller else None
        if playing is not None and same_file(playing, path):
            self._window_set.post(Message("That is the game on the table."))
        elif path.suffix.lower() == ".ufrboard":
            self._try(self._install_board, path)
        else:
            self._holder.unless_unsaved(partial(self._try, self._open, path))

    def ask_board(self) -> None:
        with busy():
            from ufr_desktop.ui.editor.launching import BoardChooser

            self._window_set.open_dialog("board editor", BoardChooser)

    def _install_board(self, path: Path) -> None:
        from ufr_desktop.mapmaking.installed_packs import install_pack

        self._window_set.post(Message(install_pack(path).in_words()))

    def _open(self, path: Path, notice: str = "") -> None:
        from ufr_desktop.games import launch

        if path.suffix.lower() == ".json":
            self._holder.play(launch.from_export(path))
            return
        try:
            self._holder.play(launch.resume(path, notice))
        except InUse as error:
            self._offer(str(error), {"Open a copy": partial(self._try, self._launch, launch.copy_of, path)})
        except Damaged as error:
            self._offer_backup(path, str(error))
        except BadInput as error:
            if os.path.exists(path):  # noqa: PTH110
                raise
            self._offer_backup(path, str(error))

    def _launch(self, start: Callable[[Path], Launched], path: Path) -> None:
        self._holder.play(start(path))

    def _offer_backup(self, path: Path, problem: str) -> None:
        from ufr_desktop.games import launch
        from ufr_desktop.session import library

        backup = library.newest_backup(path)
        if backup is None:
            self._offer(f"{problem}\nThere is no backup of it on this machine.", {})
            return
        when = f"{round_name(backup.round)}, saved {backup.saved:%d %B %Y at %H:%M}"
        text = (
            f"{problem}\nThe newest good backup is from {when}. Any later moves that can be read are added."
        )
        self._offer(text, {"Open the backup": partial(self._try, self._launch, launch.restore, path)})

    def browse_backups(self) -> None:
        from ufr_desktop.ui.windows.backups import BackupsDialog

        path = self._controller.path
        if path is None:
            self._window_set.post(Message("This game has no file yet, so it has no backups."))
            return

        def chosen(backup: Path) -> None:
            self._holder.unless_unsaved(partial(self._try, partial(self._open_backup, path.stem), backup))

        self._window_set.open_dialog("file", partial(BackupsDialog, path, chosen), anew=True)

    def _open_backup(self, title: str, backup: Path) -> None:
        from ufr_desktop.session import library, requests

        path = library.new_path(f"{title} from step {library.describe(backup).steps}")
        notice = f"This copy of the backup is saved in {path}. {title} keeps all its moves."
        copy = partial(requests.CopyBackup, backup=backup, path=path)
        self._controller.file_work(copy, partial(self._try, self._open, path, notice))

    # Saving and exporting

    def reassure(self) -> None:
        from ufr_desktop.session import requests

        def report() -> None:
            controller = self._controller
            if controller.path is None or controller.status.trouble:
                self.ask_save_as()
            else:
                self._window_set.post(Message(f"Every move is saved as it is made, in {controller.path}."))

        if self._controller.is_guest:
            self._window_set.post(Message("The host saves every move. At the end, you can keep a copy."))
        else:
            self._controller.file_work(requests.SaveAgain, report)

    def ask_save_as(self) -> None:
        self._ask_name("Save the game as", _GAMES, ".ufr", " copy", self.save_as)

    def save_as(self, path: Path) -> None:
        from ufr_desktop.session import requests

        def saved() -> None:
            self.moved.emit()
            self._window_set.post(Message(f"The game is saved in {path}, and goes on there."))

        self._controller.file_work(partial(requests.SaveAs, path=path), saved)

    def ask_branch(self) -> None:
        step, status = self._controller.step, self._controller.status
        ending, branch = f" from step {step}", partial(self.branch, step)
        name_it = partial(self._ask_name, "Save the new game as", _GAMES, ".ufr", ending, branch)
        if status.finished or not status.has_secrets:
            name_it()
            return
        text = (
            "A branch draws the same cards and dice as this game, so it shows what is to come here. "
            "Does the table agree? Both logs will say so."
        )
        self._window_set.post(Message(text, buttons={"Branch": name_it, "Cancel": lambda: None}))

    def branch(self, step: int, path: Path) -> None:
        from ufr_desktop.session import requests

        notice = f"This is a new game from step {step}. The first one keeps all its moves."
        branch = partial(requests.Branch, step=step, path=path)
        then = partial(self._try, self._open, path, notice)
        self._holder.unless_unsaved(partial(self._controller.file_work, branch, then))

    def ask_ledger(self) -> None:
        self._ask_name("Export the ledger", "Spreadsheets (*.csv)", ".csv", " ledger", self.export_ledger)

    def export_ledger(self, path: Path) -> None:
        from ufr_desktop.session import requests

        status, text = self._controller.status, f"The ledger is in {path}."
        if status.has_secrets and not (status.finished or status.open_cash):
            text += " It leaves out the entries of purses that are still private."
        export = partial(requests.ExportLedger, path=path)
        self._controller.file_work(export, partial(self._window_set.post, Message(text)))

    def ask_export(self) -> None:
        assert self._holder.game_screen is not None
        if objection := self._holder.game_screen.why_no_export():
            self._offer(objection, {})
        else:
            self._ask_name("Export the game", "Exports (*.json)", ".json", "", self.export_game)

    def export_game(self, path: Path) -> None:
        from ufr_desktop.session import requests

        done = partial(self._window_set.post, Message(f"The game as it stands is exported to {path}."))
        self._controller.file_work(partial(requests.ExportGame, path=path), done)

    def ask_picture(self, side: str) -> None:
        from ufr_desktop.ui.pictures import BOARD_WIDTH

        assert self._holder.game_screen is not None
        self.ask_image(f" {side}", partial(self._holder.game_screen.picture, side, BOARD_WIDTH))

    def ask_image(self, ending: str, draw: Callable[[], QImage]) -> None:
        self._ask_name(
            "Export a picture", "Pictures (*.png)", ".png", ending, partial(self._export_image, draw)
        )

    def _export_image(self, draw: Callable[[], QImage], path: Path) -> None:
        from ufr_desktop.storage.writing import ANY_BUT_A_SAVE
        from ufr_desktop.ui.pictures import write_png

        write_png(draw(), path, ANY_BUT_A_SAVE)
        self._window_set.post(Message(f"The picture is in {path}."))

    @property
    def _controller(self) -> Controller:
        assert self._holder.controller is not None
        return self._holder.controller

    def _ask_name(
        self, title: str, kinds: str, suffix: str, ending: str, write: Callable[[Path], None]
    ) -> None:
        def chosen(name: str) -> None:
            path = Path(name if name.lower().endswith(suffix) else name + suffix)
            self._preferences.put("files/folder", str(path.parent))
            if os.path.exists(path):  # noqa: PTH110
                self._try(confirm, path)
            else:
                self._try(write, path)

        def confirm(path: Path) -> None:
            from ufr_desktop.storage.writing import ANY_BUT_A_SAVE, SAVE

            saving_game = kinds == _GAMES
            check_replaceable(path, SAVE if saving_game else ANY_BUT_A_SAVE)
            kept = " Any game in it will stay under File > Backups." if saving_game else ""
            self._offer(f"{path} exists already.{kept}", {"Replace it": partial(self._try, write, path)})

        dialog = self._dialog(title, kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # Qt's question would block both windows
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = (self._preferences.get("files/folder", ""), documents)
        dialog.setDirectory(next(filter(os.path.isdir, folders), str(Path.home())))
        saved_in = self._controller.path
        dialog.selectFile(f"{saved_in.stem if saved_in else 'Game'}{ending}{suffix}")
        dialog.fileSelected.connect(chosen)
        self._window_set.open_dialog("file", lambda _: dialog, anew=True)

    def _dialog(self, title: str, kinds: str) -> QFileDialog:
        dialog = QFileDialog(self._window_set.active, title, filter=kinds)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)  # Windows lends Explorer's to no other kind
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog

    def _offer(self, text: str, ways_out: dict[str, Callable[[], object]]) -> None:
        buttons = ways_out | {"Cancel" if ways_out else "Close": lambda: None}
        self._window_set.post(Message(text, buttons=buttons, grave=True))

    def _try(self, work: Callable[..., None], *arguments: object) -> None:
        try:
            with busy():
                work(*arguments)
        except BadInput as error:
            self._offer(str(error), {})
