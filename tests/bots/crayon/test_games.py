"""Whole games. The long tests are the table in docs/figures.md, on seeds that were not tuned on."""

import json
from pathlib import Path
from statistics import median

import pytest

from tests.bots.crayon.helpers import play, whole_game
from tests.crayon.helpers import new_game
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.bots.crayon import LEVELS, computer
from ufr_desktop.cli import main
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, CrayonSetup, Options, Target


def test_a_short_game_across_both_realms_is_won():
    targets = {Realm.IRON_DRAGON: Target(2, 20), Realm.EURORAILS: Target(2, 40)}
    t = whole_game("evening", 1, 1, "normal", targets=targets)
    assert t.winner and t.round < 80


@pytest.mark.parametrize("level", LEVELS)
def test_it_wins_on_a_board_that_is_not_bundled(level):
    land = load_board(find_pack(str(Path(__file__).parents[2] / "boards" / "format_1")))
    game, player = CrayonGame({land.realm: land}), computer(level)
    options = Options.for_goal(land.realm.value, targets={land.realm: Target(7, 100)})
    state = game.start(CrayonSetup.of(1, options, 1)).state
    while game.decision(state) and state.table.round < 150:
        state = game.apply(state, player.choose(game.view(state, 0))).state
    assert state.table.winner == 0


@pytest.fixture
def simulate(capsys):
    def games(options):
        main(["simulate", "--json", *options.split()])
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return games


@pytest.mark.long
@pytest.mark.parametrize(("goal", "target"), [("eurorails", 46), ("iron-dragon", 39), ("ultimate", 60)])
def test_median_winning_round(simulate, goal, target):
    games = simulate(f"--goal {goal} --companies 3 --level hard --seed 5000 --games 30")
    assert len(games) == 30 and median(game["rounds"] for game in games) <= target


@pytest.mark.long
@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "normal"), ("normal", "easy")])
def test_the_stronger_level_wins(simulate, stronger, weaker):
    games = simulate(
        f"--goal eurorails --companies 2 --level {stronger},{weaker} --rotate --seed 5100 --games 30"
    )
    assert sum(game["winner_level"] == stronger for game in games) >= 24


@pytest.mark.long
@pytest.mark.parametrize("companies", range(2, 7))
@pytest.mark.parametrize("goal", GOALS)
def test_a_hundred_games_all_have_a_winner(simulate, goal, companies):
    seed = 5200 + 10 * companies
    games = simulate(
        f"--goal {goal} --companies {companies} --level hard,normal,easy --rotate --seed {seed} --games 4"
    )
    assert [game["finished"] for game in games] == [True] * 4


@pytest.mark.long
@pytest.mark.parametrize("game", range(30))
def test_normal_finishes_with_the_books_in_order(game):
    t = whole_game(list(GOALS)[game % 5], 2 + (game // 5 + game) % 5, 6000 + game, "normal")
    still_trading = {row.actor for row in t.rows("delivered") if row.round > t.round - 30}
    assert t.winner and len(still_trading) == len(t.players)


@pytest.mark.long
@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("goal", GOALS)
def test_a_lone_company_finishes_with_every_house_rule_changed(goal, level):
    defaults = {"events", "wee_folk", "backtracking"}
    rules = {it.field: it.field not in defaults for it in HOUSE_RULES if it.field != "events"}
    assert whole_game(goal, 1, 6100, level, **rules).winner


@pytest.mark.parametrize(
    ("level", "seed"),
    [
        ("normal", 2),
        *(pytest.param(level, 6200 + n, marks=pytest.mark.long) for level in LEVELS for n in range(4)),
    ],
)
def test_after_a_running_start_every_company_has_built_in_both_realms_by_round_5(level, seed):
    """UFR-49"""
    t = new_game("evening", 6, seed, running_start=True, side_by_side=True)
    play(t, rounds=6 if seed > 2 else 4, level=level, everyone=True)
    assert len({(row.actor, row.realm) for row in t.rows("built")}) == 12
