"""`ufr 18de`: bring a game from 18xx.games or take one there, or let computer players play."""

import argparse
import json
from functools import partial
from pathlib import Path
from typing import Any

from ufr_desktop.bots.de18 import LEVELS
from ufr_desktop.cli.batch import (
    add_batch_flags,
    run_games,
    save_path,
    save_simulation,
    thinking_figures,
    whole_number,
)
from ufr_desktop.cli.new import add_new_flags, save_new, seed_of
from ufr_desktop.cli.show import plain
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.game import digest
from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18 import score
from ufr_desktop.de18.components import STARTING_CASH, money
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.exports.replay import replay, result_differences
from ufr_desktop.de18.queries import prompt
from ufr_desktop.de18.state import EDITIONS, De18Setup, De18State
from ufr_desktop.games.de18 import De18, De18Session, new_session
from ufr_desktop.games.de18_export import play_export
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.host.simulation import play_out
from ufr_desktop.session.seats import Seat

_ENDINGS = {"final_phase": "after the 8-train", "bankrupt": "by bankruptcy", "stopped": "by agreement"}


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    about = "set up a game with a person in every seat"
    starting = commands.add_parser("new", help=about, description=about)
    starting.set_defaults(command=_new)
    add_new_flags(starting)
    _add_table_flags(starting)

    about = "check a game exported from 18xx.games, and print its standings"
    replaying = commands.add_parser("replay", help=about, description=about)
    replaying.set_defaults(command=_replay)
    replaying.add_argument("export", type=Path, metavar="EXPORT.json")
    replaying.add_argument("--save", type=Path, metavar="GAME.ufr", help="save it, to view or play on")
    replaying.add_argument("--json", action="store_true", help="print JSON")

    about = "write a game of the online edition in the format of 18xx.games"
    exporting = commands.add_parser("export", help=about, description=about)
    exporting.set_defaults(command=_export)
    exporting.add_argument("game", type=Path, metavar="GAME.ufr")
    exporting.add_argument("out", type=Path, metavar="OUT.json")

    about = "let computer players play whole games"
    simulating = commands.add_parser("simulate", help=about, description=about)
    simulating.set_defaults(command=_simulate)
    _add_table_flags(simulating)
    about = f"{listed(LEVELS, 'or')}, given to the players in turn (default normal)"
    simulating.add_argument("--level", type=_levels, default=["normal"], metavar="L[,L…]", help=about)
    about = "move the levels on by one seat in each game"
    simulating.add_argument("--rotate", action="store_true", help=about)
    add_batch_flags(simulating)


def run(args: argparse.Namespace) -> int:
    args.command(args)
    return 0


def _add_table_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--edition", choices=EDITIONS, default="draft", help="default draft")
    add("--players", type=whole_number(min(STARTING_CASH), max(STARTING_CASH)), default=4, metavar="N")
    add("--modern-trains", action="store_true", help="7-trains and 8-trains earn more for stations")


def _setup(args: argparse.Namespace, seed: int) -> De18Setup:
    names = tuple(f"Player {seat + 1}" for seat in range(args.players))
    return De18Setup(names, args.edition, args.modern_trains, seed)


def _new(args: argparse.Namespace) -> None:
    save_new(new_session(_setup(args, seed_of(args)), {}), args)


def _levels(text: str) -> list[str]:
    levels = text.lower().replace(",", " ").split()
    if not levels or not LEVELS.keys() >= set(levels):
        raise argparse.ArgumentTypeError(f"{text!r} is not among the levels {listed(LEVELS)}")
    return levels


def _result(state: De18State, steps: int) -> dict[str, Any]:
    return {
        "finished": state.ending is not None,
        "ending": state.ending,
        "round": str(state.round),
        "steps": steps,
        "winner": listed(score.winners(state)) or None,
        "digest": digest(state),
        **score.summary(state),
    }


def _replay(args: argparse.Namespace) -> None:
    export = read_export(args.export)
    if args.save:
        with play_export(export) as session:
            _save_export(session, args.save)
            state, steps = session.state, session.step
    else:
        played = replay(export)
        state, steps = played.state, len(played.actions)
    differences = result_differences(export, state)
    if args.json:
        print(json.dumps({**_result(state, steps), "result_differences": differences}))
        return
    status = f"The game ended {_ENDINGS[state.ending]}." if state.ending else prompt(state)
    print(plain(f"{state.round}, after {counted(steps, 'step')}. {status}"))
    for row in score.standings(state):
        name = f"{row.name} (bankrupt)" if row.bankrupt else row.name
        print(plain(f"{row.place}. {name}: value {money(row.value)}, cash {money(row.cash)}"))
    if differences:
        print("The export's recorded result differs from ours:")
    for name, values in differences.items():
        recorded, ours = (("none" if value is None else money(value)) for value in values.values())
        print(plain(f"  {name}: recorded {recorded}, ours {ours}"))


def _save_export(session: De18Session, path: Path) -> None:
    """An earlier state of the same game gives way. Any other game may hold play that exists nowhere else."""
    if path.is_file():
        old = open_session(path, read_only=True)
        if old.step > session.step or session.state_at(old.step) != old.state:
            raise BadInput(f"--save: {path} holds play that is not in the export. Choose another name.")
    session.save_as(path, scratch=True)


def _export(args: argparse.Namespace) -> None:
    with open_session(args.game, read_only=True) as session:
        if not isinstance(session.game, De18):
            raise BadInput(f"{args.game} is not a game of 18DE.")
        session.export(args.out)


def _simulate(args: argparse.Namespace) -> None:
    for result in run_games(partial(_play, args), range(args.seed, args.seed + args.games), args.jobs):
        values = ", ".join(money(player["value"]) for player in result["players"].values())
        ending = f"{result['winner']} won {_ENDINGS[result['ending']]}, in {result['round']}"
        print(json.dumps(result) if args.json else f"Seed {result['seed']}: {ending}. Values: {values}.")


def _play(args: argparse.Namespace, seed: int) -> dict[str, Any]:
    setup = _setup(args, seed)
    shift = seed - args.seed if args.rotate else 0
    count = len(setup.players)
    levels = [args.level[(seat + shift) % count % len(args.level)] for seat in range(count)]
    seats = {(seat, ""): Seat(name, levels[seat]) for seat, name in enumerate(setup.players)}
    with new_session(setup, seats) as session:
        save_simulation(session, save_path(args, seed))
        thinking = play_out(session)
        result = {"seed": seed, **_result(session.state, session.step), **thinking_figures(thinking)}
        return result | {"levels": levels}
