"""The price track (DE-16 to DE-18)."""

from bisect import bisect_right

from ufr_desktop.de18.components import FIRST_SOUND_CELL, PRICES
from ufr_desktop.de18.events import Liquidated, PriceMoved
from ufr_desktop.de18.state import SaleKind
from ufr_desktop.de18.state_builder import De18StateBuilder


def round_down(amount: int) -> int:
    """DE-16: the highest cell whose price does not exceed the amount."""
    return bisect_right(PRICES, amount) - 1


def stepped(cell: int, steps: int) -> int:
    """DE-17: steps stop at both ends, and nothing leaves liquidation."""
    return max(1, min(len(PRICES) - 1, cell + steps)) if cell else 0


def zone(cell: int) -> SaleKind:
    """The part of the track, named for the kind of sale that it brings (DE-73)."""
    if cell >= FIRST_SOUND_CELL:
        return "friendly"
    return "acquisition" if cell else "liquidation"


def cell_name(cell: int) -> str:
    if cell >= FIRST_SOUND_CELL:
        return f"${PRICES[cell]}"
    return f"cell {cell} of the acquisition zone" if cell else "liquidation"


def put(builder: De18StateBuilder, company: str, cell: int) -> None:
    """DE-18: a company that changes cell goes behind those already there."""
    state = builder.state
    if company in state.order and state.companies[company].cell == cell:
        return
    others = [other for other in state.order if other != company]
    others.insert(sum(state.companies[other].cell >= cell for other in others), company)
    builder.change(company, cell=cell)
    builder.set(order=tuple(others))


def move(builder: De18StateBuilder, company: str, steps: int) -> None:
    old = builder.state.companies[company].cell
    new = stepped(old, steps)
    if new != old:
        put(builder, company, new)
        way = "rises" if new > old else "falls"
        builder.emit(PriceMoved(cell=new, price=PRICES[new]), company, f"{way} to {cell_name(new)}")


def liquidate(builder: De18StateBuilder, company: str, rule: str, why: str) -> None:
    if not builder.state.companies[company].liquidated:
        put(builder, company, 0)
        builder.emit(Liquidated(rule=rule, why=why), company, f"is liquidated: {why}")
