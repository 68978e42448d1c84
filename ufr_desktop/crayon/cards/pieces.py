"""The cards that are not demands or events: trains, foremen and ships."""

from msgspec import Struct

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import Options
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import Company


class Locomotive(Struct, frozen=True):
    name: str
    level: int  # an upgrade goes to any type of the next level
    slots: int
    speed: int
    cards: int | None = None  # None: it never runs out


def _by_name(*locomotives: Locomotive) -> dict[str, Locomotive]:
    return {locomotive.name: locomotive for locomotive in locomotives}


LOCOMOTIVES = {
    Realm.IRON_DRAGON: _by_name(  # ID-37
        Locomotive("Teapot", 1, 2, 10, 6),
        Locomotive("Sardar", 2, 3, 10, 3),
        Locomotive("Salamander", 2, 2, 12, 3),
        Locomotive("Fire Drake", 3, 3, 12, 3),
        Locomotive("White Dragon", 3, 2, 14, 3),
        Locomotive("Black Dragon", 4, 3, 14, 3),
        Locomotive("Red Dragon", 4, 2, 16, 3),
        Locomotive("Iron Dragon", 5, 3, 16, 6),
    ),
    Realm.EURORAILS: _by_name(  # ER-15
        Locomotive("Freight", 1, 2, 9),
        Locomotive("Fast Freight", 2, 2, 12),
        Locomotive("Heavy Freight", 2, 3, 9),
        Locomotive("Superfreight", 3, 3, 12),
    ),
}
FIRST_TRAIN = {Realm.IRON_DRAGON: "Teapot", Realm.EURORAILS: "Freight"}
UPGRADE_PRICE = {Realm.IRON_DRAGON: 10, Realm.EURORAILS: 20}  # ID-38, ER-15
_FAST_SPEEDS = {9: 12, 12: 16}  # ER-77


def train_speed(options: Options, realm: Realm, kind: str) -> int:
    speed = LOCOMOTIVES[realm][kind].speed
    return _FAST_SPEEDS[speed] if options.fast_trains and realm is Realm.EURORAILS else speed


def half(steps: int) -> int:
    """ID-65, ER-34: half rate rounds up."""
    return (steps + 1) // 2


# ID-41
FOREMEN = {
    "Carras": Race.CATMAN,
    "Cynnrr": Race.CATMAN,
    "Dingur Knorsen": Race.DWARF,
    "Orrik Ironfist": Race.DWARF,
    "Ragnor Rockjaw": Race.DWARF,
    "Gaelwyth Grae": Race.ELF,
    "Persy Browne": Race.ELF,
    "Steffan": Race.ELF,
    "Denzel Halbezch": Race.HUMAN,
    "Groc": Race.HUMAN,
    "Kudamram": Race.ORC,
    "Urk Harakn": Race.TROLL,
    "Wellpole Wyndle": Race.WEE_FOLK,
    "Tansy Tiller": Race.WEE_FOLK,
    "Pipkin Bowline": Race.WEE_FOLK,
}
_ADDED_WEE_FOLK = ("Tansy Tiller", "Pipkin Bowline")
TALENTS = {
    Race.CATMAN: "Jungle costs 1.",
    Race.DWARF: "Mountains cost 1.",
    Race.ELF: "Forest costs 1.",
    Race.HUMAN: "Rivers are free and inlets add only 1.",
    Race.ORC: "Pays no bribes, and collects everyone else's.",
    Race.TROLL: "Rock costs 2 and no bribes are due, but builds only underground.",
    Race.WEE_FOLK: "Picks from three ships, and boards free.",
}


def foreman_deck(options: Options) -> list[str]:
    """UFR-17: with two realms there are three Wee Folk or none."""
    if not options.cross_over:
        return [name for name in FOREMEN if name not in _ADDED_WEE_FOLK]
    return [name for name, race in FOREMEN.items() if options.wee_folk or race is not Race.WEE_FOLK]


def race_of(company: Company) -> Race | None:
    return None if company.foreman is None else FOREMEN[company.foreman]


def builders(company: Company, realm: Realm) -> Race | None:
    """UFR-11: a foreman builds in Iron Dragon only."""
    return race_of(company) if realm is Realm.IRON_DRAGON else None


class Ship(Struct, frozen=True):
    speed: int
    boarding: int


# ID-45
SHIPS = {
    "Parekis Packet": Ship(8, 1),
    "Serpent": Ship(8, 1),
    "Far Horizon": Ship(9, 1),
    "Seahawk": Ship(9, 1),
    "Eastern Star": Ship(10, 2),
    "Hyperion": Ship(10, 2),
    "Old Mormoth": Ship(10, 2),
    "Fourth Emperor": Ship(11, 2),
    "Mother Bren": Ship(11, 2),
    "Royal Sovereign": Ship(12, 3),
    "Vulture": Ship(12, 3),
    "Feathermoth": Ship(13, 3),
    "Golden Sprite": Ship(13, 3),
}
