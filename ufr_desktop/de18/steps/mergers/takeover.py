"""The buyer takes over the company that was sold (DE-77 to DE-79)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, NameBuyer, Pass, RepayLoan, TakeLoan
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.events import Acquired, TreasurySold
from ufr_desktop.de18.market import loans, prices
from ufr_desktop.de18.state import De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.mergers.acquisition import means, possible_buyers, treasury_value
from ufr_desktop.de18.steps.mergers.combining import absorb
from ufr_desktop.de18.steps.mergers.settlement import pay_shareholders
from ufr_desktop.de18.steps.powers import own_turn
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing
from ufr_desktop.de18.steps.stock.stock_turn import loan_choice


def able_buyers(state: De18State) -> list[str]:
    candidates = possible_buyers(state, state.auction.bidders[0])
    return [buyer.id for buyer in candidates if means(state, buyer) >= state.auction.price]


class ChooseBuyer(StepRules):
    step, rule = Step.BUYER, "DE-77"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        first, *others = able_buyers(builder.state)
        if others:
            return Question(self.step, builder.state.auction.bidders[0])
        self.act(builder, NameBuyer(first))
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        """DE-78"""
        if not isinstance(action, NameBuyer):
            return super().act(builder, action)
        target, buyer, bid = builder.state.company, action.company, builder.state.auction.price
        if buyer not in able_buyers(builder.state):
            raise Refusal(self.rule, f"{buyer} is not a sound company of the winner's that can pay ${bid}.")
        builder.emit(Acquired(company=target.id, amount=bid), buyer, f"buys {target.id} for ${bid}")
        if value := treasury_value(target):
            builder.pay_company(target.id, value)
            builder.emit(TreasurySold(amount=value), target.id, f"gets ${value} for its treasury shares")
        absorb(builder, buyer, target.id)
        for _ in range(loans.needed(builder.state.companies[buyer], bid)):
            loans.borrow(builder, buyer)
        builder.pay_company(buyer, -bid)
        builder.amend("sale", buyer=buyer, inherited=target.loans)
        return builder.go(Step.BUYER_LOANS)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for buyer in able_buyers(state):
            yield LegalChoice(NameBuyer(buyer), f"{buyer} buys {state.acting}", state.auction.price)

    def task(self, state: De18State) -> str:
        return f"name the company that buys {state.acting}"


def _repay_inherited(builder: De18StateBuilder) -> None:
    loans.repay(builder, builder.state.sale.buyer)
    builder.amend("sale", inherited=builder.state.sale.inherited - 1)


class BuyerLoans(StepRules):
    """DE-79, items 1 and 2."""

    step, rule, asks = Step.BUYER_LOANS, "DE-79", "take loans"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if loans.room(state, state.companies[state.sale.buyer]):
            return self.ask_company(state, state.sale.buyer)
        self.act(builder, Pass())
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        buyer = builder.state.companies[builder.state.sale.buyer]
        match action:
            case TakeLoan(borrower):
                own_turn(borrower, buyer.id, self.rule)
                loans.borrow(builder, borrower)
            case Pass():
                for _ in range(buyer.loans - buyer.size):
                    _repay_inherited(builder)
                builder.go(Step.BUYER_REPAYS)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield loan_choice(state.companies[state.sale.buyer])
        yield passing("Done")


class BuyerRepays(StepRules):
    """DE-79, items 3 and 4."""

    step, rule = Step.BUYER_REPAYS, "DE-79"
    asks = "repay inherited loans, or go down one step for each"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if state.sale.inherited and state.companies[state.sale.buyer].cash >= LOAN:
            return self.ask_company(state, state.sale.buyer)
        self.act(builder, Pass())
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        sale = builder.state.sale
        match action:
            case RepayLoan(borrower):
                own_turn(borrower, sale.buyer, self.rule)
                _repay_inherited(builder)
            case Pass():
                prices.move(builder, sale.buyer, -sale.inherited)
                pay_shareholders(builder, builder.state.auction.price)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield LegalChoice(RepayLoan(state.sale.buyer), "Repay an inherited loan", LOAN)
        yield passing("Keep the rest")
