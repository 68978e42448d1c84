"""Everything that a player can answer. The state's question says who acts, and for which company."""

from typing import Literal

from msgspec import Struct

from ufr_desktop.de18.state import Route, Stop

Source = Literal["treasury", "market"]
Payout = Literal["payout", "half", "withhold"]


class _Action(Struct, frozen=True, tag=True):
    pass


class Pass(_Action, frozen=True):
    """Decline or end whatever is being asked."""


class TakePrivate(_Action, frozen=True):
    private: str


class OpenAuction(_Action, frozen=True):
    lot: str  # a private or a free charter
    price: int


class Bid(_Action, frozen=True):
    price: int


class ChooseSize(_Action, frozen=True):
    size: int


class PayWith(_Action, frozen=True):
    private: str


class BuyShare(_Action, frozen=True):
    company: str
    source: Source = "treasury"


class SellShares(_Action, frozen=True):
    company: str
    count: int = 1


class BuyBack(_Action, frozen=True):
    company: str
    count: int = 1


class TakeLoan(_Action, frozen=True):
    company: str


class RepayLoan(_Action, frozen=True):
    company: str


class LayTile(_Action, frozen=True):
    hex: str
    tile: str
    rotation: int
    mine: str = ""  # the coal private that gives the tile a mine


class PlaceStation(_Action, frozen=True):
    """A home station, a spare one, or one lifted by tile 59."""

    stop: Stop


class LiftStation(_Action, frozen=True):
    stop: Stop


class PlaceBridge(_Action, frozen=True):
    hex: str


class PlaceBorderTile(_Action, frozen=True):
    """The W or the E tile, whichever belongs on this hex."""

    hex: str


class Run(_Action, frozen=True):
    routes: tuple[Route, ...]


class Dividend(_Action, frozen=True):
    kind: Payout


class BuyTrain(_Action, frozen=True):
    train: str
    price: int


class Discard(_Action, frozen=True):
    train: str


class Convert(_Action, frozen=True):
    pass


class Merge(_Action, frozen=True):
    partner: str


class Consent(_Action, frozen=True):
    """Agree to a merger or to the sale of a train. A pass says no."""


class Offer(_Action, frozen=True):
    """Put the company up for a friendly sale."""


class NameBuyer(_Action, frozen=True):
    company: str


class GoBankrupt(_Action, frozen=True):
    pass


class EndGame(_Action, frozen=True):
    """The players agree to stop, and score as things stand."""


class AsOnSite(_Action, frozen=True):
    """DE-89: an answer in an operating turn, after which the company is asked a step that the rules skip.

    Only a replay makes it, where an export holds something that was done in that step.
    """

    answer: "Action"
    step: Literal["run", "trains"]


Action = (
    Pass
    | TakePrivate
    | OpenAuction
    | Bid
    | ChooseSize
    | PayWith
    | BuyShare
    | SellShares
    | BuyBack
    | TakeLoan
    | RepayLoan
    | LayTile
    | PlaceStation
    | LiftStation
    | PlaceBridge
    | PlaceBorderTile
    | Run
    | Dividend
    | BuyTrain
    | Discard
    | Convert
    | Merge
    | Consent
    | Offer
    | NameBuyer
    | GoBankrupt
    | EndGame
    | AsOnSite
)
