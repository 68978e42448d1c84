"""One seat's plan. It is checked against every view, and made again when it no longer holds.

Every choice follows from the view and the memory. Whatever else is kept here only saves time.
"""

import copy
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.boards.model import Section, section
from ufr_desktop.bots.crayon.graph.backbone import Backbone, Linking
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts, ground_of
from ufr_desktop.bots.crayon.graph.travel_graph import TravelGraph
from ufr_desktop.bots.crayon.graph.ways import Ways
from ufr_desktop.bots.crayon.levels import CrayonStyle, Level
from ufr_desktop.bots.crayon.planning import choice, discarding, errands, exports, rivals, wares
from ufr_desktop.bots.crayon.planning.memory import SeatMemory
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import trip_of
from ufr_desktop.bots.crayon.touring.jobs import Job, strikes
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.outlook import outlook_of
from ufr_desktop.bots.crayon.touring.tours import Search, Tour
from ufr_desktop.bots.crayon.touring.weather import Weather
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal, money, victory
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.ways import Hop, planned_way
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.view import View

_SHUN_ROUNDS = 10  # for which a section that the referee refused is left out
_TRIP_ROUNDS = 8  # after which a trip is thought over
THRIFTY_STEP = 0.1
_WORTH_REPLANNING = 0.5  # turns lost to an event
_PATIENCE = 5  # rounds in which nothing moves or is built
_DISTANCES_KEPT = 1_000_000
_BACKBONE_SECTIONS = 25  # built elsewhere, after which the backbone is laid out again


class Planner:
    def __init__(self, realm: Realm, level: Level) -> None:
        self.realm, self.level, self.style = realm, level, level[realm]
        self.memory = SeatMemory()
        self.tour: Tour | None = None  # the last that was chosen, and its search, for the coach
        self.last_search: Search | None = None
        self._graph: TravelGraph | None = None
        self._linkings: dict[Realm, tuple[object, Linking]] = {}

    @property
    def trip(self) -> TripOrders | None:
        return self.memory.trip

    @property
    def poor(self) -> bool:
        return self.memory.poor

    @property
    def borrows(self) -> bool:
        return self.memory.borrows

    @property
    def forgotten(self) -> bool:
        return not self.memory.made_for

    def following(self, trip: TripOrders | None, poor: bool = False) -> "Planner":
        """A copy with another trip."""
        other = copy.copy(self)
        other.memory = replace(self.memory, trip=trip, poor=poor)
        return other

    def tidy(self) -> None:
        """Let go of the last search and, on a very large board, of its distances."""
        self.tour = self.last_search = None
        if self._graph and len(self._graph.fields) * len(self._graph.base) > _DISTANCES_KEPT:
            self._graph = None

    def forget(self) -> None:
        self.memory.made_for = ""

    def shun(self, view: View, pair: Section) -> None:
        memory = self.memory
        memory.shunned = {known: memory.shunned[known] for known in self._shunned(view)}
        memory.shunned[pair] = view.table.round
        memory.backbones = {realm: old for realm, old in memory.backbones.items() if realm is not self.realm}
        self.forget()

    def books(self, view: View, stranded: bool) -> Books:
        """`stranded` is about the other railway."""
        costs = {realm: self.backbone_cost(view, realm) for realm in view.options.realms}
        return Books(view, self.level, costs, stranded)

    def backbone(self, view: View, exact: bool = False, realm: Realm | None = None) -> Backbone:
        """Unless `exact`, it may have been laid out a few sections ago."""
        realm = realm or self.realm
        old, land = self.memory.backbones.get(realm), view.table.lands[realm]
        if old is not None and old.rainbow == land.rainbow:
            owners = [land.track[pair] for pair in old.prices if pair in land.track]
            elsewhere = list(land.track.values()).count(view.me) - old.owned - owners.count(view.me)
            blocked = exact and owners.count(view.me) < len(owners)
            most = elsewhere if not old.prices else 0 if exact else _BACKBONE_SECTIONS
            if not blocked and 0 <= elsewhere <= most:
                return old
        new = self._linking(view, realm).backbone
        self.memory.backbones = {**self.memory.backbones, realm: new}
        return new

    def backbone_cost(self, view: View, realm: Realm | None = None) -> int:
        """What is left to build of it."""
        realm = realm or self.realm
        rich = victory.net_cash(view.company, realm) >= goal.target(view, realm).cash
        track, prices = view.table.lands[realm].track, self.backbone(view, rich, realm).prices
        return sum(price for pair, price in prices.items() if track.get(pair) != view.me)

    def update(self, books: Books) -> None:
        """Keep the trip if nothing that it rests on has changed."""
        view, now, memory = books.view, books.view.table.round, self.memory
        owned = list(view.land.track.values()).count(view.me)
        memory.here = memory.here.after((view.train, view.railway.hand, view.company.crossing, owned), now)
        if now - memory.here.since >= _PATIENCE:  # whatever holds the train up, another hand may get round it
            self.tour, memory.trip, memory.poor = None, None, True
            return
        bare = books.unloaded()  # or two trips could undo each other's loading for ever
        reasons = repr((view.railway.hand, view.land.rainbow, errands.reasons(bare), self._guarding(bare)))
        fresh = 0 <= now - memory.made_in < (1 if self.poor or self.trip is None else _TRIP_ROUNDS)
        if self.trip:
            memory.trip = upkeep.onward(view, view.me, self.realm, self.trip)
        if reasons == memory.made_for and fresh and (self.trip is None or self._holds(view, self.trip)):
            return
        memory.events = view.land.events
        self._plan(books)
        memory.made_for, memory.made_in = reasons, now

    def think_ahead(self, books: Books) -> None:
        """Measure the ways that the next plan will ask for, if no track is built meanwhile."""
        self.search(books).measure(errands.jobs_of(books))

    def spendable(self, books: Books) -> int:
        """Cash, without what a hired ship is to carry and what is about to win the game."""
        view, cash = books.view, books.view.cash
        if harbour.in_port(view, CrossingStage.HIRED):
            cash -= max(books.ecu_to_send() - (books.money - cash), 0)
        if self._guarding(books):
            cash = min(cash, -books.short[self.realm])
        return cash

    def search(self, books: Books, thrifty: bool = False, credit: int = 0, detours: bool = False) -> Search:
        """A `thrifty` one takes the cheapest ways, however long. With `detours` it goes round the events."""
        view, style = books.view, self._leaning(books, thrifty)
        linking, graph = self._linking(view, self.realm), self._graph
        if graph is None or graph.linking is not linking or graph.style != style:
            graph = self._graph = TravelGraph(linking, style)
        if detours:
            graph = graph.hindered(Weather(view).hindrance(graph.arrays))
        cash = self.spendable(books) + credit
        cost = linking.backbone.cost
        outlook = outlook_of(view, style, cost, cash, books.earns_for_itself, books.to_earn())
        outlook = rivals.watching(view, style, wares.with_slot_kept(books, outlook))
        return Search(Legs(Ways(graph), view), outlook)

    def _linking(self, view: View, realm: Realm) -> Linking:
        shunned = self._shunned(view) if realm is self.realm else []
        facts, known = (ground_of(view, realm), shunned), self._linkings.get(realm)
        if known is None or known[0] != facts:
            linking = Linking(BuildCosts(view, realm, shunned), below=self.style.tunnels > 0)
            known = self._linkings[realm] = facts, linking
        return known[1]

    def _leaning(self, books: Books, thrifty: bool) -> CrayonStyle:
        """Cash that lies idle may as well go into the track that the goal needs."""
        style = rivals.duelling(books.view, self.style)
        if books.view.cash >= style.idle_cash and not books.first:
            style = replace(style, backbone_price=style.idle_backbone_price)
        return replace(style, step=THRIFTY_STEP) if thrifty else style

    def _holds(self, view: View, trip: TripOrders) -> bool:
        """Whether it can still be followed. A new event matters if it closes a stop or would cost time."""
        hops = _hops_ahead(view, trip)
        if hops is None or upkeep.unfilled(view, view.me, self.realm, trip):
            return False
        if not (view.play.begun or self.borrows) and choice.lacking(Budget(view, trip)):
            return False  # a tax or a flood has put it out of reach
        if not set(view.land.events) <= set(self.memory.events):
            self.memory.events = view.land.events
            closed = view.board.place(trip.stops[0].post) in strikes(view)
            if closed or Weather(view).delay(hops) > _WORTH_REPLANNING:
                return False
        track, rented, pairs = view.land.track, self.memory.rented, (section(*hop) for hop in hops)
        return all(track.get(pair) in (rented.get(pair), view.me) for pair in pairs)

    def _shunned(self, view: View) -> list[Section]:
        now = view.table.round
        return sorted(pair for pair, then in self.memory.shunned.items() if then <= now < then + _SHUN_ROUNDS)

    def _guarding(self, books: Books) -> bool:
        """This realm's goal is met, and the other needs none of its money."""
        if books.short[self.realm] > 0 or not books.earns_for_itself:
            return False
        return goal.target(books.view, self.realm).cash > 0

    def _plan(self, books: Books) -> None:
        view, memory, jobs = books.view, self.memory, errands.jobs_of(books)
        credit = 0 if self._guarding(books) else money.credit_left(view)
        for thrifty, loan in dict.fromkeys([(False, 0), (True, 0), (True, credit)]):
            search, tours = self._best(books, jobs, thrifty, loan)
            search, tour = self._chosen(books, search, jobs, tours)
            if tour or self._guarding(books):
                break
        memory.backbones = {**memory.backbones, self.realm: search.travel_graph.linking.backbone}
        self.tour, self.last_search, memory.borrows = tour, search, loan > 0
        memory.trip = rivals.in_time(view, self.style, trip_of(books, tour, search.legs)) if tour else None
        ways = (stop.way for stop in self.trip.stops) if self.trip else ()
        pairs = (section(*hop) for way in ways for hop in pairwise(way))
        memory.rented = {
            pair: owner for pair in pairs if (owner := view.land.track.get(pair, view.me)) != view.me
        }
        memory.idle_since = None if tour else min(memory.idle_since or view.table.round, view.table.round)

    def _chosen(
        self, books: Books, search: Search, jobs: Sequence[Job], tours: list[Tour]
    ) -> tuple[Search, Tour | None]:
        """It also notes whether the hand is poor."""
        memory, free = self.memory, exports.promised_card(books) is None
        memory.poor = free and discarding.better(books, search, tours)
        if memory.poor and (first := discarding.to_run_first(books, tours)):
            memory.poor, tours = False, [first]
        if memory.poor or not tours:
            return search, next(iter(tours), None)
        search, tour = choice.settled(books, search, jobs, tours)
        memory.poor = free and tour is None
        return search, tour

    def _best(self, books: Books, jobs: Sequence[Job], thrifty: bool, loan: int) -> tuple[Search, list[Tour]]:
        search = self.search(books, thrifty, loan)
        tours = choice.best_tours(search, jobs)
        if any(leg.delay > _WORTH_REPLANNING for tour in tours[: self.style.beam] for leg in tour.legs):
            around = self.search(books, thrifty, loan, detours=True)
            others = choice.best_tours(around, jobs)
            if others and others[0].score > tours[0].score:
                return around, others
        return search, tours


def _hops_ahead(view: View, trip: TripOrders) -> list[Hop] | None:
    """None if the trip is over, or the train has left its way."""
    if not trip.stops:
        return None
    first = trip.stops[0].way if view.train.at is None else planned_way(view, trip.stops[0])
    ways = [first, *(stop.way for stop in trip.stops[1:])] if first else None
    return [hop for way in ways for hop in pairwise(way)] if ways else None
