"""A connection to a host in this process, which holds every person's seat: hot-seat and two monitors."""

from collections.abc import Callable
from typing import Generic

from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.bot_client import BotClient, Bots, InlineBotClient, ProcessBotClient
from ufr_desktop.session.host.host import Host
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Reply, Update
from ufr_desktop.session.requests import Request


class LocalConnection(Generic[State, View, Action, Orders]):
    """`session.connection.Connection`. It owns the session, and starts a host for it on opening."""

    def __init__(self, session: Session[State, View, Action, Orders], *, think_inline: bool = False) -> None:
        self._session = session
        self._think_inline = think_inline
        self._close = session.close
        self.intercept: Callable[[Request], bool] = lambda request: False  # true if it has dealt with it

    def open(self, loop: Loop, receive: Callable[[Reply], object]) -> Update[View, Orders]:
        self.host = Host(self._session, loop, think_inline=self._think_inline)
        self._close = self.host.close
        self.client, update = self.host.connect(receive, None)
        return update

    def send(self, request: Request) -> None:
        if not self.intercept(request):
            self.host.receive(self.client, request)

    def new_bot_client(self, loop: Loop) -> BotClient:
        if self._think_inline:
            return InlineBotClient(loop)
        return ProcessBotClient(loop, Bots(self._session.game))

    def close(self) -> None:
        self._close()
