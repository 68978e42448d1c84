"""When a computer player converts, merges, sells and buys companies."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Bid, Consent, Convert, Merge, NameBuyer, Offer, Pass, TakeLoan
from ufr_desktop.de18.components import LOAN, MOST_SHARES, NEXT_SIZE, STATION_PRICE, money
from ufr_desktop.de18.market import loans, shares
from ufr_desktop.de18.state import De18Company
from ufr_desktop.de18.steps.mergers.acquisition import lowest_bid, means, possible_buyers, treasury_value
from ufr_desktop.de18.steps.mergers.dealing import new_stations, station_bill
from ufr_desktop.de18.steps.mergers.merger import merger_terms
from ufr_desktop.de18.steps.mergers.settlement import proceeds

_STATION_WORTH = 30


def _in_trouble(view: De18Outlook, company: De18Company) -> bool:
    """It will soon need a train, or interest, that it cannot pay for."""
    if view.next_bill(company):
        return view.life(company) < 2.5 and view.shortfall(company) > -40
    return view.shortfall(company) > 0


def _combined(view: De18Outlook, survivor: De18Company, other: De18Company) -> De18Company:
    fleet = sorted(survivor.trains + other.trains, reverse=True)[: view.state.era.train_limit]
    stations = {stop.hex: stop for stop in other.stations + survivor.stations}
    return replace(
        survivor,
        cash=survivor.cash + other.cash,
        loans=survivor.loans + other.loans,
        trains=tuple(fleet),
        stations=tuple(stations.values()),
        spare=survivor.spare + other.spare + len(survivor.stations + other.stations) - len(stations),
        privates=survivor.privates + other.privates,
    )


def _holding_worth(view: De18Outlook, company: De18Company) -> float:
    """This player's shares and their coming dividends, less the danger of being its president."""
    dividends = view.stake(company) * view.income(company) * min(3, view.rounds_left)
    worth = company.held[view.seat] * company.price + dividends
    if company.president == view.seat and _in_trouble(view, company):
        worth -= max(0, view.shortfall(company)) + 100
    return worth


def merged(view: De18Outlook, survivor: De18Company, partner: De18Company) -> tuple[De18Company, int]:
    """The company that a merger makes, and what its president pays into it."""
    terms = merger_terms(view.state, survivor, partner)
    both = _combined(view, survivor, partner)
    both = replace(both, size=terms.size, cell=terms.cell, held=terms.held, market=terms.market)
    return replace(both, president=terms.president, cash=both.cash + terms.payment), terms.payment


def _merger_gain(view: De18Outlook, survivor: De18Company, partner: De18Company) -> float:
    both, payment = merged(view, survivor, partner)
    gain = _holding_worth(view, both) - _holding_worth(view, survivor) - _holding_worth(view, partner)
    return gain - payment if survivor.president == view.seat else gain


def merger(view: De18Outlook) -> Action:
    state, company = view.state, view.state.company
    if view.rounds_left == 0:
        return Pass()
    trouble = _in_trouble(view, company)
    best: tuple[float, Action] = (0, Pass())
    for merge, _ in view.offered(Merge):
        partner = state.companies[merge.partner]
        own = partner.president == view.seat
        if own or (trouble and _in_trouble(view, partner) and not state.proposal.declined):
            gain = _merger_gain(view, company, partner)
            if own and trouble:
                gain += 60 * view.whim(partner.id)
            best = max(best, (gain, merge), key=lambda option: option[0])
    if best[0] > 0:
        return best[1]
    return Convert() if _should_convert(view, company, trouble) else Pass()


def _should_convert(view: De18Outlook, company: De18Company, trouble: bool) -> bool:
    size = NEXT_SIZE[company.size]
    bill = STATION_PRICE * new_stations(company, size)
    bigger = replace(company, size=size)
    if loans.buying_power(view.state, bigger) < bill:
        return False
    if trouble:
        return True
    free = shares.certificate_limit(view.state) - shares.certificates(view.state, view.seat)
    wanted = min(free, MOST_SHARES[size] - company.held[view.seat], view.me.cash // company.price)
    enough = MOST_SHARES[size] - 1 if size == 10 else MOST_SHARES[size]
    keeps_its_part = company.held[view.seat] + wanted >= enough
    return view.style.invests and keeps_its_part and view.state.era.colour > 0 and view.rounds_left > 3


def agree_to_merger(view: De18Outlook) -> Action:
    partner = view.state.companies[view.state.proposal.company]
    return Consent() if _merger_gain(view, view.state.company, partner) > 20 else Pass()


def station_loans(view: De18Outlook) -> Iterator[RatedMove]:
    loan, bill = (TakeLoan(view.state.acting),), station_bill(view.state)
    if view.state.company.cash < bill:
        yield RatedMove(1, loan, f"The new stations cost {money(bill)}.")
        yield RatedMove(0, (Pass(),), "The company is liquidated, as it cannot pay for its stations.")
    else:
        yield RatedMove(0, (Pass(),), "The loans stay as they are.")
        yield RatedMove(-1, loan, "It costs a step of the price, and can be taken when it is needed.")


def having_acquired(view: De18Outlook, buyer: De18Company, bid: int) -> De18Company:
    """Once it has bought the company that is for sale, and repaid what it can."""
    target = view.state.company
    after = _combined(view, buyer, target)
    after = replace(after, cash=after.cash + treasury_value(target))
    borrowed = loans.needed(after, bid)
    after = replace(after, cash=after.cash + LOAN * borrowed - bid, loans=after.loans + borrowed)
    repaid = min(target.loans, after.cash // LOAN)
    cell = after.cell - borrowed - target.loans + repaid
    return replace(after, cash=after.cash - LOAN * repaid, loans=after.loans - repaid, cell=max(1, cell))


def _purchase_gain(view: De18Outlook, buyer: De18Company, bid: int) -> float:
    """What this player gains if this company of theirs buys the one for sale."""
    state, target, after = view.state, view.state.company, having_acquired(view, buyer, bid)
    if not after.sound or (_in_trouble(view, after) and not _in_trouble(view, buyer)):
        return -1
    lasting = sum(trains.printed_price(train) for train in after.trains if view.runs_left(train) > 2)
    lasting -= sum(trains.printed_price(train) for train in buyer.trains if view.runs_left(train) > 2)
    assets = lasting / 2 + _STATION_WORTH * len(target.stations) + (after.cash - buyer.cash) / 2
    gain = _holding_worth(view, after) - _holding_worth(view, buyer)
    gain += view.stake(buyer) * assets * min(1, view.rounds_left / 4) + proceeds(state, bid)[view.seat]
    if target.liquidated:
        return gain - proceeds(state, max(0, state.auction.price))[view.seat]
    return gain - _holding_worth(view, target)


def _best_gain(view: De18Outlook, bid: int) -> float:
    buyers = [buyer for buyer in possible_buyers(view.state, view.seat) if means(view.state, buyer) >= bid]
    return max((_purchase_gain(view, buyer, bid) for buyer in buyers), default=-1)


def offer(view: De18Outlook) -> Action:
    """It sells a company that is in trouble, or one that another of its own does well to buy."""
    target = view.state.company
    if view.rounds_left and _in_trouble(view, target) and view.shortfall(target) > 0:
        return Offer()
    return Offer() if view.style.invests and _best_gain(view, lowest_bid(target)) > 50 else Pass()


def bid_for_sale(view: De18Outlook) -> Action:
    """It jumps half-way to what it would pay, which keeps an auction short."""
    for bid, choice in view.offered(Bid):
        if _best_gain(view, bid.price) > 0:
            jumps = [price for price in choice.prices[4:41:4] if _best_gain(view, 2 * price - bid.price) > 0]
            return Bid(max(jumps)) if jumps and view.state.auction.leader is not None else bid
    return Pass()


def name_buyer(view: De18Outlook) -> Action:
    state = view.state
    buyers = (action for action, _ in view.offered(NameBuyer))
    return max(
        buyers, key=lambda one: _purchase_gain(view, state.companies[one.company], state.auction.price)
    )
