"""Everything that a player can answer. The state's question says who acts, and for which company."""

from typing import Literal

from msgspec import Struct

from ufr_desktop.de18.state import Route, Stop

Source = Literal["treasury", "market"]
Payout = Literal["payout", "half", "withhold"]


class _De18Action(Struct, frozen=True, tag=True):
    pass


class Pass(_De18Action, frozen=True):
    """Decline or end whatever is being asked."""


class TakePrivate(_De18Action, frozen=True):
    private: str


class OpenAuction(_De18Action, frozen=True):
    lot: str  # a private or a free charter
    price: int


class Bid(_De18Action, frozen=True):
    price: int


class ChooseSize(_De18Action, frozen=True):
    size: int


class PayWith(_De18Action, frozen=True):
    private: str


class BuyShare(_De18Action, frozen=True):
    company: str
    source: Source = "treasury"


class SellShares(_De18Action, frozen=True):
    company: str
    count: int = 1


class BuyBack(_De18Action, frozen=True):
    company: str
    count: int = 1


class TakeLoan(_De18Action, frozen=True):
    company: str


class RepayLoan(_De18Action, frozen=True):
    company: str


class LayTile(_De18Action, frozen=True):
    hex: str
    tile: str
    rotation: int
    mine: str = ""  # the coal private that gives the tile a mine


class PlaceStation(_De18Action, frozen=True):
    """A home station, a spare one, or one lifted by tile 59."""

    stop: Stop


class LiftStation(_De18Action, frozen=True):
    stop: Stop


class PlaceBridge(_De18Action, frozen=True):
    hex: str


class PlaceBorderTile(_De18Action, frozen=True):
    """The W or the E tile, whichever belongs on this hex."""

    hex: str


class Run(_De18Action, frozen=True):
    routes: tuple[Route, ...]


class Dividend(_De18Action, frozen=True):
    kind: Payout


class BuyTrain(_De18Action, frozen=True):
    train: str
    price: int


class Discard(_De18Action, frozen=True):
    train: str


class Convert(_De18Action, frozen=True):
    pass


class Merge(_De18Action, frozen=True):
    partner: str


class Consent(_De18Action, frozen=True):
    """Agree to a merger or to the sale of a train. A pass says no."""


class Offer(_De18Action, frozen=True):
    """Put the company up for a friendly sale."""


class NameBuyer(_De18Action, frozen=True):
    company: str


class GoBankrupt(_De18Action, frozen=True):
    pass


class EndGame(_De18Action, frozen=True):
    """The players agree to stop, and score as things stand."""


class AsOnSite(_De18Action, frozen=True):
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
