"""Routes, their revenue, and the search for the best."""

import random

import pytest
from msgspec.structs import replace

from tests.de18.helpers import BERLIN_LEIPZIG, HANNOVER_BERLIN, position, route
from ufr_desktop.bench.dense_map import dense_map
from ufr_desktop.bench.exhaustive_routes import exhaustive_revenue
from ufr_desktop.bench.relisted_routes import relisted_revenue
from ufr_desktop.de18.actions import Run
from ufr_desktop.de18.map import lays, network
from ufr_desktop.de18.map.board import BORDER_HEXES, HEXES
from ufr_desktop.de18.map.routes import check_routes, onward
from ufr_desktop.de18.map.search import best_revenue, best_routes
from ufr_desktop.de18.state import Laid

TO_WARSAW = {**HANNOVER_BERLIN, **BERLIN_LEIPZIG, "I9": ("592", 0), "J8": ("9", 1)}


def running(trains, at="I9", tiles=TO_WARSAW, next_train="5-1", **setup):
    return position(next_train, **setup).tiles(tiles).company("BD", price=200, trains=trains, at=at)


def revenue(game, *routes):
    return game.operating_round().pass_until("run").play(Run(routes)).state.operation.revenue


@pytest.mark.parametrize(
    "hexes",
    [
        "",
        "I9",
        "I9 H8",
        "H8 I9 I11 I13",
        "F10 G9 H8 I9 I11 I13",  # three stops
        "I9 H8 I9",
        "I9 H10 G9 F10",
        "I9 F10",
        "I9 nowhere",
    ],
)
def test_a_route_is_unbroken_track_between_stops_within_the_trains_reach(hexes):
    """DE-54"""
    game = running("2-0", next_train="3-1").operating_round().pass_until("run")
    game.refuses(Run((route("2-0", hexes),)), "DE-54")


def test_a_route_needs_a_station_and_cannot_pass_a_blocked_city():
    """DE-54"""
    game = running("3-0", at="F10").company("BY", at="I9").company("HE", at="I9")
    game.operating_round().pass_until("run").refuses(Run((route("3-0", "I9 I11 I13"),)), "DE-54")
    game.refuses(Run((route("3-0", "F10 G9 H8 I9 I11 I13"),)), "DE-54")
    assert game.play(Run((route("3-0", "F10 G9 H8 I9"),))).state.operation.revenue == 70


def test_no_route_has_both_cities_of_an_oo_hex_but_two_routes_may():
    """DE-54, DE-55, DE-96"""
    ring = {"E7": ("15", 2), "F8": ("8", 2), "G7": ("7", 1)}
    game = running("3-0 3-1", at="E7", tiles=ring).operating_round().pass_until("run")
    assert "only once" in game.refuses(Run((route("3-0", "F6 E7 F8 G7 F6"),)), "DE-54")
    game.play(Run((route("3-0", "F6 E7"), route("3-1", "E7 F8 G7 F6"))))
    assert game.state.operation.revenue == 120


def test_routes_share_stops_and_a_four_way_junction_but_no_edge():
    """DE-55"""
    tiles = {"I13": ("63", 0), "G15": ("63", 0), "H14": ("544", 1), "I15": ("7", 2), "G13": ("7", 5)}
    game = running("3-0 3-1", at="I13", tiles=tiles).operating_round().pass_until("run")
    direct, round_about = route("3-0", "I13 H14 G15"), route("3-1", "I13 I15 H14 G13 G15")
    game.refuses(Run((direct, route("3-1", "I13 H14 G13 G15"))), "DE-55")
    assert game.play(Run((direct, round_about))).state.operation.revenue == 160


@pytest.mark.parametrize(("next_train", "warsaw"), [("3-1", 20), ("5-1", 30)])
def test_an_off_board_area_pays_by_the_phase(next_train, warsaw):
    """DE-56"""
    assert revenue(running("3-0", next_train=next_train), route("3-0", "K7 J8 I9 I11 I13")) == warsaw + 70


def test_a_bridge_pays_every_company():
    """DE-6, DE-56"""
    game = running("3-0", at="J14", tiles={"J14": ("57", 0)}).set(bridges=("J14",))
    assert revenue(game, route("3-0", "J14 J16")) == 20 + 10 + 30


@pytest.mark.parametrize(
    ("train", "modern", "bonus"), [("6-0", True, 0), ("7-0", True, 20), ("8-0", True, 40), ("8-0", False, 0)]
)
def test_modern_trains_earn_more_for_stations(train, modern, bonus):
    """DE-59"""
    game = running(train, at="I9 F10", next_train="8-1", modern_trains=modern)
    assert revenue(game, route(train, "F10 G9 H8 I9 I11 I13")) == 90 + bonus


def across(trains):
    tiles = {"C9": ("9", 2), "D10": ("14", 1), "E11": ("8", 2), "F10": ("63", 0), "I9": ("593", 0)}
    game = running(trains, tiles={**TO_WARSAW, **tiles}, edition="draft")
    return game.set(border_tiles={"W": "B8", "E": "K7"})


def test_the_example_run_from_west_to_east():
    """DE-108"""
    assert revenue(across("5-0"), route("5-0", "B8 C9 D10 E11 F10 G9 H8 I9 J8 K7")) == 290
    assert best_revenue(across("5-0").state, across("5-0")["BD"]) == 290
    halves = route("5-0", "B8 C9 D10 E11 F10 G9 H8 I9"), route("3-0", "I9 J8 K7")
    assert revenue(across("5-0 3-0"), *halves) == 140 + 70


def test_a_route_can_be_picked_stop_by_stop():
    game = running("3-0")
    assert [line[-1] for line in onward(game.state, game["BD"], ["I9"])] == ["I13", "K7", "F10"]
    assert onward(game.state, game["BD"], ["I9", "J8", "K7"]) == []
    assert [line[-1] for line in onward(game.state, game["BD"], ["K7", "J8", "I9"])] == ["I13", "F10"]


def scattered(seed):
    """Tiles grown at random from one company's stations, with rivals, bridges, mines and border tiles."""
    dice = random.Random(seed)
    fleet = (
        dice.sample(["3-0", "3-1", "4-0", "5-0", "5-1"], 3)
        if seed % 2
        else dice.sample(["5-0", "7-0", "8-0"], 2)
    )
    homes = dice.sample(["I9", "I13", "J14", "G15", "F10", "D10", "D16", "G19", "E7"], 6)
    game = position("5-3" if seed % 2 else "8-1", modern_trains=seed % 4 == 0)
    game.company("BD", trains=" ".join(fleet), at=" ".join(homes[:4])).company("BY", at=" ".join(homes[4:]))
    game.set(acting="BD", bridges=("J14",), border_tiles={BORDER_HEXES[at]: at for at in ("B8", "J16")})
    for _ in range(35 + seed % 15):
        found = [lay.action for lay in lays.legal_lays(game.state)]
        cities = [lay for lay in found if HEXES[lay.hex].track and HEXES[lay.hex].label != "OO"]
        lay = dice.choice(cities if cities and dice.random() < 0.6 else found)
        game.set(tiles={**game.state.tiles, lay.hex: Laid(lay.tile, lay.rotation, lay.hex == "G17")})
    return game.state, game["BD"]


def compare_with_brute_force(seeds):
    totals = []
    for seed in seeds:
        state, company = scattered(seed)
        found = sum(earning.revenue for earning in check_routes(state, company, best_routes(state, company)))
        assert found == best_revenue(state, company) == exhaustive_revenue(state, company), seed
        assert bool(found) == network.has_route(state, company)
        totals.append(found)
    assert max(totals) > 300  # the maps are not trivial


def test_the_search_equals_brute_force():
    compare_with_brute_force(range(8))


@pytest.mark.long
def test_the_search_equals_brute_force_on_many_maps():
    compare_with_brute_force(range(8, 120))


@pytest.mark.parametrize("seed", [3, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(10, 30))])
def test_on_a_dense_map_the_search_equals_the_slower_exact_one(seed):
    state = dense_map(seed, 26)
    for fleet in ("8-0 8-1", "8-0 5-0", "5-0 4-0 4-1", "3-0 3-1 2+-0 2-0", "7-0"):
        company = replace(state.company, trains=tuple(fleet.split()))
        found = sum(earning.revenue for earning in check_routes(state, company, best_routes(state, company)))
        assert found == relisted_revenue(state, company)
