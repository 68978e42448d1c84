"""`ufr [GAME.ufr|INVITATION]`: opens the window."""

import argparse
import builtins
import os
import sys
from pathlib import Path
from typing import NoReturn

from ufr_desktop.core.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a saved game to go on with, or an invitation to join"
    parser.add_argument("game", nargs="?", metavar="GAME.ufr|INVITATION", help=about)
    parser.add_argument("--two-monitors", action="store_true", help="open a window for each realm")


def run(args: argparse.Namespace) -> int:
    if args.game is not None and args.game.lstrip().lower().startswith("ufr://"):
        return open_window(two_monitors=args.two_monitors, invitation=args.game)  # Join names any fault
    game = None if args.game is None else Path(args.game)
    if game is not None and not game.is_file():
        raise BadInput(f"{game}: there is no such file or command. `ufr --help` lists the commands.")
    return open_window(game, args.two_monitors)


def open_window(
    game: Path | None = None, two_monitors: bool = False, lesson: str = "", invitation: str = ""
) -> int:
    """On that game, lesson or invitation, or with none on the start screen."""
    from ufr_desktop.ui.display import require_display

    require_display()
    # PySide's import hook reads the source of every later module, for a `__feature__` that none uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a busy thread for each core
    from ufr_desktop.ui import app

    return app.run(game, two_monitors, give_up, lesson, invitation)


def give_up(cause: str) -> NoReturn:
    """From inside Qt, through which no exception can pass."""
    from ufr_desktop.cli.no_console import show_failure

    print(f"ufr: {cause}", file=sys.stderr, flush=True)
    show_failure()
    os._exit(2)
