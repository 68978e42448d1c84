"""Converting, merging, and selling and buying whole companies."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.bots.de18 import growing
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead.trials import buy_all, outlook_of, paid, with_company
from ufr_desktop.bots.de18.options import RatedMove, ranked
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.core.text import counted
from ufr_desktop.de18.actions import (
    Bid,
    BuyShare,
    Consent,
    Convert,
    Merge,
    NameBuyer,
    Offer,
    Pass,
    SellShares,
)
from ufr_desktop.de18.components import NEXT_SIZE, STATION_PRICE, money
from ufr_desktop.de18.market import loans, shares
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.mergers.acquisition import lowest_bid, means, possible_buyers
from ufr_desktop.de18.steps.mergers.dealing import new_stations, station_bill
from ufr_desktop.de18.steps.mergers.settlement import proceeds

_CHANGE = 10  # what a step that cannot be undone must gain
_SELLING = 40
_MERGING = 250  # two companies have twice the credit, the trains and the ways to grow
CONVERTING = 70  # the forecast counts on the new shares being sold


def with_best_stake(forecast: Forecast, after: De18State) -> tuple[float, str]:
    """The gain and its reason, if the player goes on to buy as many of the new shares as is best."""
    builder = De18StateBuilder(after)
    count = buy_all(builder, forecast.view.seat, after.acting)
    bare, backed = forecast.gain(after, True), forecast.gain(builder.state, True)
    if backed <= bare:
        return bare, outlook_of(forecast, after, after.acting, True)
    return (
        backed,
        f"Then buy {counted(count, 'share')}. {outlook_of(forecast, builder.state, after.acting, True)}",
    )


def _merged(view: De18Outlook, partner: De18Company) -> De18State:
    merged, payment = growing.merged(view, view.state.company, partner)
    return paid(with_company(view.state, merged, partner.id), view.state.company.president, -payment)


def converted(state: De18State) -> De18State | None:
    """With the acting company one size larger, if it could pay for the new stations."""
    size = NEXT_SIZE[state.company.size]
    grown = replace(state.company, size=size, stations_due=new_stations(state.company, size))
    able = loans.buying_power(state, grown) >= STATION_PRICE * grown.stations_due
    return with_company(state, grown) if able else None


def mergers(view: De18Outlook) -> Iterator[RatedMove]:
    state, company, forecast = view.state, view.state.company, Forecast(view)
    yield RatedMove(0, (Pass(),), outlook_of(forecast, state, company.id))
    if grown := converted(state):
        gain, reason = with_best_stake(forecast, grown)
        yield RatedMove(gain - CONVERTING, (Convert(),), reason)
    for merge, _ in view.offered(Merge):
        partner = state.companies[merge.partner]
        if partner.president == view.seat:
            gain, reason = with_best_stake(forecast, _merged(view, partner))
            yield RatedMove(gain - _MERGING, (merge,), reason)


def merger_answers(view: De18Outlook) -> Iterator[RatedMove]:
    state, forecast = view.state, Forecast(view)
    partner = state.companies[state.proposal.company]
    after = _merged(view, partner)
    yield RatedMove(0, (Pass(),), outlook_of(forecast, state, partner.id))
    reason = outlook_of(forecast, after, state.acting, True)
    yield RatedMove(forecast.gain(after, True) - 2 * _SELLING, (Consent(),), reason)


def deals(view: De18Outlook) -> Iterator[RatedMove]:
    state, company = view.state, view.state.company
    forecast = Forecast(view)
    owing = replace(company, stations_due=station_bill(state) // STATION_PRICE)
    before = with_company(state, owing)
    base = forecast.gain(before, True)
    yield RatedMove(0, (Pass(),), "The cash is kept for the next stock round.")
    for buy, _ in view.offered(BuyShare):
        builder = De18StateBuilder(before)
        shares.buy(builder, view.seat, owing, "treasury")
        gain = forecast.gain(builder.state, True)
        if company.president == view.seat:
            gain = max(gain, with_best_stake(forecast, builder.state)[0])
        yield RatedMove(gain - base, (buy,), outlook_of(forecast, builder.state, company.id, True))
    for sale, _ in view.offered(SellShares):
        builder = De18StateBuilder(before)
        shares.sell(builder, view.seat, owing, sale.count)
        reason = outlook_of(forecast, builder.state, company.id, True)
        yield RatedMove(forecast.gain(builder.state, True) - base - _SELLING, (sale,), reason)


def _sold(state: De18State, bid: int) -> De18State:
    """The shareholders are paid, and the company is gone."""
    after = replace(state, companies={name: c for name, c in state.companies.items() if name != state.acting})
    for seat, amount in enumerate(proceeds(state, bid)):
        after = paid(after, seat, amount)
    return after


def _purchases(forecast: Forecast, bid: int) -> list[RatedMove]:
    """By each of the player's companies that has the means, the best first."""
    view, state, moves = forecast.view, forecast.view.state, []
    for buyer in possible_buyers(state, view.seat):
        if means(state, buyer) >= bid:
            bigger = growing.having_acquired(view, buyer, bid)
            after = with_company(_sold(state, bid), bigger)
            reason = f"{buyer.id} would run for {money(view.revenue(bigger, state=after))}. "
            reason += outlook_of(forecast, after, buyer.id)
            moves.append(RatedMove(forecast.gain(after), (NameBuyer(buyer.id),), reason))
    return ranked(moves)


def offers(view: De18Outlook) -> Iterator[RatedMove]:
    """To a company of its own, which turns that one's cash into the player's, or to anyone."""
    state, forecast = view.state, Forecast(view)
    bid = lowest_bid(state.company)
    yield RatedMove(0, (Pass(),), outlook_of(forecast, state, state.acting))
    yours = f"Your shares fetch {money(proceeds(state, bid)[view.seat])} or more."
    ways = [(forecast.gain(_sold(state, bid)) - 3 * _SELLING, yours)]
    ways += [(own.worth - _SELLING, f"{yours} {own.reason}") for own in _purchases(forecast, bid)]
    gain, reason = max(ways)
    yield RatedMove(gain, (Offer(),), reason)


def sale_bids(view: De18Outlook) -> Iterator[RatedMove]:
    """Against a rival's bid it jumps part of the way to what it would pay, which keeps an auction short."""
    state, auction = view.state, view.state.auction
    yield RatedMove(0, (Pass(),), "Your companies keep their cash and credit.")
    for bid, choice in view.offered(Bid):
        forecast = Forecast(view)
        gone = auction.leader is not None or state.company.liquidated
        otherwise = (
            forecast.gain(_sold(state, auction.price if auction.leader is not None else 0)) if gone else 0
        )
        best = _purchases(forecast, bid.price)[0]
        gain = best.worth - otherwise - _CHANGE
        yield RatedMove(gain, (bid,), best.reason)
        for place in (12, 4) if gain > 0 and auction.leader is not None else ():
            if (
                2 * place < len(choice.prices)
                and _purchases(forecast, choice.prices[2 * place])[0].worth > otherwise
            ):
                yield RatedMove(gain + 1, (Bid(choice.prices[place]),), best.reason)
                break


def buyers(view: De18Outlook) -> list[RatedMove]:
    return _purchases(Forecast(view), view.state.auction.price)
