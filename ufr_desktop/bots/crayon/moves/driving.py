"""The operate phase: following the trip."""

from collections.abc import Iterator

from ufr_desktop.boards.model import City, Post
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.jobs import Deed, JobStop
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import PlannedTrip, unbuilt, works_for
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE

_MISPLANNED = (
    "ID-25",
    "ER-28",
    "ID-27",
    "ER-30",
    "ID-29",
    "ER-32",
    "ID-56",
    "ER-45",
)  # waiting will not help


class Driver:
    """Each method gives a legal action and marks it off the trip, or gives None if there is nothing to do."""

    def __init__(self, books: Books, planner: Planner) -> None:
        self.books, self.view, self.planner = books, books.view, planner
        self.spares = Spares(self.view, planner)

    def next_action(self) -> do.Action | None:
        view, trip = self.view, self.planner.trip
        if view.train.at is None:
            return do.PlaceTrain(trip.start if trip else view.board.majors[0].centre)
        if trip is None:
            return self._passing_trade()
        if trip.stops[0][0] == 0 and not view.train.aboard:
            return self._stop(trip, trip.stops[0][1])
        return self._passing_trade() or self._travel(trip)

    def _legal(self, action: do.Action) -> do.Action | None:
        return action if referee.allowed(self.view, action) else None

    def _stop(self, trip: PlannedTrip, stop: JobStop) -> do.Action | None:
        view, action = self.view, None
        if stop.place in restrictions(view).struck and stop.deed is not Deed.EXCHANGE:
            return None
        if stop.deed is Deed.PICK_UP and self._full() and stop.load == self.spares.least():
            del trip.stops[0]  # the spare load that would make room is the very one wanted
            return Driver(self.books, self.planner).next_action()
        if stop.deed is Deed.PICK_UP and stop.load:
            action = self._take(stop.load)
        elif stop.deed is Deed.DELIVER and stop.load:
            action = self._legal(do.Deliver(stop.card, stop.load))
        elif stop.deed is Deed.BUY_SPELLS:
            action = self._buy_spells(trip, 1)
        elif stop.deed is Deed.LAUNCH:
            if view.play.drew_ship or (view.board.sea_links and seafaring.storm(view)):
                return None
            action = self._passing_trade() or self._legal(do.DrawShip(cross_over=True))
        else:  # the exchange and the meeting come at the end of the turn
            return self._passing_trade()
        if action is None:
            self.planner.forget()
        elif stop.deed is Deed.PICK_UP and isinstance(action, do.PickUp):
            del trip.stops[0]
        return action

    def _take(self, load: Load) -> do.Action | None:
        view, spare = self.view, self.spares.least()
        if not self._full():
            return self._legal(do.PickUp(load.good))
        return self._legal(do.Drop(spare)) if spare and view.land.supply[load.good] else None

    def _full(self) -> bool:
        train = self.view.train
        return len(train.loads) >= LOCOMOTIVES[self.view.realm][train.kind].slots

    def _buy_spells(self, trip: PlannedTrip | None, least: int = 0) -> do.Action | None:
        view, style = self.view, self.planner.style
        spare = trip.spare_cash(view, works_for(view, trip.hops), style.working_cash) if trip else 0
        count = min(errands.spells_wanted(self.books), least + int(spare - style.home_cash) // SPELL_PRICE)
        return self._legal(do.BuySpells(max(count, least)))

    def _passing_trade(self) -> do.Action | None:
        """What is worth doing in a city although the trip has no stop there."""
        view = self.view
        city = view.board.city_at.get(view.train.at) if view.train.at is not None else None
        return self._trade_in(city) if city and not view.train.aboard else None

    def _trade_in(self, city: City) -> do.Action | None:
        if self._shops_in(city) and (action := self._buy_spells(self.planner.trip)):
            return action
        load = self._spare_in(city)
        return self._take(load) if load else None

    def _shops_in(self, city: City) -> bool:
        return city.sells_spells and errands.spells_wanted(self.books) > 0

    def _spare_in(self, city: City) -> Load | None:
        if not self.planner.style.speculates or city.name in restrictions(self.view).struck:
            return None
        return self.spares.wanted_in(city)

    def _travel(self, trip: PlannedTrip) -> do.Action | None:
        view = self.view
        if trip.backtrack:
            action = self._legal(do.Backtrack(self.planner.borrows))
            trip.backtrack = action is None
            if action is None and not view.play.begun:
                self.planner.forget()
            return action
        if view.train.aboard:
            return self._sail(trip)
        if trip.hops[0].by_sea:
            return None if self.planner.poor else self._legal(do.DrawShip())
        path = tuple(self._path(trip))[: view.play.steps]
        for count in range(len(path), 0, -1):
            meets = count == trip.stops[0][0] and trip.stops[0][1].deed is Deed.MEET
            passing = view.company.crossing is not None and not meets
            move = do.Move(path[:count], passing=passing, borrow=self.planner.borrows)
            verdict = referee.check(view, move)
            if not isinstance(verdict, Refusal):
                if self._worth_the_fee(trip, count, verdict.cost):
                    trip.advance(count)
                    return move
            elif count == 1 and verdict.rule in _MISPLANNED and not view.play.moved:
                self.planner.forget()
        return None

    def _worth_the_fee(self, trip: PlannedTrip, count: int, cost: int) -> bool:
        return (
            not cost
            or (not self.planner.poor and cost <= self.planner.spendable(self.books))
            or self.planner.borrows
        )

    def _path(self, trip: PlannedTrip) -> Iterator[Post]:
        """As far as the next thing to do, or the end of the track."""
        view, city_at = self.view, self.view.board.city_at
        for hop in trip.hops[: trip.stops[0][0]]:
            if hop.by_sea or unbuilt(view, hop):
                return
            yield hop.end
            city = city_at.get(hop.end)
            if city and city is not city_at.get(hop.start) and (self._spare_in(city) or self._shops_in(city)):
                return

    def _sail(self, trip: PlannedTrip) -> do.Action | None:
        view, port = self.view, trip.hops[0].end
        assert view.train.at is not None
        course = seafaring.course(view.board, view.train.at, port) or ()
        steps = min(len(course), view.play.steps)
        for count in (steps, steps - 1):  # a storm closes the port
            action = self._legal(do.Move(course[: max(count, 0)]) if course else do.GoAshore())
            if action:
                if count == len(course):
                    trip.advance(1)
                return action
        return None
