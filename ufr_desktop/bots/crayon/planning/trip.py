"""A tour laid out milepost by milepost, to be followed over several turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ufr_desktop.boards.model import Post, section
from ufr_desktop.bots.crayon.graph.travel_graph import Target
from ufr_desktop.bots.crayon.planning.jobs import Deed, JobStop, carried
from ufr_desktop.bots.crayon.planning.legs import Legs
from ufr_desktop.bots.crayon.planning.tours import Tour
from ufr_desktop.crayon.cards.pieces import builders
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.plans.ways import Way, landlord
from ufr_desktop.crayon.prices import section_price
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View


def ways_for(tour: Tour, legs: Legs) -> list[Way]:
    """The way to each of the tour's stops, with the sea points of its voyages."""
    travel_graph, train, board = legs.travel_graph, legs.train, legs.travel_graph.board
    ways: list[Way] = []
    for leg in tour.legs:
        nodes = legs.ways.nodes(leg)
        way = [travel_graph.post(nodes[0])]
        if train.aboard and train.at is not None and not ways:
            way = [train.at, *(seafaring.course(board, train.at, way[0]) or ())]
        for node, other in pairwise(nodes):
            post = travel_graph.post(other)
            way += seafaring.course(board, way[-1], post) or () if legs.ways.by_sea(node, other) else [post]
        ways.append(tuple(way))
    leaving = next((index for index, way in enumerate(ways) if len(way) > 1), None)
    if train.at is None and leaving is not None and board.inside_city(*ways[leaving][:2]):
        ways[: leaving + 1] = [*[ways[leaving][1:2]] * leaving, ways[leaving][1:]]  # it starts at the edge
    return ways


def stop_for(view: View, place: Target, errands: tuple[Errand, ...], way: Way) -> TripStop:
    """The fees on its way are agreed to."""
    rails = Rails(view, view.me, view.realm)
    rivals = tuple(sorted({owner for hop in pairwise(way) if (owner := landlord(rails, *hop)) is not None}))
    if isinstance(place, str):
        return TripStop(view.board.cities[place].centre, errands, True, rivals=rivals, way=way)
    return TripStop(place, errands, rivals=rivals, way=way)


@dataclass(frozen=True, slots=True)
class Hop:
    start: Post
    end: Post
    by_sea: bool = False
    fee: float = 0.0  # its share of the fees, bribes and fares
    owner: int | None = None  # of its section when the trip was planned


@dataclass
class PlannedTrip:
    start: Post  # where the train is, or is to be placed
    hops: list[Hop] = field(default_factory=list)
    stops: list[tuple[int, JobStop]] = field(default_factory=list)  # each after so many hops
    backtrack: bool = False

    @classmethod
    def of(cls, tour: Tour, legs: Legs) -> "PlannedTrip":
        travel_graph, ways, train, track = (
            legs.travel_graph,
            legs.ways,
            legs.train,
            legs.travel_graph.build_costs.track,
        )
        first = travel_graph.post(tour.legs[0].lead[0])
        trip = cls(first if train.at is None else train.at, backtrack=tour.legs[0].backtrack)
        if train.aboard:
            trip.hops.append(Hop(trip.start, first, by_sea=True))
        for stop, leg in zip(tour.stops, tour.legs, strict=True):
            for node, other in pairwise(ways.nodes(leg)):
                a, b = travel_graph.post(node), travel_graph.post(other)
                fee, owner = ways.edge(node, other)[1], track.get(section(a, b))
                trip.hops.append(Hop(a, b, ways.by_sea(node, other), fee, owner))
            trip.stops.append((len(trip.hops), stop))
        if train.at is None and trip.hops and travel_graph.board.inside_city(trip.start, trip.hops[0].end):
            trip.advance(1)
        return trip

    def advance(self, count: int) -> None:
        self.start, self.hops = self.hops[count - 1].end, self.hops[count:]
        self.stops = [(max(at - count, 0), stop) for at, stop in self.stops]

    def holds(self, view: View) -> bool:
        """Whether it can still be followed from where the train is."""
        train = view.train
        if train.aboard and not (self.hops and self.hops[0].by_sea):
            return False
        if not self.stops or (train.at not in (None, self.start) and not train.aboard):
            return False
        if self.needs() - Counter(carried(view)):
            return False
        for hop in self.hops:
            owner = view.land.track.get(section(hop.start, hop.end))
            if owner != hop.owner and owner != view.me:
                return False
        return True

    def needs(self) -> Counter[Load]:
        """The loads that must be on the train already."""
        fetched, needed = Counter[Load](), Counter[Load]()
        for _, stop in self.stops:
            if stop.load and stop.deed in (Deed.PICK_UP, Deed.MEET):
                fetched[stop.load] += 1
            elif stop.load and fetched[stop.load]:
                fetched[stop.load] -= 1
            elif stop.load:
                needed[stop.load] += 1
        return needed

    def spare_cash(self, view: View, works: Sequence["Work"], afterwards: int = 0) -> float:
        """What can be spent on other things now, for the trip to be paid for and leave that much."""
        changes = [-hop.fee for hop in self.hops] + [0.0]
        for work in works:
            changes[work.hop] -= work.price
        cash = lowest = float(view.cash)
        done = 0
        for at, stop in self.stops:
            cash += sum(changes[done:at])
            lowest = min(lowest, cash + min(stop.cash, 0))
            cash, done = cash + stop.cash, at
        return min(lowest, cash - afterwards)


@dataclass(frozen=True, slots=True)
class Work:
    """A section to build."""

    start: Post
    end: Post
    price: int
    hop: int  # the first that needs it


def unbuilt(view: View, hop: Hop) -> bool:
    pair = section(hop.start, hop.end)
    laid = pair in view.land.track or view.board.inside_city(hop.start, hop.end)
    return pair in view.board.gaps and not laid and not hop.by_sea


def works_for(view: View, hops: Sequence[Hop]) -> list[Work]:
    """The missing sections in the order to build them, each from the end that is legal and cheaper."""
    board, works = view.board, list[Work]()
    reached: set[Post] = set()
    held = {port for port, ferry in board.ferry_at.items() if ferry.name in view.railway.ferries}

    def anchored(post: Post) -> bool:
        return post in reached or building.can_start_at(view, view.me, view.realm, post)

    def price(start: Post, end: Post) -> int:
        return section_price(board, start, end, builders(view.company, view.realm), end in held)

    def add(start: Post, end: Post, hop: int) -> None:
        if anchored(end) and (not anchored(start) or price(end, start) < price(start, end)):
            start, end = end, start
        works.append(Work(start, end, price(start, end), hop))
        reached.update((start, end, board.tunnel_end.get(end, end)))
        if end in board.ferry_at:
            held.update(board.ferry_at[end].ports)
            reached.update(board.ferry_at[end].ports)

    adrift: list[tuple[int, Hop]] = []  # these wait for a later section to reach an anchor
    for index, hop in _missing(view, hops):
        adrift.append((index, hop))
        if anchored(hop.start) or anchored(hop.end):
            for _, it in reversed(adrift):
                add(it.start, it.end, adrift[0][0])
            adrift = []
    for index, hop in adrift:  # the referee will refuse these, and the trip be planned again
        add(hop.start, hop.end, index)
    return works


def _missing(view: View, hops: Sequence[Hop]) -> Iterator[tuple[int, Hop]]:
    seen = set()
    for index, hop in enumerate(hops):
        if unbuilt(view, hop) and section(hop.start, hop.end) not in seen:
            seen.add(section(hop.start, hop.end))
            yield index, hop
