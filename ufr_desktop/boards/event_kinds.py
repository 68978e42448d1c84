"""The events that a board can bring with it (UFR-54): their kinds, and the places that each names."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ufr_desktop.core.realm import Realm

MOST_EVENTS = 200
MOST_RADIUS = 99


class EventKind(StrEnum):
    FLOOD = "flood"
    ATTACK = "attack"
    RUNAWAY = "runaway"
    SNOW = "snow"
    AVALANCHE = "avalanche"
    ICE_STORM = "ice storm"
    FROST = "frost"
    FOG = "fog"
    GALE = "gale"
    FERRY_GALE = "ferry gale"
    FOREST_BAN = "forest ban"
    SEA_MONSTER = "sea monster"
    PIRATES = "pirates"
    SEA_STORM = "sea storm"
    SAND_STORM = "sand storm"
    ERUPTION = "eruption"
    INLAND_STRIKE = "inland strike"
    DOCK_STRIKE = "dock strike"
    JUNGLE_RAID = "jungle raid"
    WILDCAT = "wildcat strike"
    FOREMAN_STRIKE = "foreman strike"
    WIZARDS_STRIKE = "wizards strike"
    ROGUE_MAGIC = "rogue magic"
    RAINBOW = "rainbow bridge"
    TAX = "tax"


class BoardEvent(Struct, frozen=True, omit_defaults=True):
    kind: EventKind
    title: str
    cities: tuple[str, ...] = ()
    seas: tuple[str, ...] = ()
    radius: int = 0  # round the cities, and inland from the seas
    regions: tuple[str, ...] = ()
    underground: bool = False
    rivers: tuple[str, ...] = ()


class KindFacts(NamedTuple):
    title: str  # unless the event has one of its own
    places: tuple[str, ...] = ()  # the fields of `BoardEvent` that say where
    realm: Realm | None = None  # if only one has what it acts on
    once: bool = False  # the rules keep track of one such card only


PLACES = ("cities", "seas", "regions", "underground", "rivers")
_AREA = PLACES[:4]
_DRAGON, _EUROPE = Realm.IRON_DRAGON, Realm.EURORAILS

KINDS = {
    EventKind.FLOOD: KindFacts("Flood", ("rivers",)),
    EventKind.ATTACK: KindFacts("Derailment", _AREA),
    EventKind.RUNAWAY: KindFacts("Runaway Train", _AREA),
    EventKind.SNOW: KindFacts("Snow", _AREA),
    EventKind.AVALANCHE: KindFacts("Avalanches", _AREA),
    EventKind.ICE_STORM: KindFacts("Ice Storm", _AREA),
    EventKind.FROST: KindFacts("Hard Frost", _AREA),
    EventKind.FOG: KindFacts("Fog", _AREA),
    EventKind.GALE: KindFacts("Gale", _AREA),
    EventKind.FERRY_GALE: KindFacts("Great Gale", _AREA, _EUROPE, once=True),
    EventKind.FOREST_BAN: KindFacts("The Forests Close", _AREA),
    EventKind.SEA_MONSTER: KindFacts("Sea Serpent", ("cities",), _DRAGON),
    EventKind.PIRATES: KindFacts("Pirates", realm=_DRAGON),
    EventKind.SEA_STORM: KindFacts("Storms at Sea", realm=_DRAGON, once=True),
    EventKind.SAND_STORM: KindFacts("Sand Storm"),
    EventKind.ERUPTION: KindFacts("Volcanoes Erupt"),
    EventKind.INLAND_STRIKE: KindFacts("Inland Strike"),
    EventKind.DOCK_STRIKE: KindFacts("Dock Strike"),
    EventKind.JUNGLE_RAID: KindFacts("Jungle Raid"),
    EventKind.WILDCAT: KindFacts("Wildcat Strike", realm=_EUROPE, once=True),
    EventKind.FOREMAN_STRIKE: KindFacts("Foreman Strike", realm=_DRAGON),
    EventKind.WIZARDS_STRIKE: KindFacts("Wizards Strike", realm=_DRAGON),
    EventKind.ROGUE_MAGIC: KindFacts("Rogue Magic", realm=_DRAGON),
    EventKind.RAINBOW: KindFacts("Rainbow Bridge", realm=_DRAGON, once=True),
    EventKind.TAX: KindFacts("Tax"),
}


def kinds_of(realm: Realm) -> list[EventKind]:
    return [kind for kind, facts in KINDS.items() if facts.realm in (None, realm)]
