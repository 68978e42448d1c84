"""All that a host needs to know about a game. `ufr_desktop.games` has one of these for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Self

from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, Computer, Rules, State, View
from ufr_desktop.core.orders import OrderRunner, Orders
from ufr_desktop.core.stand_in import StandIn
from ufr_desktop.session.report import Past, Report


class Game(ABC, Generic[State, View, Action, Orders]):
    """A game on its boards. A subclass is made from its `packs` alone."""

    name: str  # as saves have it
    actor: str  # what the ledger calls a player
    table_realm = ""  # the realm of an event that concerns the whole table
    has_secrets = False  # private cash and cards to come
    boards: tuple[object, ...] = ()  # the large, unchanging parts of every view
    packs: object  # what a save embeds
    state_type: type[State]
    action_type: object  # a union, for decoding
    portable_type: object  # of a view, as it is sent to another machine
    event_types: tuple[type[Event], ...]  # beside the table's own
    no_orders: Orders
    rules: Rules[State, View, Action]
    order_runner: OrderRunner[View, Action, Orders]

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object]]:
        """Another process reads the boards for itself."""
        return type(self), (self.packs,)

    @abstractmethod
    def computer(self, level: str) -> Computer[View, Action]: ...

    @abstractmethod
    def players(self, state: State) -> tuple[str, ...]: ...

    @abstractmethod
    def round(self, state: State) -> int | str: ...

    @abstractmethod
    def winners(self, state: State) -> tuple[int, ...]: ...

    @abstractmethod
    def seed(self, state: State) -> int: ...

    @abstractmethod
    def standings(self, view: View) -> dict[str, object]:
        """As `ufr show` gives them. What the view hides is None."""

    @abstractmethod
    def report(self, past: Past[View]) -> Report: ...

    def stand_in(self) -> StandIn[View, Action, Orders]:
        """For one person's seat in a simulation: it takes the game's advice."""
        raise BadInput("This game has no advice to follow, so it has no level 'advice'.")

    def stranded(self, view: View, player: int) -> bool:
        """Whether the player can neither move nor pay. The view is that player's."""
        return False

    def export(self, state: State, actions: list[object], path: Path) -> None:
        """Write the game for another program to go on with. The actions that led here are plain JSON."""
        raise BadInput("No other program plays this game, so it cannot be exported.")

    def sides(self, state: State) -> tuple[str, ...]:
        """The seats that each player has."""
        return ("",)

    def colours(self, state: State) -> tuple[str, ...]:
        """The players' colours, if the game gives them any."""
        return ()

    # For play over a network. The defaults are those of a game whose view is its state.

    def portable(self, view: View) -> Any:
        return view

    def arrived(self, portable: Any) -> tuple[View, State]:
        """The view again, and a state to check it by, with blanks for what it hides."""
        return portable, portable

    def for_partner(self, orders: Orders) -> Orders | None:
        """The part of a seat's orders that its partner is meant to read, if there is any."""
        return None

    def needs_consent(self, action: Action) -> str:
        """What the action does, if every person at the table must agree to it: "end the game"."""
        return ""

    def rules_in_words(self, view: View) -> tuple[str, ...]:
        """The goal or edition, and then the house rules."""
        return ()
