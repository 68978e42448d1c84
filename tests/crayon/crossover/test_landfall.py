"""The first landfall, and the line that it owes."""

import pytest

from tests.crayon.geography import EUROPE, board, plains, post, trail
from tests.crayon.helpers import table
from tests.crayon.player import go, line
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.state import CrossingStage

CROSS = do.DrawShip(cross_over=True)
WITHIN_REACH = {"Plymouth", "Portsmouth", "Dover", "Harwich", "Liverpool", "Sassnitz"}


def landing(t=None, to="IJmuiden", ecu=40, **manifest):
    """Red's first ship lands in round 4. Gives its EuroRails side."""
    t = t or table()
    t.red.ship(CrossingStage.LANE, to=to, ecu=ecu, roll=12, travelled=10, **manifest).end()
    return t.red.europe


def owed(red):
    return landfall.line_owed(red.t.view, red.index)


def declaring(t, ecu):
    """The ferries that Red's first ship may make for, each by its first port."""
    t.red.ship(CrossingStage.SAILING, at="West", ecu=ecu).do(do.EndPlay(), do.Sail(leave=True))
    verdicts = {
        it: {t.red.europe.refused(do.DeclarePort(port)) for port in it.ports} for it in board(EUROPE).ferries
    }
    assert all(it in ({None}, {"UFR-40"}) for it in verdicts.values())
    return {ferry.name.split("–")[0] for ferry, it in verdicts.items() if it == {None}}


def test_a_first_landfall_deals_three_cards_and_buys_a_freight_and_no_more():
    """UFR-38"""
    t = table()
    t.next_cards(-150, 1, -161, 2, 3, realm=EUROPE)
    red = landing(t, spells=2)
    assert t.asked[0] == "Blue"
    assert (red.railway.hand, red.cash, red.ecu_aboard, red.crossing) == ((1, 2, 3), 30, 0, None)
    assert (red.train.kind, red.train.at, red.train.spells) == ("Freight", post("IJmuiden"), 2)
    assert {-150, -161} <= set(t.state.secret.decks[EUROPE])
    assert not t.rows("event")
    t.until_round(7)
    assert not t.rows("ship_waited")


def test_the_next_turn_must_build_the_line_and_the_train_stays():
    """UFR-39, UFR-23"""
    red = landing().turn()
    assert {red.refused(it) for it in (do.EndPlay(), do.Upgrade("Fast Freight"))} == {"UFR-39"}
    assert red.refused(do.DiscardHand()) == "UFR-23"
    assert red.build(*trail(EUROPE, "Holland", "IJmuiden")) == 4
    assert red.refused(go("Harwich")) == "ER-11"
    assert red.build(*plains(EUROPE, 16)) == 16
    assert red.turn().steps == 5
    assert red.may(go("Harwich")) and red.may(do.EndPlay())


def test_the_train_may_not_ride_a_rivals_ferry_away():
    """UFR-39"""
    t = table()
    t.blue.europe.has(at="Madrid").holds("Harwich")
    assert landing(t).turn().refused(go("Harwich")) == "UFR-39"


def test_either_end_of_the_ferry_will_do():
    """UFR-39"""
    red = landing(to="Harwich").turn()
    red.build(*trail(EUROPE, "Holland", "IJmuiden"))
    assert red.company.duty is None


def test_other_track_may_come_first_if_the_line_can_still_be_finished():
    """UFR-39"""
    red = landing().turn()
    assert red.refused(line(*plains(EUROPE, 17))) == "UFR-39"
    red.build(*plains(EUROPE, 15))
    assert red.refused(line(*trail(EUROPE, "Berlin", None))) == "UFR-39"  # no start from a city is left
    red = landing(ecu=20).turn()
    assert red.refused(line(*plains(EUROPE, 7))) == "UFR-39"
    assert red.may(line(*plains(EUROPE, 6)))


def test_a_boarding_price_that_would_prevent_the_line_is_refused():
    """UFR-39"""
    red = landing(ecu=15, spells=1).turn()
    red.t.next_ships("Vulture")
    red.do(CROSS)
    assert red.refused(do.AcceptShip("Vulture")) == "UFR-39"
    assert red.may(do.RefuseShip())


def test_building_the_line_doubles_as_the_unloading_turn():
    """UFR-39"""
    red = landing(load="Wine")
    red.t.until_round(6)
    assert (red.t.rounds("line_finished"), red.t.rounds("ship_left"), red.loads) == ([5], [5], ["Wine"])


def test_a_first_ship_must_carry_the_freight_and_the_cheapest_line():
    """UFR-40: that is 14M on an empty board."""
    red = table().red.has(at="Easingwere port", spells=1, ecu=13)
    assert red.refused(CROSS) == "UFR-40"
    red.has(ecu=14).hire()
    red.end()
    assert red.refused(do.Manifest(13)) == "UFR-40"
    assert red.may(do.Manifest(14))


def test_gp_that_can_still_be_exchanged_count_and_cannot_then_be_spent():
    """UFR-40"""
    t = table()
    red = t.red.has(at="Eaglehawk", spells=1, cash=13)
    assert red.refused(CROSS) == "UFR-40"
    t.next_ships("Vulture")
    red.has(cash=16).do(CROSS)
    assert (red.refused(do.AcceptShip("Vulture", "West")), red.train.spells) == ("UFR-40", 1)
    red.has(cash=19).do(do.AcceptShip("Vulture", "West"))
    rim, *onward = plains(red.realm, 3)
    assert red.refused(line(rim, *onward)) == red.refused(do.PickForeman("Groc")) == "UFR-40"
    red.build(rim, *onward[:2])
    assert red.refused(do.EndPlay()) == "UFR-40"
    red.do(do.Exchange(14), do.EndPlay(), do.Manifest(14))
    assert red.cash == 0


def test_the_least_fare_follows_the_board():
    """UFR-40"""
    t = table(companies=3)
    for rival in (t.blue, t.green):
        rival.europe.has(at="Madrid").holds("IJmuiden")
    red = t.red.has(at="Easingwere port", spells=1)
    assert (red.has(ecu=14).refused(CROSS), red.has(ecu=15).refused(CROSS)) == ("UFR-40", None)


def test_a_later_ship_may_sail_empty_to_any_port():
    """UFR-40"""
    assert table(landed=True).red.has(at="Easingwere port", spells=1).may(CROSS)
    assert len(declaring(table(landed=True), 0)) == 9


@pytest.mark.parametrize(
    ("ecu", "ferries"), [(14, {"Harwich"}), (15, {"Harwich", "Dover", "Portsmouth"}), (99, WITHIN_REACH)]
)
def test_the_destination_must_be_within_one_turn_and_the_ecu_aboard(ecu, ferries):
    """UFR-40"""
    assert declaring(table(), ecu) == ferries


def test_a_declared_line_counts_as_held():
    """UFR-40"""
    t = table(companies=4)
    t.blue.europe.has(at="Madrid").holds("Dover")
    t.orange.europe.has(at="Madrid")
    t.green.ship(CrossingStage.LANE, "Serpent", to="Calais", ecu=20, roll=18)
    assert declaring(t, 99) == WITHIN_REACH - {"Dover"}
    t.red.europe.do(do.DeclarePort(post("Malmö")))
    start, before, port = trail(EUROPE, None, None, "Calais")
    assert t.orange.europe.track(start, before).turn().refused(line(before, port)) == "ER-39"


def test_companies_that_have_not_landed_are_owed_a_channel_ferry():
    """UFR-40, ER-40"""
    t = table(companies=6)
    red = t.red.europe.has(at="Madrid", cash=50).holds("Dover", "Plymouth", "Portsmouth").turn()
    assert red.refused(line(*trail(EUROPE, "Holland", "IJmuiden"))) == "ER-40"


def test_if_no_line_qualifies_any_with_a_free_place_will_do():
    """UFR-40"""
    t = table(companies=3)
    for rival in (t.blue, t.green):
        rival.europe.has(at="Madrid").holds("IJmuiden")
    assert declaring(t, 14) == WITHIN_REACH - {"Harwich"} | {"Stranraer", "Newcastle", "Hirtshals"}


def test_a_line_too_dear_for_one_turn_is_built_over_two():
    """UFR-41"""
    red = landing(to="Hirtshals", ecu=60).turn()
    sections = owed(red).sections
    assert red.refused(line(*plains(EUROPE, 1))) == "UFR-41"
    red.do(do.Build(sections[:8]), do.EndPlay())
    assert red.turn().refused(do.EndPlay()) == "UFR-39"
    red.do(do.Build(sections[8:]))
    assert (red.cash, red.company.duty) == (60 - 10 - 26, None)


def test_a_company_short_of_cash_waits_at_the_port_for_another_ship():
    """UFR-41"""
    red = landing(to="Calais", ecu=12).turn()
    assert red.refused(do.Build(owed(red).sections)) == "ER-14"
    red.end()
    assert red.turn().refused(go("Dover")) in ("UFR-41", "ER-45")
    assert red.may(do.DiscardHand())
    red.dragon.ship(CrossingStage.LANE, "Serpent", to="Calais", ecu=3, roll=3)
    assert red.turn().refused(do.EndPlay()) == "UFR-39"
    assert red.do(do.Build(owed(red).sections)) == 5


def test_a_gale_or_a_lost_turn_carries_the_duty_over():
    """UFR-41"""
    t = table()
    t.blue.europe.has(at="Madrid")
    red = landing(t)
    t.blue.europe.turn().draws(161)
    red.turn()
    assert (t.round, red.refused(line(*plains(EUROPE, 1))), red.refused(do.EndPlay())) == (
        6,
        "UFR-41",
        "UFR-39",
    )
    red.do(line(*trail(EUROPE, "Holland", "IJmuiden")), line(*plains(EUROPE, 1)))
    assert t.rounds("line_finished") == [6]


def test_nothing_else_is_built_while_the_weather_bars_the_line():
    """UFR-41"""
    t = table()
    t.blue.europe.has(at="Madrid")
    red = landing(t, to="Plymouth", ecu=19)
    t.blue.europe.turn().draws(159)
    red.turn()
    assert red.refused(do.Build(owed(red).sections)) == "ER-62"
    assert red.refused(line(*trail(EUROPE, "Berlin", None))) == "UFR-41"
    assert red.may(do.EndPlay())


def test_a_rivals_track_forces_a_dearer_line():
    """UFR-39, UFR-41"""
    t = table()
    red = landing(t, to="Dover")
    cheapest = owed(red)
    t.blue.europe.has(at="Madrid").track(*cheapest.sections[-1])
    assert red.turn().refused(do.Build(cheapest.sections)) == "ER-23"
    assert red.refused(do.EndPlay()) == "UFR-39"
    assert red.do(do.Build(owed(red).sections)) >= cheapest.cost


@pytest.mark.parametrize("overdue", [False, True])
def test_a_line_that_goes_round_the_weather_must_be_built(overdue):
    """UFR-39, UFR-41: the Atlantic gale closes Plymouth, but Cherbourg can be reached from Paris."""
    t = table()
    t.blue.europe.has(at="Madrid")
    red = landing(t, to="Plymouth").has(lost_turns=int(overdue))
    cheapest = owed(red)
    t.until_round(4 + overdue)
    t.blue.europe.turn().draws(159)
    assert red.turn().refused(do.Build(cheapest.sections)) == "ER-62"
    assert red.refused(do.EndPlay()) == "UFR-39"
    for pair in owed(red).sections:
        red.build(*pair)
    assert (pair[1], red.company.duty) == (post("Cherbourg"), None)
