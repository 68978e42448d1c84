"""A stand-in sits in a person's seat in a simulation, and can do only what a person can."""

from typing import Generic, Protocol

from msgspec import Struct

from ufr_desktop.core.game import Action, View_contra
from ufr_desktop.core.orders import Orders, Readiness


class Click(Struct, Generic[Action, Orders], frozen=True):
    """The seat's orders from then on, with an action to submit, a part of them to follow, or neither."""

    orders: Orders
    action: Action | None = None
    part: str = ""
    ready: Readiness | None = None  # pressed ahead of the turn


class StandIn(Protocol[View_contra, Action, Orders]):
    def click(
        self, view: View_contra, orders: Orders, asked: Click[Action, Orders] | None
    ) -> Click[Action, Orders]:
        """For the seat's pending decision. `asked` is what its orders have stopped to have confirmed."""

    def plan(
        self, view: View_contra, player: int, side: str, orders: Orders, ready: bool
    ) -> Click[Action, Orders] | None:
        """While others play: new orders, and whether they stand. None if it has nothing new to look at."""
