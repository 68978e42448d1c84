"""Loans and the interest rate (DE-34 to DE-37)."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.events import LoanRepaid, LoanTaken
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.state_builder import De18StateBuilder


def room(state: De18State, company: De18Company) -> int:
    """DE-34: how many more loans the company could take."""
    return max(0, min(company.size - company.loans, state.loans_left))


def buying_power(state: De18State, company: De18Company) -> int:
    return company.cash + LOAN * room(state, company)


def needed(company: De18Company, cost: int) -> int:
    """How many loans the company must take before it can pay this."""
    return max(0, -((company.cash - cost) // LOAN))


def rate_for(loans: int) -> int:
    """DE-37: $5 for every five loans or part of five."""
    return 5 * max(1, -(-loans // 5))


def next_rate(state: De18State) -> int:
    """The rate if an operating round began now."""
    return rate_for(sum(company.loans for company in state.companies.values()))


def borrow(builder: De18StateBuilder, borrower: str) -> None:
    """DE-35"""
    state = builder.state
    company = state.companies[borrower]
    if company.loans >= company.size:
        raise Refusal("DE-34", f"{borrower} is at its limit of {company.size} loans.")
    if not state.loans_left:
        raise Refusal("DE-34", "The bank has no loans left.")
    builder.change(borrower, cash=company.cash + LOAN, loans=company.loans + 1)
    builder.set(loans_left=state.loans_left - 1)
    builder.emit(LoanTaken(amount=LOAN), borrower, f"takes a loan of ${LOAN}")
    prices.move(builder, borrower, -1)


def repay(builder: De18StateBuilder, borrower: str) -> None:
    """The payment alone: DE-36 moves the price for it, and DE-79 does not."""
    company = builder.state.companies[borrower]
    if not company.loans:
        raise Refusal("DE-36", f"{borrower} has no loan to repay.")
    if company.cash < LOAN:
        raise Refusal("DE-36", f"Repaying a loan takes ${LOAN}, and {borrower} has ${company.cash}.")
    builder.change(borrower, cash=company.cash - LOAN, loans=company.loans - 1)
    builder.set(loans_left=builder.state.loans_left + 1)
    builder.emit(LoanRepaid(amount=LOAN), borrower, "repays a loan")


def spend(builder: De18StateBuilder, payer: str, cost: int, rule: str, what: str) -> None:
    """DE-35: no loan is automatic here, so the company must have the cash."""
    cash = builder.state.companies[payer].cash
    if cash < cost:
        raise Refusal(rule, f"{what} costs ${cost}, and {payer} has ${cash}.")
    builder.pay_company(payer, -cost)
