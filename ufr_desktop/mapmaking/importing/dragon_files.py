"""The terrain, crossings and deck in the files of github.com/draukadin/iron-dragon, corrected."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.importing import dragon_facts as facts
from ufr_desktop.mapmaking.importing.source import read_json

DECK_FILE = "DemandDeckData.json"
UNDERGROUND = "Underground"

_TERRAIN_FILES = {
    "Ocean": Terrain.SEA,
    "Plain": Terrain.PLAIN,
    "Desert": Terrain.DESERT,
    "Forest": Terrain.FOREST,
    "Mountain": Terrain.MOUNTAIN,
    "Jungle": Terrain.JUNGLE,
    "Alpine": Terrain.ALPINE,
    "Volcano": Terrain.VOLCANO,
    "UndergroundRock": Terrain.ROCK,
    "UndergroundEntrance": Terrain.ENTRANCE,
    "Port": Terrain.PORT,
}
_STEPS = {"E": (1, 0), "W": (-1, 0), "NE": (1, -1), "NW": (0, -1), "SE": (0, 1), "SW": (-1, 1)}
_Near = Annotated[int, Meta(ge=-99, le=99)]


class _DragonRun(Struct):
    z: _Near
    first: _Near
    second: _Near
    country: str = ""


class _Origin(Struct):
    x: _Near
    z: _Near


class _Crossing(Struct):
    origin: _Origin
    crossing: list[Literal["E", "W", "NE", "NW", "SE", "SW"]]


class _Water(Struct):
    name: str
    coordinates: list[_Crossing]


class _Contract(Struct):
    city: str
    load: str
    payment: int


class _DragonCard(Struct):
    number: int = field(name="cardNumber")
    contracts: list[_Contract] = []  # an event has none


class _DragonDeck(Struct):
    deck: list[_DragonCard]


def spot_of(at: facts.Axial, underground: bool = False) -> GridSpot:
    """The board's top left point becomes 0,0."""
    x, z = at
    return GridSpot(underground, z - facts.TOP_ROW, (2 * x + z + 65) // 2)


def read_ground(folder: Path) -> tuple[dict[GridSpot, Terrain], dict[GridSpot, str]]:
    """Each point's terrain and region. The cities are holes."""
    terrain: dict[GridSpot, Terrain] = {}
    regions: dict[GridSpot, str] = {}
    names = NameLookup("region", facts.CITIES)
    for stem, kind in _TERRAIN_FILES.items():
        path = folder / f"{stem}MilePosts.json"
        runs = [run for run in read_json(path, list[_DragonRun]) if run.z >= facts.TOP_ROW]
        if sum(max(run.second - run.first, 0) for run in runs) > limits.POINTS:
            raise BadInput(f"{path}: the runs are over the limit of {limits.POINTS:,} points")
        for run in runs:
            region = (
                "" if kind is Terrain.SEA else facts.REGION_KEYS.get(run.country, names.find(run.country))
            )
            if region is None:
                raise BadInput(f"{path}: row z={run.z}: {names.unknown(run.country)}")
            for x in range(run.first, run.second + 1):  # a run whose ends are swapped is a slip, and empty
                spot = spot_of((x, run.z), region == UNDERGROUND)
                terrain[spot], regions[spot] = kind, region
    for kind, cells in facts.RIGHT_TERRAIN.items():
        terrain |= {spot_of(cell): kind for cell in cells}
    for region, cells in facts.RIGHT_REGION.items():
        regions |= {spot_of(cell): region for cell in cells}
    lakes = [spot_of(cell) for cell in facts.LAKES]
    while lakes:
        if terrain.get(spot := lakes.pop()) is Terrain.SEA:
            del terrain[spot]
            lakes += spot.around()
    return terrain, {spot: regions.get(spot, "") for spot in terrain if terrain[spot] is not Terrain.SEA}


def read_crossings(folder: Path) -> dict[str, set[tuple[GridSpot, GridSpot]]]:
    """The pairs of mileposts that each river parts, and the inlets under `facts.INLETS`."""
    listed: dict[str, set[tuple[int, int, str]]] = {}
    for file in ("Rivers.json", "OceanInlets.json"):
        for water in read_json(folder / file, list[_Water]):
            for place in water.coordinates:
                origin = (place.origin.x, place.origin.z + facts.TOO_HIGH.get(water.name, 0))
                x, z = facts.RIGHT_ORIGIN.get(water.name, {}).get(origin, origin)
                listed.setdefault(water.name, set()).update((x, z, way) for way in place.crossing)
    pairs: dict[str, set[tuple[GridSpot, GridSpot]]] = {}
    for name in sorted({*listed, *facts.MISSING_CROSSINGS}):
        right = listed.get(name, set()).difference(facts.WRONG_CROSSINGS.get(name, ()))
        below = name == facts.UNDERGROUND_RIVER
        pairs[name] = {
            (spot_of((x, z), below), spot_of((x + _STEPS[way][0], z + _STEPS[way][1]), below))
            for x, z, way in right.union(facts.MISSING_CROSSINGS.get(name, ()))
        }
    return pairs


def read_demands(folder: Path) -> Iterator[tuple[int, str, str, int]]:
    for card in read_json(folder / DECK_FILE, _DragonDeck).deck:
        for contract in card.contracts:
            yield card.number, contract.load, contract.city, contract.payment
