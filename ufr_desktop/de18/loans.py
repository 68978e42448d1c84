"""Loans and the interest rate (DE-34 to DE-37)."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import prices
from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.state import Company, State
from ufr_desktop.de18.table import Table


def room(state: State, company: Company) -> int:
    """DE-34: how many more loans the company could take."""
    return max(0, min(company.size - company.loans, state.loans_left))


def buying_power(state: State, company: Company) -> int:
    return company.cash + LOAN * room(state, company)


def needed(company: Company, cost: int) -> int:
    """How many loans the company must take before it can pay this."""
    return max(0, -((company.cash - cost) // LOAN))


def rate_for(loans: int) -> int:
    """DE-37: $5 for every five loans or part of five."""
    return 5 * max(1, -(-loans // 5))


def next_rate(state: State) -> int:
    """The rate if an operating round began now."""
    return rate_for(sum(company.loans for company in state.companies.values()))


def borrow(table: Table, borrower: str) -> None:
    """DE-35"""
    state = table.state
    company = state.companies[borrower]
    if company.loans >= company.size:
        raise Refusal("DE-34", f"{borrower} is at its limit of {company.size} loans.")
    if not state.loans_left:
        raise Refusal("DE-34", "The bank has no loans left.")
    table.change(borrower, cash=company.cash + LOAN, loans=company.loans + 1)
    table.set(loans_left=state.loans_left - 1)
    table.say("loan", borrower, f"takes a loan of ${LOAN}", amount=LOAN)
    prices.move(table, borrower, -1)


def repay(table: Table, borrower: str) -> None:
    """The payment alone: DE-36 moves the price for it, and DE-79 does not."""
    company = table.state.companies[borrower]
    if not company.loans:
        raise Refusal("DE-36", f"{borrower} has no loan to repay.")
    if company.cash < LOAN:
        raise Refusal("DE-36", f"Repaying a loan takes ${LOAN}, and {borrower} has ${company.cash}.")
    table.change(borrower, cash=company.cash - LOAN, loans=company.loans - 1)
    table.set(loans_left=table.state.loans_left + 1)
    table.say("repayment", borrower, "repays a loan", amount=LOAN)


def spend(table: Table, payer: str, cost: int, rule: str, what: str) -> None:
    """DE-35: no loan is automatic here, so the company must have the cash."""
    cash = table.state.companies[payer].cash
    if cash < cost:
        raise Refusal(rule, f"{what} costs ${cost}, and {payer} has ${cash}.")
    table.pay_company(payer, -cost)
