"""`ufr bench`: every benchmark, each beside its baseline from the same run."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import msgspec
from tqdm import tqdm

from ufr_desktop.bench import club, de18, network, packs, saves, search, thinking
from ufr_desktop.bench.measuring import Figure
from ufr_desktop.ui.display import require_qt


def _frames() -> dict[str, Figure]:
    from ufr_desktop.bench import frames  # it loads Qt

    return frames.figures()


def _editor() -> dict[str, Figure]:
    from ufr_desktop.bench import editor  # it loads Qt

    return editor.figures()


GROUPS: dict[str, Callable[[], dict[str, Figure]]] = {
    "search": search.figures,
    "frames": _frames,
    "editor": _editor,
    "saves": saves.figures,
    "thinking": thinking.figures,
    "packs": packs.figures,
    "club": club.figures,
    "network": network.figures,
    "18de": de18.figures,
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only", action="append", choices=GROUPS, help="run this group alone; may be repeated"
    )
    parser.add_argument(
        "--export", action="append", type=Path, help="measure 18DE on this 18xx.games export; may be repeated"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if {"frames", "editor"} & set(args.only or GROUPS):
        require_qt()
    figures: dict[str, Figure] = {}
    for group in tqdm(args.only or GROUPS, unit="group", disable=None, leave=False):
        figures |= de18.figures(args.export or ()) if group == "18de" else GROUPS[group]()
    if args.json:
        print(json.dumps(msgspec.to_builtins(figures)))
        return 0
    print(f"{'':22}{'ours':>10}{'baseline':>10}{'ratio':>8}")
    for name, figure in figures.items():
        ratio = f"{figure.ours / figure.baseline:.2f}" if figure.baseline else ""
        print(f"{name:22}{figure.ours:10.2f}{figure.baseline:10.2f}{ratio:>8}  {figure.unit}: {figure.about}")
    return 0
