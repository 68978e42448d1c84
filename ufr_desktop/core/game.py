"""What a game must offer so that it can be played, saved, undone and replayed."""

import hashlib
from typing import Generic, Protocol, TypeVar, runtime_checkable

import msgspec
from msgspec import Struct

from ufr_desktop.core.events import Event

State = TypeVar("State")
View = TypeVar("View")
Action = TypeVar("Action")
View_contra = TypeVar("View_contra", contravariant=True)
Action_co = TypeVar("Action_co", covariant=True)
Action_contra = TypeVar("Action_contra", contravariant=True)


class Decision(Struct, frozen=True):
    """Who must decide what."""

    player: int  # a crayon company or an 18DE player, in set-up order
    side: str  # which partner of a team: a realm's name, or "" in 18DE
    kind: str
    turn: int  # rises whenever the turn passes to another player; undo stays within one
    strand: str = ""  # where sides play side by side, the side. A step in one strand leaves the others alone.


class Outcome(Struct, Generic[State], frozen=True):
    state: State
    events: tuple[Event, ...] = ()
    revealed: bool = False  # chance was used, so undo stops here


class Rules(Protocol[State, View, Action_contra]):
    """Pure functions over a state of frozen msgspec structs, tuples and dicts that nobody mutates."""

    def decision(self, state: State) -> Decision | None:
        """The first pending decision, or None once the game is over."""

    def decisions(self, state: State) -> tuple[Decision, ...]:
        """All that are pending: at most one for each side."""
        decision = self.decision(state)
        return (decision,) if decision else ()

    def facing(self, view: View, side: str) -> View:
        """The view with that side's decision in front, if it has one."""
        return view

    def view(self, state: State, player: int | None, open_cash: bool = False) -> View:
        """What that player may see; with None, what everyone may."""

    def may_see(self, view: View, event: Event) -> bool:
        """Whether the holder of that view may know of the event."""

    def apply(self, state: State, action: Action_contra) -> Outcome[State]:
        """Answer the first pending decision, or raise `Refusal`."""

    def answer(self, state: State, side: str, action: Action_contra) -> Outcome[State]:
        """The same, for that side's decision."""
        return self.apply(state, action)

    def validate(self, state: State) -> None:
        """Raise `BadInput` if a state from a file makes no sense."""


class Computer(Protocol[View_contra, Action_co]):
    """A computer player. Its choice depends on the views it is given and on nothing else."""

    def choose(self, view: View_contra) -> Action_co: ...


@runtime_checkable
class PlanningComputer(Protocol[View_contra, Action_co]):
    """One that plans beyond its move. The host saves each seat's memory, so a reopened game goes on alike."""

    def choose_with(self, view: View_contra, memory: str) -> tuple[Action_co, str]:
        """The move and the new memory, which depend on these two alone. The first memory is empty."""

    def think_ahead(self, view: View_contra, player: int, side: str, memory: str) -> None:
        """While others decide. It may make a later move quicker, and never another move."""


def digest(state: object) -> str:
    """A fingerprint that is equal for equal states, in any process."""
    plain = msgspec.to_builtins(state, str_keys=True)  # only text keys can be put in order
    return hashlib.sha256(msgspec.json.encode(plain, order="deterministic")).hexdigest()[:16]
