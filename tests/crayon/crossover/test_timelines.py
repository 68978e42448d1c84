"""The two worked timelines of the cross-over rules, turn by turn, and the ledger that they leave."""

import json
from collections import Counter

import pytest

from tests.crayon.geography import DRAGON, EUROPE, city, plains, post, sea_way, trail
from tests.crayon.helpers import table
from tests.crayon.ledger import check_row
from tests.crayon.player import go, line
from ufr_desktop.core.events import facts_of
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import CrossingStage, Load, TaskKind
from ufr_desktop.session.host import ledger

T = 4
WINE = Load("Wine", DRAGON)


def outbound():
    t, way = table(), sea_way("Eaglehawk", "West")
    red, abroad = t.red.has(at=city("Eaglehawk").centre, spells=2, loads=["Wine"]), t.red.europe
    assert len(way) == 13
    # T
    red.move("Eaglehawk")
    red.hire("Hyperion", corner="West")
    red.do(line(*plains(DRAGON, 2)), do.Exchange(40), do.EndPlay(), do.Manifest(40, load=WINE))
    assert (t.asked[0], red.cash, red.train.spells) == ("Blue", 16, 1)
    # T+1
    assert red.turn().refused(go(city("Eaglehawk").centre)) == "UFR-23"
    red.do(line(*plains(DRAGON, 3)[2:]), do.EndPlay())
    assert t.asked[0] == "Blue"
    # T+2
    assert red.turn().may(go(city("Eaglehawk").centre))
    red.end()
    assert red.refused(do.Sail(way[:11])) == "ID-48"
    red.do(do.Sail(way[:10]))
    # T+3
    red.turn().do(do.EndPlay(), do.Sail(way[10:], leave=True))
    abroad.do(do.DeclarePort(post("IJmuiden")))
    # T+4
    t.next_roll(12)
    red.turn().end()
    assert (t.asked[0], facts_of(t.rows("ship_counted")[-1])) == ("Blue", {"posts_left": 2})
    # T+5
    red.turn().end()
    assert (t.asked[0], len(abroad.railway.hand), abroad.train.kind, abroad.cash) == (
        "Blue",
        3,
        "Freight",
        30,
    )
    # T+6
    assert red.turn().refused(do.DrawShip(cross_over=True)) == "UFR-18"
    abroad.turn().do(line(*trail(EUROPE, "Holland", "IJmuiden")), do.EndPlay())
    assert (red.crossing, abroad.train.loads) == (None, (WINE,))
    # T+7
    assert red.turn().may(do.DrawShip(cross_over=True))
    assert (abroad.turn().steps, t.round) == (5, T + 7)
    abroad.move(trail(EUROPE, "Holland", "IJmuiden")[0])
    card, demand = abroad.demand("Wine")
    assert abroad.has(at=demand.city).do(do.Deliver(card, WINE)) == -2 * demand.payoff
    return t


def homebound():
    t, way = table(landed=True), sea_way("West", "Easingwere port")
    (port, inland), (quay, near) = trail(EUROPE, "Calais", None), trail(DRAGON, "Easingwere port", None)
    red = t.red.has(at=near).track(near, quay)
    abroad = red.europe.has(at=inland, cash=63, spells=1).track(inland, port)
    assert len(way) == 5
    # T
    abroad.turn().move(port)
    abroad.hire("Seahawk")
    abroad.do(line(*plains(EUROPE, 2)), do.EndPlay(), do.Manifest(60))
    # T+1
    t.next_roll(9)
    red.turn().end()
    assert (t.task.kind, red.crossing.travelled, abroad.steps) == (TaskKind.PLAY, 9, 5)
    abroad.move(inland)
    # T+2
    red.turn().do(do.EndPlay(), do.DeclareCorner("West"))
    # T+3
    red.turn().do(do.EndPlay(), do.Sail(way))
    assert (red.crossing.stage, red.cash) == (CrossingStage.LANDED, 60)
    # T+4
    assert red.turn().do(do.EndPlay(), do.KeepWaiting()) == 1
    # T+5
    red.turn().move(quay)
    assert (red.ecu, red.refused(go(near)), red.refused(do.Exchange(-60))) == (60, "UFR-32", "UFR-7")
    red.end()
    assert red.crossing is not None
    abroad.end()
    assert (red.crossing, red.cash, t.round) == (None, 59, T + 5)
    return t


def story(t):
    """The ledger's fixed rows about Red's ship: turns after T, type and fixed fields."""
    rows = json.loads(json.dumps(list(ledger.rows((session := t.session()).game, session.events()))))
    fixed = [(row["round"] - T, row["type"], check_row(row)) for row in rows]
    return [
        (turn, type, *fields.values()) for turn, type, fields in fixed if type.startswith("ship") and fields
    ]


def test_the_outbound_timeline():
    """UFR-20 to UFR-27, UFR-33, UFR-34, UFR-38, UFR-39"""
    t = outbound()
    dice = list(t.rows("ship_rolled")[0].dice)
    assert sum(dice) == 12
    assert story(t) == [
        (0, "ship_hired", "outbound", 10, "West"),
        (1, "ship_cast_off", "Wine", 40, 0),
        (3, "ship_declared", "IJmuiden"),
        (4, "ship_rolled", dice),
        (5, "ship_landed", "IJmuiden"),
        (5, "ship_met", "IJmuiden"),
        (6, "ship_left", "met"),
    ]
    (row,) = (facts_of(it) for it in t.rows("delivered"))
    assert (row["load"], row["home"], row["paid"]) == ("Wine", "iron-dragon", 2 * row["listed"])


def test_the_homebound_timeline():
    """UFR-25, UFR-28, UFR-32, UFR-34, UFR-35"""
    t = homebound()
    assert story(t) == [
        (0, "ship_hired", "homebound", 9, None),
        (0, "ship_cast_off", None, 60, 0),
        (1, "ship_rolled", list(t.rows("ship_rolled")[0].dice)),
        (2, "ship_declared", "West"),
        (3, "ship_landed", "Easingwere port"),
        (5, "ship_met", "Easingwere port"),
        (5, "ship_left", "met"),
    ]


@pytest.mark.parametrize(
    ("timeline", "expected"),
    [
        (
            outbound,
            {
                ("gp", "boarding"): -2,
                ("gp", "build"): -3,
                ("gp", "exchange"): -40,
                ("ecu-iron-dragon", "exchange"): 40,
                ("ecu-iron-dragon", "transfer"): -40,
                ("ecu-ship", "transfer"): 0,
                ("ecu-eurorails", "transfer"): 40,
                ("ecu-eurorails", "freight"): -10,
                ("ecu-eurorails", "build"): -4,
            },
        ),
        (
            homebound,
            {
                ("ecu-eurorails", "boarding"): -1,
                ("ecu-eurorails", "build"): -2,
                ("ecu-eurorails", "transfer"): -60,
                ("ecu-ship", "transfer"): 0,
                ("gp", "waiting"): -1,
                ("ecu-iron-dragon", "transfer"): 60,
            },
        ),
    ],
)
def test_every_change_to_a_purse_is_a_money_row_with_its_reason(timeline, expected):
    """UFR-6"""
    sums = Counter()
    for row in timeline().rows("money"):
        if row.reason not in ("start", "delivery"):
            sums[row.purse, row.reason] += row.amount
    assert dict(sums) == expected
