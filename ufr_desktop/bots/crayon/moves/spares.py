"""Loads carried on the chance that a later card asks for them."""

from functools import lru_cache

from ufr_desktop.boards.model import Board, City, Demand
from ufr_desktop.bots.crayon.graph.travel_graph import UNIT
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.plans.driving import spare_loads
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.upkeep import needed_aboard
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View

_IN_HAND = 30  # how much likelier a card in the hand is to be filled than one in the deck
_HAUL_SHARE = 0.6  # of the way to a demand, the part that other jobs would not have covered
_WORTH_SWAPPING = 1.3


@lru_cache(maxsize=8)
def _demands(board: Board) -> dict[str, list[tuple[Card, Demand]]]:
    found: dict[str, list[tuple[Card, Demand]]] = {good: [] for good in board.goods}
    for card in sorted(board.cards):
        for demand in board.cards[card]:
            found[demand.load].append((card, demand))
    return found


class Spares:
    def __init__(self, view: View, planner: Planner) -> None:
        self.view, self.travel_graph, self.trip = view, planner.travel_graph, planner.trip or TripOrders()
        self.loads = sorted(spare_loads(view, self.trip))
        self._gone = set(view.land.discards)
        self._worths: dict[Load, float] = {}

    def worth(self, load: Load) -> float:
        if load not in self._worths:
            self._worths[load] = self._appraise(load)
        return self._worths[load]

    def least(self) -> Load | None:
        """The spare load that would be missed least."""
        return min(self.loads, key=lambda load: self.worth(load) / self.loads.count(load) ** 2, default=None)

    def wanted_in(self, city: City) -> Load | None:
        """A load to take on here, in a free slot or in place of `least`."""
        view, room = self.view, self._room()
        offered = [Load(good, view.realm) for good in city.goods if view.land.supply[good]]
        best = max((load for load in offered if load not in self.loads), key=self.worth, default=None)
        if best is None or room <= 0 or not self.worth(best):
            return None
        least = self.least()
        if least and len(self.loads) >= room and self.worth(best) <= _WORTH_SWAPPING * self.worth(least):
            return None
        return best

    def _room(self) -> int:
        """The slots that the trip leaves free until it next draws a card."""
        used = most = needed_aboard(self.trip).total()
        for errand in self.trip.errands("pick up", "meet", "cross over", "deliver"):
            if errand.kind == "deliver":
                break
            used += errand.slots
            most = max(most, used)
        return LOCOMOTIVES[self.view.realm][self.view.train.kind].slots - most

    def _appraise(self, load: Load) -> float:
        view, travel_graph = self.view, self.travel_graph
        good = cargo.same_good(view, load.good, load.home, view.realm)
        paying = (stop for stop in self.trip.stops for errand in stop.errands if errand.kind == "deliver")
        payday = next((view.board.place(stop.post) for stop in paying), "")
        column = travel_graph.column.get(payday) if travel_graph else None
        away = (
            travel_graph.field[travel_graph.centres, column].tolist()
            if travel_graph and column in travel_graph.covered
            else None
        )
        planned, total = {errand.card for errand in self.trip.errands("deliver")}, 0.0
        for card, demand in _demands(view.board)[good] if good else ():
            if card not in self._gone and card not in planned:
                haul = away[travel_graph.column[demand.city]] / UNIT if travel_graph and away else 0
                gain = max(cargo.payoff(demand, load, view.realm) - _HAUL_SHARE * haul, 0)
                total += gain * (_IN_HAND if card in view.railway.hand else 1)
        return total
