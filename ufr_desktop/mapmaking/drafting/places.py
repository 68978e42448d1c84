"""Cities, ports and tunnels: where they stand, and whether the sketch's names and cells agree."""

from collections import Counter
from collections.abc import Collection, Iterable

from ufr_desktop.boards.lattice import Cell, around, distance
from ufr_desktop.boards.model import Terrain
from ufr_desktop.mapmaking.drafting.sketch import Sketch, Town, fault

Site = tuple[bool, Cell]  # whether underground, and the cell


def size_of(town: Town) -> Terrain:
    return Terrain(f"{town.size} city")


def sites_of(town: Town) -> list[Site]:
    """The centre first (ID-19)."""
    cells = [town.cell, *around(town.cell)] if town.size == "major" else [town.cell]
    return [(town.underground, cell) for cell in cells]


def place_terrain(sketch: Sketch) -> dict[Site, Terrain]:
    """The mileposts that places stand on. Only a port may share one, with a city."""
    grid = _grid(sketch)
    terrain: dict[Site, Terrain] = {}
    holders: dict[Site, str] = {}

    def claim(place: str, site: Site, kind: Terrain) -> None:
        if site not in grid:
            raise fault(place, f"{list(site[1])} is off the {'Underground' if site[0] else 'board'}")
        if not site[0] and site[1] in (*sketch.force.blank, *sketch.force.water):
            raise fault(place, f"[force] leaves no milepost at {list(site[1])}")
        if site in holders and not (kind is Terrain.PORT and holders[site].startswith("city")):
            raise fault(place, f"{holders[site]} is at {list(site[1])} already")
        holders[site] = place
        terrain.setdefault(site, kind)

    for town in sketch.city:
        for site in sites_of(town):
            claim(f"city {town.name}", site, size_of(town))
    for tunnel in sketch.tunnel:
        for site in ((False, tunnel.surface), (True, tunnel.underground)):
            claim(f"tunnel {tunnel.name}", site, Terrain.ENTRANCE)
    for port in sketch.port:
        claim(f"port {port.name}", (False, port.cell), Terrain.PORT)
    return terrain


def check_sketch(sketch: Sketch) -> None:
    """Every name is given once, and everything referred to exists."""
    goods = _once("good", (good.name for good in sketch.good))
    cities = _once("city", (city.name for city in sketch.city))
    ports = _once("port", (port.name for port in sketch.port))
    _once("tunnel", (tunnel.name for tunnel in sketch.tunnel))
    _once("ferry", (ferry.name for ferry in sketch.ferry))
    _once("ferry port", (port for ferry in sketch.ferry for port in ferry.ports))
    for town in sketch.city:
        _known(f"city {town.name}", "good", town.goods, goods)
    for ferry in sketch.ferry:
        _known(f"ferry {ferry.name}", "port", ferry.ports, ports)
    for number, link in enumerate(sketch.link, 1):
        _known(f"link {number}", "city", link.cities, cities)
        _once(f"link {number}: city", link.cities)
    if not sketch.land:
        raise fault("land", "the sketch has none")
    if not sketch.underground:
        for kind, entries in (
            ("river", sketch.river),
            ("terrain", sketch.terrain),
            ("caption", sketch.caption),
        ):
            if any(entry.underground for entry in entries):
                raise fault(kind, "one is underground, but the sketch has no [underground]")

    force, grid = sketch.force, _grid(sketch)
    gaps = (*force.inlets, *force.dry, *force.barred)
    for cell in (*force.land, *force.water, *force.blank, *(cell for pair in gaps for cell in pair)):
        if (False, cell) not in grid:
            raise fault("force", f"{list(cell)} is off the board")
    for a, b in gaps:
        if distance(a, b) != 1:
            raise fault("force", f"{list(a)} and {list(b)} are not neighbours")


def _grid(sketch: Sketch) -> set[Site]:
    below = sketch.underground.cells() if sketch.underground else []
    return {(False, cell) for cell in sketch.grid.cells()} | {(True, cell) for cell in below}


def _once(kind: str, names: Iterable[str]) -> Collection[str]:
    counts = Counter(names)
    for name, count in counts.items():
        if count > 1:
            raise fault(f"{kind} {name}", "it is named twice")
    return counts


def _known(place: str, kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise fault(place, f"there is no {kind} called {name}")
