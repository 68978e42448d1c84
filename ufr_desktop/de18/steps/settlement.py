"""Paying off the owners of a company that is sold or wound up (DE-80 to DE-82)."""

from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.state import State, Step
from ufr_desktop.de18.steps.combining import free_charter
from ufr_desktop.de18.steps.powers import open_border_tiles
from ufr_desktop.de18.table import Table


def proceeds(state: State, bid: int) -> tuple[int, ...]:
    """What each seat gets if the company for sale goes for this bid. A shortfall is negative."""
    target, sale = state.company, state.sale
    total = bid + sale.cash_aside - LOAN * sale.loans_aside
    if total >= 0:
        return tuple(total // target.size * count for count in target.held)
    return tuple(total if seat == target.president and count else 0 for seat, count in enumerate(target.held))


def settle(table: Table, bid: int) -> None:
    state, target = table.state, table.state.company
    for seat, amount in enumerate(proceeds(state, bid)):
        if amount:
            table.pay_player(seat, amount)
            text = f"gets ${amount} for shares of" if amount > 0 else f"pays ${-amount} of the debts of"
            table.say("settlement", seat, f"{text} {target.id}", company=target.id, amount=amount)
    free_charter(table, target.id)
    loans_left = state.loans_left + state.sale.loans_aside
    table.go(Step.NEXT_SALE, loans_left=loans_left, first_debtor=target.president)


def wind_up(table: Table) -> None:
    """DE-82"""
    target = table.state.company
    table.say("wound_up", target.id, "finds no buyer and is wound up", trains=list(target.trains))
    open_border_tiles(table, target.id)
    settle(table, 0)
