"""The map, laying tiles, and the privates that build."""

import math

from tests.de18.helpers import BERLIN_LEIPZIG, BOB, HANNOVER_BERLIN, position, route, stop
from ufr_desktop.de18.actions import LayTile, Pass, PlaceBorderTile, PlaceBridge, PlaceStation, Run
from ufr_desktop.de18.components import COLOURS
from ufr_desktop.de18.map import geometry, lays, network
from ufr_desktop.de18.map.board import HEXES, NEIGHBOURS
from ufr_desktop.de18.map.tiles import TILES, exits, rotated
from ufr_desktop.de18.state import Laid


def building(at, next_train="2-20", tiles=None, **company):
    game = position(next_train, edition="draft").tiles(tiles or {})
    return game.company("BD", **{"price": 200, "cash": 100, "at": at, **company})


def offered(game, at):
    return sorted({lay.action.tile for lay in lays.legal_lays(game.state, at)})


def test_neighbours_and_the_drawing_agree():
    """DE-90"""
    assert list(NEIGHBOURS["F10"].values()) == ["F12", "E11", "E9", "F8", "G9", "G11"]
    for at, near in NEIGHBOURS.items():
        x, y = geometry.centre(at)
        assert geometry.hex_at((x + 0.9, y)) == at
        for edge, other in near.items():
            right, down = geometry.edge_middle(edge)
            assert math.dist((x + 2 * right, y + 2 * down), geometry.centre(other)) < 1e-9
    assert geometry.hex_at((0, 0)) is None


def test_the_cities_of_an_oo_tile_are_drawn_apart():
    tracks = [HEXES["B14"].track, *(rotated(name, 1) for name, tile in TILES.items() if tile.label == "OO")]
    for track in tracks:
        assert math.dist(geometry.city_centre(track, 0), geometry.city_centre(track, 1)) > 0.8


def test_rotation_turns_edges_clockwise():
    """DE-91"""
    game = building("I9").operating_round().play(LayTile("H8", "8", 5))
    assert {NEIGHBOURS["H8"][edge] for edge in exits(network.track_on(game.state, "H8"))} == {"I9", "G9"}


def test_track_cannot_point_at_a_closed_edge():
    """DE-50, DE-92"""
    assert len(HEXES) == 94
    game = building("J14").operating_round()
    game.refuses(LayTile("J14", "57", 2), "DE-50")  # off the map
    game.refuses(LayTile("Z1", "57", 2), "DE-92")
    assert "J16" in NEIGHBOURS["J14"].values() and "J16" not in NEIGHBOURS["I15"].values()


def test_each_next_tile_is_one_colour_on_and_can_keep_the_old_track():
    """DE-93"""
    building("F10").operating_round().refuses(LayTile("F10", "57", 6), "DE-93")
    for name, tile in TILES.items():
        for after in tile.next:
            assert COLOURS.index(TILES[after].colour) == COLOURS.index(tile.colour) + 1
            assert TILES[after].label == tile.label
        if tile.track[0].kind != "city" or tile.label:
            assert {fit for fit, _ in lays.fitting("F16", Laid(name, 0))} == set(tile.next)


def test_two_lays_and_their_costs():
    """DE-41"""
    game = building("I9", "3-1").operating_round().play(LayTile("H8", "8", 5))
    game.refuses(LayTile("H8", "81", 1), "DE-41")
    assert (game.play(LayTile("I9", "592", 0))["BD"].cash, game.kind) == (70, "trains")
    game = building("I9", "3-1", HANNOVER_BERLIN).operating_round().play(LayTile("H8", "81", 1))
    game.refuses(LayTile("I9", "592", 0), "DE-41")
    assert game["BD"].cash == 100
    building("G19", cash=14).operating_round().refuses(LayTile("G19", "57", 0), "DE-41")


def test_tiles_follow_the_hex_the_phase_and_the_supply():
    """DE-48"""
    game = building("F10 I9").operating_round()
    assert (offered(game, "F10"), offered(game, "H8"), offered(game, "I9")) == (
        ["5", "57", "6"],
        ["7", "8", "9"],
        [],
    )
    for lay in (("F10", "9", 0), ("F10", "14", 0), ("I9", "592", 0), ("K7", "9", 0), ("A13", "80", 0)):
        game.refuses(LayTile(*lay), "DE-48")
    game = building("F6", "7-1", {"F6": ("59", 5), "C13": ("64", 0)}, spare=0).operating_round()
    game.refuses(LayTile("F6", "64", 5), "DE-48")
    game = building("C13", "7-1", {"C13": ("64", 0)}).operating_round()
    assert lays.in_supply(game.play(lays.legal_lays(game.state, "C13")[0].action).state, "64") == 1


def test_reach_ends_at_a_blocked_city():
    """DE-49"""
    line = {**HANNOVER_BERLIN, **BERLIN_LEIPZIG}
    game = building("F10", tiles=line).company("BY", at="I9").operating_round()
    assert network.reach(game.state, game["BD"]).stops == {stop("F10"), stop("I9")}
    game.refuses(LayTile("I15", "7", 2), "DE-50")
    game = building("F10", "3-1", {**line, "I9": ("592", 0)}).company("BY", at="I9").operating_round()
    assert "I15" in game.play(LayTile("I15", "7", 2)).state.tiles


def test_reach_passes_neither_an_off_board_area_nor_between_the_cities_of_an_oo_hex():
    """DE-49"""
    game = building("I9", "3-1", {"I9": ("592", 0), "J8": ("9", 1)}).operating_round()
    assert stop("K7") in network.reach(game.state, game["BD"]).stops and not offered(game, "J6")
    game = building("F6-0").operating_round()
    assert offered(game, "E7") == offered(game, "G7") == []
    assert offered(building("F6-1").operating_round(), "G7") == ["7", "8", "9"]


def test_a_lay_meets_the_companys_track_and_keeps_old_connections():
    """DE-50"""
    game = building("I9", "3-1", HANNOVER_BERLIN).operating_round()
    for lay in (("I11", "9", 1), ("D10", "57", 0), ("G9", "82", 0), ("I9", "592", 1)):
        game.refuses(LayTile(*lay), "DE-50")
    assert game.play(LayTile("G9", "82", 1)).state.tiles["G9"] == Laid("82", 1)


def test_a_brown_city_takes_the_most_exits():
    """DE-51"""
    game = building("F10 J14", "5-1", {"F10": ("15", 0), "J14": ("15", 0)}).operating_round()
    assert (offered(game, "F10"), offered(game, "J14")) == (["63"], ["611"])
    game.refuses(LayTile("F10", "611", 0), "DE-51")
    game.refuses(LayTile("J14", "448", 0), "DE-51")


def test_stations_stay_with_their_track_at_hamburg():
    """DE-52, DE-96"""
    game = building("F6-0", "3-1").company("BY", at="F6-1").operating_round()
    assert [lay.action for lay in lays.legal_lays(game.state, "F6")] == [LayTile("F6", "59", 5)]
    game.play(LayTile("F6", "59", 5))
    assert (game["BD"].stations, game["BY"].stations, game.kind) == (
        (stop("F6-1"),),
        (stop("F6-0"),),
        "track",
    )


def test_the_layer_of_tile_59_places_every_station_again():
    """DE-53, DE-96"""
    game = building("C13-1", "3-1").company("BY", BOB, at="C13-0").operating_round()
    game.play(LayTile("C13", "59", 3), PlaceStation(stop("C13-1")))
    assert (game["BY"].stations, game.asked, game.kind) == ((stop("C13-1"),), "BD", "restation")
    game.refuses(PlaceStation(stop("C13-1")), "DE-53")
    game.refuses(Pass(), "DE-53")
    game.play(PlaceStation(stop("C13-0")))
    assert (game["BD"].stations, game["BD"].spare, game.kind) == ((stop("C13-0"),), 0, "track")


def test_mountain_engineers_are_paid_after_the_cost():
    """DE-5"""
    building("G19", cash=10, privates=("ME",)).operating_round().refuses(LayTile("G19", "57", 0), "DE-41")
    game = building("G19", cash=15, privates=("ME", "MINC")).operating_round()
    assert game.play(LayTile("G19", "57", 0))["BD"].cash == 20
    assert game.play(LayTile("G17", "9", 0, "MINC"))["BD"].cash == 20


def test_the_bridge_company_waives_rivers_and_builds_two_bridges():
    """DE-6"""
    game = (
        building("I9", privates=("UBC",)).operating_round().play(LayTile("I11", "9", 0), PlaceBridge("J14"))
    )
    game.refuses(PlaceBridge("J14"), "DE-6")
    game.refuses(PlaceBridge("I9"), "DE-6")
    game.pass_until("trains").play(PlaceBridge("D16"))
    assert (game["BD"].cash, game["BD"].privates, game.state.bridges) == (100, ("UBC",), ("J14", "D16"))
    building("I9", privates=("UBC",)).operating_round().pass_until("loans").refuses(
        PlaceBridge("J14"), "DE-46"
    )
    building("I9").operating_round().refuses(PlaceBridge("J14"), "DE-6")


def test_a_mine_is_free_points_at_a_city_and_is_never_upgraded():
    """DE-8"""
    tiles = {"G15": ("57", 0), "G19": ("57", 0)}
    game = building("G15", "3-1", tiles, privates=("MINC",), trains="2-0").operating_round()
    game.refuses(LayTile("G17", "9", 0, "MAJC"), "DE-8")
    game.play(LayTile("G17", "9", 0, "MINC"), Pass(), Run((route("2-0", "G15 G17 G19"),)))
    assert (game["BD"].cash, game["BD"].privates, game.state.operation.revenue) == (100, (), 50)
    game.pass_until("track").refuses(LayTile("G17", "82", 0), "DE-50")


def test_a_mine_goes_only_on_its_mountains_and_where_it_serves_a_stop():
    """DE-8"""
    game = building("I13", tiles={"I13": ("5", 1), "H12": ("8", 5)}, privates=("MAJC",)).operating_round()
    game.refuses(LayTile("H14", "9", 1, "MAJC"), "DE-8")
    game.refuses(LayTile("G13", "9", 1, "MAJC"), "DE-8")
    assert game.play(LayTile("G13", "8", 4, "MAJC"))["BD"].privates == ("MAJC",)  # towards empty Weimar


def test_river_bridge_builders_lay_one_oo_tile_a_colour_early():
    """DE-103"""
    game = building("F6-0 I9", privates=("RBB",)).operating_round()
    game.refuses(LayTile("I9", "592", 0), "DE-48")
    game.refuses(LayTile("F6", "65", 5), "DE-48")
    game.play(LayTile("I11", "9", 0), LayTile("F6", "59", 5))
    assert (game["BD"].cash, game["BD"].privates) == (70, ())
    game = building("F6-0", "3-1", privates=("RBB",)).operating_round().play(LayTile("F6", "59", 5))
    assert game["BD"].privates == ("RBB",)


def test_border_tiles_go_west_and_east_over_the_printed_spikes():
    """DE-104, DE-105, DE-106"""
    game = building("I9", privates=("WEC",)).operating_round()
    assert [action.hex for action in game.offered(PlaceBorderTile)] == ["B8", "A15", "B20"]
    game.refuses(PlaceBorderTile("C25"), "DE-104")
    game.play(PlaceBorderTile("A15")).refuses(PlaceBorderTile("B8"), "DE-106")
    assert (game.state.border_tiles, exits(network.track_on(game.state, "A15"))) == ({"W": "A15"}, {3, 4, 5})
    assert (game["BD"].cash, game["BD"].privates, game.state.operation.laid) == (100, (), ())
    late = building("I9", privates=("EEC",)).operating_round().pass_until("trains")
    late.refuses(PlaceBorderTile("K7"), "DE-106")


def test_a_border_tile_is_open_to_all_after_its_owners_first_turn():
    """DE-107"""
    game = building("I9", trains="2-0").company("BY", trains="2-1", privates=("EEC",)).company("HE", price=50)
    game.player(BOB, privates=("WEC",)).operating_round().refuses(PlaceBorderTile("K7"), "DE-107")
    game.pass_until("track", "HE").refuses(PlaceBorderTile("B8"), "DE-107")
    assert game["BY"].privates == () and game.play(PlaceBorderTile("K7")).state.border_tiles == {"E": "K7"}
