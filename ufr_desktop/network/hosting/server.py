"""Many games behind one port, with no window. Every person's seat is a guest's."""

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path

from ufr_desktop.games.registry import open_session
from ufr_desktop.network.addresses import USUAL_PORT
from ufr_desktop.network.hosting.door import Door
from ufr_desktop.network.hosting.notices import TurnNotices
from ufr_desktop.network.hosting.table import SharedTable
from ufr_desktop.network.hosting.thinkers import ThinkerPool
from ufr_desktop.session import requests
from ufr_desktop.session.host.host import Host
from ufr_desktop.session.loop import Loop

_MOST_THINKERS = 4


class ServedGame:
    """Raises `BadInput`. It plays nothing until it is started."""

    def __init__(self, loop: Loop, path: Path, thinkers: ThinkerPool | None = None) -> None:
        self.path = path
        with ExitStack() as opened:
            session = opened.enter_context(open_session(path))
            host = Host(session, loop, thinker=(thinkers or ThinkerPool(1)).thinker)
            self.table = table = SharedTable(host)
            table.seating.invite(table.seating.own)
            opened.pop_all()
        self._notices = TurnNotices(loop, table)
        self._pace = 0.0

    def start(self) -> None:
        self.table.changed = self._changed
        self.table.start()
        self.table.carry_out(requests.Start(None))

    def close(self) -> None:
        self.table.host.close()

    def _changed(self) -> None:
        """Moves that nobody clicks go as slowly as the slowest player's window asks, and else at once."""
        self._notices.look_soon()
        pace = max((caller.pace for caller in self.table.seating.callers if caller.seats), default=0.0)
        if pace != self._pace:
            self._pace = pace
            self.table.carry_out(requests.SetPace(None, pace, False))


class GameServer:
    def __init__(self, loop: Loop) -> None:
        self.games: list[ServedGame] = []
        self._loop = loop
        self._thinkers = ThinkerPool(min(os.cpu_count() or 1, _MOST_THINKERS))
        self.door: Door | None = None

    def load(self, path: Path) -> ServedGame:
        """Raises `BadInput`."""
        game = ServedGame(self._loop, path, self._thinkers)
        self.games.append(game)
        return game

    def listen(self, address: str, port: int | None, names: Sequence[str] = ()) -> Door:
        """With no port, or 0, it goes back to the one that its games' invitations name."""
        before = Counter(game.table.keys.stored.port for game in self.games if game.table.keys.stored.port)
        if port:
            ports = [port]
        elif before:
            ports = [before.most_common(1)[0][0], 0]
        else:
            ports = [0] if port == 0 else [USUAL_PORT, 0]
        self.door = Door(self._loop, address, ports, names)
        return self.door

    def start(self, game: ServedGame) -> None:
        assert self.door is not None
        self.door.open(game.table)
        game.start()

    def close(self) -> Future[None] | None:
        closed = self.door.close() if self.door else None
        for game in self.games:
            game.close()
        return closed
