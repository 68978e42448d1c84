"""Dividends, trains and loans."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.bots.de18 import running
from ufr_desktop.bots.de18.forecast.books import Stage
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead.trials import outlook_of, tried, with_company
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.core.text import counted
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, BuyTrain, Consent, Dividend, Pass, Payout, TakeLoan
from ufr_desktop.de18.components import FIRST_SOUND_CELL, LOAN, money
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.queries import actions_for
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import without
from ufr_desktop.de18.steps.operating.buy_trains import owner_of
from ufr_desktop.de18.steps.operating.dividend import PAYOUTS, effect
from ufr_desktop.de18.steps.operating.interest import can_meet_interest

_SHUFFLING = 50  # what a trade between its own companies must gain, as the forecast is rough
_GIVING_UP = 300  # a company that lives on has rescues that the forecast does not know
_RUIN = 10_000  # for interest that cannot be paid, which may bankrupt the president at once
_IDLE_CASH = 200
_INSTINCT = 1.2  # the weight of the rule of thumb for trains
_PAYING = 50  # a dividend is surer than a forecast


def _jumps(state: De18State, kind: Payout) -> Iterator[int]:
    """None, and the fewest loans for each further step: they lower the price that the dividend must reach."""
    company, steps = state.company, -2
    most = min(loans.room(state, company), company.cell - FIRST_SOUND_CELL)
    for count in range(max(0, most) + 1):
        lower = replace(company, cell=company.cell - count)
        if (now := effect(lower, state.operation.revenue, kind).steps) > steps:
            steps = now
            yield count


def dividends(view: De18Outlook) -> Iterator[RatedMove]:
    state, name, forecast = view.state, view.state.acting, Forecast(view, Stage.TRAINS)
    for kind in PAYOUTS:
        for count in _jumps(state, kind):
            actions: tuple[Action, ...] = (*[TakeLoan(name)] * count, Dividend(kind))
            after = tried(state, *actions)
            paid = effect(tried(state, *actions[:-1]).company, state.operation.revenue, kind)
            reason = f"You get {money(paid.to_players[view.seat])}, and {name} {money(paid.to_company)}. "
            if count:
                steps = counted(paid.steps, "step")
                reason += f"From the lower price it rises {steps}, and each loan repaid wins one back. "
            reason += outlook_of(forecast, after, name)
            worth = forecast.gain(after) + (_PAYING if kind == "payout" else 0) - count
            if not can_meet_interest(after, after.company):
                worth = after.company.cash - LOAN * after.company.loans - count - _RUIN
            yield RatedMove(worth, actions, reason)


def _traded(state: De18State, seller: De18Company, train: str, price: int) -> De18State:
    """The acting company borrows what it must, and buys."""
    buyer = running.having_bought(state.company, train, price)
    seller = replace(seller, cash=seller.cash + price, trains=without(seller.trains, train))
    left = state.loans_left - buyer.loans + state.company.loans
    return replace(with_company(with_company(state, buyer), seller), loans_left=left)


def _prices(view: De18Outlook, seller: De18Company, train: str) -> list[int]:
    """Between its own companies the price moves cash: none, all that is spare, or borrowed money too."""
    state, buyer = view.state, view.state.company
    if seller.president != view.seat:
        wanted = not buyer.trains and len(seller.trains) > 1 and seller.id not in state.proposal.declined
        price = int(running.asking_price(view, seller, train)) + 1
        return [price] if wanted and price < trains.printed_price(trains.next_train(state)) else []
    room = loans.room(state, buyer)
    spare = buyer.cash - state.rate * buyer.loans
    if state.era.colour == 0 and len(seller.trains) == 1:
        return []  # the bank's trains are as cheap as any
    if view.life(buyer) > 1.5 and view.life(seller) > 1.5 and spare < _IDLE_CASH:
        return []
    borrowed = {0, max(0, min(room - 1, buyer.cell - 7))}
    return sorted({1, *(max(1, spare + count * (LOAN - state.rate)) for count in borrowed)})


def _instinct(view: De18Outlook, buy: BuyTrain) -> float:
    """A second opinion from the real routes. Alone, the forecast always expects to buy a round later."""
    company = view.state.company
    worth = running.train_purchase_worth(
        view, running.having_bought(company, buy.train, buy.price), buy.price
    )
    return _INSTINCT * view.stake(company) * max(-buy.price, min(buy.price, worth))


def train_purchases(view: De18Outlook) -> Iterator[RatedMove]:
    state, name = view.state, view.state.acting
    offers = {
        (trains.type_of(buy.train), owner_of(state, buy.train)): (buy, choice)
        for buy, choice in view.offered(BuyTrain)
    }
    forecast = Forecast(view, Stage.INTEREST)
    if state.company.trains:
        yield RatedMove(0, (Pass(),), outlook_of(forecast, state, name))
    else:
        yield RatedMove(-_GIVING_UP, (Pass(),), f"With no train, {name} is liquidated.")
    for (_, seller), (buy, choice) in offers.items():
        for price in _prices(view, seller, buy.train) if seller else [buy.price]:
            if seller and price not in choice.prices:
                continue
            actions = actions_for(state, choice, price)
            after = _traded(state, seller, buy.train, price) if seller else tried(state, *actions)
            reason = f"{name} would run for {money(view.revenue(after.company))}."
            if after.phase != state.phase:
                reason += f" It starts phase {after.phase}."
            reason += f" {outlook_of(forecast, after, name)}"
            worth = forecast.gain(after)
            if not can_meet_interest(after, after.company):
                worth -= _RUIN
            if seller:
                worth -= _SHUFFLING + actions.count(TakeLoan(name))
                reason += f" {outlook_of(forecast, after, seller.id)}"
            elif state.company.trains:
                worth += _instinct(view, buy)
            yield RatedMove(worth, tuple(actions), reason)


def train_sales(view: De18Outlook) -> Iterator[RatedMove]:
    """A buyer that is refused will find a train elsewhere, so only the seller's side counts."""
    state, offer, forecast = view.state, view.state.proposal, Forecast(view, Stage.TRAINS)
    seller = _traded(state, state.companies[offer.company], offer.train, offer.price).companies[offer.company]
    after = with_company(state, seller)
    yield RatedMove(0, (Pass(),), outlook_of(forecast, state, seller.id))
    fair = offer.price >= trains.printed_price(offer.train) * 0.75
    worth = forecast.gain(after) - _SHUFFLING
    yield RatedMove(worth if fair else min(worth, -1), (Consent(),), outlook_of(forecast, after, seller.id))
