"""One open game: its controller, screen, replay and dialogs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QKeyEvent

from ufr_desktop.session import requests
from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.errors import explain
from ufr_desktop.ui.games import open_screen
from ufr_desktop.ui.message import Buttons, Message
from ufr_desktop.ui.pictures import png
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.replay import AbandonedLines, ReplayMode
from ufr_desktop.ui.screens.results import Results
from ufr_desktop.ui.screens.setup.seats import SeatsDialog
from ufr_desktop.ui.screens.story.keeping import keep_results
from ufr_desktop.ui.widgets.basic import Dialog
from ufr_desktop.ui.widgets.log import WholeLog
from ufr_desktop.ui.windows.files import Files
from ufr_desktop.ui.windows.window import TITLE, Window
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.session.report import Report

_THUMBNAIL_WIDTH = 400
_THUMBNAIL_EVERY_MS = 300_000
_DIALOGS: dict[str, Callable[[Controller, Window], Dialog]] = {
    "seats": SeatsDialog,
    "log": WholeLog,
    "lines": AbandonedLines,
}


class OpenGame(QObject):
    def __init__(
        self, launched: Launched, preferences: Preferences, window_set: WindowSet, files: Files
    ) -> None:
        super().__init__()
        self._window_set = window_set
        self._files = files
        self.game_screen = open_screen(launched, preferences)
        self.controller = controller = self.game_screen.controller
        controller.changed.connect(self._clear_notices)
        controller.notified.connect(self._notified)
        controller.rule_wanted.connect(window_set.show_rule)
        self.replay = ReplayMode(controller)
        self.replay.asked.connect(window_set.post)
        self.menus = self.game_screen.menus()
        self._pictured: int | None = None
        self._thumbnails = QTimer(self, interval=_THUMBNAIL_EVERY_MS)
        self._thumbnails.timeout.connect(self._keep_picture)
        self._thumbnails.start()
        controller.changed.connect(self._changed)

    @property
    def unsaved(self) -> str:
        """Why the game is not being saved, or nothing if it is."""
        trouble = self.controller.status.trouble
        return trouble and f"This game is not being saved, though you can play on. {trouble}"

    def save_again(self) -> None:
        self.controller.file_work(requests.SaveAgain)

    def ask_open_cash(self) -> None:
        """ID-6, ER-7: only the whole table can waive them."""
        controller = self.controller
        if controller.status.open_cash or controller.network_role:  # where each agrees at their own screen
            controller.open_cash(not controller.status.open_cash)
            return
        text = "Does the table agree to show every company's cash? The log will say so."
        buttons: Buttons = {"Open the cash": partial(controller.open_cash, True), "Cancel": lambda: None}
        self._window_set.post(Message(text, buttons=buttons))

    def key(self, side: str, event: QKeyEvent) -> bool:
        return self.replay.key(event.key()) or self.game_screen.key(side, event)

    def title(self, side: str) -> str:
        path = self.controller.path
        parts = [half.title for half in self.game_screen.sides if half.key == side] + (
            [path.stem] if path else []
        )
        return " – ".join([*parts, TITLE]).replace("[*]", "[*][*]")  # Qt's mark for unsaved changes

    def open_dialog(self, name: str) -> Dialog:
        return self._window_set.open_dialog(name, partial(_DIALOGS[name], self.controller))

    def show_results(self) -> None:
        def show(report: Report) -> None:
            results = partial(Results, self.game_screen, report, self._files)
            self._window_set.open_dialog("results", results, anew=True)

        self.controller.ask_report(show)

    def close(self) -> None:
        self._thumbnails.stop()
        for name in (*_DIALOGS, "results", "question"):
            self._window_set.close_dialog(name)
        try:
            self.replay.leave()
            self._keep_picture()
            self.game_screen.close()
        finally:
            self.controller.close()
            for part in (self.game_screen, self.controller, self):
                part.deleteLater()

    def _notified(self, message: Message) -> None:
        side = self.game_screen.deciding_side() if message.side is None else message.side
        self._window_set.window_for(side).notice.post(message)

    def _clear_notices(self, change: Change) -> None:
        for window in self._window_set.windows:
            message = window.notice.message
            if (
                message
                and message.passing
                and change.cause != "look"
                and not self.controller.undisturbed(message.side)
            ):
                window.notice.dismiss()

    def _changed(self, change: Change) -> None:
        if change.cause == "act" and self.controller.status.finished:
            self.controller.ask_report(partial(keep_results, self.controller))
            self.show_results()

    def _keep_picture(self) -> None:
        """The start screen's picture of this game."""
        controller = self.controller
        if controller.path is None or controller.replaying or self._pictured == controller.step:
            return
        self._pictured = controller.step
        try:
            picture = png(self.game_screen.picture(self.game_screen.boards[0].key, _THUMBNAIL_WIDTH))
            controller.file_work(partial(requests.KeepPicture, png=picture))
        except Exception as error:  # a picture is not worth a game that cannot be closed
            explain(error)
