"""Terrain, regions, places, and sketches that are wrong."""

import re
from collections import Counter
from statistics import mean

import networkx as nx
import pytest

from tests.mapmaking.drafting.helpers import HEAD, ISLE, disagreements, draft, terrain
from ufr_desktop.boards.model import Terrain, section
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.resources import bundled
from ufr_desktop.mapmaking.drafting import draft_board

WOODS = '[[terrain]]\noutline = "0,0 14,0 14,12 0,12"\nmix = { forest = 0.5, mountain = 0.1 }\n'
RIDGE = '[[terrain]]\nline = "7,0 7,12"\nwidth = 5\nmix = { alpine = 0.25, mountain = 0.75 }\n'
BELOW = 'underground = { columns = 5, rows = 5, at = "20,2" }\n'
CITY = '{ name = "A", size = "small", cell = [3, 3] }'


def test_the_sketch_in_the_manual():
    [sketch] = re.findall(r"```toml\n(.*?)```", bundled("docs", "sketches.md").read_text("utf-8"), re.DOTALL)
    board = draft_board({"sketch.toml": sketch})
    assert {name: len(city.posts) for name, city in board.cities.items()} == {
        "Aston": 7,
        "Bray": 1,
        "Cole": 1,
        "Dene": 1,
    }
    assert board.goods["Wine"].symbol == "wine"
    assert disagreements(board) == []


def test_shapes_may_come_from_another_file():
    board = draft_board({"sketch.toml": HEAD + 'include = ["coasts.toml"]', "coasts.toml": ISLE})
    assert board.posts == draft().posts


def test_a_mix_is_met_exactly_and_scattered_by_its_seed():
    first, again, other = (terrain(draft(WOODS + seed)) for seed in ("", "", "seed = 1"))
    assert Counter(first.values()) == Counter(other.values()) == {"forest": 40, "mountain": 8, "plain": 32}
    assert first == again != other


def test_the_peaks_of_a_range_follow_its_ridge():
    posts = draft(RIDGE).posts
    off = {kind: [abs(it.at[0] - 7) for it in posts if it.terrain == kind] for kind in ("alpine", "mountain")}
    assert mean(off["alpine"]) < 0.8 < mean(off["mountain"])
    assert max(off["mountain"]) == 2.5


def test_a_pass_is_one_unbroken_chain():
    def plains(sketch):
        board = draft(sketch)
        graph = board.graph.subgraph(it for it in board.graph if board.posts[it].terrain is Terrain.PLAIN)
        return nx.number_connected_components(graph)

    assert plains(RIDGE) == 2
    assert plains(RIDGE + '[[terrain]]\nline = "3,3 7,6.4 11,4"\nkind = "plain"') == 1


def test_a_milepost_is_in_the_last_region_over_it_or_the_nearest():
    board = draft("""region = [
            { name = "West", outline = "0,0 6,0 6,12 0,12" },
            { name = "East", outline = "5,0 9,0 9,12 5,12" },
        ]
        terrain = [{ region = "West", kind = "desert" }]""")
    row = [(it.region, it.terrain) for it in board.posts if it.cell[1] == 4]
    assert row == [("West", "desert")] * 3 + [("East", "plain")] * 7


def test_a_ferry_joins_two_ports_that_no_track_joins():
    """ER-37"""
    board = draft(f"""city = [{CITY}]
        port = [{{ name = "A", cell = [3, 3] }}, {{ name = "B", cell = [4, 3] }}]
        ferry = [{{ name = "A-B", ports = ["A", "B"], price = 4 }}]""")
    [ferry] = board.ferries
    assert [board.posts[port].terrain for port in ferry.ports] == [Terrain.SMALL_CITY, Terrain.PORT]
    assert section(*ferry.ports) not in board.gaps


def test_the_underground_is_rock_in_its_inset_and_joined_by_tunnels():
    """ID-53"""
    board = draft(BELOW + 'tunnel = [{ name = "North", surface = [4, 4], underground = [2, 2] }]')
    below = [it for it in board.posts if it.underground]
    assert Counter(it.terrain for it in below) == {"rock": 24, "entrance": 1}
    assert board.posts[board.tunnels[0].underground].at == pytest.approx((22, 3.464), abs=0.001)
    assert nx.number_connected_components(board.graph) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed = ", "line 4"),
        ("format = 2", "newer release"),
        ("citys = []", 'unknown key "citys"; did you mean "city"'),
        ("reach = nan", "reach"),
        ('lake = [{ outline = "1,1 2,x 3,3" }]', 'lake 1: `outline`: "2,x" is not a position'),
        ('lake = [{ outline = "1,1 2,inf 3,3" }]', "not a position"),
        ('lake = [{ outline = "1,1 2,2" }]', "at least 3"),
        ("lake = [{ outline = [1, 2] }]", "in quotes"),
        ('lake = [{ outline = "-9,-9 30,-9 30,30 -9,30" }]', "no milepost lies on it"),
        (f"city = [{CITY}, {CITY.replace('3, 3', '5, 5')}]", "city A: it is named twice"),
        ('city = [{ name = "A", size = "major", cell = [0, 3] }]', "city A: .* off the board"),
        ('city = [{ name = "A", size = "small", cell = [3, 3], goods = ["Tea"] }]', "no good called Tea"),
        (f"city = [{CITY}, {CITY.replace('A', 'B')}]", "city B: city A is at"),
        (f"city = [{CITY}]\nforce.water = [[3, 3]]", "leaves no milepost"),
        (f'city = [{CITY}]\nlink = [{{ cities = ["A", "Z"] }}]', "no city called Z"),
        ('corners.East = [0, 0]\nport = [{ name = "P", cell = [6, 6] }]', "port P: .* no sea beside it"),
        ("corners.East = [5, 5]", "corner East: .* not in the sea"),
        ('strait = [{ line = "1,4 2,4" }]', "strait 1: 2,4 is on the milepost"),
        ('river = [{ name = "R", line = "4,4 7,5.5" }]', "river R: its line ends"),
        ('river = [{ name = "R", line = "0,0 9,0" }]', "river R: it does not run over land"),
        ('river = [{ name = "R", line = "4,4 7,5", joins = "R" }]', "river R: it joins R"),
        ('river = [{ name = "R", line = "1,1 2,2", underground = true }]', r"no \[underground\]"),
        ('terrain = [{ line = "4,4 7,5" }]', "`kind` or `mix`"),
        ('terrain = [{ kind = "forest" }]', "one of `outline`"),
        ('terrain = [{ kind = "forest", region = "Z" }]', "region Z"),
        ('terrain = [{ kind = "forest", cells = [[0, 0]] }]', r"no milepost at \[0, 0\]"),
        ("terrain = [{ cells = [[3, 3]], mix = { forest = 0.7, jungle = 0.7 } }]", "more than 1"),
        ('region = [{ name = "Z", outline = "1,2 2,2 3,2" }]', "encloses nothing"),
        ("force.inlets = [[[3, 3], [6, 6]]]", "not neighbours"),
        (BELOW.replace("20,2", "5,5"), "over the surface"),
    ],
)
def test_a_bad_sketch_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(BadInput, match=f"^sketch.toml[:,] .*{message}"):
        draft(text)


@pytest.mark.parametrize("other", [{}, {"coasts.toml": "land = 3"}])
def test_a_fault_in_an_included_file_names_that_file(other):
    with pytest.raises(BadInput, match=r"^coasts\.toml[:,] "):
        draft_board({"sketch.toml": HEAD + 'include = ["coasts.toml"]', **other})
