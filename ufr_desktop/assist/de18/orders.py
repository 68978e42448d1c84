"""Standing orders, which pass, bid and buy shares for a player."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.orders import OrderRunner
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, Bid, BuyShare, Pass, Source
from ufr_desktop.de18.events import (
    AuctionOpened,
    PresidentChanged,
    PriceMoved,
    PutUpForSale,
    ShareBought,
    SharesBoughtBack,
    SharesSold,
    WentBankrupt,
)
from ufr_desktop.de18.state import De18State, Step

RESTING_STEPS = (Step.STOCK, Step.MERGER, Step.OFFER)
BIDDING_STEPS = (Step.PRIVATE_BID, Step.COMPANY_BID, Step.SALE_BID)


class BidOrder(Struct, frozen=True):
    """In one auction: make the lowest bid as long as it is within the limit, and then pass."""

    round: str
    lot: str
    limit: int


class BuyOrder(Struct, frozen=True):
    """In one stock round: buy a share each turn, until the player holds that many."""

    round: str
    company: str
    source: Source
    holding: int


class De18Orders(Struct, frozen=True, omit_defaults=True):
    idle: bool = True  # pass when nothing else is open
    no_loans: bool = False  # pass when only borrowing is open
    no_offers: bool = False  # never offer a company for sale
    resting: str = ""  # the round in which the player passes every turn
    bid: BidOrder | None = None
    buy: BuyOrder | None = None
    stopped: str = ""  # why an order ended early, until the player next answers


class De18OrderRunner(OrderRunner[De18State, Action, De18Orders]):
    def unasked(self, view: De18State, orders: De18Orders) -> Action | None:
        """Orders never play what a person would be asked to confirm."""
        action = _wanted(view, orders)
        if action is None or isinstance(queries.check(view, action), Refusal):
            return None
        return None if queries.liquidation_warning(view, action) else action

    def stands_ready(self, orders: De18Orders) -> bool:
        return bool(orders.bid or orders.buy or orders.resting)

    def after_step(
        self, view: De18State, player: int, side: str, orders: De18Orders, events: Sequence[Event]
    ) -> De18Orders:
        """An order ends once it is filled or its time is over, and stops when something touches it."""
        if orders.bid and (_is_over(view, player, orders.bid) or any(map(_opens_auction, events))):
            orders = replace(orders, bid=None)
        if orders.buy and not _is_open(view, player, orders.buy):
            orders = replace(orders, buy=None)
        if orders.resting != str(view.round):
            orders = replace(orders, resting="")
        for event in events:
            if event.actor == view.name(player):
                orders = replace(orders, stopped="")
            elif orders.bid and isinstance(event, WentBankrupt):
                orders = replace(orders, bid=None, stopped=event.text)
            elif _touches_stock_orders(view, player, orders, event):
                return replace(orders, resting="", buy=None, stopped=event.text)
        purchase = _purchase(view, orders) if view.question and view.question.player == player else None
        if purchase and isinstance(refusal := queries.check(view, purchase), Refusal):
            return replace(orders, resting="", buy=None, stopped=refusal.reason)
        return orders


def _wanted(view: De18State, orders: De18Orders) -> Action | None:
    if view.question is None:
        return None
    kind, bid = view.question.kind, orders.bid
    if bid and kind in BIDDING_STEPS and not _is_over(view, view.question.player, bid):
        lowest = queries.choices(view)[0].action
        return lowest if isinstance(lowest, Bid) and lowest.price <= bid.limit else Pass()
    if purchase := _purchase(view, orders):
        return purchase
    passes = (
        (orders.resting == str(view.round) and kind in RESTING_STEPS)
        or (orders.no_offers and kind is Step.OFFER)
        or ((orders.idle or orders.no_loans) and queries.nothing_to_do(view, but_borrow=orders.no_loans))
    )
    return Pass() if passes else None


def _purchase(view: De18State, orders: De18Orders) -> BuyShare | None:
    buy, question = orders.buy, view.question
    if buy and question and question.kind is Step.STOCK and _is_open(view, question.player, buy):
        return BuyShare(buy.company, buy.source)
    return None


def _is_open(view: De18State, player: int, buy: BuyOrder) -> bool:
    company = view.companies.get(buy.company)
    return buy.round == str(view.round) and company is not None and company.held[player] < buy.holding


def _is_over(view: De18State, player: int, bid: BidOrder) -> bool:
    return (bid.round, bid.lot) != (str(view.round), view.auction.lot) or player not in view.auction.bidders


def _opens_auction(event: Event) -> bool:
    return isinstance(event, AuctionOpened | PutUpForSale)


def _touches_stock_orders(view: De18State, player: int, orders: De18Orders, event: Event) -> bool:
    """Another player sells what this one holds, buys into what they run, or deals in what they are buying."""
    if view.round.kind != "SR" or not (orders.buy or orders.resting == str(view.round)):
        return False
    buying = orders.buy.company if orders.buy else None
    match event:
        case SharesSold(company) | PresidentChanged(company) if company in view.companies:
            return company == buying or view.companies[company].held[player] > 0
        case ShareBought(company) if company in view.companies:
            return company == buying or view.companies[company].president == player
        case PriceMoved() | SharesBoughtBack():
            return event.actor == buying
    return False
