"""How well each level plays: what it thinks of, how hard, and what things are worth to it."""

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.bots.characters import CHARACTERS, parts
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed


class CrayonStyle(Struct, frozen=True):
    """Worths are in the realm's money. The defaults are `hard` in EuroRails."""

    # Effort
    cards: int = 3  # demand cards planned together
    beam: int = 12  # tours kept at each size
    discards: bool = True  # a poor hand; otherwise only a useless one goes
    watches_rivals: bool = True
    speculates: bool = True
    hires_foremen: bool = True
    top_level: int = 5  # of locomotive

    # Choosing a way
    step: float = 0.6  # a milepost run, against 1 spent on track
    backbone_price: float = 0.8  # the share of its price that counts, for track the goal needs anyway
    building: float = 1.0  # how many times its price any new track seems
    hiring: float = 0.75  # the same for fees
    sailing: float = 1.0  # for voyages
    digging: float = 1.0  # and for track and steps underground
    idle_cash: int = 70  # with this much, the next two stand in for `backbone_price` and `linking`
    idle_backbone_price: float = 0.5
    idle_linking: float = 0.75

    # Choosing a tour
    pace: float = 0.49  # a turn, for each point of speed
    early_track: float = 0.55  # the share of its price that track counts for, at the start of the game
    linking: float = 0.75  # each 1 taken off the cost of joining the major cities
    fresh_card: float = 6.0
    delay: float = 0.06  # each turn before a delivery brings its fresh card
    trust: float = 0.95  # the chance that a tour outlasts a fresh card
    remoteness: float = 0.11  # of ending far from the other cities
    finish: float = 12.0  # of reaching the goal with no further delivery
    reserve: int = 3  # kept for floods and fees
    working_cash: int = 28  # with less than this, the next hand may be beyond its means
    poverty: float = 0.6  # each 1 short of that
    discard_margin: float = -1.5
    haul: float = 0.7  # each step by which a spare load would have to be carried
    tunnels: float = 0.0  # of calling at a city underground, and of having the Orc as foreman
    rent: float = 0.15  # the fees that a line to a city earns, for each time that a rival's cards name it

    # Spending
    upgrade_reserve: int = -8  # over `working_cash`, at the end of the trip
    slot: float = 0.12  # the share of income that a third slot adds
    backbone_lead: float = 5.0  # turns to spare when the major cities are joined

    # Crossing over
    first_ship: int = 60  # ECU aboard. With much less, the new railway can afford only the poorest trips.
    home_cash: int = 20  # what the first ship leaves behind, and half of what a later one does
    patience: float = 20.0  # turns by which a ship may be put off if no tour sends it
    first_spell: float = 24.0  # of having a spell for it
    full_ship: int = 130  # no later ship waits for more than this
    mature: float = 1.24  # what the railway earns once its track is laid, over the worth of a turn
    youth: float = 80.0  # what it spends until then, on track that the goal does not need
    least_gain: float = 1.5  # turns that it must take off the game
    doubling: float = 1.0  # how many times its payoff a load from the other realm seems
    urgency: float = 7.5  # each turn that a ship is put off


Level = dict[Realm, CrayonStyle]

_DRAGON = CrayonStyle(
    step=0.7,
    pace=0.57,
    early_track=0.75,
    linking=0.7,
    discard_margin=-3.0,  # the hands that it tries are searched less well than its own
    haul=0.85,
    upgrade_reserve=-2,
    mature=1.07,
    youth=60.0,
)
_HARD = {Realm.EURORAILS: CrayonStyle(), Realm.IRON_DRAGON: _DRAGON}
_NORMAL = {
    realm: replace(
        style,
        cards=2,
        beam=2,
        discards=False,
        watches_rivals=False,
        speculates=False,
        top_level=2 if realm is Realm.EURORAILS else 3,
        upgrade_reserve=30,
        backbone_price=1.0,
        linking=0.0,
        idle_backbone_price=1.0,
        idle_linking=0.0,
    )
    for realm, style in _HARD.items()
}
_EASY = {realm: replace(style, cards=1, hires_foremen=False, top_level=1) for realm, style in _NORMAL.items()}
LEVELS: dict[str, Level] = {"easy": _EASY, "normal": _NORMAL, "hard": _HARD}

# What a character changes in its level.
_LEANINGS: dict[str, dict[str, float]] = {
    "builder": {"rent": 1.0, "early_track": 0.55, "hiring": 1.6, "backbone_lead": 15.0},
    "trader": {"doubling": 1.7, "sailing": 0.7},
    "sprinter": {"upgrade_reserve": -20, "slot": 0.05, "fresh_card": 12.0, "delay": 0.5, "pace": 0.62},
    "miner": {"digging": 0.45, "tunnels": 9.0},
}


def level_named(name: str) -> Level:
    """`hard`, or with a character `hard-miner`."""
    strength, key = parts(name)
    if strength not in LEVELS:
        raise BadInput(f"There is no level {name!r}. The levels are {listed(LEVELS)}.")
    if name == strength:
        return LEVELS[strength]
    if key not in CHARACTERS:
        raise BadInput(f"There is no character {key!r}. The characters are {listed(CHARACTERS)}.")
    return {realm: replace(style, **_LEANINGS[key]) for realm, style in LEVELS[strength].items()}
