"""Tunes the crayon computer players on games between themselves. docs/developing.md says how to use it."""

import argparse
import gc
import json
import random
import statistics
from collections import Counter
from pathlib import Path

import numpy as np

from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.bots.crayon.levels import LEVELS, changed, level_named
from ufr_desktop.bots.crayon.planning.discarding import FreshHands, unseen_cards
from ufr_desktop.bots.crayon.player import CrayonBot
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Options
from ufr_desktop.crayon.plans.rehearsal import at_play

TUNING_SEEDS = 1000  # those from here up are kept for measuring
LAST_ROUND = 150
FEE_TURNS = 0.45  # what a fee is worth, with one railway earning


def play(game, setup, levels):
    """The round in which each company won or would have, and a count of what it did."""
    state, players = game.start(setup).state, [CrayonBot(level) for level in levels]
    counts = {company.name: Counter() for company in setup.companies}
    hands = {}
    while (decision := game.decision(state)) and state.table.round <= LAST_ROUND:
        view = game.view(state, decision.player)
        player = players[decision.player]
        outcome = game.apply(state, player.choose(view))
        search, seat = player.planner(view).last_search, (decision.player, view.realm)
        if search and search.legs.view is view:
            counts[view.company.name]["luck"] += luck(player.books(view), search, hands.get(seat, ()))
            hands[seat] = view.railway.hand
        for event in outcome.events:
            count(counts, event, view)
        state = outcome.state
    over = game.view(state, None, open_cash=True)
    finishes = [
        over.table.round + (0 if company == over.table.winner else turns_left(over, company))
        for company in range(len(players))
    ]
    if over.options.cross_over:
        for company, named in enumerate(setup.companies):
            if len(over.table.companies[company].railways) > 1:
                counts[named.name]["eurorails_behind"] = books_of(over, company).behind()
    if (winner := over.table.winner) is not None:
        for realm, short in books_of(over, winner).short.items():
            counts[setup.companies[winner].name][f"won_with_spare_{realm.value}"] = -short
    return state.table, finishes, list(counts.values())


def luck(books, search, old_hand):
    """By how much its new cards are better than those that it could have drawn. Its mean is 0."""
    new = [card for card in books.view.railway.hand if card not in old_hand]
    if not new:
        return 0.0
    worths = FreshHands(books, search).card_worths()
    return float((worths[new] - worths[unseen_cards(books.view) + new].mean()).sum())


def books_of(view, company):
    return CrayonBot(LEVELS["hard"]).books(at_play(view, company, view.options.realms[0]))


def turns_left(view, company):
    books = books_of(view, company)
    incomes = {realm: books.takings(realm) for realm in books.short}
    landed = view.table.companies[company].railways
    shorts = {
        realm: short - (books.aboard(realm) if realm in landed else 0) for realm, short in books.short.items()
    }
    together = sum(shorts.values()) / sum(incomes.values())
    apart = max(short / incomes[realm] for realm, short in shorts.items()) + 2
    return max((together + apart) / 2, 1)


def count(counts, event, view):
    tally, tag = counts.get(event.actor), tag_of(event)
    if tally is None:
        return
    tally[tag] += 1
    if tag == "fee_paid" and event.to in counts:
        counts[event.to]["fee_earned"] += 1
    elif tag == "delivered":
        tally["earned"] += event.paid
        tally[f"earned_{event.realm}"] += event.paid
        if event.home != event.realm:
            tally.update(doubled=1, earned_doubled=event.paid)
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
    gc.set_threshold(20_000)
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
    """Each weight's effect, by least squares over all the companies, with the luck of the cards taken out."""
    rounds = [row["round"] for row in rows if row["won"]]
    print(f"{len(rounds)} games won: median round {statistics.median(rounds)}, mean {np.mean(rounds):.1f}.")
    values = {name: sorted({row["weights"][name] for row in rows}) for name in rows[0]["weights"]}
    varied = {name: two for name, two in values.items() if len(two) == 2}
    counts = [Counter(row["counts"]) for row in rows]
    design = np.array(
        [
            [1, count["luck"], *((row["weights"][name] == two[1]) - 0.5 for name, two in varied.items())]
            for row, count in zip(rows, counts, strict=True)
        ]
    )
    mishaps = np.array([[count["turn_lost"], count["load_lost"]] for count in counts])
    design = np.hstack((design, mishaps - mishaps.mean(axis=0)))
    finishes = np.array([row["finish"] for row in rows], float)
    fee = FEE_TURNS / (2 if any(count["ship_hired"] for count in counts) else 1)
    fees = fee * np.array([count["fee_earned"] - count["fee_paid"] for count in counts])
    own, shared = (np.linalg.lstsq(design, outcome)[0] for outcome in (finishes, finishes + fees))
    errors = np.sqrt(np.diag(np.linalg.pinv(design.T @ design))) * (finishes + fees - design @ shared).std()
    print(f"Mean finish of a company: {own[0]:.1f} ± {errors[0]:.1f}")
    for index, (name, (low, high)) in enumerate(varied.items(), start=2):
        effects = f"{own[index]:+5.1f} rounds, or without fees {shared[index]:+5.1f} ± {errors[index]:.1f}"
        print(f"{name:24} {low:>6} to {high:<6} {effects}")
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
