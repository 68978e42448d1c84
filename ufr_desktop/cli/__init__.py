"""The `ufr` command."""

from ufr_desktop.cli.commands import main

__all__ = ["main"]
