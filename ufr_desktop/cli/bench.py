"""`ufr bench`: every benchmark, each beside its baseline from the same run."""

import argparse
import importlib
import json
from pathlib import Path

import msgspec
from tqdm import tqdm

from ufr_desktop.core.figure import Figure
from ufr_desktop.ui.shell.display import require_qt

# Each module has `figures()`.
GROUPS = {
    "search": "play.search_bench",
    "frames": "ui.bench",
    "saves": "play.bench",
    "thinking": "bots.crayon.bench",
    "packs": "mapmaking.scaling",
    "18de": "bots.de18.bench",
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
    if "frames" in (args.only or GROUPS):
        require_qt()
    figures: dict[str, Figure] = {}
    for group in tqdm(args.only or GROUPS, unit="group", disable=None, leave=False):
        given = [args.export] if group == "18de" and args.export else []
        figures |= importlib.import_module(f"ufr_desktop.{GROUPS[group]}").figures(*given)
    if args.json:
        print(json.dumps(msgspec.to_builtins(figures)))
        return 0
    print(f"{'':22}{'ours':>10}{'baseline':>10}{'ratio':>8}")
    for name, it in figures.items():
        ratio = f"{it.ours / it.baseline:.2f}" if it.baseline else ""
        print(f"{name:22}{it.ours:10.2f}{it.baseline:10.2f}{ratio:>8}  {it.unit}: {it.about}")
    return 0
