"""What a shared game adds to the windows: the rows above it, the chat strip below, and its dialogs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from ufr_desktop.ui.message import Message
from ufr_desktop.ui.network import seat_words
from ufr_desktop.ui.network.chat import ChatDialog, ChatStrip
from ufr_desktop.ui.network.lobby_dialog import LobbyDialog
from ufr_desktop.ui.network.matters import MatterRows, TableHooks, matters
from ufr_desktop.ui.network.shared_game import SharedGame
from ufr_desktop.ui.network.since import SinceDialog, missed
from ufr_desktop.ui.windows.window import Window
from ufr_desktop.ui.windows.window_set import WindowSet


class SharedWindows(QObject):
    def __init__(
        self,
        shared: SharedGame,
        window_set: WindowSet,
        leave: Callable[[], object],
        open_file: Callable[[Path], object],
    ) -> None:
        super().__init__(shared)
        self.shared = shared
        self._window_set = window_set
        self._hooks = TableHooks(self.show_lobby, leave, open_file)
        shared.rejoined.connect(self._rejoined)

    def dress(self, window: Window) -> None:
        assert window.content is not None
        shared, chat = self.shared, partial(self.show_chat, window.side)
        window.put_on_top(MatterRows(shared, partial(matters, shared, self._hooks)))
        window.put_at_bottom(ChatStrip(shared, window.side, window.content, self.show_lobby, chat))

    def greet(self) -> None:
        """A guest who has been here before reads what they missed. A new one is told their seat."""
        shared = self.shared
        assert shared.guest is not None
        seen, held = shared.guest.since, shared.gathering.held
        if seen is not None and missed(shared.controller, seen):
            self.show_since(seen)
        elif seen is None:
            part = f"You play {seat_words.seats_name(shared.lobby, held)}" if held else "You are watching"
            self._window_set.post(Message(f"{part}. {' · '.join(shared.lobby.rules)}"))

    def show_lobby(self) -> None:
        self._window_set.open_dialog("lobby", partial(LobbyDialog, self.shared))

    def show_chat(self, side: str | None = None) -> None:
        side = self._window_set.active.side if side is None else side
        self._window_set.open_dialog("chat", partial(ChatDialog, self.shared, side))

    def show_since(self, seen: int) -> None:
        self._window_set.open_dialog("since", partial(SinceDialog, self.shared.controller, seen), anew=True)

    def start_saying(self) -> None:
        if strip := self._window_set.active.findChild(ChatStrip):
            strip.say.setFocus()

    def close(self) -> None:
        for name in ("lobby", "chat", "since"):
            self._window_set.close_dialog(name)
        self.shared.close()

    def _rejoined(self, seen: int) -> None:
        if missed(self.shared.controller, seen):
            buttons = {"Read what happened": partial(self.show_since, seen)}
            text = "You are back at the table, and the game has gone on."
            self._window_set.post(Message(text, buttons=buttons, passing=True))
