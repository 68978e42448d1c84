"""What a train could still do with a given sum: take a step, and make some delivery (UFR-46).

The search errs on the hopeful side, so a railway that it gives up on really can earn nothing.
"""

import heapq
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ufr_desktop.boards.model import Board, Post, section
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.pieces import SHIPS, train_speed
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.state import NOBODY, PlayPhase
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.trains import cargo, ships
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

AMPLE_CASH = 40  # UFR-46: a train that can move is never given up on with this much


class _Stop(NamedTuple):
    """A milepost on the way, with what has been spent, and what is paid for in the turn of getting there."""

    spent: int
    post: Post
    steps: int = 0  # left in that turn; 0 if nothing is paid for, as the train may as well wait
    paid: tuple[int, ...] = ()
    bribed: bool = False


@lru_cache(maxsize=8)
def _asked_for(board: Board) -> dict[str, set[str]]:
    """The goods that some card of the deck asks for in each city."""
    asked: dict[str, set[str]] = {name: set() for name in board.cities}
    for demands in board.cards.values():
        for demand in demands:
            asked[demand.city].add(demand.load)
    return asked


class Prospects:
    """One company's train in one realm. Events pass, so they are left out."""

    def __init__(self, view: View, company: int, realm: Realm) -> None:
        self.view, self.me, self.realm = view.in_fair_weather(), company, realm
        self.rails, self.board = Rails(self.view, company, realm), view.boards[realm]
        self.company = view.table.companies[company]
        self.railway = self.company.railways[realm]
        self.train = self.railway.train
        self.speed = train_speed(view.options, realm, self.train.kind)
        self.boarding = min(ships.boarding_price(self.company, ship) for ship in SHIPS)
        goods = (cargo.same_good(view, load.good, load.home, realm) for load in self.train.loads)
        self.carried = {good for good in goods if good}

    def delivers_here(self, any_card: bool = False) -> bool:
        """Whether a card in the hand, or any card of the deck, pays for a load where the train stands."""
        city = None if self.train.at is None else self.board.city_at.get(self.train.at)
        cards = self.board.cards if any_card else self.railway.hand
        demands = (demand for card in cards for demand in self.board.cards[card])
        return city is not None and any(
            want.city == city.name and want.load in self.carried for want in demands
        )

    def line_owed(self) -> int:
        """UFR-41: the cost of the line that the train must wait for."""
        line = landfall.line_owed(self.view, self.me) if self.realm is Realm.EURORAILS else None
        return line.cost if line else 0

    def can_move(self, cash: int) -> bool:
        """By rail, ferry or ship, turning round if it may, or on a section built where it stands."""
        rails, at, behind = self.rails, self.train.at, self.train.came_from
        if at is None or self.train.aboard:
            return True
        if owed := self.line_owed():
            return owed <= cash
        backtracks = self.view.options.backtracking and not rails.dragon
        turns = rails.may_reverse(at) or rails.dead_end(at, behind, cash)
        builds = building.can_start_at(self.view, self.me, self.realm, at)
        for stop in self._onward(self._start(at), builds):
            spent = stop.spent
            if stop.post == behind and not turns:
                if not backtracks:
                    continue
                spent += rails.toll(at, stop.post, rails.track.get(section(at, stop.post), NOBODY))  # ER-76
            if spent <= cash:
                return True
        return False

    def can_earn(self, cash: int) -> bool:
        """Whether some card of the deck asks, in a city within reach, for a load carried or within reach."""
        if cash >= AMPLE_CASH:
            return True
        at = self.train.at
        starts: Iterable[Post]
        if at is None:
            starts = (city.centre for city in (*self.board.majors, *self.board.cities.values()))
        else:
            starts = self.board.ports if self.train.aboard else [at]
        return any(self._trades(start, cash) for start in starts)

    def reach(self, cash: int) -> set[Post]:
        """Every milepost that it could get to."""
        at = self.train.at
        if at is None or self.train.aboard:
            return {*self.board.ports, *self.board.city_at}
        return set(self._explore(at, cash)) if self.can_move(cash) else {at}

    def line_to_train(self, cash: int) -> tuple[tuple[Post, Post], ...]:
        """The cheapest new line to the train's milepost from where the company may build, if it can pay."""
        assert self.train.at is not None
        queue: list[tuple[int, Post, tuple[tuple[Post, Post], ...]]] = [(0, self.train.at, ())]
        settled = set()
        while queue and queue[0][0] <= cash:
            cost, post, line = heapq.heappop(queue)
            if line and building.can_start_at(self.view, self.me, self.realm, post):
                return line
            if post not in settled:
                settled.add(post)
                for start in self._unbuilt(post):
                    price = building.price(self.view, self.me, self.realm, start, post)
                    heapq.heappush(queue, (cost + price, start, ((start, post), *line)))
        return ()

    def _trades(self, start: Post, cash: int) -> bool:
        goods, asked = set(self.carried), set[str]()
        for post in self._explore(start, cash):
            if city := self.board.city_at.get(post):
                goods.update(city.goods)
                asked |= _asked_for(self.board)[city.name]
                if goods & asked:
                    return True
        return False

    def _start(self, post: Post) -> _Stop:
        """Fees and the bribe of the play in hand hold for the steps that are left of it."""
        play = self.view.table.play
        if play is None or (play.company, play.realm, play.phase) != (self.me, self.realm, PlayPhase.OPERATE):
            return _Stop(0, post)
        if play.halted or not play.steps or not (play.paid or play.bribed_moving):
            return _Stop(0, post)
        return _Stop(0, post, play.steps, play.paid, play.bribed_moving)

    def _explore(self, start: Post, cash: int) -> Iterator[Post]:
        """The cheapest first."""
        queue = [self._start(start)]
        most_steps: dict[tuple[Post, tuple[int, ...], bool], int] = {}
        while queue and queue[0].spent <= cash:
            stop = heapq.heappop(queue)
            if most_steps.get((stop.post, stop.paid, stop.bribed), -1) < stop.steps:
                most_steps[stop.post, stop.paid, stop.bribed] = stop.steps
                yield stop.post
                for onward in self._onward(stop):
                    if onward.spent <= cash:
                        heapq.heappush(queue, onward)

    def _onward(self, stop: _Stop, builds: bool = True) -> Iterator[_Stop]:
        board, here = self.board, stop.post
        for there, owner in self.rails.ways(here):
            yield self._step(stop, there, owner)
        if ferry := board.ferry_at.get(here):
            owners = self.rails.ferry_owners(ferry)
            yield from (self._step(stop, ferry.far(here), owner) for owner in owners)
        if self.rails.dragon and here in board.ports:  # ID-46
            yield from (_Stop(stop.spent + self.boarding, port) for port in board.ports if port != here)
        for there in self._unbuilt(here) if builds else ():
            price = building.price(self.view, self.me, self.realm, here, there)
            if there in board.major_at:  # cheaper outward from the city
                price = min(price, building.price(self.view, self.me, self.realm, there, here))
            yield self._step(_Stop(stop.spent + price, here, self.speed, (), stop.bribed), there, self.me)
            if ferry := board.ferry_at.get(there):  # ER-38: the port's price buys the crossing
                yield _Stop(stop.spent + price, ferry.far(there))

    def _unbuilt(self, post: Post) -> Iterator[Post]:
        for other in self.board.neighbours[post]:
            if section(post, other) not in self.rails.track and not self.board.inside_city(post, other):
                yield other

    def _step(self, stop: _Stop, there: Post, owner: int) -> _Stop:
        spent, paid, bribed = stop.spent, stop.paid, stop.bribed
        if self.rails.charges(owner) and owner not in paid:
            spent, paid = spent + money.TRACK_FEE, tuple(sorted((*paid, owner)))
        if not bribed and self.rails.underground(stop.post, there) and money.bribe_due(self.company):
            spent, bribed = spent + money.BRIBE, True
        steps = (self.speed if spent > stop.spent else stop.steps or self.speed) - 1  # it may wait to pay
        return _Stop(spent, there, steps, paid, bribed) if steps and (paid or bribed) else _Stop(spent, there)
