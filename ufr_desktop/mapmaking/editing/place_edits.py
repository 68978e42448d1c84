"""Placing, moving, naming and deleting what stands on the map."""

import math
from collections.abc import Container, Iterator

from msgspec.structs import replace

from ufr_desktop.boards import lattice
from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Caption, MagicLink, Terrain
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.parts.water import LISTS
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing.building import on_shore
from ufr_desktop.mapmaking.editing.card_edits import with_demands_renamed
from ufr_desktop.mapmaking.editing.design import CannotEdit, Design, DesignCity, DesignFerry, Thing, ThingKind
from ufr_desktop.mapmaking.editing.event_edits import with_place_renamed
from ufr_desktop.mapmaking.editing.names import dropped, good_name, rekeyed, spare_name, swapped

_FERRY_PRICE = 4  # for a short crossing; one more for each further milepost
Made = tuple[Design, Thing]


def _require_room(design: Design, spots: list[GridSpot], what: str, shares_port: bool = False) -> None:
    if not design.is_land(spots[0]):
        raise CannotEdit(f"{what} stands on land. Paint some land there first.")
    standing = replace(design, ports={} if shares_port else design.ports, corners={}).standing()
    if others := [standing[spot] for spot in spots if spot in standing]:
        raise CannotEdit(f"{others[0]} is in the way.")


def set_city(design: Design, name: str, city: DesignCity) -> Design:
    """A port may share a city's milepost."""
    old = design.cities.get(name)
    if old is None or (old.at, old.size) != (city.at, city.size):
        city = replace(city, rim=None, inland=None, near_jungle=None)
        _require_room(
            replace(design, cities=dropped(design.cities, name)), city.spots, "A city", shares_port=True
        )
    return replace(design, cities=design.cities | {name: city})


def add_city(design: Design, spot: GridSpot, size: Terrain) -> Made:
    name = spare_name("City", design.cities)
    return set_city(design, name, DesignCity(spot, size)), Thing(ThingKind.CITY, name)


def _set_port(design: Design, name: str, spot: GridSpot) -> Design:
    if spot.underground:
        raise CannotEdit("A port cannot be in the Underground.")
    _require_room(replace(design, cities={}, ports=dropped(design.ports, name)), [spot], "A port")
    return replace(design, ports=design.ports | {name: spot})


def _harbour_near(design: Design, spot: GridSpot) -> GridSpot:
    """A port that is put a little inland, or in the water, goes to the shore."""

    def will_do(other: GridSpot) -> bool:
        sailed = any(design.ground.get(beside) is Terrain.SEA for beside in other.around())
        return on_shore(design, other) and (sailed or design.realm is Realm.EURORAILS)

    if will_do(spot) or spot in design.ports.values():
        return spot
    near = {far for other in spot.around() for far in other.around()} - design.standing().keys()
    at = design.point(spot)
    return min(
        sorted(filter(will_do, near)), key=lambda other: math.dist(design.point(other), at), default=spot
    )


def add_port(design: Design, spot: GridSpot) -> Made:
    """Named after the nearest city, if one is near."""
    spot = _harbour_near(design, spot)
    away = {
        name: lattice.distance(city.at.cell, spot.cell)
        for name, city in design.cities.items()
        if not city.at.underground
    }
    city = min(away, key=lambda name: away[name], default="")
    near = bool(city) and away[city] <= 4
    name = spare_name(f"{city} port" if near else "Port", design.ports, numbered=not near)
    return _set_port(design, name, spot), Thing(ThingKind.PORT, name)


def add_ferry(design: Design, a: GridSpot, b: GridSpot) -> Made:
    """With a port at each end, unless one is there."""
    a, b = _harbour_near(design, a), _harbour_near(design, b)
    if a == b:
        raise CannotEdit("A ferry needs two ports. Drag from one shore to the other.")
    ends = []
    for spot in (a, b):
        if spot not in design.ports.values():
            design = add_port(design, spot)[0]
        ends.append(next(name for name, at in design.ports.items() if at == spot))
        if any(ends[-1] in ferry.ports for ferry in design.ferries.values()):
            raise CannotEdit(f"{ends[-1]} has a ferry already, and a port can have only one.")
    name = spare_name("-".join(end.removesuffix(" port") for end in ends), design.ferries, numbered=False)
    price = min(max(_FERRY_PRICE, lattice.distance(a.cell, b.cell) + 2), 16)
    ferries = design.ferries | {name: DesignFerry((ends[0], ends[1]), price)}
    return replace(design, ferries=ferries), Thing(ThingKind.FERRY, name)


def _set_tunnel(design: Design, name: str, a: GridSpot, b: GridSpot) -> Design:
    if a.underground is b.underground:
        raise CannotEdit("A tunnel has one end on the surface and one in the Underground.")
    for spot in (a, b):
        _require_room(replace(design, tunnels=dropped(design.tunnels, name)), [spot], "A tunnel's entrance")
    return replace(design, tunnels=design.tunnels | {name: (min(a, b), max(a, b))})


def add_tunnel(design: Design, a: GridSpot, b: GridSpot) -> Made:
    name = spare_name("Gate", design.tunnels)
    return _set_tunnel(design, name, a, b), Thing(ThingKind.TUNNEL, name)


def set_corner(design: Design, name: str, spot: GridSpot) -> Made:
    if design.ground.get(spot) is not Terrain.SEA or spot in dropped(design.corners, name).values():
        raise CannotEdit("Ships leave the board at a corner, so each needs a sea point of its own.")
    return replace(design, corners=design.corners | {name: spot}), Thing(ThingKind.CORNER, name)


def city_at(design: Design, spot: GridSpot) -> str:
    return next((name for name, city in design.cities.items() if spot in city.spots), "")


def add_link(design: Design, a: GridSpot, b: GridSpot) -> Made:
    cities = city_at(design, a), city_at(design, b)
    if not all(cities) or cities[0] == cities[1]:
        raise CannotEdit("A magic link joins two cities. Drag from one to the other.")
    if any(set(link.cities) == set(cities) for link in design.links):
        raise CannotEdit(f"{cities[0]} and {cities[1]} are linked already.")
    return replace(design, links=(*design.links, MagicLink(cities))), Thing(
        ThingKind.LINK, "", len(design.links)
    )


def set_link(design: Design, number: int, link: MagicLink) -> Design:
    return replace(design, links=(*design.links[:number], link, *design.links[number + 1 :]))


def add_caption(design: Design, at: Point) -> Made:
    if len(design.captions) >= limits.ENTRIES:
        raise CannotEdit(f"A board can hold no more than {limits.ENTRIES:,} names.")
    spot = design.spot_at(at)
    kind = "sea" if spot is None or not design.is_land(spot) else "range"
    caption = Caption("Name", (round(at[0], 2), round(at[1], 2)), kind)
    return replace(design, captions=(*design.captions, caption)), Thing(
        ThingKind.CAPTION, "", len(design.captions)
    )


def set_caption(design: Design, number: int, caption: Caption) -> Design:
    captions = (*design.captions[:number], caption, *design.captions[number + 1 :])
    return replace(design, captions=captions, following=design.following - {design.captions[number].text})


def handles(design: Design, rivers: Container[str]) -> Iterator[tuple[Thing, Point, float]]:
    """Each place at which something can be picked, and its reach. Of rivers, only those named."""
    for name, city in design.cities.items():
        yield Thing(ThingKind.CITY, name), design.point(city.at), 1.3 if len(city.spots) > 1 else 0.6
    for kind, spots in ((ThingKind.PORT, design.ports), (ThingKind.CORNER, design.corners)):
        yield from ((Thing(kind, name), design.point(spot), 0.6) for name, spot in spots.items())
    for name, ends in design.tunnels.items():
        yield from ((Thing(ThingKind.TUNNEL, name, end), design.point(ends[end]), 0.6) for end in (0, 1))
    for name, ferry in design.ferries.items():
        a, b = (design.ports[port] for port in ferry.ports)
        yield Thing(ThingKind.FERRY, name), design.middle((a, b)), 0.9
    for number, link in enumerate(design.links):
        a, b = (design.cities[city].at for city in link.cities)
        yield Thing(ThingKind.LINK, "", number), design.middle((a, b)), 1.5
    for number, caption in enumerate(design.captions):
        yield Thing(ThingKind.CAPTION, "", number), caption.at, 1.5
    for name, edges in design.rivers.items():
        if name in rivers:
            yield from ((Thing(ThingKind.RIVER, name), design.middle(pair), 0.5) for pair in edges)


def things_at(design: Design, at: Point, slack: float = 0) -> list[Thing]:
    """Cities come first, then the other kinds in order. `slack` helps from afar."""
    hits = [
        (list(ThingKind).index(thing.kind), away, thing)
        for thing, point, reach in handles(design, design.rivers)
        if (away := math.dist(point, at)) <= max(reach, slack)
    ]
    return list(dict.fromkeys(thing for _, _, thing in sorted(hits)))


def points_of(design: Design, thing: Thing) -> list[Point]:
    """None, if it is gone."""
    return [point for other, point, _ in handles(design, [thing.name]) if other == thing]


def move(design: Design, thing: Thing, to: Point) -> Design:
    """A city takes its port along."""
    name, spot = thing.name, design.spot_at(to)
    if spot is None:
        raise CannotEdit("That is off the board.")
    match thing.kind:
        case ThingKind.CITY:
            city = design.cities[name]
            design = set_city(design, name, replace(city, at=spot))
            for port in (port for port, at in design.ports.items() if at == city.at):
                return _set_port(design, port, spot)
            return design
        case ThingKind.PORT:
            return _set_port(design, name, spot)
        case ThingKind.TUNNEL:
            return _set_tunnel(design, name, spot, design.tunnels[name][1 - thing.number])
        case ThingKind.CORNER:
            return set_corner(design, name, spot)[0]
        case ThingKind.CAPTION:
            caption = replace(design.captions[thing.number], at=(round(to[0], 2), round(to[1], 2)))
            return set_caption(design, thing.number, caption)
    raise CannotEdit(f"A {thing.kind} cannot be dragged.")


def rename(design: Design, thing: Thing, typed: str) -> Made:
    """Cards, events, ferries and links follow the new name."""
    old = thing.name
    match thing.kind:
        case ThingKind.CITY:
            new = good_name(typed, design.cities, old)
            design = _rename_city(design, old, new)
        case ThingKind.PORT:
            new = good_name(typed, design.ports, old)
            design = _rename_port(design, old, new)
        case ThingKind.FERRY:
            new = good_name(typed, design.ferries, old)
            design = replace(design, ferries=rekeyed(design.ferries, old, new))
        case ThingKind.TUNNEL:
            new = good_name(typed, design.tunnels, old)
            design = replace(design, tunnels=rekeyed(design.tunnels, old, new))
        case ThingKind.RIVER:
            new = good_name(typed, [*design.rivers, *LISTS], old)
            design = _rename_river(design, old, new)
        case ThingKind.CAPTION:
            caption = replace(design.captions[thing.number], text=good_name(typed))
            return set_caption(design, thing.number, caption), thing
        case _:
            raise CannotEdit(f"A {thing.kind} has no name to change.")
    return design, thing._replace(name=new)


def _rename_city(design: Design, old: str, new: str) -> Design:
    links = tuple(MagicLink(_pair(link.cities, old, new), link.rainbow) for link in design.links)
    design = replace(design, cities=rekeyed(design.cities, old, new), links=links)
    if (port := f"{old} port") in design.ports:
        design = _rename_port(design, port, spare_name(f"{new} port", dropped(design.ports, port), False))
    return with_place_renamed(with_demands_renamed(design, "city", old, new), "cities", old, new)


def _rename_port(design: Design, old: str, new: str) -> Design:
    ferries = {name: replace(way, ports=_pair(way.ports, old, new)) for name, way in design.ferries.items()}
    return replace(design, ports=rekeyed(design.ports, old, new), ferries=ferries)


def _pair(names: tuple[str, str], old: str, new: str) -> tuple[str, str]:
    first, second = swapped(names, old, new)
    return first, second


def _rename_river(design: Design, old: str, new: str) -> Design:
    drawn = design.drawn
    courses = tuple(replace(river, name=new) if river.name == old else river for river in drawn.courses)
    drawn = replace(drawn, courses=courses, rivers=rekeyed(dropped(drawn.rivers, *{new} - {old}), old, new))
    design = replace(design, rivers=rekeyed(design.rivers, old, new), drawn=drawn)
    return with_place_renamed(design, "rivers", old, new)


def delete(design: Design, thing: Thing) -> Design:
    """Cards and events that name it stay, to be put right. A ferry and its two ports go together."""
    name, number = thing.name, thing.number
    match thing.kind:
        case ThingKind.CITY:
            links = tuple(link for link in design.links if name not in link.cities)
            return replace(design, cities=dropped(design.cities, name), links=links)
        case ThingKind.PORT:
            for ferry in (ferry for ferry, way in design.ferries.items() if name in way.ports):
                return delete(design, Thing(ThingKind.FERRY, ferry))
            return replace(design, ports=dropped(design.ports, name))
        case ThingKind.FERRY:
            ports = dropped(design.ports, *design.ferries[name].ports)
            return replace(design, ferries=dropped(design.ferries, name), ports=ports)
        case ThingKind.TUNNEL:
            return replace(design, tunnels=dropped(design.tunnels, name))
        case ThingKind.CORNER:
            return replace(design, corners=dropped(design.corners, name))
        case ThingKind.RIVER:
            return replace(design, rivers=dropped(design.rivers, name))
        case ThingKind.LINK:
            return replace(design, links=design.links[:number] + design.links[number + 1 :])
        case ThingKind.CAPTION:
            following = design.following - {design.captions[number].text}
            captions = design.captions[:number] + design.captions[number + 1 :]
            return replace(design, captions=captions, following=following)
