"""Keeps a guest's entry in its list of tables up to date, without writing at every step."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.joining.known import KnownTable, forget_table, known_id, known_tables, remember_table
from ufr_desktop.network.lobby import Lobby
from ufr_desktop.session.loop import Loop
from ufr_desktop.session.replies import Update

Sitting = tuple[list[Invitation], Lobby, Update[Any, Any]]

_EVERY = 20.0  # seconds


class Diary:
    def __init__(self, loop: Loop, sitting: Callable[[], Sitting | None]) -> None:
        self._loop, self._sitting = loop, sitting
        self._links: tuple[str, ...] = ()
        self._due = self._closed = False

    def last_step(self, invitations: Sequence[Invitation]) -> int | None:
        return next((table.step for table in _tables_with(invitations)), None)

    def note(self) -> None:
        """New invitations are written at once: nothing else holds them."""
        sitting = self._sitting()
        if sitting and self._links != tuple(invitation.link for invitation in sitting[0]):
            self._write()
        elif sitting and not self._due:
            self._due = True
            self._loop.call_later(_EVERY, self._write)

    def forget(self, invitations: Sequence[Invitation]) -> None:
        """They have ended."""
        self._closed = True
        for table in _tables_with(invitations, every=True):
            forget_table(table.id)

    def close(self) -> None:
        self._write()
        self._closed = True

    def _write(self) -> None:
        self._due, sitting = False, self._sitting()
        if sitting is None or self._closed:
            return
        invitations, lobby, update = sitting
        self._links, status = tuple(invitation.link for invitation in invitations), update.status
        seats = tuple(dict.fromkeys(status.names[seat.player] for seat in update.held))
        entry = KnownTable(
            *(known_id(invitations[0]), self._links, lobby.title, status.game, seats),
            *(status.round, status.last_step, status.finished, max(int(time.time()), 0)),
        )
        remember_table(entry)
        for table in _tables_with(invitations, every=True):
            if table.id != entry.id:
                forget_table(table.id)


def _tables_with(invitations: Sequence[Invitation], every: bool = False) -> list[KnownTable]:
    """Those that have any of these invitations or, with `every`, no other."""
    ids, enough = set(map(known_id, invitations)), all if every else any
    return [table for table in known_tables() if enough(known_id(one) in ids for one in table.invitations)]
