"""18DE, as a session sees it."""

from typing import Any

from ufr_desktop.core.game import Computer
from ufr_desktop.de18 import score
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import State
from ufr_desktop.play.games import Game


def computer(level: str) -> Computer[Any, Any]:
    from ufr_desktop.bots import de18  # only a process that thinks needs the planners

    return de18.computer(level)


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
    standings=lambda game, state: {"players": score.cash_and_value(state)},
    actor="actor",
)
