import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.mapmaking.small_boards import drawn
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.costs import Costs
from ufr_desktop.mapmaking.dealing import with_deck

GOODS = {"a": ("Ale",), "b": ("Beef",), "c": ("Coal",), "d": ("Dye",), "e": ("Eels",), "f": ("Figs",)}
VALLEY = "a.....b......c.. ..^^............ d......M....^^.e ......f........."


def dealt(table, picture=VALLEY, goods=GOODS, realm=Realm.EURORAILS):
    return with_deck(drawn(picture, goods, realm), {"sketch.toml": f"[deck]\n{table}"})


def demands(board):
    return [demand for card in board.cards.values() for demand in card]


@pytest.mark.parametrize(("realm", "cards"), [(Realm.EURORAILS, 146), (Realm.IRON_DRAGON, 120)])
def test_three_towns_are_enough_for_a_whole_deck(realm, cards):
    """ER-50, ER-53"""
    board = with_deck(drawn("a..b...c", GOODS, realm), {})
    assert list(board.cards) == list(range(1, cards + 1))
    for card in board.cards.values():
        assert len({it.load for it in card}) == len({it.city for it in card}) == 3
        assert all(it.load not in board.cities[it.city].goods and it.payoff > 0 for it in card)


def test_loads_share_the_deck_evenly_and_cities_by_size():
    """ER-53"""
    deck = demands(dealt("cards = 16\nmajor = 2\nsmall = 1"))
    assert set(Counter(it.load for it in deck).values()) == {8}
    assert Counter(it.city for it in deck) == dict.fromkeys("abcdef", 6) | {"M": 12}


def test_no_demand_is_repeated_while_others_are_unused():
    deck = demands(dealt("cards = 8"))
    assert len(set(deck)) == len(deck) == 24


def test_without_scatter_payoffs_lie_on_the_line():
    board = dealt("cards = 5\nslope = 2\nintercept = 3\nscatter = 0")
    hauls = Costs(board).hauls()
    assert [it.payoff for it in demands(board)] == [2 * hauls[it.load, it.city] + 3 for it in demands(board)]


def test_a_city_that_no_track_reaches_is_never_named():
    deck = demands(dealt("cards = 6", "a..b...c..d__e"))
    assert {it.city for it in deck} == set("abcd")
    assert "Eels" not in {it.load for it in deck}


def test_the_seed_changes_the_deck():
    assert dealt("cards = 5").cards != dealt("cards = 5\nseed = 2").cards


def test_another_process_deals_the_same_deck():
    script = "from tests.mapmaking.test_dealing import dealt; print(dealt('cards = 9').cards)"
    other = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert other.stdout.strip() == str(dealt("cards = 9").cards)


@pytest.mark.parametrize("picture", ["...", "a", "a..b", "a__b__c"])
def test_a_board_that_cannot_fill_one_card_is_refused(picture):
    with pytest.raises(BadInput, match=r"sketch\.toml.*three different goods"):
        dealt("", picture)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("cards = 0", "cards"),
        ("cards = 'many'", "cards"),
        ("slope = nan", "slope"),
        ("slop = 1", 'unknown key "slop"; did you mean "slope"'),
        ("payoffs = [30, 20, 40, 50]", "low to high"),
        ("lowest = 90", "above `highest`"),
        ("cards = = 3", "line 2"),
    ],
)
def test_a_bad_deck_table_is_refused_with_its_cause(table, cause):
    with pytest.raises(BadInput, match=rf"sketch\.toml.*{cause}"):
        dealt(table)


def test_the_deck_must_be_a_table():
    with pytest.raises(BadInput, match="must be a table"):
        with_deck(drawn(VALLEY, GOODS), {"sketch.toml": "deck = 3"})
