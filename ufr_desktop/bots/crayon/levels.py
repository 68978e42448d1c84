"""How well each level plays: what it thinks of, how hard, and what things are worth to it."""

from collections.abc import Mapping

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
    beam: int = 20  # tours kept at each size
    discards: bool = True  # a poor hand; otherwise only a useless one goes
    watches_rivals: bool = True
    speculates: bool = True
    hires_foremen: bool = True
    top_level: int = 5  # of locomotive

    # Choosing a way
    routed: int = 2  # the best tours, whose ways it tries to better
    step: float = 0.47  # a milepost run, against 1 spent on track
    backbone_price: float = 0.55  # the share of its price that counts, for track the goal needs anyway
    building: float = 1.0  # how many times its price any new track seems
    hiring: float = 0.6  # the same for fees
    sailing: float = 1.0  # for voyages
    digging: float = 1.0  # and for track and steps underground
    idle_cash: int = 70  # with this much, the next stands in for `backbone_price`
    idle_backbone_price: float = 0.4

    # Choosing a tour
    pace: float = 0.51  # a turn, for each point of speed
    early_track: float = 0.72  # the share of its price that track counts for, at the start of the game
    fee: float = 0.55  # the same for fees. Rivals who use each other's track all finish sooner.
    linking: float = 0.55  # each 1 taken off the cost of joining the major cities
    late_linking: float = 0.9  # the same at the end of the game
    spares: float = 1.6  # how far it counts on spare loads for its fresh cards
    slowness: float = 0.55  # each 1 that it still lacks for the best train
    fresh_card: float = 6.5
    delay: float = 0.06  # each turn before a delivery brings its fresh card
    trust: float = 0.92  # the chance that a tour outlasts a fresh card
    remoteness: float = 0.18  # of ending far from the other cities
    finish: float = 42.0  # of reaching the goal with no further delivery
    last_pace: float = 1.45  # how many times its usual worth a turn of that tour has
    reserve: int = 5  # kept for floods and fees
    working_cash: int = 28  # with less than this, the next hand may be beyond its means
    poverty: float = 0.7  # each 1 short of that
    discard_margin: float = -3.0  # the hands that it tries are searched less well than its own
    doubt: float = 2.7  # turns by which one trial hand must differ from its own, to settle the matter
    trial_hands: int = 16  # at most
    free_discards: float = 1.5  # opening rounds that it can spare, since its cash would not fill them
    haul: float = 0.48  # each step by which a spare load would have to be carried
    spur: float = 0.28  # and each 1 of the line that it would need
    anyway: float = 0.35  # and each 1 that its card would have brought without it
    calls: int = 4  # cities off the way, at which it tries calling for one
    tunnels: float = 0.0  # of calling at a city underground, and of having the Orc as foreman
    rent: float = 0.2  # the fees that a line to a city earns, for each time that a rival's cards name it

    # Spending
    upgrade_reserve: int = 0  # over `working_cash`, at the end of the trip
    slot: float = 0.11  # the share of income that a third slot adds
    backbone_lead: float = 5.5  # turns to spare when the major cities are joined

    # Crossing over
    first_ship: int = 65  # ECU aboard. With much less, the new railway can afford only the poorest trips.
    home_cash: int = 22  # what the first ship leaves behind, and half of what a later one does
    cards_seen: float = 7.0  # by the other railway, while a load that no card asked for is still aboard
    load_share: float = 0.45  # of a doubled load's worth, what a ship carries the less in money
    patience: float = 20.0  # turns by which a ship may be put off if no tour sends it
    first_spell: float = 26.0  # of having a spell for it
    full_ship: int = 130  # no later ship waits for more than this
    mature: float = 1.27  # what the railway earns once its track is laid, over the worth of a turn
    youth: float = 80.0  # what it spends until then, on track that the goal does not need
    overbuilt: float = 0.0  # and the share by which the track that it does need comes out dearer
    leisure: float = 30.0  # turns before the end, until which a ship of money can wait
    margin: int = 2  # over the money that evens the railways out: the slower one is the worse to wait for
    starved: float = 2.0  # times `working_cash`, under which a railway with a fast train wants a ship soon
    least_gain: float = 2.2  # turns that it must take off the game
    last_ship: float = 12.0  # turns before the end, after which a load would come too late
    least_load: float = 60.0  # the worth of one that has a ship to itself
    trades: bool = False  # it keeps spells, cards and a slot ready, for ships that carry only a load
    eagerness: float = 3.0  # each turn that such a ship is put off
    doubling: float = 1.0  # how many times its payoff a load from the other realm seems
    urgency: float = 6.5  # each turn that a ship is put off


Level = dict[Realm, CrayonStyle]

_DRAGON = CrayonStyle(
    beam=14,
    step=0.97,
    pace=0.71,
    early_track=0.97,
    linking=0.54,
    late_linking=0.75,
    spares=2.0,
    remoteness=0.26,
    hiring=0.5,
    poverty=0.85,
    anyway=0.5,
    fresh_card=9.0,
    delay=0.3,
    free_discards=1.8,
    slowness=0.6,
    discard_margin=-6.5,
    finish=44.0,
    last_pace=1.3,
    slot=0.13,
    upgrade_reserve=1,
    mature=1.04,
    overbuilt=0.5,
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
    realm: replace(style, fee=0.9, hiring=0.75, first_ship=70, reserve=6, calls=0)
    for realm, style in _HARD.items()
}

# What a character changes in its level.
_LEANINGS: dict[str, dict[str, float]] = {
    "builder": {"rent": 1.0, "early_track": 0.55, "hiring": 1.5, "fee": 1.2, "backbone_lead": 15.0},
    "trader": {
        "trades": True,
        "doubling": 2.0,
        "eagerness": 10.0,
        "cards_seen": 13.0,
        "last_ship": 16.0,
        "least_load": 40.0,
        "first_ship": 38,
        "patience": 14.0,
        "margin": 25,
        "eurorails.slot": 0.22,
        "hiring": 1.0,
        "fee": 1.0,
    },
    "sprinter": {"upgrade_reserve": -20, "slot": 0.05, "fresh_card": 14.0, "delay": 0.9},
    "miner": {"digging": 0.2, "tunnels": 14.0},
}


def changed(level: Level, changes: Mapping[str, float]) -> Level:
    """A weight's name may begin with a realm, as in `eurorails.pace`."""
    for name, value in changes.items():
        only, _, weight = name.rpartition(".")
        level = {
            realm: replace(style, **{weight: value}) if only in ("", realm) else style
            for realm, style in level.items()
        }
    return level


def level_named(name: str) -> Level:
    """`hard`, or with a character `hard-miner`."""
    strength, key = parts(name)
    if strength not in LEVELS:
        raise BadInput(f"There is no level {name!r}. The levels are {listed(LEVELS)}.")
    if name == strength:
        return LEVELS[strength]
    if key not in CHARACTERS:
        raise BadInput(f"There is no character {key!r}. The characters are {listed(CHARACTERS)}.")
    return changed(LEVELS[strength], _LEANINGS[key])
