"""What is worth sending to the other realm, and when."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ufr_desktop.boards.model import Demand, Post, ends
from ufr_desktop.bots.crayon.levels import Level
from ufr_desktop.bots.crayon.planning.outlook import income, shortfall
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN, train_speed
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.state import Card, Load, Purse
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

_VOYAGE_TURNS = {Realm.IRON_DRAGON: 7, Realm.EURORAILS: 9}  # by origin, from the decision to money in hand
_MEETING_TURNS = {Realm.IRON_DRAGON: 3, Realm.EURORAILS: 2}  # by destination, that the train there loses
_LEAST_GAIN = 3  # turns that a ship must take off the game
_FULL_SHIP = 140  # no ship waits for more than this
_RESCUE = 40
_CARDS_SEEN = 6  # by a new railway, while a load that came with it is still aboard
_DETOUR = 1.3  # of a railway, over the straight line


@dataclass(frozen=True)
class Shipment:
    ecu: int  # the least that is worth a ship
    most: int
    worth: float


class Books:
    """A company's position in both realms, seen from the one in which it is deciding."""

    def __init__(self, view: View, level: Level, backbones: Mapping[Realm, int], stranded: bool) -> None:
        """`backbones` is the track still needed in each realm. `stranded` is about the other railway."""
        self.view, self.level, self.stranded = view, level, stranded
        self.here, self.there, self.style = view.realm, view.realm.other, level[view.realm]
        self.first = landfall.is_first(view, view.me)
        self.ecu = view.company.purses[Purse.ECU_IRON_DRAGON]
        self.money = view.cash + (self.ecu if self.here is Realm.IRON_DRAGON else 0)
        self.short = {realm: shortfall(view, realm, cost) for realm, cost in backbones.items()}

    @property
    def last_lap(self) -> bool:
        """Whether the other realm is nearly done, so that this one's goal would win."""
        return not self.view.options.cross_over or (
            not self.first and self.short[self.there] < 3 * BUILD_LIMIT
        )

    def turns_left(self) -> float:
        """Roughly, until the company reaches its goal."""
        if self.first:
            return math.inf
        return max(sum(self.short.values()), 0) / sum(self.income(realm) for realm in self.short)

    def income(self, realm: Realm) -> float:
        kind = None if realm in self.view.company.railways else FIRST_TRAIN[realm]
        return income(self.view, realm, self.level[realm], kind)

    def shipment(self) -> Shipment | None:
        """The money that would let both railways finish together, if sending it shortens the game."""
        if self.first:
            return Shipment(self.style.first_ship, self.style.first_ship + 2 * BUILD_LIMIT, 200)
        short = {**self.short, Realm.IRON_DRAGON: self.short[Realm.IRON_DRAGON] - self.ecu}
        mine, theirs = short[self.here], short[self.there]
        rate, their_rate = self.income(self.here), self.income(self.there)
        even = round(min((theirs * rate - mine * their_rate) / (rate + their_rate), theirs))
        if self.stranded and theirs > 0:
            return Shipment(_RESCUE, max(even, 2 * _RESCUE), 200)
        after = max(_VOYAGE_TURNS[self.here], (theirs - even) / their_rate + _MEETING_TURNS[self.there])
        gain = theirs / their_rate - after
        if gain < _LEAST_GAIN:
            return None
        return Shipment(min(even * 3 // 4, _FULL_SHIP), even + BUILD_LIMIT, gain * (rate + their_rate))

    def ecu_to_send(self) -> int:
        """For a ship that is hired, or about to be."""
        shipment = self.shipment()
        amount = min(shipment.most, self.money - self.style.home_cash) if shipment else 0
        if self.first:
            amount = max(amount, self.first_fare(self.money))
        return max(min(amount, self.money), 0)

    def first_fare(self, most: int) -> int:
        """UFR-40. Pricing the lines is slow, and a ship that can pay for a turn's building has enough."""
        fare = min(self.style.first_ship, most)
        enough = fare >= landfall.FREIGHT_PRICE + BUILD_LIMIT
        return fare if enough else max(fare, landfall.least_ecu(self.view, self.view.me))

    def load_worth(self, load: Load) -> float:
        """UFR-13: what a load would bring in the other realm, less the trouble of delivering it there."""
        if load.home is not self.here:
            return 0.0
        if not self.first:
            return max((worth for worth, _, _ in doubled(self.view, self.level, load)), default=0.0)
        board = self.view.boards[self.there]
        good = cargo.same_good(self.view, load.good, load.home, self.there)
        wanted = [demand for demands in board.cards.values() for demand in demands if demand.load == good]
        total = sum(max(_doubled_worth(self.view, self.level, self.there, demand), 0) for demand in wanted)
        return total * _CARDS_SEEN / len(board.cards) - self.income(self.there)

    def load_to_send(self) -> Load | None:
        """UFR-23: it must be worth the turn spent loading it."""
        best = max(sorted(self.view.train.loads), key=self.load_worth, default=None)
        return best if best and self.load_worth(best) > self.income(self.here) else None


def doubled(view: View, level: Level, load: Load) -> Iterator[tuple[float, Card, Demand]]:
    """The demands in the company's other hand that this load would fill, each with its worth."""
    realm = load.home.other
    good = cargo.same_good(view, load.good, load.home, realm)
    railway = view.company.railways.get(realm)
    for card in railway.hand if railway and good else ():
        for demand in view.boards[realm].cards[card]:
            if demand.load == good:
                yield _doubled_worth(view, level, realm, demand), card, demand


def doubled_aboard(view: View, level: Level) -> list[tuple[float, Card, Demand]]:
    """`doubled`, for the load of the company's ship. One on its way back home pays no double (UFR-13)."""
    crossing = view.company.crossing
    if crossing is None or crossing.load is None or crossing.load.home is not crossing.origin:
        return []
    return list(doubled(view, level, crossing.load))


def _doubled_worth(view: View, level: Level, realm: Realm, demand: Demand) -> float:
    board, railway = view.boards[realm], view.company.railways.get(realm)
    kind = railway.train.kind if railway else FIRST_TRAIN[realm]
    own = {
        post
        for pair, owner in view.table.lands[realm].track.items()
        if owner == view.me
        for post in ends(pair)
    }
    city = board.posts[board.cities[demand.city].centre].at

    def away(posts: set[Post]) -> float:
        return _DETOUR * min((math.dist(city, board.posts[post].at) for post in posts), default=0)

    ports = (own | set(board.major_at)) & set(board.ports) or set(board.ports)
    turns = 1 + away(ports) / train_speed(view.options, realm, kind)
    paid = cargo.payoff(demand, Load(demand.load, realm.other), realm)
    return paid - turns * income(view, realm, level[realm], kind) - away(own or ports)
