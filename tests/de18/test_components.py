"""What is in the box is what the tables of the rule book print."""

import re
from pathlib import Path

import pytest

from tests.de18.helpers import position
from ufr_desktop.de18 import components, trains
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import HEXES, TERRAIN_COST
from ufr_desktop.de18.map.tiles import TILES


@pytest.fixture(scope="module")
def printed(pytestconfig):
    """The rows of the tables whose heading begins so, without the heading."""
    text = Path(pytestconfig.rootpath, "docs/rules/18de.md").read_text("utf-8")

    def rows(heading):
        tables = re.findall(rf"^\| {re.escape(heading)}.*\n\|-.*\n((?:\|.*\n)+)", text, re.MULTILINE)
        assert tables
        lines = "".join(tables).splitlines()
        return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]

    return rows


def notation(track):
    """DE-91"""

    def written(piece):
        edges = " ".join(map(str, piece.edges))
        if piece.kind == "city":
            (value,) = set(piece.values)
            return f"city({value}x{piece.spaces}: {edges}".rstrip() + ")"
        assert piece.spaces == 0
        values = f"{'/'.join(map(str, piece.values))}: " if piece.values else ""
        return f"{piece.kind}({values}{edges})"

    return " ".join(map(written, track))


def test_the_tiles(printed):
    """DE-93"""
    assert printed("Tile | Colour") == [
        [name, tile.colour, str(tile.count or "∞"), tile.label, notation(tile.track), " ".join(tile.next)]
        for name, tile in TILES.items()
    ]


def test_the_hexes_with_something_printed_on_them(printed):
    """DE-92"""
    rows = printed("Hex | Name")
    assert {row[0] for row in rows} == {at for at in HEXES if HEXES[at].track}
    for at, name, colour, terrain, label, track, upgrades in rows:
        ours = HEXES[at]
        assert (ours.name, ours.colour, ours.terrain, ours.label) == (name, colour, terrain or "plain", label)
        assert (notation(ours.track), " ".join(ours.next)) == (track, upgrades)


def test_the_open_country(printed):
    """DE-41, DE-92"""
    for terrain, cost, hexes in printed("Terrain | Cost"):
        ours = {at for at in HEXES if HEXES[at].terrain == terrain and not HEXES[at].track}
        assert (ours, TERRAIN_COST[terrain]) == (set(hexes.split()), int(cost))


def test_the_price_track(printed):
    """DE-16"""
    low, high = (row[1:] for row in printed("Cell | 0") + printed("Cell | 18"))
    assert tuple(map(int, ["0", "0", *low, *high])) == components.PRICES


def test_the_trains_and_phases(printed):
    """DE-60"""
    assert [row[:6] for row in printed("Train and phase")] == [
        [
            *(name, str(phase.count or "unlimited"), str(phase.price), str(phase.train_limit)),
            *(components.COLOURS[phase.colour], ", ".join(map(str, phase.sizes))),
        ]
        for name, phase in components.PHASES.items()
    ]


def test_a_train_counts_as_many_stops_as_its_number():
    """DE-54"""
    assert [phase.stops for phase in components.PHASES.values()] == [2, 2, 3, 4, 5, 6, 7, 8]


def test_the_privates(printed):
    """DE-4, DE-97"""
    ours = [[id, private.name, str(private.face)] for id, private in components.PRIVATES.items()]
    assert [row[:3] for row in printed("Id | Name")] == ours


def test_the_sizes_of_companies(printed):
    """DE-15"""
    assert [(row[0], row[3], row[5]) for row in printed("Size | Other")] == [
        (str(size), f"{most} shares", str(components.STATIONS_AT_START[size]))
        for size, most in components.MOST_SHARES.items()
    ]


def test_the_bank_counts_down_its_trains_and_never_runs_out_of_8s():
    """DE-60"""
    state = position("3-2").state
    assert [trains.left_in_bank(state, kind) for kind in components.PHASES] == [0, 0, 6, 6, 4, 3, 2, None]
    assert [trains.bank_train(place) for place in (0, 56, 57, 58, 120)] == [
        "2-0",
        "7-1",
        "8-0",
        "8-1",
        "8-63",
    ]


def test_trains_and_money_are_named_as_players_say_them():
    names = [trains.named(train) for train in ("2+-1", "7-0", "8-11")]
    assert names == ["a 2+-train", "a 7-train", "an 8-train"]
    assert [components.money(amount) for amount in (-12, -1, 0, 1)] == ["−$12", "−$1", "$0", "$1"]


def test_a_hex_has_its_printed_colour_until_a_tile_covers_it():
    """DE-48"""
    state = position().tiles(I9=("592", 0)).state
    assert [network.colour_of(state, at) for at in ("I9", "H22", "H8")] == ["green", "yellow", "white"]
