"""The buyer takes over the company that was sold (DE-77 to DE-79)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import loans, prices
from ufr_desktop.de18.actions import Action, NameBuyer, Pass, RepayLoan, TakeLoan
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.state import Question, State, Step
from ufr_desktop.de18.steps.acquisition import means, possible_buyers, treasury_value
from ufr_desktop.de18.steps.combining import absorb
from ufr_desktop.de18.steps.powers import own_turn
from ufr_desktop.de18.steps.settlement import settle
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.steps.stock_turn import loan_choice
from ufr_desktop.de18.table import Table


def able_buyers(state: State) -> list[str]:
    candidates = possible_buyers(state, state.auction.bidders[0])
    return [buyer.id for buyer in candidates if means(state, buyer) >= state.auction.price]


class Buyer(Stage):
    step, rule = Step.BUYER, "DE-77"

    def advance(self, table: Table) -> Question | None:
        first, *others = able_buyers(table.state)
        if others:
            return Question(self.step, table.state.auction.bidders[0])
        self.act(table, NameBuyer(first))
        return None

    def act(self, table: Table, action: Action) -> None:
        """DE-78"""
        if not isinstance(action, NameBuyer):
            return super().act(table, action)
        target, buyer, bid = table.state.company, action.company, table.state.auction.price
        if buyer not in able_buyers(table.state):
            raise Refusal(self.rule, f"{buyer} is not a sound company of the winner's that can pay ${bid}.")
        table.say("acquired", buyer, f"buys {target.id} for ${bid}", company=target.id, amount=bid)
        if value := treasury_value(target):
            table.pay_company(target.id, value)
            table.say("treasury_sold", target.id, f"gets ${value} for its treasury shares", amount=value)
        absorb(table, buyer, target.id)
        for _ in range(loans.needed(table.state.companies[buyer], bid)):
            loans.borrow(table, buyer)
        table.pay_company(buyer, -bid)
        table.amend("sale", buyer=buyer, inherited=target.loans)
        return table.go(Step.BUYER_LOANS)

    def choices(self, state: State) -> Iterator[Choice]:
        for buyer in able_buyers(state):
            yield Choice(NameBuyer(buyer), f"{buyer} buys {state.acting}", state.auction.price)

    def task(self, state: State) -> str:
        return f"name the company that buys {state.acting}"


def _repay_inherited(table: Table) -> None:
    loans.repay(table, table.state.sale.buyer)
    table.amend("sale", inherited=table.state.sale.inherited - 1)


class BuyerLoans(Stage):
    """DE-79, items 1 and 2."""

    step, rule, asks = Step.BUYER_LOANS, "DE-79", "take loans"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        if loans.room(state, state.companies[state.sale.buyer]):
            return self.ask_company(state, state.sale.buyer)
        self.act(table, Pass())
        return None

    def act(self, table: Table, action: Action) -> None:
        buyer = table.state.companies[table.state.sale.buyer]
        match action:
            case TakeLoan(borrower):
                own_turn(borrower, buyer.id, self.rule)
                loans.borrow(table, borrower)
            case Pass():
                for _ in range(buyer.loans - buyer.size):
                    _repay_inherited(table)
                table.go(Step.BUYER_REPAYS)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield loan_choice(state.companies[state.sale.buyer])
        yield passing("Done")


class BuyerRepays(Stage):
    """DE-79, items 3 and 4."""

    step, rule = Step.BUYER_REPAYS, "DE-79"
    asks = "repay inherited loans, or go down one step for each"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        if state.sale.inherited and state.companies[state.sale.buyer].cash >= LOAN:
            return self.ask_company(state, state.sale.buyer)
        self.act(table, Pass())
        return None

    def act(self, table: Table, action: Action) -> None:
        sale = table.state.sale
        match action:
            case RepayLoan(borrower):
                own_turn(borrower, sale.buyer, self.rule)
                _repay_inherited(table)
            case Pass():
                prices.move(table, sale.buyer, -sale.inherited)
                settle(table, table.state.auction.price)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield Choice(RepayLoan(state.sale.buyer), "Repay an inherited loan", LOAN)
        yield passing("Keep the rest")
