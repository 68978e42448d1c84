import json
from collections import Counter

import networkx as nx
import pytest
import shapely

from tests.boards.helpers import between, dry_land
from ufr_desktop.boards.model import Demand, Terrain
from ufr_desktop.boards.packs.pack import find_pack, load_board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.checking import check_pack
from ufr_desktop.mapmaking.figures import board_figures
from ufr_desktop.mapmaking.importing import dragon_facts, import_pack
from ufr_desktop.mapmaking.importing.dragon_files import read_crossings, read_ground, spot_of


@pytest.fixture(scope="module")
def printed(reference):
    return import_pack(reference / "iron-dragon")


@pytest.fixture(scope="module")
def calibration(reference):
    return json.loads((reference / "iron-dragon" / "calibration.json").read_text(encoding="utf-8"))


def test_the_printed_iron_dragon_has_one_port_with_a_single_way_in(printed):
    """ID-21"""
    board, (problem,) = load_board(printed), check_pack(printed)
    assert problem.warning and '"Northern Isle port"' in problem.message
    port = next(post for post, name in board.ports.items() if name == "Northern Isle port")
    assert nx.edge_connectivity(board.graph, port, board.cities["Kola"].centre) == 1


def test_the_printed_iron_dragon_has_the_calibrated_costs_and_payoffs(printed, calibration):
    board = load_board(printed)
    figures = board_figures(board)
    assert (figures.mileposts, figures.cities, figures.demands, figures.payoff_total) == (
        2970,
        57,
        360,
        10_614,
    )
    assert figures.payoff_r == calibration["demand_payoffs"]["fits"]["standard_build_cost"]["r"]
    assert {name: [it.cost, it.mileposts] for name, it in figures.major_pairs.items()} == {
        f"{it['a']}-{it['b']}": it["standard"] for it in calibration["major_city_pairs"]["pairs"]
    }
    assert {board.posts[port].cell: figures.corner_steps[name] for port, name in board.ports.items()} == {
        spot_of((it["x"], it["z"])).cell: {corner: it[corner] for corner in ("North", "East", "West")}
        for it in calibration["sea_distance_to_corners"]["by_port"]
    }


def test_the_printed_iron_dragon_has_the_calibrated_counts(printed, calibration):
    board = load_board(printed)
    land = [post for post in board.posts if post.terrain is not Terrain.SEA]
    for layer in ("surface", "underground"):
        counts = calibration["mileposts"][layer].items()
        assert Counter(post.terrain for post in land if post.underground == (layer == "underground")) == {
            name.removeprefix("underground_").replace("_", " "): count
            for name, count in counts
            if name != "total"
        }
    assert sorted(Counter(post.region for post in land).values()) == sorted(
        calibration["mileposts_by_region"].values()
    )
    assert len(board.posts) - len(land) == calibration["sea_points"]["total"]
    assert (
        Counter(name for gap in board.gaps.values() for name in gap.rivers)
        == calibration["crossings"]["by_river"]
    )
    assert sum(gap.inlet for gap in board.gaps.values()) == calibration["crossings"]["inlet_edges"]


def test_the_derived_drawing_fits_the_printed_board(printed):
    board = load_board(printed)
    land = dry_land(board)
    shapely.prepare(land)
    for post in board.posts:
        assert post.underground or land.contains(shapely.Point(post.at)) == (post.terrain is not Terrain.SEA)
    rivers = [(river.name, shapely.LineString(river.points)) for river in board.art.rivers]
    for pair, gap in board.gaps.items():
        if gap.rivers:
            assert {name for name, line in rivers if line.intersects(between(board, pair))} >= set(gap.rivers)
    assert len(board.art.captions) == 15


def test_the_printed_eurorails_deck_has_its_seven_fixes(reference):
    pack = import_pack(reference / "eurorails")
    file = reference / "eurorails" / "configuration" / "demand_cards.json"
    listed = {
        card["id"]: card["demands"] for card in json.loads(file.read_text(encoding="utf-8"))["DemandCards"]
    }
    cards = load_board(pack).cards
    changed = {
        number: demand.payoff
        for number in listed
        for demand, theirs in zip(cards[number], listed[number], strict=True)
        if demand.payoff != theirs["payment"]
    }
    assert changed == {4: 49, 29: 37, 39: 9, 61: 16, 83: 16, 111: 15, 132: 21}
    assert len(cards) == 146 and check_pack(pack) == []


def eurorails_download(folder, city="Munchen"):
    demands = [{"resource": load, "city": city, "payment": 7} for load in ("Oil", "Ham", "Wine")]
    folder.mkdir(parents=True)
    (folder / "demand_cards.json").write_text(
        json.dumps({"DemandCards": [{"id": 1, "demands": demands}]}), encoding="utf-8"
    )


@pytest.mark.parametrize("given", ["", "eurorails_ai-main", "eurorails_ai-main/configuration"])
def test_a_download_is_recognised_at_any_of_its_levels(tmp_path, given):
    eurorails_download(tmp_path / "eurorails_ai-main" / "configuration")
    board = load_board(import_pack(tmp_path / given))
    assert board.cards[1][0] == Demand("Oil", "München", 7)
    assert board.posts == load_board(find_pack("eurorails")).posts


def test_a_folder_that_is_no_sound_transcription_is_refused(tmp_path):
    with pytest.raises(BadInput, match="not a transcription"):
        import_pack(tmp_path)
    eurorails_download(tmp_path / "a" / "configuration", city="Atlantis")
    with pytest.raises(BadInput, match=r'demand_cards\.json: unknown city "Atlantis"'):
        import_pack(tmp_path)
    (tmp_path / "b" / "GameData").mkdir(parents=True)
    (tmp_path / "b" / "GameData" / "DemandDeckData.json").write_text("{}", encoding="utf-8")
    with pytest.raises(BadInput, match="several transcriptions"):
        import_pack(tmp_path)
    with pytest.raises(BadInput, match=r"OceanMilePosts\.json"):
        import_pack(tmp_path / "b")
    (tmp_path / "b" / "GameData" / "OceanMilePosts.json").write_text(
        '[{"z": 1, "first": 0}]', encoding="utf-8"
    )
    with pytest.raises(BadInput, match=r"OceanMilePosts\.json: .*`second`"):
        import_pack(tmp_path / "b")


def test_runs_and_crossings_are_corrected_as_they_are_read(tmp_path):
    def write(name, value):
        (tmp_path / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")

    for stem in ("Desert", "Forest", "Mountain", "Jungle", "Alpine", "Volcano", "Port"):
        write(f"{stem}MilePosts", [])
    write("UndergroundEntranceMilePosts", [])
    write("UndergroundRockMilePosts", [{"z": 0, "first": 0, "second": 0, "country": "UNDERGROUND"}])
    write(
        "PlainMilePosts",
        [{"z": 0, "first": a, "second": b, "country": "CALCENDEN"} for a, b in ((0, 1), (5, 3))],
    )
    write("OceanMilePosts", [{"z": -33, "first": 0, "second": 0}, {"z": 5, "first": -14, "second": -12}])
    write("Rivers", [{"name": "West Fork", "coordinates": [{"origin": {"x": 0, "z": 0}, "crossing": ["E"]}]}])
    write(
        "OceanInlets",
        [{"name": "ocean-inlet", "coordinates": [{"origin": {"x": 28, "z": "17"}, "crossing": ["E"]}]}],
    )
    terrain, regions = read_ground(tmp_path)
    corrected = {spot_of(cell) for cells in dragon_facts.RIGHT_TERRAIN.values() for cell in cells}
    assert {str(spot): (terrain[spot], regions[spot]) for spot in terrain.keys() - corrected} == {
        "32,31": (Terrain.PLAIN, "Caicenden"),
        "33,31": (Terrain.PLAIN, "Caicenden"),
        "U32,31": (Terrain.ROCK, "Underground"),
    }
    crossings = read_crossings(tmp_path)
    assert crossings["West Fork"] == {(spot_of((0, 2)), spot_of((1, 2)))}
    assert (spot_of((28, -17)), spot_of((29, -17))) in crossings["ocean-inlet"]
