"""The computer player of 18DE."""

from ufr_desktop.bots.de18.player import LEVELS, computer

__all__ = ["LEVELS", "computer"]
