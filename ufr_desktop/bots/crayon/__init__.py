"""Computer players for the crayon game, and the coach that shares their planning."""

from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.bots.crayon.player import CrayonBot
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed


def computer(level: str) -> CrayonBot:
    if level not in LEVELS:
        raise BadInput(f"There is no level {level!r}. The levels are {listed(LEVELS)}.")
    return CrayonBot(LEVELS[level])
