"""A late map of 18DE with many junctions, on which the route search works hardest."""

import random

from msgspec.structs import replace

from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map import lays
from ufr_desktop.de18.map.tiles import TILES
from ufr_desktop.de18.state import De18Company, De18Setup, De18State, Laid, Stop

_STATIONS = ("I9", "I13", "G15", "F10", "D10", "D16", "G19", "H22", "E21", "J14")


def dense_map(seed: int, junctions: int) -> De18State:
    """One company with two 8-trains makes random legal lays until the map has that many junctions."""
    dice = random.Random(seed)
    stations = tuple(Stop(at) for at in dice.sample(_STATIONS, 6))
    company = De18Company("BD", 0, 0, 13, 10, (2, 0), trains=("8-0", "8-1"), stations=stations)
    state = De18Game().start(De18Setup(("A", "B"), "online", modern_trains=seed % 2 == 0)).state
    state = replace(state, phase="8", companies={"BD": company}, order=("BD",), acting="BD")
    while sum(TILES[laid.tile].track[0].kind == "hub" for laid in state.tiles.values()) < junctions:
        found = [lay.action for lay in lays.legal_lays(state)]
        cities = [lay for lay in found if TILES[lay.tile].track[0].kind == "city"]
        lay = dice.choice(cities or found)
        state = replace(state, tiles={**state.tiles, lay.hex: Laid(lay.tile, lay.rotation)})
    return state
