"""The site's names for what lies on the map: copies of tiles, their cities, and the spaces in those."""

from collections import defaultdict
from collections.abc import Iterable

from ufr_desktop.core.events import Event
from ufr_desktop.de18.events import Acquired, Merged, TileLaid
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import HEXES
from ufr_desktop.de18.map.tiles import TILES
from ufr_desktop.de18.state import De18State, Stop


class MapPieces:
    def __init__(self) -> None:
        self._laid: dict[str, tuple[str, int]] = {}  # by hex: the tile, and the number of its copy
        self._made = {name: tile.count or 1 for name, tile in TILES.items()}
        self._supply = {name: list(range(count)) for name, count in self._made.items()}
        self._spaces: dict[Stop, list[str]] = defaultdict(list)  # owners; "" is an empty space

    def next_copy(self, tile: str) -> str:
        return f"{tile}-{self._supply[tile][0]}"

    def city(self, stop: Stop) -> str:
        tile, copy = self._laid.get(stop.hex) or (stop.hex, _printed_copy(stop.hex))
        return f"{tile}-{copy}-{stop.city}"

    def space(self, stop: Stop, owner: str = "") -> int:
        """That of the owner's station, or the first empty one."""
        return [*self._spaces[stop], owner].index(owner)

    def follow(self, events: Iterable[Event], after: De18State) -> None:
        for event in events:
            match event:
                case TileLaid():
                    self._lay(event.hex, event.tile)
                case Merged(partner=other) | Acquired(company=other):
                    for spaces in self._spaces.values():
                        theirs = [
                            place for place, owner in enumerate(spaces) if owner in (event.actor, other)
                        ]
                        for place in theirs:  # of two stations in one city, the first stays
                            spaces[place] = event.actor if place == theirs[0] else ""
        taken = network.stations(after)
        for stop in {*self._spaces, *taken}:
            owners, spaces = taken.get(stop, []), self._spaces[stop]
            spaces[:] = [owner if owner in owners else "" for owner in spaces]
            for owner in owners:
                if owner not in spaces:
                    free = self.space(stop)
                    spaces[free : free + 1] = [owner]

    def _lay(self, at: str, tile: str) -> None:
        """The site makes one more copy of an unlimited tile whenever one is laid."""
        copy = self._supply[tile].pop(0)
        if TILES[tile].count is None:
            self._supply[tile].append(self._made[tile])
            self._made[tile] += 1
        if at in self._laid:
            old, old_copy = self._laid[at]
            self._supply[old].append(old_copy)
        self._laid[at] = tile, copy
        self._spaces[Stop(at)] = [owner for owner in self._spaces[Stop(at)] if owner]


def _printed_copy(at: str) -> int:
    """Hexes that are printed alike are numbered in the order of their coordinates."""
    printed = HEXES[at]
    alike = (
        other for other, its in HEXES.items() if (its.terrain, its.track) == (printed.terrain, printed.track)
    )
    return sorted(alike).index(at)
