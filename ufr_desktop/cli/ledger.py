"""`ufr ledger`: every event of a saved game."""

import argparse
import io
import sys
from pathlib import Path

from ufr_desktop.play import ledger
from ufr_desktop.play.session import Session


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="GAME.ufr")
    parser.add_argument("--format", choices=("jsonl", "csv"), default="jsonl", help="default: jsonl")


def run(args: argparse.Namespace) -> int:
    session = Session.open(args.game, read_only=True)
    if args.format == "jsonl":
        ledger.write_jsonl(session, sys.stdout)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # CSV has its own line ends
        ledger.write_csv(session, sys.stdout)
    return 0
