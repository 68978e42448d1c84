"""Situations that a game seldom reaches: odd tables, odd boards and full ferries."""

import dataclasses

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, post, sea_way
from tests.crayon.helpers import dragon, new_game, table
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import PRESETS, CrayonSetup, Options, Target
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.trains import cargo


def test_a_table_that_agrees_nothing_plays_the_printed_rules():
    """ID-2, ER-4, ER-76, UFR-17"""
    options = Options.for_goal("ultimate")
    on = {name for name in Options.__struct_fields__ if getattr(options, name) is True}
    assert (on, options.start_gp, options.start_ecu) == ({"events", "wee_folk", "backtracking"}, 60, 50)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_lists_only_what_it_changes(preset):
    assert all(getattr(Options.for_goal("ultimate"), name) != on for name, on in PRESETS[preset].items())


@pytest.mark.parametrize(
    ("goal", "targets"),
    [
        ("ultimate", {DRAGON: (7, 250), EUROPE: (7, 250)}),
        ("conquest", {DRAGON: (0, 0), EUROPE: (7, 250)}),
        ("evening", {DRAGON: (4, 100), EUROPE: (4, 100)}),
        ("iron-dragon", {DRAGON: (7, 250)}),
        ("eurorails", {EUROPE: (7, 250)}),
    ],
)
def test_each_goal_has_its_targets(goal, targets):
    """UFR-42"""
    assert Options.for_goal(goal).targets == {realm: Target(*pair) for realm, pair in targets.items()}


def test_a_table_may_start_with_no_cash_but_not_with_less():
    """ID-2"""
    assert new_game(start_gp=0).red.cash == 0
    with pytest.raises(BadInput, match="negative"):
        new_game(start_gp=-1)


def test_a_deck_may_be_just_large_enough_and_its_cards_all_alike():
    """ER-5, ER-6"""
    land, options = board(EUROPE), Options.for_goal("eurorails", events=False)
    alike = dataclasses.replace(land, cards=dict.fromkeys(range(1, 7), land.cards[1]))
    assert CrayonGame({EUROPE: alike}).start(CrayonSetup.of(2, options, 1)).state.table.order == (0, 1)
    with pytest.raises(BadInput, match="has 6 demand cards, and this game needs 9"):
        CrayonGame({EUROPE: alike}).start(CrayonSetup.of(3, options, 1))


def test_crossing_over_needs_a_water_corner():
    """UFR-21"""
    game = CrayonGame({DRAGON: dataclasses.replace(board(DRAGON), corners={}), EUROPE: board(EUROPE)})
    with pytest.raises(BadInput, match="a water corner"):
        game.start(CrayonSetup.of(2, Options.for_goal("ultimate"), 1))


def test_no_good_has_a_twin_in_a_realm_that_is_not_in_play():
    """UFR-12"""
    view = dragon().view
    assert [cargo.same_good(view, "Wine", *realms) for realms in ((DRAGON, EUROPE), (EUROPE, DRAGON))] == [
        None
    ] * 2


def test_a_course_by_sea_is_a_shortest_one_and_keeps_to_the_straight_line():
    """ID-48, ID-49"""
    land, start = board(DRAGON), post("West")
    for port in land.ports:
        way, (x, y) = seafaring.course(land, start, port), land.posts[port].at
        assert (len(way), way[-1], set(way[:-1]) & set(land.ports)) == (
            len(sea_way(start, port)),
            port,
            set(),
        )
        steps = seafaring.steps_to(land, port)
        for here, there in zip((start, *way), way[:-1], strict=False):
            others = [at for at in land.sea[here] if steps.get(at) == steps[there] and at not in land.ports]
            away = {at: abs(complex(*land.posts[at].at) - complex(x, y)) for at in others}
            assert away[there] == pytest.approx(min(away.values()))
    assert seafaring.course(land, post("Uloggh"), start) is None


def test_with_every_ferry_full_a_first_ship_carries_only_the_price_of_a_freight():
    """UFR-40"""
    t = table(companies=3)
    for player in (t.blue, t.green):
        player.europe.has(at="Madrid", ferries=tuple(ferry.name for ferry in board(EUROPE).ferries))
    assert landfall.least_ecu(t.view, t.red.index) == 10
    assert landfall.destinations(t.view, t.red.index, 10) == list(board(EUROPE).ferries)


def test_a_finished_game_still_forecasts_a_ship_from_the_next_round():
    """UFR-27"""
    t = table(landed=True, targets=dict.fromkeys((DRAGON, EUROPE), Target(0, 50)))
    t.red.has(cash=99)
    t.blue.ship(CrossingStage.LANE, "Serpent", roll=17)
    t.next_round()
    assert (t.winner, t.round, lane.arrival(t.view, t.blue.index)) == ("Red", 4, (6, 6))


def test_a_ship_that_was_drawn_for_the_train_cannot_be_named_for_a_corner():
    """UFR-21"""
    t = table()
    t.next_ships("Serpent")
    t.red.has(at="Eaglehawk").do(do.DrawShip())
    assert (t.red.refused(do.AcceptShip("Serpent", "West")), t.red.refused(do.AcceptShip("Vulture"))) == (
        "UFR-21",
        "ID-46",
    )


@pytest.mark.parametrize("companies", [-1, 0, 7])
def test_a_game_has_one_to_six_companies(companies):
    """UFR-1"""
    with pytest.raises(BadInput, match=f"1 to 6 companies, not {companies}"):
        new_game(companies=companies)
