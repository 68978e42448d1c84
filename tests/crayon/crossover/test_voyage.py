"""A cross-over ship on the Iron Dragon board and in the lane, and the events that reach it."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE, away, board, post, sea_way
from tests.crayon.helpers import table
from ufr_desktop.boards.model import Terrain
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import CrossingStage, TaskKind


@pytest.fixture
def t():
    return table(landed=True)


def test_an_outbound_ship_sails_up_to_its_speed_and_may_not_land(t):
    """UFR-26"""
    t.red.ship(CrossingStage.SAILING, port="Easingwere port", name="Serpent").end()
    way = sea_way("Easingwere port", "West")
    assert t.red.refused(do.Sail(sea_way("Easingwere port", "North")[:9])) == "ID-48"
    assert t.red.refused(do.Sail((way[0], post("Easingwere port")))) == "UFR-26"
    assert t.red.refused(do.GoAshore()) == t.red.refused(do.Sail(way[:-1], leave=True)) == "UFR-26"
    t.red.do(do.Sail(way, leave=True))
    assert (t.task.kind, t.red.crossing.travelled) == (TaskKind.DESTINATION, 0)


def test_leaving_the_board_costs_a_step(t):
    """UFR-26"""
    way = sea_way("Eaglehawk", "West")
    t.red.ship(CrossingStage.SAILING, at=way[-11]).end()
    assert t.red.refused(do.Sail(way[-10:], leave=True)) == "UFR-26"
    t.red.do(do.Sail(way[-10:]))
    t.until(TaskKind.SAIL)
    assert t.red.may(do.Sail(leave=True))


@pytest.mark.parametrize(("roll", "landing"), [(3, 5), (10, 5), (11, 6), (18, 6)])
def test_outbound_the_ship_lands_when_the_count_reaches_zero(t, roll, landing):
    """UFR-27, UFR-29: nobody is asked anything on the way."""
    t.red.ship(CrossingStage.SAILING, at="West").do(do.EndPlay(), do.Sail(leave=True))
    assert t.red.europe.refused(do.DeclarePort(post("Paris"))) == "UFR-27"
    t.red.europe.do(do.DeclarePort(post("Esbjerg")))
    t.next_roll(roll)
    while not t.rows("ship_landed"):
        assert t.task.kind is TaskKind.PLAY
        t.pass_once()
    assert (t.rounds("ship_declared"), t.rounds("ship_rolled"), t.rounds("ship_landed")) == (
        [4],
        [5],
        [landing],
    )


@pytest.mark.parametrize(("roll", "declaring"), [(8, 4), (9, 5), (17, 5), (18, 6)])
def test_homebound_the_ship_must_exceed_the_roll(t, roll, declaring):
    """UFR-28, UFR-29"""
    t.red.europe.ship(CrossingStage.LANE, "Seahawk")
    t.next_roll(roll)
    t.until(TaskKind.CORNER)
    assert t.red.refused(do.DeclareCorner("South")) == "UFR-28"
    t.red.do(do.DeclareCorner("North"))
    assert (t.round, t.red.crossing.at) == (declaring, None)
    t.until(TaskKind.SAIL)
    assert (t.round, t.red.crossing.at) == (declaring + 1, post("North"))
    assert t.red.refused(do.Sail(leave=True)) == "UFR-28"
    t.red.sail("Kodankye port")
    assert t.rounds("ship_landed") == [declaring + 1]


@pytest.mark.parametrize(("left", "hit"), [(3, True), (4, False), (None, False)])
def test_the_ferry_disaster_reaches_three_posts_out(t, left, hit):
    """UFR-30, UFR-9"""
    where = {"roll": 10 + left, "travelled": 10} if left else {}
    t.blue.ship(CrossingStage.LANE, ecu=40, load="Wine", spells=1, **where)
    t.red.europe.turn().draws(161)
    assert (t.blue.crossing.load is None, t.blue.crossing.lost_phases) == (hit, hit)
    assert (t.blue.ecu_aboard, t.blue.crossing.spells, t.blue.europe.railway.lost_turns) == (40, 1, 0)


def test_the_ferry_disaster_hits_a_first_ship_too():
    """UFR-16, UFR-30"""
    t = table()
    t.red.europe.has(at="Madrid")
    t.blue.ship(CrossingStage.LANE, ecu=40, spells=2, roll=12, travelled=10)
    t.red.europe.turn().draws(161)
    t.until_round(6)
    assert t.blue.europe.train.spells == 1
    assert (t.rounds("ship_delayed"), t.rounds("landfall")) == ([4], [5])


@pytest.mark.parametrize("card", [159, 160, 165])
def test_no_other_card_is_a_ferry_disaster(t, card):
    """UFR-30, UFR-31"""
    t.blue.ship(CrossingStage.LANE, load="Wine", to="Dover", roll=11, travelled=10)
    t.red.europe.turn().draws(card)
    t.next_round()
    assert (t.rounds("ship_landed"), t.blue.crossing.load.good) == ([4], "Wine")


def test_an_outbound_ship_halts_three_posts_out_while_the_gale_lasts(t):
    """UFR-30: it was not there when the card was drawn, so it loses nothing."""
    t.blue.europe.turn().draws(161)
    t.red.ship(CrossingStage.LANE, load="Wine")
    t.next_roll(8)
    t.red.end()
    assert lane.posts_left(t.red.crossing) == 3
    t.until_round(7)
    assert (t.rounds("ship_delayed"), t.rounds("ship_landed"), t.red.crossing.load.good) == ([5], [6], "Wine")


def test_a_homebound_ship_cannot_leave_in_the_gale(t):
    """UFR-30"""
    t.red.europe.turn().draws(161)
    t.red.europe.ship(CrossingStage.LANE)
    t.next_roll(18)
    t.until_round(7)
    assert (t.rounds("ship_delayed"), t.rounds("ship_rolled")) == ([5], [6])


def test_a_ship_that_has_cast_off_and_its_train_at_the_port_are_hit_each(t):
    """UFR-30, ER-67"""
    t.blue.europe.has(at="Calais", loads=["Ham"]).ship(CrossingStage.LANE, load="Beer")
    t.red.europe.turn().draws(161)
    assert (t.blue.europe.loads, t.blue.europe.railway.lost_turns) == ([], 1)
    assert (t.blue.crossing.load, t.blue.crossing.lost_phases) == (None, 1)


def test_a_ship_waiting_at_a_ferry_port_is_hit_and_still_pays(t):
    """UFR-30, UFR-35"""
    t.blue.ship(CrossingStage.LANDED, load="Wine", ecu=9)
    t.red.europe.turn().draws(161)
    t.next_round()
    assert (t.blue.crossing.load, t.rounds("ship_delayed"), t.blue.europe.cash) == (None, [4], 49)


def test_while_loading_train_and_ship_lose_one_load_and_one_play(t):
    """UFR-30"""
    blue = t.blue.europe.has(at="Calais", loads=["Beer", "Ham"]).ship(
        CrossingStage.LOADING, load="Beer", spells=1
    )
    t.red.europe.turn().draws(161)
    blue.do(do.GiveUp(blue.load("Ham")))
    assert (blue.railway.lost_turns, blue.crossing.lost_phases, blue.crossing.spells) == (1, 0, 1)
    blue.turn().end()
    assert [(it.round, it.load) for it in t.rows("ship_cast_off")] == [(5, "Beer")]


@pytest.mark.parametrize(("from_ship", "leaves"), [(True, 4), (False, 5)])
def test_while_unloading_the_owner_gives_up_the_trains_load_or_the_ships(t, from_ship, leaves):
    """UFR-30, UFR-33"""
    blue = t.blue.ship(CrossingStage.UNLOADING, load="Ale", to="Calais").europe.has(
        at="Calais", loads=["Ham"]
    )
    t.red.europe.turn().draws(161)
    blue.do(do.GiveUp(blue.load("Ale" if from_ship else "Ham"), from_ship))
    t.until_round(6)
    assert (blue.loads, t.rounds("ship_left")) == (["Ham" if from_ship else "Ale"], [leaves])
    assert t.rounds("turn_skipped") == [4]


@pytest.mark.parametrize("outbound", [True, False])
def test_pirates_cost_the_ship_a_load_and_a_phase_and_leave_the_train_alone(t, outbound):
    """UFR-31, UFR-9"""
    t.blue.has(loads=["Ale"]).side(DRAGON if outbound else EUROPE).ship(
        CrossingStage.SAILING, load="Wine", ecu=20
    )
    t.red.draws(132)
    t.until(TaskKind.SAIL)
    assert (t.round, t.blue.crossing.load, t.blue.ecu_aboard, t.blue.loads) == (5, None, 20, ["Ale"])
    assert (t.rounds("ship_delayed"), t.rounds("turn_skipped")) == ([4], [])


@pytest.mark.parametrize(("card", "city"), [(141, "Ilik-Herb"), (144, "Opal Bezin")])
@pytest.mark.parametrize("steps", [15, 16])
def test_sirens_and_serpents_reach_fifteen(t, card, city, steps):
    """UFR-31"""
    t.blue.ship(CrossingStage.SAILING, at=away(DRAGON, city, steps, Terrain.SEA), spells=1)
    t.red.draws(card)
    assert (t.blue.crossing.lost_phases, t.blue.crossing.spells) == ((1, 0) if steps == 15 else (0, 1))


def test_lost_phases_add_up_and_the_drawer_plays_on(t):
    """UFR-16, UFR-31"""
    t.red.ship(CrossingStage.SAILING, at=away(DRAGON, "Ilik-Herb", 9, Terrain.SEA), load="Wine", spells=2)
    t.red.delivers_and_draws(132, 141)
    assert t.asked == ("Red", TaskKind.PLAY, DRAGON)
    t.until(TaskKind.SAIL)
    assert (t.round, t.red.crossing.load, t.red.crossing.spells) == (6, None, 1)


@pytest.mark.parametrize(
    ("origin", "stage"),
    [
        (DRAGON, CrossingStage.LOADING),
        (DRAGON, CrossingStage.LANE),
        (EUROPE, CrossingStage.LANE),
        (EUROPE, CrossingStage.LANDED),
    ],
)
def test_no_iron_dragon_card_reaches_a_ship_in_port_or_in_the_lane(t, origin, stage):
    """UFR-31"""
    t.blue.has(at="Eaglehawk" if stage is CrossingStage.LOADING else "Kola", loads=["Wine"])
    before = t.blue.side(origin).ship(stage, load="Wine", spells=1).crossing
    t.red.delivers_and_draws(132, 141, 144, 137)
    assert (t.blue.crossing, t.blue.loads) == (before, ["Wine"])


@pytest.mark.parametrize("outbound", [True, False])
def test_a_storm_holds_the_ship_in_the_nearest_port_free_of_charge(t, outbound):
    """UFR-31"""
    at = sea_way("Kodankye port", "North")[0]
    t.blue.side(DRAGON if outbound else EUROPE).ship(CrossingStage.SAILING, at=at, load="Wine", ecu=20)
    t.red.draws(137)
    t.until(TaskKind.SAIL)
    assert (t.round, t.blue.crossing.at, t.rounds("ship_delayed")) == (5, post("Kodankye port"), [4])
    assert (t.blue.cash, t.blue.ecu_aboard, t.blue.crossing.load.good) == (60, 20, "Wine")
    assert t.blue.may(do.Sail((at,)))
    assert t.blue.refused(do.GoAshore()) == ("UFR-26" if outbound else None)


def test_a_homebound_ship_may_land_where_it_sheltered(t):
    """UFR-31"""
    t.blue.has(at="Eaglehawk").europe.ship(CrossingStage.SAILING, at=sea_way("Eaglehawk", "West")[0], ecu=20)
    t.red.draws(137)
    t.until(TaskKind.SAIL)
    t.blue.do(do.GoAshore())
    assert (t.blue.ecu, t.rounds("ship_met")) == (20, [5])


def test_a_ship_that_reaches_the_board_in_a_storm_cannot_land(t):
    """UFR-31, ID-75"""
    t.blue.europe.ship(CrossingStage.LANE, roll=5, travelled=10, corner="West")
    t.red.draws(137)
    t.until(TaskKind.SAIL)
    way = sea_way("West", "Easingwere port")
    assert t.blue.refused(do.Sail(way)) == "ID-71"
    assert t.blue.may(do.Sail(way[:-1]))


def test_a_storm_delays_casting_off_but_not_loading(t):
    """UFR-31"""
    t.blue.has(at="Eaglehawk", loads=["Wine"]).ship(CrossingStage.LOADING, load="Wine")
    t.red.draws(137)
    t.blue.turn().end()
    assert (t.blue.loads, t.rows("ship_cast_off")) == ([], [])
    assert t.blue.turn().may(do.PickUp("Pilgrims"))
    t.until(TaskKind.SAIL)
    assert (t.rounds("ship_cast_off"), t.rounds("ship_delayed"), t.round) == ([5], [5], 6)


def test_a_storm_delays_neither_meeting_nor_unloading_nor_the_waiting_charge():
    """UFR-31"""
    t = table(companies=3, landed=True)
    t.blue.has(at=board(DRAGON).cities["Eaglehawk"].centre).europe.ship(CrossingStage.LANDED, ecu=5)
    t.green.europe.ship(CrossingStage.LANDED, "Serpent")
    t.red.has(at="Bluefeld").europe.ship(
        CrossingStage.UNLOADING, "Vulture", to="Bluefeld", load="Beer", since=4
    )
    t.red.delivers_and_draws(137)
    t.blue.turn().move("Eaglehawk")
    t.blue.turn()
    assert (t.blue.ecu, t.green.cash, t.red.loads) == (5, 59, ["Beer"])
