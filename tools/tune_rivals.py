"""Measures by self-play which way each of `hard`'s weights should move.

    python tools/tune_rivals.py eurorails --games 150 pace=0.5,0.66 fresh_card=2,8 eurorails.haul=0.4,0.8

Every company of every game gets one of the two values of each weight, by lot. A least-squares fit then
gives the rounds that the second value costs against the first, so one batch tries all the weights at once.
"""

import argparse
import random
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.bots.crayon.levels import LEVELS, CrayonStyle, Level
from ufr_desktop.bots.crayon.planning.discarding import FreshHands, unseen_cards
from ufr_desktop.bots.crayon.player import CrayonBot
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Options
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.view import View

TUNING_SEEDS = 1000  # those from here on are kept for the figures
COMPANIES = 3
LAST_ROUND = 150
VOYAGE = 7  # rounds


class Weight(NamedTuple):
    name: str  # a field of `CrayonStyle`, for both realms unless one is named before a dot
    values: tuple[float, float]


class Sample(NamedTuple):
    """One company in one game."""

    choices: list[int]
    luck: float
    finish: float


def weight(text: str) -> Weight:
    name, _, values = text.partition("=")
    realm, _, field = name.rpartition(".")
    if field not in CrayonStyle.__struct_fields__ or realm not in ("", *Realm):
        raise argparse.ArgumentTypeError(f"there is no weight {name!r}")
    first, second = map(float, values.split(","))
    return Weight(name, (first, second))


def level_with(weights: list[Weight], choices: list[int]) -> Level:
    level = dict(LEVELS["hard"])
    for (name, values), choice in zip(weights, choices, strict=True):
        only, _, field = name.rpartition(".")
        for realm in [Realm(only)] if only else Realm:
            kind = type(getattr(level[realm], field))
            level[realm] = replace(level[realm], **{field: kind(values[choice])})
    return level


def luck_of_draw(bot: CrayonBot, before: View, after: View) -> float:
    """By how much the new cards beat those that might have come. Its mean is 0, so it only removes noise."""
    search, railway = bot.planner(before).last_search, before.company.railways.get(before.realm)
    if search is None or railway is None:
        return 0.0
    hand = after.table.companies[before.me].railways[before.realm].hand
    new = [card for card in hand if card not in railway.hand]
    if not new:
        return 0.0
    worths = np.maximum(FreshHands(before, search).card_worths(), -2 * search.outlook.turn)
    return float(worths[new].sum() - len(new) * worths[unseen_cards(before)].mean())


def rounds_to_go(view: View, company: int) -> float:
    """For a company that has not won. All are judged by the same weights."""
    books = CrayonBot(LEVELS["hard"]).books(at_play(view, company, view.options.realms[0]))
    alone = max(max(short, 0) / books.income(realm) for realm, short in books.short.items())
    together = sum(books.short.values()) / sum(map(books.income, books.short))
    return min(alone, max(together + 2, VOYAGE))


def play(game: CrayonGame, goal: str, seed: int, weights: list[Weight]) -> Iterator[Sample]:
    lots = random.Random(f"{goal} {seed} {weights}")
    choices = [[lots.randrange(2) for _ in weights] for _ in range(COMPANIES)]
    bots, luck = [CrayonBot(level_with(weights, chosen)) for chosen in choices], [0.0] * COMPANIES
    state = last = game.start(CrayonSetup.of(COMPANIES, Options.for_goal(goal), seed)).state
    while (decision := game.decision(state)) and state.table.round <= LAST_ROUND:
        bot, view = bots[decision.player], game.view(state, decision.player)
        last, state = state, game.apply(state, bot.choose(view)).state
        luck[decision.player] += luck_of_draw(bot, view, game.view(state, decision.player))
    for company in range(COMPANIES):
        left = 0 if company == state.table.winner else rounds_to_go(game.view(last, company), company)
        yield Sample(choices[company], luck[company], state.table.round + left)


def report(weights: list[Weight], samples: list[Sample]) -> Iterator[str]:
    causes = np.array([[*sample.choices, sample.luck, 1] for sample in samples])
    finishes = np.array([sample.finish for sample in samples])
    effects = np.linalg.lstsq(causes, finishes)[0]
    noise = np.sum((finishes - causes @ effects) ** 2) / (len(samples) - len(effects))
    errors = np.sqrt(noise * np.diag(np.linalg.pinv(causes.T @ causes)))
    for (name, (first, second)), effect, error in zip(weights, effects, errors, strict=False):
        yield f"{name:>28} {first:>6g} to {second:<6g} {effect:+5.1f} rounds, standard error {error:.1f}"
    fair = fmean(finishes - effects[-2] * causes[:, -2])
    yield f"With average cards a company finishes in round {fair:.1f}, give or take {noise**0.5:.1f}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("goal", choices=GOALS)
    parser.add_argument("weights", type=weight, nargs="*", metavar="[REALM.]WEIGHT=FIRST,SECOND")
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_intermixed_args()
    if not 0 <= args.seed <= TUNING_SEEDS - args.games:
        parser.error(f"tuning uses the seeds from 0 to {TUNING_SEEDS - 1}")
    if COMPANIES * args.games <= len(args.weights) + 2:
        parser.error("that is too few games for so many weights")
    game = CrayonGame({realm: load_board(find_pack(realm.value)) for realm in GOALS[args.goal]})
    seeds = range(args.seed, args.seed + args.games)
    games = [list(play(game, args.goal, seed, args.weights)) for seed in seeds]
    print(*report(args.weights, [sample for samples in games for sample in samples]), sep="\n")
    print(f"Median winning round: {median(min(it.finish for it in samples) for samples in games):g}.")


if __name__ == "__main__":
    main()
