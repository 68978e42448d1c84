"""The whole of a game of 18DE. Nothing is hidden (DE-1), so the state is also every seat's view.

Players are seat numbers, companies and privates their short ids, and trains ids such as `2+-1`.
No rule depends on the order of a dict.
"""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from ufr_desktop.de18.components import FIRST_SOUND_CELL, LOANS, PHASES, PRICES, Phase

Edition = Literal["draft", "online"]
EDITIONS: tuple[Edition, ...] = ("draft", "online")
RoundKind = Literal["Draft", "PA", "SR", "OR", "MR", "AR"]
SaleKind = Literal["friendly", "acquisition", "liquidation"]
Ending = Literal["final_phase", "bankrupt", "stopped"]


class Step(StrEnum):
    """Where a round stands. A step that asks something is also that decision's kind."""

    DRAFT = "draft"
    CHOOSE_PRIVATE = "choose_private"
    PRIVATE_BID = "private_bid"
    STOCK = "stock"
    HOME = "home"
    COMPANY_BID = "company_bid"
    SIZE = "size"
    PAY_WITH_PRIVATES = "pay_with_privates"
    TRACK = "track"
    RESTATION = "restation"
    STATION = "station"
    RUN = "run"
    DIVIDEND = "dividend"
    TRAINS = "trains"
    TRAIN_CONSENT = "train_consent"
    LOANS = "loans"
    MERGER = "merger"
    MERGER_CONSENT = "merger_consent"
    DEALING = "dealing"
    MERGER_LOANS = "merger_loans"
    OFFER = "offer"
    SALE_BID = "sale_bid"
    BUYER = "buyer"
    BUYER_LOANS = "buyer_loans"
    BUYER_REPAYS = "buyer_repays"
    LIFT = "lift"
    CRISIS = "crisis"
    DISCARD = "discard"
    # These never ask.
    FOUNDED = "founded"
    NEXT_OPERATOR = "next_operator"
    INTEREST = "interest"
    TRAIN_CHECK = "train_check"
    NEXT_MERGER = "next_merger"
    NEXT_SALE = "next_sale"
    NEXT_ROUND = "next_round"


class De18Setup(Struct, frozen=True):
    players: tuple[str, ...]  # in seating order
    edition: Edition = "draft"
    modern_trains: bool = False
    seed: int = 0  # the rules have no chance; it gives computer players their tastes


class Stop(NamedTuple):
    """A city or off-board area: its hex and its number there (DE-91)."""

    hex: str
    city: int = 0


class Route(Struct, frozen=True):
    train: str
    hexes: tuple[str, ...]  # every hex from one end to the other, which fixes the track and the stops


class Laid(Struct, frozen=True):
    tile: str
    rotation: int
    mine: bool = False


class Player(Struct, frozen=True):
    name: str
    cash: int
    privates: tuple[str, ...] = ()
    bankrupt: bool = False


class De18Company(Struct, frozen=True):
    id: str
    president: int  # after that player's bankruptcy, its last president
    cash: int
    cell: int
    size: int
    held: tuple[int, ...]  # shares, by seat
    market: int = 0
    loans: int = 0
    trains: tuple[str, ...] = ()
    stations: tuple[Stop, ...] = ()
    spare: int = 0
    privates: tuple[str, ...] = ()
    stations_due: int = 0  # still to be bought (DE-29)
    operated: bool = False  # it has had a dividend step (DE-22)

    @property
    def price(self) -> int:
        return PRICES[self.cell]

    @property
    def treasury(self) -> int:
        return self.size - sum(self.held) - self.market

    @property
    def sound(self) -> bool:
        return self.cell >= FIRST_SOUND_CELL

    @property
    def liquidated(self) -> bool:
        return self.cell == 0


class Round(Struct, frozen=True):
    kind: RoundKind
    turn: int = 0
    part: int = 0

    def __str__(self) -> str:
        if self.part:
            return f"{self.kind} {self.turn}.{self.part}"
        return f"{self.kind} {self.turn}" if self.turn else self.kind


class Question(Struct, frozen=True):
    kind: Step
    player: int
    company: str = ""  # set when the player answers for a company


class Privates(Struct, frozen=True):
    """The privates on the table before the first stock round."""

    unsold: tuple[str, ...] = ()
    fund: int = 0  # the subsidy (DE-10)
    chips: int = 0  # dollars on each of them (DE-98)


class Turns(Struct, frozen=True):
    """Players taking turns clockwise: for the privates, or in a stock round."""

    seat: int = 0
    passed: tuple[int, ...] = ()
    last_to_act: int | None = None
    sold: tuple[tuple[int, str], ...] = ()  # who has sold what in this stock round
    begun: bool = False  # this turn has had an action
    company: str = ""  # the company that this turn is used for (DE-31)
    bought_back: bool = False


class Auction(Struct, frozen=True):
    lot: str = ""  # a private, a charter or a company for sale; "" between auctions
    bidders: tuple[int, ...] = ()  # those still in; the first is asked
    leader: int | None = None
    price: int = 0
    home: Stop | None = None  # of a new company


class Operation(Struct, frozen=True):
    """What the acting company has done in its operating turn."""

    laid: tuple[str, ...] = ()
    upgraded: bool = False
    lifted: tuple[str, ...] = ()  # owners of the stations to put back on the last hex laid (DE-53)
    routes: tuple[Route, ...] = ()
    revenue: int = 0
    borrowed: bool = False  # in step 7


class Proposal(Struct, frozen=True):
    """What the acting company has asked of another president (DE-44, DE-66)."""

    company: str = ""
    train: str = ""
    price: int = 0
    declined: tuple[str, ...] = ()  # companies that have said no in this turn


class Mergers(Struct, frozen=True):
    cells: dict[str, int] = {}  # as the merger round began (DE-74)
    grown: tuple[str, ...] = ()  # converted or merged in this round
    converted: bool = False  # the acting company converted and did not merge
    dealt: tuple[int, ...] = ()  # players finished with its shares (DE-68)


class Sale(Struct, frozen=True):
    """The sale of the acting company in an acquisition round."""

    kind: SaleKind = "friendly"
    cash_aside: int = 0  # DE-75
    loans_aside: int = 0
    buyer: str = ""
    inherited: int = 0  # loans not yet repaid (DE-79)


class De18State(Struct, frozen=True):
    setup: De18Setup
    players: tuple[Player, ...]
    round: Round
    step: Step
    question: Question | None = None  # None once the game is over
    handovers: int = 0  # how often the question has passed to another player
    priority: int = 0
    phase: str = "2"
    companies: dict[str, De18Company] = {}
    order: tuple[str, ...] = ()  # price order (DE-18)
    tiles: dict[str, Laid] = {}  # by hex
    bridges: tuple[str, ...] = ()
    mines_laid: dict[str, int] = {}  # by private
    border_tiles: dict[str, str] = {}  # "W" or "E", to the hex that it lies on
    open_border_tiles: tuple[str, ...] = ()  # those that any company may place (DE-107)
    trains_issued: int = 0  # bought from the bank or exported
    pool: tuple[str, ...] = ()
    loans_left: int = LOANS
    rate: int = 5  # interest per loan, as fixed for the latest operating round
    acting: str = ""  # the company whose turn it is, or that is for sale
    queue: tuple[str, ...] = ()  # companies still to come in this round
    privates: Privates = Privates()
    turns: Turns = Turns()
    auction: Auction = Auction()
    operation: Operation = Operation()
    proposal: Proposal = Proposal()
    mergers: Mergers = Mergers()
    sale: Sale = Sale()
    first_debtor: int = 0  # where the search for a cash crisis starts (DE-84)
    last_round: Round | None = None  # set by the first 8-train (DE-87)
    ending: Ending | None = None

    @property
    def company(self) -> De18Company:
        """The acting company."""
        return self.companies[self.acting]

    @property
    def era(self) -> Phase:
        """What the phase allows."""
        return PHASES[self.phase]

    def in_price_order(self) -> list[De18Company]:
        return [self.companies[company] for company in self.order]

    def clockwise(self, first: int) -> list[int]:
        """The seats that are not bankrupt, from `first` inclusive."""
        count = len(self.players)
        seats = (seat % count for seat in range(first, first + count))
        return [seat for seat in seats if not self.players[seat].bankrupt]

    def after(self, seat: int) -> int:
        return self.clockwise(seat + 1)[0]

    def name(self, seat: int) -> str:
        return self.players[seat].name
