"""The program's windows and the game in them. The rules are not imported until a game is opened."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Qt, QTimer, QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from ufr_desktop.ui.errors import explain
from ufr_desktop.ui.message import Message
from ufr_desktop.ui.preferences import Preferences
from ufr_desktop.ui.screens.start import Opening, StartHooks, StartScreen
from ufr_desktop.ui.widgets.basic import busy, column, panel
from ufr_desktop.ui.widgets.theme import apply_theme
from ufr_desktop.ui.windows.files import Files
from ufr_desktop.ui.windows.keyboard import Keyboard
from ufr_desktop.ui.windows.learning import Learning
from ufr_desktop.ui.windows.menus import Commands
from ufr_desktop.ui.windows.monitors import Monitors
from ufr_desktop.ui.windows.network_play import NetworkPlay
from ufr_desktop.ui.windows.window import TITLE, Window, WindowHooks
from ufr_desktop.ui.windows.window_set import WindowSet

if TYPE_CHECKING:
    from ufr_desktop.games.launch import Launched
    from ufr_desktop.network.joining.guest import Guest
    from ufr_desktop.ui.controller import Controller
    from ufr_desktop.ui.screens.game_screen import GameScreen
    from ufr_desktop.ui.screens.setup.dialog import NewGameDialog
    from ufr_desktop.ui.windows.open_game import OpenGame

_IDLE_MS = 150  # time enough for the start screen's list of games to be painted


class WindowManager(QObject):
    def __init__(self, game: Path | None = None, lesson: str = "") -> None:
        """With a `game` or `lesson`, it opens as soon as the window is up, with no start screen."""
        super().__init__()
        apply_theme(cast(QApplication, QApplication.instance()))
        self.open_game: OpenGame | None = None
        self.preferences = Preferences()
        self.window_set = window_set = WindowSet()
        self._last_error = ("", 0.0)
        self.files = Files(window_set, self.preferences, self)
        self.files.moved.connect(self._retitle)
        self.learning = Learning(window_set, self.preferences, self)
        self.keyboard = Keyboard(window_set, self._game_key, self)
        self.monitors = Monitors(window_set, self.preferences, self._new_window, self._fill_windows, self)
        self.network = NetworkPlay(self, window_set, self.preferences, self)
        self.network.changed.connect(self._retitle)
        self.commands = Commands(
            self, window_set, self.preferences, self.files, self.monitors, self.keyboard, self
        )
        self.windows.append(self._new_window())
        if game is not None:
            self._begin_with(game.stem, partial(self.files.open, game))
        elif lesson:
            self._begin_with("the lesson", partial(self.learning.start, lesson))
        else:
            self._fill_windows()
        self.monitors.show()

    @property
    def controller(self) -> Controller | None:
        return self.open_game.controller if self.open_game else None

    @property
    def game_screen(self) -> GameScreen | None:
        return self.open_game.game_screen if self.open_game else None

    @property
    def windows(self) -> list[Window]:
        return self.window_set.windows

    # Games

    def new_game(self, game: str, play: Callable[[Launched], object] | None = None) -> NewGameDialog:
        """The new game goes to `play`, or else straight on the table."""
        from ufr_desktop.ui.games import new_game_dialog
        from ufr_desktop.ui.screens.setup.dialog import SetupHooks

        hooks = SetupHooks(
            self.preferences, self.monitors, self.window_set.show_rule, self.unless_unsaved, play or self.play
        )
        return self.window_set.open_dialog(f"new {game}", partial(new_game_dialog, game, hooks), bool(play))

    def quick_game(self) -> None:
        with busy():
            from ufr_desktop.ui.screens.title.quick_game import launch_quick_game

            self.play(launch_quick_game(self.preferences))

    def play(self, launched: Launched, guest: Guest | None = None) -> None:
        """Put a game on the table, in place of any other."""
        from ufr_desktop.ui.windows.open_game import OpenGame

        try:
            open_game = OpenGame(launched, self.preferences, self.window_set, self.files)
        except Exception:
            launched.connection.close()
            raise
        self._leave()
        self.open_game = open_game
        self.learning.take_up(open_game.game_screen)
        self.network.take_up(open_game, guest)
        self.keyboard.follow(open_game.controller.chairs)
        open_game.controller.status_changed.connect(self.commands.refresh)
        self.monitors.game_sides = [side.key for side in open_game.game_screen.sides]
        self.monitors.arrange()
        open_game.controller.start()
        if launched.notice:
            self.window_set.post(Message(launched.notice))
        else:
            self.network.greet(open_game)

    def open_url(self, url: QUrl) -> None:
        """A saved game, or an invitation."""
        if url.isLocalFile():
            self.files.open(Path(url.toLocalFile()))
        else:
            self.network.join_with(url.toString())

    def close_game(self) -> None:
        self.unless_unsaved(self.leave_game)

    def leave_game(self) -> None:
        self._leave()
        self.monitors.arrange()

    def unless_unsaved(self, then: Callable[[], object]) -> bool:
        """Do something that drops the open game, but first ask if moves would be lost or guests left."""
        open_game = self.open_game
        if open_game is not None and open_game.unsaved:
            open_game.save_again()
        if open_game is None or not open_game.unsaved:
            return self.network.unless_stranding("Close the table", then)
        buttons = {"Save elsewhere…": self.files.ask_save_as, "Leave without saving": then}
        self.window_set.post(
            Message("This game is not saved. Its latest moves would be lost.", None, "", buttons, True)
        )
        return False

    def quit(self) -> bool:
        return self.unless_unsaved(self.close)

    def close(self) -> None:
        self.monitors.remember()
        self._leave()
        self.window_set.close()
        self.preferences.sync()
        self.deleteLater()

    def report(self, error: BaseException) -> None:
        """An error in drawing would come again with every frame, so a repeat waits a while."""
        if repr(error) == self._last_error[0] and time.monotonic() < self._last_error[1] + 5:
            return
        self._last_error = (repr(error), time.monotonic())
        text = explain(error)
        if self.windows:
            self.window_set.post(Message(text, grave=True))

    def _begin_with(self, name: str, open_it: Callable[[], object]) -> None:
        def begin() -> None:
            try:
                open_it()
            finally:
                if self.open_game is None:
                    self._fill_windows()

        self.windows[0].present(Opening(name, begin))

    def _leave(self) -> None:
        open_game, self.open_game = self.open_game, None
        self.learning.take_up(None)
        self.monitors.game_sides = []
        self.keyboard.follow(None)
        for window in self.windows:
            window.notice.dismiss()
            window.empty()
        self.window_set.close_dialog("file")
        self.network.unshare()
        if open_game is not None:
            open_game.close()

    # Windows

    def _new_window(self) -> Window:
        hooks = WindowHooks(self.window_set.show_rule, self.keyboard.route, self._may_close, self.files.open)
        return Window(self.preferences, hooks)

    def _may_close(self, window: Window) -> bool:
        if window not in self.windows:
            return True
        if self.monitors.two:
            self.monitors.give_up(window)
            return True
        return self.quit()

    def _game_key(self, side: str, event: QKeyEvent) -> bool:
        if event.text() == "?":
            self.learning.explain(side)
            return True
        return self.open_game is not None and self.open_game.key(side, event)

    def _fill_windows(self) -> None:
        edges = (Qt.Edge.RightEdge, Qt.Edge.LeftEdge)
        for window in self.windows:
            window.empty()
        for window, side, facing in zip(self.windows, self.monitors.sides(), edges, strict=False):
            self.commands.fill(window)
            if self.open_game is None:
                self._show_start(window)
            else:
                self._show_game(self.open_game, window, side, facing)
        if self.keyboard.side not in self.monitors.sides():
            self.keyboard.give("")
        self._retitle()
        self.commands.refresh()

    def _show_start(self, window: Window) -> None:
        hooks = StartHooks(
            new_game=self.new_game,
            learn=self.learning.choose,
            edit_board=self.files.ask_board,
            quick_game=self.quick_game,
            open_file=self.files.open,
            ask_open=self.files.ask_open,
            help=self.window_set.help,
            host=self.network.host,
            join=self.network.join,
            known_tables=self.network.known_tables,
        )
        start = StartScreen(hooks, window)
        start.started.connect(self._use_idle_time)
        window.present(start)

    def _show_game(self, open_game: OpenGame, window: Window, side: str, facing: Qt.Edge) -> None:
        from ufr_desktop.ui.seating.seat_bar import SeatBar
        from ufr_desktop.ui.windows.bars import Controls, ReplayBar, TroubleBar

        content = open_game.game_screen.half(side, facing) if side else open_game.game_screen.whole()
        trouble = TroubleBar(open_game, self.files.ask_save_as)
        replay = ReplayBar(open_game, self.files.ask_branch)
        seats = SeatBar(open_game.game_screen, side)
        above = panel(column(trouble, seats, spacing=0))
        window.present(content, side, Controls(open_game, side, self.commands, self.keyboard), above, replay)
        seats.refresh()
        above.show()
        trouble.refresh()
        replay.refresh()
        self.learning.dress(window)
        self.network.dress(window)

    def _retitle(self) -> None:
        for window in self.windows:
            title = self.open_game.title(window.side) if self.open_game else TITLE
            window.setWindowTitle(self.network.title(title, window.side))

    def _use_idle_time(self) -> None:
        QTimer.singleShot(_IDLE_MS, self, _import_networkx)


def _import_networkx() -> None:
    """Every game needs it, and it is slow to import, so that is done while a game is being chosen."""
    import networkx  # noqa: F401
