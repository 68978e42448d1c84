"""The forecast for a ship that is already in the lane, at the edges of its count."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, sea_way
from tests.crayon.helpers import table
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import CrossingStage, TaskKind


def forecasts_and_arrival(t, player):
    forecasts = set()
    while not (arrived := t.rounds("ship_landed") + t.rounds("ship_appeared")):
        forecasts.add(lane.arrival(t.view, player.index))
        if t.task.kind is TaskKind.CORNER:
            t.act(do.DeclareCorner("West"))
        else:
            t.pass_once()
    return forecasts, arrived[0]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("origin", "roll", "travelled", "lost_phases", "round"),
    [
        (DRAGON, 8, 0, 0, 4),
        (DRAGON, 9, 0, 0, 5),
        (DRAGON, 16, 8, 2, 6),
        (DRAGON, 17, 8, 0, 5),
        (EUROPE, 7, 0, 0, 5),
        (EUROPE, 8, 0, 0, 6),
        (EUROPE, 15, 8, 1, 6),
        (EUROPE, 16, 8, 0, 6),
    ],
)
def test_a_ship_of_speed_eight_arrives_in_the_round_forecast(
    seat, origin, roll, travelled, lost_phases, round
):
    """UFR-27, UFR-28, UFR-30"""
    t = table(landed=True)
    player = t.players[seat].side(origin)
    player.ship(CrossingStage.LANE, "Serpent", roll=roll, travelled=travelled, lost_phases=lost_phases)
    assert forecasts_and_arrival(t, player) == ({(round, round)}, round)


@pytest.mark.parametrize(("steps", "rounds"), [(7, (5, 7)), (8, (6, 8)), (15, (6, 8)), (16, (7, 9))])
def test_leaving_the_board_is_one_step_more_and_the_dice_may_add_two_rounds(steps, rounds):
    """UFR-26, UFR-27"""
    t = table(landed=True)
    t.red.ship(CrossingStage.SAILING, "Serpent", at=sea_way("West", "East")[steps - 1])
    assert lane.arrival(t.view, t.red.index) == rounds


@pytest.mark.parametrize(("roll", "travelled", "left"), [(0, 0, None), (9, 0, 9), (9, 8, 1), (9, 16, 0)])
def test_the_posts_left_are_unknown_until_the_roll_and_never_below_nothing(roll, travelled, left):
    """UFR-27, UFR-28"""
    red = table(landed=True).red.europe.ship(CrossingStage.LANE, roll=roll, travelled=travelled)
    assert lane.posts_left(red.crossing) == left


def test_there_is_no_forecast_without_a_ship_or_for_one_that_has_arrived():
    """UFR-28, UFR-32"""
    t = table(companies=3, landed=True)
    t.blue.ship(CrossingStage.LANDED)
    t.green.europe.ship(CrossingStage.SAILING, "Serpent")
    assert [lane.arrival(t.view, player.index) for player in t.players] == [None] * 3
