"""Borrowing, restarting, backtracking and resigning."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, plains, post
from tests.crayon.helpers import BOTH, alone, cite, europe, table
from tests.crayon.player import go, line
from ufr_desktop.core.events import facts_of
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import CrossingStage, TaskKind

EVERY_SHIP = pytest.mark.parametrize(
    ("origin", "stage"),
    [
        (origin, CrossingStage(it))
        for origin in (DRAGON, EUROPE)
        for it in ("loading", "sailing", "lane", "landed", "unloading")
    ],
)


def with_ship(origin, stage, **rules):
    t = table(companies=3, landed=True, **rules)
    t.red.has(at="Eaglehawk", loads=["Wine"]).europe.has(at="IJmuiden", loads=["Wine"])
    t.red.side(origin).ship(stage, load="Wine", ecu=30, spells=1, port=cite(origin, "Eaglehawk", "IJmuiden"))
    return t


@BOTH
def test_a_company_borrows_up_to_twenty_and_repays_double_from_payoffs(realm):
    """ER-73"""
    red, way = alone(realm, borrowing=True).red.has(cash=2), plains(realm, 24)
    assert red.refused(line(*way[:4])) == cite(realm, "ID-14", "ER-14")
    assert red.refused(line(*way[:22], borrow=True)) == cite(realm, "ID-12", "ER-11")
    red.build(*way[:21], borrow=True)
    assert (red.cash, red.railway.debt) == (0, 36)
    assert red.turn().refused(line(*way[20:24], borrow=True)) == "ER-73"
    assert not red.may(do.Upgrade(cite(realm, "Sardar", "Fast Freight")))
    delivery = red.errand()
    payoff = red.check(delivery).paid
    red.do(delivery)
    assert (red.cash, red.railway.debt) == (max(payoff - 36, 0), max(36 - payoff, 0))


@BOTH
def test_a_company_may_borrow_a_track_fee(realm):
    """ER-73"""
    t, (rim, plain) = alone(realm, borrowing=True), plains(realm, 1)
    start = t.blue.track(rim, plain).cash
    t.red.has(at=rim, cash=1).move(plain, borrow=True)
    assert (t.red.cash, t.red.railway.debt, t.blue.cash) == (0, 6, start + 4)


@pytest.mark.parametrize(("realm", "cash", "train"), [(DRAGON, 60, "Teapot"), (EUROPE, 50, "Freight")])
def test_a_restart_gives_up_everything_and_builds_in_that_turn(realm, cash, train):
    """ER-75"""
    t = alone(realm, restart=True, borrowing=True)
    red = t.red.has(cash=3, debt=8, loads=["Wine"], kind=cite(realm, "Sardar", "Superfreight")).track(
        *plains(realm, 5)
    )
    hand = red.railway.hand
    t.next_cards(cite(realm, -122, -147))
    red.do(do.Restart())
    assert (red.cash, red.railway.debt, red.train.kind, red.loads, t.land().track) == (cash, 0, train, [], {})
    assert set(hand).isdisjoint(red.railway.hand) and len(red.railway.hand) == 3 and t.land().events
    place = do.PlaceTrain(board(realm).majors[0].centre)
    assert not red.may(place)
    assert red.build(*plains(realm, 20)) == 20
    assert red.turn().may(place)


def test_a_restart_is_open_only_at_the_start_of_a_turn_at_a_table_that_chose_it():
    """ER-75, UFR-44"""
    assert (
        table().red.refused(do.Restart()) == table(round=1, restart=True).red.refused(do.Restart()) == "ER-75"
    )
    red = table(landed=True, restart=True).red
    red.do(do.PickUp("Spells"))
    assert (red.refused(do.Restart()), red.europe.turn().refused(do.Restart())) == ("ER-75", "UFR-44")


def facing_away(t, owner):
    rim, a, b = plains(EUROPE, 2)
    owner.track(rim, a, b)
    t.red.europe.has(at=b, came_from=a)
    return a


def test_backtracking_takes_the_whole_turn():
    """ER-36, ER-76, UFR-44"""
    t = table(landed=True)
    red, back = t.red.europe, facing_away(t, t.red.europe)
    assert t.red.refused(do.Backtrack()) == "ID-27"
    assert red.turn().do(do.Backtrack()) == 0
    assert t.asked[0] == "Blue"
    red.turn().move(back)
    assert red.refused(do.Backtrack()) == "ER-76"


def test_backtracking_on_a_rivals_track_costs_the_fee_which_may_be_borrowed():
    """ER-73, ER-76"""
    t = europe(borrowing=True)
    facing_away(t, t.blue)
    assert t.red.has(cash=3).refused(do.Backtrack()) == "ER-76"
    t.red.do(do.Backtrack(borrow=True))
    assert (t.red.cash, t.red.railway.debt, t.blue.cash) == (0, 2, 54)


@pytest.mark.parametrize("card", [164, 149])
def test_a_train_halted_by_a_derailment_or_a_wildcat_strike_may_backtrack(card):
    """ER-61, ER-76"""
    t = europe()
    back = facing_away(t, t.blue)
    t.blue.turn().draws(card)
    assert t.red.refused(go(back)) == ("ER-61" if card == 164 else "ER-59")
    assert (t.red.refused(do.DiscardHand()) == t.red.refused(line(post("Wien"))) == "ER-61") == (card == 164)
    t.red.do(do.Backtrack())
    assert t.red.turn().may(go(back))


def test_with_two_realms_the_other_mercy_rules_are_off():
    """UFR-44"""
    red = table().red.has(cash=0)
    assert (red.refused(line(*plains(DRAGON, 1), borrow=True)), red.refused(do.Restart())) == (
        "ID-14",
        "ER-75",
    )


@EVERY_SHIP
def test_a_company_that_resigns_returns_its_chips_cards_and_ship(origin, stage):
    """UFR-44"""
    t = with_ship(origin, stage)
    t.red.do(do.Resign())
    assert [t.land(realm).supply["Wine"] for realm in (DRAGON, EUROPE)] == [4, 4]
    assert (t.red.railway.hand, t.red.europe.railway.hand, t.red.crossing) == ((), (), None)
    assert facts_of(t.rows("ship_left")[0]) == {"cause": "resigned"}
    t.until_round(6)
    assert [it.actor for it in t.rows("turn")].count("Red") == 1


def test_resigning_in_the_ship_phase_or_at_sea_frees_the_ship_and_the_reserved_place():
    """UFR-40, UFR-44"""
    t = table(companies=4)
    t.red.ship(CrossingStage.SAILING, "Vulture", ecu=20).do(do.EndPlay(), do.Resign())
    t.blue.ship(CrossingStage.LANE, ecu=20).do(do.Resign())
    t.green.has(at="West", aboard="Serpent").do(do.Resign())
    assert (set(t.state.table.ship_discards), t.blue.company.duty) == (
        {"Vulture", "Hyperion", "Serpent"},
        None,
    )
    assert t.winner == "Orange"


@BOTH
def test_a_resigned_companys_track_stays_and_its_fees_go_to_the_bank(realm):
    """UFR-44"""
    t, (rim, plain) = alone(realm, 3), plains(realm, 1)
    t.red.track(rim, plain).delivers_and_draws(cite(realm, 142, 149))
    cash = t.red.cash
    t.red.do(do.Resign())
    assert (t.blue.has(at=rim).move(plain), t.red.cash, t.land().events) == (4, cash, ())
    t.blue.do(do.Resign())
    assert t.winner == "Green"


def test_a_lone_company_that_resigns_ends_the_game_with_no_winner():
    """UFR-44"""
    t = table(companies=1)
    t.next_round()
    assert t.task.kind is TaskKind.PLAY
    t.red.do(do.Resign())
    assert (t.state.table.finished, t.winner) == (True, None)
