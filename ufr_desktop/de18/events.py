"""What happens in a game of 18DE."""

from msgspec import Struct

from ufr_desktop.core.events import Event
from ufr_desktop.de18.actions import Payout, Source
from ufr_desktop.de18.state import Ending, Stop


class RouteRun(Struct, frozen=True):
    train: str
    hexes: tuple[str, ...]
    revenue: int


# Any round


class RoundBegan(Event, frozen=True, tag="round"):
    worth: tuple[int, ...]


class Passed(Event, frozen=True, tag="pass"):
    """A player or a company lets its chance go."""


class AuctionOpened(Event, frozen=True, tag="auction"):
    lot: str
    amount: int


class BidMade(Event, frozen=True, tag="bid"):
    lot: str
    amount: int


class PriceMoved(Event, frozen=True, tag="price"):
    cell: int
    price: int


class LoanTaken(Event, frozen=True, tag="loan"):
    amount: int


class LoanRepaid(Event, frozen=True, tag="repayment"):
    amount: int


class Proposed(Event, frozen=True, tag="proposal"):
    company: str
    train: str | None = None
    price: int | None = None


class Consented(Event, frozen=True, tag="consent"):
    """To the proposal just made."""


class Declined(Event, frozen=True, tag="declined"):
    """The proposal just made."""


class PhaseBegan(Event, frozen=True, tag="phase"):
    phase: str


class LastRoundSet(Event, frozen=True, tag="last_turn"):
    """The end of the game is in sight."""


class WentBankrupt(Event, frozen=True, tag="bankrupt"):
    debt: int


class GameEnded(Event, frozen=True, tag="game_over"):
    ending: Ending
    winners: tuple[str, ...]
    worth: tuple[int, ...]


# Privates


class ChipsAdded(Event, frozen=True, tag="chips"):
    chips: int


class PrivateBought(Event, frozen=True, tag="private_bought"):
    private: str
    amount: int


class PrivatesRemoved(Event, frozen=True, tag="privates_removed"):
    """Nobody bought them."""


class PrivatePaidIn(Event, frozen=True, tag="private_paid"):
    company: str
    private: str
    amount: int


class PrivateClosed(Event, frozen=True, tag="private_closed"):
    private: str


class BorderTileFreed(Event, frozen=True, tag="border_tile_open"):
    tile: str


class BorderTilePlaced(Event, frozen=True, tag="border_tile"):
    hex: str
    tile: str


class BridgeBuilt(Event, frozen=True, tag="bridge"):
    hex: str


class EngineersPaid(Event, frozen=True, tag="engineers"):
    amount: int


class MailPaid(Event, frozen=True, tag="mail"):
    amount: int


# Stock rounds


class CompanyFounded(Event, frozen=True, tag="founded"):
    company: str
    amount: int
    price: int


class SizeChosen(Event, frozen=True, tag="size"):
    size: int


class StationsBought(Event, frozen=True, tag="stations_bought"):
    count: int
    amount: int


class ShareBought(Event, frozen=True, tag="share_bought"):
    company: str
    source: Source
    amount: int


class SharesSold(Event, frozen=True, tag="shares_sold"):
    company: str
    count: int
    amount: int


class SharesBoughtBack(Event, frozen=True, tag="buy_back"):
    count: int
    amount: int


class PresidentChanged(Event, frozen=True, tag="president"):
    company: str


# Operating rounds


class InterestRateSet(Event, frozen=True, tag="rate"):
    rate: int


class OperatingTurnBegan(Event, frozen=True, tag="turn"):
    """The actor is the company."""


class TileLaid(Event, frozen=True, tag="tile"):
    hex: str
    tile: str
    rotation: int
    amount: int


class StationPlaced(Event, frozen=True, tag="station"):
    stop: Stop


class TrainsRan(Event, frozen=True, tag="run"):
    revenue: int
    routes: tuple[RouteRun, ...]


class DividendDeclared(Event, frozen=True, tag="dividend"):
    revenue: int
    kind: Payout
    to_company: int
    to_players: tuple[int, ...]


class TrainBought(Event, frozen=True, tag="train_bought"):
    train: str
    source: str
    amount: int


class NoTrainAffordable(Event, frozen=True, tag="no_train_affordable"):
    buying_power: int


class TrainDiscarded(Event, frozen=True, tag="discard"):
    train: str


class TrainsRusted(Event, frozen=True, tag="rust"):
    trains: tuple[str, ...]


class TrainsExported(Event, frozen=True, tag="export"):
    train: str
    count: int


class InterestPaid(Event, frozen=True, kw_only=True, tag="interest"):
    company: str | None = None  # given where its president pays
    amount: int


class Liquidated(Event, frozen=True, tag="liquidated"):
    rule: str
    why: str


# Merger and acquisition rounds


class Converted(Event, frozen=True, tag="converted"):
    size: int


class Merged(Event, frozen=True, tag="merged"):
    partner: str
    size: int
    price: int
    payment: int


class MergerPaid(Event, frozen=True, tag="merger_payment"):
    company: str
    amount: int


class StationLifted(Event, frozen=True, tag="station_lifted"):
    stop: Stop


class PutUpForSale(Event, frozen=True, kw_only=True, tag="for_sale"):
    company: str | None = None  # given where its president offers it
    kind: str


class SalePostponed(Event, frozen=True, tag="late"):
    """Until the next acquisition round."""


class LeftUnsold(Event, frozen=True, tag="unsold"):
    """The company finds no buyer and carries on."""


class Acquired(Event, frozen=True, tag="acquired"):
    company: str
    amount: int


class TreasurySold(Event, frozen=True, tag="treasury_sold"):
    amount: int


class WoundUp(Event, frozen=True, tag="wound_up"):
    trains: tuple[str, ...]


class SettlementPaid(Event, frozen=True, tag="settlement"):
    company: str
    amount: int
