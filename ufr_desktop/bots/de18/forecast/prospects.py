"""What one company's shares come to by the end of the game, against a timetable."""

from collections.abc import Sequence
from typing import NamedTuple

from ufr_desktop.bots.de18.forecast.books import Books, Footing, Habit, Stage
from ufr_desktop.bots.de18.forecast.fleets import PHASE_AT
from ufr_desktop.bots.de18.forecast.timetable import Timetable, follows_stock_round
from ufr_desktop.de18.components import FIRST_SOUND_CELL, MOST_SHARES, PRICES
from ufr_desktop.de18.state import De18Company

# What a dollar that is invested in a stock round has become by the next, by phase.
_RETURN = (1.6, 1.6, 1.75, 1.8, 1.65, 1.45, 1.35, 1.25)
_FIRST_CHOICE = 0.6  # the chance that a president has the cash and the certificates for a share
_KEPT_IN_ZONE = 0.45  # the chance that nobody buys a company in the acquisition zone


class Prospect(NamedTuple):
    """Money is in dollars at the end of the game."""

    kept: float  # one share that is never sold
    sold: float  # one share that is sold in the best of the stock rounds to come
    bargains: float  # what its president gains by having the first choice of its new shares
    debt: float  # what its president pays when it fails
    risk: float  # the chance of that


def growth(table: Timetable) -> list[float]:
    """For each round, what a dollar that a player gets in it has become by the end."""
    factors, factor = [], 1.0
    for at in reversed(range(len(table.rounds))):
        factors.append(factor)
        if at and follows_stock_round(table.first + at, table.calendar.last):
            factor *= _RETURN[PHASE_AT[table.rounds[at - 1].exported]]
    return factors[::-1]


def prospect(
    company: De18Company,
    footing: Footing,
    stage: int,
    habit: Habit,
    table: Timetable,
    dollars: Sequence[float],
) -> Prospect:
    books, calendar, now = Books(company, footing, habit), table.calendar, table.first
    earned = sold = 0.0
    alive, issued, held = 1.0, 0, company.held[company.president]
    costs: list[float] = []  # of each share that its president could buy, with the dividends missed by then

    def offer_shares(stock_round: bool, dollar: float) -> None:
        if count := books.sell_shares(issued, stock_round):
            count = min(count, MOST_SHARES[books.size] - held - len(costs))
            costs.extend([earned + PRICES[books.cell] * dollar] * count)

    for (rate, left, turns, after_all, exported), dollar in zip(table.rounds, dollars, strict=True):
        if stage <= Stage.STOCK_END and follows_stock_round(now, calendar.last):
            if stage == Stage.STOCK:
                invested = dollars[now - table.first - 1]
                sold = max(sold, earned + alive * PRICES[books.cell] * invested)
                offer_shares(True, invested)
            books.end_stock_round(left)
        if stage <= Stage.RUN:
            for cell, before in turns:
                if cell <= books.cell:
                    issued = max(issued, before)
                    break
            else:
                issued = max(issued, after_all)
            earned += alive * dollar * books.run(now, issued, rate, calendar)
        elif stage == Stage.TRAINS:
            issued = turns[0][1] if turns else after_all
        if stage <= Stage.TRAINS:
            issued = books.buy_trains(now, issued, rate, left, calendar)
        if stage <= Stage.INTEREST:
            books.pay_interest(rate, left)
        if stage <= Stage.REPAY:
            books.repay()
        if books.failed:
            deficit = dollar * books.deficit()
            kept = earned + alive * max(0, -deficit) / books.size
            return Prospect(kept, max(sold, kept), 0, max(0, deficit), 1)
        issued = max(issued, exported)
        if stage == Stage.DEALING or (stage <= Stage.MERGER and books.convert(now, issued, rate, calendar)):
            offer_shares(False, dollar)
        if books.cell < FIRST_SOUND_CELL:
            alive *= _KEPT_IN_ZONE
        stage, now = Stage.STOCK, now + 1
    kept = earned + alive * PRICES[books.cell]
    bargains = _FIRST_CHOICE * sum(kept - cost for cost in costs if cost < kept)
    return Prospect(kept, max(sold, kept), bargains, 0, 0)
