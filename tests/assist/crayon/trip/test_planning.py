"""Ticking demands and editing the stops, with the planning that follows each change."""

import pickle
import subprocess
import sys
from functools import partial

import pytest

from tests.assist.crayon.trip.helpers import Person
from tests.bots.crayon.helpers import deal
from tests.crayon.geography import city, post
from tests.crayon.helpers import dragon, europe, new_game, table
from ufr_desktop.assist.crayon.trip import edits
from ufr_desktop.assist.crayon.trip.planning import replan
from ufr_desktop.bots.crayon import computer
from ufr_desktop.crayon.actions import DrawShip
from ufr_desktop.crayon.plans.forecast import LegKind, forecast
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import tidy
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import CrossingStage


def three_demands():
    """Each is on the way to the next, if they are taken from the last card to the first."""
    t = europe(events=False)
    t.red.has(at="Holland", cash=80).joins("Holland", "Paris", "Toulouse", "Madrid")
    cards = deal(t.red, [("Wheat", "Madrid", 60)], [("Cheese", "Toulouse", 60)], [("Flowers", "Paris", 60)])
    return Person(t.red), cards


def kinds(expected):
    return {leg.kind for leg in expected.legs}


def test_three_ticked_demands_take_the_turns_of_the_best_order_and_not_of_the_clicks():
    red, cards = three_demands()
    clicked = TripOrders()
    for card in cards:
        clicked = edits.tick(*red.where, clicked, card, red.view.board.cards[card][0])
        clicked = edits.choose_source(
            *red.where, clicked, card, city("Toulouse" if card == cards[0] else "Holland")
        )
    proposal = red.tick(*cards)
    assert red.places == ["Holland", "Paris", "Toulouse", "Madrid"]
    assert 2 * proposal.forecast.turns < forecast(*red.where, clicked).turns

    hard = computer("hard")
    hard.choose(red.view)
    assert red.places == red.places_of(hard.planner(red.view).trip)
    first = red.t.round
    assert red.finish()[-1][0] - first + 1 == proposal.forecast.turns


def test_a_load_aboard_is_not_fetched_and_one_that_is_lost_is_fetched_again():
    red, cards = three_demands()
    red.player.has(loads=["Wheat"])
    red.tick(cards[0])
    assert red.places == ["Madrid"]
    red.player.has(loads=[])
    assert red.forecast.stale
    red.edit(tidy)
    assert red.places == ["Toulouse", "Madrid"]


def test_a_card_has_one_tick():
    t = europe()
    t.red.has(at="Holland", cash=30).joins("Holland", "Paris")
    card = deal(t.red, [("Flowers", "Paris", 20), ("Cheese", "Paris", 20)])[0]
    red, (flowers, cheese) = Person(t.red), t.view.board.cards[card]
    red.tick(card)
    red.tick(card, row=1)
    assert edits.is_ticked(*red.where, red.trip, card, cheese)
    assert not edits.is_ticked(*red.where, red.trip, card, flowers)
    assert red.edit(edits.untick, card).trip.empty


def test_a_moved_stop_stays_where_it_was_put_until_it_is_unpinned():
    red, cards = three_demands()
    red.tick(*cards)
    red.edit(edits.move_stop, 1, 3)
    assert red.places[3] == "Paris" and red.trip.stops[3].pinned and not red.forecast.trouble
    red.edit(edits.pin, 3, False)
    assert red.places == ["Holland", "Paris", "Toulouse", "Madrid"]


def test_a_delivery_that_is_moved_to_the_front_takes_its_pick_up_along():
    red, cards = three_demands()
    red.tick(cards[0])
    assert red.places_of(edits.move_stop(*red.where, red.trip, 1, 0)) == ["Toulouse", "Madrid"]


def test_removing_a_stop_removes_what_depends_on_it():
    red, cards = three_demands()
    red.tick(*cards)
    red.edit(edits.remove_stop, 0)
    assert [errand.good for errand in red.trip.errands("pick up", "deliver")] == ["Wheat", "Wheat"]


def test_a_chosen_source_is_kept_until_the_choice_is_given_back():
    red, cards = three_demands()
    red.tick(cards[0])
    assert city("Lyon") in edits.sources(*red.where, red.trip, cards[0])
    red.edit(edits.choose_source, cards[0], city("Lyon"))
    red.tick(cards[2])
    assert "Lyon" in red.places
    red.edit(edits.choose_source, cards[0], None)
    assert "Lyon" not in red.places


def test_a_stop_in_open_country_and_a_line_drawn_by_hand_survive_planning():
    """ER-30: the train cannot turn back at the stop."""
    t = europe(events=False)
    way = t.red.has(at="Holland", cash=60, loads=["Ham"]).joins("Holland", "Paris", "Toulouse")
    card = deal(t.red, [("Ham", "Paris", 20)])[0]
    line = LinePlanner(t.view, 0, t.red.realm).line([post("Bruxelles")]).sections
    red = Person(t.red).give(TripOrders((TripStop(way[-3], pinned=True),), line))
    red.tick(card)
    assert red.trip.stops[0].post == way[-3] and red.trip.line == line
    red.finish()
    assert len(t.rows("delivered")) == 1 and t.rounds("built")[0] == t.rounds("moved")[0]


def test_a_line_that_a_rival_has_built_across_does_not_spoil_the_stops():
    """ER-23"""
    red, cards = three_demands()
    line = LinePlanner(red.view, 0, red.player.realm).line([post("Lisboa")]).sections
    red.t.blue.track(*line[2])
    proposal = red.give(TripOrders(line=line)).tick(cards[2])
    assert "line is given up" in proposal.trouble and not proposal.forecast.stale
    assert red.places == ["Holland", "Paris"] and None not in proposal.forecast.arrivals


def test_a_ship_on_offer_that_the_trip_has_no_use_for_is_not_counted():
    t = table()
    t.red.has(at="Wikkedde", cash=80, ecu=60, spells=1, loads=["Gems"])
    card = deal(t.red, [("Gems", "Ozu-Zarkh", 20)])[0]
    t.red.do(DrawShip(cross_over=True))
    expected = Person(t.red).tick(card).forecast
    assert (expected.fares, expected.trouble) == (0, "")


def test_it_rents_where_that_is_cheaper():
    t = europe()
    t.blue.joins("Paris", "Madrid")
    t.red.has(at="Paris", cash=20, loads=["Ham"])
    expected = Person(t.red).tick(deal(t.red, [("Ham", "Madrid", 70)])[0]).forecast
    assert {leg.owner for leg in expected.legs if leg.kind is LegKind.RENTED} == {1}
    assert expected.fees >= 12 and expected.cash == 20 + 70 - expected.fees - expected.track


def test_building_is_the_runner_up_where_it_is_close_to_renting():
    t = europe()
    t.blue.joins("Holland", "Paris")
    t.red.has(at="Holland", cash=40, loads=["Ham"])
    proposal = Person(t.red).tick(deal(t.red, [("Ham", "Paris", 30)])[0])
    both = {LegKind.RENTED in kinds(each.forecast) for each in (proposal, proposal.runner_up)}
    assert both == {True, False}
    assert proposal.runner_up.differs in ("on track of your own", "on Blue's track")


def test_it_sails_where_the_track_cannot_be_paid_for():
    """ID-46"""
    t = dragon()
    t.red.has(at="Wikkedde", cash=6, loads=["Gems"])
    expected = Person(t.red).tick(deal(t.red, [("Gems", "Bluefeld", 90)])[0]).forecast
    assert LegKind.SEA in kinds(expected) and (expected.track, expected.fares) == (0, 3)


def test_a_trip_that_cannot_be_paid_for_says_so_with_the_nearest_that_can():
    t = europe()
    t.red.has(at="Holland", cash=2).joins("Holland", "Paris")
    near, far, _ = deal(t.red, [("Flowers", "Paris", 9)], [("Cheese", "Lisboa", 50)])
    red = Person(t.red)
    alone = red.tick(far)
    assert (
        "short of getting to Lisboa" in alone.trouble and alone.nearest.differs == "Flowers to Paris instead"
    )
    both = red.tick(near)
    assert both.nearest.differs == "without Cheese to Lisboa" and not both.nearest.forecast.trouble
    t.red.has(cash=2 + both.forecast.shortfall)
    assert not red.edit(tidy).trouble


def test_a_first_line_that_passes_no_major_city_is_joined_to_one():
    """ER-20"""
    t = new_game("eurorails", events=False)
    first = t.players[t.task.company]
    person = Person(first)
    assert not person.tick(deal(first, [("Fish", "Lisboa", 20)])[0]).trouble
    person.edit(edits.choose_source, first.railway.hand[0], city("Porto"))
    person.finish()
    assert t.rows("delivered")


def test_a_rival_plans_out_of_turn_what_it_then_plays():
    t = europe(events=False)
    t.blue.has(at="Holland", cash=30)
    blue = Person(t.blue)
    expected = blue.tick(deal(t.blue, [("Flowers", "Paris", 20)])[0]).forecast
    first = t.round
    assert blue.finish() == [(first + expected.arrivals[-1].turn, expected.arrivals[-1].cash)]


def test_the_line_that_a_landfall_owes_comes_first():
    """UFR-39"""
    t = table(events=False)
    t.red.ship(CrossingStage.LANE, ecu=90, roll=3)
    red = Person(t.red.europe)
    red.wait()
    expected = red.tick(deal(red.player, [("Flowers", "Paris", 20)])[0]).forecast
    assert t.red.company.duty and not expected.trouble
    assert red.finish()[-1][1] == expected.cash


def test_spells_the_exchange_and_the_crossing_are_put_in_the_only_order_that_works():
    """UFR-8, UFR-20, UFR-40"""
    t = table(events=False)
    red = Person(t.red.has(at="Wikkedde", cash=120))
    for errand in (
        Errand("cross over", amount=60),
        Errand("exchange", amount=60),
        Errand("buy spells", amount=1),
    ):
        proposal = red.edit(edits.add_errand, errand)
    assert not proposal.trouble and None not in proposal.forecast.arrivals
    assert red.trip.stops[0].errands[0].kind == "buy spells"
    assert proposal.forecast.cash == 120 - 10 - 60 - proposal.forecast.fares - proposal.forecast.track
    assert not list(red.edit(edits.remove_errand, Errand("exchange")).trip.errands("exchange"))


def test_removing_an_upgrade_removes_those_that_would_follow_it():
    red, trip = Person(dragon().red), TripOrders()
    first, foreman = Purchase("upgrade", "Salamander"), Purchase("foreman", "Groc")
    for purchase in (Purchase("foreman", "Kudamram"), first, foreman, Purchase("upgrade", "Fire Drake")):
        trip = edits.add_purchase(*red.where, trip, purchase)
    assert edits.remove_purchase(*red.where, trip, first).purchases == (foreman,)


@pytest.mark.parametrize("stop", [TripStop(10**6), TripStop(0, way=(-5, 0))])
def test_orders_for_another_board_come_to_nothing(stop):
    red = Person(europe().red)
    assert replan(*red.where, TripOrders((stop,))).trip.empty
    assert "not for this board" in forecast(*red.where, TripOrders((stop,))).trouble


def test_planning_crosses_between_processes():
    red, cards = three_demands()
    proposal = red.tick(*cards)
    assert pickle.loads(pickle.dumps(partial(replan, trip=red.trip))).func is replan
    assert pickle.loads(pickle.dumps(proposal)) == proposal


def test_the_interface_loads_no_planner_for_a_trip():
    modules = ", ".join(f"ufr_desktop.assist.crayon.trip.{name}" for name in ("edits", "planning", "press"))
    script = f"import sys, {modules}; sys.exit('ufr_desktop.bots.crayon' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
