"""The bundled EuroRails board, against the manual's tables and the printed board's figures."""

import json
import re
from collections import Counter
from statistics import mean, quantiles

import networkx as nx
import pytest
import shapely

from ufr_desktop.boards.model import Terrain, section
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.boards.packs.writing import pack_files
from ufr_desktop.core.resources import bundled
from ufr_desktop.mapmaking.dealing import with_deck
from ufr_desktop.mapmaking.drafting import draft_board
from ufr_desktop.mapmaking.figures import board_figures


@pytest.fixture(scope="module")
def board():
    return load_board(find_pack("eurorails"))


@pytest.fixture(scope="module")
def figures(board):
    return board_figures(board)


@pytest.fixture(scope="module")
def calibration(reference):
    return json.loads((reference / "eurorails" / "calibration.json").read_text(encoding="utf-8"))


def table(*headings):
    """The rows of the manual's table that has these headings, cut down to them."""
    text = bundled("docs", "rules", "eurorails.md").read_text(encoding="utf-8")
    for block in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        head, _, *rows = ([cell.strip() for cell in line.split("|")] for line in block.splitlines())
        if set(headings) <= set(head):
            return [[row[head.index(heading)] for heading in headings] for row in rows]
    raise LookupError(headings)


def post(board, name):
    ports = {port: post for post, port in board.ports.items()}
    return ports[name] if name in ports else board.cities[name].centre


def dry_land(board):
    land, lakes = (shapely.union_all([*map(shapely.Polygon, it)]) for it in (board.art.land, board.art.lakes))
    return land.difference(lakes)


def test_the_pack_is_what_its_sketch_drafts(board):
    files = find_pack("eurorails").files
    fresh = pack_files(with_deck(draft_board(files), files))
    redrawn = load_board(Pack(fresh))
    del fresh["drawing.toml"]  # its last decimals vary with the geometry library
    assert fresh == {name: files[name] for name in fresh}
    assert dry_land(redrawn).symmetric_difference(dry_land(board)).area < 0.1
    assert redrawn.art.captions == board.art.captions


def test_the_cities_are_the_gazetteers(board):
    """ER-2, ER-57"""
    listed = {
        name: (f"{size.split(',')[0]} city", set(goods.split(", ")) - {"none"}, coast == "no")
        for name, size, goods, coast in table("City", "Size", "Goods", "Coast")
    }
    assert len(listed) == 60
    assert {it.name: (it.size, set(it.goods), it.inland) for it in board.cities.values()} == listed


def test_the_coastal_cities_are_those_within_three_of_a_drawn_shore(board):
    """ER-57"""
    shore = {post for post, it in enumerate(board.posts) if it.seas}
    near = nx.multi_source_dijkstra_path_length(board.graph, shore, cutoff=2)
    assert [it.name for it in board.cities.values() if it.inland == (it.centre in near)] == []


def test_the_loads_and_their_chips(board):
    """ER-47"""
    listed = {name: (int(chips), name.lower()) for name, chips in table("Load", "Chips")}
    assert {it.name: (it.chips, it.symbol) for it in board.goods.values()} == listed


def test_the_nine_ferries(board, figures):
    """ER-19, ER-37, ER-40, UFR-40"""
    lines = {
        frozenset(board.ports[port] for port in it.ports): (
            it.price,
            it.channel,
            figures.ferry_reach[it.name],
        )
        for it in board.ferries
    }
    assert lines == {
        frozenset({"Plymouth", "Cherbourg"}): (4, True, 9),
        frozenset({"Portsmouth", "Le Havre"}): (4, True, 5),
        frozenset({"Dover", "Calais"}): (4, True, 5),
        frozenset({"Harwich", "IJmuiden"}): (4, True, 4),
        frozenset({"Liverpool", "Dublin"}): (8, False, 13),
        frozenset({"Stranraer", "Belfast"}): (4, False, 21),
        frozenset({"Newcastle port", "Esbjerg"}): (16, False, 26),
        frozenset({"Hirtshals", "Kristiansand"}): (8, False, 26),
        frozenset({"Sassnitz", "Malmö"}): (8, False, 15),
    }
    assert not any(section(*it.ports) in board.gaps for it in board.ferries)
    assert {board.city_at[port].name for port in board.ports if port in board.city_at} == {
        "Dublin",
        "Belfast",
    }


def test_every_milepost_is_in_britain_ireland_or_the_continent(board):
    masses = list(nx.connected_components(board.graph))
    held = [[name for name in ("London", "Cork", "Paris") if post(board, name) in mass] for mass in masses]
    assert sorted(held) == [["Cork"], ["London"], ["Paris"]]


@pytest.mark.parametrize("city", ["København", "Stockholm"])
def test_scandinavia_is_reached_over_inlets(board, city):
    """ER-19"""
    dry = nx.subgraph_view(board.graph, filter_edge=lambda a, b: not board.gaps[section(a, b)].inlet)
    assert nx.has_path(board.graph, post(board, "Hamburg"), post(board, city))
    assert not nx.has_path(dry, post(board, "Hamburg"), post(board, city))


def test_every_city_and_port_has_a_gap_for_each_guaranteed_place(board):
    """ER-26"""
    places = {Terrain.SMALL_CITY: 2, Terrain.MEDIUM_CITY: 3, Terrain.MAJOR_CITY: 6}
    needs = [(it.name, it.posts, places[it.size]) for it in board.cities.values()]
    needs += [(name, [port], 2) for port, name in board.ports.items()]
    assert [name for name, posts, need in needs if nx.cut_size(board.graph, posts) < need] == []


@pytest.mark.parametrize(
    ("place", "country"),
    [("Szczecin", "Poland"), ("Malmö", "Sweden"), ("København", "Denmark"), ("Luxembourg", "Luxembourg")],
)
def test_border_towns_lie_in_their_own_countries(board, place, country):
    assert board.posts[post(board, place)].region == country


def test_every_milepost_is_drawn_on_land(board):
    land = dry_land(board)
    shapely.prepare(land)
    assert [it.cell for it in board.posts if not shapely.contains_xy(land, *it.at)] == []


def test_the_24_rivers_cross_gaps(board):
    names = """Barrow Donau Duero Ebro Elbe Garonne Guadalquivir Loire Meuse Oder Ouse Po Rhein Rhône Sava
        Seine Severn Shannon Suir Tajo Tevere Thames Trent Wisła"""
    assert {river for gap in board.gaps.values() for river in gap.rivers} == set(names.split())


@pytest.mark.parametrize(
    ("river", "city"),
    [
        ("Rhein", "Ruhr"),
        ("Rhein", "Holland"),
        ("Donau", "Wien"),
        ("Seine", "Paris"),
        ("Thames", "London"),
        ("Tajo", "Madrid"),
    ],
)
def test_rivers_run_through_their_major_cities(board, river, city):
    """ER-63"""
    inside = board.graph.subgraph(board.cities[city].posts)
    assert any(river in board.gaps[section(*pair)].rivers for pair in inside.edges)


@pytest.mark.parametrize(
    ("sea", "places"),
    [
        ("Atlantic Ocean", ["Cork", "Porto", "Bilbao"]),
        ("Irish Sea", ["Dublin", "Liverpool", "Cardiff"]),
        ("English Channel", ["Plymouth", "Cherbourg", "Le Havre", "Calais"]),
        ("North Sea", ["Aberdeen", "Harwich", "IJmuiden", "Esbjerg", "Kristiansand"]),
        ("Baltic Sea", ["Sassnitz", "Malmö", "Kaliningrad", "Stockholm"]),
        ("Mediterranean Sea", ["Valencia", "Barcelona", "Marseille", "Napoli"]),
        ("Adriatic Sea", ["Venezia"]),
    ],
)
def test_harbours_lie_on_their_seas(board, sea, places):
    """ER-58"""
    assert {name: board.posts[post(board, name)].seas for name in places} == dict.fromkeys(places, (sea,))


def test_the_deck_has_the_printed_balance(board):
    """ER-53"""
    demands = [demand for card in board.cards.values() for demand in card]
    assert len(board.cards) == 146
    assert len({(it.load, it.city) for it in demands}) == 438
    assert all(
        len({it.load for it in card}) == len({it.city for it in card}) == 3 for card in board.cards.values()
    )
    assert not any(it.load in board.cities[it.city].goods for it in demands)
    loads, cities = Counter(it.load for it in demands), Counter(it.city for it in demands)
    assert {loads[good] for good in board.goods} == {15, 16}
    usual = {Terrain.MAJOR_CITY: {12}, Terrain.MEDIUM_CITY: {9, 10}, Terrain.SMALL_CITY: {5, 6}}
    assert [it.name for it in board.cities.values() if cities[it.name] not in usual[it.size]] == []


def test_payoffs_are_near_the_printed_ones(board, figures, calibration):
    printed = calibration["payoffs"]["deck_146_corrected"]
    cards = [sorted(it.payoff for it in card) for card in board.cards.values()]
    ours = quantiles([payoff for card in cards for payoff in card], method="inclusive")
    assert ours == pytest.approx([printed["q1"], printed["median"], printed["q3"]], rel=0.1)
    spread = calibration["payoffs"]["deck_146_corrected_mean_low_middle_high_per_card"]
    assert [mean(column) for column in zip(*cards, strict=True)] == pytest.approx(spread, rel=0.1)
    assert figures.payoff_r >= 0.95


def test_lines_between_major_cities_are_near_the_printed_ones(figures, calibration):
    printed = calibration["boards"]["corrected"]["major_pairs"]
    assert figures.major_pairs.keys() == printed.keys()
    errors = []
    for name, pair in figures.major_pairs.items():
        assert pair.cost == pytest.approx(printed[name]["cost"], rel=0.2, abs=2), name
        assert pair.mileposts == printed[name]["mileposts"], name
        errors.append(abs(pair.cost / printed[name]["cost"] - 1))
    assert mean(errors) <= 0.08


def test_the_terrain_is_near_the_printed_boards(figures, calibration):
    printed = calibration["boards"]["corrected"]
    ours = [figures.mileposts, *(figures.terrain[kind] for kind in ("plain", "mountain", "alpine"))]
    theirs = [printed["mileposts"][kind] for kind in ("total", "clear", "mountain", "alpine")]
    assert ours == pytest.approx(theirs, rel=0.05)
    assert figures.river_gaps == pytest.approx(printed["crossings"]["river"], rel=0.05)
