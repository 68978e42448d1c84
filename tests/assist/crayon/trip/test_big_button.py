"""One press of the big button, and the label that it had."""

import pytest
from msgspec.structs import replace

from tests.assist.crayon.trip.helpers import Person
from tests.bots.crayon.helpers import deal
from tests.crayon.geography import post
from tests.crayon.helpers import dragon, europe, table
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.press import next_press
from ufr_desktop.boards.model import section
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import CrossingStage, TaskKind


def ham_for_madrid(cash=30):
    t = europe()
    t.red.has(at="Paris", cash=cash, loads=["Ham"]).joins("Paris", "Madrid")
    red = Person(t.red)
    red.tick(deal(t.red, [("Ham", "Madrid", 70)])[0])
    return red


def types(actions):
    return [type(action) for action in actions]


def line_to(player, place):
    return LinePlanner(player.t.view, player.index, player.realm).line([post(place)]).sections


def test_one_press_places_loads_runs_and_delivers_and_then_stops_for_the_new_card():
    t = europe()
    t.red.joins("Holland", "Bruxelles")
    with t.arranging() as step:
        step.set_train(0, at=None, last_city=None)
    red = Person(t.red)
    red.tick(deal(t.red, [("Flowers", "Bruxelles", 9)])[0])
    assert red.label == "Start in Holland, load Flowers, run to Bruxelles, deliver Flowers"
    assert types(red.press()) == [do.PlaceTrain, do.PickUp, do.Move, do.Deliver]
    assert red.trip.empty and not red.notices


def test_an_upgrade_is_bought_after_the_move():
    red = ham_for_madrid()
    red.edit(edits.add_purchase, Purchase("upgrade", "Fast Freight"))
    assert red.label == "Run toward Madrid, upgrade, end turn" and red.forecast.purchase_turns == (0,)
    assert types(red.press()) == [do.Move, do.Upgrade, do.EndPlay] and not red.trip.purchases


def test_an_upgrade_and_a_line_wait_while_the_fees_need_the_cash():
    """ER-32"""
    t = europe()
    t.blue.joins("Paris", "Madrid")
    t.red.has(at="Paris", cash=24, loads=["Ham"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Ham", "Madrid", 70)])[0])
    red.give(
        replace(red.trip, line=line_to(t.red, "Napoli"), purchases=(Purchase("upgrade", "Fast Freight"),))
    )
    assert red.finish() and t.red.train.kind == "Freight" and not t.rows("borrowed")


def test_a_foreman_is_hired_before_the_track_that_he_makes_cheaper():
    """ID-43"""
    t = dragon()
    t.red.has(at="Bluefeld", cash=100, loads=["Hops"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Hops", "Railla", 90)])[0])
    red.edit(edits.add_purchase, Purchase("foreman", "Groc"))
    assert "hire Groc, build" in red.label.replace("Hire", "hire")
    assert types(red.press())[-3:] == [do.PickForeman, do.Build, do.EndPlay]


@pytest.mark.parametrize("ahead", [False, True])
def test_track_for_after_the_payday_waits_unless_it_is_asked_for(ahead):
    t = europe()
    t.red.has(at="Paris", cash=60, loads=["Ham", "Cork"]).joins("Paris", "Madrid")
    cards = deal(t.red, [("Ham", "Madrid", 70)], [("Cork", "Lisboa", 70)])
    red = Person(t.red)
    red.tick(*cards[:2])
    red.give(replace(red.trip, build_ahead=ahead)).press()
    assert bool(t.rows("built")) == ahead


def test_orders_that_list_the_last_leg_first_are_built_in_the_order_of_need():
    """As the first release saved them: stops with no ways, and one line."""
    t = europe()
    t.red.has(at="Holland", cash=60, loads=["Ham"])
    planner = LinePlanner(t.view, 0, t.red.realm)
    near, far = (
        planner.line([post(a), post(b)]).sections for a, b in (("Holland", "Paris"), ("Paris", "Madrid"))
    )
    stop = TripStop(
        post("Madrid"), (Errand("deliver", "Ham", deal(t.red, [("Ham", "Madrid", 70)])[0]),), True
    )
    red = Person(t.red).give(TripOrders((stop,), far + near))
    build = next(action for action in red.press() if isinstance(action, do.Build))
    assert section(*build.sections[0]) in {section(*pair) for pair in near}
    assert red.finish()


def test_a_line_that_cannot_be_paid_for_says_so_once_before_its_first_section():
    t = europe()
    t.red.has(at="Paris", cash=30, loads=["Ham"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Ham", "Lisboa", 70)])[0])
    red.press()
    assert not t.rows("built") and "short of getting to Lisboa" in red.question
    red.go_ahead()
    red.press()
    red.wait()
    red.press()
    assert "short of" not in red.question and t.rows("moved")


def test_ending_a_play_with_steps_left_takes_a_second_step():
    red = ham_for_madrid().give(TripOrders())
    assert next_press(red.view, red.orders).steps_lost == 9
    assert not red.press() and "9 steps left" in red.question and red.asked[0] == do.EndPlay()


def test_a_train_that_waits_for_its_track_ends_its_play_unasked():
    t = europe()
    t.red.has(at="Holland", cash=30, loads=["Ham"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Ham", "Paris", 70)])[0])
    assert types(red.press())[-2:] == [do.Build, do.EndPlay] and not red.asked


@pytest.mark.parametrize(
    ("start", "goal", "stops"), [("Frankfurt", "Holland", True), ("Toulouse", "Paris", False)]
)
def test_it_stops_once_for_an_event_and_only_for_one_that_holds_the_trip_up(start, goal, stops):
    """ER-62/155: fog around Frankfurt."""
    t = europe()
    t.red.has(at=start, cash=30, loads=["Ham"]).joins(start, goal)
    t.blue.turn()
    red = Person(t.red)
    red.tick(deal(t.red, [("Ham", goal, 70)])[0])
    t.blue.draws(155)
    assert (red.label == "Check the trip") == stops
    assert bool(red.press()) != stops and ("Fog" in "".join(red.notices)) == stops
    assert not stops or red.press()


def test_it_stops_once_for_a_fee_that_was_not_listed():
    """ER-32"""
    red = ham_for_madrid()
    with red.t.arranging() as step:
        step.set_land(track=dict.fromkeys(step.land.track, 1))
    assert not red.press() and "fee to Blue" in red.notices[0]
    red.press()
    red.wait()
    assert red.press() and not red.notices and len(red.t.rows("fee_paid")) == 2


def test_a_delivery_whose_load_is_lost_leaves_before_the_train_runs_there():
    red = ham_for_madrid()
    red.player.has(loads=[])
    assert not red.press() and "no Ham" in red.notices[0] and red.trip.empty


def test_a_demand_that_is_delivered_by_hand_leaves_with_its_pick_up():
    t = europe()
    t.red.has(at="Paris", cash=30, loads=["Ham"]).joins("Paris", "Holland")
    card = deal(t.red, [("Flowers", "Paris", 20), ("Ham", "Paris", 5)])[0]
    red = Person(t.red)
    red.tick(card)
    red.play(do.Deliver(card, t.red.load("Ham")), red.orders)
    assert red.trip.empty


def test_spells_that_are_bought_by_hand_leave():
    t = table()
    red = Person(t.red.has(at="Wikkedde", cash=50))
    red.edit(edits.add_errand, Errand("buy spells", amount=1))
    red.play(do.BuySpells(), red.orders)
    assert red.trip.empty


def test_a_full_train_leaves_the_spare_load_that_no_card_asks_for():
    t = europe()
    t.red.has(at="Holland", cash=30, loads=["Ham", "Cork"]).joins("Holland", "Paris")
    red = Person(t.red)
    expected = red.tick(deal(t.red, [("Flowers", "Paris", 20)], [("Ham", "Oslo", 40)])[0]).forecast
    assert expected.arrivals[0].drops == ("Cork",) and red.label.startswith("Drop Cork, load Flowers")


@pytest.mark.parametrize(("cash", "boards"), [(6, True), (2, False)])
def test_it_boards_the_ship_on_offer_if_that_suits_the_trip(cash, boards):
    """ID-45, ID-46"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=6, loads=["Gems"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Gems", "Bluefeld", 90)])[0])
    t.red.has(cash=cash)
    t.next_ships("Feathermoth")
    assert red.label.lower().endswith("board a ship, end turn")
    red.press()
    assert (t.red.train.aboard == "Feathermoth") == boards != (t.task.kind is TaskKind.SHIP_OFFER)


def test_bribes_are_kept_back_from_a_line():
    """ID-56, ID-57"""
    t = dragon(events=False)
    t.red.has(at="Uloggh", cash=80, loads=["Ale"])
    red = Person(t.red)
    red.tick(deal(t.red, [("Ale", "Kola", 150)])[0])
    red.give(replace(red.trip, line=line_to(t.red, "Saadah")))
    assert red.finish() and t.rows("bribe_paid")


def test_the_waiting_charge_is_kept_back_until_the_ship_is_met():
    """UFR-35"""
    t = table(landed=True, events=False)
    t.red.europe.has(at="Paris", cash=12).joins("Paris", "Ruhr", "IJmuiden")
    t.red.ship(CrossingStage.LANDED, ecu=60, spells=1)
    red = Person(t.red.europe)
    red.wait()
    red.edit(edits.add_errand, Errand("meet"))
    red.give(replace(red.trip, line=line_to(red.player, "Bordeaux")))
    red.finish()
    assert t.rows("ship_waited") and not t.rows("ship_forfeited") and red.player.train.spells == 1
