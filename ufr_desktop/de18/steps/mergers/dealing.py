"""What follows a conversion or merger: shares, loans and new stations (DE-67 to DE-70)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, BuyShare, Pass, SellShares, TakeLoan
from ufr_desktop.de18.components import MOST_STATIONS, STATION_PRICE, STATIONS_AT_START
from ufr_desktop.de18.events import Passed
from ufr_desktop.de18.market import loans, prices, shares
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.mergers.combining import station_count
from ufr_desktop.de18.steps.powers import own_turn
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, asked, passing, refuse
from ufr_desktop.de18.steps.stock.founding import buy_due_stations
from ufr_desktop.de18.steps.stock.stock_turn import loan_choice, purchase_choice, sale_choice


def new_stations(company: De18Company, size: int) -> int:
    """DE-70: how many stations the company must buy on converting to this size."""
    return min(STATIONS_AT_START[size] // 2, MOST_STATIONS - station_count(company))


def station_bill(state: De18State) -> int:
    """What the acting company, having just converted or merged, will have to pay for stations."""
    return STATION_PRICE * new_stations(state.company, state.company.size) if state.mergers.converted else 0


def _deals(state: De18State, seat: int) -> Iterator[LegalChoice]:
    company = state.company
    if not shares.why_not_buy(state, seat, company, "treasury"):
        yield purchase_choice(company, "treasury")
    if seat != company.president:
        for count in range(1, company.held[seat] + 1):
            if not shares.why_not_sell(state, seat, company, count):
                yield sale_choice(company, count)


class Dealing(StepRules):
    step, rule, waits = Step.DEALING, "DE-68", True

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        for seat in state.clockwise(state.company.president):
            if seat not in state.mergers.dealt and any(_deals(state, seat)):
                return Question(self.step, seat)
        builder.go(Step.MERGER_LOANS)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state, company, seat = builder.state, builder.state.company, asked(builder.state).player
        if isinstance(action, BuyShare | SellShares) and action.company != company.id:
            raise Refusal(self.rule, f"Only shares of {company.id} are dealt in now.")
        match action:
            case Pass():
                builder.emit(Passed(), seat, f"passes on shares of {company.id}")
            case BuyShare(_, source):
                if source != "treasury":
                    raise Refusal(self.rule, "Market shares cannot be bought now.")
                refuse(shares.why_not_buy(state, seat, company, source))
                shares.buy(builder, seat, company, source)
                if builder.state.company.president == seat and any(_deals(builder.state, seat)):
                    return
            case SellShares(_, count):
                if seat == company.president:
                    raise Refusal(self.rule, "The president may not sell now.")
                refuse(shares.why_not_sell(state, seat, company, count))
                shares.sell(builder, seat, company, count)
            case _:
                super().act(builder, action)
        builder.amend("mergers", dealt=(*state.mergers.dealt, seat))

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield from _deals(state, asked(state).player)
        yield passing()

    def task(self, state: De18State) -> str:
        return f"deal in shares of {state.acting}"


class MergerLoans(StepRules):
    step, rule = Step.MERGER_LOANS, "DE-69"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if loans.room(builder.state, builder.state.company):
            return self.ask_company(builder.state)
        self.act(builder, Pass())
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        company, bill = builder.state.company, station_bill(builder.state)
        match action:
            case TakeLoan(borrower):
                own_turn(borrower, company.id, self.rule)
                loans.borrow(builder, borrower)
            case Pass():
                if company.cash < bill:
                    prices.liquidate(builder, company.id, "DE-70", f"it cannot pay ${bill} for new stations")
                else:
                    builder.change(company.id, stations_due=bill // STATION_PRICE)
                    buy_due_stations(builder, company.id)
                builder.go(Step.NEXT_MERGER)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield loan_choice(state.company)
        yield passing("Done")

    def task(self, state: De18State) -> str:
        bill = station_bill(state)
        return f"take loans before it pays ${bill} for stations" if bill else "take loans"
