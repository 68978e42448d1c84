"""What a restart gives up, and what the rivals keep of its track."""

from itertools import pairwise

import pytest

from tests.crayon.geography import DRAGON, EUROPE, board, plains, post
from tests.crayon.helpers import europe, table
from tests.crayon.stuck.test_mercy import EVERY_SHIP, with_ship
from ufr_desktop.assist.crayon.cautions import caution
from ufr_desktop.boards.model import ends, section
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.crayon.state import NOBODY, CrossingStage, TaskKind
from ufr_desktop.crayon.stuck.kept_track import keeping, lifelines
from ufr_desktop.crayon.victory import wealth


def keep_the_way_home(t):
    t.act(keeping(lifelines(t.view)[:1]))


def irish_rival(companies=2):
    t = europe(companies, restart=True)
    t.red.joins("London", "Liverpool")
    t.red.joins("Dublin", "Cork")
    t.blue.has(at="Cork")
    return t


def test_shipping_the_cash_and_restarting_gains_nothing():
    """ER-75, UFR-48"""
    t = table("conquest", restart=True)
    red = t.red.has(at="Eaglehawk", cash=60, spells=1)
    red.hire("Hyperion")
    red.do(do.Exchange(58), do.EndPlay(), do.Manifest(58))
    assert "ship goes too" in caution(red.turn().t.view, do.Restart(), TripOrders())
    red.do(do.Restart())
    assert wealth(red.company) == 60


@pytest.mark.parametrize(("abroad", "left"), [(48, 0), (200, 140)])
def test_cash_that_has_landed_pays_for_the_new_start(abroad, left):
    """UFR-48"""
    red = table(landed=True, restart=True).red
    red.has(cash=0).europe.has(cash=abroad)
    red.do(do.Restart())
    assert (red.cash, red.europe.cash) == (60, left)


@EVERY_SHIP
def test_a_restart_gives_up_the_ship_and_leaves_the_eurorails_railway(origin, stage):
    """UFR-48, UFR-23: but a turn of loading or unloading cannot be spent on it."""
    t = with_ship(origin, stage, restart=True)
    if (origin, stage) in ((DRAGON, CrossingStage.LOADING), (EUROPE, CrossingStage.UNLOADING)):
        assert t.red.refused(do.Restart()) in ("UFR-23", "UFR-33")
        return
    before = t.red.has(ecu=9, spells=2).europe.railway
    t.red.do(do.Restart())
    assert (t.red.crossing, t.red.europe.railway) == (None, before)
    assert (wealth(t.red.company), t.red.train.spells) == (60, 0)


def test_a_restart_frees_the_ferry_place_of_a_first_landfall():
    """UFR-40, UFR-48"""
    red = table(restart=True).red.ship(CrossingStage.LANE, ecu=30)
    red.do(do.Restart())
    assert red.company.duty is None


def test_a_rival_keeps_its_way_home_ownerless_and_free():
    """ER-75: the way that its train faces, since it may not turn round."""
    t = europe(restart=True, backtracking=False)
    way = t.red.track(*plains(EUROPE, 3)).holds("Dover").joins("Berlin", "Wien")
    t.blue.has(at=way[3], came_from=way[2])
    t.red.do(do.Restart())
    assert (t.asked, t.red.railway.hand) == (("Blue", TaskKind.KEEP_TRACK, EUROPE), ())
    t.game.validate(t.state)
    keep_the_way_home(t)
    assert t.land().track == {section(a, b): NOBODY for a, b in pairwise(way[2:-1])}
    assert (t.asked, len(t.red.railway.hand)) == (("Red", TaskKind.PLAY, EUROPE), 3)
    t.red.end()
    assert (t.blue.move(*way[4:8]), t.red.railway.ferries) == (0, ())


def test_the_way_home_is_the_way_back_if_the_way_ahead_is_a_dead_end():
    """ER-75"""
    t, (rim, a, b, c, d) = europe(restart=True), plains(EUROPE, 4)
    t.blue.has(at=b, came_from=a)
    t.red.track(rim, a, b, c, d).do(do.Restart())
    assert t.blue.refused(do.KeepTrack((section(c, d),))) == "ER-75"
    assert t.blue.refused(do.KeepTrack(ferries=(board(EUROPE).ferries[0].name,))) == "ER-75"
    keep_the_way_home(t)
    assert set(t.land().track) == {section(rim, a), section(a, b), section(b, c)}


def test_a_rival_in_ireland_keeps_the_track_and_the_ferry_to_london():
    """ER-75"""
    t = irish_rival()
    t.red.do(do.Restart())
    keep_the_way_home(t)
    route = Router(t.view, 1, EUROPE).route(board(EUROPE).cities["London"].posts)
    t.red.end()
    assert route.end.fees == 0
    for turn in range(route.end.turn + 1):
        assert t.blue.move(*(halt.post for halt in route.halts[1:] if halt.turn == turn)) == 0
        t.blue.end()
        t.red.has(at="Madrid").end()
    assert board(EUROPE).place(t.blue.train.at) == "London"


def test_a_rival_that_keeps_nothing_still_has_track_under_its_train():
    """ER-75"""
    t = irish_rival()
    t.blue.has(cash=0)
    t.red.do(do.Restart())
    assert "strands" in caution(t.view, do.KeepTrack(), TripOrders())
    assert not caution(t.view, keeping(lifelines(t.view)), TripOrders())
    t.blue.do(do.KeepTrack())
    assert [post("Cork") in ends(pair) for pair in t.land().track] == [True]
    assert t.land().free_ferries == ()


def test_each_rival_that_depends_on_the_track_is_asked_in_seat_order():
    """ER-75: Green needs none of it, and Orange needs it to reach its own track."""
    t, (rim, a, b, c) = irish_rival(4), plains(EUROPE, 3)
    t.red.track(rim, a, b)
    t.orange.track(b, c).has(at=rim)
    t.red.do(do.Restart())
    t.blue.do(do.KeepTrack())
    assert lifelines(t.view)[0].to.startswith("your track at")
    t.orange.do(keeping(lifelines(t.view)))
    assert [row.actor for row in t.rows("track_kept")] == ["Blue", "Orange"]
    assert t.land().track[section(rim, a)] == t.land().track[section(a, b)] == NOBODY


def test_a_rival_may_keep_the_line_to_a_city_on_its_cards():
    """ER-75"""
    t = europe(restart=True)
    t.red.joins("Madrid", "Valencia")
    t.blue.demand(at="Valencia")
    built = t.red.sections
    t.red.do(do.Restart())
    t.blue.do(keeping(lifelines(t.view)))
    assert t.land().track == dict.fromkeys(built, NOBODY)
