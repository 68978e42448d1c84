"""Who may merge with whom, and what the other shareholders may then do."""

import pytest

from tests.de18.helpers import ANN, BOB, CAT, position
from ufr_desktop.de18.actions import BuyShare, Convert, Merge, Pass, SellShares


@pytest.mark.parametrize(("size", "other"), [(2, 5), (2, 10), (5, 2), (5, 10)])
def test_a_company_absorbs_neither_a_larger_nor_a_smaller_one(size, other):
    """DE-66"""
    game = position().company("BY", size=size).company("BD", size=other, price=50).merger_round()
    assert f"another {size}-share company" in game.refuses(Merge("BD"), "DE-66")
    assert game.offered(Merge) == []


def test_a_company_absorbs_any_other_of_its_size_but_not_itself():
    """DE-66"""
    game = position().company("BY").company("BD", price=50).company("HE", price=45).merger_round()
    assert game.offered(Merge) == [Merge("BD"), Merge("HE")]
    game.refuses(Merge("BY"), "DE-66")


@pytest.mark.parametrize(("president", "holder"), [(ANN, BOB), (CAT, ANN)])
def test_after_a_conversion_a_shareholder_with_no_cash_is_still_asked_to_sell(president, holder):
    """DE-68"""
    game = position().company("BD", president, size=5, held={president: 3, holder: 2}).player(holder, cash=0)
    game.merger_round().play(Convert())
    assert game.offered(SellShares) == []
    assert game.play(Pass()).state.question.player == holder
    assert game.offered(SellShares | BuyShare) == [SellShares("BD", 1), SellShares("BD", 2)]
