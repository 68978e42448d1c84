"""Telling a player who is away that the game waits for them, at an address that the server's owner set."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network.hosting.table import SharedTable
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.seats import SeatId

_SETTLE = 2.0  # seconds for Ready turns and standing orders to be played first

Post = Callable[[str, str, str], object]  # the address, a title and a text


def check_address(address: str) -> None:
    if not _apprise().add(address):
        raise BadInput("apprise does not know that kind of address. Its manual lists those that it does.")


def post_notice(address: str, title: str, text: str) -> None:
    _postman().submit(_send, address, title, text)


class TurnNotices:
    """Each seat is told once of each turn and each motion, and only of what a spectator may know."""

    def __init__(self, loop: Loop, table: SharedTable, post: Post = post_notice) -> None:
        self._loop, self._table, self._post = loop, table, post
        self._due = False

    def look_soon(self) -> None:
        if not self._due and any(key.notices for key in self._table.keys.stored.seats):
            self._due = True
            self._loop.call_later(_SETTLE, self._look)

    def _look(self) -> None:
        self._due, table = False, self._table
        for seat, key in table.keys.seats.items():
            mark, text = self._news_for(seat)
            if key.notices and mark and mark != key.noticed:
                with suppress(BadInput):  # if it cannot be noted, it would be sent again and again
                    table.keys.put(replace(key, noticed=mark))
                    if table.seating.caller_at(seat) is None:
                        self._post(key.notices, table.lobby.title, text)

    def _news_for(self, seat: SeatId) -> tuple[str, str]:
        table = self._table
        session, motion = table.session, table.consent.motion
        if session.decision is None:
            return "over", "The game is over."
        if motion and seat in motion.waiting:
            return f"motion {motion.id}", motion.text
        if seat in table.holding_up:
            text = f"It is your turn, {table.seating.name(seat)}, in round {session.round}."
            return f"turn {session.decisions[seat].turn}", text
        return "", ""


def _apprise() -> Any:
    try:
        import apprise
    except ImportError:
        raise BadInput('Notices need apprise: pip install "ultimate-fantasy-rails[notices]".') from None
    logging.getLogger("apprise").disabled = True  # an address may hold a password
    return apprise.Apprise()


@cache
def _postman() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(2, "ufr-notices")


def _send(address: str, title: str, text: str) -> None:
    try:
        sender = _apprise()
        problem = (
            "" if sender.add(address) and sender.notify(text, title, body_format="text") else "It failed."
        )
    except BadInput as error:
        problem = str(error)
    if problem:
        logging.getLogger(__name__).warning("A notice of the game %r was not sent. %s", title, problem)
