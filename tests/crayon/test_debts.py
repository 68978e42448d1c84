"""What a debt does to a company's worth and to its credit."""

import pytest

from tests.crayon.geography import DRAGON, EUROPE
from tests.crayon.helpers import BOTH, alone, table
from ufr_desktop.crayon import money, victory
from ufr_desktop.crayon.options import Target


@BOTH
@pytest.mark.parametrize(("debt", "winner"), [(18, "Red"), (20, None), (22, "Blue")])
def test_the_richest_qualifier_is_the_richest_after_its_debt(realm, debt, winner):
    """UFR-43, ER-70, ER-73"""
    t = alone(realm, borrowing=True, equal_turns=True, targets={realm: Target(0, 250)})
    t.red.has(cash=300, debt=debt)
    t.blue.has(cash=280)
    t.next_round()
    assert (t.winner, len(t.rows("qualified"))) == (winner, 2)


def test_the_debts_of_both_realms_come_off_the_four_purses():
    """UFR-43, ER-73"""
    t = table(landed=True, borrowing=True, targets=dict.fromkeys((DRAGON, EUROPE), Target(0, 250)))
    t.red.has(cash=280, ecu=7, debt=10).europe.has(cash=280, debt=20)
    t.blue.has(cash=270).europe.has(cash=270)
    assert victory.wealth(t.red.company) == 537
    t.next_round()
    assert t.winner == "Blue"


@pytest.mark.parametrize(("debt", "credit"), [(0, 20), (1, 19), (2, 19), (3, 18), (38, 1), (39, 0), (40, 0)])
def test_a_loan_counts_against_the_twenty_until_all_of_its_double_is_repaid(debt, credit):
    """ER-73"""
    t = alone(EUROPE, borrowing=True)
    t.red.has(debt=debt)
    assert money.credit_left(t.view) == credit


def test_a_table_without_borrowing_gives_no_credit():
    """ER-14"""
    assert money.credit_left(alone(EUROPE).view) == 0


def test_a_realm_that_a_company_has_not_reached_shows_no_cash_and_no_debt():
    """UFR-2, UFR-42"""
    t = table(borrowing=True)
    t.red.has(cash=70, debt=8)
    assert victory.progress(t.view, t.red.index, DRAGON) == victory.Progress(0, 62, Target(7, 250))
    assert victory.progress(t.view, t.red.index, EUROPE) == victory.Progress(0, 0, Target(7, 250))
