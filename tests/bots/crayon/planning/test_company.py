"""Watching the rivals, the foremen's talents, and when money crosses over."""

import math

import pytest

from tests.bots.crayon.helpers import deal, play, view_of
from tests.crayon.geography import DRAGON, EUROPE
from tests.crayon.helpers import dragon, europe, table
from ufr_desktop.bots.crayon import LEVELS, computer
from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.planning import errands, rivals
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import race_of
from ufr_desktop.crayon.options import Target
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import CrossingStage


def books_of(t, level="hard"):
    return computer(level).books(view_of(t))


def outlook_of(t, level):
    bot, view = computer(level), view_of(t)
    return bot.planner(view).search(bot.books(view)).outlook


def test_a_line_to_a_city_on_a_rivals_cards_is_worth_its_fees_and_most_to_the_builder():
    """ER-32"""
    t = europe()
    deal(t.blue, [("Ham", "Oslo", 50)])
    easy, hard, builder = (outlook_of(t, it).fees.get("Oslo", 0) for it in ("easy", "hard", "hard-builder"))
    assert 0 == easy < hard < builder


def test_it_sees_that_a_rival_is_about_to_win():
    t = europe(targets={EUROPE: Target(2, 250)})
    t.blue.has(cash=100).joins("Paris", "Ruhr")
    assert rivals.deadline(t.game.view(t.state, 0, open_cash=True)) == math.inf
    t.blue.has(cash=240)
    assert 1 < rivals.deadline(t.game.view(t.state, 0, open_cash=True)) < 3


@pytest.mark.parametrize(("level", "race"), [("hard", Race.HUMAN), ("hard-miner", Race.ORC)])
def test_the_miner_hires_the_orc(level, race):
    """ID-58"""
    t = dragon(1, targets={DRAGON: Target(0, 250)})
    t.red.has(at="Ozu-Zarkh", cash=60, loads=["Gems"], foreman="Groc").joins("Wikkedde", "Railla")
    deal(t.red, [("Gems", "Railla", 90)])
    play(t, rounds=1, level=level)
    assert race_of(t.red.company) is race


def test_the_wee_folk_are_worth_their_hire_before_a_long_voyage():
    """ID-46"""
    t = dragon(1, targets={DRAGON: Target(0, 250)})
    t.red.has(at="Oykjsord", cash=14, loads=["Gems"], foreman="Groc", kind="Iron Dragon")
    t.red.joins("Oykjsord", "Ozu-Zarkh")
    deal(t.red, [("Gems", "Kola", 200)])
    bot, view = computer("hard"), view_of(t)
    bot.planner(view).update(books := bot.books(view))
    assert crews.talent(books, Race.WEE_FOLK, bot.planner(view).trip) > 5


def two_railways(gp, ecu):
    t = table(landed=True, events=False, targets={DRAGON: Target(0, 400), EUROPE: Target(0, 400)})
    t.red.has(at="Eaglehawk", cash=gp, spells=1, kind="Iron Dragon")
    t.red.europe.has(at="Holland", cash=ecu, kind="Superfreight")
    deal(t.red), deal(t.red.europe)
    return t


def test_a_ship_of_money_can_wait_until_the_end_is_near():
    early, late = (books_of(two_railways(*cash)).shipment() for cash in ((150, 75), (420, 200)))
    assert early.hurry < 0.3 and late.hurry == 1 and early.worth < late.worth


def test_a_load_aboard_counts_as_money_on_its_way():
    t = two_railways(420, 200)
    empty = books_of(t).shipment().most
    t.red.europe.has(loads=["Ham"])
    deal(t.red.europe, [("Ham", "Ruhr", 50)])
    assert books_of(t).shipment().most < empty - 20


def test_a_ship_that_is_hired_takes_money_although_it_would_not_be_worth_hiring():
    """UFR-22"""
    t = two_railways(380, 355)
    assert books_of(t).shipment() is None
    t.red.hire()
    assert books_of(t).ecu_to_send() > 20


def test_taking_a_load_on_or_off_is_no_reason_to_plan_again():
    """Two plans once had it pick a load up and drop it for ever."""
    t = two_railways(340, 340)
    deal(t.red, [("Gems", "Elmsworth", 90)])
    empty = books_of(t)
    t.red.has(loads=["Gems"])
    loaded = books_of(t)
    assert errands.purpose(empty) != errands.purpose(loaded)
    assert errands.reasons(empty.unloaded()) == errands.reasons(loaded.unloaded())


def test_a_railway_with_no_cash_wants_its_ship_soon_however_fast_its_train():
    assert books_of(two_railways(150, 0)).shipment().hurry == 1


def test_no_load_is_shipped_for_a_card_that_the_train_there_is_about_to_fill():
    """UFR-13"""
    t = two_railways(420, 200)
    t.red.has(loads=["Pipeweed"])
    deal(t.red.europe, [("Tobacco", "Holland", 25), ("Ham", "Holland", 50)])
    assert books_of(t).load_to_send().good == "Pipeweed"
    t.red.europe.has(loads=["Ham"])
    assert books_of(t).load_to_send() is None


def test_a_load_that_pays_more_at_home_stays_on_the_train():
    """UFR-22"""
    t = two_railways(420, 200)
    t.red.has(loads=["Pipeweed"])
    deal(t.red.europe, [("Tobacco", "Holland", 25)])
    deal(t.red, [("Pipeweed", "Izyndyl", 60)])
    assert books_of(t).load_to_send() is None
    t.red.has(loads=["Pipeweed", "Pipeweed"])
    assert books_of(t).load_to_send().good == "Pipeweed"


@pytest.mark.parametrize(("ecu", "spends"), [(390, 390), (403, 3)])
def test_eurorails_plays_for_its_own_goal_and_keeps_it_while_iron_dragon_catches_up(ecu, spends):
    """UFR-42"""
    t = two_railways(310, ecu)
    t.red.end()
    bot, view = computer("hard"), view_of(t)
    outlook = bot.planner(view).search(bot.books(view)).outlook
    assert (view.realm, outlook.cash) == (EUROPE, spends)
    assert outlook.winning_cash == (400 if ecu < 400 else math.inf)


@pytest.mark.parametrize(("at", "discards"), [("Bluefeld", True), ("Ozu-Zarkh", False)])
def test_a_useless_hand_goes_before_a_long_journey_for_a_spell(at, discards):
    """ID-13, UFR-14"""
    t = table(events=False)
    t.red.has(at=at, cash=30, kind="Iron Dragon").joins("Bluefeld", "Railla")
    deal(t.red)
    assert isinstance(computer("hard").choose(view_of(t)), do.DiscardHand) == discards


def test_a_faster_train_comes_before_the_first_ship():
    def sent(kind):
        t = table(events=False)
        t.red.has(at="Eaglehawk", cash=150, spells=1, kind=kind)
        return books_of(t).ecu_to_send()

    assert sent("Teapot") == sent("Iron Dragon") - 30 and sent("Red Dragon") == sent("Iron Dragon")


def test_a_ship_takes_less_money_when_its_load_will_pay_double():
    """UFR-13"""
    t = two_railways(420, 200)
    t.red.has(loads=["Pipeweed"])
    unwanted = books_of(t).ecu_to_send()
    deal(t.red.europe, [("Tobacco", "Holland", 45)])
    assert books_of(t).ecu_to_send() < unwanted - 25


def test_money_at_sea_counts_for_the_realm_that_it_is_bound_for():
    t = two_railways(250, 100)
    before = books_of(t)
    t.red.ship(CrossingStage.LANE, ecu=120, roll=18)
    assert books_of(t).behind() < before.behind() - 10
    assert books_of(t).turns_left() < before.turns_left() - 5


def test_a_fee_counts_twice_against_a_single_rival():
    """ER-32"""
    hard = LEVELS["hard"][EUROPE]
    two, three = (rivals.duelling(view_of(europe(companies)), hard) for companies in (2, 3))
    assert three == hard and two.fee == 2 * hard.fee
