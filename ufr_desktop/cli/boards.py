"""`ufr boards`: everything that is done to a board pack, from starting one to printing it."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from ufr_desktop.boards.model import Board
from ufr_desktop.boards.packs.archive import ARCHIVE_SUFFIX, write_archive
from ufr_desktop.boards.packs.deck import Cards
from ufr_desktop.boards.packs.pack import Pack, load_board, pack_folder, read_as_typed, read_pack, write_pack
from ufr_desktop.boards.packs.problems import InvalidPack, Problem
from ufr_desktop.boards.packs.stray_keys import stray_key_warnings
from ufr_desktop.core.text import counted
from ufr_desktop.mapmaking import installed_packs
from ufr_desktop.mapmaking.checking import check_pack, playable_pack, require_playable
from ufr_desktop.mapmaking.copying import renamed
from ufr_desktop.mapmaking.deck_import import board_without_deck, read_deck_file
from ufr_desktop.mapmaking.event_places import missed_events
from ufr_desktop.mapmaking.figures import BoardFigures, board_figures
from ufr_desktop.mapmaking.importing import import_pack
from ufr_desktop.mapmaking.redrafting import redeal, redeal_events, redraft

_PACK = "a folder, a shared board's file, or else a name from `ufr boards list`"
_NEW_FOLDER = "a new or empty folder"


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")

    def command(
        name: str, action: Callable[[argparse.Namespace], None], about: str, has_json: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(action=action)
        if has_json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    command("list", _list, "list the bundled and installed packs", has_json=True)
    check = command("check", _check, "report every problem of a pack, and its figures", has_json=True)
    check.add_argument("pack", metavar="PACK", help=_PACK)
    new = command("new", _new, "start a pack as a copy of another")
    new.add_argument("folder", metavar="DIR", type=Path, help=_NEW_FOLDER)
    new.add_argument("--from", dest="pack", metavar="PACK", required=True, help=_PACK)
    new.add_argument("--name", help="the board's name (default: the folder's)")
    draft = command("draft", _draft, "rebuild a pack's mileposts, drawing and deck from its sketch")
    draft.add_argument("folder", metavar="DIR", type=Path, help="the folder that holds sketch.toml")
    draft.add_argument("--keep-deck", action="store_true", help="leave demands.csv as it is")
    deal = command("deal", _deal, "deal a pack a new deck, priced by its build costs")
    deal.add_argument("folder", metavar="DIR", type=Path, help="the pack's folder")
    events = command("events", _events, "deal a pack events of its own, in proportion to its deck")
    events.add_argument("folder", metavar="DIR", type=Path, help="the pack's folder")
    deck = command("deck", _deck, "read a demand deck from a spreadsheet file", has_json=True)
    deck.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV or xlsx: card, load, city, payoff")
    deck.add_argument("--board", metavar="PACK", required=True, help=_PACK)
    deck.add_argument(
        "--out", metavar="DIR", type=Path, help=f"write a pack with this deck into {_NEW_FOLDER}"
    )
    deck.add_argument("--sheet", help="the worksheet, if several hold a deck")
    importing = command("import", _import, "make a pack from a public transcription that you downloaded")
    importing.add_argument("source", metavar="SOURCE", type=Path, help="the download's folder")
    importing.add_argument("--out", metavar="DIR", type=Path, required=True, help=_NEW_FOLDER)
    install = command("install", _install, "copy a pack to where the new-game dialog finds it")
    install.add_argument(
        "folder", metavar="DIR", type=Path, help="the pack's folder, or a shared board's file"
    )
    remove = command("remove", _remove, "remove an installed pack, keeping its files aside")
    remove.add_argument("name", metavar="NAME", help="a name from `ufr boards list`")
    edit = command("edit", _edit, "open the board editor, on a new board if DIR does not exist")
    edit.add_argument("folder", metavar="DIR", type=Path, help="the pack's folder")
    for name, action, about, out in (
        ("picture", _picture, "draw a board with no game on it", "OUT.png"),
        ("print", _print, "lay a board out on several sheets, with its cards", "OUT.pdf"),
        ("share", _share, "write a pack as one file, which `install` takes", f"OUT{ARCHIVE_SUFFIX}"),
    ):
        output = command(name, action, about)
        output.add_argument("pack", metavar="PACK", help=_PACK)
        output.add_argument("out", metavar=out, type=Path)
        if name == "picture":
            output.add_argument("--width", type=int, metavar="PIXELS", help="2400 by default")
        if name == "print":
            output.add_argument("--paper", choices=("a4", "a3", "letter"), type=str.lower, default="a4")
            output.add_argument(
                "--spacing", type=float, default=10, metavar="MM", help="between mileposts (default 10)"
            )


def run(args: argparse.Namespace) -> int:
    args.action(args)
    return 0


def _list(args: argparse.Namespace) -> None:
    packs = installed_packs.list_packs()
    if args.json:
        _print_json(msgspec.to_builtins(packs, enc_hook=str))
        return
    _print_table(
        [
            (pack.key, pack.realm.label, pack.name, "bundled" if pack.bundled else pack.folder)
            if pack.realm
            else (pack.key, "?", "cannot be read; check it", pack.folder)
            for pack in packs
        ],
        ("Pack", "Realm", "Name", "Where"),
    )


def _check(args: argparse.Namespace) -> None:
    folder = pack_folder(args.pack)
    pack = read_pack(folder)
    problems = check_pack(pack, folder) + stray_key_warnings(read_as_typed(folder).files, folder)
    if not all(problem.warning for problem in problems):
        raise InvalidPack(problems)
    problems += missed_events(pack, folder)
    _report(problems)
    board = load_board(pack)
    figures = board_figures(board)
    if args.json:
        _print_json(msgspec.to_builtins(figures) | {"warnings": [str(problem) for problem in problems]})
    else:
        print(f"{board.name} ({board.realm.label} rules) can be played.")
        _print_figures(figures)


def _new(args: argparse.Namespace) -> None:
    folder = pack_folder(args.pack)
    pack = read_pack(folder)
    load_board(pack, folder)
    _write(renamed(pack, args.name or args.folder.resolve().name), args.folder)


def _draft(args: argparse.Namespace) -> None:
    _rewritten(args.folder, redraft(args.folder, args.keep_deck))


def _deal(args: argparse.Namespace) -> None:
    _rewritten(args.folder, redeal(args.folder))


def _events(args: argparse.Namespace) -> None:
    _rewritten(args.folder, redeal_events(args.folder))


def _rewritten(folder: Path, copy: Path | None) -> None:
    _describe(read_pack(folder), folder)
    if copy:
        print(f"The files that it replaced are kept in {copy}")


def _deck(args: argparse.Namespace) -> None:
    folder = pack_folder(args.board)
    pack = read_pack(folder)
    cards = read_deck_file(args.file, board_without_deck(pack, folder), args.sheet)
    if args.out:
        _write(installed_packs.pack_with_deck(args.file, pack, args.sheet), args.out, quietly=args.json)
    if args.json:
        _print_json(_demands(cards))
    elif not args.out:
        _print_table([tuple(row.values()) for row in _demands(cards)], ("Card", "Load", "City", "Payoff"))


def _import(args: argparse.Namespace) -> None:
    _write(require_playable(import_pack(args.source)), args.out)


def _install(args: argparse.Namespace) -> None:
    installed = installed_packs.install_pack(args.folder)
    pack = installed.pack
    _describe(read_pack(pack.folder), pack.folder, quietly=True)
    print(f"{pack.name} is installed as {pack.key}, in {pack.folder}")
    if installed.earlier:
        print(f"The pack that it replaced is kept in {installed.earlier}")


def _remove(args: argparse.Namespace) -> None:
    kept = installed_packs.remove_pack(args.name)
    print(f"{args.name} is removed. Its files are kept in {kept}")


def _edit(args: argparse.Namespace) -> None:
    from ufr_desktop.ui.display import require_display

    require_display()
    from ufr_desktop.cli.window import give_up
    from ufr_desktop.ui.app import run_editor

    run_editor(args.folder, give_up)


def _board_to_draw(name: str) -> Board:
    """Any that the editor can open, so an unfinished one too."""
    from ufr_desktop.mapmaking.editing.opening import unfinished_board
    from ufr_desktop.ui.display import require_qt

    folder = pack_folder(name)
    board = unfinished_board(read_pack(folder).files, folder)
    require_qt()
    return board


def _picture(args: argparse.Namespace) -> None:
    board = _board_to_draw(args.pack)
    from ufr_desktop.ui.headless import draw_board

    draw_board(board, args.out, args.width)


def _print(args: argparse.Namespace) -> None:
    board = _board_to_draw(args.pack)
    from ufr_desktop.ui.editor.printout import Printout
    from ufr_desktop.ui.headless import start_qt

    start_qt()
    printout = Printout(board, args.paper, args.spacing)
    for _ in printout.write(args.out):
        pass
    print(f"{args.out}: {printout.in_words()}")


def _share(args: argparse.Namespace) -> None:
    write_archive(playable_pack(args.pack).files, args.out)


def _write(pack: Pack, folder: Path, quietly: bool = False) -> None:
    write_pack(pack, folder)
    _describe(pack, folder, quietly)


def _describe(pack: Pack, folder: Path, quietly: bool = False) -> None:
    _report(check_pack(pack, folder))
    _report(missed_events(pack, folder))
    if not quietly:
        board = load_board(pack)
        size = f"{len(board.graph):,} mileposts and {counted(len(board.cards), 'demand card')}"
        print(f"{board.name} is in {folder}, with {size}.")


def _report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)


def _demands(cards: Cards) -> list[dict[str, object]]:
    return [
        {"card": number, **msgspec.to_builtins(demand)} for number, card in cards.items() for demand in card
    ]


def _print_figures(figures: BoardFigures) -> None:
    r = "undefined" if figures.payoff_r is None else f"{figures.payoff_r:.3f}"
    print(f"Mileposts: {figures.mileposts:,}. Cities: {figures.cities}. Demands: {figures.demands:,}.")
    print(f"Payoffs: {figures.payoff_total:,} in all, median {figures.payoff_median:g}, r against cost {r}.")
    corners = tuple(next(iter(figures.corner_steps.values()), ()))
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Major cities", "Cost", "Mileposts"): [
            (pair, line.cost, line.mileposts) for pair, line in figures.major_pairs.items()
        ],
        ("Steps from", *corners): [
            (port, *steps.values()) for port, steps in sorted(figures.corner_steps.items())
        ],
        ("Ferry", "Cost from a major city"): list(figures.ferry_reach.items()),
        ("Region", "Mileposts"): list(figures.regions.items()),
    }
    for heading, rows in tables.items():
        if rows:
            print()
            _print_table(rows, heading)


def _print_table(rows: list[tuple[object, ...]], heading: tuple[str, ...]) -> None:
    lines = [heading, *(["-" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [any(isinstance(row[column], int) for row in rows) for column in range(len(heading))]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print(
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells
            ).rstrip()
        )


def _print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))
