"""`ufr picture`: draws a saved game without a display."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Path, metavar="GAME.ufr")
    parser.add_argument("out", type=Path, metavar="OUT.png")
    views = ["table", "iron-dragon", "eurorails", "map"]
    parser.add_argument(
        "--view", choices=views, default="table", help="the window, or one board (18DE has a map)"
    )
    parser.add_argument(
        "--step", type=int, metavar="N", help="the position after this step; the last by default"
    )
    parser.add_argument(
        "--width", type=int, metavar="PIXELS", help="1920 for the window and 2400 for a board by default"
    )


def run(args: argparse.Namespace) -> int:
    from ufr_desktop.ui.display import require_qt

    require_qt()
    from ufr_desktop.ui.headless import draw_save

    draw_save(args.game, args.out, args.view, args.step, args.width)
    return 0
