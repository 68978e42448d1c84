"""Short phrases that several panels share."""

from collections.abc import Iterable, Sequence

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.components import CHARTERS, MINES, PRICES, PRIVATES, money
from ufr_desktop.de18.events import PriceMoved
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map.board import BRIDGE_HEXES
from ufr_desktop.de18.market import prices
from ufr_desktop.de18.state import De18Company, De18State
from ufr_desktop.de18.steps.step_rules import LegalChoice

_ZONES = {"acquisition": "Acq.", "liquidation": "Liq."}


def price_text(cell: int) -> str:
    return _ZONES.get(prices.zone(cell)) or money(PRICES[cell])


def move_text(old: int, new: int) -> str:
    if old == new:
        return f"stays at {prices.cell_name(old)}" if PRICES[old] else "does not move"
    return f"{'rises' if new > old else 'falls'} to {prices.cell_name(new)}"


def price_move(state: De18State, action: Action, company: str) -> str:
    """What an action first does to a company's price, found by trying it."""
    old = state.companies[company].cell
    try:
        events = De18Game().apply(state, action).events
    except Refusal:
        return ""
    cells = (event.cell for event in events[:2] if isinstance(event, PriceMoved) and event.actor == company)
    return move_text(old, next(cells, old))


def cost_of(choice: LegalChoice) -> str:
    cost = money(choice.cost) if choice.cost else "free"
    return f"{cost} with {counted(choice.loans, 'loan')}" if choice.loans else cost


def trains_text(state: De18State, owned: Iterable[str]) -> str:
    """An obsolete train is in brackets."""
    kinds = (
        f"({trains.type_of(train)})" if trains.is_obsolete(state, train) else trains.type_of(train)
        for train in sorted(owned)
    )
    return ", ".join(kinds) or "none"


def by_player(state: De18State, amounts: Sequence[int]) -> str:
    """`$40 to Ann and $10 to Bob`. A name may end in a figure, so no figure follows one."""
    return listed(f"{money(amount)} to {state.name(seat)}" for seat, amount in enumerate(amounts) if amount)


def holders(state: De18State, held: Sequence[int]) -> str:
    """`Ann holds 2 shares and Bob holds 1`."""
    seats = [seat for seat, count in enumerate(held) if count]
    counts = (counted(held[seat], "share") if seat == seats[0] else held[seat] for seat in seats)
    holdings = (f"{state.name(seat)} holds {count}" for seat, count in zip(seats, counts, strict=True))
    return listed(holdings) or "No player holds a share"


def summary(state: De18State, company: De18Company) -> str:
    cash, loans = money(company.cash), counted(company.loans, "loan")
    shares = f"{company.size} shares {'at' if company.sound else 'in'} {prices.cell_name(company.cell)}"
    return f"{shares} · {cash} cash · {loans} · trains: {trains_text(state, company.trains)}"


def pieces_left(state: De18State, *privates: str) -> str:
    """`2 mines left`, for those privates that have mines or bridges (DE-6, DE-8)."""
    mines = [MINES[private] - state.mines_laid.get(private, 0) for private in privates if private in MINES]
    pieces = [counted(sum(mines), "mine")] if mines else []
    if "UBC" in privates:
        pieces.append(counted(len(BRIDGE_HEXES) - len(state.bridges), "bridge"))
    return f"{listed(pieces)} left" if pieces else ""


def private_text(state: De18State, private: str) -> str:
    left = pieces_left(state, private)
    return f"{private} ({left})" if left else private


def about_privates(state: De18State, privates: Iterable[str]) -> str:
    lines = []
    for private in privates:
        terms, left = PRIVATES[private], pieces_left(state, private)
        lines.append(f"{terms.name} (${terms.face}): {terms.ability}" + (f" {left}." if left else ""))
    return "\n".join(lines)


def about_company(state: De18State, company: De18Company) -> str:
    lines = (
        f"{company.id}, {CHARTERS[company.id]}",
        summary(state, company),
        holders(state, company.held),
        about_privates(state, company.privates),
    )
    return "\n".join(filter(None, lines))
