"""Finds the command that was asked for and runs it. Only that command's module is imported."""

import argparse
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ufr_desktop import __version__
from ufr_desktop.core.errors import BadInput

# Each module has `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "learn": ("learn", "open a lesson, or list them"),
    "new": ("new", "set up a game with a person in every seat"),
    "simulate": ("simulate", "let computer players play whole games"),
    "serve": ("serve", "host games for guests on other computers, with no window"),
    "join": ("join", "take a seat at somebody else's table"),
    "show": ("show", "print a saved game's standings"),
    "ledger": ("ledger", "print every event of a saved game"),
    "picture": ("picture", "draw a saved game as a PNG file"),
    "boards": ("boards", "list, check, start, draft and import board packs"),
    "bench": ("bench", "run the benchmarks"),
    "18de": ("de18", "set up, replay and simulate games of 18DE"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run `ufr` with these arguments and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        module, about = COMMANDS[name]
        parser = argparse.ArgumentParser(prog=f"ufr {name}", description=about)
    else:
        module, parser = "window", _window_parser()
    gc.set_threshold(20_000)  # Qt, boards and planners make many lasting objects, which need no searching
    command = importlib.import_module(f"ufr_desktop.cli.{module}")
    command.configure(parser)
    try:
        status: int = command.run(parser.parse_args(words))
    except SystemExit as stop:
        return int(stop.code or 0)
    except BadInput as error:
        print(f"ufr: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        if error.errno != errno.EPIPE and (sys.platform, error.errno) != ("win32", errno.EINVAL):
            raise
        # The reader has had enough, as with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _window_parser() -> argparse.ArgumentParser:
    others = "\n".join(f"  ufr {name:<10}{about}" for name, (_, about) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="ufr",
        description="Ultimate Fantasy Rails. With no command, opens the window.",
        epilog=f"commands, each with its own --help:\n{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    credits = "An unofficial fan program. Iron Dragon and EuroRails were published by Mayfair Games."
    parser.add_argument(
        "--version", action="version", version=f"Ultimate Fantasy Rails {__version__}\n{credits}"
    )
    return parser
