"""One piece of the coach's advice."""

from enum import StrEnum

from msgspec import Struct

from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.search.line_planner import Sections


class Topic(StrEnum):
    CARRY_ON = "carry on"
    TRIP = "trip"
    DISCARD = "discard"
    UPGRADE = "upgrade"
    FOREMAN = "foreman"
    MAJOR_CITIES = "major cities"
    CROSS_OVER = "cross over"
    SHIP = "ship"
    MANIFEST = "manifest"
    CORNER = "corner"
    FERRY_PORT = "ferry port"
    SAIL = "sail"
    SHELTER = "shelter"
    WAITING = "waiting"
    LOSE_LOAD = "lose load"
    KEEP_TRACK = "keep track"
    WAY_OUT = "way out"


class Advice(Struct, frozen=True):
    """With neither an action nor orders, taking it changes nothing: carry on, or wait for the turn."""

    topic: Topic
    button: str
    why: str  # one sentence
    action: Action | None = None  # legal in the view that it was given for
    orders: SeatOrders | None = None  # the seat's, from then on
    sections: Sections = ()  # the new track that it is about, to be drawn
    price: int = 0  # of that track
