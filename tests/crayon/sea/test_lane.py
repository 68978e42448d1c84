"""The forecast of a ship's arrival, against voyages that are then played."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, post
from tests.crayon.helpers import table
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import TaskKind

PORTS = {DRAGON: "Eaglehawk", EUROPE: "Calais"}


def sail_on(t, player):
    if t.task.kind is TaskKind.SAIL:
        player.sail()
    elif t.task.kind is TaskKind.DESTINATION:
        t.act(do.DeclarePort(post("Dover")))
    elif t.task.kind is TaskKind.CORNER:
        t.act(do.DeclareCorner("West"))
    else:
        t.pass_once()


def check_voyage(origin, seat, load, roll, trouble=None):
    """`trouble` is a rival's seat, the round, and the card that it draws. Later forecasts must be exact."""
    t = table(companies=3, landed=True)
    player = t.players[seat].side(origin).has(at=PORTS[origin], spells=1, loads=["Wine"])
    t.pass_until(lambda: t.asked == (player.company.name, TaskKind.PLAY, origin))
    t.next_roll(roll)
    player.hire("Serpent")
    player.do(do.EndPlay(), do.Manifest(load=player.load("Wine") if load else None))
    forecasts = []
    while not (arrived := t.rounds("ship_landed") + t.rounds("ship_appeared")):
        if trouble and (t.task.company, t.round, t.task.kind) == (*trouble[:2], TaskKind.PLAY):
            realm = DRAGON if trouble[2] < 147 else EUROPE
            if t.task.realm is realm:
                t.players[trouble[0]].side(realm).draws(trouble[2])
                forecasts, trouble = [], None
                continue
        earliest, latest = lane.arrival(t.view, seat)
        forecasts.append(earliest if roll == 3 else latest)
        assert earliest == latest or not player.crossing.dice
        sail_on(t, player)
    assert set(forecasts) <= set(arrived)
    assert lane.arrival(t.view, seat) is None


@pytest.mark.parametrize("origin", [DRAGON, EUROPE])
@pytest.mark.parametrize("load", [False, True])
@pytest.mark.parametrize("roll", [3, 18])
def test_the_forecast_holds_at_every_decision_of_a_calm_voyage(origin, load, roll):
    """UFR-23, UFR-24, UFR-27, UFR-28"""
    check_voyage(origin, 1, load, roll)


@pytest.mark.parametrize(
    ("origin", "load", "round", "card"),
    [
        (DRAGON, True, 5, 137),
        (DRAGON, False, 5, 137),
        (DRAGON, True, 5, 138),
        (DRAGON, False, 5, 132),
        (DRAGON, False, 6, 161),
        (DRAGON, False, 7, 161),
        (EUROPE, True, 5, 161),
        (EUROPE, False, 5, 161),
    ],
)
@pytest.mark.parametrize("drawer", [0, 2])
def test_the_forecast_counts_the_events_already_drawn(origin, load, round, card, drawer):
    """UFR-30, UFR-31"""
    check_voyage(origin, 1, load, 3, (drawer, round - (drawer == 2), card))


def test_the_forecast_counts_a_gale_that_the_ships_own_company_drew():
    """UFR-30"""
    check_voyage(DRAGON, 1, False, 3, (1, 6, 161))
