"""How many separate lines can reach a place."""

from dataclasses import replace

import pytest

from tests.mapmaking.small_boards import drawn
from ufr_desktop.crayon.track.access import places
from ufr_desktop.crayon.track.necks import Necks


@pytest.mark.parametrize(
    ("neck", "lines"),
    [
        (("___", "___", "___"), 0),
        (("___", "...", "___"), 1),
        (("...", "...", "___"), 3),
        ((".._", ".x.", "._."), 2),
    ],
)
def test_lines_share_no_gap_but_may_share_a_milepost(neck, lines):
    """ID-21, ER-26"""
    rows = zip((".....", ".A...", "....."), neck, (".....", "..B..", "....."), strict=True)
    board = drawn(" ".join(map("".join, rows)))
    necks, place = Necks(board), replace(places(board)[board.cities["B"].centre], guaranteed=4)
    assert [necks.lines_to(place), necks.lines_to(place)] == [lines, lines]
