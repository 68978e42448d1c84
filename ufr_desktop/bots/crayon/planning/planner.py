"""One railway's plan. It is checked against every view, and made again when it no longer holds."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ufr_desktop.boards.model import Post, Section, section
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.graph.build_costs import BuildCosts, own_track
from ufr_desktop.bots.crayon.graph.travel_graph import TravelGraph
from ufr_desktop.bots.crayon.graph.ways import Ways
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.discarding import HandProspects
from ufr_desktop.bots.crayon.planning.jobs import Job, demand_jobs, strikes
from ufr_desktop.bots.crayon.planning.legs import Legs
from ufr_desktop.bots.crayon.planning.outlook import outlook_of
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.tours import Search, Tour
from ufr_desktop.bots.crayon.planning.trip import trip_of
from ufr_desktop.bots.crayon.planning.weather import Weather
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal, money, victory
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.plans import upkeep
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.ways import Hop, planned_way
from ufr_desktop.crayon.state import ActiveEvent, CrossingStage
from ufr_desktop.crayon.view import View

_SHUN_ROUNDS = 10  # for which a section that the referee refused is left out
_TRIP_ROUNDS = 8  # after which a trip is thought over
THRIFTY_STEP = 0.1
_WORTH_REPLANNING = 0.5  # turns lost to an event
_PATIENCE = 5  # rounds in which nothing moves or is built
_GRAPH_ROUNDS = 6  # for which rivals' new track may go unnoticed, unless it is in the way
_BACKBONE_SECTIONS = 12  # built elsewhere, after which the backbone is laid out again


class Planner:
    def __init__(self, realm: Realm, style: CrayonStyle) -> None:
        self.realm, self.style = realm, style
        self.tour: Tour | None = None  # as it was chosen
        self.trip: TripOrders | None = None  # what is left of it
        self.poor = False  # a fresh hand would be better
        self.borrows = False
        self.idle_since: int | None = None  # the round from which no trip could be paid for
        self.prospects = HandProspects()
        self._shunned: dict[Section, int] = {}  # with the round
        self._made_for: object = None
        self._made_in = 0
        self._track: dict[Section, int] = {}  # as the trip was planned on it
        self._events: tuple[ActiveEvent, ...] = ()  # those that the trip allows for
        self._still_at: object = None
        self._still_since = 0
        self._ways: Ways | None = None
        self._backbone: Backbone | None = None

    @property
    def travel_graph(self) -> TravelGraph | None:
        return self._ways.travel_graph if self._ways else None

    @property
    def forgotten(self) -> bool:
        return self._made_for is None

    def forget(self) -> None:
        self._made_for = self._ways = None

    def shun(self, view: View, pair: Section) -> None:
        self._shunned[pair] = view.table.round
        self._backbone = None
        self.forget()

    def backbone(self, view: View, exact: bool = False) -> Backbone:
        """Unless `exact`, it may have been laid out a few sections ago."""
        old, land = self._backbone, view.table.lands[self.realm]
        if old is not None:
            own, then = own_track(view, self.realm), old.build_costs.own_track
            elsewhere = len((own - then).difference(old.prices))
            blocked = exact and any(land.track.get(pair, view.me) != view.me for pair in old.prices)
            same = then <= own and old.build_costs.land.rainbow == land.rainbow and not blocked
            if same and (not old.cost or elsewhere <= (0 if exact else _BACKBONE_SECTIONS)):
                return old
        self._backbone = Backbone(self._build_costs(view))
        return self._backbone

    def backbone_cost(self, view: View) -> int:
        """What was left of the backbone when it was last laid out, less what has been built of it."""
        rich = victory.net_cash(view.company, self.realm) >= goal.target(view, self.realm).cash
        backbone = self.backbone(view, exact=rich) if rich or not self._backbone else self._backbone
        track = view.table.lands[self.realm].track
        return sum(price for pair, price in backbone.prices.items() if track.get(pair) != view.me)

    def update(self, books: Books) -> None:
        """Keep the trip if nothing that it rests on has changed."""
        view, now = books.view, books.view.table.round
        reasons = (
            view.railway.hand,
            view.company.foreman,
            view.land.rainbow,
            errands.purpose(books),
            errands.promised_card(books),
            view.company.crossing is None,
            self._guarding(books),
        )
        position = (view.train, view.railway.hand, view.company.crossing, len(own_track(view, self.realm)))
        if position != self._still_at:
            self._still_at, self._still_since = position, now
        if now - self._still_since >= _PATIENCE:  # whatever holds the train up, another hand may get round it
            self.tour, self.trip, self.poor = None, None, True
            return
        fresh = 0 <= now - self._made_in < (1 if self.poor or self.trip is None else _TRIP_ROUNDS)
        if self.trip:
            self.trip = upkeep.onward(view, view.me, self.realm, self.trip)
        if reasons == self._made_for and fresh and (self.trip is None or self._holds(view, self.trip)):
            return
        self._events = view.land.events
        self._plan(books)
        if self.trip and not self._holds(view, self.trip):
            self.forget()
            self._plan(books)
        self._made_for, self._made_in = reasons, now

    def spendable(self, books: Books) -> int:
        """Cash, without what a hired ship is to carry and what is about to win the game."""
        view, cash = books.view, books.view.cash
        if harbour.in_port(view, CrossingStage.HIRED):
            cash -= max(books.ecu_to_send() - (books.money - cash), 0)
        if self._guarding(books):
            cash = min(cash, -books.short[self.realm])
        return cash

    def search(
        self, books: Books, chores: Sequence[Job] = (), thrifty: bool = False, credit: int = 0
    ) -> Search:
        """A `thrifty` one takes the cheapest ways, however long."""
        view, style = books.view, replace(self.style, step=THRIFTY_STEP) if thrifty else self.style
        ports = sorted({stop.place for job in chores for stop in job.stops if isinstance(stop.place, int)})
        backbone = self.backbone(view)
        if (
            not self._ways
            or self._ways.travel_graph.style != style
            or not self._still_good(self._ways.travel_graph, view, ports)
        ):
            self._ways = Ways(TravelGraph(self._build_costs(view), backbone, style, ports))
        cash = self.spendable(books) + credit
        outlook = outlook_of(view, self.style, self.backbone_cost(view), cash, books.last_lap)
        return Search(Legs(self._ways, view), outlook)

    def _holds(self, view: View, trip: TripOrders) -> bool:
        """Whether it can still be followed. A new event matters if it closes a stop or would cost time."""
        hops = _hops_ahead(view, trip)
        if hops is None or upkeep.unfilled(view, view.me, self.realm, trip):
            return False
        if not set(view.land.events) <= set(self._events):
            self._events = view.land.events
            closed = view.board.place(trip.stops[0].post) in strikes(view)
            if closed or Weather(view).delay(hops) > _WORTH_REPLANNING:
                return False
        track, pairs = view.land.track, (section(*hop) for hop in hops)
        return all(track.get(pair) in (self._track.get(pair), view.me) for pair in pairs)

    def _still_good(self, travel_graph: TravelGraph, view: View, ports: list[Post]) -> bool:
        then = travel_graph.build_costs.view
        return (
            0 <= view.table.round - then.table.round <= (0 if self.trip is None else _GRAPH_ROUNDS)
            and travel_graph.build_costs.own_track == own_track(view, self.realm)
            and all(port in travel_graph.column for port in ports)
            and (view.train.at is None or view.train.aboard is not None or travel_graph.knows(view.train.at))
            and _equipment(then) == _equipment(view)
        )

    def _build_costs(self, view: View) -> BuildCosts:
        now = view.table.round
        self._shunned = {
            pair: then for pair, then in self._shunned.items() if then <= now < then + _SHUN_ROUNDS
        }
        return BuildCosts(view, self.realm, sorted(self._shunned))

    def _guarding(self, books: Books) -> bool:
        """This realm's goal is met and the other's nearly so."""
        if not books.last_lap or books.short[self.realm] > 0:
            return False
        return goal.target(books.view, self.realm).cash > 0

    def _plan(self, books: Books) -> None:
        view, chores, promised = books.view, errands.errands(books), errands.promised_card(books)
        jobs = [
            job for job in demand_jobs(view, view.railway.hand) if job.stops[-1].card != promised
        ] + chores
        credit = 0 if self._guarding(books) else money.credit_left(view)
        for thrifty, loan in dict.fromkeys([(False, 0), (True, 0), (True, credit)]):
            search, self.borrows = self.search(books, chores, thrifty, loan), loan > 0
            if (tours := search.best(jobs, self.style.beam)) or self._guarding(books):
                break
        self.tour, self._track = tours[0] if tours else None, search.travel_graph.build_costs.track
        self.trip = trip_of(books, tours[0], search.legs) if tours else None
        self.poor = promised is None and (not tours or self.prospects.better(view, search, tours[0]))
        self.idle_since = None if tours else min(self.idle_since or view.table.round, view.table.round)


def _hops_ahead(view: View, trip: TripOrders) -> list[Hop] | None:
    """None if the trip is over, or the train has left its way."""
    if not trip.stops:
        return None
    first = trip.stops[0].way if view.train.at is None else planned_way(view, trip.stops[0])
    ways = [first, *(stop.way for stop in trip.stops[1:])] if first else None
    return [hop for way in ways for hop in pairwise(way)] if ways else None


def _equipment(view: View) -> object:
    return view.train.kind, view.company.foreman, view.company.crossing is None, view.land.rainbow
