"""What the table agrees before play: the companies, the goal and the house rules."""

from typing import Any

from msgspec import Struct

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed

MOST_COMPANIES = 6  # UFR-1
COLOURS = ("red", "blue", "green", "orange", "purple", "black")


class Target(Struct, frozen=True):
    """What a company needs in one realm: major cities joined, and cash there."""

    cities: int
    cash: int


# UFR-42. A realm with no target is not in play.
GOALS: dict[str, dict[Realm, Target]] = {
    "ultimate": {Realm.IRON_DRAGON: Target(7, 250), Realm.EURORAILS: Target(7, 250)},
    "conquest": {Realm.IRON_DRAGON: Target(0, 0), Realm.EURORAILS: Target(7, 250)},
    "evening": {Realm.IRON_DRAGON: Target(4, 100), Realm.EURORAILS: Target(4, 100)},
    "iron-dragon": {Realm.IRON_DRAGON: Target(7, 250)},
    "eurorails": {Realm.EURORAILS: Target(7, 250)},
}


class Options(Struct, frozen=True):
    goal: str
    targets: dict[Realm, Target]
    start_gp: int = 60  # ID-2
    start_ecu: int = 50  # ER-4
    events: bool = True
    wee_folk: bool = True
    tournament_rainbow: bool = False
    equal_turns: bool = False
    four_cards_iron_dragon: bool = False
    four_cards_eurorails: bool = False
    borrowing: bool = False
    restart: bool = False
    backtracking: bool = True
    fast_start: bool = False
    fewer_events: bool = False
    fast_trains: bool = False
    no_tax: bool = False
    cash_only: bool = False
    running_start: bool = False
    side_by_side: bool = False

    @classmethod
    def for_goal(cls, goal: str, **changes: Any) -> "Options":
        if goal not in GOALS:
            raise BadInput(f"There is no goal {goal!r}. The goals are {listed(GOALS)}.")
        return cls(**{"goal": goal, "targets": dict(GOALS[goal]), **changes})

    @property
    def realms(self) -> tuple[Realm, ...]:
        """The realms in play, in the order of a turn (UFR-3)."""
        return tuple(realm for realm in Realm if realm in self.targets)

    @property
    def cross_over(self) -> bool:
        return len(self.targets) == 2

    def start_cash(self, realm: Realm) -> int:
        if realm is Realm.IRON_DRAGON:
            return self.start_gp
        return self.start_ecu + (20 if self.fast_start else 0)  # ER-77

    def opening_hand(self, realm: Realm) -> int:
        """ID-81, ER-90."""
        four = self.four_cards_iron_dragon if realm is Realm.IRON_DRAGON else self.four_cards_eurorails
        return 4 if four else 3

    def opening_rounds(self, realm: Realm) -> int:
        """ID-7, ER-8, ER-77."""
        return 3 if realm is Realm.IRON_DRAGON or self.fast_start else 2

    @property
    def realms_dealt(self) -> tuple[Realm, ...]:
        """UFR-2, UFR-49: those in which the companies begin."""
        return self.realms if self.running_start else self.realms[:1]


class HouseRule(Struct, frozen=True):
    """A switch in `Options`, as the table is offered it."""

    field: str
    title: str
    rule: str
    about: str
    goals: tuple[str, ...]  # the goals under which it changes anything

    @property
    def name(self) -> str:
        """As the command line has it."""
        return self.field.replace("_", "-")


_BOTH = ("ultimate", "conquest", "evening")
_DRAGON = (*_BOTH, "iron-dragon")
_EUROPE = (*_BOTH, "eurorails")
_ALL = tuple(GOALS)

# fmt: off
HOUSE_RULES = (
    HouseRule("events", "Events", "ID-63", "Floods, strikes and storms are in the decks.", _ALL),
    HouseRule("wee_folk", "Three Wee Folk", "UFR-17",
              "Two more Wee Folk foremen join the deck. When off, there is none.", _BOTH),
    HouseRule("tournament_rainbow", "Tournament Rainbow Bridge", "ID-79",
              "Wizards Strike ends the bridge until its card is drawn again.", _DRAGON),
    HouseRule("equal_turns", "Equal turns", "ID-80",
              "The round is finished, and the richest qualifier wins.", ("iron-dragon",)),
    HouseRule("four_cards_iron_dragon", "Four-card start in Iron Dragon", "ID-81",
              "Draw four demand cards and discard one before building.", _DRAGON),
    HouseRule("four_cards_eurorails", "Four-card start in EuroRails", "ER-90",
              "Draw four demand cards and discard one before building.", _EUROPE),
    HouseRule("borrowing", "Borrowing", "ER-73",
              "Borrow up to 20 for track or fees, in either realm, and pay back double from payoffs.", _ALL),
    HouseRule("restart", "Restart", "ER-75",
              "Give up everything and begin again. With two realms, in Iron Dragon only.", _ALL),
    HouseRule("backtracking", "Backtracking", "ER-76",
              "In EuroRails a train may spend a turn to turn round anywhere.", _EUROPE),
    HouseRule("fast_start", "Fast start", "ER-77",
              "20M more starting cash and a third building round.", ("eurorails",)),
    HouseRule("fewer_events", "Fewer events", "ER-77",
              "EuroRails events met in an opening hand leave the game.", _EUROPE),
    HouseRule("fast_trains", "Fast trains", "ER-77", "EuroRails trains run at 12 and 16.", _EUROPE),
    HouseRule("no_tax", "No profits tax", "ER-77", "The EuroRails tax card does nothing.", _EUROPE),
    HouseRule("cash_only", "Cash alone wins", "ER-77", "EuroRails asks for no joined cities.", _EUROPE),
    HouseRule("running_start", "Running start", "UFR-49",
              "Every company begins in both realms. To win, it must also deliver one load across.", _BOTH),
    HouseRule("side_by_side", "Side by side", "UFR-51",
              "A company's two plays run at the same time, one for each partner.", _BOTH),
)
# fmt: on

# Each preset lists its changes from the defaults.
PRESETS: dict[str, dict[str, bool]] = {
    "Standard": {},
    "Tournament": dict.fromkeys(
        ("tournament_rainbow", "equal_turns", "four_cards_iron_dragon", "four_cards_eurorails"), True
    ),
    "Friendly": dict.fromkeys(
        ("borrowing", "restart", "four_cards_iron_dragon", "four_cards_eurorails"), True
    ),
    "Fast": dict.fromkeys(("fast_start", "fewer_events", "fast_trains", "no_tax"), True),
    "Fair weather": {"events": False},
    "Club night": {"running_start": True, "side_by_side": True},
}


class Entrant(Struct, frozen=True):
    name: str
    colour: str


class CrayonSetup(Struct, frozen=True):
    companies: tuple[Entrant, ...]
    options: Options
    seed: int

    @classmethod
    def of(cls, companies: int, options: Options, seed: int) -> "CrayonSetup":
        """Companies named after their colours."""
        require_company_count(companies)
        return cls(tuple(Entrant(colour.title(), colour) for colour in COLOURS[:companies]), options, seed)


def require_company_count(companies: int) -> None:
    """UFR-1."""
    if not 1 <= companies <= MOST_COMPANIES:
        raise BadInput(f"A game has 1 to {MOST_COMPANIES} companies, not {companies} (UFR-1).")
