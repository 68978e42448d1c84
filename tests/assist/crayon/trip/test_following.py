"""Trips from real deals, followed with nothing but the big button."""

import random

import pytest

from tests.assist.crayon.coach.helpers import advice_for, settled
from tests.assist.crayon.trip.helpers import Person
from tests.bots.crayon.helpers import play
from tests.crayon.helpers import new_game
from ufr_desktop.crayon.plans.forecast import LegKind
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.stuck import stranding

GOALS = ("eurorails", "iron-dragon")


def dealt(goal, seed, round=1):
    """Red's play in that round of a game between computer players, with no events."""
    t = new_game(goal, 3, seed, events=False)

    def there():
        return t.round >= round and t.asked[:2] == ("Red", TaskKind.PLAY)

    play(t, there, rounds=round + 1, level="normal", everyone=True)
    return Person(t.red)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("seed", range(1, 4))
def test_the_first_suggestion_for_an_opening_hand_is_finished_and_strands_nobody(goal, seed):
    red = dealt(goal, seed)
    while not (orders := settled(red.player)).trip.stops:
        red.t.act(advice_for(red.player)[0].action)  # a hand that the coach discards
        red.wait()
    red.orders = orders
    wanted = len(list(red.trip.errands("deliver")))
    assert len(red.finish()) == wanted > 0
    assert stranding.plight(*red.where) is None


def follow_any_ticks(goal, seed):
    chance = random.Random(f"{goal} {seed}")
    red = dealt(goal, seed, chance.choice((1, 5, 8)))
    for card in red.player.railway.hand[: chance.choice((1, 2, 3, 3))]:
        proposal = red.tick(card, row=chance.randrange(3))
    if proposal.trouble:
        assert proposal.forecast.shortfall > 0 or proposal.forecast.stale
        red.give(proposal.nearest.trip)
    first, expected = red.t.round, red.forecast
    paying = ["deliver" in {errand.kind for errand in stop.errands} for stop in red.trip.stops]
    foreseen = [arrival for arrival, pays in zip(expected.arrivals, paying, strict=True) if pays]
    paydays = red.finish()  # which fails if the trip ever waits for cash
    assert not expected.trouble and len(paydays) >= len(foreseen) > 0
    if all(leg.kind is not LegKind.SEA for leg in expected.legs):  # no forecast knows which ship will come
        assert {(first + arrival.turn, arrival.cash) for arrival in foreseen} <= set(paydays)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("seed", range(3))
def test_a_followed_trip_is_never_short_of_cash_and_its_forecast_comes_true(goal, seed):
    follow_any_ticks(goal, seed)


@pytest.mark.long
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("seed", range(3, 25))
def test_many_more_followed_trips(goal, seed):
    follow_any_ticks(goal, seed)
