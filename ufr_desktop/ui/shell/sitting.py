"""One open game: its controller, table, clock and replay, and what they put in a window."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer

from ufr_desktop.ui.controller import Change, Controller
from ufr_desktop.ui.setup.seats import SeatsDialog
from ufr_desktop.ui.shell.bars import Controls, ReplayBar, TroubleBar
from ufr_desktop.ui.shell.clock import Clock
from ufr_desktop.ui.shell.errors import explain
from ufr_desktop.ui.shell.log import WholeLog
from ufr_desktop.ui.shell.message import Message
from ufr_desktop.ui.shell.pictures import png
from ufr_desktop.ui.shell.replay import AbandonedLines, Replay
from ufr_desktop.ui.shell.table import table_for
from ufr_desktop.ui.shell.widgets import Dialog
from ufr_desktop.ui.shell.window import TITLE, Window

if TYPE_CHECKING:
    from ufr_desktop.play.session import Session
    from ufr_desktop.ui.shell.desk import Desk

_THUMBNAIL_WIDTH = 400
_THUMBNAIL_EVERY_MS = 300_000
_DIALOGS: dict[str, Callable[[Controller, Window], Dialog]] = {
    "seats": SeatsDialog,
    "log": WholeLog,
    "lines": AbandonedLines,
}


class Sitting(QObject):
    def __init__(self, desk: Desk, session: Session) -> None:
        super().__init__()
        self.desk = desk
        self.why_unsaved = ""
        self.controller = controller = Controller(session, desk.preferences)
        controller.changed.connect(self._clear_notices)  # before the table can post a new one
        controller.told.connect(self._told)
        controller.rule_wanted.connect(desk.show_rule)
        self.table = table_for(controller)
        self.clock = Clock(controller)
        self.replay = Replay(controller)
        self.replay.asked.connect(desk.post)
        self.menus = self.table.menus()
        self._pictured: int | None = None
        self._thumbnails = QTimer(self, interval=_THUMBNAIL_EVERY_MS)
        self._thumbnails.timeout.connect(self._keep_picture)
        self._thumbnails.start()
        controller.changed.connect(self._changed)
        controller.computers.changed.connect(desk.commands.refresh)

    @property
    def unsaved(self) -> str:
        """Why the game is not being saved, or nothing if it is."""
        session = self.controller.session
        if session.trouble:
            return f"This game is not being saved, though you can play on. {session.trouble}"
        return self.why_unsaved if session.path is None else ""

    def fill(self, window: Window, side: str, facing: Qt.Edge) -> None:
        content = self.table.half(side, facing) if side else self.table.whole()
        trouble, replay = TroubleBar(self), ReplayBar(self)
        window.present(content, side, Controls(self, side), trouble, replay)
        trouble.refresh()
        replay.refresh()

    def title(self, side: str) -> str:
        path = self.controller.session.path
        parts = [it.title for it in self.table.sides if it.key == side] + ([path.stem] if path else [])
        return " – ".join([*parts, TITLE]).replace("[*]", "[*][*]")  # Qt's mark for unsaved changes

    def open_dialog(self, name: str) -> Dialog:
        window = self.desk.active_window
        if name == "results":
            from ufr_desktop.ui.shell.results import Results  # it loads the crayon rules, even for 18DE

            return self.desk.open_dialog(name, lambda: Results(self, window), anew=True)
        return self.desk.open_dialog(name, lambda: _DIALOGS[name](self.controller, window))

    def close(self) -> None:
        self._thumbnails.stop()
        for name in (*_DIALOGS, "results"):
            self.desk.close_dialog(name)
        try:
            self.clock.tick()
            self.clock.save()
            self.replay.leave()
            self._keep_picture()
            self.table.close()
        finally:
            self.controller.close()
            for part in (self.table, self.controller, self):
                part.deleteLater()

    def _told(self, message: Message) -> None:
        side = self.table.deciding_side() if message.side is None else message.side
        self.desk.window_for(side).notice.post(message)

    def _clear_notices(self, change: Change) -> None:
        for window in self.desk.windows:
            message = window.notice.message
            if message and message.passing and change.cause != "look":
                window.notice.dismiss()

    def _changed(self, change: Change) -> None:
        self.desk.commands.refresh()
        if change.cause == "act" and self.controller.session.decision is None:
            self.open_dialog("results")

    def _keep_picture(self) -> None:
        """The start screen's picture of this game."""
        controller = self.controller
        if controller.session.path is None or controller.replaying or self._pictured == controller.step:
            return
        self._pictured = controller.step
        try:
            controller.session.set_picture(
                png(self.table.picture(self.table.boards[0].key, _THUMBNAIL_WIDTH))
            )
        except Exception as error:  # a picture is not worth a game that cannot be closed
            explain(error)
