"""The one way to a host, for a window, a command or a test."""

from collections.abc import Callable
from typing import Protocol

from ufr_desktop.core.game import View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.bot_client import BotClient
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Reply, Update
from ufr_desktop.session.requests import Request


class Connection(Protocol[View, Orders]):
    def open(self, loop: Loop, receive: Callable[[Reply], object]) -> Update[View, Orders]:
        """Gives the game as it stands. All later replies go to `receive`, in order and one at a time."""

    def send(self, request: Request) -> None:
        """Its replies may come before this returns, or any time later."""

    def new_bot_client(self, loop: Loop) -> BotClient:
        """For long work on this connection's views, such as advice. It never reaches the host."""

    def close(self) -> None: ...
