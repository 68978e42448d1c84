"""What either end of a connection may send. docs/network.md lists them."""

from collections.abc import Callable

MB = 1_000_000

GUEST_MESSAGE_BYTES = 64_000
HOST_MESSAGE_BYTES = 48 * MB
COPY_BYTES = 32 * MB
BACKLOG_BYTES = 8 * MB  # waiting for one slow guest

MESSAGES_A_SECOND = 100
MESSAGES_AT_ONCE = 400
COSTLY = 20  # a line of chat, a motion, a report or a copy counts as this many messages

SOCKETS = 900
SOCKETS_AN_ADDRESS = 300
STRANGERS_AN_ADDRESS = 40  # connections that have not yet said who they are
ARRIVALS_A_SECOND = 20  # from one address
ARRIVALS_AT_ONCE = 300
SPECTATORS = 40  # at one table
VISITORS = 24  # at one table, yet to be admitted
VISIT_SECONDS = 900.0
GREETING_SECONDS = 15.0
PING_SECONDS = 10.0  # an answer may take twice as long

SEATS = 16
ADDRESSES = 8
NAME_LETTERS = 40
CHAT_LETTERS = 500
CHAT_LINES = 300  # that a table keeps


class Allowance:
    """So much a second, saved up to at most `at_once`."""

    def __init__(self, a_second: float, at_once: float, clock: Callable[[], float]) -> None:
        self._a_second, self._at_once, self._clock = a_second, at_once, clock
        self._left, self._counted = at_once, clock()

    @property
    def full(self) -> bool:
        return self._top_up() == self._at_once

    def take(self, cost: float = 1) -> bool:
        if self._top_up() < cost:
            return False
        self._left -= cost
        return True

    def _top_up(self) -> float:
        now = self._clock()
        self._left = min(self._left + (now - self._counted) * self._a_second, self._at_once)
        self._counted = now
        return self._left
