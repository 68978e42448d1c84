"""Cities, ports and tunnels: where they stand, and whether the sketch's names and cells agree."""

from collections import Counter

from ufr_desktop.boards.lattice import Cell, around, distance
from ufr_desktop.boards.model import Terrain
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.mapmaking.drafting.faults import SketchFaults
from ufr_desktop.mapmaking.drafting.sketch import Lettering, Patch, River, Sketch, Town

Site = tuple[bool, Cell]  # whether underground, and the cell

_GROUND = ("grid", "underground", "include", "land", "lake", "channel", "strait", "corners", "force", "reach")


def size_of(town: Town) -> Terrain:
    return Terrain(f"{town.size} city")


def sites_of(town: Town) -> list[Site]:
    """The centre first (ID-19)."""
    cells = [town.cell, *around(town.cell)] if town.size == "major" else [town.cell]
    return [(town.underground, cell) for cell in cells]


def place_terrain(sketch: Sketch, faults: SketchFaults) -> dict[Site, Terrain]:
    """The mileposts that places stand on. Only a port may share one, with a city."""
    grid = _grid(sketch)
    terrain: dict[Site, Terrain] = {}
    holders: dict[Site, object] = {}

    def objection(site: Site, kind: Terrain) -> str:
        if site not in grid:
            layer = sketch.underground if site[0] else sketch.grid
            span = f", which runs from [0, 0] to [{layer.columns - 1}, {layer.rows - 1}]" if layer else ""
            return f"{list(site[1])} is off the {'Underground' if site[0] else 'board'}{span}"
        if not site[0] and site[1] in (*sketch.force.blank, *sketch.force.water):
            return f"[force] leaves no milepost at {list(site[1])}"
        if site in holders and not (kind is Terrain.PORT and isinstance(holders[site], Town)):
            return f"{faults.label(holders[site])} is at {list(site[1])} already"
        return ""

    def claim(place: object, sites: list[Site], kind: Terrain) -> None:
        sites = [site for site in sites if not (site[0] and ("underground", "") in faults.unread)]
        if cause := next(filter(None, (objection(site, kind) for site in sites)), ""):
            faults.add(place, cause, "cell")
            return
        for site in sites:
            holders[site] = place
            terrain.setdefault(site, kind)

    for town in sketch.city:
        claim(town, sites_of(town), size_of(town))
    for tunnel in sketch.tunnel:
        claim(tunnel, [(False, tunnel.surface), (True, tunnel.underground)], Terrain.ENTRANCE)
    for port in sketch.port:
        claim(port, [(False, port.cell)], Terrain.PORT)
    return terrain


def check_names(sketch: Sketch, faults: SketchFaults) -> None:
    """Every name is given once, and everything referred to exists."""
    names: dict[str, set[str]] = {}
    for kind in ("good", "city", "port", "tunnel", "ferry"):
        names[kind] = set()
        for entry in getattr(sketch, kind):
            if entry.name in names[kind]:
                faults.add(entry, "it is named twice", "name")
            names[kind].add(entry.name)
    known = {kind: NameLookup(kind, sorted(its)) for kind, its in names.items()}

    def refer(entry: object, key: str, kind: str) -> None:
        for number, name in enumerate(getattr(entry, key)):
            if name not in names[kind] and (kind, name) not in faults.unread:
                hint = f'; did you mean "{meant}"?' if (meant := known[kind].nearest(name)) else ""
                faults.add(entry, f"there is no {kind} called {name}{hint}", key, number)

    for town in sketch.city:
        refer(town, "goods", "good")
    ends = Counter(port for ferry in sketch.ferry for port in ferry.ports)
    for ferry in sketch.ferry:
        refer(ferry, "ports", "port")
        for port in (port for port in ferry.ports if ends[port] > 1):
            faults.add(ferry, f"{port} is named twice, and a port can have only one ferry", "ports")
    for link in sketch.link:
        refer(link, "cities", "city")
        if link.cities[0] == link.cities[1]:
            faults.add(link, f"{link.cities[0]} is named twice", "cities")
    if not sketch.underground and ("underground", "") not in faults.unread:
        shapes: list[River | Patch | Lettering] = [*sketch.river, *sketch.terrain, *sketch.caption]
        for shape in shapes:
            if shape.underground:
                faults.add(shape, "it is underground, but the sketch has no [underground]", "underground")


def can_be_drawn(sketch: Sketch, faults: SketchFaults) -> bool:
    """Whether the land is known. If not, much would seem wrong that is not."""
    sound = not any((kind, "") in faults.unread for kind in _GROUND)
    if sound and not sketch.land:
        faults.at(("land",), "land: the sketch has none")
        return False
    force, grid = sketch.force, _grid(sketch)
    gaps = (*force.inlets, *force.dry, *force.barred)
    cells = (*force.land, *force.water, *force.blank, *(cell for pair in gaps for cell in pair))
    causes = [f"{list(cell)} is off the board" for cell in cells if (False, cell) not in grid]
    causes += [f"{list(a)} and {list(b)} are not neighbours" for a, b in gaps if distance(a, b) != 1]
    for cause in causes:
        faults.at(("force",), f"force: {cause}")
    return sound and not causes


def _grid(sketch: Sketch) -> set[Site]:
    below = sketch.underground.cells() if sketch.underground else []
    return {(False, cell) for cell in sketch.grid.cells()} | {(True, cell) for cell in below}
