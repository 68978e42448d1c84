"""200,000 random legal steps of the crayon games. With those of 18DE they make a million."""

import random

import pytest

from tests.crayon.audit import Audit
from tests.crayon.random_play import bundled_game, random_game
from tests.long_run import play_part
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, MOST_COMPANIES, CrayonSetup, Options, Target

PARTS, STEPS = 10, 20_000
LONGEST_GAME = 1000


def any_table(seed):
    """Thirty seeds in a row have each goal with each number of companies. Some games are races for cash."""
    dice, goal = random.Random(seed), list(GOALS)[seed % len(GOALS)]
    rules = {rule.field: dice.random() < (0.9 if rule.field == "events" else 0.5) for rule in HOUSE_RULES}
    if dice.random() < 0.1:
        rules["targets"] = dict.fromkeys(GOALS[goal], Target(0, 70))
    cash = {"start_gp": dice.choice([10, 60, 400, 400]), "start_ecu": dice.choice([10, 50, 150, 150])}
    return CrayonSetup.of(1 + seed % MOST_COMPANIES, Options.for_goal(goal, **cash, **rules), seed)


def audited_game(seed):
    """Play until it ends or is long enough, and give the number of steps. A stuck seat fails."""
    audit, steps = Audit(bundled_game()), -1
    for outcome in random_game(seed, LONGEST_GAME, setup=any_table(seed)):
        audit(outcome)
        steps += 1
    return steps


@pytest.mark.long
@pytest.mark.parametrize("part", range(PARTS))
def test_no_crash_dead_end_or_lost_chip_card_or_money(part, record_property):
    play_part(audited_game, part, STEPS, record_property)
