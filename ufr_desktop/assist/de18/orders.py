"""Standing orders, which pass for a player."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.events import Event
from ufr_desktop.core.orders import OrderRunner
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, Pass
from ufr_desktop.de18.events import PresidentChanged, ShareBought, SharesSold
from ufr_desktop.de18.state import De18State, Step

RESTING_STEPS = (Step.STOCK, Step.MERGER, Step.OFFER)


class PassingOrders(Struct, frozen=True, omit_defaults=True):
    idle: bool = True  # pass when nothing else is open
    no_loans: bool = False  # pass when only borrowing is open
    no_offers: bool = False  # never offer a company for sale
    resting: str = ""  # the round in which the player passes every turn


class De18OrderRunner(OrderRunner[De18State, Action, PassingOrders]):
    def unasked(self, view: De18State, orders: PassingOrders) -> Action | None:
        """Orders never pass into a liquidation."""
        kind = view.question.kind if view.question else None
        wanted = (
            (orders.resting == str(view.round) and kind in RESTING_STEPS)
            or (orders.no_offers and kind is Step.OFFER)
            or ((orders.idle or orders.no_loans) and queries.nothing_to_do(view, but_borrow=orders.no_loans))
        )
        legal = wanted and isinstance(queries.check(view, Pass()), De18State)
        return Pass() if legal and queries.liquidation_warning(view, Pass()) is None else None

    def after_step(
        self, view: De18State, player: int, side: str, orders: PassingOrders, events: Sequence[Event]
    ) -> PassingOrders:
        """A rest ends when someone sells a company that the rester holds, or buys into one they run."""
        for event in events if orders.resting and view.round.kind == "SR" else ():
            match event:
                case SharesSold(company) | PresidentChanged(company) if company in view.companies:
                    if view.companies[company].held[player]:
                        return replace(orders, resting="")
                case ShareBought(company) if company in view.companies:
                    if view.companies[company].president == player:
                        return replace(orders, resting="")
        return orders
