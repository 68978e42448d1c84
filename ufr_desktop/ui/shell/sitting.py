"""One open game: its controller, table and replay, and what they put in a window."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer

from ufr_desktop.session import requests
from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.games import open_screen
from ufr_desktop.ui.setup.seats import SeatsDialog
from ufr_desktop.ui.shell.bars import Controls, ReplayBar, TroubleBar
from ufr_desktop.ui.shell.errors import explain
from ufr_desktop.ui.shell.log import WholeLog
from ufr_desktop.ui.shell.message import Buttons, Message
from ufr_desktop.ui.shell.pictures import png
from ufr_desktop.ui.shell.replay import AbandonedLines, Replay
from ufr_desktop.ui.shell.results import Results
from ufr_desktop.ui.shell.widgets import Dialog
from ufr_desktop.ui.shell.window import TITLE, Window

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.session.report import Report
    from ufr_desktop.ui.shell.desk import Desk

_THUMBNAIL_WIDTH = 400
_THUMBNAIL_EVERY_MS = 300_000
_DIALOGS: dict[str, Callable[[Controller, Window], Dialog]] = {
    "seats": SeatsDialog,
    "log": WholeLog,
    "lines": AbandonedLines,
}


class Sitting(QObject):
    def __init__(self, desk: Desk, launched: Launched) -> None:
        super().__init__()
        self.desk = desk
        self.table = open_screen(launched, desk.preferences)
        self.controller = controller = self.table.controller
        controller.changed.connect(self._clear_notices)
        controller.notified.connect(self._notified)
        controller.rule_wanted.connect(desk.show_rule)
        self.replay = Replay(controller)
        self.replay.asked.connect(desk.post)
        self.menus = self.table.menus()
        self._pictured: int | None = None
        self._thumbnails = QTimer(self, interval=_THUMBNAIL_EVERY_MS)
        self._thumbnails.timeout.connect(self._keep_picture)
        self._thumbnails.start()
        controller.changed.connect(self._changed)
        controller.status_changed.connect(desk.commands.refresh)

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
        if controller.status.open_cash:
            controller.open_cash(False)
            return
        text = "Does the table agree to show every company's cash? The log will say so."
        buttons: Buttons = {"Open the cash": partial(controller.open_cash, True), "Cancel": lambda: None}
        self.desk.commands.refresh()
        self.desk.post(Message(text, buttons=buttons))

    def fill(self, window: Window, side: str, facing: Qt.Edge) -> None:
        content = self.table.half(side, facing) if side else self.table.whole()
        trouble, replay = TroubleBar(self), ReplayBar(self)
        window.present(content, side, Controls(self, side), trouble, replay)
        trouble.refresh()
        replay.refresh()

    def title(self, side: str) -> str:
        path = self.controller.path
        parts = [it.title for it in self.table.sides if it.key == side] + ([path.stem] if path else [])
        return " – ".join([*parts, TITLE]).replace("[*]", "[*][*]")  # Qt's mark for unsaved changes

    def open_dialog(self, name: str) -> Dialog:
        return self.desk.open_dialog(name, lambda: _DIALOGS[name](self.controller, self.desk.active_window))

    def show_results(self) -> None:
        def show(report: Report) -> None:
            self.desk.open_dialog(
                "results", lambda: Results(self, report, self.desk.active_window), anew=True
            )

        self.controller.ask_report(show)

    def close(self) -> None:
        self._thumbnails.stop()
        for name in (*_DIALOGS, "results"):
            self.desk.close_dialog(name)
        try:
            self.replay.leave()
            self._keep_picture()
            self.table.close()
        finally:
            self.controller.close()
            for part in (self.table, self.controller, self):
                part.deleteLater()

    def _notified(self, message: Message) -> None:
        side = self.table.deciding_side() if message.side is None else message.side
        self.desk.window_for(side).notice.post(message)

    def _clear_notices(self, change: Change) -> None:
        for window in self.desk.windows:
            message = window.notice.message
            if message and message.passing and change.cause != "look":
                window.notice.dismiss()

    def _changed(self, change: Change) -> None:
        if change.cause == "act" and self.controller.status.finished:
            self.show_results()

    def _keep_picture(self) -> None:
        """The start screen's picture of this game."""
        controller = self.controller
        if controller.path is None or controller.replaying or self._pictured == controller.step:
            return
        self._pictured = controller.step
        try:
            picture = png(self.table.picture(self.table.boards[0].key, _THUMBNAIL_WIDTH))
            controller.file_work(partial(requests.KeepPicture, png=picture))
        except Exception as error:  # a picture is not worth a game that cannot be closed
            explain(error)
