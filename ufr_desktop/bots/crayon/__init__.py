"""Computer players for the crayon game, and the coach that shares their planning."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ufr_desktop.bots.crayon.levels import LEVELS, level_named

if TYPE_CHECKING:
    from ufr_desktop.bots.crayon.player import CrayonBot

__all__ = ["LEVELS", "computer"]


def computer(level: str) -> CrayonBot:
    from ufr_desktop.bots.crayon.player import CrayonBot  # the table uses parts of this package without it

    return CrayonBot(level_named(level))
