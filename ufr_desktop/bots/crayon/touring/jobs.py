"""The things that a train could do: fill a demand, or run an errand for a cross-over ship."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ufr_desktop.boards.model import Board, Demand, Post
from ufr_desktop.bots.crayon.graph.mileage import Mileage, mileage_of
from ufr_desktop.bots.crayon.graph.travel_graph import Target
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.restrictions import struck_cities
from ufr_desktop.crayon.plans.rehearsal import plays_left
from ufr_desktop.crayon.plans.upkeep import loads_of
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

ERRAND = 1  # the bit of `Job.uses` that every errand shares
_FIRST_CARD, _FIRST_LOAD = 1 << 1, 1 << 8
_SOURCES = 4
_HAUL = 1.2  # a step with the load, against one to fetch it


class Deed(Enum):
    PICK_UP = auto()
    DELIVER = auto()
    BUY_SPELLS = auto()
    EXCHANGE = auto()
    LAUNCH = auto()
    MEET = auto()
    VISIT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class JobStop:
    deed: Deed
    place: Target
    load: Load | None = None
    card: Card = 0
    slots: int = 0  # taken, or freed if negative
    cash: int = 0  # received, or paid if negative
    worth: float = 0.0  # of an errand
    urgency: float = 0.0  # what each turn's delay takes off that
    opens: float = 0.0  # turns until it can be done
    stay: float = 0.0  # turns that it takes


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    stops: tuple[JobStop, ...]
    uses: int  # a bit for each thing that no other job of a tour can use too

    @property
    def aboard(self) -> int:
        """The slots that it fills already."""
        return -sum(stop.slots for stop in self.stops)


def card_bit(hand: Sequence[Card], card: Card) -> int:
    return _FIRST_CARD << hand.index(card)


def load_bit(index: int) -> int:
    return _FIRST_LOAD << index


def carried(view: View) -> list[Load]:
    return loads_of(view, view.me, view.realm)


def demand_jobs(view: View, hand: Sequence[Card]) -> Iterator[Job]:
    """Each demand of each card, with a load on the train or from each city that supplies it."""
    closed, loads = strikes(view), carried(view)
    for card in hand:
        bit = card_bit(hand, card)
        for demand in view.board.cards[card]:
            opens = closed.get(demand.city, 0.0)
            for index, load in enumerate(loads):
                if cargo.same_good(view, load.good, load.home, view.realm) == demand.load:
                    paid = cargo.payoff(demand, load, view.realm)
                    stop = JobStop(Deed.DELIVER, demand.city, load, card, -1, paid, opens=opens)
                    yield Job((stop,), bit | load_bit(index))
            load = Load(demand.load, view.realm)
            delivery = JobStop(Deed.DELIVER, demand.city, load, card, -1, demand.payoff, opens=opens)
            for stop in pick_ups(view, demand, closed):
                yield Job((stop, delivery), bit)


def pick_ups(view: View, demand: Demand, closed: dict[str, float]) -> Iterator[JobStop]:
    load, mileage = Load(demand.load, view.realm), mileage_of(view, view.realm)
    for city in (
        sources_for(view.board, mileage, demand, view.train.at) if view.land.supply[load.good] else ()
    ):
        yield JobStop(Deed.PICK_UP, city, load, slots=1, opens=closed.get(city, 0.0))


def sources_for(board: Board, mileage: Mileage, demand: Demand, start: Post | None) -> list[str]:
    """Where a good has many, only those that lie most nearly on the way."""
    cities = [city.name for city in board.sources[demand.load]]
    if len(cities) <= _SOURCES:
        return cities
    steps = mileage.from_post(start) + _HAUL * mileage.steps[mileage.index[demand.city]]
    return sorted(cities, key=lambda city: steps[mileage.index[city]])[:_SOURCES]


def strikes(view: View) -> dict[str, float]:
    """The turns until each struck city handles loads again."""
    found: dict[str, float] = {}
    for event in view.land.events:
        for city in struck_cities(view.board, event_cards(view.board)[event.number]):
            found[city.name] = max(found.get(city.name, 0.0), plays_left(view, event))
    return found
