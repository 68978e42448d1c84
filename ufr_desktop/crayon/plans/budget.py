"""What a trip must keep back for its track, fees, bribes and fares, and what it can spare."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.pieces import SHIPS, half, train_speed
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of, loads_of
from ufr_desktop.crayon.plans.ways import afloat, by_ferry, by_sea, hops_of, landlord, ways_of
from ufr_desktop.crayon.plans.works import works_for
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import NOBODY, CrossingStage, Purse
from ufr_desktop.crayon.trains import cargo, ships
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

USUAL_SHIP = sorted(SHIPS, key=lambda name: SHIPS[name].speed)[len(SHIPS) // 2]
_LEAST_DUG = 15  # of a turn's 20, through rock


class _Toll(NamedTuple):
    """A stretch of the way that is paid for in each turn in which the train runs on it."""

    payee: int  # a rival, or nobody for a bribe
    price: int
    first: int  # hop
    length: int


def fares(view: View) -> list[int]:
    """ID-45: of every ship, the cheapest first."""
    return sorted(ships.boarding_price(view.company, ship) for ship in SHIPS)


def listed_payoff(view: View, stop: TripStop, errand: Errand) -> int:
    city = view.board.city_at.get(stop.post)
    demands = view.board.cards.get(errand.card, ()) if city else ()
    paying = (demand for demand in demands if city and (demand.city, demand.load) == (city.name, errand.good))
    return max((demand.payoff for demand in paying), default=0)


class Budget:
    """For the company whose play it is, once its train has moved. It leaves `held` of the cash alone."""

    def __init__(self, view: View, trip: TripOrders, held: int = 0) -> None:
        self.view, self.trip, self.cash = view, trip, view.cash - held
        ways = ways_of(view, trip)
        self.hops = hops_of(ways)
        self.works = works_for(view, self.hops, trip.feeder, trip.line)
        self._ends = list(accumulate(len(way) - 1 for way in ways))  # the hops up to each stop
        self._speed = train_speed(view.options, view.realm, view.train.kind)
        self._flows = list(self._cash_flows())
        self.payday = next((end for end, flow in self._flows if flow > 0), len(self.hops))  # in hops

    @cached_property
    def turns(self) -> list[int]:
        """For each hop, the build phases after this one that come before the train runs it."""
        view, board, found = self.view, self.view.board, list[int]()
        turn, left = max(view.options.opening_rounds(view.realm) - view.table.round, 0), self._speed
        sailing = SHIPS[view.train.aboard or USUAL_SHIP].speed
        if view.train.aboard:
            left = sailing
        for start, end in self.hops:
            if afloat(board, end) and not afloat(board, start) and (found or not view.train.aboard):
                turn, left = turn + 1, sailing  # ID-46
            elif by_ferry(board, start, end):
                turn, left = turn + 1 if found else turn, half(self._speed)  # ER-42
            elif left <= 0:
                turn, left = turn + 1, sailing if by_sea(board, start, end) else self._speed
            left = 0 if afloat(board, start) and not afloat(board, end) else left - 1  # ID-49
            found.append(turn)
        return found

    def by_payday(self, hop: int) -> bool:
        """Whether the train could run that hop in the turn of its next payday."""
        if hop >= self.payday + self._speed:
            return False
        return self.turns[hop] <= (self.turns[self.payday - 1] if self.payday else 0)

    def kept_back(self) -> int:
        """The least that reaching the next payday will cost, apart from track."""
        outlay = 0
        for _, flow in self._flows:
            if flow > 0:
                break
            outlay -= flow
        steps: Counter[tuple[int, int]] = Counter()
        for toll in self._tolls:
            steps[toll.payee, toll.price] += max(min(toll.length, self.payday - toll.first), 0)
        tolls = sum(price * math.ceil(count / self._speed) for (_, price), count in steps.items())
        return outlay + tolls + self._fares(self.payday, 0) + self._waiting(self.payday)

    def spare(self, until: int | None = None, afterwards: int = 0) -> int:
        """What can be spent on other things now, however the turns fall, and the trip still be paid for.

        With `until`, for what the trip would pay for by that hop anyway. It ends with `afterwards` left.
        """
        lows = [low for end, low in self._lows if until is None or end <= until]
        return min(self.cash, *lows, self._lows[-1][1] - afterwards if afterwards else self.cash)

    @cached_property
    def _lows(self) -> list[tuple[int, int]]:
        """The least cash that there could be before each payment, and at the end, each with its hop."""
        lows, cash = [], self.cash
        for end, flow in (*self._flows, (len(self.hops), 0)):
            lows.append((end, cash + min(flow, 0) - self._most_spent(end)))
            cash += flow
        return lows

    def _most_spent(self, end: int) -> int:
        """On the first so many hops."""
        view, works = self.view, [work for work in self.works if work.hop < end]
        dug = sum(work.price for work in works if view.board.posts[work.end].underground)
        digging = 2 * money.bribe_due(view.company) * math.ceil(dug / _LEAST_DUG)  # to build, and to move up
        stretches = ((toll, min(toll.length, end - toll.first)) for toll in self._tolls if toll.first < end)
        tolls = sum(toll.price * (1 + math.ceil((length - 1) / self._speed)) for toll, length in stretches)
        track = sum(work.price for work in works)
        return track + digging + tolls + self._fares(end, -1) + self._waiting(end)

    @cached_property
    def _tolls(self) -> list[_Toll]:
        view = self.view
        rails, bribe = Rails(view, view.me, view.realm), money.bribe_due(view.company)
        to_build = {work.end for work in self.works}
        rent = [
            None if by_ferry(view.board, *hop) and to_build & set(hop) else landlord(rails, *hop)
            for hop in self.hops
        ]
        below = [NOBODY if rails.underground(*hop) else None for hop in self.hops] if rails.dragon else []
        tolls = []
        for payees, price in ((rent, money.TRACK_FEE), (below, bribe)):
            first = 0
            for payee, run in groupby(payees):
                length = len(list(run))
                if payee is not None:
                    tolls.append(_Toll(payee, price, first, length))
                first += length
        return tolls

    def _fares(self, end: int, which: int) -> int:
        """For the ships that are boarded in the first so many hops, or hired at the stops among them."""
        view, board = self.view, self.view.board
        hops = self.hops[1 if view.train.aboard else 0 : end] if board.sea_links else []
        count = sum(afloat(board, to) and not afloat(board, start) for start, to in hops)
        if view.company.crossing is None:
            stops = (stop for stop, at in zip(self.trip.stops, self._ends, strict=False) if at <= end)
            count += sum(errand.kind == "cross over" for stop in stops for errand in stop.errands)
        return count * fares(view)[which] if count else 0

    def _waiting(self, end: int) -> int:
        """UFR-35: for a ship that waits in this realm while the train runs so many hops, or comes to it."""
        view, crossing = self.view, self.view.company.crossing
        if crossing is None or crossing.bound_for is not view.realm:
            return 0
        if crossing.stage is CrossingStage.LANDED:
            landed = crossing.since
        elif due := lane.arrival(view, view.me):
            landed = due[0]
        else:
            return 0
        for stop, at in zip(self.trip.stops, self._ends, strict=False):
            if any(errand.kind == "meet" for errand in stop.errands):
                end = min(end, at)
        if not end and view.train.at == crossing.destination:
            return 0
        last = view.table.round + (self.turns[end - 1] if end else 0)
        return lane.WAITING_CHARGE * max(last - max(landed, view.table.round - 1), 0)

    def _cash_flows(self) -> Iterator[tuple[int, int]]:
        """What each errand brings or, if negative, costs, with the hops before it."""
        view, debt = self.view, self.view.railway.debt
        purses, europe = view.company.purses, view.realm is Realm.EURORAILS
        loads = loads_of(view, view.me, view.realm)
        doubling = [good_of(view, load, view.realm) for load in loads if load.home is not view.realm]
        for stop, end in zip(self.trip.stops, self._ends, strict=False):
            for errand in stop.errands:
                match errand.kind:
                    case "deliver":
                        paid = listed_payoff(view, stop, errand)
                        if errand.good in doubling:  # UFR-13
                            doubling.remove(errand.good)
                            paid *= 2
                        yield end, max(paid - debt, 0)
                        debt = max(debt - paid, 0)
                    case "buy spells":
                        yield end, -max(errand.amount, 1) * cargo.SPELL_PRICE
                    case "exchange":
                        yield end, min(-errand.amount, purses[Purse.ECU_IRON_DRAGON] + purses[Purse.ECU_SHIP])
                    case "cross over" if europe:
                        yield end, -errand.amount
                    case "meet" if europe:
                        yield end, purses[Purse.ECU_SHIP]
