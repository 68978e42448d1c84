"""The train rush and the interest rate, found by playing every company forward in turn order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ufr_desktop.bots.de18.forecast.books import Books, Calendar, Footing, Habit, Stage
from ufr_desktop.bots.de18.forecast.fleets import ENDED_AT, ERAS, LAST, ON_SALE
from ufr_desktop.de18.components import LOANS
from ufr_desktop.de18.market.loans import rate_for
from ufr_desktop.de18.state import De18State, Round

_FIRST_8 = ON_SALE.index(LAST) + 1
_FIRST_2_PLUS = ON_SALE.index(1)
_ROUNDS_AFTER_8 = 3  # DE-87
_UNFORESEEN = 3  # loans, for track and for companies that are not yet founded
_USUAL_PACE = (1, 3.0, 4.0, 3.0, 1.8, 2.0, 1.6, 1)  # trains of each type that leave the bank in a round


class Pace(NamedTuple):
    """One guess at how the table will play."""

    habit: Habit
    newcomers: float  # trains bought in each round by companies that are not yet founded, or else rescued


class OperatingRound(NamedTuple):
    rate: int
    loans_left: int
    turns: list[tuple[int, int]]  # in order, each company's cell and the trains issued before its turn
    issued: int  # after the last turn
    exported: int  # after the export


class Timetable(NamedTuple):
    first: int
    rounds: list[OperatingRound]
    calendar: Calendar


def round_number(round: Round) -> int:
    """Operating rounds, counted from 0. A stock round has the number of the one after it."""
    return max(0, 2 * (round.turn - 1) + max(1, round.part) - 1)


def follows_stock_round(number: int, last: int) -> bool:
    return number % 2 == 0 and number != last


def _calendar(first: int, issued: Sequence[int], last: int) -> Calendar:
    """From the trains issued by the end of each round, export included."""
    ends = [next((first + at for at, count in enumerate(issued) if count >= end), last) for end in ENDED_AT]
    last_runs = tuple(min(last, end) for end in ends)
    return Calendar(last_runs, tuple(ERAS[ON_SALE[min(end, _FIRST_8)]].price for end in ENDED_AT), last)


def _usual_calendar(state: De18State) -> Calendar:
    first, count = round_number(state.round), float(state.trains_issued)
    issued: list[int] = []
    last = round_number(state.last_round) if state.last_round else None
    while last is None or first + len(issued) <= last:
        count = max(_FIRST_2_PLUS, count + _USUAL_PACE[ON_SALE[int(count)]])
        issued.append(int(count))
        if last is None and count >= _FIRST_8:
            last = first + len(issued) - 1 + _ROUNDS_AFTER_8
    return _calendar(first, issued, last)


def timetable(
    state: De18State, footings: Mapping[str, Footing], stages: Mapping[str, Stage], pace: Pace
) -> Timetable:
    first = now = round_number(state.round)
    last = round_number(state.last_round) if state.last_round else None
    expected, issued, newcomers = _usual_calendar(state), state.trains_issued, 0.5
    table = [(Books(c, footings[c.id], pace.habit), stages[c.id]) for c in state.in_price_order()]
    rounds = []
    while last is None or now <= last:
        begun = now == first and state.round.kind in ("OR", "MR", "AR")
        over = begun and state.round.kind != "OR"
        table = [
            (books, stage if now == first else Stage.STOCK) for books, stage in table if not books.failed
        ]
        borrowed = sum(books.loans for books, _ in table)
        rate, left = state.rate if begun else rate_for(borrowed + _UNFORESEEN), max(0, LOANS - borrowed)
        if not begun:
            for books, stage in table if follows_stock_round(now, last or -1) else ():
                if stage is Stage.STOCK:
                    books.sell_shares(issued, True)
                books.end_stock_round(left)
            table.sort(key=lambda entry: -entry[0].cell)
        turns = []
        for books, stage in table:
            if stage <= Stage.RUN:
                turns.append((books.cell, issued))
                books.run(now, issued, rate, expected)
            if stage <= Stage.TRAINS:
                issued = books.buy_trains(now, issued, rate, left, expected)
            if stage <= Stage.INTEREST:
                books.pay_interest(rate, left)
            if stage <= Stage.REPAY:
                books.repay()
        if not begun:
            newcomers += pace.newcomers
            issued, newcomers = issued + int(newcomers), newcomers % 1
        exported = issued if over else max(issued + 1, _FIRST_2_PLUS)
        rounds.append(OperatingRound(rate, left, turns, issued, exported))
        issued = exported
        for books, stage in table:
            if stage <= Stage.MERGER and books.convert(now, issued, rate, expected):
                books.sell_shares(issued, False)
        if last is None and issued >= _FIRST_8:
            last = now + _ROUNDS_AFTER_8
        now += 1
    return Timetable(first, rounds, _calendar(first, [one.exported for one in rounds], last))


def hastened(table: Timetable, trains: int) -> Timetable:
    """With so many more trains gone from the bank. The game is taken to last as long."""
    rounds = [
        OperatingRound(
            one.rate,
            one.loans_left,
            [(cell, issued + trains) for cell, issued in one.turns],
            one.issued + trains,
            one.exported + trains,
        )
        for one in table.rounds
    ]
    issued = [one.exported for one in rounds]
    return Timetable(table.first, rounds, _calendar(table.first, issued, table.calendar.last))
