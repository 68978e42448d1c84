"""The state of a game. Saves hold it field by field, so add fields with defaults and rename none."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Post, Section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import Options

NOBODY = -1  # the owner of track that a restart left standing (ER-75)

Card = int  # a demand card's number, or an event card's number negated


class Purse(StrEnum):
    """UFR-6."""

    GP = "gp"
    ECU_IRON_DRAGON = "ecu-iron-dragon"
    ECU_SHIP = "ecu-ship"
    ECU_EURORAILS = "ecu-eurorails"


SPENDING = {Realm.IRON_DRAGON: Purse.GP, Realm.EURORAILS: Purse.ECU_EURORAILS}
ECU = {Realm.IRON_DRAGON: Purse.ECU_IRON_DRAGON, Realm.EURORAILS: Purse.ECU_EURORAILS}


class Load(Struct, frozen=True, order=True):
    good: str  # as its own realm names it
    home: Realm  # UFR-13


class Train(Struct, frozen=True):
    kind: str
    at: Post | None = None  # None until it is placed
    came_from: Post | None = None  # its heading
    last_city: Post | None = None  # ID-69
    loads: tuple[Load, ...] = ()
    spells: int = 0
    aboard: str | None = None  # the ship that carries it (ID-46)
    slow_start: bool = False  # UFR-25


class Railway(Struct, frozen=True):
    """A company in one realm."""

    train: Train
    hand: tuple[Card, ...] = ()
    lost_turns: int = 0
    ferries: tuple[str, ...] = ()
    debt: int = 0  # ER-73


class CrossingStage(StrEnum):
    """A cross-over, in the order that it happens. The same stages serve both directions."""

    HIRED = "hired"  # until the manifest is fixed
    LOADING = "loading"
    READY = "ready"  # kept in port by a storm
    SAILING = "sailing"  # on the Iron Dragon board
    LANE = "lane"
    LANDED = "landed"  # waiting for the train
    UNLOADING = "unloading"
    MET = "met"  # sails away when the turn ends


class Crossing(Struct, frozen=True):
    """A cross-over ship. Its ECU are the company's `ecu-ship` purse."""

    ship: str
    origin: Realm
    port: Post  # where it was hired
    stage: CrossingStage
    since: int  # the round in which the stage began
    ready: int = 0  # the round in which it was ready to cast off
    cast_off: int = 0  # the round in which it did
    at: Post | None = None  # on the Iron Dragon board
    corner: str | None = None
    destination: Post | None = None  # the declared ferry port or, homebound, the port where it landed
    dice: tuple[int, ...] = ()
    travelled: int = 0  # posts of the lane
    load: Load | None = None  # while loading, this is still on the train (UFR-23)
    spells: int = 0
    lost_phases: int = 0

    @property
    def outbound(self) -> bool:
        return self.origin is Realm.IRON_DRAGON

    @property
    def bound_for(self) -> Realm:
        return self.origin.other

    @property
    def ferry_port(self) -> Post | None:
        return self.destination if self.outbound else self.port

    @property
    def cargo(self) -> Load | None:
        """The load that is really aboard."""
        return None if self.stage is CrossingStage.LOADING else self.load

    @property
    def lies_in(self) -> Realm | None:
        """The realm at whose port it lies, before casting off or after landing."""
        if self.stage in (CrossingStage.HIRED, CrossingStage.LOADING, CrossingStage.READY):
            return self.origin
        return None if self.stage in (CrossingStage.SAILING, CrossingStage.LANE) else self.bound_for


class Duty(Struct, frozen=True):
    """The line that a first landfall owes (UFR-39). It reserves a place on the ferry (UFR-40)."""

    ferry: str
    overdue: bool = False  # UFR-41


class Company(Struct, frozen=True):
    name: str
    colour: str
    purses: dict[Purse, int]
    railways: dict[Realm, Railway] = {}
    foreman: str | None = None
    crossing: Crossing | None = None
    duty: Duty | None = None
    resigned: bool = False
    delivered_across: bool = False  # UFR-50


class ActiveEvent(Struct, frozen=True):
    number: int
    drawer: int
    until: int  # it ends with the drawer's play in this round


class Washout(Struct, frozen=True):
    """An erased section that only its owner may rebuild (ID-24, ER-63)."""

    owner: int
    until: int  # through the owner's play in this round


class RealmState(Struct, frozen=True):
    """What lies on and beside one board."""

    supply: dict[str, int]
    track: dict[Section, int] = {}
    washouts: dict[Section, Washout] = {}
    events: tuple[ActiveEvent, ...] = ()
    discards: tuple[Card, ...] = ()
    aside: tuple[Card, ...] = ()  # out of the deck (ID-61, ER-77)
    rainbow: bool = False
    cash_public: bool = False
    free_ferries: tuple[str, ...] = ()  # left running by a restart (ER-75)


class PlayPhase(StrEnum):
    OPERATE = "operate"
    BUILD = "build"
    EXCHANGE = "exchange"


class Play(Struct, frozen=True):
    """A company's turn in one realm, so far."""

    company: int
    realm: Realm
    phase: PlayPhase
    steps: int  # left to move
    halved: bool = False
    lost: bool = False
    begun: bool = False  # too late for what takes the whole turn
    moved: bool = False
    halted: str = ""  # the rule that ended its movement
    drew_ship: bool = False
    paid: tuple[int, ...] = ()  # the rivals whose track is paid for
    bribed_moving: bool = False
    bribed_building: bool = False
    spent: int = 0  # of the 20
    city_starts: int = 0  # sections built outward from major cities
    standstill: bool = False  # UFR-47; noted here because a seat cannot see its rivals' cash
    alongside: bool = False  # UFR-51: it began together with the company's other play


class TaskKind(StrEnum):
    """A task is a question for a company or, from `DEAL_FOREMEN` on, a chore that the rules do unasked."""

    PLAY = "play"
    DRAFT = "draft"  # keep one of `cards` as foreman, or none
    FOREMAN = "foreman"  # keep the foreman in `cards`, or the present one
    SPARE_CARD = "spare card"
    SHIP_OFFER = "ship offer"  # accept one of `cards`, or refuse
    MANIFEST = "manifest"
    LOSE_LOAD = "lose load"
    SHELTER = "shelter"  # one of `posts`
    SAIL = "sail"
    DESTINATION = "destination"
    CORNER = "corner"
    WAITING = "waiting"  # keep a landed ship waiting, or dismiss it
    KEEP_TRACK = "keep track"  # what stays of the track of the company in play, which restarts

    DEAL_FOREMEN = "deal foremen"
    REFILL = "refill"
    OFFER_TRACK = "offer track"
    CLEAR_TRACK = "clear track"
    BEGIN_PLAY = "begin play"
    CLOSE_PLAY = "close play"
    SHIP_PHASE = "ship phase"
    END_TURN = "end turn"


class Task(Struct, frozen=True, omit_defaults=True):
    kind: TaskKind
    company: int
    realm: Realm  # whose partner decides (UFR-5)
    cards: tuple[str, ...] = ()
    posts: tuple[Post, ...] = ()
    train: bool = False  # it concerns the train
    ship: bool = False  # it concerns a cross-over ship
    why: str = ""  # the cause, in words


class Strand(Struct, frozen=True):
    """UFR-51: the second of two plays that run side by side."""

    realm: Realm
    agenda: tuple[Task, ...]
    play: Play | None = None


class PublicState(Struct, frozen=True):
    """Everything but the order of the decks and the seeds."""

    options: Options
    companies: tuple[Company, ...]
    lands: dict[Realm, RealmState]
    order: tuple[int, ...] = ()  # the companies by seat
    round: int = 0
    turn: int = 0  # company turns begun
    agenda: tuple[Task, ...] = ()  # what is still to do in this turn, the pending decision first
    play: Play | None = None
    deals: int = 0  # of the foreman draft
    foreman_discards: tuple[str, ...] = ()
    ship_discards: tuple[str, ...] = ()
    qualified: tuple[int, ...] = ()
    ties: int = 0  # each raises the cash targets
    finished: bool = False
    winner: int | None = None
    beside: Strand | None = None

    def facing(self, realm: Realm) -> "PublicState":
        """The same position, with that realm's agenda and play in front if they were `beside`."""
        beside = self.beside
        if beside is None or beside.realm is not realm:
            return self
        behind = Strand(realm.other, self.agenda, self.play)
        return replace(self, agenda=beside.agenda, play=beside.play, beside=behind)
