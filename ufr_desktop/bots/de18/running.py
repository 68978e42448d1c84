"""How a computer player runs a company's money: dividends, trains and loans."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import (
    Action,
    BuyTrain,
    Consent,
    Discard,
    Dividend,
    Pass,
    RepayLoan,
    Run,
    TakeLoan,
)
from ufr_desktop.de18.components import FIRST_SOUND_CELL, LOAN, LOANS, NEXT_SIZE, PRICES, STATION_PRICE, money
from ufr_desktop.de18.market import loans, prices
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import De18Company
from ufr_desktop.de18.state_builder import without
from ufr_desktop.de18.steps.operating.buy_trains import owner_of
from ufr_desktop.de18.steps.operating.dividend import DividendEffect, dividend_effects
from ufr_desktop.de18.steps.operating.interest import can_meet_interest, interest_due
from ufr_desktop.de18.steps.step_rules import asked

_TRACK_MONEY = 20
_OTHERS_BORROW = 5  # loans to allow for when guessing the next interest rate
_ZONE_DREAD = 60  # for each step into the acquisition zone, where a rival can buy the company for $10


def runs(view: De18Outlook) -> Iterator[RatedMove]:
    yield RatedMove(0, (next(view.offered(Run))[0],), "No routes earn more.")


def _step_worth(view: De18Outlook, company: De18Company) -> float:
    """What one step of the price is worth to this player."""
    cell = max(company.cell, FIRST_SOUND_CELL)
    return (
        (PRICES[prices.stepped(cell, 1)] - PRICES[cell - 1 if cell > FIRST_SOUND_CELL else cell])
        / 2
        * (company.held[view.seat])
    )


def dividend(view: De18Outlook) -> Action:
    state, company = view.state, view.state.company
    due, bill, life = interest_due(state, company), view.next_bill(company), view.life(company)
    grown = replace(company, size=NEXT_SIZE.get(company.size, company.size))
    lacking = bill - (view.funds(grown) - STATION_PRICE if life > 1 else view.funds(company)) if bill else 0
    needed = lacking / max(1.0, life) if life < 4 else 0  # to keep now, in order to buy its next train
    to_borrow = max(0, bill - company.cash) if life < 2 else 0
    debt = LOAN * company.loans + due - company.cash
    repaying = (_step_worth(view, company) + view.rate * view.rounds_left * view.stake(company)) / LOAN
    spare = view.stake(company) * (0.6 if bill else 0.1) if view.rounds_left > 2 else 0

    def worth(paid: DividendEffect) -> float:
        kept = paid.to_company
        total = paid.to_players[view.seat] + _step_worth(view, company) * (paid.cell - company.cell)
        total += 2.5 * max(0, min(kept, needed)) + repaying * max(0, min(kept, debt))
        total += spare * (kept - max(0, min(kept, debt)))
        if not can_meet_interest(state, replace(company, cash=company.cash + kept)):
            total += kept - 10_000
        exposed = FIRST_SOUND_CELL + 1 - paid.cell + max(0, to_borrow - kept) / LOAN
        return total * view.whim(company.id, paid.kind) - _ZONE_DREAD * max(0, exposed)

    return Dividend(max(dividend_effects(state), key=worth).kind)


def having_bought(company: De18Company, train: str, price: int) -> De18Company:
    borrowed = loans.needed(company, price)
    cash = company.cash + LOAN * borrowed - price
    cell = prices.stepped(company.cell, -borrowed)
    return replace(
        company, cash=cash, cell=cell, loans=company.loans + borrowed, trains=(*company.trains, train)
    )


def asking_price(view: De18Outlook, seller: De18Company, train: str) -> float:
    """The least for which a computer player's company parts with a train."""
    rest = replace(seller, trains=without(seller.trains, train))
    loss = view.train_worth(rest, train) + view.next_bill(rest) - view.next_bill(seller)
    return max(1.2 * loss, trains.printed_price(train) / 2)


def _offer_for(view: De18Outlook, seller: De18Company, train: str, most: int) -> int | None:
    """What a company with no train offers another for one of its several."""
    if len(seller.trains) < 2 or view.state.company.trains or seller.id in view.state.proposal.declined:
        return None
    if seller.president == view.seat:
        return max(1, min(view.state.company.cash - interest_due(view.state, view.state.company), most))
    price = int(asking_price(view, seller, train)) + 1
    return price if price <= most else None


def buy_train(view: De18Outlook) -> Action:
    state, company = view.state, view.state.company
    best: tuple[float, Action] = (0, Pass())
    for action, choice in view.offered(BuyTrain):
        seller = owner_of(state, action.train)
        price = _offer_for(view, seller, action.train, choice.prices[-1]) if seller else action.price
        if price is not None:
            worth = train_purchase_worth(view, having_bought(company, action.train, price), price)
            if seller:
                worth -= (
                    asking_price(view, seller, action.train) if seller.president == view.seat else price / 2
                )
            if worth > best[0]:
                best = worth, actions_for(state, choice, price)[0]
    return best[1]


def train_purchase_worth(view: De18Outlook, after: De18Company, price: int) -> float:
    """Judged alike before and after the loans that it takes, so a purchase once begun is finished."""
    state, company, train = view.state, view.state.company, after.trains[-1]
    if not can_meet_interest(
        replace(state, loans_left=state.loans_left - after.loans + company.loans), after
    ):
        return 0
    earns = view.train_worth(company, train)
    if not company.trains:
        return 10_000 + earns - price
    owed = min(price, max(0, LOAN * after.loans - after.cash))
    if owed and not view.style.invests and view.life(company) >= 1:
        return 0  # it borrows only for a train that it cannot do without
    cost = owed * (1 + view.rate * min(4, view.rounds_left) / LOAN / 2) + 0.5 * (price - owed)
    if view.rounds_left < 3:
        cost += owed / LOAN * _step_worth(view, company) / view.stake(company) - owed / 2
    growth = 1.3 if state.era.colour < 2 else 1.1
    worth = earns * growth * view.whim(company.id, train) - cost
    if view.life(company) < min(1.5, view.rounds_left) and view.runs_left(train) > view.life(company) + 1:
        worth += 0.7 * price  # it has to buy one soon, and trains only get dearer
    cell = after.cell - loans.needed(after, interest_due(state, after))
    rate = loans.rate_for(LOANS - state.loans_left + after.loans - company.loans + _OTHERS_BORROW)
    lasting = [own for own in after.trains if view.runs_left(own) >= min(1.5, view.rounds_left)]
    if owed and (rate * after.loans > 0.8 * view.revenue(after, lasting) or cell < FIRST_SOUND_CELL):
        worth -= price if view.life(company) < 0.7 else 10_000
    return worth


def repayments(view: De18Outlook) -> Iterator[RatedMove]:
    """A loan repaid can be taken again, so it repays all that it can unless the bank is running out."""
    state = view.state
    for action, _ in view.offered(RepayLoan):
        company = state.companies[action.company]
        if state.loans_left < 8 and view.next_bill(company) > 0 and view.life(company) < 2:
            yield RatedMove(-1, (action,), "The bank may have no loan left when the next train is due.")
        elif state.era.colour == 0 and company.cash < LOAN + _TRACK_MONEY:
            yield RatedMove(-1, (action,), "It would leave nothing for track.")
        else:
            yield RatedMove(
                1, (action,), "It saves interest and a step of the price, and can be taken again."
            )
    yield RatedMove(0, (Pass(),), "The loans stay as they are.")
    for loan, _ in view.offered(TakeLoan):
        yield RatedMove(-2, (loan,), "It costs a step of the price, and can be taken when it is needed.")


def discards(view: De18Outlook) -> Iterator[RatedMove]:
    company = view.state.companies[asked(view.state).company]
    kinds = {trains.type_of(discard.train): discard for discard, _ in view.offered(Discard)}
    for place, kind in enumerate(sorted(kinds)):
        revenue = view.revenue(company, without(company.trains, kinds[kind].train))
        reason = f"The rest run for {money(revenue)}" + ("." if place else ", and last longest.")
        yield RatedMove(-place, (kinds[kind],), reason)


def sell_train(view: De18Outlook) -> Action:
    offer = view.state.proposal
    seller = view.state.companies[offer.company]
    return Consent() if offer.price >= asking_price(view, seller, offer.train) else Pass()
