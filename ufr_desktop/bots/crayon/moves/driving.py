"""The operate phase: what a computer player adds to the running of its trip."""

from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.boards.model import City
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.bots.crayon.planning import spells
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import spells_to_buy
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.plans.driving import travel
from ufr_desktop.crayon.state import Load


class Driver:
    """It trades in the cities that the train passes, and pays no fee for a trip that it means to give up."""

    def __init__(self, books: Books, planner: Planner) -> None:
        self.books, self.view, self.planner = books, books.view, planner

    @cached_property
    def spares(self) -> Spares:
        """Only once the trip has taken its step, which may find a use for one."""
        return Spares(self.books, self.planner)

    def next_action(self) -> do.Action | None:
        view, planner = self.view, self.planner
        if planner.trip is None:
            return do.PlaceTrain(view.board.majors[0].centre) if view.train.at is None else self._trade()
        step = travel(view, planner.trip, planner.borrows)
        planner.memory.trip = step.trip
        if step.new_fee:
            return self.next_action()
        if step.pause or (step.stuck and not (step.lacks or view.play.moved)):
            planner.forget()
            return None
        match step.action:
            case do.Drop():
                return do.Drop(self.spares.least() or step.action.load)
            case do.Move():
                return self._trade() or self._as_far_as_it_pays(step.action)
            case do.DrawShip(cross_over=False) if planner.poor:
                return self._trade()
            case do.DrawShip() | None:
                return self._trade() or step.action
        return step.action

    def _as_far_as_it_pays(self, move: do.Move) -> do.Move | None:
        """It stops in the first city that has something for it, and before a fee that it would not pay."""
        view, planner, city_at, count = self.view, self.planner, self.view.board.city_at, len(move.path)
        assert view.train.at is not None
        for index, (start, end) in enumerate(pairwise((view.train.at, *move.path[:-1])), start=1):
            city = city_at.get(end)
            if city and city is not city_at.get(start) and (self._spare_in(city) or self._shops_in(city)):
                count = index
                break
        most = 0 if planner.poor else planner.spendable(self.books)
        for steps in range(count, 0, -1):
            passing = move.passing or (steps < len(move.path) and view.company.crossing is not None)
            shorter = replace(move, path=move.path[:steps], passing=passing)
            if planner.borrows or most >= view.cash:
                return shorter
            verdict = referee.check(view, shorter)
            if not isinstance(verdict, Refusal) and verdict.cost <= max(most, 0):
                return shorter
        return None

    def _trade(self) -> do.Action | None:
        """What is worth doing where the train stands, although the trip does not ask for it."""
        view, trip = self.view, self.planner.trip
        city = view.board.city_at.get(view.train.at) if view.train.at is not None else None
        if city is None or view.train.aboard:
            return None
        wanted: list[do.Action] = []
        if trip and self._shops_in(city):
            wanted.append(do.BuySpells(spells_to_buy(self.books, trip)))
        if load := self._spare_in(city):
            full = len(view.train.loads) >= LOCOMOTIVES[view.realm][view.train.kind].slots
            least = self.spares.least()
            wanted.append(do.Drop(least) if full and least else do.PickUp(load.good))
        return next((action for action in wanted if referee.allowed(view, action)), None)

    def _shops_in(self, city: City) -> bool:
        return city.sells_spells and spells.wanted(self.books) > 0

    def _spare_in(self, city: City) -> Load | None:
        if not self.planner.style.speculates or city.name in restrictions(self.view).struck:
            return None
        return self.spares.wanted_in(city)
