"""Paying off the owners of a company that is sold or wound up (DE-80 to DE-82)."""

from ufr_desktop.de18.components import LOAN
from ufr_desktop.de18.events import SettlementPaid, WoundUp
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.mergers.combining import free_charter
from ufr_desktop.de18.steps.powers import open_border_tiles


def proceeds(state: De18State, bid: int) -> tuple[int, ...]:
    """What each seat gets if the company for sale goes for this bid. A shortfall is negative."""
    target, sale = state.company, state.sale
    total = bid + sale.cash_aside - LOAN * sale.loans_aside
    if total >= 0:
        return tuple(total // target.size * count for count in target.held)
    return tuple(total if seat == target.president and count else 0 for seat, count in enumerate(target.held))


def pay_shareholders(builder: De18StateBuilder, bid: int) -> None:
    state, target = builder.state, builder.state.company
    for seat, amount in enumerate(proceeds(state, bid)):
        if amount:
            builder.pay_player(seat, amount)
            text = f"gets ${amount} for shares of" if amount > 0 else f"pays ${-amount} of the debts of"
            builder.emit(SettlementPaid(company=target.id, amount=amount), seat, f"{text} {target.id}")
    free_charter(builder, target.id)
    loans_left = state.loans_left + state.sale.loans_aside
    builder.go(Step.NEXT_SALE, loans_left=loans_left, first_debtor=target.president)


def wind_up(builder: De18StateBuilder) -> None:
    """DE-82"""
    target = builder.state.company
    builder.emit(WoundUp(trains=target.trains), target.id, "finds no buyer and is wound up")
    open_border_tiles(builder, target.id)
    pay_shareholders(builder, 0)
