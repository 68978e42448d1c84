"""Steps 6 to 8 of an operating turn: interest, loans and the train check (DE-45 to DE-47)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import loans, prices
from ufr_desktop.de18.actions import Action, Pass, RepayLoan, TakeLoan
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.state import Company, Question, State, Step
from ufr_desktop.de18.steps.powers import open_border_tiles, own_turn
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.table import Table


def interest_due(state: State, company: Company) -> int:
    return state.rate * company.loans


def can_meet_interest(state: State, company: Company) -> bool:
    """DE-45: from its cash and further loans, which bear interest too."""
    return company.cash + loans.room(state, company) * (LOAN - state.rate) >= interest_due(state, company)


class Interest(Stage):
    step, rule = Step.INTEREST, "DE-45"

    def advance(self, table: Table) -> None:
        company = table.state.company
        while company.cash < interest_due(table.state, company) and loans.room(table.state, company):
            loans.borrow(table, company.id)
            company = table.state.company
        due = interest_due(table.state, company)
        if company.cash < due:
            prices.liquidate(table, company.id, self.rule, f"it cannot pay ${due} interest")
            table.change(company.id, cash=0)
            table.pay_player(company.president, company.cash - due)
            table.set(first_debtor=company.president)
            text = f"takes the last ${company.cash} of {company.id} and pays its ${due} interest"
            table.say("interest", company.president, text, company=company.id, amount=due - company.cash)
        elif due:
            table.pay_company(company.id, -due)
            table.say("interest", company.id, f"pays ${due} interest", amount=due)
        table.go(Step.LOANS)


def _can_repay(state: State) -> bool:
    return state.company.loans > 0 and state.company.cash >= LOAN and not state.operation.borrowed


class Loans(Stage):
    step, rule, asks = Step.LOANS, "DE-46", "repay or take loans"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        if _can_repay(state) or loans.room(state, state.company):
            return self.ask_company(state)
        table.go(Step.TRAIN_CHECK)
        return None

    def act(self, table: Table, action: Action) -> None:
        match action:
            case Pass():
                table.go(Step.TRAIN_CHECK)
            case TakeLoan(company):
                own_turn(company, table.state.acting, self.rule)
                loans.borrow(table, company)
                table.amend("operation", borrowed=True)
            case RepayLoan(company):
                own_turn(company, table.state.acting, self.rule)
                if table.state.operation.borrowed:
                    raise Refusal(self.rule, f"{company} has borrowed in this step, so it cannot repay.")
                loans.repay(table, company)
                prices.move(table, company, 1)  # DE-36
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        if _can_repay(state):
            yield Choice(RepayLoan(state.acting), "Repay a loan", LOAN)
        if loans.room(state, state.company):
            yield Choice(TakeLoan(state.acting), "Take a loan", -LOAN)
        yield passing("End the turn")


class TrainCheck(Stage):
    step, rule, waits = Step.TRAIN_CHECK, "DE-47", True

    def advance(self, table: Table) -> None:
        company = table.state.company
        if not company.trains:
            prices.liquidate(table, company.id, self.rule, "it ends its turn with no train")
        open_border_tiles(table, company.id)
        table.go(Step.NEXT_OPERATOR)
