"""A stock turn: buying, selling and dumping shares, buying them back, and founding companies."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ufr_desktop.bots.de18 import starting
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead.founding import foundings
from ufr_desktop.bots.de18.lookahead.trials import buy_all, outlook_of, paid, tried
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, BuyBack, BuyShare, GoBankrupt, Pass, SellShares, Source, TakeLoan
from ufr_desktop.de18.components import STATION_PRICE, money
from ufr_desktop.de18.market import loans, shares
from ufr_desktop.de18.state import De18State
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.stock.stock_turn import must_sell

_SOURCES: tuple[Source, ...] = ("treasury", "market")
_SELLING = 25  # what a sale must gain, as the forecast is rough
_FIRST = 10_000  # puts a move before all that are rated by their gain
_USUAL_PRICE = 100


class _Dealing(NamedTuple):
    gain: float
    action: Action
    company: str
    cash: int  # that changes hands
    reason: str


def _sales(forecast: Forecast) -> Iterator[_Dealing]:
    """Of one share, and of as many as can go."""
    view, state = forecast.view, forecast.view.state
    legal = [sale for sale, _ in view.offered(SellShares)]
    for sale in legal:
        if sale.count == 1 or SellShares(sale.company, sale.count + 1) not in legal:
            company, builder = state.companies[sale.company], De18StateBuilder(state)
            shares.sell(builder, view.seat, company, sale.count)
            after = builder.state
            reason = outlook_of(forecast, after, company.id)
            if (heir := after.companies[company.id].president) != company.president:
                reason = f"{state.name(heir)} is left with the company. {reason}"
            elif (
                company.president != view.seat
                and company.held[view.seat] - sale.count < 2 <= company.held[view.seat]
            ):
                reason = f"You can no longer be left with the company. {reason}"
            yield _Dealing(
                forecast.gain(after) - _SELLING, sale, company.id, sale.count * company.price, reason
            )


def _purchases(forecast: Forecast, funds: int) -> Iterator[_Dealing]:
    """Those too that a sale would have to pay for, or make room for."""
    view, state = forecast.view, forecast.view.state
    for company in state.in_price_order():
        alone = replace(paid(state, view.seat, funds - view.me.cash), companies={company.id: company})
        for source in _SOURCES if (view.seat, company.id) not in state.turns.sold else ():
            if not shares.why_not_buy(alone, view.seat, company, source):
                lent = max(0, company.price - view.me.cash)
                builder = De18StateBuilder(paid(state, view.seat, lent))
                shares.buy(builder, view.seat, company, source)
                reason = outlook_of(forecast, builder.state, company.id)
                if builder.state.companies[company.id].president != company.president:
                    reason = f"You become president. {reason}"
                gain = forecast.gain(builder.state) - lent
                backs = company.president == view.seat and source == "treasury"
                if backs and (more := buy_all(builder, view.seat, company.id)):
                    gain = max(gain, (forecast.gain(builder.state) - lent) / (1 + more))
                yield _Dealing(gain, BuyShare(company.id, source), company.id, company.price, reason)


def _rating(view: De18Outlook, gain: float, cost: int) -> float:
    """The gain for what it uses of the scarcer thing: cash, or room for certificates."""
    room = shares.certificate_limit(view.state) - shares.certificates(view.state, view.seat)
    return gain * _USUAL_PRICE / max(1, cost, view.me.cash / max(1, room)) if gain > 0 else gain


def _for_companies(forecast: Forecast) -> Iterator[RatedMove]:
    """Loans for unpaid stations, and buying back shares, with loans if need be."""
    view, state = forecast.view, forecast.view.state
    borrowers = {loan.company for loan, _ in view.offered(TakeLoan)}
    for name in sorted(borrowers | {back.company for back, _ in view.offered(BuyBack)}):
        company = state.companies[name]
        if name in borrowers and 0 < STATION_PRICE * company.stations_due <= loans.buying_power(
            state, company
        ):
            yield RatedMove(
                _FIRST, (TakeLoan(name),), f"{name} is liquidated unless it pays for its stations."
            )
        for count in sorted({1, company.market}) if company.market else ():
            if found := _buy_back(state, name, count):
                actions, after = found
                reason = (
                    f"Each share in the market costs a step of the price. {outlook_of(forecast, after, name)}"
                )
                yield RatedMove(forecast.gain(after) / 100, actions, reason)


def _buy_back(state: De18State, name: str, count: int) -> tuple[tuple[Action, ...], De18State] | None:
    for borrowed in range(loans.room(state, state.companies[name]) + 1):
        actions: tuple[Action, ...] = (*[TakeLoan(name)] * borrowed, BuyBack(name, count))
        try:
            return actions, tried(state, *actions)
        except Refusal:
            continue
    return None


def stock_turns(view: De18Outlook) -> Iterator[RatedMove]:
    state, forecast = view.state, Forecast(view)
    sales = list(_sales(forecast))
    forced = must_sell(state)
    for sale in sales:
        yield RatedMove(sale.gain + _FIRST if sale.gain > 0 else sale.gain, (sale.action,), sale.reason)
    if forced:
        return
    yield RatedMove(0, (Pass(),), f"You keep {money(view.me.cash)}.")
    yield from _for_companies(forecast)
    if state.turns.company:
        return
    legal = {buy for buy, _ in view.offered(BuyShare)}
    for buy in _purchases(forecast, view.me.cash + max((sale.cash for sale in sales), default=0)):
        if buy.action in legal:
            yield RatedMove(_rating(view, buy.gain, buy.cash), (buy.action,), buy.reason)
        elif not state.turns.begun:
            yield from _swaps(view, sales, buy)
    if state.phase == "2":
        if opening := starting.start_company(view):
            yield RatedMove(_FIRST, (opening,), "Small companies with cheap trains grow fastest at first.")
    else:
        for move, cost in foundings(forecast):
            yield move._replace(worth=_rating(view, move.worth, cost))


def _swaps(view: De18Outlook, sales: list[_Dealing], buy: _Dealing) -> Iterator[RatedMove]:
    """The best sale that makes this purchase possible. It waits until the cash in hand is spent."""
    over = shares.certificates(view.state, view.seat) > shares.certificate_limit(view.state)
    ways = [sale for sale in sales if sale.company != buy.company and view.me.cash + sale.cash >= buy.cash]
    if ways and not over:
        sale = max(ways, key=lambda sale: sale.gain)
        reason = f"{buy.company} has the better prospects. {buy.reason}"
        gain = sale.gain + buy.gain
        yield RatedMove(gain / 100 if gain > 0 else gain, (sale.action, buy.action), reason)


def crisis_sales(view: De18Outlook) -> Iterator[RatedMove]:
    if any(view.offered(GoBankrupt)):
        yield RatedMove(0, (GoBankrupt(),), "No sales can clear the debt.")
    else:
        for sale in _sales(Forecast(view)):
            yield RatedMove(sale.gain, (sale.action,), sale.reason)
