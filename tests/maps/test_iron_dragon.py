"""The bundled Iron Dragon board, against the manual's tables and the printed board's figures."""

import json
import re
from collections import Counter
from statistics import mean

import networkx as nx
import pytest
import shapely

from tests.boards.helpers import dry_land
from tests.mapmaking.drafting.helpers import disagreements
from ufr_desktop.boards.model import Terrain, section
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.boards.packs.writing import pack_files
from ufr_desktop.core.resources import bundled
from ufr_desktop.mapmaking.dealing import with_deck
from ufr_desktop.mapmaking.drafting import draft_board
from ufr_desktop.mapmaking.figures import board_figures

MANUAL = bundled("docs", "rules", "iron-dragon.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def board():
    return load_board(find_pack("iron-dragon"))


@pytest.fixture(scope="module")
def figures(board):
    return board_figures(board)


@pytest.fixture(scope="module")
def printed(reference):
    return json.loads((reference / "iron-dragon" / "calibration.json").read_text(encoding="utf-8"))


def rows(pattern):
    return re.findall(pattern, MANUAL, re.MULTILINE)


def cities(board, flag):
    return {city.name for city in board.cities.values() if getattr(city, flag)}


def test_the_pack_is_what_its_sketch_drafts(board):
    files = find_pack("iron-dragon").files
    fresh = pack_files(with_deck(draft_board(files), files))
    redrawn = load_board(Pack(fresh))
    assert [name for name in fresh if fresh[name] != files[name]] in ([], ["drawing.toml"])
    # The drawing's last decimals vary with the geometry library.
    assert dry_land(redrawn).symmetric_difference(dry_land(board)).area < 1
    assert (redrawn.art.captions, redrawn.art.inset) == (board.art.captions, board.art.inset)


def test_the_drawing_agrees_with_the_prices(board):
    """ID-15, ID-16"""
    assert disagreements(board) == []


def test_the_cities_are_the_gazetteers(board):
    """ID-82"""
    listed = {
        name: (f"{size} city", region, set(goods.split(", ")) - {"none"})
        for name, size, region, goods in rows(r"^\| ([^|]+) \| (small|medium|major) \| ([^|]+) \| ([^|]+) \|")
    }
    assert len(listed) == 57
    assert listed == {
        it.name: (it.size, board.posts[it.centre].region, set(it.goods)) for it in board.cities.values()
    }
    assert board.cities["Piggnytz"].size is Terrain.SMALL_CITY


def test_the_loads_their_chips_and_their_twins_in_europe(board):
    """ID-36, UFR-12"""
    listed = rows(r"^\| (\w+) \| ([34]) \| [A-Z][^|]+\|[^|]+\| ?([A-Z]\w+)?[^|]*\|$")
    assert {it.name: (it.chips, it.symbol) for it in board.goods.values()} == {
        name: (int(chips), (twin or name).lower()) for name, chips, twin in listed
    }
    european = {it.symbol for it in load_board(find_pack("eurorails")).goods.values()}
    assert sum(it.symbol in european for it in board.goods.values()) == 12


@pytest.mark.parametrize(("card", "flag"), [(122, "inland"), (135, "near_jungle")])
def test_the_cities_that_events_close(board, card, flag):
    """ID-73"""
    [listed] = rows(rf"- {card}: (.*)")
    assert cities(board, flag) == {name for name in board.cities if name in listed}


def test_where_money_is_changed_and_spells_are_sold(board):
    """UFR-7, UFR-14"""
    assert cities(board, "exchange") == {"Eaglehawk", "Kola", "Bluefeld"}
    assert cities(board, "sells_spells") == {"Wikkedde"}


def test_the_magic_links(board):
    """ID-59, ID-61"""
    assert {frozenset(it.cities): it.rainbow for it in board.magic_links} == {
        frozenset({"Wikkedde", "Ozu-Zarkh"}): False,
        frozenset({"Bluefeld", "Octomare"}): True,
    }


def test_the_tunnels_and_volcanoes_are_in_their_regions(board):
    """ID-53"""
    assert {it.name: board.posts[it.surface].region for it in board.tunnels} == {
        "North": "Koland",
        "East": "Glyth Gamel",
        "South": "Orc Wastes",
        "West": "Orc Wastes",
    }
    assert [it.region for it in board.posts if it.terrain is Terrain.VOLCANO] == ["Northern Wastes"] * 3


def test_corridors_lead_from_every_tunnel_to_both_underground_cities(board):
    """ID-53"""
    corridors = board.graph.subgraph(it for it in board.graph if board.posts[it].terrain is not Terrain.ROCK)
    reached = nx.node_connected_component(corridors, board.cities["Uloggh"].centre)
    assert {board.cities["Uderyn"].centre, *(it.underground for it in board.tunnels)} <= reached


def test_every_river_that_floods_crosses_gaps(board):
    """ID-71/128, ID-71/131, ID-71/140"""
    areas = rows(r"^\| \d+ \| Flood \| (?:Olde World rivers: )?([^|]+) \|")
    flooded = {name for area in areas for name in area.split(", ")}
    assert len(flooded) == 17
    assert flooded <= {river for gap in board.gaps.values() for river in gap.rivers}


def test_ships_sail_from_all_25_ports_to_each_corner(board):
    """ID-48, ID-50"""
    assert len(board.ports) == 25
    assert set(board.corners) == {"North", "East", "West"}
    assert nx.is_connected(board.sea)
    in_cities = {name for port, name in board.ports.items() if port in board.city_at}
    assert in_cities == {"Bluefeld", "Eaglehawk", "Wikkedde"}
    spots = Counter(it.cell for it in board.posts if not it.underground)
    assert spots.total() - len(spots) == 29  # a strait point shares its cell


def test_track_reaches_the_olde_world_only_over_inlets(board):
    """ID-16"""
    ends = board.cities["Bluefeld"].centre, board.cities["Okyabanti"].centre
    dry = nx.subgraph_view(board.graph, filter_edge=lambda a, b: not board.gaps[section(a, b)].inlet)
    assert board.cities["Penjold"].centre in nx.node_connected_component(board.graph, ends[0])
    assert nx.has_path(board.graph, *ends)
    assert not nx.has_path(dry, *ends)


def test_every_place_has_room_for_the_players_it_must_admit(board):
    """ID-21"""
    players = {Terrain.SMALL_CITY: 2, Terrain.MEDIUM_CITY: 3, Terrain.MAJOR_CITY: 6}
    room = {it.posts: players[it.size] for it in board.cities.values()}
    room |= {(port,): 2 for port in board.ports} | {(end,): 3 for end in board.tunnel_end}
    assert [board.place(posts[0]) for posts in room if nx.cut_size(board.graph, posts) < room[posts]] == []


def test_no_place_lies_behind_a_single_gap(board):
    """ID-21"""
    mainland = next(part for part in nx.k_edge_components(board.graph, 2) if board.majors[0].centre in part)
    surface = {post for post in (*board.city_at, *board.ports) if not board.posts[post].underground}
    assert [board.place(post) for post in surface - mainland] == []


def test_the_underground_is_drawn_in_its_inset(board):
    frame, inset = shapely.box(*board.art.frame), shapely.box(*board.art.inset)
    assert frame.disjoint(inset)
    assert all(shapely.contains_xy(inset if it.underground else frame, *it.at) for it in board.posts)


def test_the_deck_of_120_follows_cost(board, figures):
    """ID-1"""
    assert (len(board.cards), figures.demands) == (120, 360)
    assert figures.payoff_r >= 0.95


def test_the_median_payoff_is_near_the_printed_one(figures, printed):
    assert figures.payoff_median == pytest.approx(printed["demand_payoffs"]["median"], rel=0.1)


def test_costs_between_major_cities_are_near_the_printed_ones(figures, printed):
    costs = {f"{it['a']}-{it['b']}": it["standard"][0] for it in printed["major_city_pairs"]["pairs"]}
    ours = {name: pair.cost for name, pair in figures.major_pairs.items()}
    assert ours == pytest.approx(costs, rel=0.2, abs=2)
    assert mean(abs(ours[name] / cost - 1) for name, cost in costs.items() if cost) <= 0.08


def test_regions_are_near_their_printed_sizes(figures, printed):
    misspelt = {"Caicenden": "CALCENDEN", "Northern Wastes": "NORTHERN_WASTE"}
    ours = {misspelt.get(name, re.sub("[ -]", "_", name.upper())): n for name, n in figures.regions.items()}
    assert ours == pytest.approx(printed["mileposts_by_region"], rel=0.15)


def test_the_surface_has_about_the_printed_terrain(board, printed):
    ours = Counter(it.terrain for it in board.posts if not it.underground and it.terrain is not Terrain.SEA)
    theirs = printed["mileposts"]["surface"]
    assert ours.total() == pytest.approx(theirs["total"], rel=0.02)
    for kind in ("plain", "desert", "forest", "mountain", "jungle", "alpine"):
        assert ours[kind] == pytest.approx(theirs[kind], rel=0.1), kind


def test_ports_are_as_far_from_the_corners_as_printed(board, figures, printed):
    port_at = {board.posts[port].cell: name for port, name in board.ports.items()}
    for port in printed["sea_distance_to_corners"]["by_port"]:
        name = port_at[int(port["x"] + port["z"] / 2 + 32.5), port["z"] + 31]
        steps = {corner: port[corner] for corner in board.corners}
        assert figures.corner_steps[name] == pytest.approx(steps, rel=0.2, abs=3), name
