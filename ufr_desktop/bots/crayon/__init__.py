"""Computer players for the crayon game, and the coach that shares their planning."""

from ufr_desktop.bots.crayon.levels import LEVELS, level_named
from ufr_desktop.bots.crayon.player import CrayonBot

__all__ = ["LEVELS", "computer"]


def computer(level: str) -> CrayonBot:
    return CrayonBot(level_named(level))
