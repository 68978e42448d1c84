"""One laptop of `test_long_namespaces.py`. It uses multicast, so it runs only in that test's namespaces."""

import sys
from pathlib import Path

import psutil

from tests.network.tables import Room
from ufr_desktop.network.discovery import NearbyTables


def host(room, path):
    screen = room.host(Path(path))
    print(screen.gathering.reach, flush=True)
    room.until(lambda: screen.gathering.knocks, 120)
    (knock,) = screen.gathering.knocks
    print(knock.phrase, flush=True)
    screen.gathering.admit(knock.id)
    room.until(lambda: screen.gathering.chat)
    screen.gathering.close()
    room.beside(sys.stdin.read)


def visit(room):
    nearby = NearbyTables(room.loop, lambda: None)
    room.until(lambda: nearby.tables, 120)
    (table,) = nearby.tables
    screen = room.call(table.address, "Dora")
    screen.gathering.knock([next(row.seat for row in table.lobby.seats if row.holder == "open")])
    room.until(lambda: screen.link.stage == "joined")
    print(table.lobby.title, screen.gathering.held[0].player, flush=True)
    screen.gathering.say(None, "hello")
    room.until(lambda: not nearby.tables)
    print(table.address.fingerprint, flush=True)


if __name__ == "__main__":
    assert all(name == "lo" or name.startswith("ufr") for name in psutil.net_if_addrs())
    (host if sys.argv[1:] else visit)(Room(), *sys.argv[1:])
