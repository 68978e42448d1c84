"""Standing orders, which pass for a player. They are saved with the game, outside the rules' state."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.game import Event
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Pass
from ufr_desktop.de18.state import State, Step
from ufr_desktop.ui.controller import Controller

RESTING_STEPS = (Step.STOCK, Step.MERGER, Step.OFFER)


class Orders(Struct, frozen=True, omit_defaults=True):
    idle: bool = True  # pass when nothing else is open
    no_loans: bool = False  # pass when only borrowing is open
    no_offers: bool = False  # never offer a company for sale
    resting: str = ""  # the round in which the player passes every turn


def orders_of(controller: Controller, seat: int) -> Orders:
    return controller.note(f"de18/orders/{seat}", Orders) or Orders()


def give(controller: Controller, seat: int, **changes: object) -> None:
    controller.set_note(f"de18/orders/{seat}", replace(orders_of(controller, seat), **changes))


def passes(state: State, orders: Orders) -> bool:
    """Whether the orders answer the pending question. They never pass into a liquidation."""
    kind = state.question.kind if state.question else None
    resting = orders.resting == str(state.round) and kind in RESTING_STEPS
    wanted = (
        resting
        or (orders.no_offers and kind is Step.OFFER)
        or ((orders.idle or orders.no_loans) and queries.nothing_to_do(state, but_borrow=orders.no_loans))
    )
    legal = wanted and isinstance(queries.check(state, Pass()), State)
    return legal and queries.liquidation_warning(state, Pass()) is None


def end_rest(controller: Controller, seat: int) -> None:
    if orders_of(controller, seat).resting:
        give(controller, seat, resting="")


def wake(controller: Controller, events: Iterable[Event]) -> None:
    """A rest ends when another player sells a company that the rester holds, or buys into one they run."""
    state: State = controller.view
    for event in events if state.round.kind == "SR" else ():
        if company := state.companies.get(event.facts.get("company", "")):
            for seat, held in enumerate(company.held):
                sold = held and event.type in ("shares_sold", "president")
                if sold or (event.type == "share_bought" and seat == company.president):
                    end_rest(controller, seat)
