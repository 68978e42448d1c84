"""The goods, cities, ports, ferries, tunnels, corners and magic links of board.toml."""

from ufr_desktop.boards import lattice
from ufr_desktop.boards.model import City, Ferry, Good, MagicLink, Post, Terrain, Tunnel
from ufr_desktop.boards.packs import limits, schema
from ufr_desktop.boards.packs.parts.post_index import PostIndex
from ufr_desktop.boards.packs.problems import NameLookup, quoted
from ufr_desktop.boards.packs.tables import Path, Tables
from ufr_desktop.core.text import listed


class Places:
    """Reads the places, and gives their mileposts the terrain of a city, port or tunnel entrance."""

    def __init__(self, tables: Tables, post_index: PostIndex) -> None:
        self._tables = tables
        self._post_index = post_index
        self._taken: dict[Post, str] = {}
        self.good_names = NameLookup("load", tables.names("goods"))
        self.city_names = NameLookup("city", tables.names("cities"))
        self.goods = {
            name: Good(name, entry.chips, entry.symbol or name.lower())
            for name, entry in tables.entries("goods", schema.GoodEntry).items()
        }
        self.city_entries = tables.entries("cities", schema.CityEntry)
        self.cities = {
            name: city for name, entry in self.city_entries.items() if (city := self._city(name, entry))
        }
        self.tunnels = self._tunnels()
        self.ports = self._named_ports()
        self.ferries = self._ferries()
        self._name_other_ports()
        self.corners = self._corners()
        self.magic_links = self._magic_links()

    def _take(self, path: Path, post: Post, terrain: Terrain) -> None:
        if post in self._taken:
            spot = self._post_index.spots[post]
            self._tables.complain(path, f"{path[-1]} and {self._taken[post]} are both at {spot}")
        self._taken[post] = path[-1]
        self._post_index.terrain[post] = terrain

    def _found(self, path: Path, names: NameLookup, written: str) -> str | None:
        name = names.find(written)
        if name is None:
            self._tables.complain((*path, written), f"{path[-1]}: {names.unknown(written)}")
        return name

    def _city(self, name: str, entry: schema.CityEntry) -> City | None:
        path, post_index = ("cities", name), self._post_index
        size = schema.SIZES.get(NameLookup("size", schema.SIZES).find(entry.size) or "")
        if size is None:
            sizes = listed(map(quoted, schema.SIZES), "or")
            self._tables.complain(
                (*path, entry.size), f"{name}: the size is {sizes}, not {quoted(entry.size)}"
            )
        goods = [good for written in entry.goods if (good := self._found(path, self.good_names, written))]
        centre = post_index.land(self._tables, path, entry.at)
        if centre is None or size is None:
            return None
        rim = [
            post
            for post in post_index.around[centre]
            if size is Terrain.MAJOR_CITY and not post_index.is_sea(post)
        ]
        if entry.rim is not None:
            given = [
                post for at in entry.rim if (post := post_index.land(self._tables, path, at)) is not None
            ]
            if not set(given) <= set(rim):
                self._tables.complain(path, f"{name}: a rim is the mileposts next to a major city's centre")
            rim = [post for post in rim if post in given]
        posts = (centre, *sorted(rim))
        for post in posts:
            self._take(path, post, size)
        return City(
            name,
            size,
            posts,
            tuple(dict.fromkeys(goods)),
            exchange=entry.exchange,
            sells_spells=entry.sells_spells,
        )

    def _tunnels(self) -> tuple[Tunnel, ...]:
        tunnels = []
        for name, entry in self._tables.entries("tunnels", schema.TunnelEntry).items():
            path = ("tunnels", name)
            above, below = (
                self._post_index.land(self._tables, path, at) for at in (entry.surface, entry.underground)
            )
            if above is None or below is None:
                continue
            if self._post_index.spots[above].underground or not self._post_index.spots[below].underground:
                self._tables.complain(path, f'{name}: a tunnel leads from the surface, "3,4", down to "U3,4"')
                continue
            self._take(path, above, Terrain.ENTRANCE)
            self._take(path, below, Terrain.ENTRANCE)
            tunnels.append(Tunnel(name, above, below))
        return tuple(tunnels)

    def _make_port(self, path: Path, post: Post) -> None:
        if self._post_index.terrain[post] is Terrain.ENTRANCE or self._post_index.spots[post].underground:
            self._tables.complain(path, f"{path[-1]}: a port cannot be in a tunnel or in the Underground")
        elif post not in self._taken:
            self._post_index.terrain[post] = Terrain.PORT

    def _named_ports(self) -> dict[Post, str]:
        ports: dict[Post, str] = {}
        for name, at in self._tables.entries("ports", str).items():
            post = self._post_index.land(self._tables, ("ports", name), at)
            if post in ports:
                self._tables.complain(("ports", name), f"the ports {name} and {ports[post]} are both at {at}")
            elif post is not None:
                self._make_port(("ports", name), post)
                ports[post] = name
        return ports

    def _ferries(self) -> tuple[Ferry, ...]:
        ferries: list[Ferry] = []
        used: set[Post] = set()
        post_of = {name: post for post, name in self.ports.items()}
        names = NameLookup("port", self._tables.names("ports"))
        for name, entry in self._tables.entries("ferries", schema.FerryEntry).items():
            path = ("ferries", name)
            a, b = (
                self._post_index.land(self._tables, path, end)
                if "," in end and not names.find(end)
                else post_of.get(self._found(path, names, end) or "")
                for end in entry.ports
            )
            if a is None or b is None:
                continue
            if a == b or used & {a, b}:
                self._tables.complain(path, f"{name}: a ferry needs two ports that no other ferry uses")
                continue
            used |= {a, b}
            self._make_port(path, a)
            self._make_port(path, b)
            ferries.append(Ferry(name, (a, b), entry.price, entry.channel))
        return tuple(ferries)

    def _name_other_ports(self) -> None:
        """A port without a name takes that of the nearest city."""
        spots = self._post_index.spots
        posts = {post for post, terrain in enumerate(self._post_index.terrain) if terrain is Terrain.PORT}
        posts |= {post for ferry in self.ferries for post in ferry.ports}
        if len(posts) > limits.ENTRIES:
            self._tables.complain(("ports",), f"the ports are over the limit of {limits.ENTRIES:,}")
            return
        towns = [(spots[city.centre], name) for name, city in self.cities.items()]
        used = set(self.ports.values())
        for post in sorted(posts - set(self.ports)):
            away = ((at.underground, lattice.distance(at.cell, spots[post].cell), name) for at, name in towns)
            name = stem = f"{min(away)[2]} port" if towns else "Port"
            number = 1
            while name in used:
                number += 1
                name = f"{stem} {number}"
            self.ports[post] = name
            used.add(name)

    def _corners(self) -> dict[str, Post]:
        corners: dict[str, Post] = {}
        for written, at in self._tables.entries("corners", str).items():
            path = ("corners", written)
            name = NameLookup("corner", schema.CORNERS).find(written)
            post = self._post_index.point(self._tables, path, at)
            if name is None:
                self._tables.complain(path, f"the corners are North, East and West, not {quoted(written)}")
            elif post is not None and not self._post_index.is_sea(post):
                self._tables.complain(path, f"the {name} corner must be a sea point, and {at} is land")
            elif post in corners.values():
                self._tables.complain(path, f"two corners are at {at}")
            elif post is not None:
                corners[name] = post
        return corners

    def _magic_links(self) -> tuple[MagicLink, ...]:
        links = []
        for entry in self._tables.rows("magic_links", schema.MagicLinkEntry):
            a, b = (self._found(("magic_links",), self.city_names, city) for city in entry.cities)
            if a and a == b:
                self._tables.complain(("magic_links",), f"a magic link leads from {a} to itself")
            elif a and b:
                links.append(MagicLink((a, b), entry.rainbow))
        return tuple(links)
