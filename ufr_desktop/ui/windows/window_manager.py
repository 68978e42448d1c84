"""The program's windows and the game in them. The rules are not imported until a game is opened."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog

from ufr_desktop.ui.errors import explain
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.start import Opening, StartScreen
from ufr_desktop.ui.widgets.theme import apply_theme
from ufr_desktop.ui.windows.files import Files
from ufr_desktop.ui.windows.keyboard import Keyboard
from ufr_desktop.ui.windows.menus import Commands
from ufr_desktop.ui.windows.monitors import Monitors
from ufr_desktop.ui.windows.window import TITLE, Window

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.ui.controller import Controller
    from ufr_desktop.ui.screens.game_screen import GameScreen
    from ufr_desktop.ui.screens.manual import Manual
    from ufr_desktop.ui.screens.setup.dialog import NewGameDialog
    from ufr_desktop.ui.windows.open_game import OpenGame

D = TypeVar("D", bound=QDialog)


class WindowManager(QObject):
    def __init__(self, game: Path | None = None) -> None:
        """With a `game`, it opens as soon as the window is up, and no start screen comes first."""
        super().__init__()
        apply_theme(cast(QApplication, QApplication.instance()))
        self.open_game: OpenGame | None = None
        self.preferences = Preferences()
        self._dialogs: dict[str, QDialog] = {}
        self._last_error = ("", 0.0)
        self.files = Files(self)
        self.keyboard = Keyboard(self)
        self.monitors = Monitors(self)
        self.commands = Commands(self)
        if game is None:
            self.fill_windows()
        else:
            self.windows[0].present(Opening(game.stem, partial(self._open_first, game)))
        self.monitors.show()

    @property
    def controller(self) -> Controller | None:
        return self.open_game.controller if self.open_game else None

    @property
    def game_screen(self) -> GameScreen | None:
        return self.open_game.game_screen if self.open_game else None

    @property
    def windows(self) -> list[Window]:
        return self.monitors.windows

    @property
    def active_window(self) -> Window:
        return next((it for it in self.windows if it.isActiveWindow()), self.windows[0])

    def window_for(self, side: str) -> Window:
        return next((it for it in self.windows if it.side == side), self.active_window)

    # Games

    def new_game(self, game: str) -> NewGameDialog:
        from ufr_desktop.ui.games import new_game_dialog

        return self.open_dialog(f"new {game}", partial(new_game_dialog, game, self))

    def play(self, launched: Launched) -> None:
        """Put a game on the table, in place of any other."""
        from ufr_desktop.ui.windows.open_game import OpenGame

        try:
            open_game = OpenGame(self, launched)
        except Exception:
            launched.connection.close()
            raise
        self._leave()
        self.open_game = open_game
        self.monitors.arrange()
        open_game.controller.start()
        if launched.notice:
            self.post(Message(launched.notice))

    def close_game(self) -> None:
        def leave() -> None:
            self._leave()
            self.monitors.arrange()

        self.unless_unsaved(leave)

    def unless_unsaved(self, then: Callable[[], object]) -> bool:
        """Do something that drops the open game, but first ask if its moves would be lost."""
        open_game = self.open_game
        if open_game is not None and open_game.unsaved:
            open_game.save_again()
        if open_game is None or not open_game.unsaved:
            then()
            return True
        buttons = {"Save elsewhere…": self.files.ask_save_as, "Leave without saving": then}
        self.post(Message("This game is not saved. Its latest moves would be lost.", None, "", buttons, True))
        return False

    def quit(self) -> bool:
        return self.unless_unsaved(self.close)

    def close(self) -> None:
        self.monitors.remember()
        self._leave()
        for name in list(self._dialogs):
            self.close_dialog(name)
        self.preferences.sync()
        windows, self.monitors.windows = self.windows, []
        for window in windows:
            window.close()
            window.deleteLater()
        self.deleteLater()

    def fill_windows(self) -> None:
        edges = (Qt.Edge.RightEdge, Qt.Edge.LeftEdge)
        for window in self.windows:
            window.empty()
        for window, side, facing in zip(self.windows, self.monitors.sides(), edges, strict=False):
            self.commands.fill(window)
            if self.open_game is None:
                window.present(StartScreen(self, starting=not window.isVisible()))
            else:
                self.open_game.fill(window, side, facing)
        if self.keyboard.side not in self.monitors.sides():
            self.keyboard.give("")
        self.retitle()
        self.commands.refresh()

    def retitle(self) -> None:
        for window in self.windows:
            window.setWindowTitle(self.open_game.title(window.side) if self.open_game else TITLE)

    # Notices and dialogs

    def post(self, message: Message) -> None:
        """Show a notice to whoever last clicked."""
        self.active_window.notice.post(message)

    def report(self, error: BaseException) -> None:
        """An error in drawing would come again with every frame, so a repeat waits a while."""
        if repr(error) == self._last_error[0] and time.monotonic() < self._last_error[1] + 5:
            return
        self._last_error = (repr(error), time.monotonic())
        text = explain(error)
        if self.windows:
            self.post(Message(text, grave=True))

    def open_dialog(self, name: str, make: Callable[[], D], anew: bool = False) -> D:
        """Show a dialog, or raise it if it is open already."""
        if anew or self.dialog(name) is None:
            self.close_dialog(name)
            self._dialogs[name] = make()
        dialog = self._dialogs[name]
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()
        return cast(D, dialog)

    def dialog(self, name: str) -> QDialog | None:
        dialog = self._dialogs.get(name)
        return dialog if dialog is not None and shiboken6.isValid(dialog) and dialog.isVisible() else None

    def close_dialog(self, name: str) -> None:
        if (dialog := self.dialog(name)) is not None:
            dialog.close()
        self._dialogs.pop(name, None)

    def manual(self) -> Manual:
        from ufr_desktop.ui.screens.manual import Manual

        return self.open_dialog("manual", lambda: Manual(self.active_window))

    def about(self) -> None:
        from ufr_desktop.ui.screens.about import About

        self.open_dialog("about", lambda: About(self.active_window))

    def show_rule(self, rule: str) -> None:
        self.manual().open_rule(rule)

    def help(self) -> None:
        """The rule that a notice cites, or else the players' guide."""
        cited = [it.notice.message.rule for it in self.windows if it.notice.message]
        if any(cited):
            self.show_rule(max(cited))
        else:
            self.manual()

    def _open_first(self, game: Path) -> None:
        try:
            self.files.open(game)
        finally:
            if self.open_game is None:
                self.fill_windows()

    def _leave(self) -> None:
        open_game, self.open_game = self.open_game, None
        for window in self.windows:
            window.notice.dismiss()
            window.empty()
        self.close_dialog("file")
        if open_game is not None:
            open_game.close()
