"""How a computer player gets privates and starts companies."""

from collections.abc import Iterator

from ufr_desktop.bots.de18.appraisal import site_worth
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Bid, ChooseSize, OpenAuction, Pass, PayWith, TakePrivate
from ufr_desktop.de18.components import LOAN, PRIVATES, STATION_PRICE, STATIONS_AT_START, money
from ufr_desktop.de18.map import network
from ufr_desktop.de18.score import face_value
from ufr_desktop.de18.state import De18Company
from ufr_desktop.de18.steps.stock.founding import HIGHEST_BID, LOWEST_BID

# What a private is worth paying for, as a part of its face value.
_WORTH = {"ME": 0.75, "UBC": 0.6, "TS": 0.7, "MINC": 0.85, "MAJC": 0.75, "MINM": 0.9, "MAJM": 0.9}
_WORTH_OF_OTHERS = 0.45
_CASH_TO_START = 70  # kept back from privates, as a company needs some money too
_FIRST_BID = 140  # about what each of the first companies gets
_POOR_SITE = 30
_MOST_BUYERS = 2


def _private_worth(view: De18Outlook, private: str) -> float:
    """No more than leaves the player able to start companies."""
    worth = PRIVATES[private].face * _WORTH.get(private, _WORTH_OF_OTHERS) * view.whim(private)
    return min(worth, view.me.cash - _CASH_TO_START - face_value(view.me.privates) / 3)


def _about(view: De18Outlook, private: str) -> str:
    worth = max(0, round(_private_worth(view, private) / 5) * 5)
    face = money(PRIVATES[private].face)
    return f"It is worth about {money(worth)} to you, and pays {face} of a bid for a company."


def drafts(view: De18Outlook) -> Iterator[RatedMove]:
    """DE-102: it never passes up a private that costs nothing."""
    for take, choice in view.offered(TakePrivate):
        gain = max(0, _private_worth(view, take.private)) - choice.cost
        yield RatedMove(gain, (take,), _about(view, take.private))
    yield RatedMove(0, (Pass(),), "What is left gets cheaper, and companies need cash.")


def private_openings(view: De18Outlook) -> Iterator[RatedMove]:
    for opening, _ in view.offered(OpenAuction):
        worth = _private_worth(view, opening.lot)
        price = max(opening.price, int(0.7 * worth) // 5 * 5)
        yield RatedMove(worth - opening.price, (OpenAuction(opening.lot, price),), _about(view, opening.lot))
    yield RatedMove(0, (Pass(),), "Companies need cash.")


def private_bids(view: De18Outlook) -> Iterator[RatedMove]:
    lot = view.state.auction.lot
    for bid, _ in view.offered(Bid):
        yield RatedMove(_private_worth(view, lot) - bid.price, (bid,), _about(view, lot))
    yield RatedMove(0, (Pass(),), "Companies need cash.")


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


def _needs_backing(view: De18Outlook, company: De18Company) -> bool:
    return not company.operated or (view.shortfall(company) > 0 and company.treasury > 0)


def _crowded(view: De18Outlook) -> bool:
    """So many companies must buy a train that the rush would overtake one more, and dear trains ruin it."""
    buyers = sum(not company.trains for company in view.state.companies.values())
    return buyers >= _MOST_BUYERS or view.state.era.train_limit < 3


def _planned_bid(view: De18Outlook) -> int:
    """What this player would put into a new company now; 0 for nothing."""
    state, means = view.state, view.me.cash + face_value(view.me.privates)
    if view.rounds_left < 4 or state.loans_left < 10:
        return 0
    if state.phase == "2":
        bid = means // max(1, int(means / (_FIRST_BID * view.whim("start"))))
        bid = max(bid, face_value(view.me.privates) + 40 if means < 2 * _FIRST_BID + 40 else 0)
    elif any(_needs_backing(view, company) for company in view.own_companies()) or _crowded(view):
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


def company_bids(view: De18Outlook) -> Iterator[RatedMove]:
    """It bids what it would have opened with, for a site no worse than the best one left."""
    home, planned = view.state.auction.home, _planned_bid(view)
    others = max((site_worth(view.state, stop) for stop in network.free_cities(view.state)), default=0)
    yield RatedMove(0, (Pass(),), "You keep your money for a company or shares of your own choice.")
    for bid, _ in view.offered(Bid):
        if not home or site_worth(view.state, home) * view.whim(home) < max(others, _POOR_SITE):
            yield RatedMove(-1, (bid,), "Its home is nothing special.")
        elif bid.price > planned or not _size_for(view, bid.price):
            yield RatedMove(-1, (bid,), "Its home is good, but you could not back the company at this price.")
        elif view.style.looks_ahead and view.state.phase != "2":
            yield RatedMove(-1, (bid,), "Its home is good, but a company that you open yourself costs less.")
        else:
            yield RatedMove(1, (bid,), "Its home is as good as any that is left.")


def size(view: De18Outlook) -> Action:
    return ChooseSize(_size_for(view, view.state.company.cash) or view.state.era.sizes[-1])


def private_payments(view: De18Outlook) -> Iterator[RatedMove]:
    """Privates do nothing in the hand, but a company needs some cash beside its loans."""
    keep = 0 if view.me.cash < LOWEST_BID else 30
    keep += trains.printed_price(trains.next_train(view.state)) - LOAN
    for pay, _ in view.offered(PayWith):
        face = PRIVATES[pay.private].face
        if view.me.cash < 0 or view.state.company.cash - face >= keep:
            yield RatedMove(face, (pay,), f"It does nothing in your hand, and frees {money(face)}.")
        else:
            yield RatedMove(-face, (pay,), "The company would be short of cash for its first train.")
    for done, _ in view.offered(Pass):
        yield RatedMove(0, (done,), "The company keeps its cash.")
