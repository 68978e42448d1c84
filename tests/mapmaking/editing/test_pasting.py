"""Cells copied from a spreadsheet."""

import pytest

from tests.mapmaking.editing.helpers import island
from ufr_desktop.boards.model import Demand
from ufr_desktop.mapmaking.editing.card_edits import as_cells, paste, set_cards
from ufr_desktop.mapmaking.editing.design import CannotEdit

OLD = (Demand("Ale", "Bray", 7), Demand("Fish", "Dene", 8), Demand("Slate", "Aston", 9))
NEW = (Demand("Gold", "Aston", 12), Demand("Ale", "Y Rhŷl", 31), Demand("Fish", "Dene", 9))


@pytest.fixture(scope="module")
def design():
    return set_cards(island(), {1: OLD})


@pytest.mark.parametrize(
    "text",
    [
        "gold\taston\t12\r\nAle\tY Rhyl\t£31\r\nfish\tDene\t9M\r\n",
        "Gold;Aston;12,00\nAle;Y Rhŷl;31\nFish;Dene;9",
        "\tGold\tAston\t12\t\n\tAle\tY Rhŷl\t31\t\n\tFish\tDene\t9\t\n",
        "2\tGold\tAston\t12\n\tAle\tY Rhŷl\t31\n\tFish\tDene\t9\n",
        "My deck\n\nTown\tPays\tGood\tNote\nAston\t12\tGold\tok\nY Rhŷl\t31\tAle\nDene\t9\tFish\nTotal\t52\n",
    ],
    ids=["bare", "semicolons", "empty columns", "numbered", "headed, with no numbers"],
)
def test_three_demands_make_a_new_card(design, text):
    assert paste(design, text, 3).cards == {1: OLD, 2: NEW}


def test_a_table_with_all_four_headings_is_the_whole_deck(design):
    rows = [("Card", "Good", "City", "Pays"), *(("5", it.load, it.city, str(it.payoff)) for it in NEW)]
    assert paste(design, as_cells(rows)).cards == {5: NEW}


@pytest.mark.parametrize(("text", "column"), [("20\n21,00", 3), ("Pays\n20\n21", 1)])
def test_a_column_fills_down_from_the_chosen_cell(design, text, column):
    assert [it.payoff for it in paste(design, text, 1, column).cards[1]] == [7, 20, 21]


def test_gold_is_a_good_and_not_a_heading(design):
    assert [it.load for it in paste(design, "Gold\nAle", 0, 1).cards[1]] == ["Gold", "Ale", "Slate"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12,50", 'Row 1: the payoff "12,50" is not a whole number'),
        (" \n\t\n", "nothing to paste"),
        ("2\tGold\tAston\t12", "card 2 has 1 demand, and needs 3"),
        ("x" * 8_000_001, "over the limit"),
    ],
    ids=["decimals", "empty", "short", "huge"],
)
def test_a_bad_paste_is_refused_with_its_cause(design, text, cause):
    with pytest.raises(CannotEdit, match=cause):
        paste(design, text, 0, 3)
