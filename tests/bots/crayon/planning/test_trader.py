"""The sea trader: its spells, the cards that it keeps, and ships that go for their load."""

import pytest

from tests.bots.crayon.helpers import deal, play, play_until, view_of
from tests.bots.crayon.planning.test_company import books_of, two_railways
from tests.crayon.geography import DRAGON, EUROPE
from ufr_desktop.bots.crayon import computer
from ufr_desktop.bots.crayon.moves.answers import home_port
from ufr_desktop.bots.crayon.planning import errands, exports, spells
from ufr_desktop.bots.crayon.touring.jobs import Deed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.plans.rehearsal import at_play
from ufr_desktop.crayon.state import CrossingStage, Load

TRADER = "hard-trader"


@pytest.mark.parametrize(("level", "deed"), [("hard", None), (TRADER, Deed.LAUNCH)])
def test_it_sends_a_ship_for_a_load_that_a_plain_rival_would_leave(level, deed):
    t = two_railways(60, 200)
    deal(t.red.europe, [("Tobacco", "Holland", 30)])
    assert errands.purpose(books_of(t, level)) is deed


def test_a_load_is_shipped_and_paid_double():
    """UFR-13"""
    t = two_railways(60, 200)
    t.red.has(loads=["Pipeweed"])
    t.red.europe.joins("Holland", "IJmuiden")
    deal(t.red.europe, [("Tobacco", "Holland", 30)])
    assert play_until(t, "ship_cast_off", level=TRADER, rounds=3)
    play(t, lambda: any(row.paid == 60 for row in t.rows("delivered")), level=TRADER, rounds=10)
    assert [(row.home, row.paid) for row in t.rows("delivered") if row.realm == EUROPE] == [(DRAGON, 60)]


@pytest.mark.parametrize(
    ("level", "spell", "kept"), [(TRADER, 1, True), (TRADER, 0, False), ("hard", 1, False)]
)
def test_it_keeps_the_card_once_its_other_train_has_the_load_and_a_spell(level, spell, kept):
    t = two_railways(60, 200)
    t.red.has(loads=["Pipeweed"], spells=spell)
    hand = deal(t.red.europe, [("Tobacco", "Holland", 30)])
    books = computer(level).books(at_play(view_of(t), 0, EUROPE))
    assert exports.promised_card(books) == (hand[0] if kept else None)


@pytest.mark.parametrize(("level", "deed"), [("hard", None), (TRADER, Deed.BUY_SPELLS)])
def test_it_buys_the_next_spells_while_its_ship_is_away(level, deed):
    """UFR-14"""
    t = two_railways(60, 60)
    t.red.has(spells=0).ship(CrossingStage.LANE, ecu=20, roll=18)
    assert errands.purpose(books_of(t, level)) is deed


@pytest.mark.parametrize(("ecu", "count"), [(60, 2), (300, 1), (700, 0)])
def test_it_buys_no_more_spells_than_there_is_time_to_use(ecu, count):
    t = two_railways(60, ecu)
    t.red.has(spells=0)
    assert spells.wanted(books_of(t, TRADER)) == count


def test_it_makes_ready_for_the_next_ship_but_not_for_the_card_that_this_one_will_fill():
    """UFR-18"""
    t = two_railways(60, 60)
    t.red.ship(CrossingStage.LANDED, load="Pipeweed")
    deal(t.red.europe, [("Tobacco", "Holland", 50), ("Hops", "Paris", 45)], [("Oranges", "Ruhr", 45)])
    books = books_of(t, TRADER)
    loads = exports.worth_a_ship(books)
    assert max(loads, key=books.load_worth) == Load("Fruit", DRAGON)
    assert Load("Pipeweed", DRAGON) not in loads
    assert {job.stops[-1].opens for job in errands.errands(books)} == {3}
    assert exports.worth_a_ship(books_of(t)) == []


def test_a_slow_train_in_iron_dragon_is_replaced_before_it_trades():
    t = two_railways(60, 200)
    assert books_of(t, TRADER).trading
    t.red.has(kind="Teapot")
    assert not books_of(t, TRADER).trading


def test_a_ship_home_lands_near_the_city_that_wants_its_load():
    """UFR-28"""
    t = two_railways(60, 200)
    t.red.europe.ship(CrossingStage.LANE, load="Beer", roll=18)
    landings = []
    for city in ("Eaglehawk", "Bluefeld"):
        deal(t.red, [("Ale", city, 40)])
        view = view_of(t)
        landings.append(view.board.place(home_port(view, view.board.corners["North"])[1]))
    assert landings == ["Eaglehawk", "Bluefeld"]


def test_with_a_spell_in_eurorails_it_ships_a_load_home():
    """UFR-13, UFR-28"""
    t = two_railways(60, 200)
    t.red.europe.has(loads=["Beer"], spells=1).joins("Holland", "IJmuiden")
    deal(t.red, [("Ale", "Eaglehawk", 50)])
    play(t, lambda: any(row.realm == DRAGON for row in t.rows("delivered")), level=TRADER, rounds=14)
    assert [(row.home, row.paid) for row in t.rows("delivered") if row.realm == DRAGON] == [(EUROPE, 100)]


def test_it_does_not_wait_at_a_ferry_port_while_its_other_train_is_at_sea():
    """UFR-18"""
    t = two_railways(60, 200)
    t.red.europe.has(loads=["Beer"], spells=1)
    deal(t.red, [("Ale", "Eaglehawk", 50)])

    def purpose():
        return errands.purpose(computer(TRADER).books(at_play(view_of(t), 0, EUROPE)))

    assert purpose() is Deed.LAUNCH
    t.red.do(do.DrawShip())
    t.red.do(do.AcceptShip(t.task.cards[0]))
    assert purpose() is None


def test_a_load_that_would_fill_the_promised_card_is_no_reason_to_plan_again():
    """One plan would pick it up, and the next would drop it, for ever."""
    t = two_railways(60, 200)
    t.red.has(loads=["Pipeweed"])
    hand = deal(t.red.europe, [("Tobacco", "Holland", 30), ("Cheese", "Paris", 90)])
    promised, reasons = [], []
    for loads in ([], ["Cheese"]):
        t.red.europe.has(loads=loads)
        bot, view = computer(TRADER), at_play(view_of(t), 0, EUROPE)
        bot.planner(view).update(bot.books(view))
        promised.append(exports.promised_card(bot.books(view)))
        reasons.append(bot.planner(view).memory.made_for)
    assert promised == [hand[0], None]
    assert reasons[0] == reasons[1]
