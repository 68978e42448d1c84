"""Plays the toy game at a path until it is killed, printing each step once the session has confirmed it."""

import sys
from pathlib import Path

from tests.play import toy
from ufr_desktop.play import games
from ufr_desktop.play.session import Session
from ufr_desktop.storage import autosave

if __name__ == "__main__":
    games.GAMES["toy"] = toy.toy
    autosave.BACKUP_SECONDS = 0.02  # so that some kills fall during a backup
    path = Path(sys.argv[1])
    print(-1, flush=True)
    session = Session.open(path) if path.exists() else toy.new_toy(path)
    while True:
        assert session.trouble is None
        print(session.step, flush=True)
        toy.play(session, 1)
