"""Where hexes, edges and cities lie on a drawing of the map."""

import math

import pytest

from ufr_desktop.de18.map import geometry
from ufr_desktop.de18.map.board import HEXES
from ufr_desktop.de18.map.tiles import TILES, rotated


def test_a_hex_has_a_flat_top_and_sides_one_long():
    """DE-90"""
    height = math.sqrt(3) / 2
    corners = [(1, 0), (0.5, height), (-0.5, height), (-1, 0), (-0.5, -height), (0.5, -height)]
    assert list(geometry.CORNERS) == [pytest.approx(corner) for corner in corners]
    assert geometry.centre("E1") == pytest.approx((6, height))


@pytest.mark.parametrize(("edge", "beyond"), list(enumerate(["F12", "E11", "E9", "F8", "G9", "G11"])))
def test_a_click_on_either_side_of_an_edge_finds_that_sides_hex(edge, beyond):
    """DE-90"""
    (x, y), (right, down) = geometry.centre("F10"), geometry.edge_middle(edge)
    found = [geometry.hex_at((x + right * part, y + down * part)) for part in (0.98, 1.02)]
    assert found == ["F10", beyond]


@pytest.mark.parametrize(
    ("at", "edge"), [("E1", 3), ("A13", 1), ("A13", 2), ("K9", 4), ("K9", 5), ("C25", 0)]
)
def test_a_click_just_off_the_map_finds_no_hex(at, edge):
    (x, y), (right, down) = geometry.centre(at), geometry.edge_middle(edge)
    assert [geometry.hex_at((x + right * part, y + down * part)) for part in (0.98, 1.02)] == [at, None]


def test_a_lone_city_is_in_the_middle_and_two_without_track_lie_side_by_side():
    """DE-53"""
    assert geometry.city_centre(HEXES["I9"].track, 0) == (0, 0)
    assert [geometry.city_centre(HEXES["C13"].track, city) for city in (0, 1)] == [(-0.42, 0), (0.42, 0)]


@pytest.mark.parametrize("tile", [name for name, tile in TILES.items() if tile.label == "OO"])
def test_each_city_of_an_oo_tile_lies_on_its_own_track_as_far_from_the_other_as_can_be(tile):
    for rotation in range(6):
        track = rotated(tile, rotation)
        first, second = (
            [tuple(0.55 * part for part in geometry.edge_middle(edge)) for edge in city.edges]
            for city in track
        )
        centres = [geometry.city_centre(track, city) for city in (0, 1)]
        assert centres[0] in first and centres[1] in second
        assert math.dist(*centres) == pytest.approx(max(math.dist(a, b) for a in first for b in second))
