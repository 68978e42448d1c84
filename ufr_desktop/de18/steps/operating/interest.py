"""Steps 6 to 8 of an operating turn: interest, loans and the train check (DE-45 to DE-47)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Pass, RepayLoan, TakeLoan
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.events import InterestPaid
from ufr_desktop.de18.market import loans, prices
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.powers import open_border_tiles, own_turn
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing


def interest_due(state: De18State, company: De18Company) -> int:
    return state.rate * company.loans


def can_meet_interest(state: De18State, company: De18Company) -> bool:
    """DE-45: from its cash and further loans, which bear interest too."""
    return company.cash + loans.room(state, company) * (LOAN - state.rate) >= interest_due(state, company)


class Interest(StepRules):
    step, rule = Step.INTEREST, "DE-45"

    def advance(self, builder: De18StateBuilder) -> None:
        company = builder.state.company
        while company.cash < interest_due(builder.state, company) and loans.room(builder.state, company):
            loans.borrow(builder, company.id)
            company = builder.state.company
        due = interest_due(builder.state, company)
        if company.cash < due:
            prices.liquidate(builder, company.id, self.rule, f"it cannot pay ${due} interest")
            builder.change(company.id, cash=0)
            builder.pay_player(company.president, company.cash - due)
            builder.set(first_debtor=company.president)
            text = f"takes the last ${company.cash} of {company.id} and pays its ${due} interest"
            builder.emit(InterestPaid(company=company.id, amount=due - company.cash), company.president, text)
        elif due:
            builder.pay_company(company.id, -due)
            builder.emit(InterestPaid(amount=due), company.id, f"pays ${due} interest")
        builder.go(Step.LOANS)


def _can_repay(state: De18State) -> bool:
    return state.company.loans > 0 and state.company.cash >= LOAN and not state.operation.borrowed


class Loans(StepRules):
    step, rule, asks = Step.LOANS, "DE-46", "repay or take loans"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if _can_repay(state) or loans.room(state, state.company):
            return self.ask_company(state)
        builder.go(Step.TRAIN_CHECK)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        match action:
            case Pass():
                builder.go(Step.TRAIN_CHECK)
            case TakeLoan(company):
                own_turn(company, builder.state.acting, self.rule)
                loans.borrow(builder, company)
                builder.amend("operation", borrowed=True)
            case RepayLoan(company):
                own_turn(company, builder.state.acting, self.rule)
                if builder.state.operation.borrowed:
                    raise Refusal(self.rule, f"{company} has borrowed in this step, so it cannot repay.")
                loans.repay(builder, company)
                prices.move(builder, company, 1)  # DE-36
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        if _can_repay(state):
            yield LegalChoice(RepayLoan(state.acting), "Repay a loan", LOAN)
        if loans.room(state, state.company):
            yield LegalChoice(TakeLoan(state.acting), "Take a loan", -LOAN)
        yield passing("End the turn")


class TrainCheck(StepRules):
    step, rule, waits = Step.TRAIN_CHECK, "DE-47", True

    def advance(self, builder: De18StateBuilder) -> None:
        company = builder.state.company
        if not company.trains:
            prices.liquidate(builder, company.id, self.rule, "it ends its turn with no train")
        open_border_tiles(builder, company.id)
        builder.go(Step.NEXT_OPERATOR)
