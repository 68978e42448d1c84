"""What is worth sending to the other realm, and when."""

import copy
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ufr_desktop.boards.model import Demand
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.levels import Level
from ufr_desktop.bots.crayon.touring.deck import Amounts, spur_prices
from ufr_desktop.bots.crayon.touring.outlook import income, shortfall, upgrades_due
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN, LOCOMOTIVES, UPGRADE_PRICE, train_speed
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.plans.upkeep import good_of, loads_of
from ufr_desktop.crayon.state import SPENDING, Card, CrossingStage, Load, Purse
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

_VOYAGE_TURNS = {Realm.IRON_DRAGON: 7, Realm.EURORAILS: 9}  # by origin, from the decision to money in hand
_MEETING_TURNS = {Realm.IRON_DRAGON: 3, Realm.EURORAILS: 2}  # by destination, that the train there loses
_SENDING_TURNS = 2  # that the train here loses, the spell's price included
_UNTIL_ABOARD = 12  # turns from the decision to ship a load, until the other train has it
_TURNS_TO_A_CARD = 2
_RESCUE = 45
_SHARED = 0.7  # of the way from a port to a demand, the part that other jobs would not have covered
_DUE_TURNS = 32  # before the end, from which the goal's delivery across is seen to
_GROWN = 110  # sections, from which a railway builds little more than spurs
_HURRYING = 13  # turns, over which a ship of money becomes urgent
_IN_PASSING = 12.0  # its worth until then
ACROSS = 90.0  # the worth of that delivery


@dataclass(frozen=True)
class Shipment:
    ecu: int  # the least that is worth a ship
    most: int
    worth: float
    hurry: float = 1.0  # from 0, when it can wait for a trip that passes a port or has a load for it


class Books:
    """A company's position in both realms, seen from the one in which it is deciding."""

    def __init__(self, view: View, level: Level, backbones: Mapping[Realm, int], stranded: bool) -> None:
        """`backbones` is the track still needed in each realm. `stranded` is about the other railway."""
        self.view, self.level, self.stranded = view, level, stranded
        self.here, self.there, self.style = view.realm, view.realm.other, level[view.realm]
        self.first = landfall.is_first(view, view.me)
        self.ecu = view.company.purses[Purse.ECU_IRON_DRAGON]
        self.money = view.cash + (self.ecu if self.here is Realm.IRON_DRAGON else 0)
        self.at_sea = view.company.purses[Purse.ECU_SHIP]
        self._counts_loads = True
        self._spurs: dict[Realm, Amounts] = {}
        self._hopes: dict[Load, float] = {}
        self._backbones = backbones
        self.short = {realm: shortfall(view, realm, cost) for realm, cost in backbones.items()}

    def unloaded(self) -> "Books":
        """The same, as if this train carried nothing."""
        other = copy.copy(self)
        other._counts_loads = False
        return other

    @property
    def last_lap(self) -> bool:
        """Whether the rest of the goal is nearly met, so that this realm's part would win."""
        if not self.view.options.cross_over:
            return True
        return not self.first and not self.owes and self.short[self.there] < 3 * BUILD_LIMIT

    @property
    def earns_for_itself(self) -> bool:
        """Money over this realm's goal would be of no use."""
        return self.last_lap or not (self.first or self.owes or self.shipment())

    @property
    def owes(self) -> bool:
        """UFR-50."""
        return goal.owes_delivery_across(self.view, self.view.me)

    @property
    def trading(self) -> bool:
        """The sea trader sends ships for their loads alone, once it has two railways.

        In Iron Dragon, where it buys the spells, a fast train comes first.
        """
        if not (self.style.trades and self.view.options.cross_over) or self.first:
            return False
        return self.here is Realm.EURORAILS or not self.speed_due

    @property
    def ventures(self) -> bool:
        """The sea trader also ships loads that no card asks for yet, unless the goal waits for one."""
        return self.style.trades and not self.owes

    def imports(self, realm: Realm) -> list[Load]:
        """UFR-13: the loads on that realm's train that would pay double there."""
        view = self.view
        loads = loads_of(view, view.me, realm)
        return [load for load in loads if load.home is not realm and good_of(view, load, realm)]

    def foreign_load(self, realm: Realm) -> Load | None:
        """One on that realm's train that would make the delivery which the goal asks for."""
        return next(iter(self.imports(realm)), None) if self.owes else None

    @property
    def must_ship_load(self) -> bool:
        """It is time to send the load for that delivery."""
        return self.owes and not any(map(self.foreign_load, Realm)) and self.turns_left() <= _DUE_TURNS

    @property
    def haste(self) -> float:
        """What each turn's delay of that delivery costs."""
        return self.style.urgency * (1.4 - 1.2 * min(self.turns_left() / _DUE_TURNS, 1))

    @property
    def awaits_card(self) -> bool:
        """Little else is left to do, and no card asks for the load that has come across."""
        load = self.foreign_load(self.here)
        return bool(load and self.short[self.here] < 2 * BUILD_LIMIT and not any(doubled(self, load)))

    def to_earn(self) -> float:
        """What this railway will have earned by the end, for both realms' goals."""
        return self.turns_left() * self.takings(self.here)

    def turns_left(self) -> float:
        """Roughly, until the company reaches its goal."""
        if self.first:
            return math.inf
        return max(sum(self.short.values()) - self.at_sea, 0) / sum(map(self.takings, self.short))

    def takings(self, realm: Realm) -> float:
        """What a turn adds to that railway's cash, once its track is laid."""
        return self.level[realm].mature * self.income(realm)

    @property
    def home_cash(self) -> int:
        """What a ship leaves behind. A faster train repays its price sooner than the first ship does."""
        if not self.first:
            return self.style.home_cash * (1 if self.stranded else 2)
        return self.style.home_cash + self.speed_due

    @property
    def speed_due(self) -> int:
        """The price of the faster trains that it has yet to buy. The last upgrade adds only a slot."""
        return max(upgrades_due(self.view, self.style, math.inf) - UPGRADE_PRICE[self.here], 0)

    def income(self, realm: Realm) -> float:
        kind = None if realm in self.view.company.railways else FIRST_TRAIN[realm]
        return income(self.view, realm, self.level[realm], kind)

    def _prospect(self, realm: Realm) -> tuple[int, float]:
        """What a railway has still to earn, with the trains that it will buy, and how fast it will then."""
        style, kinds = self.level[realm], LOCOMOTIVES[realm]
        present = kinds[self.view.company.railways[realm].train.kind]
        best = max(
            (kind for kind in kinds.values() if kind.level <= max(style.top_level, present.level)),
            key=lambda kind: income(self.view, realm, style, kind.name),
        )
        short = self.short[realm] - (self.ecu if realm is Realm.IRON_DRAGON else 0)
        upgrades = UPGRADE_PRICE[realm] * (best.level - present.level) if short > 5 * BUILD_LIMIT else 0
        sections = list(self.view.table.lands[realm].track.values()).count(self.view.me)
        growing = style.youth * max(1 - sections / _GROWN, 0) * min(max(short, 0) / (10 * BUILD_LIMIT), 1)
        short += upgrades + round(growing + style.overbuilt * self._backbones[realm] - self.aboard(realm))
        if (crossing := self.view.company.crossing) and crossing.bound_for is realm:
            short -= self.at_sea
        return short, style.mature * income(self.view, realm, style, best.name)

    def aboard(self, realm: Realm) -> float:
        """What the loads on that train will bring, over what the turns of delivering them usually do."""
        return sum(self.under_way(realm).values())

    def under_way(self, realm: Realm, without: Load | None = None) -> dict[Card, float]:
        """The same for each card that one of them would fill."""
        if realm is self.here and not self._counts_loads:
            return {}
        view, mileage = self.view, mileage_of(self.view, realm)
        railway, found = view.company.railways[realm], dict[Card, float]()
        steps, loads = mileage.from_post(railway.train.at), list(railway.train.loads)
        if without:
            loads.remove(without)
        step = self.income(realm) / train_speed(view.options, realm, railway.train.kind)
        for card in railway.hand:
            gains = (
                (cargo.payoff(demand, load, realm) - _SHARED * step * steps[mileage.index[demand.city]], load)
                for demand in view.boards[realm].cards[card]
                for load in loads
                if good_of(view, load, realm) == demand.load
            )
            gain, load = max(gains, default=(0, None))
            if load and gain > 0:
                found[card] = gain
                loads.remove(load)
        return found

    def hurry(self, realm: Realm) -> float:
        """How soon that railway needs money that is meant for it, from 0 to 1."""
        view, style = self.view, self.level[realm]
        late = (style.leisure - self.turns_left()) / _HURRYING
        means = view.company.purses[SPENDING[realm]] + self.aboard(realm)
        slow = view.company.railways[realm].train.kind == FIRST_TRAIN[realm]
        poor = 1 - means / ((3 if slow else style.starved) * style.working_cash)
        return min(max(late, poor, 0), 1)

    def shipment(self) -> Shipment | None:
        """The money that would let both railways finish together, if sending it shortens the game."""
        style, hired = self.style, harbour.in_port(self.view, CrossingStage.HIRED)
        if self.first:
            return Shipment(style.first_ship, style.full_ship, style.patience * style.urgency)
        (mine, rate), (theirs, their_rate) = self._prospect(self.here), self._prospect(self.there)
        alone = theirs / their_rate
        if not (self.must_ship_load or hired):  # or the ship goes anyway
            mine += round(_SENDING_TURNS * rate)
            theirs += round(_MEETING_TURNS[self.there] * their_rate)
        even = round(min((theirs * rate - mine * their_rate) / (rate + their_rate), theirs))
        if self.stranded and self.short[self.there] > 0:
            return Shipment(_RESCUE, max(even, 2 * _RESCUE), 200)
        gain = alone - max(_VOYAGE_TURNS[self.here], (theirs - even) / their_rate)
        if even <= 0 or (gain < style.least_gain and not hired):
            return None
        worth, hurry = min(gain * (rate + their_rate), style.patience * style.urgency), self.hurry(self.there)
        least = min(even * 3 // 4, style.full_ship)
        return Shipment(least, even + style.margin, min(worth, _IN_PASSING + hurry**2 * worth), hurry)

    def behind(self) -> float:
        """The turns by which the other railway would finish after this one."""
        (mine, rate), (theirs, their_rate) = self._prospect(self.here), self._prospect(self.there)
        return theirs / their_rate - mine / rate

    def ecu_to_send(self) -> int:
        """For a ship that is hired, or about to be."""
        shipment = self.shipment()
        if shipment is None:
            return 0
        if self.first:  # what is over the fare stays at home, until there is enough to work with
            amount = min(shipment.most, self.money - self.home_cash - self.style.home_cash)
            amount = max(amount, self.first_fare(self.money))
        else:  # a load that pays double does some of the money's work
            load = None if self.stranded or self.owes else self.load_to_send()
            brings = round(self.style.load_share * self.load_worth(load) / self.style.doubling) if load else 0
            amount = min(shipment.most - brings, self.money - self.home_cash)
        return max(min(amount, self.money), 0)

    def first_fare(self, most: int) -> int:
        """UFR-40. Pricing the lines is slow, and a ship that can pay for a turn's building has enough."""
        fare = min(self.style.first_ship, most)
        enough = fare >= landfall.FREIGHT_PRICE + BUILD_LIMIT
        return fare if enough else max(fare, landfall.least_ecu(self.view, self.view.me))

    def load_worth(self, load: Load) -> float:
        """UFR-13: what a load would bring in the other realm, less the trouble of delivering it there."""
        if load.home is not self.here or (self.foreign_load(self.there) and not self.style.trades):
            return 0.0
        if self.first:
            return self._hope(load)
        crossing = self.view.company.crossing
        sent = crossing if crossing and crossing.lies_in is not self.here else None
        taken = best_card(doubled_aboard(self)) if sent else None
        asked = max((worth for worth, card, _ in doubled(self, load) if card != taken), default=0.0)
        if not self.ventures or load in (sent and sent.load, *self.imports(self.there)):
            return asked
        return max(asked, self._hope(load))

    def _hope(self, load: Load) -> float:
        """The same, by the cards that are yet to be drawn there."""
        board = self.view.boards[self.there]
        if load not in self._hopes:
            good = cargo.same_good(self.view, load.good, load.home, self.there)
            wanted = (demand for demands in board.cards.values() for demand in demands if demand.load == good)
            self._hopes[load] = sum(max(_doubled_worth(self, self.there, demand), 0) for demand in wanted)
        cards = min(self.style.cards_seen, (self.turns_left() - _UNTIL_ABOARD) / _TURNS_TO_A_CARD)
        return self._hopes[load] * cards / len(board.cards) - self.style.urgency

    def spur(self, realm: Realm, city: str) -> float:
        """Roughly, the price of a line to a city from the company's track."""
        if realm not in self._spurs:
            self._spurs[realm] = spur_prices(self.view, realm)
        return self._spurs[realm].item(mileage_of(self.view, realm).index[city])

    def load_to_send(self) -> Load | None:
        """UFR-23: it must be worth the turn spent loading it, and what it would have brought here."""
        aboard = sum(self.under_way(self.here).values())
        gains = {
            load: self.load_worth(load) - (aboard - sum(self.under_way(self.here, load).values()))
            for load in sorted(self.view.train.loads)
        }
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > self.income(self.here) else None


def doubled(books: Books, load: Load) -> Iterator[tuple[float, Card, Demand]]:
    """The demands in the company's other hand that this load would fill, each with its worth.

    That is less what its card would bring anyway, with a load that the train there has aboard.
    """
    view, realm = books.view, load.home.other
    good = cargo.same_good(view, load.good, load.home, realm)
    railway = view.company.railways.get(realm)
    for card in railway.hand if railway and good else ():
        for demand in view.boards[realm].cards[card]:
            if demand.load == good:
                anyway = books.under_way(realm).get(card, 0.0)
                yield _doubled_worth(books, realm, demand) - anyway, card, demand


def doubled_aboard(books: Books) -> list[tuple[float, Card, Demand]]:
    """`doubled`, for the load of the company's ship. One on its way back home pays no double (UFR-13)."""
    crossing = books.view.company.crossing
    if crossing is None or crossing.load is None or crossing.load.home is not crossing.origin:
        return []
    return list(doubled(books, crossing.load))


def best_card(fills: Iterable[tuple[float, Card, Demand]], least: float = 0) -> Card | None:
    """Of what `doubled` finds, if it is worth more than `least`."""
    worth, card = max((entry[:2] for entry in fills), default=(least, None))
    return card if worth > least else None


def _doubled_worth(books: Books, realm: Realm, demand: Demand) -> float:
    """Less the turn of unloading, and the way from the nearest port that the company is likely to use."""
    view, style, mileage = books.view, books.level[realm], mileage_of(books.view, realm)
    board, railway = view.boards[realm], view.company.railways.get(realm)
    held = [port for port, ferry in board.ferry_at.items() if railway and ferry.name in railway.ferries]
    ports = held or [port for port in board.ports if port in board.major_at] or board.ports
    steps = min(
        (mileage.steps[mileage.city_near(port), mileage.index[demand.city]] for port in ports), default=0
    )
    turns = 1 + _SHARED * steps / train_speed(
        view.options, realm, railway.train.kind if railway else FIRST_TRAIN[realm]
    )
    paid = style.doubling * cargo.payoff(demand, Load(demand.load, realm.other), realm) + style.fresh_card
    worth = float(paid - turns * books.income(realm) - _SHARED * books.spur(realm, demand.city))
    return max(worth, -ACROSS / 2) + ACROSS if books.owes else worth
