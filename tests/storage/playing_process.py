"""Plays the toy game at a path until it is killed, printing each step once the session has confirmed it."""

import sys
from pathlib import Path

from tests.session import toy
from ufr_desktop.games import registry
from ufr_desktop.games.registry import open_session
from ufr_desktop.storage import autosave

if __name__ == "__main__":
    registry.GAMES["toy"] = toy.Toy.stored
    autosave.BACKUP_SECONDS = 0.02  # so that some kills fall during a backup
    path = Path(sys.argv[1])
    print(-1, flush=True)
    session = open_session(path) if path.exists() else toy.new_toy(path)
    while True:
        assert session.trouble is None
        print(session.step, flush=True)
        toy.play(session, 1)
