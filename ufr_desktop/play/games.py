"""The games that can be played and saved. Each is imported only when it is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ufr_desktop.core.game import Computer
from ufr_desktop.storage.errors import Unsound

CRAYON = "crayon"
DE18 = "18de"


@dataclass(frozen=True)
class Game:
    """What a session, the ledger and the commands need to know about a game."""

    state: Any  # its type
    packs: Any  # the type of the board packs that a save embeds
    rules: Callable[[Any], Any]  # from the packs: `core.game.Rules`, with `start` and `validate` too
    computer: Callable[[str], Computer[Any, Any]]  # by level
    players: Callable[[Any], tuple[str, ...]]  # these read a state
    round: Callable[[Any], int | str]
    winners: Callable[[Any], tuple[int, ...]]
    seed: Callable[[Any], int]
    standings: Callable[[Any, Any], dict[str, Any]]  # from the rules and a state, as `ufr show` gives them
    actor: str  # what the ledger calls a player
    table_realm: str = ""  # the realm of an event that concerns the whole table
    fixtures: Callable[[Any], tuple[object, ...]] = lambda rules: ()  # the boards that every view holds


def _crayon() -> Game:
    from ufr_desktop.play.crayon_game import GAME

    return GAME


def _de18() -> Game:
    from ufr_desktop.play.de18_game import GAME

    return GAME


GAMES: dict[str, Callable[[], Game]] = {CRAYON: _crayon, DE18: _de18}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise Unsound(f"it is a game of {name[:40]!r}, which this program does not play")
    return GAMES[name]()
