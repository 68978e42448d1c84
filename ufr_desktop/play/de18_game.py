"""18DE, as a session sees it."""

from typing import Any

from ufr_desktop.core.game import Computer
from ufr_desktop.de18 import score
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import State
from ufr_desktop.play.games import Game


def computer(level: str) -> Computer[Any, Any]:
    from ufr_desktop.bots.de18 import computer as at_level  # only a process that thinks needs the planners

    return at_level(level)


def winners(state: State) -> tuple[int, ...]:
    names = score.winners(state)
    return tuple(seat for seat, player in enumerate(state.players) if player.name in names)


GAME = Game(
    state=State,
    packs=dict[str, None],
    rules=lambda packs: De18Game(),
    computer=computer,
    players=lambda state: tuple(player.name for player in state.players),
    round=lambda state: str(state.round),
    winners=winners,
    seed=lambda state: state.setup.seed,
    standings=lambda game, state: score.summary(state),
    actor="actor",
)
