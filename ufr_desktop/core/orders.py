"""Standing orders: what a game offers so that a host can play a person's seat as they have asked."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Action_contra, View

Orders = TypeVar("Orders")
View_co = TypeVar("View_co", covariant=True)


class Readiness(Struct, frozen=True):
    """A person's plan stands, so the host plays it as soon as their play comes."""

    lasting: bool = False  # until something happens; otherwise for one play
    through_cards: bool = False  # a new card does not stop it


class SeatInPlay(Protocol[View_co, Action_contra, Orders]):
    """One seat at a host, while its orders are followed. It shows no more than that seat may see."""

    @property
    def view(self) -> View_co: ...

    @property
    def orders(self) -> Orders: ...

    @property
    def deciding(self) -> bool:
        """Whether the pending decision is still this seat's, in the turn in which it asked."""

    def keep(self, orders: Orders) -> None: ...

    def play(self, action: Action_contra, orders: Orders) -> None:
        """Play the action and keep the orders, or raise `Refusal` and do neither."""

    def confirm(self, action: Action_contra, orders: Orders) -> None:
        """Leave it to the person to play that action with those orders, or not."""

    def notify(self, text: str, rule: str) -> None: ...


class OrderRunner(Generic[View, Action, Orders]):
    """The host calls these. Each default is that of a game with no such orders."""

    def follow(self, seat: SeatInPlay[View, Action, Orders], part: str) -> None:
        """Called when the person asks for that part of their orders to be played now."""

    def on_ready(self, view: View, player: int, side: str, orders: Orders) -> Orders:
        """Called as a person presses Ready: their orders from then on."""
        return orders

    def follow_ready(self, seat: SeatInPlay[View, Action, Orders], readiness: Readiness) -> bool:
        """Called when a decision comes to a ready seat. True if it stays ready."""
        return False

    def touched(self, view: View, player: int, side: str, orders: Orders, events: Sequence[Event]) -> str:
        """Called for a ready seat after another's step: why its person should look again, or ""."""
        return ""

    def stands_ready(self, orders: Orders) -> bool:
        """Whether these orders play on by themselves, so that the seat shows as ready without the button."""
        return False

    def unasked(self, view: View, orders: Orders) -> Action | None:
        """Called as a decision comes to a person: the answer that their orders give by themselves."""
        return None

    def after_step(
        self, view: View, player: int, side: str, orders: Orders, events: Sequence[Event]
    ) -> Orders:
        """Called for every person's seat after anyone's step: their orders from then on."""
        return orders

    def after_undo(self, then: Orders, now: Orders) -> Orders:
        """Called on undo and redo, with the deciding seat's orders at that step and at present."""
        return now
