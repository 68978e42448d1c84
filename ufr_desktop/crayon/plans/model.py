"""A trip. Saves hold it field by field, so add fields with defaults and rename none."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ufr_desktop.boards.model import Board, Post, Section, section
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.crayon.view import Plan

ErrandKind = Literal["deliver", "pick up", "drop", "board", "buy spells", "exchange", "cross over", "meet"]


class Errand(Struct, frozen=True, omit_defaults=True):
    """One thing to do at a stop.

    `amount` is the number of spells to buy, the ECU to buy (negative to sell), or the ECU to ship.
    `good` is the load to handle, to ship, or to take from the ship that is met.
    """

    kind: ErrandKind
    good: str = ""  # as this realm names it
    card: int = 0  # the demand card that a delivery fills, or that a pick-up is for
    amount: int = 0
    chosen: bool = False  # the player chose this source, so planning keeps it

    @property
    def slots(self) -> int:
        """Taken on the train, or freed if negative."""
        if not self.good or self.kind == "board":
            return 0
        return 1 if self.kind in ("pick up", "meet") else -1


class TripStop(Struct, frozen=True, omit_defaults=True):
    post: Post
    errands: tuple[Errand, ...] = ()
    whole_city: bool = False  # any of a major city's mileposts will do
    fast: bool = False
    rivals: tuple[int, ...] = ()  # whose fees are agreed to
    # Every milepost and sea point from the stop before to this one, both included. Its gaps are track to
    # build. While it is empty or cannot be followed, the train takes the best way over track that exists.
    way: tuple[Post, ...] = ()
    pinned: bool = False  # planning keeps its place in the list

    def goals(self, board: Board) -> tuple[Post, ...]:
        return board.city_at[self.post].posts if self.whole_city else (self.post,)


class Purchase(Struct, frozen=True):
    """It is made after the move, in the first build phase that can spare the cash."""

    kind: Literal["upgrade", "foreman"]
    name: str  # of the locomotive or the foreman


class TripOrders(Struct, frozen=True, omit_defaults=True):
    """One company's trip in one realm."""

    stops: tuple[TripStop, ...] = ()
    line: Sections = ()  # asked for by itself, and built as soon as the stops can spare the cash
    events_seen: tuple[int, ...] = ()
    feeder: Sections = ()  # joins the ways to a major city, where they touch none and no own track
    purchases: tuple[Purchase, ...] = ()
    build_ahead: bool = False  # also build what is needed only after the next payday
    shortfall_seen: int = 0  # the player knows that it lacks this much, and goes on

    @property
    def empty(self) -> bool:
        return not (self.stops or self.line or self.purchases)

    @property
    def first_delivery(self) -> int | None:
        """The index of the stop at which a card is next drawn."""
        kinds = ([errand.kind for errand in stop.errands] for stop in self.stops)
        return next((index for index, here in enumerate(kinds) if "deliver" in here), None)

    def errands(self, *kinds: ErrandKind) -> Iterator[Errand]:
        return (errand for stop in self.stops for errand in stop.errands if errand.kind in kinds)

    def fit(self, board: Board) -> bool:
        """A note comes from a file, so it may name anything."""
        posts = range(len(board.posts))
        return all(section(*pair) in board.gaps for pair in self.line + self.feeder) and all(
            all(post in posts for post in (stop.post, *stop.way))
            and (stop.post in board.city_at or not stop.whole_city)
            for stop in self.stops
        )


class TripStep(Struct, frozen=True):
    """What a trip calls for: an action, or a pause with its reason, or neither for now."""

    trip: TripOrders  # as it stands afterwards
    action: Action | None = None
    pause: str = ""
    rule: str = ""
    plan: Plan | None = None  # what the referee made of a build
    new_fee: bool = False  # the pause is only for a fee that was not listed
    lacks: int = 0  # it waits for at least this much more cash
    stuck: str = ""  # why it can go no further until it is planned again
    barred: Section | None = None  # a section of its way that can never be built
