"""`ufr [GAME.ufr]`: opens the window."""

import argparse
import builtins
import gc
import os
import sys
from pathlib import Path
from typing import NoReturn

from ufr_desktop.core.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=Path, metavar="GAME.ufr", help="a saved game to go on with")
    parser.add_argument("--two-monitors", action="store_true", help="open a window for each realm")


def run(args: argparse.Namespace) -> int:
    if args.game is not None and not args.game.is_file():
        raise BadInput(f"{args.game}: there is no such file or command. `ufr --help` lists the commands.")
    return open_window(args.game, args.two_monitors)


def open_window(
    game: Path | None = None, two_monitors: bool = False, lesson: str = "", invitation: str = ""
) -> int:
    """On that game or lesson, or with neither on the start screen."""
    from ufr_desktop.ui.display import require_display

    if invitation:
        raise BadInput("The window cannot take a seat at another table. Add --computer LEVEL.")
    gc.set_threshold(20_000)  # Qt and the boards make many lasting objects, which need no searching
    require_display()
    # PySide's import hook reads the source of every later module, for a `__feature__` that none uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a busy thread for each core
    from ufr_desktop.ui import app

    return app.run(game, two_monitors, give_up, lesson)


def give_up(cause: str) -> NoReturn:
    """From inside Qt, through which no exception can pass."""
    from ufr_desktop.cli.no_console import show_failure

    print(f"ufr: {cause}", file=sys.stderr, flush=True)
    show_failure()
    os._exit(2)
