"""Coasts, inlets, rivers and sea points."""

import networkx as nx
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards.helpers import dry_land
from tests.mapmaking.drafting.helpers import ISLE, disagreements, draft, gap_cells, terrain
from ufr_desktop.boards.model import Terrain

CORNER = "corners = { North = [0, 0] }\n"
LAKE = '[[lake]]\noutline = "5.4,5 7,3.6 8.6,5 7,6.4"\n'
WEND = '[[river]]\nname = "Wend"\nline = "3.2,4.5 11,4.5"\n'
ROCK = '[[land]]\noutline = "12.6,11 13.5,10.5 14,11.5"\n'


def inlets(board):
    return gap_cells(board, lambda gap: gap.inlet)


def test_mileposts_fill_the_outline():
    board = draft()
    assert terrain(board) == {(x, row): Terrain.PLAIN for x in range(2, 12) for row in range(2, 10)}
    assert inlets(board) == set()


def test_reach_takes_in_cells_just_offshore():
    board = draft("reach = 0.25")
    assert {(1, 3), (12, 4)} <= terrain(board).keys()
    assert (1, 4) not in terrain(board)
    assert disagreements(board) == []


def test_a_rough_coast_moves_no_milepost():
    plain, rough = draft(), draft("detail = 1", ISLE + "rough = 1")
    assert rough.posts == plain.posts
    assert dry_land(rough).symmetric_difference(dry_land(plain)).area > 1


def test_bare_islands_are_drawn_without_mileposts():
    city = 'city = [{ name = "A", size = "small", cell = [3, 3] }]\n'
    assert (13, 11) in terrain(draft(city + ROCK))
    bare = draft("bare_islands = true\n" + city + ROCK)
    assert (13, 11) not in terrain(bare)
    assert len(bare.art.land) == 2


def test_a_channel_makes_inlets_of_the_gaps_it_runs_through():
    """ID-16"""
    board = draft('[[channel]]\nline = "0.5,4.5 3.5,4.5"')
    assert inlets(board) == {((2, 4), (2, 5)), ((2, 5), (3, 4)), ((3, 4), (3, 5))}
    assert disagreements(board) == []


def test_single_cells_and_gaps_can_be_forced():
    board = draft("""[force]
        land = [[12, 4]]
        water = [[5, 5]]
        blank = [[9, 8]]
        inlets = [[[8, 4], [9, 4]]]
        barred = [[[3, 8], [4, 8]]]""")
    assert terrain(board).keys() ^ terrain(draft()).keys() == {(12, 4), (5, 5), (9, 8)}
    assert inlets(board) == {((8, 4), (9, 4))}
    assert ((3, 8), (4, 8)) not in gap_cells(board, lambda gap: True)
    assert len(board.art.lakes) == 2
    assert disagreements(board) == []


def test_a_dry_gap_is_a_causeway_over_a_channel():
    board = draft('force.dry = [[[2, 5], [3, 4]]]\n[[channel]]\nline = "0.5,4.5 3.5,4.5"')
    assert ((2, 5), (3, 4)) not in inlets(board)
    assert ((2, 4), (2, 5)) in inlets(board)


def test_an_island_in_a_lake_stays_visible():
    board = draft('force.land = [[7, 6]]\n[[lake]]\noutline = "4,6 7,2.6 10,6 7,8.6"')
    assert (7, 6) in terrain(board)
    assert disagreements(board) == []


def test_a_lake_holds_no_sea_points():
    board = draft(CORNER + LAKE)
    assert terrain(board)[0, 5] is Terrain.SEA
    assert (7, 4) not in terrain(board)
    assert len(board.art.lakes) == 1


def test_a_strait_lets_ships_through_and_can_be_bridged():
    """ID-16, ID-48"""
    stops = " ".join(f"{x + 0.25},4.5" for x in range(2, 12))
    board = draft(f'{CORNER}[[strait]]\nline = "1.5,5 {stops} 12,4"')
    post = {it.at: index for index, it in enumerate(board.posts)}
    west, east = (post[it.at] for it in board.posts if it.cell in [(1, 5), (12, 4)])
    assert nx.shortest_path_length(board.sea, west, east) == 11
    assert len(inlets(board)) == 19
    assert disagreements(board) == []


def test_a_named_sea_tags_its_shore():
    """ER-57"""
    board = draft('[[sea]]\nname = "North Sea"\noutline = "0,0 14,0 14,1.2 0,1.2"')
    assert {it.cell for it in board.posts if it.seas == ("North Sea",)} == {(x, 2) for x in range(2, 12)}


def test_a_river_is_led_on_to_the_sea_and_parts_its_banks():
    board = draft(WEND)
    [river] = board.art.rivers
    assert not dry_land(board).contains(shapely.Point(river.points[-1]))
    crossed = gap_cells(board, lambda gap: gap.rivers == ("Wend",))
    assert {((x, 4), (x, 5)) for x in range(4, 12)} <= crossed
    assert all({a[1], b[1]} == {4, 5} for a, b in crossed)


def test_a_river_may_run_through_a_lake_or_end_in_one():
    board = draft(LAKE + WEND + '[[river]]\nname = "Beck"\nline = "7.2,8.6 7,7"')
    wend, beck = (shapely.Point(it.points[-1]) for it in board.art.rivers)
    assert wend.x > 11.7
    assert shapely.Polygon(board.art.lakes[0]).contains(beck)


def test_a_tributary_ends_on_its_river_whichever_is_listed_first():
    board = draft('[[river]]\nname = "Beck"\njoins = "Wend"\nline = "7.2,8.6 7,5.5"\n' + WEND)
    rivers = {it.name: it.points for it in board.art.rivers}
    assert rivers["Beck"][-1] in rivers["Wend"]
    assert disagreements(board) == []


positions = st.tuples(st.integers(6, 21), st.integers(5, 17)).map(lambda it: f"{it[0] / 2},{it[1] / 2}")


@settings(max_examples=15)
@given(
    st.lists(positions, min_size=1, max_size=4),
    st.lists(positions, min_size=1, max_size=2),
    st.integers(0, 99),
)
def test_any_river_and_fjord_agree_with_the_gaps(river, fjord, seed):
    """ID-15, ID-16: even when sketched straight through mileposts, or in loops."""
    shapes = f"""seed = {seed}
        detail = 1
        river = [{{ name = "Wend", line = "{" ".join(river)} 11,9" }}]
        channel = [{{ line = "1,2 {" ".join(fjord)}", taper = true }}]"""
    assert disagreements(draft(CORNER + shapes, ISLE + "rough = 1")) == []


@pytest.mark.parametrize("outline", ["2,2 11,9 11,2 2,9", "2,2 11,2 11,9 2,2"])
def test_an_outline_may_cross_itself_or_repeat_its_start(outline):
    board = draft(land=f'[[land]]\noutline = "{outline}"')
    assert (10, 4) in terrain(board)
    assert disagreements(board) == []
