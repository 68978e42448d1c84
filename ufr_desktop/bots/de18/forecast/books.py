"""One company's books, played forward by a simple habit. It is an estimate: the rules decide nothing here."""

from bisect import bisect_right
from enum import IntEnum
from typing import NamedTuple

from ufr_desktop.bots.de18.forecast.fleets import ERAS, ON_SALE, PHASE_AT, fleet_of, surviving, usual_revenue
from ufr_desktop.de18.components import (
    FIRST_SOUND_CELL,
    LOAN,
    MAIL,
    NEXT_SIZE,
    PRICES,
    STATION_PRICE,
    STATIONS_AT_START,
)
from ufr_desktop.de18.state import De18Company

_TOP_CELL = len(PRICES) - 1
_TRACK_MONEY = (15, 12, 12, 10)  # a turn, by colour
_REINVESTED = 0.85  # the part of its players' dividends that comes back for its shares
_OUTSIDE_MONEY = (0, 0, 10, 40, 100, 150, 150, 150)  # what else comes in a stock round, by phase
_JUMP_WORTH = 0.35  # the interest that one step is worth, as a part of the price
_CATCHING_UP = 0.45  # the part of the way that a network moves, each turn, to what it will settle at


class Stage(IntEnum):
    """What comes next for a company within a round of the forecast."""

    STOCK = 0
    STOCK_END = 1
    RUN = 2
    TRAINS = 3
    INTEREST = 4
    REPAY = 5
    MERGER = 6
    DEALING = 7
    DONE = 8


class Habit(NamedTuple):
    """How a president runs a company."""

    caution: float  # how often a spare train must earn its cost
    thrift: int  # 0 keeps money only to survive, 1 also to stay small, 2 also to stay out of debt
    grows: bool  # it converts as soon as its shares are sold, once 3-trains are on sale
    jumps: bool = False  # it borrows before a dividend, if the lower price then rises further (DE-40)


class Footing(NamedTuple):
    """What the map and the players mean for a company."""

    network: float  # its revenue, as a part of the usual one for its trains
    settled: float  # what that will come to
    savings: float  # what players have put by for its shares


class Calendar(NamedTuple):
    """What a president expects. Rounds are operating rounds, counted from 0 over the whole game."""

    last_runs: tuple[int, ...]  # by type of train, the round in which it last runs
    bills: tuple[int, ...]  # by type, the price of the train that will have to replace it
    last: int


class Books:
    __slots__ = (
        *("cash", "cell", "failed", "fleet", "habit", "loans", "mail", "market", "network", "savings"),
        *("settled", "size", "stations", "treasury"),
    )

    def __init__(self, company: De18Company, footing: Footing, habit: Habit) -> None:
        self.cash: float = company.cash - STATION_PRICE * company.stations_due
        self.cell = company.cell
        self.size = company.size
        self.treasury = company.treasury
        self.market = company.market
        self.loans = company.loans
        self.fleet = fleet_of(company.trains)
        self.stations = len(company.stations) + company.spare + company.stations_due
        self.mail = sum(MAIL.get(private, 0) for private in company.privates)
        self.network, self.settled, self.savings = footing
        self.habit = habit
        self.failed = company.liquidated

    def deficit(self) -> float:
        """What a liquidation would cost its president, if nobody bids. A surplus is negative."""
        return LOAN * self.loans - self.cash

    def sell_shares(self, issued: int, stock_round: bool) -> int:
        """From the treasury, as far as the players' savings go. The answer is how many."""
        if not self.treasury and self.size > 2:
            self.savings /= 2
        if not self.treasury or self.cell < FIRST_SOUND_CELL:
            return 0
        if stock_round:
            self.savings += _OUTSIDE_MONEY[PHASE_AT[issued]]
        price = PRICES[self.cell]
        count = min(self.treasury, int(self.savings // price))
        self.treasury -= count
        self.cash += count * price
        self.savings -= count * price
        return count

    def end_stock_round(self, loans_left: int) -> None:
        if self.cash < 0:
            self._borrow(0, loans_left)
        if self.market:
            self.cell = max(1, self.cell - self.market)
            self.market //= 2
        elif self.size > 2 and not self.treasury and self.cell < _TOP_CELL:
            self.cell += 1

    def run(self, now: int, issued: int, rate: int, calendar: Calendar) -> float:
        """Lay track, run and pay. The answer is the dividend of one share."""
        phase = PHASE_AT[issued]
        fleet = surviving(self.fleet, issued, True)
        self.network += _CATCHING_UP * (self.settled - self.network)
        if self.loans < self.size:
            self.cash -= _TRACK_MONEY[ERAS[phase].colour]
        if not fleet:
            self.fleet = fleet
            self.cell = max(1, self.cell - 1)
            return 0
        self.fleet = surviving(fleet, issued, False)
        self.cash += self.mail
        revenue = usual_revenue(fleet, phase, self.stations) * self.network
        paid = revenue * self._part_to_pay(now, issued, rate, revenue, calendar)
        self.cash += revenue - paid + paid * self.treasury / self.size
        self.savings += _REINVESTED * paid * (1 - (self.treasury + self.market) / self.size)
        price = PRICES[max(self.cell, FIRST_SOUND_CELL)]
        steps = min(2, int(paid // price)) if paid else -1
        if self.habit.jumps and paid and steps < 2:
            steps = self._jump(paid, steps, rate)
        self.cell = max(1, min(_TOP_CELL, self.cell + steps))
        return paid / self.size

    def _jump(self, paid: float, steps: int, rate: int) -> int:
        """The steps that the dividend gives after loans that cost only their interest."""
        spare = min(self.cash - rate * self.loans, _JUMP_WORTH * PRICES[self.cell] * (2 - steps))
        most = min(self.size - self.loans, self.cell - FIRST_SOUND_CELL, int(spare // rate))
        for wanted in range(2, steps, -1):
            count = self.cell + 1 - bisect_right(PRICES, paid / wanted)
            if count <= most:
                self.cash -= rate * count
                return wanted
        return steps

    def _part_to_pay(self, now: int, issued: int, rate: int, revenue: float, calendar: Calendar) -> float:
        cash = self.cash - rate * self.loans
        if cash + (self.size - self.loans) * (LOAN - rate) < 0:
            return 0
        thrift, size = self.habit.thrift, self.size
        if self.fleet:
            turns = max(1, calendar.last_runs[self.fleet[0]] - now + 1)
            bill = calendar.bills[self.fleet[0]] if now + turns <= calendar.last else 0
        else:
            turns, bill = 1, ERAS[ON_SALE[issued]].price
        if bill and turns <= 2 + thrift:
            if not thrift and turns > 1:
                size = NEXT_SIZE.get(size, size)
            credit = min(size - self.loans, self.cell - FIRST_SOUND_CELL) * (LOAN - rate)
            lacking = bill - cash - credit - turns * revenue * self.treasury / self.size
            if lacking > turns * revenue / 2:
                return 0
            if lacking > 0 or (thrift == 2 and bill > cash):
                return 0.5
        if thrift and self.loans and (thrift == 2 or revenue >= 4 * PRICES[self.cell]):
            return 0.5
        return 1

    def buy_trains(self, now: int, issued: int, rate: int, loans_left: int, calendar: Calendar) -> int:
        """The answer is how many trains have then left the bank."""
        while len(self.fleet) < ERAS[PHASE_AT[issued]].train_limit:
            kind = ON_SALE[issued]
            price = ERAS[kind].price
            borrowed = max(0, -int((self.cash - price - rate * self.loans) // (LOAN - rate)))
            if borrowed > min(self.size - self.loans, loans_left):
                break
            if self.fleet and not self._wants(kind, borrowed, now, rate, calendar):
                break
            self.cash -= price
            issued += 1
            self.fleet = surviving((kind, *self.fleet), issued, True)
        return issued

    def _wants(self, kind: int, borrowed: int, now: int, rate: int, calendar: Calendar) -> bool:
        if self.cell - borrowed < FIRST_SOUND_CELL:
            return False
        lasts, fleet = calendar.last_runs, self.fleet
        runs = lasts[kind] - now
        if lasts[fleet[0]] <= now < lasts[kind]:
            return True
        gain = usual_revenue((kind, *fleet), kind, self.stations) - usual_revenue(fleet, kind, self.stations)
        price = ERAS[kind].price
        owed = min(price, LOAN * (borrowed + self.loans))
        cost = owed * (1 + rate / LOAN) + 0.4 * (price - owed)
        return gain * self.network * runs > self.habit.caution * cost

    def pay_interest(self, rate: int, loans_left: int) -> None:
        """It takes here all the loans that its turn has needed."""
        self._borrow(rate, loans_left)
        self.cash -= rate * self.loans
        if self.cash < 0:
            self.failed = True

    def _borrow(self, rate: int, loans_left: int) -> None:
        if self.cash < rate * self.loans:
            count = min(
                self.size - self.loans, loans_left, -int((self.cash - rate * self.loans) // (LOAN - rate))
            )
            self.loans += count
            self.cash += LOAN * count
            self.cell = max(1, self.cell - count)

    def repay(self) -> None:
        if not self.fleet:
            self.failed = True
        elif self.loans and self.cash >= LOAN:
            count = min(self.loans, int(self.cash // LOAN))
            self.loans -= count
            self.cash -= LOAN * count
            self.cell = min(_TOP_CELL, self.cell + count)

    def convert(self, now: int, issued: int, rate: int, calendar: Calendar) -> bool:
        if self.size not in NEXT_SIZE or self.cell < FIRST_SOUND_CELL or now >= calendar.last:
            return False
        fleet = surviving(self.fleet, issued, False)
        ending = not fleet or calendar.last_runs[fleet[0]] <= min(now + 1, calendar.last - 1)
        bill = calendar.bills[fleet[0]] if fleet else ERAS[ON_SALE[issued + 1]].price
        short = ending and self.cash + (self.size - self.loans) * LOAN - rate * self.size < bill
        if not (short or (self.habit.grows and not self.treasury and ERAS[ON_SALE[issued]].colour)):
            return False
        size = NEXT_SIZE[self.size]
        self.treasury += size - self.size
        self.size = size
        self.stations += STATIONS_AT_START[size] // 2
        self.cash -= STATION_PRICE * (STATIONS_AT_START[size] // 2)
        return True
