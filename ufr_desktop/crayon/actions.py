"""Everything that a company can do. The company is always the one whose decision is pending."""

from itertools import pairwise

from msgspec import Struct

from ufr_desktop.boards.model import Post, Section
from ufr_desktop.crayon.state import Card, Load


class _Action(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


# In a play: the operate phase


class PlaceTrain(_Action, frozen=True):
    post: Post


class Move(_Action, frozen=True):
    """Move the train, by rail, ferry, tunnel, magic link or the ship that carries it."""

    path: tuple[Post, ...]  # without the milepost where it stands
    ferry_holder: int | None = None  # whom to pay for a ferry; by default, the cheapest choice (ER-45)
    passing: bool = False  # do not meet a ship that waits at the last milepost
    borrow: bool = False  # borrow what the fees lack (ER-73)


class PickUp(_Action, frozen=True):
    good: str


class Drop(_Action, frozen=True):
    load: Load


class Deliver(_Action, frozen=True):
    card: Card
    load: Load


class BuySpells(_Action, frozen=True):
    count: int = 1


class DrawShip(_Action, frozen=True):
    cross_over: bool = False


class GoAshore(_Action, frozen=True):
    """Land from a ship that already lies in a port, as after a storm. Also an answer to `SAIL`."""


# In a play: the build phase, and after


class Build(_Action, frozen=True):
    sections: tuple[tuple[Post, Post], ...]  # each from, to; all are built or none
    borrow: bool = False  # borrow what the cash lacks (ER-73)

    @classmethod
    def line(cls, *posts: Post) -> "Build":
        return cls(tuple(pairwise(posts)))


class Upgrade(_Action, frozen=True):
    kind: str


class DrawForeman(_Action, frozen=True):
    """ID-43, for 1 GP."""

    from_discards: bool = False


class PickForeman(_Action, frozen=True):
    """ID-43, for 5 GP."""

    name: str


class Exchange(_Action, frozen=True):
    ecu: int  # bought with GP; negative to sell


class EndPlay(_Action, frozen=True):
    pass


# In place of a play


class DiscardHand(_Action, frozen=True):
    pass


class Backtrack(_Action, frozen=True):
    borrow: bool = False  # borrow what the fee lacks (ER-73)


class Restart(_Action, frozen=True):
    pass


class Resign(_Action, frozen=True):
    pass


class EndGame(_Action, frozen=True):
    """End and score a game at a standstill (UFR-47)."""


# Answers to the other questions


class KeepForeman(_Action, frozen=True):
    """`DRAFT` and `FOREMAN`. None keeps none of those offered."""

    name: str | None


class DiscardCard(_Action, frozen=True):
    """`SPARE_CARD`."""

    card: Card


class AcceptShip(_Action, frozen=True):
    """`SHIP_OFFER`. An outbound cross-over names its corner."""

    ship: str
    corner: str | None = None


class RefuseShip(_Action, frozen=True):
    """`SHIP_OFFER`."""


class Manifest(_Action, frozen=True):
    """`MANIFEST`."""

    ecu: int = 0
    spells: int = 0
    load: Load | None = None


class GiveUp(_Action, frozen=True):
    """`LOSE_LOAD`."""

    load: Load
    from_ship: bool = False


class Shelter(_Action, frozen=True):
    """`SHELTER`."""

    port: Post


class Sail(_Action, frozen=True):
    """`SAIL`: the cross-over ship's whole move on the Iron Dragon board."""

    path: tuple[Post, ...] = ()
    leave: bool = False  # then sail off the corner


class DeclarePort(_Action, frozen=True):
    """`DESTINATION`."""

    port: Post


class DeclareCorner(_Action, frozen=True):
    """`CORNER`."""

    corner: str


class KeepWaiting(_Action, frozen=True):
    """`WAITING`."""


class DismissShip(_Action, frozen=True):
    """`WAITING`."""


class KeepTrack(_Action, frozen=True):
    """`KEEP_TRACK`."""

    sections: tuple[Section, ...] = ()
    ferries: tuple[str, ...] = ()


Action = (
    PlaceTrain
    | Move
    | PickUp
    | Drop
    | Deliver
    | BuySpells
    | DrawShip
    | GoAshore
    | Build
    | Upgrade
    | DrawForeman
    | PickForeman
    | Exchange
    | EndPlay
    | DiscardHand
    | Backtrack
    | Restart
    | Resign
    | EndGame
    | KeepForeman
    | DiscardCard
    | AcceptShip
    | RefuseShip
    | Manifest
    | GiveUp
    | Shelter
    | Sail
    | DeclarePort
    | DeclareCorner
    | KeepWaiting
    | DismissShip
    | KeepTrack
)
