"""The drawing that is derived for a pack without one."""

import math
from itertools import pairwise

import pytest
import shapely

from tests.boards.helpers import between, dry_land, pack_in_the_docs, post_at, sample, two_shores
from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.pack import Pack, load_board


@pytest.fixture(params=[pack_in_the_docs, lambda: sample(without=["drawing.toml"])])
def board(request):
    return load_board(request.param())


def test_mileposts_are_ashore_and_sea_points_afloat(board):
    land = dry_land(board)
    for post in board.posts:
        if not post.underground:
            assert land.contains(shapely.Point(post.at)) == (post.terrain is not Terrain.SEA), post


def test_water_is_drawn_in_the_gaps_that_charge_for_it(board):
    land = dry_land(board)
    rivers = [(river.name, shapely.LineString(river.points)) for river in board.art.rivers]
    for pair, gap in board.gaps.items():
        line = between(board, pair)
        assert {name for name, river in rivers if river.intersects(line)} == set(gap.rivers)
        assert not (gap.inlet and land.contains(line))


def test_the_coast_has_no_sharp_corners():
    [outline] = load_board(pack_in_the_docs()).art.land
    headings = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(outline)]
    assert max(abs(math.remainder(b - a, math.tau)) for a, b in pairwise(headings)) < math.radians(40)


def test_the_underground_lies_in_an_inset_beside_the_frame_and_regions_are_lettered():
    board = load_board(sample(without=["drawing.toml"]))
    assert board.art.inset[0] > board.art.frame[2]
    assert all(
        shapely.box(*board.art.inset).contains(shapely.Point(it.at)) for it in board.posts if it.underground
    )
    assert [caption.text for caption in board.art.captions] == ["East March", "West March"]


def test_water_parts_the_two_ports_of_a_ferry():
    board = load_board(two_shores())
    assert not dry_land(board).contains(
        shapely.LineString([board.posts[post_at(board, x, 1)].at for x in (5, 6)])
    )


def test_an_island_in_a_lake_stays_dry():
    rows = [
        " ".join(" " if lattice.distance((column, row), (4, 4)) in (1, 2) else "." for column in range(9))
        for row in range(9)
    ]
    terrain = "\n".join(f"{number}|{' ' * (number % 2)}{row}" for number, row in enumerate(rows))
    heading = 'format = 1\nname = "Ring"\nrealm = "eurorails"'
    land = dry_land(load_board(Pack({"board.toml": heading, "terrain.txt": terrain})))
    assert [land.contains(shapely.Point(lattice.point((x, 4)))) for x in (1, 3, 4, 5)] == [
        True,
        False,
        True,
        False,
    ]
