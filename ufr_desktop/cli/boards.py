"""`ufr boards`."""

import argparse
from pathlib import Path

import msgspec

from ufr_desktop.boards.pack import find_pack, load_board
from ufr_desktop.mapmaking.figures import board_figures
from ufr_desktop.mapmaking.redrafting import redraft


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("draft").add_argument("folder", type=Path)
    check = commands.add_parser("check")
    check.add_argument("pack")
    check.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> int:
    if args.command == "draft":
        redraft(args.folder)
    else:
        print(msgspec.json.encode(board_figures(load_board(find_pack(args.pack)))).decode())
    return 0
