"""Everything that a company can do. The company is always the one whose decision is pending."""

from itertools import pairwise

from msgspec import Struct

from ufr_desktop.boards.model import Post, Section
from ufr_desktop.crayon.state import Card, Load


class _CrayonAction(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


# In a play: the operate phase


class PlaceTrain(_CrayonAction, frozen=True):
    post: Post


class Move(_CrayonAction, frozen=True):
    """Move the train, by rail, ferry, tunnel, magic link or the ship that carries it."""

    path: tuple[Post, ...]  # without the milepost where it stands
    ferry_holder: int | None = None  # whom to pay for a ferry; by default, the cheapest choice (ER-45)
    passing: bool = False  # do not meet a ship that waits at the last milepost
    borrow: bool = False  # borrow what the fees lack (ER-73)


class PickUp(_CrayonAction, frozen=True):
    good: str


class Drop(_CrayonAction, frozen=True):
    load: Load


class Deliver(_CrayonAction, frozen=True):
    card: Card
    load: Load


class BuySpells(_CrayonAction, frozen=True):
    count: int = 1


class DrawShip(_CrayonAction, frozen=True):
    cross_over: bool = False


class GoAshore(_CrayonAction, frozen=True):
    """Land from a ship that already lies in a port, as after a storm. Also an answer to `SAIL`."""


# In a play: the build phase, and after


class Build(_CrayonAction, frozen=True):
    sections: tuple[tuple[Post, Post], ...]  # each from, to; all are built or none
    borrow: bool = False  # borrow what the cash lacks (ER-73)

    @classmethod
    def line(cls, *posts: Post) -> "Build":
        return cls(tuple(pairwise(posts)))


class Upgrade(_CrayonAction, frozen=True):
    kind: str


class DrawForeman(_CrayonAction, frozen=True):
    """ID-43, for 1 GP."""

    from_discards: bool = False


class PickForeman(_CrayonAction, frozen=True):
    """ID-43, for 5 GP."""

    name: str


class Exchange(_CrayonAction, frozen=True):
    ecu: int  # bought with GP; negative to sell


class EndPlay(_CrayonAction, frozen=True):
    pass


# In place of a play


class DiscardHand(_CrayonAction, frozen=True):
    pass


class Backtrack(_CrayonAction, frozen=True):
    borrow: bool = False  # borrow what the fee lacks (ER-73)


class Restart(_CrayonAction, frozen=True):
    pass


class Resign(_CrayonAction, frozen=True):
    pass


class EndGame(_CrayonAction, frozen=True):
    """End and score a game at a standstill (UFR-47)."""


# Answers to the other questions


class KeepForeman(_CrayonAction, frozen=True):
    """`DRAFT` and `FOREMAN`. None keeps none of those offered."""

    name: str | None


class DiscardCard(_CrayonAction, frozen=True):
    """`SPARE_CARD`."""

    card: Card


class AcceptShip(_CrayonAction, frozen=True):
    """`SHIP_OFFER`. An outbound cross-over names its corner."""

    ship: str
    corner: str | None = None


class RefuseShip(_CrayonAction, frozen=True):
    """`SHIP_OFFER`."""


class Manifest(_CrayonAction, frozen=True):
    """`MANIFEST`."""

    ecu: int = 0
    spells: int = 0
    load: Load | None = None


class GiveUp(_CrayonAction, frozen=True):
    """`LOSE_LOAD`."""

    load: Load
    from_ship: bool = False


class Shelter(_CrayonAction, frozen=True):
    """`SHELTER`."""

    port: Post


class Sail(_CrayonAction, frozen=True):
    """`SAIL`: the cross-over ship's whole move on the Iron Dragon board."""

    path: tuple[Post, ...] = ()
    leave: bool = False  # then sail off the corner


class DeclarePort(_CrayonAction, frozen=True):
    """`DESTINATION`."""

    port: Post


class DeclareCorner(_CrayonAction, frozen=True):
    """`CORNER`."""

    corner: str


class KeepWaiting(_CrayonAction, frozen=True):
    """`WAITING`."""


class DismissShip(_CrayonAction, frozen=True):
    """`WAITING`."""


class KeepTrack(_CrayonAction, frozen=True):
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
