"""A table's chat. It is kept beside the keys, so that no copy of the save holds what partners said."""

import time
from collections.abc import Collection
from contextlib import suppress

import msgspec

from ufr_desktop.core.errors import BadInput
from ufr_desktop.network import limits
from ufr_desktop.network.lobby import ChatLine, plain
from ufr_desktop.network.private import private_path, write_private
from ufr_desktop.session.seats import SeatId


class ChatBook:
    """Losing it loses no game, so a bad file is an empty one."""

    def __init__(self, table: str) -> None:
        self._file = f"chat-{table}.json"
        self._lines: list[ChatLine] = []
        with suppress(OSError, ValueError, RecursionError):
            self._lines = msgspec.json.decode(private_path(self._file).read_bytes(), type=list[ChatLine])

    def add(self, name: str, seat: SeatId | None, text: str, partner: bool = False) -> ChatLine:
        now = max(time.time(), 0)
        number = max(
            int(now * 1000), self._lines[-1].id + 1 if self._lines else 1
        )  # rises even if it is lost
        line = ChatLine(number, int(now), name, seat, plain(text, limits.CHAT_LETTERS), partner)
        self._lines = [*self._lines, line][-limits.CHAT_LINES :]
        with suppress(BadInput):
            write_private(self._file, msgspec.json.encode(self._lines))
        return line

    def lines_for(self, seats: Collection[SeatId], after: int = 0) -> list[ChatLine]:
        return [line for line in self._lines if line.id > after and may_hear(line, seats)]


def may_hear(line: ChatLine, seats: Collection[SeatId]) -> bool:
    return not line.partner or any(line.seat and seat.player == line.seat.player for seat in seats)
