"""What follows a conversion or merger: shares, loans and new stations (DE-67 to DE-70)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import loans, prices, shares
from ufr_desktop.de18.actions import Action, BuyShare, Pass, SellShares, TakeLoan
from ufr_desktop.de18.components import MOST_STATIONS, STATION_PRICE, STATIONS_AT_START
from ufr_desktop.de18.state import Company, Question, State, Step
from ufr_desktop.de18.steps.combining import station_count
from ufr_desktop.de18.steps.founding import buy_due_stations
from ufr_desktop.de18.steps.powers import own_turn
from ufr_desktop.de18.steps.stage import Choice, Stage, asked, passing, refuse
from ufr_desktop.de18.steps.stock_turn import loan_choice, purchase_choice, sale_choice
from ufr_desktop.de18.table import Table


def new_stations(company: Company, size: int) -> int:
    """DE-70: how many stations the company must buy on converting to this size."""
    return min(STATIONS_AT_START[size] // 2, MOST_STATIONS - station_count(company))


def station_bill(state: State) -> int:
    """What the acting company, having just converted or merged, will have to pay for stations."""
    return STATION_PRICE * new_stations(state.company, state.company.size) if state.mergers.converted else 0


def _deals(state: State, seat: int) -> Iterator[Choice]:
    company = state.company
    if not shares.why_not_buy(state, seat, company, "treasury"):
        yield purchase_choice(company, "treasury")
    if seat != company.president:
        for count in range(1, company.held[seat] + 1):
            if not shares.why_not_sell(state, seat, company, count):
                yield sale_choice(company, count)


class Dealing(Stage):
    step, rule, waits = Step.DEALING, "DE-68", True

    def advance(self, table: Table) -> Question | None:
        state = table.state
        for seat in state.clockwise(state.company.president):
            if seat not in state.mergers.dealt and any(_deals(state, seat)):
                return Question(self.step, seat)
        table.go(Step.MERGER_LOANS)
        return None

    def act(self, table: Table, action: Action) -> None:
        state, company, seat = table.state, table.state.company, asked(table.state).player
        if isinstance(action, BuyShare | SellShares) and action.company != company.id:
            raise Refusal(self.rule, f"Only shares of {company.id} are dealt in now.")
        match action:
            case Pass():
                table.say("pass", seat, f"passes on shares of {company.id}")
            case BuyShare(_, source):
                if source != "treasury":
                    raise Refusal(self.rule, "Market shares cannot be bought now.")
                refuse(shares.why_not_buy(state, seat, company, source))
                shares.buy(table, seat, company, source)
                if table.state.company.president == seat and any(_deals(table.state, seat)):
                    return
            case SellShares(_, count):
                if seat == company.president:
                    raise Refusal(self.rule, "The president may not sell now.")
                refuse(shares.why_not_sell(state, seat, company, count))
                shares.sell(table, seat, company, count)
            case _:
                super().act(table, action)
        table.amend("mergers", dealt=(*state.mergers.dealt, seat))

    def choices(self, state: State) -> Iterator[Choice]:
        yield from _deals(state, asked(state).player)
        yield passing()

    def task(self, state: State) -> str:
        return f"deal in shares of {state.acting}"


class MergerLoans(Stage):
    step, rule = Step.MERGER_LOANS, "DE-69"

    def advance(self, table: Table) -> Question | None:
        if loans.room(table.state, table.state.company):
            return self.ask_company(table.state)
        self.act(table, Pass())
        return None

    def act(self, table: Table, action: Action) -> None:
        company, bill = table.state.company, station_bill(table.state)
        match action:
            case TakeLoan(borrower):
                own_turn(borrower, company.id, self.rule)
                loans.borrow(table, borrower)
            case Pass():
                if company.cash < bill:
                    prices.liquidate(table, company.id, "DE-70", f"it cannot pay ${bill} for new stations")
                else:
                    table.change(company.id, stations_due=bill // STATION_PRICE)
                    buy_due_stations(table, company.id)
                table.go(Step.NEXT_MERGER)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield loan_choice(state.company)
        yield passing("Done")

    def task(self, state: State) -> str:
        bill = station_bill(state)
        return f"take loans before it pays ${bill} for stations" if bill else "take loans"
