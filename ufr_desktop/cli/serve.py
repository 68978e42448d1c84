"""`ufr serve`: hosts games with no window, until it is stopped."""

import argparse
import asyncio
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ufr_desktop.cli.batch import whole_number
from ufr_desktop.cli.seat_keys import change_seats
from ufr_desktop.cli.show import plain
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import real_path
from ufr_desktop.network.addresses import LOOPBACK, USUAL_PORT, is_loopback, who_can_reach
from ufr_desktop.network.hosting.door import Door
from ufr_desktop.network.hosting.server import GameServer, ServedGame
from ufr_desktop.network.invitation import is_host
from ufr_desktop.storage.errors import InUse

_LOOK_EVERY = 5.0  # seconds, for new games in the folder
_OPEN_FILES = 8192


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", type=Path, metavar="GAME.ufr|FOLDER", help="a saved game, or a folder of them")
    add(
        "--listen",
        type=_host,
        default=LOOPBACK,
        metavar="ADDRESS",
        help="0.0.0.0 is every network of this machine (default: this machine alone)",
    )
    add(
        "--port",
        type=whole_number(0, 65535),
        metavar="N",
        help=f"default: the one used before, or {USUAL_PORT}; 0 is the one used before, or any",
    )
    add(
        "--address",
        type=_host,
        action="append",
        default=[],
        metavar="NAME",
        help="what invitations call this machine, if guests know it by a name or through a router",
    )
    add("--json", action="store_true", help="print one line of JSON for each game")
    change = parser.add_argument_group("to change a seat of a game that is not being served, and exit")
    about = "SEAT is COMPANY or COMPANY/REALM. It gets a new invitation, or a computer player of that level"
    change.add_argument("--hand-on", action="append", default=[], metavar="SEAT[=LEVEL]", help=about)
    about = "tell its player of their turn at that apprise address; with none, stop"
    change.add_argument("--notify", action="append", default=[], metavar="SEAT=[ADDRESS]", help=about)


def run(args: argparse.Namespace) -> int:
    if args.hand_on or args.notify:
        change_seats(args.games, args.hand_on, args.notify)
        return 0
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _allow_many_files()
    with closing(asyncio.SelectorEventLoop()) as loop:
        server = GameServer(loop)
        try:
            _serve(loop, server, args)
        finally:
            if told := server.close():
                with suppress(TimeoutError):
                    loop.run_until_complete(asyncio.wait_for(asyncio.wrap_future(told, loop=loop), 5))
    return 0


def _serve(loop: asyncio.AbstractEventLoop, server: GameServer, args: argparse.Namespace) -> None:
    folder = _Folder(server, args.games) if args.games.is_dir() else None
    games = list(folder.new_games()) if folder else [server.load(args.games)]
    if folder and not games:
        raise BadInput(f"{args.games} holds no game that can be served. `ufr new` sets one up.")
    door = server.listen(args.listen, args.port, args.address)

    def start(game: ServedGame) -> None:
        before = game.table.keys.stored.port
        server.start(game)
        if before not in (0, door.port):
            _warn(f"{game.path} was last on port {before}. Its players need the new invitations.")
        described = _described(door, game)
        print(json.dumps(described) if args.json else _in_words(described), flush=True)

    def look_again(folder: _Folder) -> None:
        loop.call_later(_LOOK_EVERY, look_again, folder)
        for game in folder.new_games():
            start(game)

    def stop(*_: object) -> None:
        loop.call_soon_threadsafe(loop.stop)

    def wake() -> None:  # Windows delivers Ctrl+C only to a loop that wakes
        loop.call_later(1, wake)

    handlers = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        for game in games:
            start(game)
        advice = " `--listen 0.0.0.0` opens it to others." if is_loopback(args.listen) else ""
        reach = who_can_reach((args.listen,) if advice else door.hosts, door.port)
        print(f"{reach}{advice} Ctrl+C stops it.", file=sys.stderr, flush=True)
        if folder:
            loop.call_later(_LOOK_EVERY, look_again, folder)
        wake()
        loop.run_forever()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


class _Folder:
    """A game that cannot be opened is named once, and tried again when it has changed or is free."""

    def __init__(self, server: GameServer, path: Path) -> None:
        self._server, self._path = server, path
        self._failed: dict[Path, tuple[int, int] | None] = {}

    def new_games(self) -> Iterator[ServedGame]:
        served = {game.table.session.path for game in self._server.games}
        for path in sorted(self._path.glob("[!.]*.[uU][fF][rR]")):
            with suppress(OSError):
                stamp = path.stat().st_mtime_ns, path.stat().st_size
                if real_path(path) not in served and stamp != self._failed.get(path):
                    yield from self._opened(path, stamp)

    def _opened(self, path: Path, stamp: tuple[int, int]) -> Iterator[ServedGame]:
        try:
            yield self._server.load(path)
        except BadInput as error:
            if path not in self._failed:
                _warn(error)
            self._failed[path] = None if isinstance(error, InUse) else stamp


def _described(door: Door, game: ServedGame) -> dict[str, Any]:
    table = game.table
    seats = [
        {
            "company": table.session.players[seat.player],
            "realm": seat.side,
            "name": table.seating.name(seat),
            "invitation": door.invitation(table, seat).link,
        }
        for seat in table.session.people
    ]
    return {"game": str(game.path), "seats": seats, "watch": door.invitation(table, None).link}


def _in_words(described: dict[str, Any]) -> str:
    lines = [described["game"]]
    for seat in described["seats"]:
        label = "/".join(filter(None, (seat["company"], seat["realm"])))
        person = "" if seat["name"] == seat["company"] else f" ({seat['name']})"
        lines.append(f"  {label}{person}: {seat['invitation']}")
    return "\n".join(map(plain, [*lines, f"  To watch: {described['watch']}"]))


def _warn(problem: object) -> None:
    print(f"ufr: {plain(problem)}", file=sys.stderr, flush=True)


def _host(text: str) -> str:
    host = text.strip().strip("[]").lower()
    if not is_host(host):
        raise argparse.ArgumentTypeError(f"{text!r} is not an IP address or a machine's name")
    return host


def _allow_many_files() -> None:
    """Each game holds two locks, and each guest a socket."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= now < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
