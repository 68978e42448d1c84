"""The sea trader ships loads that no card asks for yet, and keeps a slot for one until a card does."""

import pytest

from tests.bots.crayon.helpers import deal, play_until, view_of
from tests.bots.crayon.planning.test_company import books_of, two_railways
from tests.crayon.geography import DRAGON, EUROPE
from ufr_desktop.bots.crayon import computer
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.bots.crayon.planning import errands, exports, wares
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.state import Load

TRADER = "hard-trader"
PIPEWEED = Load("Pipeweed", DRAGON)


def in_europe(t, level=TRADER):
    bot, view = computer(level), at_play(view_of(t), 0, EUROPE)
    return bot.books(view), bot.planner(view)


@pytest.mark.parametrize(
    ("level", "ecu", "ships"), [(TRADER, 60, True), (TRADER, 600, False), ("hard", 60, False)]
)
def test_it_ships_a_load_that_no_card_asks_for_while_there_is_time_to_draw_one(level, ecu, ships):
    t = two_railways(60, ecu)
    assert (PIPEWEED in exports.worth_a_ship(books_of(t, level))) is ships


def test_it_does_not_send_a_second_of_a_good_that_is_still_unsold():
    t = two_railways(60, 60)
    t.red.europe.has(loads=[PIPEWEED])
    loads = exports.worth_a_ship(books_of(t, TRADER))
    assert loads and PIPEWEED not in loads


def test_it_keeps_its_spare_spells_for_its_next_ships():
    """UFR-14"""
    t = two_railways(60, 60)
    t.red.has(loads=["Pipeweed"], spells=3)
    cast_off = play_until(t, "ship_cast_off", level=TRADER, rounds=3)
    assert (cast_off.load, t.red.company.crossing.spells, t.red.railway.train.spells) == ("Pipeweed", 0, 2)


@pytest.mark.parametrize(("level", "ecu", "slots"), [(TRADER, 60, 2), (TRADER, 700, 3), ("hard", 60, 3)])
def test_a_slot_is_kept_for_the_load_until_the_end_is_near(level, ecu, slots):
    t = two_railways(60, ecu)
    t.red.europe.has(loads=[PIPEWEED])
    books, planner = in_europe(t, level)
    assert planner.search(books).outlook.slots == slots


def test_the_kept_load_is_the_last_to_be_dropped():
    t = two_railways(60, 60)
    t.red.europe.has(loads=[PIPEWEED, "Beer", "Cars"])
    spares = Spares(*in_europe(t))
    assert max(spares.loads, key=spares.worth) == wares.kept(in_europe(t)[0]) == PIPEWEED


def test_delivering_it_frees_none_of_the_slots_that_other_jobs_use():
    """UFR-13"""
    t = two_railways(60, 60)
    t.red.europe.has(loads=[PIPEWEED])
    deal(t.red.europe, [("Tobacco", "Holland", 30)])
    stops = [job.stops[-1] for job in errands.jobs_of(in_europe(t)[0])]
    assert [(stop.cash, stop.slots) for stop in stops if stop.load == PIPEWEED] == [(60, 0)]
