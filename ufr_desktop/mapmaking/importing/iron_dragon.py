"""github.com/draukadin/iron-dragon: the printed board and deck."""

import dataclasses
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import Board, City, Gap, Milepost, Post, Terrain, Tunnel, section
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.boards.packs.parts.post_index import PostIndex
from ufr_desktop.boards.packs.writing import pack_files
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.importing import dragon_facts as facts
from ufr_desktop.mapmaking.importing import dragon_files as files
from ufr_desktop.mapmaking.importing.dragon_files import DECK_FILE, spot_of
from ufr_desktop.mapmaking.importing.source import cards_for

__all__ = ["DECK_FILE", "FOLDERS", "imported"]

FOLDERS = ("core/GameData", "GameData")

_INSET_SHIFT = (58.0, 18 * lattice.ROW_HEIGHT)  # from beneath the surface to beside it


def imported(folder: Path) -> Pack:
    ours = load_board(find_pack(Realm.IRON_DRAGON.value))
    bare = _Printed(folder, ours).board()
    drawn = load_board(Pack(pack_files(bare)))  # reading it derives the coast, the rivers and the captions
    art = replace(drawn.art, north=ours.art.north)
    return Pack(pack_files(dataclasses.replace(drawn, art=art)))


class _Printed:
    """The transcription's ground, with the cities, goods and magic links that our own board shares."""

    def __init__(self, folder: Path, ours: Board) -> None:
        self.folder = folder
        self.ours = ours
        terrain, self.regions = files.read_ground(folder)
        ports = sorted(spot for spot, kind in terrain.items() if kind is Terrain.PORT)
        self.city_spots: dict[str, list[GridSpot]] = {}
        for region, cities in facts.CITIES.items():
            for name, at in cities.items():
                centre = spot_of(at, region == files.UNDERGROUND)
                self.city_spots[name] = spots = [
                    centre,
                    *(centre.around() if ours.cities[name].major else ()),
                ]
                terrain |= dict.fromkeys(spots, ours.cities[name].size)
                self.regions |= dict.fromkeys(spots, region)
        self.layout = PostIndex(terrain)
        self.ports = {self.post(spot): self._port_name(spot) for spot in ports}
        for name, ((beside, _), _) in facts.STRAITS.items():
            self.layout.add_strait(name, spot_of(beside))

    def post(self, spot: GridSpot) -> Post:
        if spot not in self.layout.post_at:
            raise BadInput(
                f"{self.folder}: the files have no point at {spot}, where the printed board has one"
            )
        return self.layout.post_at[spot]

    def board(self) -> Board:
        ours = self.ours
        return Board(
            name="Iron Dragon, printed board",
            realm=Realm.IRON_DRAGON,
            posts=tuple(self._posts()),
            gaps=self._gaps(files.read_crossings(self.folder)),
            cities={name: self._city(ours.cities[name]) for name in sorted(self.city_spots)},
            goods=ours.goods,
            cards=cards_for(ours, self.folder / DECK_FILE, files.read_demands(self.folder)),
            ports=self.ports,
            sea_links=tuple(self._sea_links()),
            corners={name: self.post(spot_of(at)) for name, at in facts.CORNERS.items()},
            tunnels=tuple(
                Tunnel(name, self.post(spot_of(at)), self.post(spot_of(at, underground=True)))
                for name, at in facts.TUNNELS.items()
            ),
            magic_links=ours.magic_links,
        )

    def _posts(self) -> Iterable[Milepost]:
        for spot, post in self.layout.post_at.items():
            (x, y), (across, down) = lattice.point(spot.cell), _INSET_SHIFT if spot.underground else (0, 0)
            region = self.regions.get(spot, "")
            yield Milepost(
                spot.cell, (x + across, y + down), self.layout.terrain[post], region, spot.underground
            )
        for between, _ in facts.STRAITS.values():
            (ax, ay), (bx, by) = (lattice.point(spot_of(at).cell) for at in between)
            yield Milepost(spot_of(between[0]).cell, ((ax + bx) / 2, (ay + by) / 2), Terrain.SEA)

    def _city(self, ours: City) -> City:
        return replace(ours, posts=tuple(map(self.post, self.city_spots[ours.name])))

    def _port_name(self, port: GridSpot) -> str:
        def away(city: str) -> tuple[bool, int]:
            spots = self.city_spots[city]
            return spots[0].underground, min(lattice.distance(port.cell, spot.cell) for spot in spots)

        lone = {spot_of(at): name for at, name in facts.LONE_PORTS.items()}
        city = min(self.city_spots, key=away)
        return city if port in self.city_spots[city] else f"{lone.get(port, city)} port"

    def _gaps(self, crossings: Mapping[str, set[tuple[GridSpot, GridSpot]]]) -> dict[int, Gap]:
        layout = self.layout
        gaps = {
            section(a, b): Gap()
            for a, beside in enumerate(layout.around)
            for b in beside
            if not layout.is_sea(a) and not layout.is_sea(b)
        }
        for name, pairs in crossings.items():
            for a, b in sorted(pairs):
                pair = section(self.post(a), self.post(b))
                if pair not in gaps:
                    raise BadInput(f"{self.folder}: {name} crosses {a}/{b}, which is not dry land")
                rivers = gaps[pair].rivers
                gaps[pair] = Gap(rivers, True) if name == facts.INLETS else Gap(tuple({*rivers, name}))
        return gaps

    def _sea_links(self) -> Iterable[tuple[Post, Post]]:
        layout = self.layout
        for a, beside in enumerate(layout.around):
            if layout.is_sea(a):
                yield from ((a, b) for b in beside if layout.is_sea(b) or b in self.ports)
        for name, (_, links) in facts.STRAITS.items():
            for to in links:
                yield (
                    layout.straits[name],
                    layout.straits[to] if isinstance(to, str) else self.post(spot_of(to)),
                )
