"""Founding a company after the first stock round."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.bots.de18.appraisal import site_worth
from ufr_desktop.bots.de18.forecast.valuation import Forecast
from ufr_desktop.bots.de18.lookahead.trials import buy_all, outlook_of, paid, with_company
from ufr_desktop.bots.de18.options import RatedMove
from ufr_desktop.bots.de18.outlook import De18Outlook
from ufr_desktop.de18.actions import ChooseSize, OpenAuction
from ufr_desktop.de18.components import STATIONS_AT_START
from ufr_desktop.de18.map import network
from ufr_desktop.de18.market import shares
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.stock.founding import starting_cell


def _best_backing(
    forecast: Forecast, state: De18State, company: De18Company, size: int
) -> tuple[float, De18State]:
    """At this size, with none of its other shares or with all that the player can buy."""
    sized = replace(company, size=size, stations_due=STATIONS_AT_START[size] - 1)
    builder = De18StateBuilder(with_company(state, sized))
    bare = builder.state
    buy_all(builder, company.president, company.id)
    return max(((forecast.gain(after), after) for after in (bare, builder.state)), key=lambda way: way[0])


def foundings(forecast: Forecast) -> Iterator[tuple[RatedMove, int]]:
    """For the highest bid and a lower one: the move, and what it costs with the shares that follow."""
    view, state = forecast.view, forecast.view.state
    offers = list(view.offered(OpenAuction))
    if not offers:
        return
    opening, choice = max(offers, key=lambda offer: view.whim(offer[0].lot))
    home = max(network.free_cities(state), key=lambda stop: site_worth(state, stop))
    held = shares.with_shares((0,) * len(state.players), view.seat, 2)
    top = choice.prices[-1]
    for bid in sorted({top, min(choice.prices, key=lambda price: abs(price - top * 2 // 3))}):
        company = De18Company(opening.lot, view.seat, bid, starting_cell(bid), 2, held, stations=(home,))
        poorer = paid(state, view.seat, -min(bid, view.me.cash))
        ways = (_best_backing(forecast, poorer, company, size) for size in state.era.sizes)
        gain, after = max(ways, key=lambda way: way[0])
        reason = f"With {after.companies[company.id].size} shares, {outlook_of(forecast, after, company.id)}"
        cost = view.me.cash - after.players[view.seat].cash
        yield RatedMove(gain, (OpenAuction(opening.lot, bid),), reason), cost


def sizes(view: De18Outlook) -> Iterator[RatedMove]:
    forecast = Forecast(view)
    for choice, _ in view.offered(ChooseSize):
        gain, after = _best_backing(forecast, view.state, view.state.company, choice.size)
        yield RatedMove(gain, (choice,), outlook_of(forecast, after, view.state.acting))
