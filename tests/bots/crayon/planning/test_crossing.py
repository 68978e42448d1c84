"""What a computer player does across the two realms."""

from tests.bots.crayon.helpers import deal, play, play_until
from tests.crayon.helpers import table
from ufr_desktop.core.events import facts_of
from ufr_desktop.crayon.state import CrossingStage


def test_it_buys_spells_where_they_are_sold():
    """UFR-14"""
    t = table(events=False)
    t.red.has(cash=90, kind="Iron Dragon")
    play_until(t, "spells_bought", rounds=3)


def test_it_exchanges_sails_lands_and_builds_its_line():
    """UFR-7, UFR-38 to UFR-40"""
    t = table(events=False)
    t.red.has(at="Eaglehawk", cash=110, spells=3, kind="Iron Dragon")
    play_until(t, "line_finished", level="normal")
    assert t.rows("ship_cast_off")[0].ecu >= 50
    assert t.red.europe.train.spells == 1 == t.red.train.spells


def test_it_ships_money_to_a_landfall_that_cannot_pay_for_its_line():
    """UFR-41"""
    t = table(events=False)
    t.red.has(at="Eaglehawk", cash=150, spells=1, kind="Iron Dragon")
    deal(t.red)
    t.red.ship(CrossingStage.LANE, ecu=10, roll=3)
    play_until(t, "line_finished", rounds=16, level="normal")
    assert len(t.rows("ship_met")) == 2


def test_it_ships_money_home_and_exchanges_it():
    """UFR-28, UFR-7"""
    t = table(landed=True, events=False)
    t.red.has(at="Eaglehawk", cash=0)
    t.red.europe.has(at="Holland", cash=700, spells=1).joins("Holland", "IJmuiden")
    exchanged = play_until(t, "exchanged", rounds=20, level="normal")
    assert t.rows("ship_hired")[0].direction == "homebound"
    assert exchanged.ecu < -100


def test_it_sends_a_load_that_its_other_hand_asks_for_and_is_paid_double():
    """UFR-13"""
    t = table(landed=True, events=False)
    t.red.has(at="Eaglehawk", cash=400, spells=1, loads=["Pipeweed"])
    t.red.europe.has(at="Holland", cash=30).joins("Holland", "IJmuiden")
    deal(t.red.europe, [("Tobacco", "Holland", 45)])
    deal(t.red)

    def doubled():
        return [facts_of(it) for it in t.rows("delivered") if it.home != it.realm]

    play(t, doubled, rounds=16, level="normal")
    assert [(it["load"], it["paid"]) for it in doubled()] == [("Pipeweed", 90)]


def test_it_dismisses_a_ship_that_its_train_never_reaches():
    """UFR-37"""
    t = table(landed=True, events=False, round=60)
    t.red.europe.has(cash=0)
    t.red.ship(CrossingStage.LANDED, ecu=30, since=20, cast_off=15)
    assert play_until(t, "ship_left", rounds=1).cause == "dismissed"


def test_it_meets_a_load_that_a_person_shipped_back_to_its_own_realm():
    """UFR-13"""
    t = table(landed=True, events=False)
    t.red.europe.has(at="Holland").joins("Holland", "IJmuiden")
    t.red.ship(CrossingStage.LANDED, load="Tobacco")
    deal(t.red, [("Pipeweed", "Kola", 60)])
    assert play_until(t, "ship_unloaded", rounds=4, level="normal").load == "Tobacco"
