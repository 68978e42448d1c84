"""What a guest has sent and the host has yet to answer. It never sends faster than the host allows."""

from collections.abc import Callable, Iterator

from ufr_desktop.network import limits
from ufr_desktop.network.limits import Allowance
from ufr_desktop.network.messages import Numbered, cost_of
from ufr_desktop.session.loop import Loop

_PAUSE = 0.05  # seconds


class Outbox:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._allowance = Allowance(0.8 * limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE / 2, loop.time)
        self._unanswered: dict[int, Numbered] = {}
        self._send: Callable[[Numbered], object] | None = None
        self._last = self._sent = 0
        self._pausing = False

    def __iter__(self) -> Iterator[Numbered]:
        return iter(list(self._unanswered.values()))

    def next_serial(self) -> int:
        self._last += 1
        return self._last

    def put(self, message: Numbered) -> None:
        self._unanswered[message.serial] = message
        self._flush()

    def answered(self, serial: int) -> Numbered | None:
        return self._unanswered.pop(serial, None)

    def connect(self, send: Callable[[Numbered], object] | None) -> None:
        """All that is unanswered goes again."""
        self._send, self._sent = send, 0
        self._flush()

    def _flush(self) -> None:
        for message in self:
            if self._send is None or self._pausing:
                return
            if message.serial <= self._sent:
                continue
            if self._allowance.take(cost_of(message)):
                self._sent = message.serial
                self._send(message)
            else:
                self._pausing = True
                self._loop.call_later(_PAUSE, self._go_on)

    def _go_on(self) -> None:
        self._pausing = False
        self._flush()
