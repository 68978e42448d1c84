"""The spare loads in the coach's trips."""

from tests.assist.crayon.coach.helpers import about, advice_for, seen_by
from tests.bots.crayon.helpers import deal
from tests.crayon.geography import EUROPE
from tests.crayon.helpers import europe
from ufr_desktop.assist.crayon.coach import Topic
from ufr_desktop.crayon.plans.forecast import forecast
from ufr_desktop.crayon.plans.upkeep import carried


def advised(loads, *cards):
    t = europe()
    t.red.has(at="Torino", cash=10, loads=loads).joins("Torino", "Milano", "Firenze", "Roma")
    deal(t.red, *cards)
    advice, view = about(Topic.TRIP, advice_for(t.red))[0], seen_by(t.red)
    trip = advice.orders.trip
    expected = forecast(view, 0, EUROPE, trip)
    assert not expected.trouble and expected.track == 0
    return advice, carried(view, 0, EUROPE, trip.stops), sum(len(stop.way) - 1 for stop in trip.stops)


def test_a_free_slot_is_filled_on_the_way_at_no_cost_in_steps():
    """ER-48"""
    advice, left, steps = advised(["Wine"], [("Wine", "Roma", 50)])
    assert left == ["Marble"] and "with Marble to spare" in advice.why
    full, nothing, direct = advised(["Wine", "Ham"], [("Wine", "Roma", 50)], [("Ham", "Roma", 50)])
    assert nothing == [] and "to spare" not in full.why and steps == direct


def test_a_poor_spare_load_makes_way_for_a_better():
    """ER-49"""
    assert advised(["Wine", "Cheese"], [("Wine", "Roma", 50)])[1] == ["Marble"]
    assert advised(["Wine", "Cork"], [("Wine", "Roma", 50)])[1] == ["Cork"]
