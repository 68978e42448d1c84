"""How a computer player gets privates and starts companies."""

from ufr_desktop.bots.de18.appraisal import site_worth
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Bid, ChooseSize, OpenAuction, Pass, PayWith, TakePrivate
from ufr_desktop.de18.components import LOAN, PRIVATES, STATION_PRICE, STATIONS_AT_START
from ufr_desktop.de18.map import network
from ufr_desktop.de18.score import face_value
from ufr_desktop.de18.steps.stock.founding import HIGHEST_BID, LOWEST_BID

# What a private is worth paying for, as a part of its face value.
_WORTH = {"ME": 0.75, "UBC": 0.6, "TS": 0.7, "MINC": 0.85, "MAJC": 0.75, "MINM": 0.9, "MAJM": 0.9}
_WORTH_OF_OTHERS = 0.45
_CASH_TO_START = 70  # kept back from privates, as a company needs some money too
_FIRST_BID = 140  # about what each of the first companies gets
_POOR_SITE = 30


def _private_worth(view: De18Outlook, private: str) -> float:
    """No more than leaves the player able to start companies."""
    worth = PRIVATES[private].face * _WORTH.get(private, _WORTH_OF_OTHERS) * view.whim(private)
    return min(worth, view.me.cash - _CASH_TO_START - face_value(view.me.privates) / 3)


def draft(view: De18Outlook) -> Action:
    """DE-102: it never passes up a private that costs nothing."""
    offers = view.offered(TakePrivate)
    gains = [(max(0, _private_worth(view, take.private)) - choice.cost, take) for take, choice in offers]
    gain, take = max(gains, key=lambda pair: pair[0])
    return take if gain >= 0 else Pass()


def open_private(view: De18Outlook) -> Action:
    gains = [(_private_worth(view, open.lot) - open.price, open) for open, _ in view.offered(OpenAuction)]
    gain, best = max(gains, key=lambda pair: pair[0], default=(-1, None))
    if best is None or gain < 0:
        return Pass()
    return OpenAuction(best.lot, max(best.price, int(0.7 * (gain + best.price)) // 5 * 5))


def bid_for_private(view: De18Outlook) -> Action:
    worth = _private_worth(view, view.state.auction.lot)
    return next((bid for bid, _ in view.offered(Bid) if bid.price <= worth), Pass())


def _size_for(view: De18Outlook, bid: int) -> int | None:
    """The smallest company that could buy a train and live, started for this bid."""
    train: float = trains.printed_price(trains.next_train(view.state))
    train *= 1 if (trains.left_in_bank(view.state, view.state.phase) or 0) > 2 or train == 100 else 1.3
    for size in view.state.era.sizes:
        stations = STATION_PRICE * (STATIONS_AT_START[size] - 1)
        own_shares = min(max(0, view.me.cash - bid), (size // 2 - 1) * bid // 2)
        if bid + own_shares + (LOAN - view.rate) * size * 0.6 >= train + stations:
            return size
    return None


def _planned_bid(view: De18Outlook) -> int:
    """What this player would put into a new company now; 0 for nothing."""
    state, means = view.state, view.me.cash + face_value(view.me.privates)
    if view.rounds_left < 4 or state.loans_left < 10:
        return 0
    if state.phase == "2":
        bid = means // max(1, int(means / (_FIRST_BID * view.whim("start"))))
        bid = max(bid, face_value(view.me.privates) + 40 if means < 2 * _FIRST_BID + 40 else 0)
    elif any(view.shortfall(company) > 0 and company.treasury for company in view.own_companies()):
        return 0
    else:
        bid = means
    bid = min(HIGHEST_BID, means, bid) // 5 * 5
    return bid if bid >= LOWEST_BID and _size_for(view, bid) else 0


def start_company(view: De18Outlook) -> Action | None:
    offers, bid = list(view.offered(OpenAuction)), _planned_bid(view)
    if not offers or not bid:
        return None
    if max(site_worth(view.state, stop) for stop in network.free_cities(view.state)) < _POOR_SITE:
        return None
    action, choice = max(offers, key=lambda offer: view.whim(offer[0].lot))
    return OpenAuction(action.lot, min(choice.prices, key=lambda price: abs(price - bid)))


def bid_for_company(view: De18Outlook) -> Action:
    """It bids what it would have opened with, for a site no worse than the best one left."""
    home, planned = view.state.auction.home, _planned_bid(view)
    others = max((site_worth(view.state, stop) for stop in network.free_cities(view.state)), default=0)
    for bid, _ in view.offered(Bid):
        good = home and site_worth(view.state, home) * view.whim(home) >= max(others, _POOR_SITE)
        if good and bid.price <= planned and _size_for(view, bid.price):
            return bid
    return Pass()


def size(view: De18Outlook) -> Action:
    return ChooseSize(_size_for(view, view.state.company.cash) or view.state.era.sizes[-1])


def pay_with_privates(view: De18Outlook) -> Action:
    """Privates do nothing in the hand, but a company needs some cash beside its loans."""
    privates = sorted((pay for pay, _ in view.offered(PayWith)), key=lambda pay: -PRIVATES[pay.private].face)
    if view.me.cash < 0:
        return privates[0]
    keep = 0 if view.me.cash < LOWEST_BID else 30
    keep += trains.printed_price(trains.next_train(view.state)) - LOAN
    return next(
        (pay for pay in privates if view.state.company.cash - PRIVATES[pay.private].face >= keep), Pass()
    )
