"""Answers to the questions that are not a play: foremen, ships, losses and the voyage."""

import math
from collections.abc import Callable, Iterator
from operator import itemgetter
from statistics import fmean

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.planner import Planner
from ufr_desktop.bots.crayon.planning.shipping import Books, doubled_aboard
from ufr_desktop.bots.crayon.touring.jobs import demand_jobs
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import FOREMEN, SHIPS, race_of
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.crossover.harbour import crossing_of
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.plans.budget import Budget
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.plans.ways import voyage_ahead
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import ECU, Purse, TaskKind
from ufr_desktop.crayon.stuck import kept_track
from ufr_desktop.crayon.track.network import posts_touched
from ufr_desktop.crayon.trains import ships
from ufr_desktop.crayon.view import View

_USUAL_VOYAGE = 25  # steps
_HOPELESS_WAIT = 25  # rounds
_WORTH_REFUSING = 0.5  # turns, as the next draw may be no better

Answers = Iterator[do.Action]  # the best first. The last is always legal.


def _draft(books: Books, planner: Planner) -> Answers:
    view = books.view
    backbone = planner.backbone(view)
    worth = {name: crews.savings(books, FOREMEN[name], [], backbone) for name in view.task.cards}
    if max(worth.values(), default=0) <= 0:
        yield do.KeepForeman(None)
    by_race = {FOREMEN[name]: name for name in reversed(worth)}  # two of a race are one choice
    yield from (
        do.KeepForeman(name)
        for name in sorted(worth, key=lambda name: -worth[name])
        if name in by_race.values()
    )


def _foreman(books: Books, planner: Planner) -> Answers:
    view, name = books.view, books.view.task.cards[0]
    if planner.trip is None:
        planner.update(books)
    works = Budget(view, planner.trip).works if planner.trip else []
    new, old = (
        crews.savings(books, race, works, planner.backbone(view), planner.trip)
        for race in (FOREMEN[name], race_of(view.company))
    )
    yield do.KeepForeman(name if new > old else None)


def _spare_card(books: Books, planner: Planner) -> Answers:
    view, search = books.view, planner.search(books)

    def score_without(card: int) -> float:
        others = [other for other in view.railway.hand if other != card]
        tours = search.best(list(demand_jobs(view, others)), 4)
        return tours[0].score if tours else -math.inf

    yield do.DiscardCard(max(view.railway.hand, key=score_without))


def landing(view: View, planner: Planner) -> Post | None:
    """The port at which the trip's next voyage ends, if the train is at sea or about to be."""
    voyage = voyage_ahead(view, planner.trip) if planner.trip else ()
    return voyage[-1] if voyage else None


def voyage_turns(steps: int, ship: str) -> int:
    return math.ceil(steps / SHIPS[ship].speed)


def turns_if_refused(steps: int) -> float:
    """ID-47: a turn's wait, and then any ship."""
    return 1 + fmean(voyage_turns(steps, ship) for ship in SHIPS)


def _ship_offer(books: Books, planner: Planner) -> Answers:
    """Refusing costs a turn, which a better ship wins back only on a long voyage of the train."""
    view, corner, steps = books.view, None, _USUAL_VOYAGE
    assert view.train.at is not None
    if view.task.ship and not (books.ecu_to_send() or books.load_to_send()):
        planner.forget()
        yield do.RefuseShip()
    if view.task.ship and view.realm is Realm.IRON_DRAGON:
        corner = (errands.corner_for(view.board, view.train.at) or (0, None))[1]
    elif not view.task.ship and (port := landing(view, planner)) is not None:
        steps = seafaring.steps_to(view.board, port).get(view.train.at, steps)
        quickest = min(voyage_turns(steps, ship) for ship in view.task.cards)
        if turns_if_refused(steps) + _WORTH_REFUSING < quickest:
            yield do.RefuseShip()

    def cost(ship: str) -> float:
        turns = steps / SHIPS[ship].speed
        return turns * books.income(view.realm) + ships.boarding_price(view.company, ship)

    yield from (do.AcceptShip(ship, corner) for ship in sorted(view.task.cards, key=cost))
    yield do.RefuseShip()


def _manifest(books: Books, planner: Planner) -> Answers:
    view = books.view
    held, spells = view.company.purses[ECU[view.realm]], view.train.spells
    if view.realm is Realm.IRON_DRAGON:
        # A spare spell goes along, for a ship home. The sea trader has none to spare.
        other = view.company.railways.get(books.there)
        along = spells > 1 and not books.style.trades and not (other and other.train.spells)
        yield do.Manifest(held, 1 if along else 0, books.load_to_send())
    else:
        yield do.Manifest(books.ecu_to_send(), 0, books.load_to_send())
    yield do.Manifest(held)


def _lose_load(books: Books, planner: Planner) -> Answers:
    spares = Spares(books, planner)

    def loss(choice: do.GiveUp) -> tuple[bool, bool, float]:
        return choice.load not in spares.loads, choice.from_ship, spares.worth(choice.load)

    yield from sorted(losses.choices(books.view, books.view.task), key=loss)


def sailing_for(view: View, planner: Planner) -> Post | None:
    """The corner or port that the company's ship on the Iron Dragon board is making for."""
    crossing = view.company.crossing
    if crossing is None or crossing.at is None or crossing.corner is None:
        return landing(view, planner)
    return view.board.corners[crossing.corner] if crossing.outbound else home_port(view, crossing.at)[1]


def _shelter(books: Books, planner: Planner) -> Answers:
    view, goal = books.view, sailing_for(books.view, planner)
    steps = {} if goal is None else seafaring.steps_to(view.board, goal)
    yield from map(do.Shelter, sorted(view.task.posts, key=lambda port: steps.get(port, math.inf)))


def _sail(books: Books, planner: Planner) -> Answers:
    view, crossing = books.view, crossing_of(books.view)
    speed, goal = SHIPS[crossing.ship].speed, sailing_for(view, planner)
    assert crossing.at is not None and goal is not None
    course = seafaring.course(view.board, crossing.at, goal) or ()
    if not course and not crossing.outbound:
        yield do.GoAshore()
    yield do.Sail(course[:speed], leave=crossing.outbound and len(course) < speed)
    yield do.Sail(course[:speed][:-1])  # a storm closes the port
    yield do.Sail()


def _corner(books: Books, planner: Planner) -> Answers:
    corners = books.view.board.corners
    yield from map(
        do.DeclareCorner, sorted(corners, key=lambda name: (home_port(books.view, corners[name]), name))
    )


def home_port(view: View, start: Post) -> tuple[float, Post]:
    """The port where a homebound ship is met with the least trouble, which is counted in steps."""
    board, own = view.board, posts_touched(view.land, view.me) or set(view.board.major_at)
    brings_money = view.company.purses[Purse.ECU_SHIP] > 0
    exchanges = [city.centre for city in board.cities.values() if city.exchange and brings_money]
    load = view.company.crossing.load if view.company.crossing else None
    good = good_of(view, load, view.realm) if load else ""
    demands = [demand for card in view.railway.hand for demand in board.cards[card] if demand.load == good]
    wanted = [board.cities[demand.city].centre for demand in sorted(demands, key=lambda it: it.payoff)[-1:]]

    def away(port: Post, posts: list[Post] | set[Post]) -> float:
        return min((math.dist(board.posts[port].at, board.posts[post].at) for post in posts), default=0)

    def trouble(port: Post) -> float:
        sailing = seafaring.steps_to(board, port).get(start, math.inf)
        rent = 0 if port in own or port in board.major_at else 10
        return sailing / 2 + 3 * away(port, own) + rent + away(port, wanted) / 2 + away(port, exchanges)

    return min((trouble(port), port) for port in sorted(board.ports))


def _destination(books: Books, planner: Planner) -> Answers:
    """A first ship wants a cheap line on the side with the most major cities; a later one, its train."""
    view, board = books.view, books.view.board
    allowed = landfall.destinations(view, view.me, view.company.purses[Purse.ECU_SHIP])
    ports = [port for ferry in allowed for port in ferry.ports]

    def away(port: Post, post: Post) -> float:
        return math.dist(board.posts[port].at, board.posts[post].at)

    if books.first:
        lines = landfall.lines(view, view.me)

        def trouble(port: Post) -> float:
            line = lines.get(board.ferry_at[port])
            inland = sum(away(port, city.centre) for city in board.majors) / len(board.majors)
            return (line.cost if line else 100) + inland
    else:
        search, mileage = planner.search(books), mileage_of(view, view.realm)
        search.travel_graph.cover(ports)
        wanted = max(doubled_aboard(books), key=itemgetter(0), default=None)
        step = search.outlook.turn / search.travel_graph.speed

        def trouble(port: Post) -> float:
            """The train will have moved on by then, so the way from where it stands counts for half."""
            leg, near = (
                search.legs.after(search.legs.start, search.travel_graph.column[port]),
                mileage.city_near(port),
            )
            if leg is None:
                return math.inf
            onward = (
                mileage.steps[near, mileage.index[wanted[2].city]] if wanted else mileage.remoteness[near]
            )
            track = leg.track.bit_count() * (1 if leg.track.bit_count() <= view.cash else 3)
            return float(search.outlook.turn * leg.turns / 2 + track + 2 * leg.fee + step * onward)

    yield from map(do.DeclarePort, sorted(ports, key=trouble))


def _waiting(books: Books, planner: Planner) -> Answers:
    """UFR-37: a ship that the train has long failed to reach is in the way of the next."""
    view, crossing = books.view, crossing_of(books.view)
    empty = not (view.company.purses[Purse.ECU_SHIP] or crossing.load or crossing.spells)
    hopeless = view.table.round - max(crossing.since, crossing.cast_off) > _HOPELESS_WAIT
    yield do.DismissShip() if empty or hopeless else do.KeepWaiting()


def _keep_track(books: Books, planner: Planner) -> Answers:
    """Track that stays is free to run on, so it keeps all that it may."""
    planner.forget()
    yield kept_track.keeping(kept_track.lifelines(books.view))


ANSWERS: dict[TaskKind, Callable[[Books, Planner], Answers]] = {
    TaskKind.DRAFT: _draft,
    TaskKind.FOREMAN: _foreman,
    TaskKind.SPARE_CARD: _spare_card,
    TaskKind.SHIP_OFFER: _ship_offer,
    TaskKind.MANIFEST: _manifest,
    TaskKind.LOSE_LOAD: _lose_load,
    TaskKind.SHELTER: _shelter,
    TaskKind.SAIL: _sail,
    TaskKind.CORNER: _corner,
    TaskKind.DESTINATION: _destination,
    TaskKind.WAITING: _waiting,
    TaskKind.KEEP_TRACK: _keep_track,
}
