"""The format, read from the sample pack."""

import hashlib

import pytest

from tests.boards.helpers import post_at, sample, two_shores
from ufr_desktop.boards.model import Caption, Demand, Ferry, Gap, Good, MagicLink, Terrain, Tunnel, section
from ufr_desktop.boards.packs.pack import load_board
from ufr_desktop.boards.packs.problems import InvalidPack


@pytest.fixture
def board():
    return load_board(sample())


def gap(board, a, b, underground=False):
    return board.gaps.get(section(post_at(board, *a, underground), post_at(board, *b, underground)))


def test_mileposts_keep_the_numbers_that_saves_know_them_by(board):
    order = [(post.underground, post.cell) for post in board.posts]
    assert order[:2] == [(False, (-1, 0)), (False, (0, 0))]
    assert order[11] == (False, (-1, 1))
    assert order[64:] == [
        (False, (9, 5)),
        *((True, (column, row)) for row in (0, 1) for column in (0, 1, 2)),
        (False, (4, 1)),  # the strait point
    ]
    assert board.cities["Alder"].posts == (25, 13, 14, 24, 26, 35, 36)
    assert board.tunnels == (Tunnel("North", 49, 65),)
    assert board.corners == {"North": 0, "East": 10, "West": 54}


def test_format_1_always_gives_the_same_ways_over_land_and_sea(board):
    ways = [(pair, it.rivers, it.inlet) for pair, it in board.gaps.items()], board.sea_links
    assert hashlib.sha256(repr(ways).encode()).hexdigest()[:12] == "945c4b100699"


def test_the_order_of_rows_in_the_file_does_not_change_the_numbers(board):
    rows = sample().files["terrain.txt"]
    upside_down = "\n".join(reversed(rows.splitlines()))
    assert load_board(sample(("terrain.txt", rows, upside_down))).posts == board.posts


def test_terrain_regions_and_shores(board):
    forest = board.posts[post_at(board, 4, 1)]
    assert (forest.terrain, forest.region) == (Terrain.FOREST, "West March")
    assert board.posts[post_at(board, 1, 5)].region == ""
    assert board.posts[post_at(board, 1, 1)].seas == ("Grey Sea",)
    assert board.posts[post_at(board, 5, 4)].terrain is Terrain.ENTRANCE
    assert (5, 3) not in {post.cell for post in board.posts}


def test_goods_cards_and_links_are_in_the_boards_own_spelling(board):
    assert board.goods["Ale"] == Good("Ale", 4, "beer")
    assert board.goods["Fish"] == Good("Fish", 3, "fish")
    assert board.cities["Bröck"].goods == ("Ale",)
    assert board.magic_links == (MagicLink(("Alder", "Bröck"), rainbow=True),)
    assert board.cards[2] == (
        Demand("Ale", "Alder", 12),
        Demand("Fish", "Cold Fell", 7),
        Demand("Gems", "Bröck", 22),
    )


def test_water_in_the_gaps(board):
    assert gap(board, (2, 4), (3, 4)) == Gap(("Wend",))
    assert gap(board, (1, 0), (2, 0), underground=True) == Gap(("Styx",))
    assert gap(board, (4, 1), (5, 1)) == Gap(inlet=True)
    assert gap(board, (7, 5), (8, 5)) == Gap()
    assert gap(board, (8, 5), (9, 5)) is None


def test_ships_sail_between_neighbours_with_the_listed_exceptions(board):
    def sails(a, b):
        return board.sea.has_edge(post_at(board, *a), post_at(board, *b))

    assert sails((1, 0), (2, 0)) and sails((1, 2), (0, 2)) and sails((9, 0), (9, 2))
    assert not sails((0, 0), (1, 0)) and not sails((1, 1), (0, 1))
    assert list(board.sea[len(board.posts) - 1]) == [post_at(board, 5, 0)]


def test_a_port_keeps_a_citys_terrain_and_an_unnamed_one_takes_the_nearest_citys_name(board):
    assert board.ports == {post_at(board, 7, 1): "Bröck port", post_at(board, 1, 2): "Alder quay"}
    assert board.posts[post_at(board, 1, 2)].terrain is Terrain.MAJOR_CITY


def test_nearness_is_measured_unless_the_pack_says(board):
    """ID-73"""
    assert {name for name, city in board.cities.items() if city.inland} == {"Cold Fell", "Deep"}
    assert {name for name, city in board.cities.items() if city.near_jungle} == {"Bröck"}


def test_inland_in_eurorails_is_over_two_steps_from_a_shore():
    """ER-57"""
    cities = load_board(two_shores()).cities
    assert (cities["Cold Fell"].inland, cities["Bröck"].inland) == (False, True)


def test_no_track_joins_a_ferrys_two_ports():
    board = load_board(two_shores())
    ports = post_at(board, 5, 1), post_at(board, 6, 1)
    assert board.ferries == (Ferry("Short", ports, 4, channel=True),)
    assert section(*ports) not in board.gaps
    assert [board.posts[port].terrain for port in ports] == [Terrain.PORT] * 2


def test_the_drawing(board):
    assert board.posts[post_at(board, 2, 0, underground=True)].at == (14, 0)
    assert board.posts[post_at(board, 1, 5)].at == (1.4, 4.2)
    assert board.posts[-1].at == (5, 0.9)
    assert board.art.captions == (Caption("Grey Sea", (3, -0.5), "sea", 5),)
    assert board.art.lakes == (((5.1, 2.3), (5.9, 2.3), (5.5, 3)),)
    assert [(river.name, river.underground) for river in board.art.rivers] == [
        ("Wend", False),
        ("Styx", True),
    ]
    assert (board.art.inset, board.art.north) == ((11, -1, 16, 2), -45)


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        ("board.toml", "format = 1", "format = 3", 2, "needs a newer release"),
        ("board.toml", '"iron-dragon"', '"mars"', 4, 'not "mars"'),
        ("board.toml", "[corners]", "[corner]", 24, 'did you mean "corners"'),
        ("board.toml", "chips = 2", 'chips = "two"', 10, "Gems chips: expected a whole number"),
        ("board.toml", "chips = 2", "chips = 0", 10, ">= 1"),
        ("board.toml", "exchange =", "exchang =", 13, 'did you mean "exchange"'),
        ("board.toml", '["Gems"]', '["Gams"]', 16, 'unknown load "Gams"; did you mean "Gems"'),
        ("board.toml", '"small"', '"smal"', 15, 'the size is "small", "medium" or "major"'),
        ("board.toml", 'at = "4,5"', 'at = "0,5"', 15, "is a sea point"),
        ("board.toml", 'at = "4,5"', 'at = "5,3"', 15, "nothing at 5,3"),
        ("board.toml", 'at = "4,5"', 'at = "3,2"', 15, "Cold Fell and Alder are both at 3,2"),
        ("board.toml", 'at = "4,5"', 'at = "4;5"', 15, "not a column and a row"),
        ("board.toml", '"6,3", "8,3"', '"9,5"', 14, "a rim is"),
        ("board.toml", '"Cold Fell" =', "Cold Fell =", 15, "in quotes"),
        ("board.toml", '"Sample Isle"', "“Sample Isle”", 3, "straight quotes"),
        ("board.toml", "Fish = {}", "Fish = {}\nFish = {}", 10, "already in use"),
        ("board.toml", "Fish = {}", "Fish = {}\nFISH = {}", 10, "too like"),
        ("board.toml", '"U0,0"', '"6,4"', 22, "a tunnel leads from the surface"),
        ("board.toml", '"9,0"', '"9,3"', 26, "must be a sea point"),
        ("board.toml", "East =", "South =", 26, "North, East and West"),
        ("board.toml", '["5,0"]', '["5,1"]', 30, "another sea point"),
        ("board.toml", '"Brock"]', '"Brick"]', 33, 'did you mean "Bröck"'),
        ("terrain.txt", " f ", " x ", 2, 'unknown terrain "x" at 4,1'),
        ("terrain.txt", " 4|~", " 4| ~", 5, "out of step"),
        ("terrain.txt", "U0|", "A title\nU0|", 8, "starts with its number"),
        ("terrain.txt", "U0|", " 2|~\nU0|", 8, "already on line 3"),
        ("regions.txt", "E = East March\n", "", 4, '"E" names no region'),
        ("water.toml", "2,5/3,5", "2,5/4,5", 9, "not neighbours"),
        ("water.toml", "2,5/3,5", "2,5-3,5", 9, "not two points"),
        ("water.toml", "9,0/9,2", "9,0/9,3", 4, "must join a sea point"),
        ("drawing.toml", "5.9,2.3", "5.9,nan", 7, "not a point"),
        ("drawing.toml", "[-2, -1, 10.5, 5.5]", "[2, 1, 0, 0]", 1, "left, top, right, bottom"),
        ("demands.csv", "3,Ale,Alder", "3,Ale,Adler", 8, 'did you mean "Alder"'),
    ],
)
def test_a_slip_is_reported_with_its_file_and_line(file, old, new, line, words):
    with pytest.raises(InvalidPack) as caught:
        load_board(sample((file, old, new)))
    assert [(it.file, it.line) for it in caught.value.problems if words in it.message] == [(file, line)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('"dover"', '"dovre"', 'did you mean "Dover"'), ('"6,1"]', '"5,1"]', "two ports")],
)
def test_a_faulty_ferry(old, new, words):
    with pytest.raises(InvalidPack, match=words):
        load_board(two_shores((old, new)))
