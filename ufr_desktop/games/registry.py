"""The games that can be played, by the name in a save. Each is imported only when it is wanted.

A file may hold any of them, so here, and only here, a game's own types are not known.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ufr_desktop.session.game import Game
from ufr_desktop.session.host.session import Session
from ufr_desktop.storage.errors import CorruptData

AnyGame = Game[Any, Any, Any, Any]
AnySession = Session[Any, Any, Any, Any]


def _crayon(packs: bytes) -> AnyGame:
    from ufr_desktop.games.crayon import Crayon

    return Crayon.stored(packs)


def _de18(packs: bytes) -> AnyGame:
    from ufr_desktop.games.de18 import De18

    return De18()


GAMES: dict[str, Callable[[bytes], AnyGame]] = {"crayon": _crayon, "18de": _de18}


def find_game(name: str, packs: bytes) -> AnyGame:
    """The game of that name, on the boards that a save holds."""
    if name not in GAMES:
        raise CorruptData(f"it is a game of {name[:40]!r}, which this program does not play")
    return GAMES[name](packs)


def open_session(path: Path, read_only: bool = False) -> AnySession:
    return Session.open(path, find_game, read_only)


def restore_session(damaged: Path) -> AnySession:
    return Session.restore(damaged, find_game)
