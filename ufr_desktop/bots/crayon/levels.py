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
    routed: int = 2  # the best tours, whose ways it tries to better
    step: float = 0.48  # a milepost run, against 1 spent on track
    backbone_price: float = 0.55  # the share of its price that counts, for track the goal needs anyway
    building: float = 1.0  # how many times its price any new track seems
    hiring: float = 0.6  # the same for fees
    sailing: float = 1.0  # for voyages
    digging: float = 1.0  # and for track and steps underground
    idle_cash: int = 70  # with this much, the next stands in for `backbone_price`
    idle_backbone_price: float = 0.4

    # Choosing a tour
    pace: float = 0.52  # a turn, for each point of speed
    early_track: float = 0.72  # the share of its price that track counts for, at the start of the game
    fee: float = 0.55  # the same for fees. Rivals who use each other's track all finish sooner.
    linking: float = 0.63  # each 1 taken off the cost of joining the major cities
    late_linking: float = 0.9  # the same at the end of the game
    spares: float = 1.1  # how far it counts on spare loads for its fresh cards
    slowness: float = 0.7  # each 1 that it still lacks for the best train
    fresh_card: float = 6.0
    delay: float = 0.06  # each turn before a delivery brings its fresh card
    trust: float = 0.92  # the chance that a tour outlasts a fresh card
    remoteness: float = 0.18  # of ending far from the other cities
    finish: float = 22.0  # of reaching the goal with no further delivery
    reserve: int = 4  # kept for floods and fees
    working_cash: int = 28  # with less than this, the next hand may be beyond its means
    poverty: float = 0.7  # each 1 short of that
    discard_margin: float = -3.5  # the hands that it tries are searched less well than its own
    doubt: float = 2.7  # turns by which one trial hand must differ from its own, to settle the matter
    trial_hands: int = 12  # at most
    free_discards: float = 1.5  # opening rounds that it can spare, since its cash would not fill them
    haul: float = 0.6  # each step by which a spare load would have to be carried
    spur: float = 0.1  # and each 1 of the line that it would need
    tunnels: float = 0.0  # of calling at a city underground, and of having the Orc as foreman
    rent: float = 0.2  # the fees that a line to a city earns, for each time that a rival's cards name it

    # Spending
    upgrade_reserve: int = -3  # over `working_cash`, at the end of the trip
    slot: float = 0.12  # the share of income that a third slot adds
    backbone_lead: float = 4.0  # turns to spare when the major cities are joined

    # Crossing over
    first_ship: int = 55  # ECU aboard. With much less, the new railway can afford only the poorest trips.
    home_cash: int = 20  # what the first ship leaves behind, and half of what a later one does
    load_share: float = 0.3  # of a doubled load's worth, what a ship carries the less in money
    patience: float = 20.0  # turns by which a ship may be put off if no tour sends it
    first_spell: float = 22.0  # of having a spell for it
    full_ship: int = 130  # no later ship waits for more than this
    mature: float = 1.25  # what the railway earns once its track is laid, over the worth of a turn
    youth: float = 80.0  # what it spends until then, on track that the goal does not need
    leisure: float = 26.0  # turns before the end, until which a ship of money can wait
    least_gain: float = 1.5  # turns that it must take off the game
    trades: bool = False  # it keeps spells in both realms, for ships that carry only a load
    doubling: float = 1.0  # how many times its payoff a load from the other realm seems
    urgency: float = 8.5  # each turn that a ship is put off


Level = dict[Realm, CrayonStyle]

_DRAGON = CrayonStyle(
    step=0.75,
    pace=0.62,
    early_track=0.85,
    linking=0.54,
    late_linking=0.75,
    spares=0.8,
    slowness=0.6,
    discard_margin=-5.0,
    haul=0.55,
    upgrade_reserve=1,
    backbone_lead=3.5,
    mature=1.05,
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
        late_linking=0.0,
        spares=0.0,
        routed=0,
        slowness=0.0,
    )
    for realm, style in _HARD.items()
}
_EASY = {realm: replace(style, cards=1, hires_foremen=False, top_level=1) for realm, style in _NORMAL.items()}
LEVELS: dict[str, Level] = {"easy": _EASY, "normal": _NORMAL, "hard": _HARD}

# A person is not told to pay a rival for the sake of a quicker game, or to cut the cash so fine.
COACH: Level = {
    realm: replace(style, fee=0.9, hiring=0.75, first_ship=60, reserve=6) for realm, style in _HARD.items()
}

# What a character changes in its level.
_LEANINGS: dict[str, dict[str, float]] = {
    "builder": {"rent": 1.0, "early_track": 0.55, "hiring": 1.5, "fee": 1.2, "backbone_lead": 15.0},
    "trader": {"trades": True, "doubling": 1.7, "sailing": 0.8},
    "sprinter": {"upgrade_reserve": -20, "slot": 0.05, "fresh_card": 12.0, "delay": 0.5, "pace": 0.66},
    "miner": {"digging": 0.2, "tunnels": 14.0},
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
