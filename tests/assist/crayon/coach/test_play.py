"""The coach's advice for a play."""

import pickle
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.assist.crayon.coach.helpers import NO_ORDERS, about, advice_for, seen_by, settled
from tests.assist.crayon.trip.helpers import Person
from tests.bots.crayon.helpers import deal
from tests.crayon.geography import DRAGON, EUROPE, board
from tests.crayon.helpers import dragon, europe, new_game, table
from tests.crayon.stuck.test_stranding import all_underground
from ufr_desktop.assist.crayon.coach import Topic, advise, cheapest_track_to_goal, first_advice
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.bots.crayon.levels import COACH
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE


def flowers_and_cheese(cash=30):
    t = europe()
    t.red.has(at="Holland", cash=cash).joins("Holland", "Paris")
    deal(t.red, [("Flowers", "Paris", 50), ("Wine", "Paris", 9)], [("Cheese", "Paris", 45)])
    return t


def test_the_best_trip_comes_first_and_then_the_coach_says_to_carry_on():
    t = flowers_and_cheese(cash=10)
    best = advice_for(t.red)[0]
    assert {errand.good for errand in best.orders.trip.errands("deliver")} == {"Flowers", "Cheese"}
    assert best.price == 0 and "earns 95M" in best.why
    first = advice_for(t.red, best.orders)[0]
    assert (first.topic, first.action, first.orders) == (Topic.CARRY_ON, None, None)


@pytest.mark.parametrize(("cash", "catch"), [(12, "is out of reach for now."), (120, "M of track.")])
def test_a_small_trip_says_why_it_comes_before_a_dear_demand(cash, catch):
    t = europe()
    t.red.has(at="Holland", cash=cash).joins("Holland", "Paris")
    deal(t.red, [("Flowers", "Paris", 24), ("Cork", "Oslo", 49)])
    why = about(Topic.TRIP, advice_for(t.red))[0].why
    assert "earns 24M" in why and "Cork to Oslo pays 49M, but " in why and why.endswith(catch)


def test_a_poor_trip_is_not_carried_on_with():
    t = flowers_and_cheese()
    card = t.red.railway.hand[0]
    view = seen_by(t.red)
    wine = edits.tick(view, 0, EUROPE, TripOrders(), card, view.board.cards[card][1])
    assert advice_for(t.red, replace(NO_ORDERS, trip=wine))[0].topic is Topic.TRIP


def test_there_are_three_different_trips_in_turn_or_ahead_of_it():
    t = europe(events=False)
    for player in t.players:
        player.has(at="Ruhr", cash=150)
        trips = about(Topic.TRIP, advice_for(player))
        assert len({frozenset(trip.orders.trip.errands("deliver")) for trip in trips}) == len(trips) == 3


def test_a_hand_that_pays_nothing_is_discarded_now_or_next_turn():
    """ER-13"""
    t = europe()
    t.red.has(at="Ruhr", cash=60)
    deal(t.red)
    assert advice_for(t.red)[0].action == do.DiscardHand()
    t.red.end()
    first = advice_for(t.red)[0]
    assert (first.button, first.action) == ("Discard next turn", None)


def test_with_a_teapot_and_74_gp_it_says_to_upgrade():
    """ID-38"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=74, loads=["Gems"])
    deal(t.red, [("Gems", "Bluefeld", 40)])
    [upgrade] = about(Topic.UPGRADE, advice_for(t.red))
    assert "12 steps a turn for 10" in upgrade.why
    assert Purchase("upgrade", "Salamander") in settled(t.red).trip.purchases
    assert not about(Topic.UPGRADE, advice_for(t.red.has(cash=9)))


def test_a_troll_gives_way_to_a_foreman_who_can_build():
    """ID-41"""
    t = dragon()
    t.red.has(foreman="Urk Harakn")
    [advice] = about(Topic.FOREMAN, advice_for(t.red))
    assert advice.orders.trip.purchases[0].kind == "foreman"


def test_a_major_city_that_is_near_is_mentioned():
    t = flowers_and_cheese()
    [advice] = about(Topic.MAJOR_CITIES, advice_for(t.red))
    assert "Ruhr" in advice.button and advice.orders.trip.line == advice.sections
    assert LinePlanner(t.view, 0, EUROPE).quote(advice.sections).price == advice.price
    for pair in advice.sections:
        t.red.track(*pair)
    assert f"{len(cities_joined(t.view, 0, EUROPE))} of the 7" in advice.why


def test_the_cheapest_track_to_the_goal_joins_the_cities_for_its_price():
    """ER-69"""
    t = flowers_and_cheese(cash=400)
    advice = cheapest_track_to_goal(seen_by(t.red), 0, EUROPE, NO_ORDERS)
    assert LinePlanner(t.view, 0, EUROPE).quote(advice.sections).price == advice.price
    assert advice.orders.trip.line == advice.sections and f"{advice.price}M" in advice.why
    for pair in advice.sections:
        t.red.track(*pair)
    assert len(cities_joined(t.view, 0, EUROPE)) == 7 < len(board(EUROPE).majors)
    assert cheapest_track_to_goal(seen_by(t.red), 0, EUROPE, NO_ORDERS).orders is None


def test_track_that_cannot_be_paid_for_yet_comes_with_a_trip_to_earn_it():
    t = flowers_and_cheese()
    assert cheapest_track_to_goal(seen_by(t.red), 0, EUROPE, NO_ORDERS).orders.trip.stops


def test_it_says_when_to_cross_over():
    """UFR-40"""
    t = table(events=False)
    t.red.has(cash=30, kind="Iron Dragon")
    style = COACH[DRAGON]
    assert any(
        f"{style.first_ship + style.home_cash + SPELL_PRICE} GP" in advice.why
        for advice in about(Topic.CROSS_OVER, advice_for(t.red))
    )
    first = advice_for(t.red.has(at="Eaglehawk", cash=150, spells=2))[0]
    [crossing] = first.orders.trip.errands("cross over")
    assert first.topic is Topic.CROSS_OVER and crossing.amount >= 48


def test_the_line_that_a_landfall_owes_comes_before_anything_else():
    """UFR-39"""
    t = table(events=False)
    t.red.ship(CrossingStage.LANE, ecu=90, roll=3)
    t.red.europe.turn()
    [advice] = advice_for(t.red.europe)
    assert advice.action == do.Build(landfall.line_owed(t.view, 0).sections)


def test_the_stranded_are_shown_a_way_out():
    """UFR-46, ER-75"""
    t = all_underground(restart=True)
    assert do.Restart() in [advice.action for advice in about(Topic.WAY_OUT, advice_for(t.red))]


def test_advice_crosses_between_processes_and_the_first_is_the_same_by_itself():
    t = new_game("eurorails")
    question = seen_by(t.red), 0, EUROPE, NO_ORDERS
    found = pickle.loads(pickle.dumps(advise))(*question)
    assert pickle.loads(pickle.dumps(found)) == found and first_advice(*question) == found[0]


def test_importing_the_coach_loads_no_planner():
    code = "import sys, ufr_desktop.assist.crayon.coach; sys.exit('ufr_desktop.bots' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_hired_ship_gets_its_money_whatever_the_hand_is_worth():
    """UFR-8, UFR-22"""
    t = table(events=False)
    t.red.has(at="Eaglehawk", cash=100, spells=1).hire()
    deal(t.red)
    [exchange] = settled(t.red).trip.errands("exchange")
    assert exchange.amount == COACH[DRAGON].first_ship


def test_with_the_cash_for_the_goal_no_trip_holds_up_its_track():
    t = flowers_and_cheese(cash=600)
    deal(t.red, [("Flowers", "Napoli", 90)])
    trip = settled(t.red).trip
    assert trip.line and not trip.stops


def test_each_opening_trip_can_be_paid_for_as_the_big_button_runs_it():
    for seed in range(2):
        t = new_game("eurorails", seed=seed)
        player = t.players[t.task.company]
        trips = about(Topic.TRIP, advice_for(player))
        expected = [forecast(seen_by(player), player.index, EUROPE, trip.orders.trip) for trip in trips]
        assert len(trips) == 3 and all(trip.payoffs and not trip.shortfall for trip in expected)
        assert f"earns {expected[0].payoffs - expected[0].fees}M" in trips[0].why


def test_each_advised_trip_earns_what_it_says_and_its_track_costs_its_price():
    def position():
        return europe(events=False).red.has(at="Ruhr", cash=90, loads=["Cork", "Ham"])

    for advice in about(Topic.TRIP, advice_for(position())):
        person = Person(position()).give(advice.orders.trip)
        person.finish()
        assert f"earns {person.player.cash - 90 + advice.price}M" in advice.why


def test_the_track_to_the_goal_leaves_the_trip_its_cash():
    t = europe(events=False)
    t.red.has(at="Holland", cash=30)
    deal(t.red, [("Flowers", "Berlin", 60)])
    advice = cheapest_track_to_goal(seen_by(t.red), 0, EUROPE, settled(t.red))
    assert LinePlanner(t.view, 0, EUROPE).quote(advice.sections).price == advice.price > 30
    assert len(Person(t.red).give(advice.orders.trip).finish()) == 1


def test_a_load_that_must_make_room_is_fetched_again():
    t = europe(events=False)
    t.red.has(at="Bruxelles", cash=90, loads=["Potatoes"])
    deal(t.red, [("Chocolate", "Berlin", 20)], [("Chocolate", "Łódź", 30)], [("Potatoes", "Beograd", 30)])
    first, second, third = t.red.railway.hand
    calls = {
        "Bruxelles": (Errand("pick up", "Chocolate", first), Errand("pick up", "Chocolate", second)),
        "Berlin": (Errand("deliver", "Chocolate", first),),
        "Łódź": (Errand("deliver", "Chocolate", second), Errand("pick up", "Potatoes", third)),
        "Beograd": (Errand("deliver", "Potatoes", third),),
    }
    trip = TripOrders(tuple(edits.city_stop(board(EUROPE).cities[name], *calls[name]) for name in calls))
    assert tidy(t.view, 0, EUROPE, trip) == trip
    t.red.has(kind="Heavy Freight")
    assert [job.good for job in tidy(t.view, 0, EUROPE, trip).errands("pick up")] == ["Chocolate"] * 2
