"""Winning, under each goal."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, trail, trails, tunnel
from tests.crayon.helpers import dragon, europe, new_game, table
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.state import CrossingStage

CONTINENT = ("Madrid", "Paris", "Holland", "Ruhr", "Berlin", "Wien", "Milano")
SURFACE = ("Kola", "Eaglehawk", "Railla", "Wikkedde", "Bluefeld", "Octomare")  # and Ozu-Zarkh, by magic


def network(player, cities, cash):
    """That many major cities joined, and that cash."""
    if player.realm is EUROPE:
        player.has(cash=cash).joins(*CONTINENT[:cities])
    else:
        player.has(cash=cash).joins(*SURFACE[4 - min(cities - 1, 4) : max(cities - 1, 4)])
    return player


def cash_race(goal, companies=2, **rules):
    """A game that 250 in each realm wins."""
    realms = [DRAGON, EUROPE] if goal == "ultimate" else [DRAGON if goal == "iron-dragon" else EUROPE]
    targets = dict.fromkeys(realms, Target(0, 250))
    return table(goal, companies, landed=len(realms) == 2, targets=targets, **rules)


def wins(t):
    t.next_round()
    return t.winner == "Red"


@pytest.mark.parametrize(
    ("goal", "at_home", "abroad", "won"),
    [
        ("ultimate", (7, 250), (7, 250), True),
        ("ultimate", (6, 250), (7, 250), False),
        ("ultimate", (7, 249), (7, 250), False),
        ("ultimate", (7, 250), (6, 250), False),
        ("ultimate", (7, 250), (7, 249), False),
        ("conquest", (2, 0), (7, 250), True),
        ("conquest", (2, 0), (7, 249), False),
        ("evening", (4, 100), (4, 100), True),
        ("evening", (3, 100), (4, 100), False),
        ("evening", (4, 100), (4, 99), False),
    ],
)
def test_a_company_must_meet_the_whole_goal(goal, at_home, abroad, won):
    """UFR-42: ECU in Iron Dragon count toward neither target."""
    t = table(goal, landed=True)
    network(t.red.has(ecu=50), *at_home)
    network(t.red.europe, *abroad)
    assert wins(t) == won


@pytest.mark.parametrize(("cities", "cash", "won"), [(7, 250, True), (6, 250, False), (7, 249, False)])
@pytest.mark.parametrize("game", [dragon, europe])
def test_a_base_game_needs_seven_cities_and_250(game, cities, cash, won):
    """UFR-42, ID-60, ID-76, ER-68: trains and track are worth nothing."""
    t = game()
    network(t.red, cities, cash).has(kind="Iron Dragon" if game is dragon else "Superfreight")
    assert (wins(t), len(t.state.table.lands)) == (won, 1)


def test_the_goals_figures_can_be_changed_within_reason():
    """UFR-42"""
    t = table(landed=True, targets={DRAGON: Target(0, 60), EUROPE: Target(2, 10)})
    network(t.red.europe, 2, 10)
    assert wins(t)
    for targets in ({DRAGON: Target(0, 0)}, {DRAGON: Target(7, -1)}):
        with pytest.raises(BadInput, match="goal"):
            new_game(targets=targets)


def test_the_round_is_finished_and_all_four_purses_decide():
    """UFR-43"""
    t = cash_race("ultimate", 3)
    t.red.has(cash=300).europe.has(cash=300)
    t.blue.has(cash=250, ecu=60).ship(CrossingStage.LANE, ecu=41).europe.has(cash=250)
    t.green.has(cash=999)
    t.green.turn()
    assert t.winner is None
    t.next_round()
    assert (t.winner, t.round) == ("Blue", 4)


def test_a_company_qualifies_only_at_the_end_of_its_own_turn():
    """UFR-43"""
    t = cash_race("ultimate")
    t.blue.turn()
    t.red.has(cash=250).europe.has(cash=250)
    t.until_round(6)
    assert (t.winner, t.round) == ("Red", 5)


@pytest.mark.parametrize(
    ("goal", "rules"), [("ultimate", {}), ("iron-dragon", {"equal_turns": True}), ("eurorails", {})]
)
def test_each_tie_raises_the_cash_targets_by_fifty_and_anyone_may_then_win(goal, rules):
    """UFR-43, ID-80, ER-71"""
    t = cash_race(goal, 3, **rules)

    def give(player, cash):
        for realm in t.setup.options.realms:
            player.side(realm).has(cash=cash)

    for cash in (250, 300):
        give(t.red, cash)
        give(t.blue, cash)
        t.next_round()
    give(t.green, 349)
    t.next_round()
    assert (len(t.rows("tied")), t.winner) == (2, None)
    give(t.green, 350)
    t.next_round()
    assert t.winner == "Green"


def test_a_tie_in_a_conquest_asks_nothing_of_iron_dragon():
    """UFR-42, UFR-43"""
    t = table("conquest", landed=True, cash_only=True)
    for player in t.players:
        player.has(cash=0).europe.has(cash=250)
    t.next_round()
    t.red.europe.has(cash=300)
    assert wins(t)


def test_tunnels_join_uloggh_to_the_network_and_a_rivals_track_does_not():
    """ID-77"""
    for builder, won in ((0, True), (1, False)):
        t, north = dragon(targets={DRAGON: Target(3, 1)}), tunnel("North")
        t.red.joins("Railla", "Kola", north.surface)
        t.players[builder].joins(north.underground, "Uloggh")
        assert wins(t) == won


def test_a_suspended_magic_link_does_not_count():
    """ID-60, ID-62"""
    t = dragon()
    network(t.red, 7, 250).draws(139)
    t.until_round(6)
    assert (t.winner, t.round) == ("Red", 5)


def test_a_fee_can_complete_a_rivals_win_at_once():
    """ID-78"""
    t, (rim, plain) = cash_race("iron-dragon", 3), trail(DRAGON, "Kola", None)
    t.green.has(cash=246).track(rim, plain)
    t.red.has(at=rim).move(plain)
    assert t.winner is None
    t.red.end()
    assert t.winner == "Green"


def test_the_rainbow_bridge_can_complete_a_win_and_seats_are_tested_from_the_drawer_on():
    """ID-78"""
    t = dragon(3, targets={DRAGON: Target(2, 60)})
    t.blue.turn()
    for player, way in zip(t.players, trails(DRAGON, "Bluefeld", None), strict=False):
        player.track(*way)
    t.blue.has(cash=59).draws(121)
    assert t.winner == "Green"


@pytest.mark.parametrize(
    ("goal", "rules", "winner"),
    [("iron-dragon", {}, "Red"), ("iron-dragon", {"equal_turns": True}, "Blue"), ("eurorails", {}, "Blue")],
)
def test_with_equal_turns_the_richest_qualifier_wins(goal, rules, winner):
    """ID-78, ID-80, ER-70"""
    t = cash_race(goal, **rules)
    t.red.has(cash=250)
    t.blue.has(cash=251)
    t.next_round()
    assert t.winner == winner


def test_a_rivals_track_is_no_part_of_the_network_and_debt_is_subtracted():
    """ER-69"""
    t = europe(borrowing=True)
    network(t.red, 6, 250)
    t.blue.joins("Wien", "Milano")
    assert not wins(t)
    t.red.has(debt=1).joins("Paris", "Milano")
    assert not wins(t)
    t.red.has(cash=251)
    assert wins(t)


def test_a_later_tax_or_flood_does_not_undo_a_win():
    """ER-72"""
    t = europe()
    network(t.red, 7, 250).end()
    t.blue.draws(150, 156, 157)
    assert (t.winner, t.red.cash) == ("Red", 225)
