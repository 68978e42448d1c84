"""`ufr ledger`: every event of a saved game."""

import argparse
import io
import sys
from pathlib import Path

from ufr_desktop.games.registry import open_session
from ufr_desktop.session.host import ledger


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="GAME.ufr")
    parser.add_argument("--format", choices=("jsonl", "csv"), default="jsonl", help="default: jsonl")


def run(args: argparse.Namespace) -> int:
    session = open_session(args.game, read_only=True)
    if args.format == "jsonl":
        ledger.write_jsonl(session.game, session.events(), sys.stdout)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # CSV has its own line ends
        ledger.write_csv(session.game, session.events(), sys.stdout)
    return 0
