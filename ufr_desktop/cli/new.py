"""`ufr new` and `ufr 18de new`: set up a game with a person in every seat."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from ufr_desktop.boards.packs.pack import find_pack
from ufr_desktop.cli.batch import SEED, whole_number
from ufr_desktop.cli.show import plain, standings
from ufr_desktop.core.seeds import new_seed
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, MOST_COMPANIES, CrayonSetup, HouseRule, Options
from ufr_desktop.games.crayon import new_session
from ufr_desktop.games.registry import AnySession
from ufr_desktop.session.seats import Seat, partner_name

GOAL, COMPANIES = "ultimate", 3
_DEFAULTS = Options.for_goal(GOAL)
# A rule that is on unless the table says otherwise is switched off by "no-" and its name.
_RULES = {f"no-{rule.name}" if getattr(_DEFAULTS, rule.field) else rule.name: rule for rule in HOUSE_RULES}


def configure(parser: argparse.ArgumentParser) -> None:
    add_new_flags(parser)
    add_table_flags(parser)
    parser.add_argument(
        "--pairs", action="store_true", help="seat two people in each company, one for each realm"
    )


def add_new_flags(parser: argparse.ArgumentParser) -> None:
    """Those of both games."""
    parser.add_argument("game", type=Path, metavar="GAME.ufr", help="no file is replaced")
    parser.add_argument("--seed", type=SEED, metavar="S", help="default: one that nobody can guess")
    parser.add_argument("--json", action="store_true", help="print JSON, as `ufr show` does")


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    """`--goal`, `--companies` and `--rule`."""
    add = parser.add_argument
    add("--goal", choices=GOALS, metavar="G", help=f"{listed(GOALS, 'or')} (default {GOAL})")
    add("--companies", type=whole_number(1, MOST_COMPANIES), metavar="N", help=f"default {COMPANIES}")
    about = f"play with a house rule; may be repeated: {listed(_RULES, 'or')}"
    add("--rule", type=_rule, action="append", default=[], metavar="R", help=about)


def options_of(goal: str | None, rules: Sequence[HouseRule]) -> Options:
    goal = goal or GOAL
    for rule in rules:
        if goal not in rule.goals:
            print(
                f"ufr: the rule '{rule.title}' is not used: it has no part in the goal {goal}.",
                file=sys.stderr,
            )
    changes = {rule.field: not getattr(_DEFAULTS, rule.field) for rule in rules if goal in rule.goals}
    return Options.for_goal(goal, **changes)


def seed_of(args: argparse.Namespace) -> int:
    seed: int | None = args.seed
    return new_seed() if seed is None else seed


def run(args: argparse.Namespace) -> int:
    options = options_of(args.goal, args.rule)
    setup = CrayonSetup.of(args.companies or COMPANIES, options, seed_of(args))
    seats = {}
    if args.pairs and not options.cross_over:
        print(f"ufr: --pairs is not used: the goal {options.goal} has only one realm.", file=sys.stderr)
    elif args.pairs:
        seats = {
            (player, realm.value): Seat(name)
            for player, company in enumerate(setup.companies)
            for realm, name in zip(options.realms, (company.name, partner_name(company.name)), strict=True)
        }
    packs = {realm: find_pack(realm.value) for realm in options.realms}
    save_new(new_session(setup, packs, seats), args)
    return 0


def save_new(session: AnySession, args: argparse.Namespace) -> None:
    with session:
        session.save_as(args.game, replace=False)
    words = f"{args.game} is set up for {listed(session.players)}."
    print(json.dumps(standings(session, 0)) if args.json else plain(words))


def _rule(text: str) -> HouseRule:
    name = "-".join(text.lower().replace("_", " ").split())
    if name not in _RULES:
        raise argparse.ArgumentTypeError(f"there is no house rule {text!r}; the rules are {listed(_RULES)}")
    return _RULES[name]
