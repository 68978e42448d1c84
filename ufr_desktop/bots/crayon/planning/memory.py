"""All that a computer player's seat carries from one move to the next. The host saves it with the game."""

import msgspec
import numpy as np
from msgspec import Struct

from ufr_desktop.boards.model import Section
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.state import ActiveEvent
from ufr_desktop.crayon.view import View

_LONGEST_ABSENCE = 3  # rounds


class Stillness(Struct, frozen=True):
    """For how long something has stayed the same."""

    facts: str = ""
    since: int = 0  # the round

    def after(self, facts: object, now: int) -> "Stillness":
        return self if repr(facts) == self.facts else Stillness(repr(facts), now)


class SeatMemory(Struct, omit_defaults=True):
    round: int = 0  # of its last move
    drops: int = 0  # of loads, in that round
    trip: TripOrders | None = None  # what is left of it
    poor: bool = False  # a fresh hand would be better
    borrows: bool = False
    made_for: str = ""  # what the trip rests on; empty once it is forgotten
    made_in: int = 0
    rented: dict[Section, int] = {}  # the rivals' sections on its way
    events: tuple[ActiveEvent, ...] = ()  # those that it allows for
    idle_since: int | None = None  # the round from which no trip could be paid for
    shunned: dict[Section, int] = {}  # with the round in which the referee refused each
    backbones: dict[Realm, Backbone] = {}
    here: Stillness = Stillness()
    there: Stillness = Stillness()  # the company's other train

    def written(self) -> str:
        """Some of the planner's figures are numpy's."""
        return msgspec.json.encode(self, enc_hook=np.generic.item).decode()

    def current(self, view: View) -> bool:
        """False once time has gone backwards, or someone else has played the seat."""
        return 0 <= view.table.round - self.round <= _LONGEST_ABSENCE


def recalled(text: str, view: View) -> SeatMemory:
    """It comes from a file, so it may say anything. What makes no sense is forgotten."""
    try:
        memory = msgspec.json.decode(text, type=SeatMemory)
    except msgspec.DecodeError:
        return SeatMemory()
    return memory if memory.current(view) and _fits(memory, view) else SeatMemory()


def _fits(memory: SeatMemory, view: View) -> bool:
    for realm, backbone in memory.backbones.items():
        board = view.boards.get(realm)
        if board is None or not backbone.prices.keys() <= board.gaps.keys():
            return False
        if not all(post in board.graph for line in backbone.lines for post in line):
            return False
    if not memory.shunned.keys() <= view.board.gaps.keys():
        return False
    if memory.trip is None:
        return True
    goods = {errand.good for stop in memory.trip.stops for errand in stop.errands}
    return memory.trip.fit(view.board) and goods <= {"", *view.board.goods}
