"""The Table menu: hosting, joining, and the talk of a shared game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

if TYPE_CHECKING:
    from ufr_desktop.ui.windows.network_play import NetworkPlay
    from ufr_desktop.ui.windows.shared_windows import SharedWindows


class TableMenu:
    def __init__(self, network: NetworkPlay, add: Callable[..., QAction]) -> None:
        """`add` makes an action of a text, what it does, its keys and its tip."""
        self._network = network

        def at_table(run: Callable[[SharedWindows], object]) -> Callable[[], object]:
            return lambda: network.table and run(network.table)

        self.host = add("&Host…", network.host, "", "Open this game to people at other computers")
        self.join = add("&Join…", network.join, "Ctrl+J", "Take a seat at somebody else's table")
        self.lobby = add("Seats and &Invitations…", at_table(lambda table: table.show_lobby()), "Ctrl+I")
        self.say = add("&Say Something", at_table(lambda table: table.start_saying()), "F2")
        self.chat = add("&Chat…", at_table(lambda table: table.show_chat()))
        self.stop_hosting = add("S&top Hosting", network.stop_hosting, "", "Go on at this screen alone")
        self.entries = [self.host, self.join, None, self.lobby, self.say, self.chat, None, self.stop_hosting]

    def enabled(self) -> dict[QAction, bool]:
        shared = self._network.shared
        return dict.fromkeys((self.lobby, self.say, self.chat), shared is not None) | {
            self.host: shared is None,
            self.stop_hosting: shared is not None and shared.hosted is not None,
        }
