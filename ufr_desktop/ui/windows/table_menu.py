"""The Table menu: hosting, joining, and the talk of a shared game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

if TYPE_CHECKING:
    from ufr_desktop.ui.windows.network_play import NetworkPlay


class TableMenu:
    def __init__(self, network: NetworkPlay, add: Callable[..., QAction]) -> None:
        """`add` makes an action of a text, what it does, its keys and its tip."""
        self._network = network
        self.host = add("&Host…", network.host, "", "Open this game to people at other computers")
        self.join = add("&Join…", network.join, "Ctrl+J", "Take a seat at somebody else's table")
        self.lobby = add(
            "Seats and &Invitations…", lambda: network.table and network.table.show_lobby(), "Ctrl+I"
        )
        self.say = add("&Say Something", lambda: network.table and network.table.start_saying(), "F2")
        self.chat = add("&Chat…", lambda: network.table and network.table.show_chat())
        self.stop_hosting = add("S&top Hosting", network.stop_hosting, "", "Go on at this screen alone")
        self.entries = [self.host, self.join, None, self.lobby, self.say, self.chat, None, self.stop_hosting]

    def enabled(self) -> dict[QAction, bool]:
        shared = self._network.shared
        return dict.fromkeys((self.lobby, self.say, self.chat), shared is not None) | {
            self.host: shared is None,
            self.stop_hosting: shared is not None and shared.hosted is not None,
        }
