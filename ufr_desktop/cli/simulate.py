"""`ufr simulate`: computer players play whole games."""

import argparse
import json
import statistics
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.bots.characters import BY_SEED, CHARACTERS, cast, joined
from ufr_desktop.bots.crayon.levels import LEVELS
from ufr_desktop.cli.batch import (
    add_batch_flags,
    run_games,
    save_path,
    save_simulation,
    thinking_figures,
    whole_number,
)
from ufr_desktop.cli.new import COMPANIES, GOAL, add_table_flags, options_of
from ufr_desktop.cli.show import plain, standings
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.files import same_file
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Options
from ufr_desktop.games.crayon import Crayon, new_session
from ufr_desktop.games.registry import AnySession, open_session
from ufr_desktop.session.host.simulation import play_out, stranded_players
from ufr_desktop.session.replies import Status
from ufr_desktop.session.seats import Seat

LEVEL = "normal"
ADVICE = "advice"  # a stand-in in a person's seat, and no computer player
ALL_LEVELS = (*LEVELS, ADVICE)
_COMPUTERS = [joined(level, key) for level in LEVELS for key in ("", *CHARACTERS)]
_ENDINGS = listed((f"-{key}" for key in (*CHARACTERS, BY_SEED)), "or")

Result = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_table_flags(parser)
    about = f"{listed(ALL_LEVELS, 'or')}, given to the companies in turn (default {LEVEL})"
    about += f"; for a character, add {_ENDINGS}, as in hard-miner"
    add("--level", type=_levels, metavar="L[,L…]", help=about)
    add("--rotate", action="store_true", help="move the levels on by one company in each game")
    add("--board", action="append", default=[], metavar="PACK", help="in place of its realm's bundled board")
    add("--max-rounds", type=whole_number(0, 100_000), default=400, metavar="R", help="default 400")
    add(
        "--from",
        type=Path,
        dest="source",
        metavar="GAME.ufr",
        help="play on from a save, which is not changed",
    )
    add_batch_flags(parser)


def run(args: argparse.Namespace) -> int:
    if args.source:
        _check_source(args)
    packs = {} if args.source else _packs(args)
    options = options_of(args.goal, () if args.source else args.rule)
    results = []
    for result in run_games(
        partial(_play, args, packs, options), range(args.seed, args.seed + args.games), args.jobs
    ):
        results.append(result)
        print(json.dumps(result) if args.json else plain(_in_words(result)))
    if args.games > 1:  # with --json, standard output is for the games alone
        print(summary(results), file=sys.stderr if args.json else sys.stdout)
    return 0


def summary(results: Sequence[Result]) -> str:
    won = [result for result in results if result["winner"] is not None]
    lines = [f"{counted(len(results), 'game')}: {len(won)} won, {len(results) - len(won)} without a winner."]
    if won:
        rounds = [result["rounds"] for result in won]
        wins = Counter(result["winner_level"] for result in won)
        seated = {level for result in results for level in result["levels"]}
        played = [level for level in (*_COMPUTERS, *sorted(seated.difference(_COMPUTERS))) if level in seated]
        shares = ", ".join(f"{level} {wins[level]} ({wins[level] / len(won):.0%})" for level in played)
        lines.append(
            f"Winning round: median {statistics.median(rounds):g}, from {min(rounds)} to {max(rounds)}."
        )
        lines.append(f"Wins by level: {shares}.")
    if stranded := sum(result["stranded"] for result in results):
        lines.append(f"Companies stranded at some point: {stranded}.")
    mean = statistics.fmean(result["think_ms_mean"] for result in results)
    worst = max(result["think_ms_p95"] for result in results)
    lines.append(f"Thinking per company turn: mean {mean:.1f} ms; 95th percentile at most {worst:.1f} ms.")
    return "\n".join(lines)


def _levels(text: str) -> list[str]:
    levels = [level.strip().lower() for level in text.split(",")]
    for level in levels:
        if level not in (*_COMPUTERS, ADVICE, *(joined(strength, BY_SEED) for strength in LEVELS)):
            raise argparse.ArgumentTypeError(
                f"there is no level {level!r}; the levels are {listed(ALL_LEVELS)}"
                + (f", and a character adds {_ENDINGS}" if "-" in level else "")
            )
    return levels


def _check_source(args: argparse.Namespace) -> None:
    if args.games > 1:
        raise BadInput("--from plays one game, as a save holds its own cards and dice. Leave out --games.")
    if args.save and same_file(args.save, args.source):
        raise BadInput(f"--from leaves {args.source} unchanged, so --save needs another name.")
    if args.goal or args.companies or args.board or args.rule:
        print(f"ufr: {args.source} keeps its own goal, companies, rules and boards.", file=sys.stderr)


def _packs(args: argparse.Namespace) -> dict[Realm, Pack]:
    chosen: dict[Realm, Pack] = {}
    realms = GOALS[args.goal or GOAL]
    for name in args.board:
        from ufr_desktop.mapmaking.checking import playable_pack  # the bundled boards need no checking
        from ufr_desktop.mapmaking.event_places import missed_events

        pack = playable_pack(name)
        for warning in missed_events(pack):
            print(f"ufr: --board {name}: {warning}", file=sys.stderr)
        realm = load_board(pack).realm
        if realm in chosen:
            raise BadInput(f"--board {name}: there is already a board for {realm.label}.")
        if realm not in realms:
            print(f"ufr: --board {name} is not used: this goal leaves out {realm.label}.", file=sys.stderr)
        chosen[realm] = pack
    return {realm: chosen.get(realm) or find_pack(realm.value) for realm in realms}


def _play(args: argparse.Namespace, packs: dict[Realm, Pack], options: Options, seed: int) -> Result:
    if args.source:
        session = open_session(args.source, read_only=True)
        session = session.branch(session.step)
    else:
        setup = CrayonSetup.of(args.companies or COMPANIES, options, seed)
        session = new_session(setup, packs, {})
    levels = _levels_by_player(session, args.level, seed - args.seed if args.rotate else 0)
    advised = [player for player, level in enumerate(levels) if level == ADVICE]
    if advised:
        session.game.stand_in()  # a game that has none says so before anything is saved
    for player, (name, level) in enumerate(zip(session.players, levels, strict=True)):
        session.set_seat(player, "", Seat(name, None if player in advised else level))
    began, stranded = session.step, stranded_players(session)
    with session, tqdm(unit=" turns", leave=False, disable=None if args.games == 1 else True) as bar:
        save_simulation(session, save_path(args, seed))

        def on_turn(status: Status) -> None:
            bar.set_description(f"Round {status.round}", refresh=False)
            bar.update()
            stranded.update(stranded_players(session))

        thinking = play_out(session, args.max_rounds, on_turn, advised)
    shown = standings(session, session.step)
    if not shown["finished"] and session.step > began:
        shown["round"] -= 1  # it stopped as the next round began
    winners = session.game.winners(session.state)
    return {
        "seed": session.game.seed(session.state),
        "finished": shown["finished"],
        "rounds": shown["round"],
        "winner": shown["winner"],
        "winner_level": levels[winners[0]] if winners else None,
        "steps": shown["steps"],
        "digest": shown["digest"],
        **thinking_figures(thinking),
        "levels": levels,
        "stranded": len(stranded),
        **({"players": shown["players"]} if "players" in shown else {}),
    }


def _levels_by_player(session: AnySession, levels: list[str] | None, shift: int) -> list[str]:
    """With no levels given, a save's computer players keep theirs."""
    players = range(len(session.players))
    if levels:
        given = {(player, ""): levels[(player + shift) % len(players) % len(levels)] for player in players}
        if session.game.name != Crayon.name and (odd := set(levels).difference(ALL_LEVELS)):
            raise BadInput(f"This game has no characters, so it has no level {min(odd)!r}.")
        return list(cast(given, session.game.seed(session.state)).values())
    seats = reversed(session.seating.items())
    kept = {place.player: seat.level for place, seat in seats if seat.level in _COMPUTERS}
    return [kept.get(player) or LEVEL for player in players]


def _in_words(result: Result) -> str:
    if result["winner"] is not None:
        ending = f"{result['winner']} ({result['winner_level']}) won in round {result['rounds']}"
    else:
        ending = f"{'no winner' if result['finished'] else 'unfinished'} after round {result['rounds']}"
    return f"Seed {result['seed']}: {ending}, in {counted(result['steps'], 'step')}."
