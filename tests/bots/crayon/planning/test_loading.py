"""Loading and dropping cost nothing, so nothing in the rules ends a turn that is spent on them."""

from tests.bots.crayon.helpers import deal, play, view_of
from tests.bots.crayon.planning.test_company import two_railways
from tests.crayon.geography import DRAGON, board
from ufr_desktop.bots.crayon import computer
from ufr_desktop.bots.crayon.moves.driving import Driver
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.state import Load


def test_a_load_that_stands_in_for_a_pick_up_is_not_dropped_as_a_spare():
    t = two_railways(60, 60)
    here, there = board(DRAGON).city_at[t.red.railway.train.at], board(DRAGON).cities["Kola"]
    good = here.goods[0]
    t.red.has(loads=[good] * 3)
    cards = deal(t.red, *[[(good, there.name, 30)]] * 3)
    fetch = TripStop(t.red.railway.train.at, (Errand("pick up", good, cards[0]),))
    deliver = TripStop(there.centre, tuple(Errand("deliver", good, card) for card in cards))
    bot, view = computer("hard"), view_of(t)
    driver = Driver(bot.books(view), bot.planner(view).following(TripOrders((fetch, deliver))))
    assert Spares(driver.books, driver.planner).loads == [Load(good, DRAGON)]
    assert not isinstance(driver.next_action(), do.Drop)
    assert driver.spares.loads == []


def test_a_turn_ends_even_if_its_plans_undo_each_other(monkeypatch):
    t = two_railways(60, 60)
    good = board(DRAGON).city_at[t.red.railway.train.at].goods[0]

    def dither(driver):
        loads = driver.view.train.loads
        return do.Drop(loads[0]) if loads else do.PickUp(good)

    monkeypatch.setattr(Driver, "next_action", dither)
    steps = iter(range(200))
    actions = play(t, until=lambda: next(steps, None) is None, rounds=1)
    assert isinstance(actions[2], do.PickUp | do.Drop) and do.EndPlay() in actions
