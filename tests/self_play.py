"""Tunes the crayon computer players on games between themselves. docs/developing.md says how to use it."""

import argparse
import gc
import json
import random
import statistics
from collections import Counter
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.bots.crayon.levels import LEVELS, level_named
from ufr_desktop.bots.crayon.player import CrayonBot
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Options
from ufr_desktop.crayon.plans.rehearsal import at_play

TUNING_SEEDS = 1000  # those from here up are kept for measuring
LAST_ROUND = 150


def changed(level, changes):
    """A weight's name may begin with a realm, as in `eurorails.pace`."""
    for name, value in changes.items():
        only, _, weight = name.rpartition(".")
        level = {
            realm: replace(style, **{weight: value}) if only in ("", realm) else style
            for realm, style in level.items()
        }
    return level


def play(game, setup, levels):
    """The round in which each company won or would have, and a count of what it did."""
    state, players = game.start(setup).state, [CrayonBot(level) for level in levels]
    counts = {company.name: Counter() for company in setup.companies}
    while (decision := game.decision(state)) and state.table.round <= LAST_ROUND:
        view = game.view(state, decision.player)
        outcome = game.apply(state, players[decision.player].choose(view))
        for event in outcome.events:
            count(counts, event, view)
        state = outcome.state
    over = game.view(state, None, open_cash=True)
    finishes = [
        over.table.round + (0 if company == over.table.winner else turns_left(over, company))
        for company in range(len(players))
    ]
    return state.table, finishes, list(counts.values())


def turns_left(view, company):
    books = CrayonBot(LEVELS["hard"]).books(at_play(view, company, view.options.realms[0]))
    incomes = {realm: books.takings(realm) for realm in books.short}
    together = sum(books.short.values()) / sum(incomes.values())
    apart = max(short / incomes[realm] for realm, short in books.short.items())
    return max((together + apart) / 2, 1)


def count(counts, event, view):
    tally, tag = counts.get(event.actor), tag_of(event)
    if tally is None:
        return
    tally[tag] += 1
    if tag == "fee_paid" and event.to in counts:
        counts[event.to]["fee_earned"] += 1
    elif tag == "delivered":
        tally["doubled"] += event.home != event.realm
    elif tag == "built":
        tally["track"] += event.cost
        tally["opening_track"] += event.cost if view.opening else 0
        tally["underground"] += sum(view.board.posts[post].underground for _, post in event.sections)
    elif tag == "moved":
        tally["steps"] += len(event.path)
    elif tag == "ship_cast_off":
        tally["loads_shipped"] += event.load is not None
        tally["homebound"] += event.realm == Realm.EURORAILS
    elif tag == "upgraded":
        tally["upgrade_rounds"] += event.round
    elif tag == "landfall":
        tally["landfall_round"] = event.round


def run(args):
    game = CrayonGame({realm: load_board(find_pack(realm.value)) for realm in GOALS[args.goal]})
    options = Options.for_goal(args.goal, **{rule.replace("-", "_"): True for rule in args.rule})
    gc.freeze()
    for seed in range(args.seed, args.seed + args.games):
        chance, companies = random.Random(f"{seed} {args.vary}"), range(args.companies)
        tried = [dict(args.set) | {name: chance.choice(two) for name, two in args.vary} for _ in companies]
        names = [args.level[(seed + company) % len(args.level)] for company in companies]
        levels = [changed(level_named(name), changes) for name, changes in zip(names, tried, strict=True)]
        table, finishes, counts = play(game, CrayonSetup.of(args.companies, options, seed), levels)
        with args.record.open("a", encoding="utf-8") as record:
            for company in companies:
                row = {"seed": seed, "round": table.round, "won": table.winner == company}
                row |= {"level": names[company]}
                row |= {"finish": finishes[company], "weights": tried[company], "counts": counts[company]}
                print(json.dumps(row), file=record)


def report(rows):
    """Each weight's effect, by least squares over all the companies."""
    finishes = np.array([row["finish"] for row in rows], float)
    rounds = [row["round"] for row in rows if row["won"]]
    print(f"{len(rounds)} games won: median round {statistics.median(rounds)}, mean {np.mean(rounds):.1f}.")
    print(f"Mean finish of a company: {finishes.mean():.1f} ± {finishes.std() / len(rows) ** 0.5:.1f}")
    values = {name: sorted({row["weights"][name] for row in rows}) for name in rows[0]["weights"]}
    varied = {name: two for name, two in values.items() if len(two) == 2}
    design = np.array(
        [[1, *(row["weights"][name] == two[1] for name, two in varied.items())] for row in rows]
    )
    effects = np.linalg.lstsq(design, finishes)[0]
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design))) * (finishes - design @ effects).std()
    for (name, (low, high)), effect, error in zip(varied.items(), effects[1:], errors[1:], strict=True):
        print(f"{name:24} {low:>6} to {high:<6} {effect:+5.1f} ± {error:.1f} rounds")
    for level in sorted({row["level"] for row in rows}):
        own = [row for row in rows if row["level"] == level]
        totals = sum((Counter(row["counts"]) for row in own), Counter())
        means = ", ".join(f"{tag} {totals[tag] / len(own):.2f}" for tag in sorted(totals))
        print(f"{level} won {sum(row['won'] for row in own)} of {len(own)}. For each company: {means}")


def weight(text):
    name, _, values = text.partition("=")
    return name, json.loads(f"[{values}]" if "," in values else values)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("record", type=Path, help="a line for each company is added to this file, and all are reported on")
    add("--goal", choices=GOALS, default="eurorails")
    add("--rule", action="append", default=[])
    add("--companies", type=int, default=3)
    add("--level", nargs="+", default=["hard"], help="given to the companies in turn, moving on by the seed")
    add("--seed", type=int, default=0)
    add("--games", type=int, default=0)
    add("--set", type=weight, nargs="*", default=[], metavar="WEIGHT=VALUE")
    add("--vary", type=weight, nargs="*", default=[], metavar="WEIGHT=LOW,HIGH")
    args = parser.parse_args()
    if args.vary and args.seed + args.games > TUNING_SEEDS:
        parser.error(f"weights are tuned on seeds below {TUNING_SEEDS}")
    run(args)
    report([json.loads(line) for line in args.record.read_text(encoding="utf-8").splitlines()])


if __name__ == "__main__":
    main()
